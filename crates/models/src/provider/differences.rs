//! Everything in which one provider differs from the others. No other file asks which provider it has.

use genai::chat::{
    CacheControl, ChatOptions, ChatRequest, ChatResponseFormat, ChatRole, ContentPart, ReasoningEffort, StreamEnd, Tool,
};
use reqwest::RequestBuilder;
use schemars::{
    Schema,
    transform::{RecursiveTransform, ReplaceConstValue, Transform},
};
use serde_json::{Value, json};

use super::{Connection, Provider};
use crate::request::ModelRequest;

/// Most lists of models do not say what each is for, but these words in an id do.
const NOT_FOR_CHAT: &str = "audio babbage dall davinci embed embedding guard image live moderation ocr realtime sora \
                            transcribe tts whisper";

impl Provider {
    pub fn reads_file(self, media_type: &str) -> bool {
        self != Self::Gemini || media_type != "image/gif"
    }

    /// Anthropic refuses its own reasoning once anything before it in the request has changed.
    pub fn binds_reasoning_to_prompt(self) -> bool {
        self == Self::Anthropic
    }

    /// For the first call of a step that the model did not write itself. Gemini documents this placeholder.
    pub fn placeholder_signatures(self) -> Option<Vec<String>> {
        (self == Self::Gemini).then(|| vec!["skip_thought_signature_validator".to_owned()])
    }

    pub(crate) fn can_speak(self) -> bool {
        self == Self::Gemini
    }

    /// OpenAI takes audio only on Chat Completions.
    pub(crate) fn needs_chat_completions(self, parts: &[ContentPart]) -> bool {
        let has_audio = parts.iter().any(|part| matches!(part, ContentPart::Binary(file) if file.is_audio()));
        self == Self::Compatible || (self == Self::OpenAi && has_audio)
    }

    /// genai ends these providers' streams as if they were whole, even when they were cut.
    pub(crate) fn was_cut_off(self, end: &StreamEnd) -> bool {
        matches!(self, Self::Gemini | Self::OpenAi) && end.captured_stop_reason.is_none()
    }

    pub(super) fn authorize(self, request: RequestBuilder, key: &str) -> RequestBuilder {
        match self {
            Self::Compatible | Self::OpenAi => request.bearer_auth(key),
            Self::Anthropic => request.header("x-api-key", key).header("anthropic-version", "2023-06-01"),
            Self::Gemini => request.header("x-goog-api-key", key),
        }
    }

    /// Asks for the list of models in one page.
    pub(super) fn whole_list_query(self) -> &'static [(&'static str, u32)] {
        match self {
            Self::Compatible | Self::OpenAi => &[],
            Self::Anthropic => &[("limit", 1000)],
            Self::Gemini => &[("pageSize", 1000)],
        }
    }

    /// The ids in a list of models, without those that cannot chat or are known to take no tools.
    pub(super) fn chat_models(self, list: &Value) -> Vec<String> {
        let (models, id) = if self == Self::Gemini { ("models", "name") } else { ("data", "id") };
        let allows =
            |abilities: &Value, needed: &str| abilities.as_array().is_none_or(|all| all.contains(&json!(needed)));
        let models = list[models].as_array().into_iter().flatten().filter(|model| {
            allows(&model["supportedGenerationMethods"], "generateContent")
                && allows(&model["supported_parameters"], "tools")
        });
        let ids = models.filter_map(|model| model[id].as_str());
        let ids = ids.map(|id| if self == Self::Gemini { id.trim_start_matches("models/") } else { id });
        let is_for_chat = |id: &&str| !id.split(['-', '/']).any(|word| NOT_FOR_CHAT.split(' ').any(|it| it == word));
        ids.filter(is_for_chat).map(str::to_owned).collect()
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
    /// Prepares a request that genai will send.
    pub fn adapt(&self, ModelRequest { request, options }: &mut ModelRequest) {
        match self.provider {
            Provider::Compatible | Provider::OpenAi => {
                // Unless told otherwise, the Responses API may make every optional parameter required.
                declare_tools(
                    request,
                    options,
                    |Tool { name, description, schema, .. }| json!({ "type": "function", "name": name, "description": description, "parameters": schema, "strict": false }),
                );
                // A budget adds nothing to the request, but stops genai from reading an effort from a name such as
                // `gpt-5.1-codex-max`.
                let effort = self.reasoning_effort.as_deref().and_then(ReasoningEffort::from_keyword);
                options.reasoning_effort = Some(effort.unwrap_or(ReasoningEffort::Budget(0)));
            }
            Provider::Anthropic => {
                declare_tools(
                    request,
                    options,
                    |Tool { name, description, schema, .. }| json!({ "name": name, "description": description, "input_schema": schema }),
                );
                // Writing to the cache costs extra, so mark only a turn that has needed more than one step.
                if let Some(last) = request.messages.last_mut().filter(|last| last.role == ChatRole::Tool) {
                    last.options = Some(CacheControl::Ephemeral.into());
                }
                options.capture_reasoning_content = Some(true);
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

/// Declares the tools directly: genai would replace one called `web_search` with the provider's own, which ignores our
/// domain policy.
fn declare_tools(request: &mut ChatRequest, options: &mut ChatOptions, declare: fn(Tool) -> Value) {
    if let Some(tools) = request.tools.take() {
        options.extra_body = Some(json!({ "tools": Vec::from_iter(tools.into_iter().map(declare)) }));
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
