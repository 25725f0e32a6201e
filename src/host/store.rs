//! The conversation in Web Storage: a head, and one item for each message, so that saving costs what changed.

use aisle_conversation::{ConversationHead, HistoryEntry};
use aisle_protocol::{Json, Message, Object, Part};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use super::bindings::{Storage, window};
use super::customer::Customer;
use super::element::Element;
use crate::browser::{items, now};

const VERSION: u32 = 1;
pub const KEPT_FOR_MS: u64 = 7 * 24 * 60 * 60 * 1000;
/// The shop shares our few megabytes of storage, so a larger attachment keeps only its name.
const MAX_STORED_FILE_BYTES: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
enum Area {
    Local,
    Session,
}

impl Area {
    /// `None` where storage is blocked.
    fn storage(self) -> Option<Storage> {
        if self == Self::Local { window().local_storage() } else { window().session_storage() }.ok()?
    }
}

/// Where a conversation is kept.
#[derive(Clone, PartialEq)]
pub struct StorageLocation {
    area: Option<Area>,
    pub key: String,
}

impl StorageLocation {
    pub fn of(element: &Element) -> Self {
        let area = match element.attribute("storage").as_deref() {
            _ if element.is_transcript() => None,
            Some("none") => None,
            Some("session") => Some(Area::Session),
            // Without locks, tabs that shared a conversation would each send its waiting messages.
            _ if window().navigator().locks().is_none() => Some(Area::Session),
            _ => Some(Area::Local),
        };
        let key = element.attribute("storage-key").or_else(|| element.attribute("endpoint")).unwrap_or_default();
        Self { area: area.filter(|area| area.storage().is_some()), key }
    }

    pub fn is_kept(&self) -> bool {
        self.area.is_some()
    }

    pub fn is_shared(&self) -> bool {
        self.area == Some(Area::Local)
    }

    fn storage(&self) -> Option<Storage> {
        self.area?.storage()
    }

    fn item(&self, name: &str) -> String {
        format!("aisle.{name}:{}", self.key)
    }

    fn get(&self, name: &str) -> Option<String> {
        self.storage()?.get_item(&self.item(name)).ok()?
    }

    /// `None` removes the item. Returns whether there was room.
    pub fn put(&self, item: &str, value: Option<&str>) -> bool {
        self.storage().is_some_and(|storage| match value {
            Some(value) => storage.set_item(item, value).is_ok(),
            None => storage.remove_item(item).is_ok(),
        })
    }

    fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        Json::parse(&self.get(name)?).ok()?.read().ok()
    }

    pub fn draft(&self) -> String {
        self.read::<Object>("draft").and_then(|draft| draft.text("text")).unwrap_or_default()
    }

    /// The names of the files that were attached to the draft when a page was left.
    pub fn draft_files(&self) -> Vec<String> {
        self.read::<Object>("draft").and_then(|draft| draft.get("files")?.read().ok()).unwrap_or_default()
    }

    pub fn keep_draft(&self, text: &str, files: &[String]) {
        let draft = Object::default().with("saved", Some(Json::of(&now()))).with_text("text", text);
        let draft = Json::of(&draft.with("files", (!files.is_empty()).then(|| Json::of(files))));
        self.put(&self.item("draft"), (!text.is_empty() || !files.is_empty()).then_some(draft.as_str()));
    }

    pub fn read_customer(&self) -> Option<Customer> {
        self.read("customer-id")
    }

    pub fn write_customer(&self, customer: Option<&Customer>) {
        self.put(&self.item("customer-id"), customer.map(Json::of).as_ref().map(Json::as_str));
    }

    pub fn read_record(&self) -> Result<Option<StoredHead>, Unreadable> {
        let Some(text) = self.get("head") else { return Ok(None) };
        let json = Json::parse(&text).map_err(|_| Unreadable::Corrupt)?;
        match json.read::<Object>().ok().and_then(|fields| fields.get("version")?.read::<u32>().ok()) {
            Some(VERSION) => json.read().map(Some).map_err(|_| Unreadable::Corrupt),
            Some(2..) => Err(Unreadable::Newer),
            _ => Err(Unreadable::Corrupt),
        }
    }

    /// The entries, and whether all could be read. A damaged one leaves a blank in its place.
    pub fn read_entries(&self, record: &StoredHead) -> (Vec<HistoryEntry>, bool) {
        let stored = self.storage().map_or(0, |storage| storage.length());
        let mut is_whole = record.count <= stored;
        let read = |index: usize| {
            let entry = self.read(&index.to_string());
            is_whole &= entry.is_some();
            entry.unwrap_or_else(|| HistoryEntry::new(Message::assistant(""), None))
        };
        ((0..record.count.min(stored + 100)).map(read).collect(), is_whole)
    }

    /// Writes the entries from `first` on, then the head that makes them count.
    pub fn write(&self, record: &StoredHead, entries: &[HistoryEntry], first: usize) -> bool {
        // The page may have cleared its storage since we last wrote.
        let first = if self.get("head").is_some() { first } else { 0 };
        let put = |name: &str, json: Json| self.put(&self.item(name), Some(json.as_str()));
        let put_entry = |index: usize| {
            let mut entry = entries[index].clone();
            drop_large_files(&mut entry.message);
            put(&index.to_string(), Json::of(&entry))
        };
        let mut record = record.clone();
        record.head.queue.iter_mut().for_each(|queued| drop_large_files(&mut queued.message));
        let fits = (first..entries.len()).all(put_entry) && put("head", Json::of(&record));
        // An outdated record could make the next page repeat a message or a cart write.
        if fits {
            self.remove_entries(entries.len())
        } else {
            self.clear()
        }
        fits
    }

    fn remove_entries(&self, first: usize) {
        for name in (first..).map(|index| index.to_string()).take_while(|name| self.get(name).is_some()) {
            self.put(&self.item(&name), None);
        }
    }

    pub fn clear(&self) {
        self.put(&self.item("head"), None);
        self.remove_entries(0);
    }

    /// Removes what is over a week old under any key, such as that of a customer who has since signed out.
    pub fn remove_expired(&self) {
        let Some(storage) = self.storage() else { return };
        for item in items(&js_sys::Object::keys(&storage)).iter().filter_map(JsValue::as_string) {
            let Some((name, key)) = item.strip_prefix("aisle.").and_then(|rest| rest.split_once(':')) else { continue };
            let location = Self { area: self.area, key: key.to_owned() };
            let expiry = match name {
                // Without it, the conversation would pass for a guest's.
                "customer-id" if location.get("head").is_some() => None,
                "head" | "draft" | "customer-id" => {
                    let saved = location.read::<Object>(name).and_then(|item| item.get("saved")?.read::<u64>().ok());
                    saved.map(|saved| saved + KEPT_FOR_MS)
                }
                "open" | "busy" | "signed-in" | "guest" | "token" => location.read(name),
                _ => None,
            };
            if expiry.is_some_and(|expiry| expiry < now()) {
                if name == "head" { location.clear() } else { _ = location.put(&item, None) }
            }
        }
    }
}

pub enum Unreadable {
    Corrupt,
    /// A later release wrote it, so it must be left as it is.
    Newer,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredHead {
    version: u32,
    /// When it was saved. It always rises, so it also orders the tabs' views.
    pub saved: u64,
    pub count: usize,
    /// The ids of the latest actions taken, so that one passed between tabs is taken once.
    pub taken: Vec<String>,
    pub head: ConversationHead,
}

impl StoredHead {
    pub fn new(saved: u64, count: usize, taken: Vec<String>, head: ConversationHead) -> Self {
        Self { version: VERSION, saved, count, taken, head }
    }

    pub fn is_readable(&self) -> bool {
        self.version == VERSION
    }
}

fn drop_large_files(message: &mut Message) {
    for part in &mut message.parts {
        if let Part::Other(file) = part
            && file.get("url").is_some_and(|url| url.as_str().len() > MAX_STORED_FILE_BYTES)
        {
            file.remove("url");
        }
    }
}
