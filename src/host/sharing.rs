//! Keeps one conversation across tabs.
//!
//! The tab that holds the lock is the leader: it alone changes the conversation, and it holds the lock only
//! while there is work. Other tabs pass it their shopper's actions and show what it saves. Each also waits
//! for the lock, so if the holder goes away, the next takes the actions that it had not.
//!
//! The lock is only ever given up, never stolen: a suspended holder could wake and repeat a message or a cart
//! write before it learned of the loss.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use aisle_conversation::{Action, Event, HistoryEntry, Phase};
use aisle_protocol::Json;
use serde::{Deserialize, Serialize};

use super::session::Session;
use super::store::StoredHead;
use super::tabs::Tabs;
use crate::browser::{Subscription, after, global, matches_media, now, random_id};

/// Storage and notes reach other tabs a moment after they are written, and the lock must not outrun them.
const HANDOVER_MS: u64 = 100;
const REMEMBERED_ACTIONS: usize = 32;
/// Fewer than are remembered, or one passed again could be taken again.
const PASSED_AT_ONCE: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
struct PendingAction {
    id: String,
    action: Action,
}

/// What one tab tells the others: its waiting actions, or what it just saved.
#[derive(Default, Serialize, Deserialize)]
struct TabMessage {
    actions: Vec<PendingAction>,
    record: Option<StoredHead>,
    /// The `saved` of the record that `entries` build on.
    previous: u64,
    /// The last entries, as many as changed.
    entries: Vec<HistoryEntry>,
    /// The entry and first part of a reply that has just ended.
    replied: Option<Vec<usize>>,
}

#[derive(Default)]
pub struct Sharing {
    tabs: RefCell<Option<Rc<Tabs>>>,
    listeners: RefCell<Vec<Subscription>>,
    outbox: RefCell<Vec<PendingAction>>,
    is_leader: Cell<bool>,
    /// The page is frozen or gone, or the session is closed.
    is_suspended: Cell<bool>,
}

impl Sharing {
    pub fn is_leader(&self) -> bool {
        self.is_leader.get()
    }

    /// Drops the actions that the leader has taken.
    pub fn forget(&self, taken: &[String]) {
        self.outbox.borrow_mut().retain(|passed| !taken.contains(&passed.id));
    }

    pub fn broadcast_saved(
        &self,
        record: StoredHead,
        previous: u64,
        entries: &[HistoryEntry],
        replied: Option<Vec<usize>>,
    ) {
        if let Some(tabs) = self.tabs() {
            let entries = entries.to_vec();
            tabs.post(&Json::of(&TabMessage { actions: Vec::new(), record: Some(record), previous, entries, replied }));
        }
    }

    fn tabs(&self) -> Option<Rc<Tabs>> {
        self.tabs.borrow().clone()
    }

    fn release(&self) {
        self.is_leader.set(false);
        self.tabs().iter().for_each(|tabs| tabs.release_lock());
    }
}

impl Session {
    pub(super) fn join(self: &Rc<Self>) {
        let listen = |target, event, then: fn(&Rc<Self>)| {
            let session = self.clone();
            let subscription = Subscription::listen(&global(target), event, move |_| then(&session));
            self.sharing.listeners.borrow_mut().push(subscription);
        };
        if self.location().is_kept() {
            self.restore();
            listen("window", "beforeunload", |session| session.backend.left_at.set(now()));
            listen("window", "pagehide", Self::suspend);
            listen("window", "pageshow", Self::resume);
        }
        if self.location().is_shared() {
            listen("document", "freeze", Self::suspend);
            listen("document", "resume", Self::resume);
            listen("document", "visibilitychange", Self::sync_with_page);
        }
        self.resume();
    }

