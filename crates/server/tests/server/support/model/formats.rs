//! An answer as each provider sends it. Each one reasons first, and signs that if its provider does.

use aisle_models::Provider;
use serde_json::{Value, json};

use super::{Answer, End, THOUGHT};

pub const SIGNATURE: &str = "c2lnbmVk";

/// `number` keeps the calls' ids apart.
pub fn events(provider: Provider, answer: &Answer, number: usize) -> Vec<String> {
    let (mut events, last) = match provider {
        Provider::OpenAi => open_ai(answer, number),
        Provider::Anthropic => anthropic(answer, number),
        Provider::Gemini => gemini(answer),
    };
    if matches!(answer.end, End::Whole) {
        events.extend(last);
    }
    let frame = |event: Value| match (provider, event["type"].as_str(), event.as_str()) {
        (_, Some(kind), _) => format!("event: {kind}\ndata: {event}\n\n"),
        (_, _, Some(text)) => format!("data: {text}\n\n"),
        (Provider::Gemini, ..) => format!("data: {event}\r\n\r\n"),
        _ => format!("data: {event}\n\n"),
    };
    events.into_iter().map(frame).collect()
}

pub fn whole(provider: Provider, text: &str) -> Value {
    match provider {
        Provider::OpenAi => json!({
            "object": "chat.completion",
            "choices": [{ "index": 0, "message": { "role": "assistant", "content": text }, "finish_reason": "stop" }],
            "usage": open_ai_usage(),
        }),
        Provider::Anthropic => json!({
            "type": "message", "role": "assistant", "content": [{ "type": "text", "text": text }],
            "stop_reason": "end_turn", "usage": { "input_tokens": 100, "output_tokens": 20 },
        }),
        Provider::Gemini => gemini_end(text),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(' ')
}

fn halves(text: &str) -> [&str; 2] {
    text.split_at(text.char_indices().nth(text.chars().count() / 2).map_or(0, |(at, _)| at)).into()
}

fn open_ai_usage() -> Value {
    json!({ "prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120 })
}

fn open_ai(answer: &Answer, number: usize) -> (Vec<Value>, Vec<Value>) {
    let chunk = |delta: Value, reason: Option<&str>| {
        let choice = json!({ "index": 0, "delta": delta, "finish_reason": reason });
        json!({ "id": "chatcmpl-1", "object": "chat.completion.chunk", "choices": [choice], "usage": null })
    };
    let mut deltas = vec![json!({ "role": "assistant", "content": "" }), json!({ "reasoning_content": THOUGHT })];
    deltas.extend(words(&answer.text).map(|word| json!({ "content": word })));
    for (index, (name, arguments)) in answer.calls.iter().enumerate() {
        let (id, function) = (format!("call_{number}_{index}"), json!({ "name": name, "arguments": "" }));
        deltas.push(json!({ "tool_calls": [{ "index": index, "id": id, "type": "function", "function": function }] }));
        let more = |half| json!({ "tool_calls": [{ "index": index, "function": { "arguments": half } }] });
        deltas.extend(halves(arguments).map(more));
    }
    let reason = if answer.calls.is_empty() { "stop" } else { "tool_calls" };
    let last =
        vec![chunk(json!({}), Some(reason)), json!({ "choices": [], "usage": open_ai_usage() }), json!("[DONE]")];
    (deltas.into_iter().map(|delta| chunk(delta, None)).collect(), last)
}

fn anthropic(answer: &Answer, number: usize) -> (Vec<Value>, Vec<Value>) {
    let thinking = vec![
        json!({ "type": "thinking_delta", "thinking": THOUGHT }),
        json!({ "type": "signature_delta", "signature": SIGNATURE }),
    ];
    let mut blocks = vec![(json!({ "type": "thinking", "thinking": "", "signature": "" }), thinking)];
    if !answer.text.is_empty() {
        let deltas = words(&answer.text).map(|word| json!({ "type": "text_delta", "text": word }));
        blocks.push((json!({ "type": "text", "text": "" }), deltas.collect()));
    }
    for (index, (name, arguments)) in answer.calls.iter().enumerate() {
        let block = json!({ "type": "tool_use", "id": format!("toolu_{number}_{index}"), "name": name, "input": {} });
        blocks.push((
            block,
            halves(arguments).map(|half| json!({ "type": "input_json_delta", "partial_json": half })).into(),
        ));
    }
    let usage = json!({ "input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 1 });
    let message = json!({ "id": "msg_1", "type": "message", "role": "assistant", "content": [], "usage": usage });
    let mut events = vec![json!({ "type": "message_start", "message": message }), json!({ "type": "ping" })];
    for (index, (block, deltas)) in blocks.into_iter().enumerate() {
        events.push(json!({ "type": "content_block_start", "index": index, "content_block": block }));
        events.extend(
            deltas.iter().map(|delta| json!({ "type": "content_block_delta", "index": index, "delta": delta })),
        );
        events.push(json!({ "type": "content_block_stop", "index": index }));
    }
    let delta = json!({ "stop_reason": if answer.calls.is_empty() { "end_turn" } else { "tool_use" } });
    let ending = json!({ "type": "message_delta", "delta": delta, "usage": { "output_tokens": 20 } });
    (events, vec![ending, json!({ "type": "message_stop" })])
}

fn gemini_end(text: &str) -> Value {
    json!({
        "candidates": [{ "content": { "role": "model", "parts": [{ "text": text }] }, "finishReason": "STOP" }],
        "usageMetadata": { "promptTokenCount": 100, "candidatesTokenCount": 20, "totalTokenCount": 120 },
    })
}

/// Gemini parses a call itself, and reports one that it cannot.
fn gemini(answer: &Answer) -> (Vec<Value>, Vec<Value>) {
    let mut parts = vec![json!({ "text": THOUGHT, "thought": true })];
    parts.extend(words(&answer.text).map(|word| json!({ "text": word })));
    let mut last = gemini_end("");
    for (index, (name, arguments)) in answer.calls.iter().enumerate() {
        let mut part = match serde_json::from_str::<Value>(arguments) {
            Ok(args) => json!({ "functionCall": { "name": name, "args": args } }),
            Err(_) if arguments.is_empty() => json!({ "functionCall": { "name": name } }),
            Err(_) => {
                last["candidates"] = json!([{ "finishReason": "MALFORMED_FUNCTION_CALL" }]);
                break;
            }
        };
        if index == 0 {
            part["thoughtSignature"] = json!(SIGNATURE);
        }
        parts.push(part);
    }
    let chunk = |part| json!({ "candidates": [{ "content": { "role": "model", "parts": [part] }, "index": 0 }] });
    (parts.into_iter().map(chunk).collect(), vec![last])
}
