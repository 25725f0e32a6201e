//! The entry point of the module that follows the team's feed. It shares no memory with the widget, so what passes
//! between them is JavaScript values. Messages go to the widget's conversation, and the rest is drawn here.

mod backend;
mod chat;
mod dom;
mod email_form;
mod view;

use std::cell::RefCell;
use std::rc::Rc;

use aisle_js::get;
use wasm_bindgen::prelude::*;

use self::chat::Chat;

thread_local! {
    static CHATS: RefCell<Vec<Rc<Chat>>> = const { RefCell::new(Vec::new()) };
}

/// Called again whenever the conversation changes or the panel is rebuilt. See `src/host/team.rs` for `widget`.
#[wasm_bindgen]
pub fn start(widget: JsValue) {
    let chat = CHATS.with_borrow_mut(|chats| {
        chats.retain(|chat| chat.is_on_page());
        let known = chats.iter().find(|chat| chat.get("element") == get(&widget, "element")).cloned();
        known.unwrap_or_else(|| {
            let chat = Chat::new(&widget);
            chats.push(chat.clone());
            chat
        })
    });
    chat.update(widget);
}

fn main() {}
