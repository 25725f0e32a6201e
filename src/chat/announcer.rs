//! The one live region. The transcript is none, or a screen reader would stutter through every delta.

use aisle_conversation::Phase;
use aisle_html::html;
use aisle_protocol::Object;
use aisle_protocol::questions::{MAX_QUESTIONS, Questions};
use aisle_protocol::{Part, tools};
use leptos::html::Div;
use leptos::prelude::*;

use super::markdown;
use super::media::file_name;
use super::reply::cart_failure;
use crate::ui::ui;
use crate::{Ui, cards};

#[component]
pub fn Announcer() -> impl IntoView {
    let region = NodeRef::<Div>::new();
    ui().announcer.set(Some(region));
    html! { <div class="unseen" aria-live="polite" node_ref=region></div> }
}

/// Speaks a finished reply's text, and a few words for each card.
pub fn announce_reply(ui: &Ui, entry: usize, first_part: usize) {
    let conversation = ui.feed.peek();
    let Some(message) = conversation.entries().get(entry).map(|entry| &entry.message) else { return };
    // The reply's words are in its own language, and ours are in the panel's.
    let language = message.language().filter(|language| language.split('-').next() != ui.locale.tag.split('-').next());
    let mut lines = Vec::new();
    lines.extend(message.person());
    for part in message.parts.get(first_part..).unwrap_or_default() {
        match (spoken(ui, entry, part), part, &language) {
            (Some(text), Part::Text(_), Some(language)) => ui.announce_in(&text, Some(language)),
            (text, ..) => lines.extend(text),
        }
    }
    match conversation.head.phase {
        Phase::Confirming => {
            lines.extend(conversation.cart_job().map(|job| ui.locale.format(cards::confirmation_title(&job), &[])))
        }
        Phase::Asking => {
            let input = conversation.pending_call().and_then(|call| call.input.as_ref());
            lines.extend(Questions::read(input).map(|mut questions| {
                match input.and_then(|input| input.read::<Object>().ok()?.text("action")) {
                    Some(_) => questions.swap_remove(0).text,
                    None => ui.locale.count("question-count", questions.len().min(MAX_QUESTIONS)),
                }
            }));
        }
        _ => {}
    }
    ui.announce(&lines.join("\n"));
}

fn spoken(ui: &Ui, entry: usize, part: &Part) -> Option<String> {
    if let Part::Text(prose) = part {
        return Some(markdown::plain_text(&prose.text));
    }
    if let Some(file) = part.other("file") {
        return Some(file_name(ui, file));
    }
    if let Part::Tool(call) = part
        && let Some(id) = cart_failure(call)
    {
        return Some(ui.locale.format(id, &[]));
    }
    match part.named()? {
        (name, Some(cart)) if tools::is_cart(name) => cards::cart_summary(ui, entry, name == tools::CHANGE_CART, cart),
        (name, payload) => cards::summary(name, payload?, &ui.locale),
    }
}
