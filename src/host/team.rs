//! Runs `crates/team-wasm`, which follows the team's feed once a conversation has been handed over.

use std::cell::Cell;
use std::rc::Rc;

use aisle_protocol::Json;
use wasm_bindgen::JsValue;

use super::modules;
use super::session::Session;
use crate::browser::{self, after, from_js, function, get_text, invoke, object, to_js};
use crate::locale::Value;

const RETRY_MS: u64 = 5_000;

thread_local! {
    /// From then on it hears of every change, so that it shows nothing of one conversation in the next.
    static HAS_MODULE: Cell<bool> = const { Cell::new(false) };
}

impl Session {
    /// Gives the module the conversation as it now stands.
    pub(super) fn follow_team(self: &Rc<Self>) {
        if self.feed.peek().head.hand_over != 0 && !HAS_MODULE.replace(true) {
            // The team sees the cart.
            self.check_shop(Vec::new());
        }
        if !HAS_MODULE.get() {
            return;
        }
        let session = self.clone();
        browser::spawn(async move {
            let Ok(start) = modules::load(&session.element, "team.js").await else {
                return after(RETRY_MS, move || session.follow_team());
            };
            let Some(ui) = session.ui() else { return };
            let (conversation, for_labels, for_actions) = (session.feed.peek(), ui.clone(), session.clone());
            let label = function(move |id, variable| {
                let (name, value) = (get_text(&variable, "name"), get_text(&variable, "value"));
                for_labels.locale.format(&id.as_string().unwrap_or_default(), &[(&name, Value::Text(&value))]).into()
            });
            let act = browser::callback(move |action| {
                if let Ok(action) = from_js(&action).and_then(|json| json.read()) {
                    for_actions.act(action);
                }
            });
            let widget = object(&[
                ("element", session.element.node.clone().into()),
                ("panel", ui.panel()),
                ("head", to_js(&Json::of(&conversation.head))),
                ("cart", conversation.cart().map(|cart| to_js(&Json::of(&cart))).unwrap_or_default()),
                ("metadata", to_js(&Json::of(&session.element.metadata(&ui.locale.tag)))),
                ("label", label),
                ("act", act),
            ]);
            drop(conversation);
            invoke(&start, "call", &[JsValue::NULL, widget]);
        });
    }
}
