//! Puts a Chat Completions answer together, from its chunks or from a whole response.

use aisle_api::models::FailureCause;
use aisle_common::token;
use genai::chat::{ChatStreamEvent, ContentPart, CustomPart, StreamChunk, StreamEnd, ToolCall, ToolChunk, Usage};
use serde::Deserialize;
use serde_json::Value;

use crate::{failure::Failure, provider::portable_call_id};

const MAX_CALLS: usize = 64;

#[derive(Default)]
pub struct Answer {
    text: String,
    /// Only what came as `reasoning_content`. Groq and Cerebras send `reasoning`, and refuse it back under that name.
    reasoning: String,
    /// OpenRouter's reasoning blocks, which hold Gemini's and Claude's signatures.
    reasoning_details: Vec<Value>,
    calls: Vec<PartialCall>,
    stop_reason: Option<String>,
    usage: Option<Usage>,
}

#[derive(Default)]
struct PartialCall {
    /// Only a label. Servers count from 0 or from 1, give every call the same one, or leave it out.
    index: Option<u64>,
    given_id: String,
    /// Unique in this answer.
    id: String,
    name: String,
    arguments: String,
}

impl Answer {
    /// Returns what is new.
    pub fn read(&mut self, event: &Value) -> Result<Vec<ChatStreamEvent>, Failure> {
        if !event["error"].is_null() {
            return Err(Failure::in_stream(event));
        }
        // Groq reports a stream's usage under its own name.
        if let Some(usage) = [&event["usage"], &event["x_groq"]["usage"]].into_iter().find(|usage| usage.is_object()) {
            self.usage = Usage::deserialize(usage).ok();
        }
        let choice = &event["choices"][0];
        if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
            self.stop_reason = Some(reason.to_owned());
        }
        let delta = choice.get("delta").unwrap_or(&choice["message"]);
        let (text, reasoning) = (text_of(&delta["content"]), text_of(&delta["reasoning_content"]));
        self.text += &text;
        self.reasoning += &reasoning;
        list(&delta["reasoning_details"]).iter().for_each(|detail| self.add_detail(detail));

        // Mistral sends its reasoning among the parts of the content.
        let others = list(&delta["content"]).iter().map(|part| &part["thinking"]).chain([&delta["reasoning"]]);
        let thought = if reasoning.is_empty() { others.map(text_of).collect() } else { reasoning };
        let mut events = vec![
            ChatStreamEvent::ReasoningChunk(StreamChunk { content: thought }),
            ChatStreamEvent::Chunk(StreamChunk { content: text }),
        ];
        let pieces = list(&delta["tool_calls"]);
        if pieces.len().max(self.calls.len()) > MAX_CALLS {
            return Err(FailureCause::TooLong.into());
        }
        for piece in pieces {
            let call = self.add_to_call(piece);
            events.push(ChatStreamEvent::ToolCallChunk(ToolChunk {
                tool_call: call.with(call.arguments.clone().into()),
            }));
        }
        Ok(events)
    }

    pub fn has_stopped(&self) -> bool {
        self.stop_reason.is_some()
    }

    pub fn end(self) -> StreamEnd {
        // Some servers leave the reasoning at the start of the text.
        let thought = self.text.trim_start().strip_prefix("<think>").and_then(|text| text.split_once("</think>"));
        let text = ContentPart::from_text(thought.map_or(self.text.as_str(), |(_, after)| after));
        let reasoning = Some(self.reasoning).filter(|text| !text.is_empty()).map(ContentPart::ReasoningContent);
        let details = self.reasoning_details.into_iter().map(|data| CustomPart { model_iden: None, data });
        let calls = self.calls.iter().map(|call| {
            call.with(serde_json::from_str(&call.arguments).unwrap_or_else(|_| call.arguments.clone().into()))
        });
        let parts = reasoning.into_iter().chain(details.map(ContentPart::Custom)).chain([text]);
        StreamEnd {
            captured_content: Some(parts.chain(calls.map(ContentPart::ToolCall)).collect()),
            captured_usage: self.usage,
            captured_stop_reason: self.stop_reason.map(Into::into),
            ..StreamEnd::default()
        }
    }

    fn add_to_call(&mut self, piece: &Value) -> &PartialCall {
        let (index, function) = (piece["index"].as_u64(), &piece["function"]);
        let (given_id, name) = (text_of(&piece["id"]), text_of(&function["name"]));
        let is_continued = |call: &PartialCall| {
            call.index == index && (name.is_empty() || given_id.is_empty() || call.given_id == given_id)
        };
        let position = self.calls.iter().rposition(is_continued).unwrap_or_else(|| {
            let is_usable = !given_id.is_empty() && self.calls.iter().all(|call| call.id != given_id);
            let id = if is_usable { given_id.clone() } else { portable_call_id(&token::id()) };
            self.calls.push(PartialCall { index, given_id: given_id.clone(), id, ..PartialCall::default() });
            self.calls.len() - 1
        });
        let call = &mut self.calls[position];
        if !name.is_empty() {
            call.name = name;
        }
        match &function["arguments"] {
            Value::String(more) => call.arguments += more,
            Value::Null => {}
            whole => call.arguments = whole.to_string(),
        }
        call
    }

    /// A block of text or summary arrives in pieces, with its signature in the last. It must go back as one.
    fn add_detail(&mut self, detail: &Value) {
        let field = if detail["type"] == "reasoning.summary" { "summary" } else { "text" };
        let is_continued = |last: &&mut Value| {
            last["type"] == detail["type"] && last["index"] == detail["index"] && last["type"] != "reasoning.encrypted"
        };
        let Value::Object(fields) = detail else { return };
        let Some(last) = self.reasoning_details.last_mut().filter(is_continued) else {
            return self.reasoning_details.push(detail.clone());
        };
        for (name, value) in fields.iter().filter(|(_, value)| !value.is_null() && *value != "") {
            match (&mut last[name], value) {
                (Value::String(text), Value::String(more)) if name == field => *text += more,
                (earlier, _) => *earlier = value.clone(),
            }
        }
    }
}

impl PartialCall {
    fn with(&self, fn_arguments: Value) -> ToolCall {
        ToolCall { call_id: self.id.clone(), fn_name: self.name.clone(), fn_arguments, thought_signatures: None }
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A string, or the text of a list of parts.
fn text_of(value: &Value) -> String {
    value.as_str().into_iter().chain(list(value).iter().filter_map(|part| part["text"].as_str())).collect()
}
