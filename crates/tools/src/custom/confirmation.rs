//! A tool that writes needs the shopper's confirmation first.
//!
//! The model's call only stores its arguments and shows them in a form. When the shopper confirms, the server makes
//! that stored call itself, once, before the next request to the model.

use std::sync::Arc;

use aisle_api::calls::proposal_result;
use aisle_common::{
    clock::{HOUR, millis, now},
    token,
};
use aisle_protocol::{
    Json, Object, Part, ToolCall, ToolState,
    questions::{self, Confirmation, Question, Status},
    tools::CLARIFYING_QUESTIONS,
};
use aisle_store::{Store, WriteState};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ActiveTool, CallError, ScriptState, runner::CustomToolRunner, sentence};
use crate::{
    QueuedPart, ToolResult, Toolbox, TurnContext, call_log::log_declined, halt::Halt, phrases::Phrases,
    reply_check::Source, server_calls,
};

const ASKING: &str = "confirm_";
pub(super) const NOT_KNOWN: &str = "It is not known whether this was done.";
const MAX_QUESTION_CHARS: usize = 1500;

#[derive(Serialize, Deserialize)]
struct PendingConfirmation {
    slug: String,
    input: Value,
    /// The option that means yes.
    consent: String,
    /// A hash of everything besides the input that affects the request.
    fingerprint: String,
    expires_at: i64,
}

#[derive(Serialize, Deserialize)]
struct Ended {
    result: Result<Json, String>,
    /// Why a person is needed.
    failure: Option<String>,
}

/// The result given to the model's own call while confirmation is pending.
pub(super) fn placeholder() -> Json {
    Json::of(&proposal_result())
}

pub(crate) async fn ask(
    tool: &ActiveTool,
    input: Value,
    turn: &TurnContext,
    runner: &CustomToolRunner,
) -> Result<Json, CallError> {
    let (phrases, text) = (Phrases::of(turn), question(tool, &input, turn));
    if text.chars().count() > MAX_QUESTION_CHARS {
        return Err(CallError::BadInput("The input is too long to show to the shopper. Shorten it.".to_owned()));
    }
    if !turn.queued.reserve_form() {
        return Err(CallError::BadInput("The shopper confirms one action at a time. Ask again afterwards.".to_owned()));
    }
    let (action, details) = (tool.spec.name.clone(), details(&input));
    let (slug, consent, id) = (tool.spec.slug.clone(), phrases.confirm.to_owned(), format!("{ASKING}{}", token::id()));
    let asked = PendingConfirmation {
        slug,
        input,
        consent,
        fingerprint: fingerprint(tool, &runner.state),
        expires_at: now() + millis(HOUR),
    };
    runner.services.store.add_confirmation(&turn.conversation_id, &id, &asked).await?;
    let options = vec![asked.consent, phrases.decline.to_owned()];
    let form =
        Confirmation { questions: vec![Question { text, options, multiple: false, email: false }], action, details };
    turn.queued.add(QueuedPart::Confirmation(open_call(id, CLARIFYING_QUESTIONS, Json::of(&form))));
    Ok(placeholder())
}

/// The confirmation question. Values are shown as JSON, so that none can look like another argument or like our own
/// text.
fn question(tool: &ActiveTool, input: &Value, turn: &TurnContext) -> String {
    let show = |(name, value): (&String, &Value)| format!("{}: {value}", name.replace('_', " "));
    let arguments: Vec<_> = input.as_object().into_iter().flatten().map(show).collect();
    let arguments = if arguments.is_empty() { String::new() } else { format!(" ({})", arguments.join(", ")) };
    format!("{} {}{}", Phrases::of(turn).go_ahead, tool.spec.name, arguments.replace(is_invisible, "\u{fffd}"))
}

/// A line for each argument, which no value can break out of.
fn details(input: &Value) -> Vec<String> {
    let line = |(name, value): (&String, &Value)| {
        let name = sentence(&name.replace('_', " "));
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let value = Vec::from_iter(value.split_whitespace()).join(" ");
        format!("{}: {value}", name.trim_end_matches('.')).replace(is_invisible, "\u{fffd}")
    };
    input.as_object().into_iter().flatten().map(line).collect()
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn fingerprint(tool: &ActiveTool, state: &ScriptState) -> String {
    token::hash(&json!([tool.id, tool.spec.config, tool.spec.parameters, state.variables()]).to_string())
}

/// Makes or drops the call that the shopper has just confirmed or declined, and adds it to the message being written.
/// For an earlier confirmation whose turn was abandoned, it only tells the model the outcome.
pub(super) async fn settle(
    toolbox: &mut Toolbox,
    runner: &CustomToolRunner,
    offered: &[Arc<ActiveTool>],
) -> Result<()> {
    let count = toolbox.turn().history.len();
    for index in 0..count {
        let (turn, is_current) = (toolbox.turn(), index + 1 == count);
        let calls = || turn.history[index].calls();
        let Some(form) = calls().rfind(|call| call.id.starts_with(ASKING)) else { continue };
        let id = server_calls::id_for(form);
        if calls().any(|call| call.id == id) || toolbox.turn().halt.reason().is_some() {
            continue;
        }
        let Some(asked) = toolbox.store().confirmation::<PendingConfirmation>(&turn.conversation_id, &form.id).await?
        else {
            continue;
        };
        let tool = offered.iter().find(|tool| tool.spec.slug == asked.slug).map(Arc::as_ref);
        let write = ConfirmedWrite { toolbox, state: &runner.state, tool, form_id: &form.id, asked: &asked };
        let mut call = open_call(id, &asked.slug, Json::of(&asked.input));
        call.settle(match (is_consent(form, &asked), is_current) {
            (true, true) => write.make().await?,
            (true, false) => write.recall().await?,
            (false, true) => {
                if let Some(tool) = toolbox.find(&asked.slug) {
                    log_declined(toolbox.store(), turn, &form.id, tool, &asked.input).await;
                }
                Err("The shopper did not confirm, so nothing was done.".to_owned())
            }
            (false, false) => continue,
        });
        if is_current {
            turn.queued.add(QueuedPart::Call(call.clone()));
        } else if index + 3 == count {
            // Record the result now, since this reply is the one that reports it.
            write.use_as_evidence(call.output.as_ref());
        }
        let step = Part::Other(Object::default().with_text("type", "step-start"));
        toolbox.extend_message(index, [step, Part::Tool(call)]);
    }
    Ok(())
}

fn is_consent(form: &ToolCall, asked: &PendingConfirmation) -> bool {
    let outcome = form.output.as_ref().and_then(|output| output.read::<questions::Outcome>().ok());
    outcome.is_some_and(|outcome| match &outcome.answers[..] {
        [answer] => outcome.status == Status::Answered && answer.choices == [&*asked.consent] && answer.other.is_none(),
        _ => false,
    })
}

/// A write that the shopper has answered for.
struct ConfirmedWrite<'a> {
    toolbox: &'a Toolbox,
    state: &'a ScriptState,
    /// `None` if it is no longer offered.
    tool: Option<&'a ActiveTool>,
    form_id: &'a str,
    asked: &'a PendingConfirmation,
}

