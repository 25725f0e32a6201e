//! A language model's turn: it writes and calls tools, step by step, until it has answered or waits for the browser.

mod first_search;
mod history;
mod instructions;
mod own_answers;
mod replay;
mod results;
mod suggested;
mod unanswered;
mod visible_text;

use aisle_api::models::FailureCause;
use aisle_models::{Model, ModelError, ModelRequest, StreamPiece};
use aisle_protocol::{Json, tools};
use anyhow::{Context, Result, bail, ensure};
use genai::chat::{ChatMessage, ChatOptions, ToolCall, ToolChoice};
use history::{History, Step};
use serde_json::{Value, json};
use visible_text::VisibleText;

use crate::{Call, Responder, built_in, suggestions};

/// The most model requests for one shopper message, including follow-ups.
const MAX_STEPS: usize = 10;
const MAX_CALLS_PER_STEP: usize = 8;

const LAST_STEP: &str = "You cannot call any more tools for this message. Answer now, in text, from what you have.";
const MALFORMED: &str = "Your last tool call was malformed and did not run. Write it again, with valid JSON.";
const EMPTY: &str = "You have not answered the shopper yet. Answer now.";

/// A failure of the model is a `ModelError`.
pub async fn reply(model: &Model, out: &mut Responder<'_>) -> Result<()> {
    run_steps(model, out).await?;
    out.mark_language();
    Ok(())
}

async fn run_steps(model: &Model, out: &mut Responder<'_>) -> Result<()> {
    let (toolbox, store) = (out.tools(), out.store());
    let shop_name = store.site().await?.context("the site was deleted")?.name;
    let mut instructions = instructions::write(toolbox, &shop_name);
    instructions.extend(own_answers::paragraph(out).await?.map(ChatMessage::system));
    let mut history = History::load(model, toolbox, instructions).await?;
    let (mut was_reminded, mut replies) = (false, Vec::new());
    for number in history.steps.len() + 1.. {
        let is_last = number >= MAX_STEPS;
        if is_last {
            history.remind(LAST_STEP);
        }
        let ask = || {
            let request = history.request();
            let tool_choice = (is_last && request.tools.is_some()).then_some(ToolChoice::None);
            ModelRequest { request, options: ChatOptions { tool_choice, ..ChatOptions::default() } }
        };
        let (mut visible_text, mut announced) = (VisibleText::new(out.turn()), Vec::<(String, Call)>::new());
        let on_piece = |piece: StreamPiece<'_>| match piece {
            StreamPiece::Text(text) => visible_text.on_piece(text, out),
            // The shopper sees a card's placeholder while the model writes the call.
            StreamPiece::Call(call) if !is_last && !call.fn_name.is_empty() && announced.len() < MAX_CALLS_PER_STEP => {
                // Gemini sends each call whole, and without an id of its own.
                if !call.fn_arguments.is_string() || announced.iter().all(|(id, _)| *id != call.call_id) {
                    announced.push((call.call_id.clone(), out.begin_call(&tool_name(call))));
                }
                let begun = announced.iter_mut().rfind(|(id, _)| *id == call.call_id);
                if let (Some((_, begun)), Some(written)) = (begun, call.fn_arguments.as_str()) {
                    out.preview(begun, written);
                }
            }
            StreamPiece::Call(_) => {}
        };
        let end = model.stream(store, ask, on_piece).await?;
        let text = visible_text.finish(&mut replies, out);
        // Some servers call tools even when the request forbids it.
        let written = end.captured_tool_calls().filter(|_| !is_last).unwrap_or_default();
        let written = &written[..written.len().min(MAX_CALLS_PER_STEP)];

        if !written.is_empty() {
            let calls = read_calls(written, announced, out);
            let calls = out.run_calls(calls).await;
            history.replay.note(&end, written, &calls);
            let is_answer = !text.is_empty() && calls.iter().all(is_product_card);
            let look_ups = Vec::from_iter(calls.iter().filter(|call| is_order_look_up(call)));
            if !look_ups.is_empty() {
                built_in::report_orders(out, &look_ups).await?;
                if look_ups.len() == calls.len() {
                    return Ok(());
                }
                out.end_text();
            }
            history.steps.push(Step { text, calls });
            if out.awaits_client() || out.is_halted() {
                return history.save().await;
            }
            if is_answer {
                suggestions::offer(&replies, out);
                return Ok(());
            }
            was_reminded = false;
            continue;
        }

        let is_malformed = !announced.is_empty() || aisle_models::is_malformed_call(&end);
        if !is_malformed && (!text.is_empty() || history.steps.iter().any(shows_a_card)) {
            suggestions::offer(&replies, out);
            return Ok(());
        }
        ensure!(!is_last && !was_reminded, ModelError::new(FailureCause::NoAnswer));
        if !announced.is_empty() {
            let calls = out.run_calls(announced.into_iter().map(|(_, call)| call).collect()).await;
            history.steps.push(Step { text, calls });
        } else if !text.is_empty() {
            out.write("\n\n");
        }
        history.remind(if is_malformed { MALFORMED } else { EMPTY });
        was_reminded = true;
    }
    bail!("the steps ran out")
}

fn is_order_look_up(call: &aisle_protocol::ToolCall) -> bool {
    call.name == tools::FIND_SHOP_ORDERS && call.output.is_some()
}

fn is_product_card(call: &aisle_protocol::ToolCall) -> bool {
    tools::ProductCard::named(&call.name).is_some() && call.output.is_some()
}

/// Models often have nothing to add to a card.
fn shows_a_card(step: &Step) -> bool {
    let is_card = |name: &str| tools::ProductCard::named(name).is_some() || tools::is_cart(name);
    step.calls.iter().any(|call| is_card(&call.name) && call.output.is_some())
}

/// The calls that the model completed, in order, followed by any that it began but never completed.
fn read_calls(written: &[&ToolCall], mut announced: Vec<(String, Call)>, out: &mut Responder) -> Vec<Call> {
    let mut calls = Vec::new();
    for call in written {
        let name = tool_name(call);
        let slot = announced.iter().position(|(id, begun)| *id == call.call_id && begun.name == name);
        let begun = slot.map_or_else(|| out.begin_call(&name), |slot| announced.remove(slot).1);
        calls.push(match &call.fn_arguments {
            Value::Null => begun.with_input(Json::of(&json!({}))),
            Value::String(text) if text.trim().is_empty() => begun.with_input(Json::of(&json!({}))),
            object @ Value::Object(_) => begun.with_input(Json::of(object)),
            _ => begun,
        });
    }
    calls.extend(announced.into_iter().map(|(_, call)| call));
    calls
}

/// Keeps only characters that providers allow in a tool name, since a name that the model invented is sent back in the
/// history.
fn tool_name(call: &ToolCall) -> String {
    let name = call.fn_name.chars().take(64).map(|c| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' });
    if call.fn_name.is_empty() { "unnamed".to_owned() } else { name.collect() }
}
