//! Checks a reply's numbers and statuses against what the tools, the catalog, the merchant and the shopper have
//! said.

mod evidence;
mod measures;
mod numbers;
mod statuses;

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use aisle_protocol::{
    Json, Message, Role, questions,
    tools::{self, ProductCard},
};
use evidence::Evidence;
use serde_json::{Value, json};

use crate::server_calls;

/// Where a piece of evidence comes from, which decides what it can prove.
#[derive(Clone, Copy)]
pub enum Source {
    Result,
    /// From an earlier message, so its statuses may be out of date.
    EarlierResult,
    Catalog,
    /// The shopper's or the merchant's. They prove numbers, and no status.
    Words,
}

/// It is off until a tool turns it on, and reads nothing until it has a text to check.
#[derive(Default)]
pub struct ReplyCheck {
    is_on: AtomicBool,
    sources: Mutex<Sources>,
}

#[derive(Default)]
struct Sources {
    unread: Vec<(Source, Value)>,
    has_read_history: bool,
    evidence: Evidence,
}

impl ReplyCheck {
    pub fn turn_on(&self) {
        self.is_on.store(true, Relaxed);
    }

    /// Whether words must be checked before the shopper sees them.
    pub fn is_on(&self) -> bool {
        self.is_on.load(Relaxed)
    }

    pub fn add_instructions(&self, text: &str) {
        self.add(Source::Words, text.into());
    }

    /// A write's result may only say that it was done. What was done is then in the tool's name.
    pub(crate) fn add_write(&self, source: Source, name: &str, result: &Value) {
        if ["done", "ok", "success"].iter().any(|field| result[field] == true) {
            self.add(source, json!(statuses::of_action(name)));
        }
    }

    pub(crate) fn add(&self, source: Source, value: Value) {
        self.sources().unread.push((source, value));
    }

    /// `new_outputs` are this turn's, by tool. The error names the first claim that no source supports.
    pub fn check(&self, text: &str, history: &[Message], new_outputs: &[(String, Json)]) -> Result<(), String> {
        if !self.is_on() {
            return Ok(());
        }
        let Sources { unread, has_read_history, evidence } = &mut *self.sources();
        if !std::mem::replace(has_read_history, true) {
            let asked = history.iter().filter(|message| message.role == Role::User);
            unread.extend(asked.map(|message| (Source::Words, message.text().into())));
            for call in history.iter().flat_map(Message::calls) {
                // The shopper was shown this input, to confirm or decline.
                if server_calls::is_made_by_server(call) {
                    unread.push((Source::Words, json!(call.input)));
                }
                unread.extend(call.output.iter().flat_map(|output| built_in_sources(&call.name, output)));
            }
        }
        unread.extend(new_outputs.iter().flat_map(|(name, output)| built_in_sources(name, output)));
        unread.drain(..).for_each(|(source, value)| evidence.add(source, &value));
        evidence.check(text)
    }

    fn sources(&self) -> MutexGuard<'_, Sources> {
        self.sources.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The texts that a call would put on a card or in a form.
pub(crate) fn shown_texts(tool: &str, input: &Json) -> Vec<String> {
    fn texts(value: Value) -> Vec<String> {
        match value {
            Value::String(text) => vec![text],
            Value::Array(items) => items.into_iter().flat_map(texts).collect(),
            Value::Object(fields) => {
                let is_id = |name: &str| ["product_id", "variant_id", "pick"].contains(&name);
                fields.into_iter().filter(|(name, _)| !is_id(name)).flat_map(|(_, field)| texts(field)).collect()
            }
            _ => Vec::new(),
        }
    }
    let is_shown = ProductCard::named(tool).is_some() || tool == tools::CLARIFYING_QUESTIONS;
    if is_shown { texts(json!(input)) } else { Vec::new() }
}

fn built_in_sources(tool: &str, output: &Json) -> Vec<(Source, Value)> {
    if tool == tools::SEARCH_PRODUCTS || tools::is_cart(tool) {
        vec![(Source::Catalog, json!(output))]
    } else if [tools::SITE_PAGE_CONTENT, tools::SITE_PAGE_SEARCH].contains(&tool) {
        vec![(Source::Words, json!(output))]
    } else if tool == tools::FIND_SHOP_ORDERS {
        vec![(Source::Result, json!(output))]
    } else if ProductCard::named(tool).is_some() {
        // Only a card's products are evidence. The rest is text that the model wrote.
        let card = json!(output);
        let items = card["items"].as_array().map_or(std::slice::from_ref(&card), Vec::as_slice);
        items.iter().map(|item| (Source::Catalog, item["product"].clone())).collect()
    } else if let (tools::CLARIFYING_QUESTIONS, Ok(outcome)) = (tool, output.read::<questions::Outcome>()) {
        outcome.answers.into_iter().map(|answer| (Source::Words, json!([answer.choices, answer.other]))).collect()
    } else {
        Vec::new()
    }
}
