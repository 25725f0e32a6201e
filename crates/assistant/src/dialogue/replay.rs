//! Data that a provider needs sent back with its tool calls until the shopper's next message: its own call ids and its
//! signed reasoning.
//!
//! It is stored separately from the conversation, so that reasoning never reaches a browser.

use std::collections::HashMap;

use aisle_models::Model;
use aisle_protocol::ToolCall;
use aisle_store::TurnData;
use aisle_tools::Toolbox;
use anyhow::Result;
use genai::chat::{ContentPart, StreamEnd};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct CallReplay {
    pub call_id: String,
    pub signatures: Option<Vec<String>>,
    /// The reasoning that came before the call. Set only on the first call of a step.
    #[serde(rename = "thoughts")]
    pub reasoning: Vec<ContentPart>,
}

#[derive(Serialize, Deserialize)]
pub struct ReplayData {
    /// The model that produced this data. No other model accepts it.
    model: String,
    /// A hash of the request as it was before the first step.
    pub opening: String,
    /// By the call's id in the conversation.
    calls: HashMap<String, CallReplay>,
}

impl TurnData for ReplayData {
    const KIND: &str = "echoes";
}

impl ReplayData {
    pub async fn load(model: &Model, toolbox: &Toolbox) -> Result<Self> {
        let turn = toolbox.turn();
        let is_follow_up = turn.history.last().is_some_and(|message| !message.parts.is_empty());
        let saved = if is_follow_up { toolbox.store().turn_data::<Self>(&turn.conversation_id).await? } else { None };
        let name = format!("{} {}", model.provider().name(), model.name());
        Ok(saved.filter(|saved| saved.model == name).unwrap_or(Self {
            model: name,
            opening: String::new(),
            calls: HashMap::new(),
        }))
    }

    pub async fn save(&self, toolbox: &Toolbox) -> Result<()> {
        toolbox.store().put_turn_data(&toolbox.turn().conversation_id, self).await
    }

    pub fn forget_reasoning(&mut self) {
        for replayed in self.calls.values_mut() {
            (replayed.reasoning, replayed.signatures) = (Vec::new(), None);
        }
    }

    pub fn of(&self, call: &ToolCall) -> Option<&CallReplay> {
        self.calls.get(&call.id)
    }

    pub fn note(&mut self, end: &StreamEnd, written: &[&genai::chat::ToolCall], calls: &[ToolCall]) {
        let parts = end.captured_content.iter().flatten();
        let mut reasoning: Vec<_> = parts.filter(|part| !part.is_tool_call() && !part.is_text()).cloned().collect();
        for (written, call) in written.iter().zip(calls) {
            let (call_id, signatures) = (written.call_id.clone(), written.thought_signatures.clone());
            self.calls
                .insert(call.id.clone(), CallReplay { call_id, signatures, reasoning: std::mem::take(&mut reasoning) });
        }
    }
}
