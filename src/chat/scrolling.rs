//! Decides whether the log follows its end or holds still.
//!
//! Following is plain CSS. The log holds once the reader scrolls up or touches a card, or a card's top would leave
//! the view, and follows again once the reader goes back to the end.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::scroll_anchor::ScrollAnchor;
use crate::browser::{Subscription, edge, find, get, get_number, invoke, items, set};
use crate::reactive::{Watched, element};

/// Within this of the end, the reader counts as being there.
const SLACK_PX: f64 = 8.0;
/// What stays clear above a card that the log holds for.
const CARD_MARGIN_PX: f64 = 8.0;

#[derive(Default)]
pub struct Scrolling {
    pub log: NodeRef<Div>,
    pub is_away_from_end: Watched<bool>,
    anchor: RefCell<Option<ScrollAnchor>>,
    /// Such a hold can begin at the end, so being there does not release it.
    is_held_for_card: Cell<bool>,
    last_message_has_cards: Cell<bool>,
    /// The last message when the reader last went to the end, and how many cards it had. Those hold nothing.
    passed_message: RefCell<JsValue>,
    passed_cards: Cell<usize>,
    /// It costs something in every frame, so a reply of plain text does without.
    resizes: RefCell<Option<Subscription>>,
}

impl Scrolling {
    pub fn on_scroll(self: &Rc<Self>) {
        let top = get_number(&element(self.log), "scrollTop");
        let held_at = self.anchor.borrow().as_ref().map(|anchor| anchor.scroll_top);
        self.is_away_from_end.set(top < -SLACK_PX);
        if top < -SLACK_PX {
            self.hold();
        } else if held_at.is_some_and(|held_at| top > held_at || !self.is_held_for_card.get()) {
            self.release();
        }
    }

    pub fn on_press(self: &Rc<Self>, target: &JsValue) {
        if invoke(target, "closest", &[".slot".into()]).is_truthy() {
            self.is_held_for_card.set(true);
            self.hold();
        }
    }

    pub fn go_to_end(self: &Rc<Self>) {
        set(&element(self.log), "scrollTop", &0.into());
        self.release();
    }

    pub fn watch_cards(self: &Rc<Self>, last_message_has_cards: bool) {
        self.last_message_has_cards.set(last_message_has_cards);
        self.observe_if_needed();
    }

    fn hold(self: &Rc<Self>) {
        self.anchor.borrow_mut().get_or_insert_with(|| ScrollAnchor::start(element(self.log))).restore();
        self.observe_if_needed();
    }

    fn release(self: &Rc<Self>) {
        self.anchor.take();
        self.is_held_for_card.set(false);
        let message = self.last_message();
        self.passed_cards.set(cards(&message).len());
        self.passed_message.replace(message);
        self.observe_if_needed();
    }

    fn observe_if_needed(self: &Rc<Self>) {
        let mut resizes = self.resizes.borrow_mut();
        if self.anchor.borrow().is_none() && !self.last_message_has_cards.get() {
            *resizes = None;
        } else if resizes.is_none() {
            let (log, scrolling) = (element(self.log), Rc::downgrade(self));
            let on_resize = move || scrolling.upgrade().iter().for_each(Self::on_resize);
            let observer = resizes.insert(Subscription::observe("ResizeObserver", &log, JsValue::UNDEFINED, on_resize));
            invoke(observer.target(), "observe", &[get(&log, "firstElementChild")]);
        }
    }

    fn on_resize(self: &Rc<Self>) {
        if self.anchor.borrow().is_some() {
            return self.hold();
        }
        let (log, message) = (element(self.log), self.last_message());
        let passed = if message == *self.passed_message.borrow() { self.passed_cards.get() } else { 0 };
        let Some(card) = cards(&message).into_iter().nth(passed) else { return };
        let room = edge(&card, "top") - edge(&log, "top") - CARD_MARGIN_PX;
        // A closed panel has no layout.
        if room < 0.0 && edge(&card, "height") > 0.0 {
            set(&log, "scrollTop", &(get_number(&log, "scrollTop") + room).into());
            self.is_held_for_card.set(true);
            self.hold();
        }
    }

    fn last_message(&self) -> JsValue {
        find(&element(self.log), ".page:last-child > .message:last-child")
    }
}

fn cards(message: &JsValue) -> Vec<JsValue> {
    items(&invoke(message, "querySelectorAll", &[".slot".into()]))
}
