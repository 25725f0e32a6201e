//! Small bindings to the page.

use aisle_js::{get, global, invoke, set};
use js_sys::Promise;
use wasm_bindgen::prelude::*;

pub type Handler = Closure<dyn Fn(JsValue)>;

pub fn handler(body: impl Fn(JsValue) + 'static) -> Handler {
    let body: Box<dyn Fn(JsValue)> = Box::new(body);
    Closure::wrap(body)
}

pub fn spawn(work: impl Future<Output = ()> + 'static) {
    let work: std::pin::Pin<Box<dyn Future<Output = ()>>> = Box::pin(work);
    wasm_bindgen_futures::spawn_local(work);
}

/// A promise that resolves after that long.
pub fn timer(milliseconds: f64) -> JsValue {
    Promise::new(&mut |done, _| _ = invoke(&js_sys::global(), "setTimeout", &[done.into(), milliseconds.into()])).into()
}

pub fn element(tag: &str, attributes: &[(&str, &str)], children: &[JsValue]) -> JsValue {
    let made = invoke(&global("document"), "createElement", &[tag.into()]);
    attributes.iter().for_each(|(name, value)| set_attribute(&made, name, Some(&(*value).into())));
    invoke(&made, "append", children);
    made
}

pub fn set_attribute(target: &JsValue, name: &str, value: Option<&JsValue>) {
    match value {
        Some(value) => invoke(target, "setAttribute", &[name.into(), value.clone()]),
        None => invoke(target, "removeAttribute", &[name.into()]),
    };
}

/// Hides an element that has no text. Returns whether the text is new.
pub fn show_text(target: &JsValue, text: &str) -> bool {
    set(target, "hidden", &text.is_empty().into());
    let is_new = get(target, "textContent") != text;
    if is_new {
        set(target, "textContent", &text.into());
    }
    is_new
}
