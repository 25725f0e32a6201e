//! Decides what each part of a reply shows.

use aisle_conversation::{Conversation, Phase, SET_ASIDE};
use aisle_html::html;
use aisle_protocol::cart::{DECLINED, requested_lines};
use aisle_protocol::questions::{Questions, Status};
use aisle_protocol::{Json, Object, Part, ToolCall, ToolState, tools};
use leptos::prelude::*;

use super::markdown::Markdown;
use super::media::media;
use crate::cards::{CartCard, CartConfirmation, ProductCard, QuestionsForm, QuestionsOutcome, action_card};
use crate::controls::Line;
use crate::slots::Slot;
use crate::tag::Content;
use crate::ui::{label, ui};

pub fn reply_slots(index: usize) -> Vec<Slot> {
    let ui = ui();
    let conversation = ui.feed.entry(index);
    let Some(entry) = conversation.entries().get(index) else { return Vec::new() };
    let is_live = index + 1 == conversation.entries().len() && conversation.turn_phase() != Phase::Idle;
    let reply = Reply { conversation: &conversation, index, is_live };
    let (mut slots, mut texts, mut others) = (Vec::new(), 0, 0);
    let parts = &entry.message.parts;
    // Parts are counted by kind, so that dropping a half-written call renumbers nothing after it.
    for (position, part) in parts.iter().enumerate() {
        match part {
            Part::Text(prose) => {
                let ordinal = texts;
                texts += 1;
                if !prose.text.is_empty() {
                    slots.push(Slot::new("text", ordinal, move || html! { <Text index ordinal /> }));
                }
            }
            Part::Data(data) => {
                others += 1;
                slots.extend(reply.card("data", others, &data.name, &data.data));
            }
            Part::Tool(call) => {
                let namesakes =
                    parts[..position].iter().filter(|part| matches!(part, Part::Tool(other) if other.id == call.id));
                slots.extend(reply.call(call, namesakes.count(), part.named().and_then(|(_, payload)| payload)));
            }
            Part::Other(_) => {
                if let Some(file) = part.other("file").cloned() {
                    others += 1;
                    slots.push(Slot::new("file", others, move || media(&file)));
                }
            }
            Part::Reasoning(_) => {}
        }
    }
    if is_live && conversation.is_busy() && slots.is_empty() {
        slots.push(Slot::new("thinking", 0, || html! { <Line class="status" text=label("thinking") /> }));
    }
    slots
}

struct Reply<'a> {
    conversation: &'a Conversation,
    index: usize,
    /// Whether this is the reply of a turn that has not ended.
    is_live: bool,
}

impl Reply<'_> {
    fn card(&self, id: &str, number: usize, name: &str, payload: &Json) -> Option<Slot> {
        let (key, shown) = (format!("{}/{id}/{number}", self.index), payload.clone());
        let slot = if tools::is_cart(name) {
            let (entry, call_id, is_change) = (self.index, id.to_owned(), name == tools::CHANGE_CART);
            Slot::new(id, number, move || html! { <CartCard entry call_id is_change payload=shown /> })
        } else {
            let name = tools::PRODUCT_CARDS.into_iter().find(|card| *card == name)?.to_owned();
            Slot::new(id, number, move || html! { <ProductCard key name payload=shown /> })
        };
        Some(slot.showing(payload))
    }

    fn call(&self, call: &ToolCall, number: usize, payload: Option<&Json>) -> Option<Slot> {
        let phase = self.conversation.head.phase;
        let is_pending = self.conversation.pending_call().is_some_and(|pending| std::ptr::eq(pending, call));
        let slot = |state: &str, build: Box<dyn FnOnce() -> AnyView + Send>| {
            Slot::new(&format!("{state}/{}", call.id), number, build)
        };
        let (name, call_id) = (call.name.as_str(), call.id.clone());
        if name == tools::CLARIFYING_QUESTIONS && (is_pending || !call.is_open()) {
            let (input, output) = (call.input.clone(), call.output.clone());
            let state = if is_pending { "form" } else { "outcome" };
            return Some(slot(state, Box::new(move || questions(call_id, input, output, is_pending).into_content())));
        }
        if is_pending && phase == Phase::Confirming {
            let job = self.conversation.cart_job()?;
            return Some(slot("confirm", Box::new(move || html! { <CartConfirmation call_id job /> })));
        }
        // A preliminary output holds the products that have been written so far.
        let has_items = |output: &&Json| output.read::<Object>().is_ok_and(|output| output.get("items").is_some());
        let so_far =
            || call.output.as_ref().filter(|_| self.is_live && name == tools::PRODUCT_CAROUSEL).filter(has_items);
        if let Some(payload) = payload.or_else(so_far) {
            return self.card(&call.id, number, name, payload);
        }
        if let Some(id) = cart_failure(call) {
            return Some(slot("error", Box::new(move || html! { <Line class="note" text=label(id) /> })));
        }
        if !(call.is_open() && self.is_live && self.conversation.is_busy()) {
            return None;
        }
        let card = tools::PRODUCT_CARDS.into_iter().chain([tools::CLARIFYING_QUESTIONS]).find(|card| *card == name);
        let status = status_label(name);
        Some(slot("running", Box::new(move || running(card, status))))
    }
}

