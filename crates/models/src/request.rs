//! What a model is asked.

use genai::chat::{ChatMessage, ChatOptions, ChatRequest, ContentPart, JsonSpec};
use serde_json::Value;

/// A request, in genai's terms.
pub struct ModelRequest {
    pub request: ChatRequest,
    pub options: ChatOptions,
}

/// A single question with no tools.
#[derive(Clone, Default)]
pub struct Prompt {
    pub instructions: String,
    /// Text, and images, audio or PDFs from `ContentPart::from_binary_base64`.
    pub parts: Vec<ContentPart>,
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
    /// Asks for JSON that fits this schema.
    pub output_schema: Option<Value>,
    /// Asks for the text of `parts` to be read aloud. Such a model takes nothing else.
    pub is_spoken: bool,
}

impl Prompt {
    pub fn ask(&self) -> ModelRequest {
        let instructions = (!self.instructions.is_empty()).then(|| ChatMessage::system(&self.instructions));
        let messages = instructions.into_iter().chain([ChatMessage::user(self.parts.clone())]);
        let options = ChatOptions {
            temperature: self.temperature,
            max_tokens: self.max_tokens,
            response_format: self.output_schema.clone().map(|schema| JsonSpec::new("output", schema).into()),
            ..ChatOptions::default()
        };
        ModelRequest { request: ChatRequest::new(messages.collect()), options }
    }
}
