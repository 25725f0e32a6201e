//! One element's connection to the team: when it is open, and what it tells them.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use aisle_js::{construct, get, get_number, get_text, global, invoke, object, resolve};
use js_sys::{Date, JSON, Math};
use wasm_bindgen::JsValue;

use crate::dom::{Handler, handler, spawn, timer};
use crate::view::View;

const TYPING_INTERVAL_MS: f64 = 3_000.0;
const FIRST_PAUSE_MS: f64 = 500.0;
const LONGEST_PAUSE_MS: f64 = 15_000.0;

pub struct Chat {
    widget: RefCell<JsValue>,
    /// The feed's latest `status` event, or `undefined`.
    pub status: RefCell<JsValue>,
    pub view: View,
    /// The shopper has written since the person left, so that is no longer news.
    pub has_moved_on: Cell<bool>,
    /// The `AbortController` of the feed, or `undefined` while none is wanted.
    connection: RefCell<JsValue>,
    typed_at: Cell<f64>,
    told_read: Cell<f64>,
    /// The JSON of the page and the cart that the team has.
    told_context: RefCell<JsValue>,
    /// Each is called with `abort` or `disconnect` when the chat goes.
    subscriptions: [JsValue; 2],
    handlers: RefCell<Vec<Handler>>,
}

impl Chat {
    pub fn new(widget: &JsValue) -> Rc<Self> {
        let chat = Rc::new_cyclic(|chat: &Weak<Self>| {
            let chat = chat.clone();
            let on_toggle = handler(move |_| chat.upgrade().iter().for_each(Self::sync));
            let observer = construct("MutationObserver", &[on_toggle.as_ref().clone()]).unwrap_or_default();
            invoke(&observer, "observe", &[get(widget, "panel"), object(&[("attributes", true.into())])]);
            Self {
                widget: RefCell::new(widget.clone()),
                status: RefCell::default(),
                view: View::new(&get(widget, "element")),
                connection: RefCell::default(),
                has_moved_on: Cell::default(),
                typed_at: Cell::default(),
                told_read: Cell::default(),
                told_context: RefCell::default(),
                subscriptions: [construct("AbortController", &[]).unwrap_or_default(), observer],
                handlers: RefCell::new(vec![on_toggle]),
            }
        });
        chat.listen(&global("document"), "visibilitychange", |chat, _| chat.sync());
        chat.listen(&js_sys::global(), "online", |chat, _| {
            chat.disconnect();
            chat.sync();
        });
        chat.listen(&chat.get("panel"), "input", Self::note_typing);
        chat.wire_email_form();
        chat
    }

    pub fn listen(self: &Rc<Self>, target: &JsValue, event: &str, then: fn(&Rc<Self>, JsValue)) {
        let chat = Rc::downgrade(self);
        let listener = handler(move |event| chat.upgrade().into_iter().for_each(|chat| then(&chat, event.clone())));
        let options = object(&[("signal", get(&self.subscriptions[0], "signal"))]);
        invoke(target, "addEventListener", &[event.into(), listener.as_ref().clone(), options]);
        self.handlers.borrow_mut().push(listener);
    }

    /// Follows a dotted path in what the widget last gave.
    pub fn get(&self, path: &str) -> JsValue {
        get(&self.widget.borrow(), path)
    }

    pub fn is_on_page(&self) -> bool {
        self.get("element.isConnected").is_truthy()
    }

    pub fn label(&self, id: &str, variable: &str, value: &JsValue) -> String {
        let widget = self.widget.borrow().clone();
        invoke(&widget, "label", &[id.into(), object(&[("name", variable.into()), ("value", value.clone())])])
            .as_string()
            .unwrap_or_default()
    }

    pub fn update(self: &Rc<Self>, widget: JsValue) {
        let has_changed = |path| get(&widget, path) != self.get(path);
        if has_changed("head.ticket") && self.status.borrow().is_truthy() && !self.is_open() {
            self.has_moved_on.set(true);
        }
        if has_changed("head.id") {
            self.disconnect();
            self.status.take();
            self.told_context.take();
            self.told_read.take();
            invoke(&self.view.email.form, "reset", &[]);
        }
        self.widget.replace(widget);
        self.sync();
    }

    /// Whether the shopper waits for a person or has one.
    fn is_open(&self) -> bool {
        matches!(get_text(&self.status.borrow(), "state").as_str(), "waiting" | "taken")
    }

