//! What the shopper is told of the team: at the end of the log, in the note under the text box, and on the launcher.

use aisle_js::{construct, describe, find, get, get_text, invoke, object, resolve, set};
use wasm_bindgen::JsValue;

use crate::chat::Chat;
use crate::dom::{element, set_attribute, show_text, spawn, timer};
use crate::email_form::EmailForm;

const STYLE: &str = include_str!("../../../style/team.css");
/// As long as the widget's own announcements stay.
const ANNOUNCEMENT_MS: f64 = 7_000.0;

/// Built once, so that a half-typed address outlives a rebuilt panel.
pub struct View {
    pub root: JsValue,
    pub email: EmailForm,
    card: JsValue,
    notice: JsValue,
    typing: JsValue,
    note: JsValue,
}

impl View {
    pub fn new(host: &JsValue) -> Self {
        let sheet = construct("CSSStyleSheet", &[]).unwrap_or_default();
        invoke(&sheet, "replaceSync", &[STYLE.into()]);
        invoke(&get(host, "shadowRoot.adoptedStyleSheets"), "push", &[sheet]);
        let (email, notice) = (EmailForm::new(), element("p", &[], &[]));
        let card = element("div", &[("class", "card")], &[notice.clone(), email.form.clone(), email.saved.clone()]);
        let typing = element("p", &[("class", "status")], &[]);
        let root = element("div", &[("class", "message team")], &[typing.clone(), card.clone()]);
        Self { root, email, card, notice, typing, note: element("span", &[("class", "person-note")], &[]) }
    }
}

impl Chat {
    pub fn draw(&self) {
        let (view, panel, status) = (&self.view, self.get("panel"), self.status.borrow().clone());
        if !get(&view.root, "isConnected").is_truthy() {
            invoke(&find(&panel, ".thread"), "append", std::slice::from_ref(&view.root));
            invoke(&find(&panel, ".disclosure"), "prepend", std::slice::from_ref(&view.note));
        }
        let is_taken = get(&status, "state") == "taken";
        let of_person =
            |id, is_shown: bool| if is_shown { self.label(id, "name", &get(&status, "name")) } else { String::new() };
        let (notice, is_typing) = (self.notice(&status), get(&status, "is_typing").is_truthy());
        for (part, text) in [(&view.notice, &notice), (&view.note, &of_person("team-note", is_taken))] {
            if show_text(part, text) {
                self.announce(text);
            }
        }
        show_text(&view.typing, &of_person("team-typing", is_typing));
        let has_card = self.draw_email_form(&status) || !notice.is_empty();
        set(&view.card, "hidden", &(!has_card).into());
        set(&view.root, "hidden", &(!has_card && !is_typing).into());
        set_attribute(&get(&panel, "parentNode"), "data-person", is_taken.then_some(&"".into()));
        self.draw_launcher(&get(&panel, "previousSibling"), &get(&status, "unread"));
    }

    fn notice(&self, status: &JsValue) -> String {
        let (name, opens_at) = (get(status, "name"), get(status, "opens_at"));
        let say = |id| self.label(id, "name", &name);
        let is_late = get(status, "offers_email").is_truthy();
        match get_text(status, "state").as_str() {
            "waiting" => {
                let news = match get(status, "is_anyone_here").is_truthy() {
                    true => say(if is_late { "team-late" } else { "team-here" }),
                    false if opens_at.is_truthy() => self.label("team-opens", "time", &self.local_time(opens_at)),
                    false => say("team-away"),
                };
                [news, say("team-meanwhile")].join(" ")
            }
            "taken" if is_late => say("team-late"),
            _ if self.has_moved_on.get() => String::new(),
            "handed_back" if name.is_truthy() => say("team-left"),
            "closed" | "handed_back" => say("team-closed"),
            _ => String::new(),
        }
    }

    /// By the shopper's own clock, which is named, since the shop may be elsewhere.
    fn local_time(&self, time: JsValue) -> JsValue {
        let fields = [("weekday", "long"), ("hour", "numeric"), ("minute", "2-digit"), ("timeZoneName", "short")];
        let options = object(&fields.map(|(name, value)| (name, value.into())));
        invoke(
            &construct("Date", &[time]).unwrap_or_default(),
            "toLocaleString",
            &[self.get("metadata.locale"), options],
        )
    }

    fn draw_launcher(&self, launcher: &JsValue, unread: &JsValue) {
        set_attribute(launcher, "data-unread", unread.is_truthy().then_some(unread));
        let id = if unread.is_truthy() { "team-unread" } else { "open-chat" };
        set(launcher, "ariaLabel", &self.label(id, "count", &describe(unread).into()).into());
    }

    pub fn announce(&self, text: &str) {
        if !text.is_empty() {
            let line = element("p", &[], &[text.into()]);
            invoke(&find(&self.get("panel"), "[aria-live]"), "append", std::slice::from_ref(&line));
            spawn(async move {
                _ = resolve(timer(ANNOUNCEMENT_MS)).await;
                invoke(&line, "remove", &[]);
            });
        }
    }
}
