//! Shopify: written through the standard storefront actions where the page has them, else the Ajax cart.

use aisle_protocol::Money;
use aisle_protocol::cart::Addition;
use js_sys::Promise;
use wasm_bindgen::JsValue;

use super::platform::{Platform, money};
use super::themes;
use crate::browser::{call, get, get_number, get_text, global, invoke, items, object};

pub static PLATFORM: Platform = Platform {
    name: "shopify",
    runs_page: || root().is_some(),
    currency_at: "Shopify.currency.active",
    id_prefix: "gid://shopify/ProductVariant/",
    address,
    // The actions' own cart has no titles or photos.
    read_route: "cart.js",
    add_route: "cart/add.js",
    // Shopify has been seen to skip its stock check for a line outside `items`.
    add_body: |line| object(&[("items", list(&[line]))]),
    add_through_page,
    complaint,
    line: |item, cart| {
        let discounted = if get(item, "final_price").is_undefined() { "price" } else { "final_price" };
        (get_text(item, "title"), price(item, discounted, cart), get(item, "image"))
    },
    total: |cart| price(cart, "total_price", cart),
    checkout_url: || Some(address("checkout")),
    redraw_theme: themes::redraw_shopify,
};

/// "/", or a market's or language's own, such as "/fr-ca/".
fn root() -> Option<String> {
    global("Shopify.routes.root").as_string()
}

pub fn address(route: &str) -> String {
    root().unwrap_or_else(|| "/".into()) + route
}

/// All the lines go in one call, since it ends in a reload on a theme that Shopify does not recognise.
fn add_through_page(additions: &[Addition]) -> Option<JsValue> {
    let actions = global("Shopify.actions");
    if !get(&actions, "updateCart").is_function() {
        return None;
    }
    let line =
        |line: &Addition| object(&[("merchandiseId", PLATFORM.id(line).into()), ("quantity", line.quantity.into())]);
    let payload = object(&[("lines", list(&additions.iter().map(line).collect::<Vec<_>>()))]);
    Some(call(&actions, "updateCart", &[payload]).unwrap_or_else(|error| Promise::reject(&error).into()))
}

fn list(values: &[JsValue]) -> JsValue {
    invoke(&global("Array"), "of", values)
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
fn price(holder: &JsValue, name: &str, cart: &JsValue) -> Money {
    money(get_number(holder, name), 2, get_text(cart, "currency"))
}