    /// A hidden tab holds no connection, since a browser allows a host only six. It catches up when it is shown.
    pub fn sync(self: &Rc<Self>) {
        let is_followed = self.get("head.hand_over").is_truthy();
        if !is_followed && self.is_open() {
            // Another tab heard the end.
            self.status.take();
        }
        if !is_followed || global("document.hidden").is_truthy() {
            self.disconnect();
        } else if self.connection.borrow().is_undefined() {
            let controller = construct("AbortController", &[]).unwrap_or_default();
            spawn(self.clone().follow(get(&controller, "signal")));
            self.connection.replace(controller);
        } else {
            self.tell_news();
        }
        self.draw();
    }

    fn disconnect(&self) {
        invoke(&self.connection.take(), "abort", &[]);
    }

    async fn follow(self: Rc<Self>, abort: JsValue) {
        let mut pause = FIRST_PAUSE_MS;
        while !get(&abort, "aborted").is_truthy() {
            if !self.is_on_page() {
                return self.disconnect();
            }
            let (conversation, hand_over) = (self.get("head.id"), self.get("head.hand_over"));
            let leave = || self.act("TeamLeft", &[("hand_over", hand_over.clone())]);
            let mut is_first_status = true;
            let mut on_event = |event: JsValue| match get_text(&event, "type").as_str() {
                "message" => {
                    let (number, message) = (get(&event, "number"), get(&event, "message"));
                    self.act(
                        "TeamSaid",
                        &[("conversation", conversation.clone()), ("number", number), ("message", message)],
                    );
                }
                "status" => {
                    if std::mem::take(&mut is_first_status) {
                        pause = FIRST_PAUSE_MS;
                        self.retry_lost_message();
                    }
                    let has_unread = get(&event, "unread").is_truthy();
                    self.status.replace(event);
                    self.has_moved_on.set(self.has_moved_on.get() && !self.is_open());
                    self.sync();
                    if !self.is_open() && !has_unread {
                        leave();
                    }
                }
                _ => {}
            };
            if let Ok(204 | 403 | 404 | 405) = self.read_feed(&abort, &mut on_event).await {
                leave();
            }
            // Uneven, so that a replica's shoppers do not all come back at once.
            _ = resolve(timer(pause * (0.5 + Math::random()))).await;
            pause = LONGEST_PAUSE_MS.min(pause * 2.0);
        }
    }

    /// Gives the conversation one of its `Action`s.
    fn act(&self, action: &str, fields: &[(&str, JsValue)]) {
        let widget = self.widget.borrow().clone();
        invoke(&widget, "act", &[object(&[(action, object(fields))])]);
    }

    /// The feed shows that the network is back, and a person may be waiting for that message.
    fn retry_lost_message(&self) {
        let widget = self.widget.borrow().clone();
        if matches!(get_text(&widget, "head.phase.Failed").as_str(), "Connection" | "Offline") {
            invoke(&widget, "act", &["Retry".into()]);
        }
    }

    fn tell_news(self: &Rc<Self>) {
        let (number, unread) = (self.get("head.team_number"), get_number(&self.status.borrow(), "unread"));
        let read = number.as_f64().unwrap_or_default();
        if unread > 0.0 && self.get("panel.open").is_truthy() && self.told_read.replace(read) != read {
            self.tell(object(&[("read", number)]));
        }
        let context = object(&[("page", self.get("metadata.page")), ("cart", self.get("cart"))]);
        let text = JSON::stringify(&context).map(JsValue::from).unwrap_or_default();
        if self.is_open() && self.told_context.replace(text.clone()) != text {
            self.tell(context);
        }
    }

    fn note_typing(self: &Rc<Self>, event: JsValue) {
        let is_due = Date::now() >= self.typed_at.get() + TYPING_INTERVAL_MS;
        if is_due && self.is_open() && get(&event, "target.className") == "box" {
            self.typed_at.set(Date::now());
            self.tell(object(&[("typing", true.into())]));
        }
    }

    fn tell(self: &Rc<Self>, signal: JsValue) {
        let chat = self.clone();
        spawn(async move {
            if !chat.post(signal).await {
                // The next change then tells it again.
                chat.told_read.take();
            }
        });
    }
}

impl Drop for Chat {
    fn drop(&mut self) {
        let [listeners, observer] = &self.subscriptions;
        invoke(listeners, "abort", &[]);
        invoke(observer, "disconnect", &[]);
        invoke(&self.view.root, "remove", &[]);
    }
}
