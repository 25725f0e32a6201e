//! The built-in assistant. It reads English by rules, and says only what the catalog and the shop's pages say.
//!
//! It keeps no state: each turn reads the message, recalls the cards already shown from the history, and replies. When
//! the answers to its questions arrive, it reads the same message again together with those answers.

mod facts;
mod memory;
mod parsing;
mod prose;
mod replies;

use aisle_catalog::Catalog;
use aisle_protocol::{
    Message, ToolCall,
    questions::{Outcome, Status},
    tools,
};
use anyhow::{Result, bail};
use futures_util::future::BoxFuture;
use memory::Memory;
use parsing::{Intent, ProductRequest, Words};
use replies::BuiltInTurn;

use crate::{Assistant, Responder};

pub struct RuleBased;

impl Assistant for RuleBased {
    fn reply<'a>(&'a self, out: &'a mut Responder<'_>) -> BoxFuture<'a, Result<()>> {
        Box::pin(reply(out))
    }
}

async fn reply(out: &mut Responder<'_>) -> Result<()> {
    let [earlier @ .., asked, current] = &out.turn().history[..] else { bail!("there is no message to answer") };
    let catalog = out.turn().catalog();
    let last_call = current.calls().next_back();
    let memory = Memory::recall(earlier, out.turn());
    let mut built_in = BuiltInTurn::new(out, memory, last_call.and_then(outcome));

    if let Some(call) = last_call.filter(|call| tools::is_cart(&call.name)) {
        built_in.report_cart(call);
        return Ok(());
    }
    if let Some(request) = asked.add_to_cart_request() {
        return built_in.add_requested(&request).await;
    }
    let text = asked.text();
    if text.is_empty() && asked.parts.iter().any(|part| part.other("file").is_some()) {
        built_in.say("I can't open files. Tell me in words what you're looking for, and I'll search for it.");
        return Ok(());
    }
    let text = with_typed_answer(earlier, &text, catalog).unwrap_or(text);
    built_in.answer_message(Words::new(&text)).await
}

/// Questions that failed, or came back unreadable, count as closed.
fn outcome(call: &ToolCall) -> Option<Outcome> {
    let output = || call.output.as_ref().and_then(|output| output.read().ok());
    (call.name == tools::CLARIFYING_QUESTIONS).then(|| output().unwrap_or(Status::Closed.into()))
}

/// Joins a typed answer to the earlier request. A shopper who is asked for a size may type "medium" instead of using
/// the form.
fn with_typed_answer(earlier: &[Message], text: &str, catalog: &Catalog) -> Option<String> {
    let [before @ .., request, questions] = earlier else { return None };
    if outcome(questions.calls().next_back()?)?.status != Status::SetAside {
        return None;
    }
    let request = with_typed_answer(before, &request.text(), catalog).unwrap_or_else(|| request.text());
    let is_add = matches!(Intent::of(Words::new(&request)), Intent::Add(_));
    let answer = ProductRequest::read(Words::new(&format!("in {text}")), catalog).search;
    let is_only_options = answer.query.is_empty() && !answer.filter.options.is_empty();
    (is_add && is_only_options).then(|| format!("{request} in {text}"))
}
