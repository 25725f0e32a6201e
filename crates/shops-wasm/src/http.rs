//! Requests to the shop, with the shopper's cookies.

use js_sys::{JSON, Promise};
use wasm_bindgen::JsValue;

use aisle_js::{get, get_number, invoke, object, resolve, set};

/// Long enough for a page that is leaving, which fails its requests, to be gone. The next page reads again.
const REREAD_DELAY_MS: u32 = 1_000;

#[derive(Default)]
pub struct Client {
    /// WooCommerce sends the current one with every answer, and wants it back with every write.
    nonce: JsValue,
}

impl Client {
    pub async fn read_cart(&mut self, address: &str) -> Result<JsValue, String> {
        for is_last_try in [false, true] {
            let (_, cart) = self.fetch(address, None).await;
            if get(&cart, "items").is_object() {
                return Ok(cart);
            }
            if !is_last_try {
                sleep(REREAD_DELAY_MS).await;
            }
        }
        Err(format!("The cart at {address} could not be read."))
    }

    /// The cart's own answer, yes or no. With none, the write may or may not have happened.
    pub async fn write(&mut self, address: &str, body: &JsValue) -> Option<JsValue> {
        for _ in 0..2 {
            let (status, answer) = self.fetch(address, Some(body)).await;
            // The nonce is checked before the cart is touched, so this refusal alone makes a second try safe.
            if get(&answer, "code") != "woocommerce_rest_invalid_nonce" {
                return (answer.is_object() && matches!(status, 200 | 201 | 400 | 404 | 409 | 422)).then_some(answer);
            }
        }
        None
    }

    /// The status and the JSON, which are 0 and `undefined` if they never came.
    async fn fetch(&mut self, address: &str, body: Option<&JsValue>) -> (u32, JsValue) {
        let options = object(&[("cache", "no-store".into())]);
        if let Some(body) = body {
            let headers = object(&[("content-type", "application/json".into())]);
            if self.nonce.is_truthy() {
                set(&headers, "nonce", &self.nonce);
            }
            // The write is on record, so no later page will send it: it must outlive this one.
            set(&options, "keepalive", &true.into());
            set(&options, "method", &"POST".into());
            set(&options, "headers", &headers);
            set(&options, "body", &JSON::stringify(body).map(JsValue::from).unwrap_or_default());
        }
        let response =
            resolve(invoke(&js_sys::global(), "fetch", &[address.into(), options])).await.unwrap_or_default();
        let nonce = invoke(&get(&response, "headers"), "get", &["nonce".into()]);
        // A cache may answer a read with an old one.
        if nonce.is_truthy() && (body.is_some() || !self.nonce.is_truthy()) {
            self.nonce = nonce;
        }
        let json = resolve(invoke(&response, "json", &[])).await.unwrap_or_default();
        (get_number(&response, "status") as u32, json)
    }
}

/// The status and the JSON of a GET.
pub async fn fetch(address: &str) -> (u32, JsValue) {
    Client::default().fetch(address, None).await
}

pub async fn sleep(milliseconds: u32) {
    let mut start =
        |done: js_sys::Function, _| _ = invoke(&js_sys::global(), "setTimeout", &[done.into(), milliseconds.into()]);
    _ = resolve(Promise::new(&mut start).into()).await;
}

/// A number in an answer, where it may be written as text.
pub fn number(answer: &JsValue, path: &str) -> f64 {
    invoke(&js_sys::global(), "Number", &[get(answer, path)]).as_f64().unwrap_or_default()
}
