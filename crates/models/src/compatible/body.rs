//! Writes a Chat Completions request.

use genai::chat::{
    Binary, BinarySource, ChatMessage, ChatResponseFormat, ChatRole, ContentPart, JsonSchemaDialect, MessageContent,
    Tool, ToolCall, ToolChoice, sanitize_json_schema,
};
use serde_json::{Value, json};

use crate::{
    provider::{Adjustment, Connection},
    request::ModelRequest,
};

pub fn write(connection: &Connection, model: &str, ask: ModelRequest, adjustments: &[Adjustment]) -> Value {
    let ModelRequest { request, options } = ask;
    // Many chat templates take one system message only.
    let mut messages = Vec::from_iter(request.join_systems().map(|text| json!({ "role": "system", "content": text })));
    for ChatMessage { role, content, .. } in request.messages {
        match role {
            ChatRole::System => {}
            ChatRole::User => {
                // Some templates, such as Mistral's older ones, reject a user message directly after a tool result.
                if messages.last().is_some_and(|last| last["role"] == "tool") {
                    messages.push(assistant(&"…".into(), adjustments));
                }
                messages.push(user(content));
            }
            ChatRole::Assistant => messages.push(assistant(&content, adjustments)),
            ChatRole::Tool => messages.extend(
                content
                    .into_tool_responses()
                    .into_iter()
                    .map(|result| json!({ "role": "tool", "tool_call_id": result.call_id, "content": result.content })),
            ),
        }
    }
    let declare = |Tool { name, description, schema, .. }| json!({ "type": "function", "function": { "name": name, "description": description, "parameters": schema } });
    let format = match options.response_format {
        Some(ChatResponseFormat::JsonSpec(output)) => {
            let schema = sanitize_json_schema(&output.schema, JsonSchemaDialect::OpenAiStrict);
            json!({ "type": "json_schema", "json_schema": { "name": output.name, "strict": true, "schema": schema } })
        }
        _ => Value::Null,
    };
    let has = |adjustment| adjustments.contains(&adjustment);
    let limit = if has(Adjustment::UseMaxCompletionTokens) { "max_completion_tokens" } else { "max_tokens" };
    let effort = if has(Adjustment::TurnReasoningOff) { Some("none") } else { connection.reasoning_effort.as_deref() };
    let mut body = without_nulls(json!({
        "model": model,
        "tools": request.tools.map(|tools| Vec::from_iter(tools.into_iter().map(declare))),
        "tool_choice": matches!(options.tool_choice, Some(ToolChoice::None)).then_some("none"),
        "response_format": format,
        "temperature": options.temperature,
        "reasoning_effort": effort,
        limit: options.max_tokens,
    }));
    body["messages"] = messages.into();
    body
}

fn user(content: MessageContent) -> Value {
    if content.is_text_only() {
        return json!({ "role": "user", "content": content.texts().join("\n\n") });
    }
    let parts = content.into_iter().filter_map(|part| match part {
        ContentPart::Text(text) => Some(json!({ "type": "text", "text": text })),
        ContentPart::Binary(binary) => Some(file(binary)),
        _ => None,
    });
    json!({ "role": "user", "content": Vec::from_iter(parts) })
}

fn file(file: Binary) -> Value {
    match &file.source {
        BinarySource::Base64(data) if file.is_audio() => {
            let format = file.content_type.trim_start_matches("audio/").replace("mpeg", "mp3");
            json!({ "type": "input_audio", "input_audio": { "data": &**data, "format": format } })
        }
        _ if file.is_image() => json!({ "type": "image_url", "image_url": { "url": file.into_url() } }),
        _ => json!({ "type": "file", "file": { "filename": file.name.clone(), "file_data": file.into_url() } }),
    }
}

fn assistant(content: &MessageContent, adjustments: &[Adjustment]) -> Value {
    let call = |ToolCall { call_id, fn_name, fn_arguments, .. }: &ToolCall| json!({ "id": call_id, "type": "function", "function": { "name": fn_name, "arguments": fn_arguments.to_string() } });
    let calls = Vec::from_iter(content.tool_calls().into_iter().map(call));
    let details = Vec::from_iter(content.custom_parts().into_iter().map(|part| part.data()));
    // An earlier turn's reasoning is not kept. The field only has to be there, and not empty.
    let padding = adjustments.contains(&Adjustment::PadReasoning).then(|| " ".to_owned());
    let reasoning = content.joined_reasoning_content().filter(|_| !adjustments.contains(&Adjustment::OmitReasoning));
    without_nulls(json!({
        "role": "assistant",
        "content": content.texts().join("\n\n"),
        "tool_calls": Some(calls).filter(|calls| !calls.is_empty()),
        "reasoning_content": reasoning.or(padding),
        "reasoning_details": Some(details).filter(|details| !details.is_empty()),
    }))
}

fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}
