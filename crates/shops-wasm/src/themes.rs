//! Tells the page's theme that its cart changed, so that its badge and drawer follow.

use wasm_bindgen::prelude::*;

use crate::shopify::address;
use aisle_js::{construct, find, get, global, invoke, items, list, object, set};

/// For writes that did not go through `Shopify.actions`, which would do this themselves.
pub fn redraw_shopify(cart: &JsValue) {
    // Dawn, and the themes built on it.
    if on_page("#cart-icon-bubble").is_truthy() {
        redraw_section("cart-icon-bubble", ".shopify-section", "#cart-icon-bubble");
        redraw_section("cart-drawer", ".drawer__inner", "cart-drawer .drawer__inner");
        invoke(&get(&on_page("cart-drawer"), "classList"), "remove", &["is-empty".into()]);
        invoke(&js_sys::global(), "publish", &["cart-update".into(), object(&[("cartData", cart.clone())])]);
    }
    // Horizon, before it took up the actions' events.
    if on_page("cart-icon").is_truthy() {
        let data = object(&[("itemCount", get(cart, "item_count"))]);
        announce("cart:update", object(&[("resource", cart.clone()), ("data", data)]), &[]);
    }
    // Themes that follow the standard events.
    let promise = invoke(&global("Shopify.actions"), "getCart", &[]);
    if promise.is_truthy() {
        let fields =
            [("action", "update".into()), ("context", "dialog".into()), ("lines", list(&[])), ("promise", promise)];
        announce("shopify:cart:lines-update", JsValue::NULL, &fields);
    }
}

pub fn redraw_woocommerce() {
    // The classic mini-cart listens through jQuery, which hears native events too.
    announce("wc_fragment_refresh", JsValue::NULL, &[]);
    announce("wc-blocks_added_to_cart", object(&[]), &[]);
}

fn on_page(selector: &str) -> JsValue {
    find(&global("document"), selector)
}

fn announce(name: &str, detail: JsValue, fields: &[(&str, JsValue)]) {
    let options = object(&[("bubbles", true.into()), ("detail", detail)]);
    let event = construct("CustomEvent", &[name.into(), options]).unwrap_or_default();
    fields.iter().for_each(|(name, value)| set(&event, name, value));
    invoke(&global("document.body"), "dispatchEvent", &[event]);
}

/// Fills `target` from a freshly rendered section. `XMLHttpRequest` is the HTML parser that Trusted Types allow.
fn redraw_section(section: &str, source: &'static str, target: &str) {
    let target = on_page(target);
    if !target.is_truthy() {
        return;
    }
    let request = construct("XMLHttpRequest", &[]).unwrap_or_default();
    let fill = Closure::once_into_js(move |event: JsValue| {
        let nodes = items(&get(&find(&get(&event, "target.response"), source), "childNodes"));
        if get(&event, "target.status") == 200 && !nodes.is_empty() {
            invoke(&target, "replaceChildren", &nodes);
        }
    });
    invoke(&request, "open", &["GET".into(), (address("cart?section_id=") + section).into()]);
    set(&request, "responseType", &"document".into());
    set(&request, "onload", &fill);
    invoke(&request, "send", &[]);
}
