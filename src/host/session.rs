//! Runs the conversation: feeds it events, shows and stores what changed, and carries out its effects.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use aisle_conversation::{Conversation, Effect, Event, ReplyEnd, update};
use aisle_protocol::Json;
use wasm_bindgen::JsValue;

use super::backend::Backend;
use super::carts::Shopping;
use super::element::Element;
use super::saving::Saving;
use super::sharing::Sharing;
use crate::browser::{now, object, random_id, to_js};
use crate::cards::announce_cart_change;
use crate::chat::announce_reply;
use crate::{Feed, Ui};

pub struct Session {
    pub element: Element,
    pub feed: Feed,
    pub(super) backend: Backend,
    pub(super) saving: Rc<Saving>,
    pub(super) sharing: Rc<Sharing>,
    pub(super) shopping: Shopping,
    ui: RefCell<Weak<Ui>>,
    first_unpainted: Cell<usize>,
}

/// What is left of a closed session: enough to carry on from, and nothing of the page.
pub struct ClosedSession {
    feed: Feed,
    saving: Rc<Saving>,
    sharing: Rc<Sharing>,
}

impl Session {
    pub fn open(element: Element, closed: Option<ClosedSession>) -> Rc<Self> {
        let ClosedSession { feed, saving, sharing } = closed.unwrap_or_else(|| {
            let feed = Feed::default();
            *feed.edit() = Conversation::new(random_id(), random_id());
            ClosedSession { feed, saving: Rc::new(Saving::new(&element)), sharing: Rc::default() }
        });
        let session = Rc::new(Self {
            saving,
            sharing,
            element,
            feed,
            backend: Backend::default(),
            shopping: Shopping::default(),
            ui: RefCell::default(),
            first_unpainted: Cell::new(0),
        });
        session.watch_shop();
        session.join();
        session
    }

    pub fn to_closed(&self) -> ClosedSession {
        ClosedSession { feed: self.feed.clone(), saving: self.saving.clone(), sharing: self.sharing.clone() }
    }

    pub fn set_ui(&self, ui: &Rc<Ui>) {
        self.ui.replace(Rc::downgrade(ui));
    }

    pub(super) fn ui(&self) -> Option<Rc<Ui>> {
        self.ui.borrow().upgrade()
    }

    pub(super) fn conversation_id(&self) -> JsValue {
        self.feed.peek().head.id.as_str().into()
    }

    pub fn announce(&self, entry: usize, first_part: usize) {
        self.ui().iter().for_each(|ui| announce_reply(ui, entry, first_part));
    }

    /// Only the leader may change the conversation.
    pub fn dispatch(self: &Rc<Self>, event: Event) {
        if !self.sharing.is_leader() {
            return;
        }
        if matches!(event, Event::Closed { .. }) && self.is_away() {
            return self.give_up_lead();
        }
        let is_chunk = matches!(event, Event::Chunk { .. });
        if !is_chunk {
            let policy = self.element.policy();
            self.feed.edit().policy = policy;
            self.feed.can_change_cart().set(policy.can_change_cart);
        }
        let effects = update(&mut self.feed.edit(), event, now());
        let first_change = self.feed.edit().take_first_change();
        self.first_unpainted.set(self.first_unpainted.get().min(first_change));
        self.saving.note_change(first_change);
        // The stream's reader paces the painting and saving of plain chunks.
        if is_chunk && effects.is_empty() {
            return;
        }
        // Saving comes first: a cart write must be on record before it starts.
        self.save(effects.iter().find_map(|effect| match effect {
            Effect::Replied { entry, first_part, ended } if *ended != ReplyEnd::Stopped => {
                Some(vec![*entry, *first_part])
            }
            _ => None,
        }));
        self.paint(usize::MAX);
        effects.into_iter().for_each(|effect| self.carry_out(effect));
    }

    pub fn paint(&self, first_change: usize) {
        self.feed.publish(self.first_unpainted.replace(usize::MAX).min(first_change));
    }

    fn carry_out(self: &Rc<Self>, effect: Effect) {
        let message = |entry: usize| to_js(&Json::of(&self.feed.peek().entries()[entry].message));
        match effect {
            Effect::Post { ticket } => self.request(ticket, Some(self.feed.peek().request())),
            Effect::Resume { ticket } => self.request(ticket, None),
            Effect::Disconnect => self.backend.disconnect(),
            Effect::StopBackend { id, key } => self.stop_backend(id, key),
            Effect::EndOnBackend { id, key } => self.notify_backend("DELETE", id, key, "key", None),
            Effect::UseCart { ticket, job } => self.use_cart(ticket, job),
            Effect::CartChanged => self.ui.borrow().upgrade().iter().for_each(|ui| announce_cart_change(ui)),
            Effect::Sent { entry } => {
                let detail = object(&[("message", message(entry)), ("conversation_id", self.conversation_id())]);
                self.element.emit("message", detail);
            }
            Effect::Tapped(tap) => self.element.emit("add-to-cart", to_js(&Json::of(&tap.add_to_cart_request()))),
            Effect::Replied { entry, first_part, ended } => {
                let status = match ended {
                    ReplyEnd::Finished => "finished",
                    ReplyEnd::Waiting => "waiting",
                    ReplyEnd::Stopped => "stopped",
                };
                if ended != ReplyEnd::Stopped {
                    self.announce(entry, first_part);
                }
                self.tag_cart();
                self.element.emit("reply", object(&[("message", message(entry)), ("status", status.into())]));
            }
            Effect::Error(text) => self.element.report(&text),
        }
    }
}
