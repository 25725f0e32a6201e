//! The requests to `{endpoint}/{id}/events`.

use aisle_js::{call, construct, get, get_number, get_text, global, invoke, list, object, resolve, set};
use aisle_protocol::sse::Decoder;
use js_sys::{JSON, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::chat::Chat;
use crate::dom::timer;

/// Three heartbeats. A connection that a network change has cut gives no other sign.
const SILENCE_MS: f64 = 45_000.0;

impl Chat {
    /// Whether the backend took it.
    pub async fn post(&self, signal: JsValue) -> bool {
        let body = JSON::stringify(&signal).map(JsValue::from).unwrap_or_default();
        let response = self.fetch(object(&[("method", "POST".into()), ("body", body)])).await;
        response.is_ok_and(|response| get(&response, "ok").is_truthy())
    }

    /// Reads the feed until it ends, and gives the response's status.
    pub async fn read_feed(&self, abort: &JsValue, on_event: &mut dyn FnMut(JsValue)) -> Result<u32, JsValue> {
        let response = self.fetch(object(&[("signal", abort.clone()), ("cache", "no-store".into())])).await?;
        let status = get_number(&response, "status") as u32;
        if status != 200 {
            return Ok(status);
        }
        let (reader, mut decoder) = (call(&get(&response, "body"), "getReader", &[])?, Decoder::default());
        while self.is_on_page() {
            let racers = list(&[call(&reader, "read", &[])?, timer(SILENCE_MS)]);
            let bytes = get(&resolve(call(&global("Promise"), "race", &[racers])?).await?, "value");
            if bytes.is_undefined() || get(abort, "aborted").is_truthy() {
                break;
            }
            let mut parse = |data: &str| JSON::parse(data).into_iter().for_each(&mut *on_event);
            if decoder.push(&bytes.unchecked_into::<Uint8Array>().to_vec(), &mut parse).is_err() {
                break;
            }
        }
        resolve(call(&reader, "cancel", &[])?).await.map(|_| status)
    }

    async fn fetch(&self, options: JsValue) -> Result<JsValue, JsValue> {
        let (element, head) = (self.get("element"), self.get("head"));
        let url =
            construct("URL", &[invoke(&element, "getAttribute", &["endpoint".into()]), global("document.baseURI")])?;
        let path = get_text(&url, "pathname");
        set(&url, "pathname", &[path.trim_end_matches('/'), &get_text(&head, "id"), "events"].join("/").into());
        let mut given = get(&element, "headers");
        if given.is_function() {
            given = resolve(call(&element, "headers", &[])?).await?;
        }
        let headers = construct("Headers", &[if given.is_truthy() { given } else { JsValue::UNDEFINED }])?;
        invoke(&headers, "set", &["x-aisle-key".into(), get(&head, "key")]);
        match get(&options, "body").is_truthy() {
            true => invoke(&headers, "set", &["content-type".into(), "application/json".into()]),
            false => invoke(&get(&url, "searchParams"), "set", &["after".into(), get(&head, "team_number")]),
        };
        set(&options, "headers", &headers);
        resolve(call(&js_sys::global(), "fetch", &[url, options])?).await
    }
}
