//! The conversation as components see it: one copy of the state, and triggers for what changed in it.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use aisle_conversation::{Conversation, Phase};
use aisle_protocol::Json;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::browser::invoke;
use crate::listing::Listing;
use crate::reactive::Watched;

#[derive(Clone, Default)]
pub struct Feed(Rc<Shared>);

#[derive(Default)]
struct Shared {
    conversation: RefCell<Conversation>,
    entries: RefCell<Vec<ArcTrigger>>,
    status: Watched<Status>,
    added: Watched<Vec<(String, String)>>,
    listings: Watched<JsValue>,
    can_change_cart: Watched<bool>,
    attachments: Watched<Vec<JsValue>>,
}

/// All that the components outside the messages are drawn from.
#[derive(Default, PartialEq)]
struct Status {
    /// The conversation's id, then those of the waiting messages.
    ids: String,
    epoch: u32,
    ticket: u32,
    hand_over: u32,
    phase: Phase,
    count: usize,
    newer_cart: Option<Json>,
}

impl Feed {
    /// Changes show once they are published.
    pub fn edit(&self) -> RefMut<'_, Conversation> {
        self.0.conversation.borrow_mut()
    }

    pub fn peek(&self) -> Ref<'_, Conversation> {
        self.0.conversation.borrow()
    }

    /// Reads the phase, the queue or the number of entries, and follows them.
    pub(crate) fn status(&self) -> Ref<'_, Conversation> {
        self.0.status.read();
        self.peek()
    }

    /// Reads one entry, and follows it.
    pub(crate) fn entry(&self, index: usize) -> Ref<'_, Conversation> {
        if let Some(trigger) = self.0.entries.borrow().get(index) {
            trigger.track();
        }
        self.peek()
    }

    /// The files that wait in the composer. Kept here, they outlive a change of language or settings.
    pub(crate) fn attachments(&self) -> &Watched<Vec<JsValue>> {
        &self.0.attachments
    }

    pub(crate) fn can_change_cart(&self) -> &Watched<bool> {
        &self.0.can_change_cart
    }

    /// What the shop says of a variant. An empty `product_id` takes any product's.
    pub(crate) fn listing(&self, product_id: &str, variant_id: &str) -> Listing {
        let listings = self.0.listings.read();
        Listing(if listings.is_undefined() {
            JsValue::UNDEFINED
        } else {
            invoke(&listings, "get", &[format!("{product_id}\n{variant_id}").into()])
        })
    }

    pub(crate) fn show_listings(&self, listings: JsValue) {
        *self.0.listings.write() = listings;
    }

    pub(crate) fn is_added(&self, card: &str, variant_id: &str) -> bool {
        self.0.added.read().iter().any(|(origin, variant)| origin == card && variant == variant_id)
    }

    /// A tap shows in the next frame, without waiting for the tab's turn. The conversation then has the last word.
    pub(crate) fn show_added(&self, card: &str, variant_id: &str) {
        self.0.added.write().push((card.to_owned(), variant_id.to_owned()));
    }

    /// Shows the entries from `first_change` on. A delta wakes only its own message, however long the history is.
    pub fn publish(&self, first_change: usize) {
        let (shared, conversation) = (&*self.0, self.peek());
        let mut entries = shared.entries.borrow_mut();
        let count = conversation.entries().len();
        entries.resize_with(count, ArcTrigger::new);
        let head = &conversation.head;
        let ids = head.queue.iter().fold(head.id.clone(), |ids, waiting| ids + &waiting.message.id);
        if shared.status.set(Status {
            ids,
            epoch: head.epoch,
            ticket: head.ticket,
            hand_over: head.hand_over,
            phase: head.phase,
            count,
            newer_cart: head.newer_cart.clone(),
        }) {
            shared.added.set(conversation.added());
        }
        // The last entry is drawn by the phase too.
        entries.iter().skip(first_change.min(count.saturating_sub(1))).for_each(ArcTrigger::notify);
    }
}
