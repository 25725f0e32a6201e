//! What the backend may know of the page that the shopper is on, and the starters that it has for that page.

use aisle_protocol::{Json, Page};
use wasm_bindgen::JsValue;

use super::element::Element;
use crate::browser::{construct, find, get, get_text, global, invoke, object, resolve};

/// Matches the path and query of a cart, a checkout, an account, an order or a search, as the platforms name them.
const PRIVATE_ADDRESS: &str = "/(cart|basket|checkouts?|(my-)?account|customers?|orders?|login|search)\\b(?!-)|[?&]s=";
/// WooCommerce's pages have any names, but these classes.
const PRIVATE_PAGE: &str = "body:is(.woocommerce-cart,.woocommerce-checkout,.woocommerce-account)";
/// The parameters that say which product a page shows.
const PRODUCT_PARAMETERS: [&str; 4] = ["product", "p", "product_id", "id_product"];
const STARTERS_TIMEOUT_MS: u32 = 700;

/// `None` without the `page-signal` attribute, and on a private page.
pub fn page(element: &Element) -> Option<Page> {
    let (location, document) = (global("location"), global("document"));
    let (path, query) = (get_text(&location, "pathname"), get(&location, "search"));
    let private = construct("RegExp", &[PRIVATE_ADDRESS.into(), "i".into()]).ok()?;
    let is_private = invoke(&private, "test", &[(path.clone() + &get_text(&location, "search")).into()]).is_truthy();
    if !element.has("page-signal") || is_private || find(&document, PRIVATE_PAGE).is_truthy() {
        return None;
    }
    let url = construct("URL", &[(get_text(&location, "origin") + &path).into()]).ok()?;
    let given = construct("URLSearchParams", &[query]).ok()?;
    for name in PRODUCT_PARAMETERS {
        let value = invoke(&given, "get", &[name.into()]);
        value.is_truthy().then(|| set_parameter(&url, name, value));
    }
    Some(Page { url: get_text(&url, "href"), title: get_text(&document, "title") })
}

/// Asks `starters-url`. `None` if there is none, or it fails or is slow.
pub async fn starters(element: &Element, locale: &str) -> Option<Vec<String>> {
    let base = global("document.baseURI");
    let base = construct("URL", &[element.attribute("config").unwrap_or_default().into(), base]).ok()?;
    let url = construct("URL", &[element.attribute("starters-url")?.into(), base]).ok()?;
    set_parameter(&url, "page", page(element)?.url.into());
    set_parameter(&url, "locale", locale.into());
    let options = object(&[("signal", invoke(&global("AbortSignal"), "timeout", &[STARTERS_TIMEOUT_MS.into()]))]);
    let response = resolve(invoke(&js_sys::global(), "fetch", &[url, options])).await.ok()?;
    Json::parse(&resolve(invoke(&response, "text", &[])).await.ok()?.as_string()?).ok()?.read().ok()
}

fn set_parameter(url: &JsValue, name: &str, value: JsValue) {
    invoke(&get(url, "searchParams"), "set", &[name.into(), value]);
}
