//! Unsaved edits. They outlast their page, a change of language and a reload, and end with the browser's tab.

use std::{cell::RefCell, collections::BTreeMap, sync::LazyLock};

use leptos::{
    ev,
    prelude::{ArcRwSignal, window_event_listener},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{prelude::*, session::SESSION};

const STORAGE_KEY: &str = "aisle.dashboard.drafts";

#[derive(Clone, Serialize, Deserialize)]
struct Draft {
    account_id: String,
    /// Its page's path, the address that opens it, and its title.
    path: String,
    href: String,
    title: String,
    base: Value,
    edited: Value,
    unreadable: BTreeMap<String, String>,
    /// A draft with a password or a key stays out of the browser's storage.
    has_secret: bool,
}

static DRAFTS: LazyLock<ArcRwSignal<BTreeMap<String, Draft>>> = LazyLock::new(|| {
    let stored = browser::storage("sessionStorage", "getItem", &[STORAGE_KEY]);
    ArcRwSignal::new(stored.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default())
});

thread_local! {
    /// The keys of the forms on show.
    static IN_USE: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

fn change(edit: impl FnOnce(&mut BTreeMap<String, Draft>)) {
    DRAFTS.update(|drafts| {
        edit(drafts);
        let stored = BTreeMap::from_iter(drafts.iter().filter(|(_, draft)| !draft.has_secret));
        browser::storage("sessionStorage", "setItem", &[STORAGE_KEY, &json!(stored).to_string()]);
    });
}

/// Forms of one name on one page are told apart by their order.
fn take_key(name: &str) -> String {
    let start = format!("{} {} {name}", session::account().id, untrack(address::path));
    let is_free = |key: &String| IN_USE.with_borrow(|keys| !keys.contains(key));
    let key = (0..usize::MAX).map(|number| format!("{start} {number}")).find(is_free).unwrap_or_default();
    IN_USE.with_borrow_mut(|keys| keys.push(key.clone()));
    let taken = key.clone();
    on_cleanup(move || IN_USE.with_borrow_mut(|keys| keys.retain(|key| *key != taken)));
    key
}

impl<T: Editable> Form<T> {
    /// Keeps the edits until they are saved or discarded, and brings back those that were kept.
    pub fn kept(self, name: &str) -> Self {
        self.kept_for("", name)
    }

    /// [`Form::kept`], on a page whose query says what the form edits.
    pub fn kept_for(self, parameter: &'static str, value: &str) -> Self {
        if self.draft_key.get_value().is_some() {
            return self;
        }
        let key = take_key(value);
        let kept = DRAFTS.with_untracked(|drafts| {
            let Draft { base, edited, unreadable, .. } = drafts.get(&key)?;
            self.places.unreadable.set(unreadable.clone());
            T::deserialize(base).ok().zip(T::deserialize(edited).ok())
        });
        kept.into_iter().for_each(|(base, edited)| self.restore(base, edited));
        self.draft_key.set_value(Some(key.clone()));
        let (account_id, path) = (session::account().id, untrack(address::path));
        let value = if parameter.is_empty() { String::new() } else { value.to_owned() };
        Effect::new(move || {
            let draft = self.is_changed().then(|| Draft {
                account_id: account_id.clone(),
                path: path.clone(),
                href: untrack(|| address::with_query(&[(parameter, &value)])),
                title: title(),
                base: json!(self.saved()),
                edited: json!(self.draft.get()),
                unreadable: self.places.unreadable.get(),
                has_secret: self.places.has_secret.get_value(),
            });
            match draft {
                Some(draft) => change(|drafts| _ = drafts.insert(key.clone(), draft)),
                None => change(|drafts| _ = drafts.remove(&key)),
            }
        });
        self
    }

    /// For a form that has done its work and is about to go, such as one that creates something.
    pub fn forget_draft(self) {
        self.draft_key.get_value().inspect(|key| change(|drafts| _ = drafts.remove(key)));
    }
}

/// Drops a draft unless more was typed after `sent`. Its form may have gone by now.
pub(super) fn note_saved(key: Option<&str>, sent: &impl Serialize) {
    change(|drafts| drafts.retain(|own_key, draft| Some(own_key.as_str()) != key || draft.edited != json!(sent)));
}

/// Discards the drafts of the page at that address, and of those under it.
pub fn discard_drafts(href: &str) {
    change(|drafts| drafts.retain(|_, draft| !format!("{}/", draft.path).starts_with(&format!("{href}/"))));
}

/// The path, address and title of each page where the member has a draft. Tracked.
fn pages() -> Vec<[String; 3]> {
    let Some(session) = SESSION.get() else { return Vec::new() };
    let is_reachable = |draft: &&Draft| {
        let is_on = |id: &str| format!("{}/", draft.path).starts_with(&format!("{}/", address::href_on(id, "")));
        draft.account_id == session.account.id && session.sites.iter().any(|member| is_on(&member.site.id))
    };
    let page = |draft: &Draft| [draft.path.clone(), draft.href.clone(), draft.title.clone()];
    let mut pages: Vec<_> = DRAFTS.with(|drafts| drafts.values().filter(is_reachable).map(page).collect());
    pages.dedup_by(|a, b| a[0] == b[0]);
    pages
}

pub(crate) fn has_drafts() -> bool {
    !untrack(pages).is_empty()
}

/// Asks before the tab is closed or reloaded with unsaved edits. Also asks before a link leaves a `data-unkept` element,
/// which marks edits that cannot be kept, such as those about a chosen file.
pub(crate) fn ask_before_leaving() {
    window_event_listener(ev::Custom::<web_sys::Event>::new("beforeunload"), |event| {
        if has_drafts() || browser::find("#dialog [data-unsaved], [data-unkept]").is_truthy() {
            event.prevent_default();
        }
    });
    // The router's listener comes later, and leaves a prevented click alone.
    window_event_listener(ev::click, |event| {
        let link = browser::call(&event.target().into(), "closest", &["a[href]:not([target], [download])".into()]);
        let part = |name| browser::get(&link, name).as_string().unwrap_or_default();
        let opens_a_tab = event.ctrl_key() || event.meta_key() || event.shift_key();
        let leaves = || part("pathname").starts_with(address::BASE) && part("pathname") != untrack(address::path);
        if browser::find("[data-unkept]").is_truthy() && !opens_a_tab && leaves() {
            event.prevent_default();
            let href = part("pathname") + &part("search");
            confirm(t!("discard-question", name = title()), t!("cannot-be-undone"), t!("discard-changes"), move || {
                address::go(&href);
                std::future::ready(Ok(()))
            });
        }
    });
}

/// The way back to each other page that has unsaved edits.
pub(crate) fn unsaved_pages() -> AnyView {
    let others = || Vec::from_iter(pages().into_iter().filter(|[path, ..]| *path != address::path()));
    let item = |[path, href, title]: [String; 3]| {
        let (name, question) = (t!("discard-named", name = title), t!("discard-question", name = title));
        let discard = button(name).icon_only(icon::CLOSE).on_click(move || {
            let path = path.clone();
            confirm(question.clone(), t!("cannot-be-undone"), t!("discard-changes"), move || {
                change(|drafts| drafts.retain(|_, draft| draft.path != path));
                std::future::ready(Ok(()))
            });
        });
        html! { <li><a href=href><bdi>{title}</bdi></a>{discard}</li> }
    };
    keyed(others, move |others| {
        let list = |others| {
            html! {
                <nav class="unsaved-pages" data-tone="warning" aria-label=t!("unsaved-pages")>
                    {icon(icon::EDIT)}
                    <span>{t!("unsaved-pages")}</span>
                    <ul>{each(others, item)}</ul>
                </nav>
            }
        };
        Some(others).filter(|others| !others.is_empty()).map(list).into_content()
    })
}
