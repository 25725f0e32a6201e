//! Typed bindings to storage, locks and channels, where a misspelt name or a wrong argument would lose a conversation
//! with no sign. web-sys has Web Locks only behind its unstable flag.

use js_sys::{Function, Object, Promise};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Window;
    /// Throws where storage is blocked.
    #[wasm_bindgen(method, getter, catch, js_name = localStorage)]
    pub fn local_storage(this: &Window) -> Result<Option<Storage>, JsValue>;
    #[wasm_bindgen(method, getter, catch, js_name = sessionStorage)]
    pub fn session_storage(this: &Window) -> Result<Option<Storage>, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn navigator(this: &Window) -> Navigator;

    #[wasm_bindgen(extends = Object)]
    pub type Storage;
    #[wasm_bindgen(method, getter)]
    pub fn length(this: &Storage) -> usize;
    #[wasm_bindgen(method, catch, js_name = getItem)]
    pub fn get_item(this: &Storage, name: &str) -> Result<Option<String>, JsValue>;
    /// Throws when storage is full.
    #[wasm_bindgen(method, catch, js_name = setItem)]
    pub fn set_item(this: &Storage, name: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = removeItem)]
    pub fn remove_item(this: &Storage, name: &str) -> Result<(), JsValue>;

    pub type Navigator;
    /// A plain http page has none.
    #[wasm_bindgen(method, getter)]
    pub fn locks(this: &Navigator) -> Option<LockManager>;

    pub type LockManager;
    /// The lock is held until the promise that `hold` returns has settled.
    #[wasm_bindgen(method)]
    pub fn request(this: &LockManager, name: &str, options: &LockOptions, hold: &Function) -> Promise;

    pub type LockOptions;
    #[wasm_bindgen(method, setter)]
    pub fn set_signal(this: &LockOptions, signal: &AbortSignal);

    pub type AbortController;
    #[wasm_bindgen(constructor)]
    pub fn new() -> AbortController;
    #[wasm_bindgen(method, getter)]
    pub fn signal(this: &AbortController) -> AbortSignal;
    #[wasm_bindgen(method)]
    pub fn abort(this: &AbortController);

    pub type AbortSignal;
    #[wasm_bindgen(method, getter)]
    pub fn aborted(this: &AbortSignal) -> bool;

    pub type BroadcastChannel;
    #[wasm_bindgen(constructor, catch)]
    pub fn new(name: &str) -> Result<BroadcastChannel, JsValue>;
    #[wasm_bindgen(method, js_name = postMessage)]
    pub fn post_message(this: &BroadcastChannel, message: &str);
    #[wasm_bindgen(method)]
    pub fn close(this: &BroadcastChannel);
}

pub fn window() -> Window {
    js_sys::global().unchecked_into()
}
