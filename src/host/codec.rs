//! The AG-UI codec, a wasm module that only a page with `protocol="ag-ui"` fetches.

use wasm_bindgen::JsValue;

use super::element::Element;
use super::modules;
use crate::browser::{call, invoke, items, random_id};

const MODULE: &str = "agui.js";

/// Starts the download while the shopper is still typing.
pub fn preload(element: &Element) {
    if AgUiRun::is_wanted(element) {
        modules::preload(element, MODULE);
    }
}

/// One request and its reply: a `Run` of `crates/agui-wasm`.
pub struct AgUiRun(JsValue);

impl AgUiRun {
    pub fn is_wanted(element: &Element) -> bool {
        element.is("protocol", "ag-ui")
    }

    /// `request` is the JSON text of a chat request.
    pub async fn start(element: &Element, request: JsValue) -> Result<Self, JsValue> {
        let start = modules::load(element, MODULE).await?;
        let arguments = [JsValue::NULL, request, random_id().into(), element.has("declare-cards").into()];
        call(&start, "call", &arguments).map(Self)
    }

    pub fn body(&self) -> JsValue {
        invoke(&self.0, "body", &[])
    }

    pub fn decode(&self, event: &str, on_chunk: &mut dyn FnMut(&str)) {
        for chunk in items(&invoke(&self.0, "decode", &[event.into()])) {
            on_chunk(&chunk.as_string().unwrap_or_default());
        }
    }
}