impl ConfirmedWrite<'_> {
    /// Makes it, unless an earlier attempt at this turn has.
    async fn make(&self) -> Result<Result<Json, String>> {
        let (store, turn) = (self.toolbox.store(), self.toolbox.turn());
        let conversation_id = &turn.conversation_id;
        let unknown = format!("{} was interrupted, and may or may not have made its change.", self.asked.slug);
        let ended = match store.claim_confirmation::<Ended>(conversation_id, self.form_id).await? {
            WriteState::NotStarted => {
                let mut guard = InterruptedWriteGuard { store, turn, reason: Some(unknown) };
                let ended = self.run().await;
                store.end_confirmation(conversation_id, self.form_id, &ended).await?;
                guard.reason = None;
                ended
            }
            WriteState::Ended(ended) => {
                self.use_as_evidence(ended.result.as_ref().ok());
                ended
            }
            WriteState::Interrupted => Ended { result: Err(NOT_KNOWN.to_owned()), failure: Some(unknown) },
        };
        if ended.result.as_ref().is_err_and(|error| error == NOT_KNOWN) {
            turn.halt.note_unsure_write();
        }
        ended.failure.into_iter().for_each(|reason| turn.halt.hand_over(reason));
        Ok(ended.result)
    }

    async fn run(&self) -> Ended {
        let Self { toolbox, state, tool, asked, .. } = self;
        if now() > asked.expires_at || tool.is_none_or(|tool| fingerprint(tool, state) != asked.fingerprint) {
            let why = "The confirmation is out of date, so nothing was done. Call the tool again to ask anew.";
            return Ended { result: Err(why.to_owned()), failure: None };
        }
        let result =
            toolbox.call_for_person(&asked.slug, asked.input.clone()).await.0.and_then(|called| match called {
                ToolResult::Output(output) => Ok(output),
                ToolResult::AwaitsClient => Err("The tool gave no result.".to_owned()),
            });
        let failure = match toolbox.turn().halt.reason() {
            Some(Halt::HandOver(reason)) => Some(reason),
            _ => None,
        };
        Ended { result, failure }
    }

    /// What came of it in an earlier turn.
    async fn recall(&self) -> Result<Result<Json, String>> {
        Ok(match self.toolbox.store().confirmation_state(&self.toolbox.turn().conversation_id, self.form_id).await? {
            WriteState::NotStarted => {
                Err("The confirmation arrived too late, so nothing was done. Offer to try again.".to_owned())
            }
            WriteState::Ended(Ended { result, .. }) => result,
            WriteState::Interrupted => Err(NOT_KNOWN.to_owned()),
        })
    }

    fn use_as_evidence(&self, output: Option<&Json>) {
        let check = &self.toolbox.turn().reply_check;
        check.turn_on();
        if let (Some(tool), Some(output)) = (self.tool, output) {
            self.state.add_result(&tool.spec, output, Source::Result, check);
        }
    }
}

/// Marks the conversation for a person if the turn is stopped while the write is under way.
struct InterruptedWriteGuard<'a> {
    store: &'a Store,
    turn: &'a TurnContext,
    /// `None` once the write's end is stored.
    reason: Option<String>,
}

impl Drop for InterruptedWriteGuard<'_> {
    fn drop(&mut self) {
        if let (Some(reason), Ok(runtime)) = (self.reason.take(), tokio::runtime::Handle::try_current()) {
            let (store, conversation_id) = (self.store.clone(), self.turn.conversation_id.clone());
            let hand_over = self.turn.hand_over(reason, String::new());
            runtime.spawn(async move { store.hand_over(&conversation_id, &hand_over).await });
        }
    }
}

fn open_call(id: String, name: &str, input: Json) -> ToolCall {
    let (name, state, extra) = (name.to_owned(), ToolState::InputAvailable, Object::default());
    ToolCall { name, id, dynamic: false, state, input: Some(input), output: None, error: None, extra }
}
