//! Calls to the page's JavaScript by name. Each web-sys method would add an import and its glue to the download.

pub mod wordpress;

use js_sys::{Array, Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Follows a dotted path, and gives `undefined` wherever it breaks off or throws.
pub fn get(target: &JsValue, path: &str) -> JsValue {
    path.split('.').fold(target.clone(), |value, name| Reflect::get(&value, &name.into()).unwrap_or_default())
}

pub fn global(path: &str) -> JsValue {
    get(&js_sys::global(), path)
}

pub fn get_text(target: &JsValue, path: &str) -> String {
    get(target, path).as_string().unwrap_or_default()
}

pub fn get_number(target: &JsValue, path: &str) -> f64 {
    get(target, path).as_f64().unwrap_or_default()
}

pub fn set(target: &JsValue, name: &str, value: &JsValue) {
    _ = Reflect::set(target, &name.into(), value);
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new().into();
    fields.iter().for_each(|(name, value)| set(&object, name, value));
    object
}

pub fn call(target: &JsValue, method: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    Reflect::apply(get(target, method).unchecked_ref::<Function>(), target, &arguments.iter().collect())
}

/// Calls a method whose failure changes nothing for us.
pub fn invoke(target: &JsValue, method: &str, arguments: &[JsValue]) -> JsValue {
    call(target, method, arguments).unwrap_or_default()
}

pub fn construct(class: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
    Reflect::construct(global(class).unchecked_ref::<Function>(), &arguments.iter().collect())
}

/// The first descendant that matches, or `null`.
pub fn find(within: &JsValue, selector: &str) -> JsValue {
    invoke(within, "querySelector", &[selector.into()])
}

/// The items of anything that `Array.from` takes.
pub fn items(list: &JsValue) -> Vec<JsValue> {
    if list.is_truthy() { Array::from(list).to_vec() } else { Vec::new() }
}

pub fn list(values: &[JsValue]) -> JsValue {
    invoke(&global("Array"), "of", values)
}

/// Awaits a value that may be a promise.
pub async fn resolve(value: JsValue) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::resolve(&value)).await
}

/// A thrown value or a number, as text.
pub fn describe(value: &JsValue) -> String {
    invoke(&js_sys::global(), "String", std::slice::from_ref(value)).as_string().unwrap_or_default()
}
