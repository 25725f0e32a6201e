//! The wasm modules that only some pages need.

use wasm_bindgen::JsValue;

use super::element::Element;
use crate::browser::{global, invoke, random_id, resolve};

/// Starts the download. Its first use reports a failure.
pub fn preload(element: &Element, name: &str) {
    invoke(&import(element, name), "catch", &[global("Boolean")]);
}

/// The module's `start` function.
pub async fn load(element: &Element, name: &str) -> Result<JsValue, JsValue> {
    match resolve(import(element, name)).await {
        // A browser remembers that an import failed, so a second try needs another address.
        Err(_) => resolve(import(element, &format!("{name}?{}", random_id()))).await,
        start => start,
    }
}

fn import(element: &Element, name: &str) -> JsValue {
    invoke(&element.bridge, "module", &[name.into()])
}
