//! What a model is asked.

use genai::chat::{ChatMessage, ChatOptions, ChatRequest, ContentPart, JsonSpec, Tool};
use schemars::{
    Schema,
    transform::{RecursiveTransform, Transform},
};
use serde_json::{Value, json};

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

/// A tool as a model reads it, without the parts of its schema that cost tokens and tell it nothing.
pub fn declare_tool(name: &str, description: &str, mut schema: Value) -> Tool {
    if let Ok(schema) = <&mut Schema>::try_from(&mut schema) {
        RecursiveTransform(compact).transform(schema);
    }
    Tool::new(name).with_description(description).with_schema(schema)
}

fn compact(schema: &mut Schema) {
    let empty = [json!(null), json!(""), json!([]), json!(false), json!(0)];
    if schema.get("default").is_some_and(|default| empty.contains(default)) {
        schema.remove("default");
    }
    // The toolbox reads a null as a field that was left out.
    if let Some(types) = schema.get_mut("type")
        && let Some([only, Value::String(null)]) = types.as_array().map(Vec::as_slice)
        && null == "null"
    {
        *types = only.clone();
    }
    if schema.get("type").is_some_and(|kind| kind == "number" || kind == "integer") {
        schema.remove("format");
    }
}
