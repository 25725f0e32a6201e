//! WooCommerce, through its Store API.

use std::cell::RefCell;
use std::rc::Rc;

use aisle_protocol::Money;
use aisle_protocol::cart::{CartLine, split_id};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use crate::html::{plain_text, without_typography};
use crate::http::{fetch, number};
use crate::listings::{Listing, Listings, Lookup};
use crate::platform::{Platform, is_number, money};
use crate::themes;
use aisle_js::wordpress::rest_address as address;
use aisle_js::{construct, describe, find, get, get_text, global, invoke, items, list, object, set};

/// The most products in one answer.
const PAGE_SIZE: usize = 100;
const LISTING_FIELDS: &str = "id,name,variation,permalink,prices,images,is_purchasable,is_in_stock,is_on_backorder";

pub static PLATFORM: Platform = Platform {
    name: "woocommerce",
    address,
    read_route: "wc/store/v1/cart",
    add_route: "wc/store/v1/cart/add-item",
    add_body,
    page_action: || None,
    change_route: "wc/store/v1/cart/update-item",
    remove_route: "wc/store/v1/cart/remove-item",
    key_field: "key",
    complaint: |answer| plain_text(&get_text(answer, "message")),
    line,
    total,
    checkout_url,
    redraw_theme: |_| themes::redraw_woocommerce(),
    look_up: |lookups, listings| spawn_local(look_up(lookups, listings)),
};

