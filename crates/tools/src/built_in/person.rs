//! The tool with which a model hands the conversation to a person.

use std::sync::Arc;

use aisle_common::text::clip;
use aisle_store::Store;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{CallLimit, Tool, ToolResult};

pub(crate) const NAME: &str = "ask_for_person";
const DESCRIPTION: &str = "Ask the shop's team to join, if the shopper wants a person or only one can help. The chat \
                           shows when someone can answer, so promise no time.";
const MAX_REASON_LENGTH: usize = 200;

#[derive(Deserialize, JsonSchema)]
struct Input {
    /// One sentence, for the team.
    reason: String,
}

pub(crate) fn tool(store: Store) -> Arc<Tool> {
    let tool = Tool::typed(NAME, DESCRIPTION, move |Input { reason }, turn| {
        let store = store.clone();
        Box::pin(async move {
            let reason = Vec::from_iter(reason.split(|c: char| c <= ' ').filter(|word| !word.is_empty())).join(" ");
            let reason = if reason.is_empty() { "The assistant asked for a person." } else { &reason };
            turn.ask_for_person(&store, clip(reason, MAX_REASON_LENGTH)).await.map_err(|error| {
                tracing::error!("cannot ask for a person: {error:#}");
                "The team could not be told.".to_owned()
            })?;
            Ok(ToolResult::with(&serde_json::json!({ "asked": true })))
        })
    });
    tool.limited(CallLimit { group: NAME, calls: 1 }).into()
}
