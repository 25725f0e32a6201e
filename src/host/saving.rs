//! Keeps the conversation across pages: what is stored when, and what the next page is told.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use aisle_conversation::HistoryEntry;
use aisle_protocol::Json;

use super::customer::Customer;
use super::element::Element;
use super::session::Session;
use super::store::{KEPT_FOR_MS, StorageLocation, StoredHead, Unreadable};
use crate::browser::{after, invoke, now};

/// How often a streaming reply is saved: it also is when the page goes, so only another tab needs it sooner.
const SAVE_INTERVAL_MS: u64 = 5_000;
const WATCHED_SAVE_INTERVAL_MS: u64 = 100;

pub struct Saving {
    pub location: StorageLocation,
    /// The items that the loader reads. Their names follow the attributes, which may change before our last save.
    open_flag: String,
    busy_flag: String,
    /// These three say who the conversation belongs to, so that the loader can notice a sign-in or a sign-out.
    pub signed_in_flag: String,
    pub guest_flag: String,
    pub token_flag: String,
    /// Stands in for the stored one where nothing is stored.
    pub customer: RefCell<Customer>,
    pub is_customer_checked: Cell<bool>,
    /// The `saved` of the record that this tab last wrote or adopted.
    pub saved: Cell<u64>,
    /// The ids of the latest actions taken.
    pub taken: RefCell<Vec<String>>,
    first_unsaved: Cell<usize>,
    /// Nothing is stored until the shopper has opened the chat.
    pub may_store: Cell<bool>,
    /// Nor over a later release's record.
    pub is_outdated: Cell<bool>,
    /// Another tab is showing the reply under way.
    pub is_watched: Cell<bool>,
    is_save_due: Cell<bool>,
    was_open: Cell<Option<bool>>,
}

impl Saving {
    pub fn new(element: &Element) -> Self {
        let flag = |name: &str| invoke(&element.bridge, "flagKey", &[name.into()]).as_string().unwrap_or_default();
        Self {
            location: StorageLocation::of(element),
            open_flag: flag("open"),
            busy_flag: flag("busy"),
            signed_in_flag: flag("signed-in"),
            guest_flag: flag("guest"),
            token_flag: flag("token"),
            customer: RefCell::default(),
            is_customer_checked: Cell::new(false),
            saved: Cell::new(0),
            taken: RefCell::default(),
            first_unsaved: Cell::new(0),
            may_store: Cell::new(false),
            is_outdated: Cell::new(false),
            is_watched: Cell::new(false),
            is_save_due: Cell::new(false),
            was_open: Cell::new(None),
        }
    }

    pub fn note_change(&self, first_change: usize) {
        self.first_unsaved.set(self.first_unsaved.get().min(first_change));
    }

    pub fn stores(&self) -> bool {
        self.location.is_kept() && self.may_store.get() && !self.is_outdated.get()
    }

    /// A flag holds its expiry.
    pub fn flag(&self, item: &str, is_set: bool) {
        if !self.is_outdated.get() {
            self.location.put(item, is_set.then_some(Json::of(&(now() + KEPT_FOR_MS)).as_str()));
        }
    }
}

impl Session {
    pub fn location(&self) -> &StorageLocation {
        &self.saving.location
    }

    /// Carries on from an earlier page.
    pub(super) fn restore(&self) {
        self.location().remove_expired();
        self.load_stored();
        if !self.has_unfinished_work() {
            self.saving.flag(&self.saving.busy_flag, false);
        }
    }

    fn has_unfinished_work(&self) -> bool {
        let conversation = self.feed.peek();
        conversation.is_busy() || !conversation.head.queue.is_empty() || conversation.head.hand_over != 0
    }

    pub(super) fn load_stored(&self) {
        match self.location().read_record() {
            Ok(Some(record)) if record.saved > self.saving.saved.get() => {
                let (entries, is_whole) = self.location().read_entries(&record);
                self.adopt(record, 0, entries);
                if !is_whole {
                    self.element.report("Some stored messages could not be read.");
                }
            }
            Ok(_) => {}
            Err(Unreadable::Newer) => self.saving.is_outdated.set(true),
            Err(Unreadable::Corrupt) => {
                self.location().clear();
                self.element.report("The stored conversation could not be read.");
            }
        }
    }

    /// Shows `record`, whose history is our first `kept` entries and then `entries`.
    pub(super) fn adopt(&self, record: StoredHead, kept: usize, entries: Vec<HistoryEntry>) {
        let saving = &self.saving;
        self.sharing.forget(&record.taken);
        saving.taken.replace(record.taken);
        saving.saved.set(record.saved);
        saving.first_unsaved.set(record.count);
        saving.may_store.set(true);
        self.feed.edit().restore(record.head, kept, entries);
        let first_change = self.feed.edit().take_first_change();
        self.paint(first_change);
    }

    /// `replied` is the entry and first part of a reply that has just ended, for the other tabs to announce.
    pub(super) fn save(self: &Rc<Self>, replied: Option<Vec<usize>>) {
        let saving = &self.saving;
        if saving.stores() {
            let conversation = self.feed.peek();
            let (entries, previous) = (conversation.entries(), saving.saved.get());
            let first = saving.first_unsaved.replace(entries.len()).min(entries.len());
            saving.saved.set(now().max(previous + 1));
            let taken = saving.taken.borrow().clone();
            let record = StoredHead::new(saving.saved.get(), entries.len(), taken, conversation.head.clone());
            let is_stored = saving.location.write(&record, entries, first);
            saving.flag(&saving.busy_flag, is_stored && self.has_unfinished_work());
            // With storage full, a tab that came late has nothing else to learn the history from.
            self.sharing.broadcast_saved(record, previous, &entries[if is_stored { first } else { 0 }..], replied);
        }
        self.release_when_idle();
    }

    pub(super) fn save_soon(self: &Rc<Self>) {
        let saving = &self.saving;
        if !saving.stores() {
            return;
        }
        let interval = if saving.is_watched.get() { WATCHED_SAVE_INTERVAL_MS } else { SAVE_INTERVAL_MS };
        // A hidden tab's timers are slow, so a chunk that finds a save overdue makes it.
        if now() >= saving.saved.get() + interval {
            self.save(None);
        } else if saving.is_watched.get() && !saving.is_save_due.replace(true) {
            let session = self.clone();
            after(interval, move || {
                session.saving.is_save_due.set(false);
                if session.sharing.is_leader() {
                    session.save(None);
                }
            });
        }
    }

    /// Notes whether the panel is open, for the next page.
    pub fn note_open(self: &Rc<Self>) {
        let (saving, is_open) = (&self.saving, self.element.attribute("open").is_some());
        saving.may_store.set(saving.may_store.get() || is_open);
        if saving.was_open.replace(Some(is_open)).is_none_or(|was_open| is_open && !was_open) {
            self.check_customer();
        }
        if self.element.is_on_page() && !self.element.is("layout", "inline") {
            saving.flag(&saving.open_flag, is_open);
        }
    }
}