/// The label for a cart call that ended with no cart.
pub fn cart_failure(call: &ToolCall) -> Option<&'static str> {
    (tools::is_cart(&call.name) && call.state == ToolState::OutputError).then(|| {
        let never_ran = matches!(call.error.as_deref(), Some(DECLINED | SET_ASIDE))
            || requested_lines(&call.name, call.input.as_ref()).is_none();
        if never_ran { "cart-unchanged" } else { "cart-failed" }
    })
}

fn questions(call_id: String, input: Option<Json>, output: Option<Json>, is_pending: bool) -> Option<AnyView> {
    let questions = Questions::read(input.as_ref())?;
    let outcome = output.and_then(|output| output.read().ok()).unwrap_or(Status::SetAside.into());
    if let Some(card) = action_card(&call_id, &input?.read().ok()?, &questions[0], (!is_pending).then_some(&outcome)) {
        return Some(card);
    }
    if is_pending {
        return Some(html! { <QuestionsForm call_id questions /> });
    }
    Some(html! { <QuestionsOutcome questions outcome /> })
}

fn running(card: Option<&'static str>, status: &str) -> AnyView {
    if card.is_some() {
        // The first number costs `Intl` as much as a whole card, and now there is time for it.
        ui().locale.count("product-count", 2);
        return html! { <div class="slot"><div class="placeholder" data-card=card></div></div> };
    }
    let text = label(status);
    ui().announce(&text);
    html! { <Line class="status" text /> }
}

fn status_label(tool: &str) -> &'static str {
    match tool {
        tools::SEARCH_PRODUCTS => "status-catalog",
        tools::SITE_PAGE_CONTENT => "status-page-content",
        tools::SITE_PAGE_SEARCH => "status-page-search",
        tools::WEB_SEARCH => "status-web-search",
        tools::WEB_PAGE_READING => "status-web-page",
        tools::UPDATE_CART | tools::CHANGE_CART => "status-cart",
        _ => "status-other",
    }
}

/// The reply's `ordinal`th text part.
#[component]
fn Text(index: usize, ordinal: usize) -> impl IntoView {
    let feed = ui().feed.clone();
    let source = move |show: &mut dyn FnMut(&str, bool, Option<String>)| {
        let conversation = feed.entry(index);
        let Some(message) = conversation.entries().get(index).map(|entry| &entry.message) else { return };
        let mut texts =
            message.parts.iter().filter_map(|part| if let Part::Text(prose) = part { Some(prose) } else { None });
        if let Some(prose) = texts.nth(ordinal) {
            let is_streaming = index + 1 == conversation.entries().len() && conversation.head.phase == Phase::Streaming;
            show(
                &prose.text,
                !is_streaming || prose.extra.get("state").is_some_and(|state| state.as_str() == "\"done\""),
                message.language(),
            );
        }
    };
    html! { <Markdown source=Box::new(source) /> }
}
