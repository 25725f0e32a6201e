//! The one way to call a tool. It validates the input, keeps the turn's limits, times the call and logs it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use aisle_api::custom_tools::TrialResult;
use aisle_models::Models;
use aisle_protocol::{Json, Part};
use aisle_store::Store;
use serde_json::Value;

use crate::{
    Outcome, Tool, ToolResult, TurnContext,
    call_log::PendingLogEntry,
    server_calls,
    tool::{CalledBy, Invocation, drop_nulls},
};

/// The tools as they are for one turn.
pub struct Toolbox {
    turn: TurnContext,
    tools: Vec<Arc<Tool>>,
    notes: Vec<String>,
    store: Store,
    models: Models,
    /// The calls made in this turn, by group of tools.
    calls_made: Mutex<HashMap<&'static str, usize>>,
}

impl Toolbox {
    pub(crate) fn new(turn: TurnContext, store: Store, models: Models, tools: Vec<Arc<Tool>>) -> Self {
        let toolbox = Self { turn, tools, notes: Vec::new(), store, models, calls_made: Mutex::default() };
        // Count the calls made earlier in this message, since a follow-up shares its limits.
        let earlier = toolbox.turn.history.last().into_iter().flat_map(|message| message.calls());
        let earlier = earlier.filter(|call| !server_calls::is_made_by_server(call));
        earlier.filter_map(|call| toolbox.find(&call.name)).for_each(|tool| drop(toolbox.spend(tool)));
        toolbox
    }

    /// Adds paragraphs to the model's instructions, so they must hold no untrusted text. Put fixed instructions before
    /// those for this turn, since a provider caches only a prompt's unchanged start.
    #[must_use]
    pub fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// For the assistant and the call log. No tool is given it.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The models that this turn can use.
    pub fn models(&self) -> &Models {
        &self.models
    }

    /// Adds to a message of the history, before the assistant reads it.
    pub(crate) fn extend_message(&mut self, index: usize, parts: impl IntoIterator<Item = Part>) {
        self.turn.history[index].parts.extend(parts);
    }

    pub fn turn(&self) -> &TurnContext {
        &self.turn
    }

    pub fn offered(&self) -> &[Arc<Tool>] {
        &self.tools
    }

    pub fn find(&self, name: &str) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.name == name).map(Arc::as_ref)
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub async fn call(&self, name: &str, input: &Json) -> Outcome {
        let input = serde_json::from_str(input.as_str()).map_err(|error| format!("The input is invalid: {error}."))?;
        self.attempt(name, input, CalledBy::Assistant).await.0
    }

    /// Calls a tool without confirmation, for a call that a person made directly. The trace includes hidden fields.
    pub async fn call_for_person(&self, name: &str, input: Value) -> (Outcome, TrialResult) {
        self.attempt(name, input, CalledBy::Person).await
    }

    async fn attempt(&self, name: &str, mut input: Value, called_by: CalledBy) -> (Outcome, TrialResult) {
        let mut trace = TrialResult::default();
        let Some(tool) = self.find(name) else { return (Err(format!("There is no tool called {name}.")), trace) };
        drop_nulls(&mut input);
        let entry = PendingLogEntry::begin(&self.store, &self.turn, tool, &input);
        let counts = called_by == CalledBy::Assistant;
        let outcome = match tool.validate(&input).and_then(|()| if counts { self.spend(tool) } else { Ok(()) }) {
            Ok(()) => (tool.run)(Invocation { input, turn: &self.turn, called_by, trace: &mut trace }).await,
            Err(refusal) => Err(refusal),
        };
        if tool.starts_reply_check {
            self.turn.reply_check.turn_on();
        }
        match &outcome {
            Ok(ToolResult::Output(output)) => self.turn.note_output(name, output),
            Ok(ToolResult::AwaitsClient) => {}
            Err(error) => _ = trace.error.get_or_insert_with(|| error.clone()),
        }
        trace.microseconds = entry.microseconds();
        aisle_common::metrics::tool_call(name, outcome.is_ok());
        tracing::debug!(tool = name, microseconds = trace.microseconds, is_ok = outcome.is_ok(), "a tool was called");
        entry.end(&outcome, trace.error.as_deref()).await;
        (outcome, trace)
    }

    fn spend(&self, tool: &Tool) -> Result<(), String> {
        let Some(call_limit) = tool.call_limit else { return Ok(()) };
        let mut calls_made = self.calls_made.lock().unwrap_or_else(PoisonError::into_inner);
        let made = calls_made.entry(call_limit.group).or_default();
        *made += 1;
        if *made > call_limit.calls {
            return Err(format!("This turn has made its {} such calls. Answer from what you have.", call_limit.calls));
        }
        Ok(())
    }
}