thread_local! {
    static FETCHED_CHECKOUT_URL: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The API does not say. Aisle's plugin does, and a page with blocks knows its checkout in one of two ways.
fn checkout_url() -> Option<String> {
    let data = get(&find(&global("document"), "[id='wp-script-module-data-@wordpress/interactivity']"), "text");
    let config = get(&invoke(&global("JSON"), "parse", &[data]), "config");
    let of_plugin = get(&find(&global("document"), "meta[name=aisle-checkout]"), "content");
    let known = [
        of_plugin,
        global("wcSettings.storePages.checkout.permalink"),
        get(&config, "woocommerce/mini-cart.checkoutUrl"),
    ];
    known.iter().find_map(JsValue::as_string).or_else(|| FETCHED_CHECKOUT_URL.with_borrow(Clone::clone))
}

/// For any other page. A theme may have redrawn the mini-cart, and then the cart page leads to the checkout.
pub async fn fetch_checkout_url() -> Option<String> {
    let url = mini_cart_checkout_url().await.or_else(|| global("wc_add_to_cart_params.cart_url").as_string());
    FETCHED_CHECKOUT_URL.set(url.clone());
    url
}

/// WooCommerce draws its classic mini-cart for any theme, with a link to the checkout.
async fn mini_cart_checkout_url() -> Option<String> {
    let address = global("woocommerce_params.wc_ajax_url").as_string()?;
    let (_, answer) = fetch(&address.replace("%%endpoint%%", "get_refreshed_fragments")).await;
    let html = describe(&invoke(&global("Object"), "values", &[get(&answer, "fragments")]));
    Some(plain_text(html.split_once("\" class=\"button checkout")?.0.rsplit_once('"')?.1))
}

/// A variation's id is enough, but for its "Any" attributes, which the query gives by name.
fn add_body(line: JsValue, query: &str) -> JsValue {
    let pairs = items(&construct("URLSearchParams", &[query.into()]).unwrap_or_default());
    let attribute = |pair: &JsValue| object(&[("attribute", get(pair, "0")), ("value", get(pair, "1"))]);
    if !pairs.is_empty() {
        set(&line, "variation", &list(&pairs.iter().map(attribute).collect::<Vec<_>>()));
    }
    line
}

/// WooCommerce makes a term's slug from the name that it is given, and refuses the add if that term has another.
/// Then this puts the real slugs in `body`, and returns true.
pub async fn correct_attributes(body: &JsValue, answer: &JsValue) -> bool {
    if get(answer, "code") != "woocommerce_rest_invalid_variation_data" {
        return false;
    }
    let mut product = body.clone();
    for field in ["id", "parent"] {
        product = fetch(&address(&format!("wc/store/v1/products/{}", describe(&get(&product, field))))).await.1;
    }
    let named = |list: JsValue, name: String| {
        items(&list).into_iter().find(|entry| plain_text(&get_text(entry, "name")) == name).unwrap_or_default()
    };
    for choice in &items(&get(body, "variation")) {
        let attribute = named(get(&product, "attributes"), get_text(choice, "attribute"));
        let slug = get(&named(get(&attribute, "terms"), get_text(choice, "value")), "slug");
        if !slug.is_truthy() {
            return false;
        }
        set(choice, "value", &slug);
    }
    true
}

/// A variation has its parent's name, so its options are added: "Jacket - Red / M".
fn line(item: &JsValue, _: &JsValue) -> CartLine {
    let (mut title, mut separator) = (get_text(item, "name"), " - ");
    // An item's link names the attributes that its variation fixes. The shopper chose the others.
    let fixed = get(&construct("URL", &[get(item, "permalink")]).unwrap_or_default(), "searchParams");
    let chosen = construct("URLSearchParams", &[]).unwrap_or_default();
    for option in &items(&get(item, "variation")) {
        let [name, value] =
            ["attribute", "value"].map(|field| plain_text(&without_typography(get_text(option, field))));
        title = title + separator + &get_text(option, "value");
        separator = " / ";
        let key = get(option, "raw_attribute");
        if key.is_truthy() && invoke(&fixed, "has", &[key]) == false {
            invoke(&chosen, "append", &[name.into(), value.into()]);
        }
    }
    let query = describe(&chosen);
    CartLine {
        variant_id: describe(&get(item, "id")) + if query.is_empty() { "" } else { "?" } + &query,
        title: plain_text(&title),
        quantity: number(item, "quantity") as u32,
        price: price(&get(item, "prices"), "price"),
        image: get(item, "images.0.thumbnail").as_string(),
        on_backorder: get(item, "show_backorder_badge").is_truthy().then_some(true),
    }
}

/// The items less coupons, with tax if the lines' prices have it. `total_price` would add delivery.
fn total(cart: &JsValue, sum: i64) -> Money {
    let totals = get(cart, "totals");
    let amount = |name| price(&totals, name).amount;
    let (net, tax) = (amount("total_items"), amount("total_items_tax"));
    let (items, discount) = match sum > net + tax / 2 {
        true => (net + tax, amount("total_discount") + amount("total_discount_tax")),
        false => (net, amount("total_discount")),
    };
    // The shop rounds each line, and the card each item.
    let is_rounding = (items - sum).abs() <= number(cart, "items_count") as i64;
    Money { amount: (if is_rounding { sum } else { items } - discount).max(0), ..price(&totals, "total_items") }
}

/// `currency_minor_unit` is the shop's display setting, which need not be the currency's own.
fn price(prices: &JsValue, name: &str) -> Money {
    money(number(prices, name), number(prices, "currency_minor_unit") as u32, get_text(prices, "currency_code"))
}

async fn look_up(lookups: Vec<Lookup>, listings: Rc<Listings>) {
    // Under "wp-json/" WooCommerce lists products without the shopper's session, and so with the shop's own tax.
    let products = address("wc/store/v1/products").replace('?', "&").replace("wp-json/", "&rest_route=/");
    let products = products.replacen('&', "?", 1);
    // A product with one variant is most likely simple. Variations are listed only when asked for by type.
    for is_simple in [true, false] {
        let lookups: Vec<_> = lookups.iter().filter(|lookup| (lookup.variants.len() == 1) == is_simple).collect();
        let mut missing: Vec<&str> = Vec::new();
        for (variant_id, _) in lookups.iter().flat_map(|lookup| &lookup.variants) {
            let id = split_id(variant_id).0;
            missing.extend((is_number(id) && !missing.contains(&id)).then_some(id));
        }
        let mut is_answered = true;
        for kind in if is_simple { ["", "&type=variation"] } else { ["&type=variation", ""] } {
            for ids in missing.clone().chunks(PAGE_SIZE) {
                let ids = ids.join(",");
                let query = format!("{products}&include={ids}&per_page={PAGE_SIZE}&_fields={LISTING_FIELDS}{kind}");
                let (status, answer) = fetch(&query).await;
                is_answered &= status == 200 && answer.is_object();
                for item in &items(&answer) {
                    let id = describe(&get(item, "id"));
                    missing.retain(|asked| *asked != id);
                    note(&lookups, &id, item, &listings);
                }
                listings.show();
            }
        }
        if is_answered && !missing.is_empty() {
            missing.iter().for_each(|id| note(&lookups, id, &JsValue::UNDEFINED, &listings));
            listings.show();
        }
    }
}

/// Notes what the shop says of `id` for each variant that has it. With "Any" attributes there are several.
fn note(lookups: &[&Lookup], id: &str, item: &JsValue, listings: &Listings) {
    let [name, options] = ["name", "variation"].map(|field| plain_text(&get_text(item, field)));
    let prices = get(item, "prices");
    for lookup in lookups {
        for (variant_id, _) in lookup.variants.iter().filter(|(variant_id, _)| split_id(variant_id).0 == id) {
            let is_sold = get(item, "is_purchasable").is_truthy() && (lookup.has_cart_ids || name == lookup.title);
            let listing = is_sold.then(|| Listing {
                price: price(&prices, "price"),
                list_price: price(&prices, "regular_price"),
                in_stock: get(item, "is_in_stock").is_truthy(),
                on_backorder: get(item, "is_on_backorder").is_truthy(),
                title: if options.is_empty() { name.clone() } else { format!("{name} ({options})") }.into(),
                image: get(item, "images.0.thumbnail"),
                url: if options.is_empty() { JsValue::UNDEFINED } else { get(item, "permalink") },
            });
            if is_sold || lookup.has_cart_ids {
                listings.note(lookup, variant_id, listing);
            }
        }
    }
}
