use std::rc::Rc;

use aisle_conversation::Action;
use aisle_html::html;
use aisle_protocol::{Json, MAX_MESSAGE_LENGTH, Object, Part, tools};
use leptos::prelude::*;

use super::attachments::{self, AttachButton, AttachedFiles};
use super::dictation::Dictate;
use crate::browser::{after, fit_text_box, get, get_number, invoke};
use crate::controls::{Button, Line};
use crate::link::Link;
use crate::locale::Value;
use crate::reactive::live;
use crate::ui::{label, ui};
use crate::{Intent, Ui, icon};

/// The key code of a key that an input method has taken.
const COMPOSING: f64 = 229.0;

pub fn is_too_long(text: &str) -> bool {
    text.encode_utf16().count() > MAX_MESSAGE_LENGTH
}

pub fn refuse_if_too_long(ui: &Ui, text: &str) -> bool {
    let refuse = || ui.refuse(ui.locale.format("too-long", &[("limit", Value::Number(MAX_MESSAGE_LENGTH as f64))]));
    is_too_long(text).then(refuse).is_some()
}

#[component]
pub fn Composer() -> impl IntoView {
    let settings = ui().settings.clone();
    let on_keydown = move |event: web_sys::Event| {
        // Safari ends the composition before the Enter that ends it, and only the key code tells.
        let is_composing = get(&event, "isComposing").is_truthy() || get_number(&event, "keyCode") == COMPOSING;
        if get(&event, "key") == "Enter" && !get(&event, "shiftKey").is_truthy() && !is_composing {
            event.prevent_default();
            send(ui());
        }
    };
    let on_input = move |_| {
        fit_text_box(&ui().text_box());
        ui().refuse(String::new());
        ui().send(Intent::KeepDraft(ui().draft()));
    };
    let send_or_stop = live(move || {
        let (is_busy, turn) = (ui().feed.status().is_busy(), ui().feed.peek().turn());
        let press = move |_| if is_busy { ui().act(Action::Stop { turn }) } else { send(ui()) };
        let (icon, id) = if is_busy { (icon::STOP, "stop") } else { (icon::SEND, "send") };
        let (icon, name) = (Some(icon), label(id));
        html! { <Button class="round send" part="send" icon name is_replaced=true on_press=press /> }
    });
    let refusal = live(move || match ui().refusal.read().clone() {
        text if text.is_empty() => ().into_any(),
        text => html! { <Line class="refusal" text /> },
    });
    let privacy = settings.privacy_url.as_deref().and_then(Link::check).map(|link| {
        html! { <a href=link.href target="_blank" rel="noopener">{label("privacy")}</a> }
    });
    let ask_for_person = |_| {
        let request = Part::data(tools::PERSON_REQUEST, Json::of(&Object::default()));
        ui().move_focus_to_panel();
        ui().scroll_to_end();
        ui().send(Intent::Say { text: label("ask-person"), files: vec![request] });
    };
    let person =
        || html! { <Button class="ask-person" text=label("ask-person") is_replaced=true on_press=ask_for_person /> };
    html! {
        <div class="footer" part="footer">
            {refusal}
            {settings.uploads.then(|| html! { <AttachedFiles /> })}
            <div class="composer" part="composer">
                {settings.uploads.then(|| html! { <AttachButton /> })}
                <textarea
                    class="box"
                    rows="1"
                    dir="auto"
                    enterkeyhint="send"
                    aria-label=label("message")
                    placeholder=label("message")
                    on:keydown=on_keydown
                    on:input=on_input
                ></textarea>
                {settings.dictation.then(|| html! { <Dictate /> })}
                {send_or_stop}
            </div>
            <p class="note disclosure"><span class="ai-note">{label("ai-note")}</span>" "{privacy}{settings.offers_person.then(person)}</p>
        </div>
    }
}

/// During a reply the message joins the queue.
fn send(ui: Rc<Ui>) {
    let text = ui.draft().trim().to_owned();
    if !ui.text_box().is_truthy() {
        return;
    }
    if !attachments::are_read(&ui) {
        return after(20, move || send(ui));
    }
    if refuse_if_too_long(&ui, &text) {
        return;
    }
    let files = attachments::take(&ui);
    if text.is_empty() && files.is_empty() {
        invoke(&ui.text_box(), "focus", &[]);
        return;
    }
    ui.send(Intent::Say { text, files });
    ui.write_draft("");
    ui.refuse(String::new());
    ui.scroll_to_end();
}
