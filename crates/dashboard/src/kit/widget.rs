//! The widget's own elements, from the same `/aisle.js` that shops load. Put one in a `widget-frame` or on a [`Stage`].

use aisle_api::previews::CartTrial;
use aisle_protocol::{Json, Message, ToolCall, tools};
use serde_json::Value;
use wasm_bindgen::{JsValue, closure::Closure};
use wasm_bindgen_futures::future_to_promise;

use crate::prelude::*;

/// Read-only AI SDK UI messages, with card labels in `language`.
pub fn transcript(
    language: impl Fn() -> String + Send + 'static,
    messages: impl Fn() -> Value + Send + 'static,
) -> AnyView {
    html! { <aisle-transcript lang=language prop:messages=move || browser::to_js(&messages()) /> }
}

/// Every tool call in a chat's conversation, oldest first.
pub fn calls(chat: Node) -> Vec<ToolCall> {
    let messages = browser::get(&chat.try_get_untracked().flatten().into(), "messages");
    let messages: Vec<Message> = browser::from_js(&messages).unwrap_or_default();
    messages.iter().flat_map(Message::calls).cloned().collect()
}

/// A chat's `cartHandler`, or with `is_change` its `cartChangeHandler`. The server prices the cart from the catalog.
///
/// The cart is the one in the conversation's last cart call. What the cart card has changed since is stored under that
/// call's id, so it ends with the conversation.
pub fn stand_in_cart(chat: Node, is_change: bool) -> JsValue {
    let handle = move |update: JsValue| {
        future_to_promise(async move {
            let last = calls(chat).into_iter().rfind(|call| tools::is_cart(&call.name) && call.output.is_some());
            let item = format!("aisle.cart:{}", last.as_ref().map_or("", |call| &call.id));
            let changed =
                last.as_ref().and_then(|_| Json::parse(&browser::storage("sessionStorage", "getItem", &[&item])?).ok());
            let held =
                changed.or(last.and_then(|call| call.output)).and_then(|cart| cart.read().ok()).unwrap_or_default();
            let trial = CartTrial { held, update: browser::from_js(&update).unwrap_or_default(), is_change };
            let cart: Value = api::post("playground/cart", &trial).await.map_err(|problem| problem.error)?;
            if is_change {
                browser::storage("sessionStorage", "setItem", &[&item, &cart.to_string()]);
            }
            Ok(browser::to_js(&cart))
        })
    };
    Closure::<dyn Fn(JsValue) -> js_sys::Promise>::new(handle).into_js_value()
}

/// A `product_carousel` payload by itself.
pub fn carousel(cards: Value) -> AnyView {
    let parts = serde_json::json!([{ "type": "data-product_carousel", "data": cards }]);
    let messages = serde_json::json!([{ "id": "cards", "role": "assistant", "parts": parts }]);
    html! { <div class="widget-frame">{transcript(locale::tag, move || messages.clone())}</div> }
}
