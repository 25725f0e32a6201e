//! Puts the conversation's id on a Shopify cart, so that its order can be counted. It needs the shopper's consent.

use std::cell::RefCell;

use aisle_js::{global, invoke, list, object};
use aisle_protocol::cart::SHOPIFY_ATTRIBUTE;
use wasm_bindgen::{JsValue, closure::Closure};

use crate::http::Client;
use crate::shopify::address;

thread_local! {
    static CONVERSATION_ID: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The attribute cannot be read back, and a theme may drop it, so it is written after every reply.
pub fn tag_cart(conversation_id: String) {
    if CONVERSATION_ID.replace(conversation_id).is_empty() {
        let listener = Closure::<dyn Fn()>::new(|| write(true)).into_js_value();
        invoke(&global("document"), "addEventListener", &["visitorConsentCollected".into(), listener]);
    }
    if global("Shopify.customerPrivacy").is_truthy() {
        return write(false);
    }
    let feature = object(&[("name", "consent-tracking-api".into()), ("version", "0.1".into())]);
    invoke(&global("Shopify"), "loadFeatures", &[list(&[feature]), Closure::once_into_js(|| write(false))]);
}

/// When consent has just been withdrawn, an empty value takes the attribute off.
fn write(has_consent_changed: bool) {
    let is_allowed = invoke(&global("Shopify.customerPrivacy"), "analyticsProcessingAllowed", &[]).is_truthy();
    if is_allowed || has_consent_changed {
        let value = CONVERSATION_ID.with_borrow(|id| JsValue::from(if is_allowed { id.as_str() } else { "" }));
        let body = object(&[("attributes", object(&[(SHOPIFY_ATTRIBUTE, value)]))]);
        wasm_bindgen_futures::spawn_local(async move {
            Client::default().write(&address("cart/update.js"), &body).await;
        });
    }
}