    fn resume(self: &Rc<Self>) {
        self.sharing.is_suspended.set(false);
        if self.location().is_shared() && !self.saving.is_outdated.get() && self.sharing.tabs().is_none() {
            let session = self.clone();
            let on_note = move |json: Json| json.read().into_iter().for_each(|note| session.receive_tab_message(note));
            self.sharing.tabs.replace(Tabs::join(&self.location().key, on_note).map(Rc::new));
        }
        self.sync_with_page();
    }

    /// Also closes the channel, since a note would evict the page from the back/forward cache.
    fn suspend(self: &Rc<Self>) {
        self.give_up_lead();
        self.sharing.is_suspended.set(true);
        self.sharing.tabs.take();
    }

    pub fn close(self: &Rc<Self>) {
        self.suspend();
        self.sharing.listeners.take();
    }

    /// Closes without saving, for when the state cannot be trusted.
    pub fn abandon(self: &Rc<Self>) {
        self.sharing.is_leader.set(false);
        self.close();
    }

    /// Whether the element is off the page, or in a tab that a phone may suspend at any moment. It then reads
    /// the response under way to its end, since most backends cannot replay one, and leaves the rest to others.
    pub(super) fn is_away(&self) -> bool {
        self.sharing.is_suspended.get()
            || !self.element.is_on_page()
            || (self.location().is_shared()
                && global("document.hidden").is_truthy()
                && matches_media("(pointer:coarse)"))
    }

    pub fn is_running(&self) -> bool {
        self.sharing.is_leader() && self.feed.peek().is_busy()
    }

    /// Picks up whatever happened while this page or element was away, or steps back if it now is.
    pub fn sync_with_page(self: &Rc<Self>) {
        let sharing = &self.sharing;
        if self.is_away() {
            let can_replay = self.feed.peek().head.backend_is_aisle && self.feed.peek().head.phase == Phase::Streaming;
            if can_replay || !sharing.is_leader() {
                self.give_up_lead();
            }
        } else if sharing.is_leader() {
            self.take(sharing.outbox.take());
        } else if sharing.tabs().is_some() {
            self.load_stored();
            self.ask_to_lead();
        } else {
            self.become_leader();
        }
    }

    /// Leaves the conversation to the next page, another tab or another element.
    pub(super) fn give_up_lead(self: &Rc<Self>) {
        if self.is_running() {
            self.save(None);
        }
        self.backend.disconnect();
        self.sharing.release();
    }

    pub fn act(self: &Rc<Self>, action: Action) {
        if !matches!(action, Action::Load(_) | Action::Reset { .. }) {
            self.saving.may_store.set(true);
        }
        self.sharing.outbox.borrow_mut().push(PendingAction { id: random_id(), action });
        self.sync_with_page();
    }

    /// The messages, counting a change of them all that is still on its way to the leader.
    pub fn messages(&self) -> Json {
        let outbox = self.sharing.outbox.borrow();
        let replacement = outbox.iter().rev().find_map(|passed| match &passed.action {
            Action::Load(messages) => Some(messages.clone()),
            Action::Reset { .. } => Some(Vec::new()),
            _ => None,
        });
        Json::of(&replacement.unwrap_or_else(|| self.feed.peek().messages().cloned().collect()))
    }

    fn take(self: &Rc<Self>, actions: Vec<PendingAction>) {
        for PendingAction { id, action } in actions {
            let mut taken = self.saving.taken.borrow_mut();
            if !taken.contains(&id) {
                let forgotten = taken.len().saturating_sub(REMEMBERED_ACTIONS);
                taken.drain(..forgotten);
                taken.push(id);
                drop(taken);
                self.dispatch(Event::Shopper(action));
            }
        }
    }

    /// Whether an action of this tab's has yet to be taken.
    pub fn has_pending_actions(&self) -> bool {
        !self.sharing.outbox.borrow().is_empty()
    }

    fn has_work(&self) -> bool {
        self.has_pending_actions() || self.feed.peek().is_busy()
    }

