//! Small bindings to the page's JavaScript.

pub use aisle_js::*;
use aisle_protocol::Json;
use js_sys::{JSON, Promise};
use wasm_bindgen::prelude::*;
use web_sys::Event;

/// A side of an element's box in the viewport, or its size.
pub fn edge(element: &JsValue, side: &str) -> f64 {
    get_number(&invoke(element, "getBoundingClientRect", &[]), side)
}

pub fn fill_text_box(text_box: &JsValue, text: &str) {
    set(text_box, "value", &text.into());
    fit_text_box(text_box);
}

/// Grows a text area with its text, in the browsers that lack `field-sizing`.
pub fn fit_text_box(text_box: &JsValue) {
    const MAX_ROWS: u8 = 6;
    if get(text_box, "style.fieldSizing").is_undefined() {
        for rows in 1..=MAX_ROWS {
            set(text_box, "rows", &f64::from(rows).into());
            if get_number(text_box, "scrollHeight") <= get_number(text_box, "clientHeight") + 1.0 {
                break;
            }
        }
    }
}

pub fn matches_media(query: &str) -> bool {
    get(&invoke(&js_sys::global(), "matchMedia", &[query.into()]), "matches").is_truthy()
}

pub fn to_js(json: &Json) -> JsValue {
    JSON::parse(json.as_str()).unwrap_or_default()
}

pub fn from_js(value: &JsValue) -> Result<Json, aisle_protocol::Invalid> {
    Json::parse(&JSON::stringify(value).ok().and_then(|text| text.as_string()).unwrap_or_default())
}

pub fn now() -> u64 {
    js_sys::Date::now() as u64
}

/// 128 random bits in hex. `crypto.randomUUID` is missing on plain http pages.
pub fn random_id() -> String {
    let bytes = construct("Uint8Array", &[16.into()]).unwrap_or_default();
    let bytes = items(&invoke(&global("crypto"), "getRandomValues", &[bytes]));
    let digits =
        bytes.iter().map(|byte| byte.as_f64().unwrap_or_default() as u32).flat_map(|byte| [byte / 16, byte % 16]);
    digits.filter_map(|digit| char::from_digit(digit, 16)).collect()
}

pub fn after(milliseconds: u64, then: impl FnOnce() + 'static) {
    fn schedule(milliseconds: u64, then: Box<dyn FnOnce()>) {
        let callback = Closure::once_into_js(then);
        _ = leptos::prelude::window()
            .set_timeout_with_callback_and_timeout_and_arguments_0(callback.unchecked_ref(), milliseconds as i32);
    }
    schedule(milliseconds, Box::new(then));
}

pub fn spawn(future: impl Future<Output = ()> + 'static) {
    let future: std::pin::Pin<Box<dyn Future<Output = ()>>> = Box::pin(future);
    wasm_bindgen_futures::spawn_local(future);
}

/// A JavaScript function of two arguments. Dropping it frees what it holds at once, and it must not be called again.
pub type Handler = Closure<dyn Fn(JsValue, JsValue) -> JsValue>;

fn wrap(body: Box<dyn Fn(JsValue, JsValue) -> JsValue>) -> Handler {
    Closure::wrap(body)
}

pub fn handler(body: impl Fn(JsValue) + 'static) -> Handler {
    wrap(Box::new(move |argument, _| {
        body(argument);
        JsValue::UNDEFINED
    }))
}

/// One that the garbage collector owns.
pub fn function(body: impl Fn(JsValue, JsValue) -> JsValue + 'static) -> JsValue {
    wrap(Box::new(body)).into_js_value()
}

pub fn callback(body: impl Fn(JsValue) + 'static) -> JsValue {
    handler(body).into_js_value()
}

/// Calls a method when dropped: how a listener or an observer is ended.
pub struct Subscription {
    target: JsValue,
    method: &'static str,
    arguments: Vec<JsValue>,
    _handler: Option<Handler>,
}

impl Subscription {
    pub fn new(target: JsValue, method: &'static str) -> Self {
        Self { target, method, arguments: Vec::new(), _handler: None }
    }

    pub fn target(&self) -> &JsValue {
        &self.target
    }

    pub fn listen(target: &JsValue, event: &str, listener: impl Fn(Event) + 'static) -> Self {
        Self::listen_in_phase(target, event, false, listener)
    }

    pub fn listen_in_phase(target: &JsValue, event: &str, captures: bool, listener: impl Fn(Event) + 'static) -> Self {
        Self::add_listener(target, event, captures, handler(move |event| listener(event.unchecked_into())))
    }

    fn add_listener(target: &JsValue, event: &str, captures: bool, listener: Handler) -> Self {
        let arguments = vec![event.into(), listener.as_ref().clone(), captures.into()];
        invoke(target, "addEventListener", &arguments);
        Self { target: target.clone(), method: "removeEventListener", arguments, _handler: Some(listener) }
    }

    /// Starts a `ResizeObserver` or a `MutationObserver`.
    pub fn observe(class: &str, target: &JsValue, options: JsValue, changed: impl Fn() + 'static) -> Self {
        let changed = handler(move |_| changed());
        let observer = construct(class, &[changed.as_ref().clone()]).unwrap_or_default();
        invoke(&observer, "observe", &[target.clone(), options]);
        Self { target: observer, method: "disconnect", arguments: Vec::new(), _handler: Some(changed) }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        invoke(&self.target, self.method, &self.arguments);
    }
}

/// A promise that resolves after that long.
pub fn timer(milliseconds: u64) -> JsValue {
    Promise::new(&mut |done, _| after(milliseconds, move || _ = invoke(&done, "call", &[]))).into()
}

/// Starts `work`, and gives a promise of its end.
pub fn promise(work: impl Future<Output = ()> + 'static) -> JsValue {
    let mut done = JsValue::UNDEFINED;
    let promise = Promise::new(&mut |resolve, _| done = resolve.into());
    spawn(async move {
        work.await;
        invoke(&done, "call", &[]);
    });
    promise.into()
}
