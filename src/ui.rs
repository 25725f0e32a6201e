//! The context that every component reads.

use std::cell::Cell;
use std::rc::Rc;

use aisle_conversation::Action;
use aisle_protocol::{AddToCartRequest, Json, Object, Part};
use leptos::html::Div;
use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::JsValue;

use crate::chat::Scrolling;
use crate::reactive::Watched;
use crate::{Feed, Locale, browser, reactive};

/// Long enough for a screen reader to have taken the text, after which it would only be clutter.
const ANNOUNCEMENT_MS: u64 = 7_000;

/// Language and settings are fixed for the life of a tree; the host builds a new one when they change.
pub struct Ui {
    pub locale: Locale,
    pub settings: Settings,
    pub feed: Feed,
    on_intent: Box<dyn Fn(Intent)>,
    pub(crate) announcer: Cell<Option<NodeRef<Div>>>,
    /// Why the composer did not take something.
    pub(crate) refusal: Watched<String>,
    pub(crate) is_confirming_reset: Watched<bool>,
    pub(crate) scrolling: Rc<Scrolling>,
    last_id: Cell<usize>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Settings {
    pub heading: Option<String>,
    pub greeting: Option<String>,
    pub starters: Vec<String>,
    pub link_target: Option<String>,
    pub privacy_url: Option<String>,
    pub has_cart: bool,
    pub uploads: bool,
    pub dictation: bool,
    /// Whether shoppers can rate a reply. Unless it is given, they can on an Aisle server.
    pub ratings: Option<bool>,
    pub offers_person: bool,
    pub is_read_only: bool,
}

/// What components ask of their host. It goes through a callback, since writes to a signal would merge.
pub enum Intent {
    Say {
        text: String,
        files: Vec<Part>,
    },
    AddToCart {
        card: String,
        sentence: String,
        request: AddToCartRequest,
        prices: Object,
    },
    /// Each is a card's payload, or a variant's id.
    CheckShop(Vec<Json>),
    /// The conversation has changed, which may concern the team's feed.
    FollowTeam,
    Act(Action),
    Reset,
    Close,
    KeepDraft(String),
    ProductClick(Json),
    Rate {
        message_id: String,
        rating: &'static str,
    },
    Error(String),
}

impl Ui {
    pub fn new(locale: Locale, settings: Settings, feed: Feed, on_intent: Box<dyn Fn(Intent)>) -> Rc<Self> {
        Rc::new(Self {
            locale,
            settings,
            feed,
            on_intent,
            announcer: Cell::new(None),
            refusal: Watched::default(),
            is_confirming_reset: Watched::default(),
            scrolling: Rc::default(),
            last_id: Cell::new(0),
        })
    }

    pub fn provide(self: Rc<Self>) {
        provide_context(SendWrapper::new(self));
    }

    pub(crate) fn send(&self, intent: Intent) {
        (self.on_intent)(intent);
    }

    pub(crate) fn act(&self, action: Action) {
        // The shopper is now waiting for what comes next. The click goes on to the log, which would hold for its card.
        if matches!(action, Action::Settle { .. } | Action::Decide { .. } | Action::Retry) {
            let scrolling = self.scrolling.clone();
            browser::after(0, move || scrolling.go_to_end());
        }
        self.send(Intent::Act(action));
    }

    /// Tells the integrator what was wrong with a card.
    pub(crate) fn report(&self, card: &str, problem: &str) {
        self.send(Intent::Error(format!("{card}: {problem}")));
    }

    /// A name for a group of radios, unique in this tree.
    pub(crate) fn fresh_id(&self) -> String {
        self.last_id.set(self.last_id.get() + 1);
        format!("aisle-{}", self.last_id.get())
    }

    fn announcer(&self) -> JsValue {
        self.announcer.get().map(reactive::element).unwrap_or_default()
    }

    pub(crate) fn announce(&self, text: &str) {
        self.announce_in(text, None);
    }

    /// `language` is the text's, where that may not be the panel's.
    pub(crate) fn announce_in(&self, text: &str, language: Option<&str>) {
        let announcer = self.announcer();
        if announcer.is_truthy() && !text.is_empty() {
            let line = browser::invoke(&document(), "createElement", &["p".into()]);
            browser::invoke(&line, "append", &[text.into()]);
            language.into_iter().for_each(|language| browser::set(&line, "lang", &language.into()));
            browser::invoke(&announcer, "append", std::slice::from_ref(&line));
            browser::after(ANNOUNCEMENT_MS, move || drop(browser::invoke(&line, "remove", &[])));
        }
    }

    pub(crate) fn refuse(&self, reason: String) {
        self.announce(&reason);
        self.refusal.set(reason);
    }

    /// The text box holds the draft itself, so a keystroke touches no signal.
    pub(crate) fn text_box(&self) -> JsValue {
        self.find(".box")
    }

    pub(crate) fn draft(&self) -> String {
        browser::get_text(&self.text_box(), "value")
    }

    pub(crate) fn write_draft(&self, text: &str) {
        browser::fill_text_box(&self.text_box(), text);
        self.send(Intent::KeepDraft(text.to_owned()));
    }

    /// Gives the focus a home before the control that has it goes away, without raising a phone's keyboard.
    pub(crate) fn move_focus_to_panel(&self) {
        let home = if browser::matches_media("(pointer:coarse)") { ".log" } else { ".box" };
        browser::invoke(&self.find(home), "focus", &[]);
    }

    pub(crate) fn scroll_to_end(&self) {
        self.scrolling.go_to_end();
    }

    fn find(&self, selector: &str) -> JsValue {
        browser::find(&self.panel(), selector)
    }

    /// The element that the tree is mounted in.
    pub(crate) fn panel(&self) -> JsValue {
        browser::get(&self.announcer(), "parentNode")
    }
}

pub(crate) fn ui() -> Rc<Ui> {
    expect_context::<SendWrapper<Rc<Ui>>>().take()
}

/// A label in the panel's language.
pub(crate) fn label(id: &str) -> String {
    ui().locale.format(id, &[])
}