    /// An action goes again until it is known to be taken, since a tab that was not yet the leader lets it pass.
    fn ask_to_lead(self: &Rc<Self>) {
        if let Some(tabs) = self.sharing.tabs().filter(|_| self.has_work() && !self.is_away()) {
            let actions: Vec<_> = self.sharing.outbox.borrow().iter().take(PASSED_AT_ONCE).cloned().collect();
            tabs.post(&Json::of(&TabMessage { actions, ..TabMessage::default() }));
            self.request_lock();
        }
    }

    fn request_lock(self: &Rc<Self>) {
        let Some(tabs) = self.sharing.tabs().filter(|_| !self.is_away()) else { return };
        let session = self.clone();
        tabs.request_lock(move || {
            session.load_stored();
            let session = session.clone();
            let was_interrupted = session.feed.peek().is_busy();
            let become_leader = move || match session.sharing.tabs().is_some_and(|tabs| tabs.holds_lock()) {
                true if session.has_work() => session.become_leader(),
                // A tab that only watched must not run the next turn: its events and cart belong where it was asked.
                true => session.sharing.release(),
                false => {}
            };
            if was_interrupted { after(HANDOVER_MS, become_leader) } else { become_leader() }
        });
    }

    fn become_leader(self: &Rc<Self>) {
        if self.sharing.is_leader.replace(true) {
            return;
        }
        self.load_stored();
        self.saving.is_watched.set(false);
        if self.feed.peek().is_busy() {
            self.dispatch(Event::TookOver);
        }
        self.take(self.sharing.outbox.take());
        self.release_when_idle();
    }

    pub(super) fn release_when_idle(self: &Rc<Self>) {
        if self.sharing.tabs().is_none() || self.feed.peek().is_busy() {
            return;
        }
        let (session, saved) = (self.clone(), self.saving.saved.get());
        after(HANDOVER_MS, move || {
            if session.saving.saved.get() == saved && session.sharing.is_leader() && !session.is_running() {
                session.sharing.release();
            }
        });
    }

    fn receive_tab_message(self: &Rc<Self>, mut note: TabMessage) {
        match (note.record.take(), self.sharing.is_leader()) {
            (None, true) => self.take_passed_actions(note.actions),
            (Some(record), false) if record.is_readable() => self.show_saved(record, note),
            _ => {}
        }
    }

    /// Takes another tab's actions, and keeps that tab up to date from here on.
    fn take_passed_actions(self: &Rc<Self>, actions: Vec<PendingAction>) {
        let only_queues = |passed: &PendingAction| {
            matches!(
                passed.action,
                Action::Say(_)
                    | Action::Tap { .. }
                    | Action::Withdraw(_)
                    | Action::Change { .. }
                    | Action::CartSeen { .. }
                    | Action::Choose { .. }
            )
        };
        if self.is_away() && !(self.is_running() && actions.iter().all(only_queues)) {
            return self.give_up_lead();
        }
        self.saving.may_store.set(true);
        self.take(actions);
        if !self.saving.is_watched.replace(true) {
            self.save(None);
        }
    }

    /// Shows what the leader has saved.
    fn show_saved(self: &Rc<Self>, record: StoredHead, note: TabMessage) {
        let (kept, saved) = (record.count.saturating_sub(note.entries.len()), self.saving.saved.get());
        let ticket = self.feed.peek().head.ticket;
        let follows_on = kept == 0 || (note.previous == saved && kept <= self.feed.peek().entries().len());
        let is_new_request = record.head.ticket != ticket || !follows_on;
        if !follows_on {
            self.load_stored();
            // Storage may be behind the note. By the time that the lock comes, it no longer is.
            self.request_lock();
        } else if record.saved > saved {
            self.adopt(record, kept, note.entries);
        }
        if let Some(&[entry, first_part]) = note.replied.as_deref() {
            self.announce(entry, first_part);
        }
        // A new request may be another tab's, which has yet to hear that we are watching.
        if is_new_request || self.has_pending_actions() {
            self.ask_to_lead();
        }
    }
}
