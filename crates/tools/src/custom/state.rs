//! What scripts and templates can read of the conversation: its variables, and each custom tool's latest result.

use std::sync::{Mutex, PoisonError};

use aisle_api::custom_tools::{Effects, ToolKind, ToolSpec};
use aisle_protocol::{Json, Message};
use aisle_store::Store;
use anyhow::Result;
use serde_json::{Map, Value, json};

use super::{cards, confirmation, fields};
use crate::{
    context::TurnContext,
    halt::Halt,
    reply_check::{ReplyCheck, Source},
};

/// The variable that marks an ended conversation. No script can set this name.
pub(super) const ENDED: &str = ":ended";

pub struct ScriptState {
    variables: Mutex<Map<String, Value>>,
    /// By slug.
    results: Mutex<Map<String, Value>>,
}

impl ScriptState {
    /// Reads the results in `history`, which also become evidence for `check`.
    pub fn recall(history: &[Message], specs: &[&ToolSpec], variables: Map<String, Value>, check: &ReplyCheck) -> Self {
        let state = Self { variables: variables.into(), results: Mutex::default() };
        for (index, message) in history.iter().enumerate() {
            let is_current = index + 1 == history.len();
            for call in message.calls() {
                let Some(spec) = specs.iter().find(|spec| spec.slug == call.name) else { continue };
                if is_current {
                    check.turn_on();
                }
                let source = if is_current { Source::Result } else { Source::EarlierResult };
                call.output.iter().for_each(|output| state.add_result(spec, output, source, check));
            }
        }
        state
    }

    pub(super) fn variables(&self) -> Map<String, Value> {
        self.variables.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn results(&self) -> Map<String, Value> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Only for an output. An error proves nothing, since it can quote the model's own input.
    pub(super) fn add_result(&self, spec: &ToolSpec, output: &Json, source: Source, check: &ReplyCheck) {
        if *output == confirmation::placeholder() {
            return;
        }
        let mut result = json!(output);
        self.results.lock().unwrap_or_else(PoisonError::into_inner).insert(spec.slug.clone(), result.clone());
        if spec.writes {
            check.add_write(source, &format!("{} {}", spec.slug, spec.name), &result);
        }
        let prices = spec.display.as_ref().map(|roles| cards::take_minor_prices(&mut result, roles));
        check.add(if shows_catalogs_stock(spec) { Source::Catalog } else { source }, result);
        check.add(Source::Catalog, json!(prices));
    }

    pub(super) async fn apply(&self, effects: &Effects, turn: &TurnContext, store: &Store) -> Result<()> {
        let mut changes = effects.vars.clone();
        changes.extend(effects.ends_conversation.then(|| (ENDED.to_owned(), json!(true))));
        if !changes.is_empty() && !turn.conversation_id.is_empty() {
            store.set_variables(&turn.conversation_id, &changes).await?;
        }
        let mut variables = self.variables.lock().unwrap_or_else(PoisonError::into_inner);
        variables.extend(effects.vars.clone());
        variables.retain(|_, value| !value.is_null());
        if effects.suppresses_reply {
            turn.halt.set(Halt::Suppressed);
        }
        Ok(())
    }
}

/// Whether a data source's result shows stock. The catalog marks only sold-out products, so hiding `sold_out` hides all
/// stock information.
fn shows_catalogs_stock(spec: &ToolSpec) -> bool {
    let sold_out = json!({ "products": [{ "sold_out": true }] });
    spec.config.kind() == ToolKind::DataSource && fields::visible(&sold_out, &spec.visible_fields) == sold_out
}
