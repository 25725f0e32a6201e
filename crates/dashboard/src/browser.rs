//! Small bindings to the page. Rare calls go by name, since each web-sys feature rebuilds Leptos.

use std::time::Duration;

use js_sys::{Function, JSON, Promise, Reflect};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::Event;

/// Follows a dotted path, and gives `undefined` where it breaks off.
pub fn get(target: &JsValue, path: &str) -> JsValue {
    path.split('.').fold(target.clone(), |value, name| Reflect::get(&value, &name.into()).unwrap_or_default())
}

pub fn set(target: &JsValue, name: &str, value: impl Into<JsValue>) {
    _ = Reflect::set(target, &name.into(), &value.into());
}

/// Gives `undefined` if there is no such method, or it throws.
pub fn call(target: &JsValue, method: &str, arguments: &[JsValue]) -> JsValue {
    let function: Function = get(target, method).unchecked_into();
    Reflect::apply(&function, target, &arguments.iter().collect()).unwrap_or_default()
}

/// Gives `undefined` if the browser has no such class.
pub fn construct(class: &str) -> JsValue {
    Reflect::construct(get(&window(), class).unchecked_ref::<Function>(), &js_sys::Array::new()).unwrap_or_default()
}

/// The first match in the document, or `null`.
pub fn find(selector: &str) -> JsValue {
    call(&document(), "querySelector", &[selector.into()])
}

pub fn focus(selector: &str) {
    call(&find(selector), "focus", &[]);
}

/// The `value` of the control that an event comes from.
pub fn value(event: &Event) -> String {
    get(event, "target.value").as_string().unwrap_or_default()
}

pub fn key(event: &Event) -> String {
    get(event, "key").as_string().unwrap_or_default()
}

pub fn number(target: &JsValue, path: &str) -> f64 {
    get(target, path).as_f64().unwrap_or_default()
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    JSON::parse(&serde_json::to_string(value).unwrap_or_default()).unwrap_or_default()
}

pub fn from_js<T: DeserializeOwned>(value: &JsValue) -> Option<T> {
    serde_json::from_str(&JSON::stringify(value).ok()?.as_string()?).ok()
}

/// Escapes one segment of a path, or one value of a query.
pub fn encode(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

/// Calls a method of `localStorage` or `sessionStorage`, which a browser may have blocked.
pub fn storage(area: &str, method: &str, arguments: &[&str]) -> Option<String> {
    let arguments: Vec<_> = arguments.iter().map(|text| (*text).into()).collect();
    call(&get(&window(), area), method, &arguments).as_string()
}

pub fn origin() -> String {
    window().location().origin().unwrap_or_default()
}

pub fn now() -> i64 {
    js_sys::Date::now() as i64
}

pub async fn sleep(milliseconds: u64) {
    let wait = Promise::new(&mut |done, _| {
        set_timeout(move || _ = done.call0(&JsValue::NULL), Duration::from_millis(milliseconds));
    });
    _ = JsFuture::from(wait).await;
}

/// Runs once the views that are now being built are on the page.
pub fn once_drawn(work: impl FnOnce() + 'static) {
    set_timeout(work, Duration::ZERO);
}

/// An id that no other element has.
pub fn unique_id() -> String {
    use std::sync::atomic::{AtomicU32, Ordering};
    static LAST: AtomicU32 = AtomicU32::new(0);
    format!("part-{}", LAST.fetch_add(1, Ordering::Relaxed))
}
