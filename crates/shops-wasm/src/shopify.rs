//! Shopify: written through the standard storefront actions where the page has them, else the Ajax cart.

use std::rc::Rc;

use aisle_protocol::Money;
use aisle_protocol::cart::{CartLine, VariantQuantity, split_id};
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use crate::http::fetch;
use crate::listings::{Listing, Listings, Lookup};
use crate::platform::{Platform, is_number, money};
use crate::themes;
use aisle_js::{call, describe, get, get_number, get_text, global, items, list, object};

/// A product's answer lists no more variants than this.
const MAX_LISTED_VARIANTS: usize = 250;

pub static PLATFORM: Platform = Platform {
    name: "shopify",
    address,
    // The actions' own cart has no titles or photos.
    read_route: "cart.js",
    add_route: "cart/add.js",
    // Shopify has been seen to skip its stock check for a line outside `items`.
    add_body: |line, _| object(&[("items", list(&[line]))]),
    page_action: || global("Shopify.actions.updateCart").is_function().then_some(add_through_page),
    // Unlike `update.js`, it checks the stock.
    change_route: "cart/change.js",
    remove_route: "cart/change.js",
    key_field: "id",
    complaint,
    line: |item, cart| {
        let discounted = if get(item, "final_price").is_undefined() { "price" } else { "final_price" };
        CartLine {
            variant_id: describe(&get(item, "id")),
            title: get_text(item, "title"),
            quantity: get_number(item, "quantity") as u32,
            price: price(item, discounted, &get_text(cart, "currency")),
            image: get(item, "image").as_string(),
            on_backorder: None,
        }
    },
    total: |cart, _| price(cart, "total_price", &get_text(cart, "currency")),
    checkout_url: || Some(address("checkout")),
    redraw_theme: themes::redraw_shopify,
    look_up: |lookups, listings| lookups.into_iter().for_each(|lookup| spawn_local(look_up(lookup, listings.clone()))),
};

/// The root is "/", or a market's or language's own, such as "/fr-ca/".
pub fn address(route: &str) -> String {
    global("Shopify.routes.root").as_string().unwrap_or_else(|| "/".into()) + route
}

/// All the lines go in one call, since it ends in a reload on a theme that Shopify does not recognise.
fn add_through_page(additions: &[VariantQuantity]) -> JsValue {
    let line = |line: &VariantQuantity| {
        object(&[("merchandiseId", split_id(&line.variant_id).0.into()), ("quantity", line.quantity.into())])
    };
    let payload = object(&[("lines", list(&additions.iter().map(line).collect::<Vec<_>>()))]);
    call(&global("Shopify.actions"), "updateCart", &[payload]).unwrap_or_else(|error| Promise::reject(&error).into())
}

/// The Ajax cart has a description. An action has errors if it changed nothing, and warnings if it added fewer.
fn complaint(answer: &JsValue) -> String {
    let mut text = get(answer, "description").as_string().unwrap_or_else(|| get_text(answer, "message"));
    for list in ["userErrors", "warnings"] {
        for entry in &items(&get(answer, list)) {
            if !text.is_empty() {
                text.push(' ');
            }
            text += &get_text(entry, "message");
        }
    }
    text
}

/// Prices are in hundredths whatever the currency: ¥1,000 is 100000.
fn price(holder: &JsValue, name: &str, currency: &str) -> Money {
    money(get_number(holder, name), 2, currency.to_owned())
}

/// A product is found by the handle in its address. Its prices are in the shopper's currency, which it does not name.
async fn look_up(lookup: Lookup, listings: Rc<Listings>) {
    let path = lookup.url.split(['?', '#']).next().unwrap_or_default();
    let Some((_, handle)) = path.trim_end_matches('/').split_once("/products/") else { return };
    let page = address("products/") + handle;
    let (status, product) = fetch(&(page.clone() + ".js")).await;
    let variants = items(&get(&product, "variants"));
    // A product that was given a new handle still has a page, by a redirect.
    if variants.is_empty() && (status != 404 || fetch(&page).await.0 != 404) {
        return;
    }
    let currency = match global("Shopify.currency.active").as_string() {
        Some(currency) => currency,
        None => get_text(&fetch(&address("cart.js")).await.1, "currency"),
    };
    let is_only_variant = variants.len() == 1 && lookup.variants.len() == 1;
    for (variant_id, title) in &lookup.variants {
        let id = split_id(variant_id).0;
        let has_cart_id = lookup.has_cart_ids && is_number(id);
        let is_named = |variant: &JsValue| is_only_variant || get_text(variant, "title") == *title;
        let is_meant = |variant: &&JsValue| describe(&get(variant, "id")) == id || (!has_cart_id && is_named(variant));
        let listing = variants.iter().find(is_meant).map(|variant| Listing {
            price: price(variant, "price", &currency),
            list_price: price(variant, "compare_at_price", &currency),
            in_stock: get(variant, "available").is_truthy(),
            // Only some shops' answers count their stock.
            on_backorder: get(variant, "inventory_management").is_truthy()
                && get(variant, "inventory_quantity").as_f64().is_some_and(|count| count <= 0.0),
            title: JsValue::UNDEFINED,
            image: JsValue::UNDEFINED,
            url: (!is_only_variant).then(|| format!("{page}?variant={}", describe(&get(variant, "id")))).into(),
        });
        if listing.is_some() || (has_cart_id && variants.len() < MAX_LISTED_VARIANTS) {
            listings.note(&lookup, variant_id, listing);
        }
    }
    listings.show();
}
