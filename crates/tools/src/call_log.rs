//! A call's entry in the log. It is written even if the turn is stopped while the call runs.

use std::time::Instant;

use aisle_api::calls::{LoggedCall, UnmadeWrite};
use aisle_common::{clock::now, text::clip, token};
use aisle_store::Store;
use serde_json::{Value, json};
use tokio::runtime::Handle;

use crate::{Outcome, Tool, ToolResult, TurnContext};

const MAX_TEXT_CHARS: usize = 2000;
const MAX_INPUT_CHARS: usize = 8000;

pub(crate) struct PendingLogEntry {
    began: Instant,
    unwritten: Option<(Store, LoggedCall)>,
}

impl PendingLogEntry {
    pub fn begin(store: &Store, turn: &TurnContext, tool: &Tool, input: &Value) -> Self {
        let call = || LoggedCall {
            id: token::id(),
            tool: tool.name.clone(),
            custom_tool_id: tool.log_id.clone().unwrap_or_default(),
            conversation_id: turn.conversation_id.clone(),
            is_playground: turn.setup.is_playground,
            input: shortened(input.clone()),
            output: None,
            error: Some("The call was interrupted, so its outcome is not known.".to_owned()),
            unmade: None,
            microseconds: 0,
            created_at: now(),
        };
        let is_kept = tool.log_id.is_some() || turn.setup.is_playground;
        Self { began: Instant::now(), unwritten: is_kept.then(|| (store.clone(), call())) }
    }

    pub fn microseconds(&self) -> i64 {
        self.began.elapsed().as_micros() as i64
    }

    pub async fn end(mut self, outcome: &Outcome, error: Option<&str>) {
        let Some((store, call)) = self.take() else { return };
        let output = if let Ok(ToolResult::Output(output)) = outcome { Some(json!(output)) } else { None };
        let error = error.map(|error| clip(error, MAX_TEXT_CHARS).to_owned());
        // Write in a separate task, so that stopping the reply does not cancel it.
        _ = tokio::spawn(write(store, LoggedCall { output, error, ..call })).await;
    }

    fn take(&mut self) -> Option<(Store, LoggedCall)> {
        let (store, call) = self.unwritten.take()?;
        Some((store, LoggedCall { microseconds: self.microseconds(), ..call }))
    }
}

impl Drop for PendingLogEntry {
    fn drop(&mut self) {
        if let (Some((store, call)), Ok(runtime)) = (self.take(), Handle::try_current()) {
            runtime.spawn(write(store, call));
        }
    }
}

/// Logs that the shopper did not confirm a write. `id` is the same on each attempt at the turn, so it is logged once.
pub(crate) async fn log_declined(store: &Store, turn: &TurnContext, id: &str, tool: &Tool, input: &Value) {
    if let Some((store, call)) = PendingLogEntry::begin(store, turn, tool, input).take() {
        write(store, LoggedCall { id: id.to_owned(), error: None, unmade: Some(UnmadeWrite::Declined), ..call }).await;
    }
}

async fn write(store: Store, call: LoggedCall) {
    if let Err(error) = store.log_call(&call).await {
        tracing::error!("cannot log a call to {}: {error:#}", call.tool);
    }
}

/// Truncates an input for the log, since an argument can be a whole file and a page can send anything.
fn shortened(mut input: Value) -> Value {
    for value in input.as_object_mut().into_iter().flat_map(|fields| fields.values_mut()) {
        if let Value::String(text) = value {
            text.truncate(clip(text, MAX_TEXT_CHARS).len());
        }
    }
    let text = input.to_string();
    let kept = clip(&text, MAX_INPUT_CHARS);
    if kept.len() < text.len() { kept.into() } else { input }
}
