//! Everything in which one provider differs from the others. No other file asks which provider it has.

use genai::chat::{CacheControl, ChatMessage, ChatResponseFormat, ChatRole, ContentPart, ReasoningEffort, StreamEnd};
use schemars::{
    Schema,
    transform::{RecursiveTransform, ReplaceConstValue, Transform},
};
use serde_json::{Value, json};

use super::{Connection, Provider};
use crate::request::ModelRequest;

impl Provider {
    pub fn reads_file(self, media_type: &str) -> bool {
        self != Self::Gemini || media_type != "image/gif"
    }

    /// Anthropic refuses its own reasoning once anything before it in the request has changed.
    pub fn binds_reasoning_to_prompt(self) -> bool {
        self == Self::Anthropic
    }

    /// The reasoning that must go back to the model with a step's calls.
    pub fn reasoning_to_replay(self, end: &StreamEnd) -> Vec<ContentPart> {
        let parts = end.captured_content.iter().flatten();
        let signed = parts.filter(|part| !part.is_tool_call() && !part.is_text()).cloned();
        // Some OpenAI-compatible servers want their unsigned reasoning back too.
        let unsigned = end.captured_reasoning_content.clone().filter(|_| self == Self::OpenAi);
        signed.chain(unsigned.map(ContentPart::ReasoningContent)).collect()
    }

    /// For the first call of a step that the model did not write itself. Gemini documents this placeholder.
    pub fn placeholder_signatures(self) -> Option<Vec<String>> {
        (self == Self::Gemini).then(|| vec!["skip_thought_signature_validator".to_owned()])
    }

    pub(crate) fn can_speak(self) -> bool {
        self == Self::Gemini
    }

    /// Gemini wants only the signatures of its reasoning back, so asking for the text would waste tokens.
    pub(crate) fn has_useful_reasoning_text(self) -> bool {
        self != Self::Gemini
    }

    /// genai ends a Gemini stream that was cut as if it were whole.
    pub(crate) fn was_cut_off(self, end: &StreamEnd) -> bool {
        self == Self::Gemini && end.captured_stop_reason.is_none()
    }
}

/// Gemini sends a call that it could not finish as a reason for stopping.
pub fn is_malformed_call(end: &StreamEnd) -> bool {
    end.captured_stop_reason.as_ref().is_some_and(|stop| stop.raw() == "MALFORMED_FUNCTION_CALL")
}

/// Mistral's models accept only call ids of nine letters and digits.
pub fn portable_call_id(id: &str) -> String {
    id.chars().rev().filter(char::is_ascii_alphanumeric).take(9).collect()
}

impl Connection {
    pub fn adapt(&self, ModelRequest { request, options }: &mut ModelRequest) {
        match self.provider {
            Provider::OpenAi if self.has_own_address => {
                // Many chat templates take one system message only.
                let system = request.join_systems();
                request.messages.retain(|message| message.role != ChatRole::System);
                request.system = system;
                // Some templates, such as Mistral's older ones, reject a user message directly after a tool result.
                for index in (1..request.messages.len()).rev() {
                    let [before, after] = [index - 1, index].map(|index| &request.messages[index].role);
                    if *before == ChatRole::Tool && *after == ChatRole::User {
                        request.messages.insert(index, ChatMessage::assistant("…"));
                    }
                }
                // This adds nothing to the request, but stops genai from reading a reasoning effort from a name such as
                // `mistral-medium`.
                options.reasoning_effort = Some(ReasoningEffort::Budget(0));
            }
            Provider::OpenAi => {}
            Provider::Anthropic => {
                // Declare the tools directly: genai would replace one called `web_search` with Anthropic's own, which
                // ignores our domain policy.
                if let Some(tools) = request.tools.take() {
                    let declare = |tool: genai::chat::Tool| json!({ "name": tool.name, "description": tool.description, "input_schema": tool.schema });
                    options.extra_body = Some(json!({ "tools": Vec::from_iter(tools.into_iter().map(declare)) }));
                    // Cache the prompt up to here, since the next step repeats it.
                    if let Some(ChatMessage { options, .. }) = request.messages.last_mut() {
                        *options = Some(CacheControl::Ephemeral.into());
                    }
                }
            }
            Provider::Gemini => {
                let schemas = request.tools.iter_mut().flatten().filter_map(|tool| tool.schema.as_mut());
                let output = match &mut options.response_format {
                    Some(ChatResponseFormat::JsonSpec(output)) => Some(&mut output.schema),
                    _ => None,
                };
                for schema in schemas.chain(output).filter_map(|schema| <&mut Schema>::try_from(schema).ok()) {
                    ReplaceConstValue::default().transform(schema);
                    RecursiveTransform(for_gemini).transform(schema);
                }
            }
        }
    }
}

/// Gemini reads a subset of JSON Schema. The toolbox still checks a call against the whole.
fn for_gemini(schema: &mut Schema) {
    schema.remove("$schema");
    if !matches!(schema.get("format").and_then(Value::as_str), Some("date" | "time" | "date-time")) {
        schema.remove("format");
    }
    // Its enums hold strings and numbers only.
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
        if values.is_empty() || !values.iter().all(|value| value.is_string() || value.is_number()) {
            schema.remove("enum");
        }
    }
}
