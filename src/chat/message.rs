use aisle_conversation::SendStatus;
use aisle_html::html;
use aisle_protocol::{Message, Role};
use leptos::prelude::*;

use super::attachments::lost_attachment;
use super::media::{file_name, named_file};
use super::reply::reply_slots;
use crate::controls::Line;
use crate::slots::{Slot, slots};
use crate::ui::{label, ui};

#[component]
pub fn MessageRow(index: usize) -> impl IntoView {
    let author = ui().feed.peek().entries().get(index).map(|entry| (entry.message.role, entry.message.person()));
    match author {
        Some((Role::Assistant, person)) => {
            let class = if person.is_some() { "message person" } else { "message" };
            row(class, person.unwrap_or_else(|| label("from-assistant")), slots(move || reply_slots(index)))
        }
        Some((Role::User, _)) => row("message shopper", label("from-shopper"), slots(move || shopper_slots(index))),
        _ => ().into_any(),
    }
}

pub fn row(class: &'static str, author: String, content: AnyView) -> AnyView {
    html! { <article class=class part="message" aria-label=author>{content}</article> }
}

fn shopper_slots(index: usize) -> Vec<Slot> {
    let ui = ui();
    let conversation = ui.feed.entry(index);
    let Some(entry) = conversation.entries().get(index) else { return Vec::new() };
    let message = entry.message.clone();
    let mut slots = vec![Slot::new("", 0, move || html! { <Bubble message /> })];
    if entry.send_status == SendStatus::NotSent {
        slots.push(Slot::new("", 1, || html! { <p class="note">{label("not-sent")}</p> }));
    }
    slots
}

/// What the shopper wrote, as plain text, and the names of the files sent with it.
#[component]
pub fn Bubble(message: Message) -> impl IntoView {
    let text = message.text();
    let mut lines = Vec::new();
    if !text.is_empty() {
        lines.push(html! { <Line class="bubble" text /> });
    }
    for file in message.parts.iter().filter_map(|part| part.other("file")) {
        lines.push(named_file(file));
        // One that is too large to store comes back from storage as its name alone.
        if file.get("url").is_none() && !ui().settings.is_read_only {
            lines.push(html! { <Line class="note lost" text=lost_attachment(&ui(), &file_name(&ui(), file)) /> });
        }
    }
    lines
}
