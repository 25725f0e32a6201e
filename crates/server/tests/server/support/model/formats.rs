//! An answer as each provider sends it. Each one reasons first, and signs that if its provider does.

use aisle_models::Provider;
use serde_json::{Value, json};

use super::{Answer, End, GROQ, OPENROUTER, THOUGHT};

pub const SIGNATURE: &str = "c2lnbmVk";

/// `number` keeps the calls' ids apart.
pub fn events(provider: Provider, model: &str, answer: &Answer, number: usize) -> Vec<String> {
    let (mut events, last) = match provider {
        Provider::Compatible => chat_completions(model, answer, number),
        Provider::OpenAi => responses(answer, number),
        Provider::Anthropic => anthropic(answer, number),
        Provider::Gemini => gemini(answer),
    };
    if matches!(answer.end, End::Whole | End::Length) {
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
        Provider::Compatible => json!({
            "object": "chat.completion",
            "choices": [{ "index": 0, "message": { "role": "assistant", "content": text }, "finish_reason": "stop" }],
            "usage": chat_completions_usage(),
        }),
        Provider::OpenAi => {
            let content = json!([{ "type": "output_text", "text": text }]);
            response("completed", json!([{ "type": "message", "role": "assistant", "content": content }]))
        }
        Provider::Anthropic => json!({
            "type": "message", "role": "assistant", "content": [{ "type": "text", "text": text }],
            "stop_reason": "end_turn", "usage": { "input_tokens": 96, "cache_read_input_tokens": 40, "output_tokens": 20 },
        }),
        Provider::Gemini => gemini_end(text),
    }
}

pub fn list(provider: Provider) -> Value {
    if provider == Provider::Gemini {
        let model = |name, method| json!({ "name": format!("models/{name}"), "supportedGenerationMethods": [method] });
        let methods = [("small", "generateContent"), ("vectors", "embedContent"), ("large", "generateContent")];
        return json!({ "models": methods.map(|(name, method)| model(name, method)) });
    }
    json!({ "data": (["small", "text-embedding-3-small", "large"].map(|id| json!({ "id": id }))) })
}

/// The word by which an answer's stop reason is given: for the limit of tokens, for calls, or for text.
fn stop_reason<'a>(answer: &Answer, [length, calls, text]: [&'a str; 3]) -> &'a str {
    match answer.end {
        End::Length => length,
        _ if answer.calls.is_empty() => text,
        _ => calls,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(' ')
}

fn halves(text: &str) -> [&str; 2] {
    text.split_at(text.char_indices().nth(text.chars().count() / 2).map_or(0, |(at, _)| at)).into()
}

fn response(status: &str, output: Value) -> Value {
    let details = json!({ "cached_tokens": 40 });
    let usage =
        json!({ "input_tokens": 136, "input_tokens_details": details, "output_tokens": 20, "total_tokens": 156 });
    json!({ "id": "resp_1", "object": "response", "model": "gpt", "status": status, "output": output, "usage": usage })
}

fn responses(answer: &Answer, number: usize) -> (Vec<Value>, Vec<Value>) {
    let reasoning = json!({ "type": "reasoning", "id": "rs_1", "summary": [] });
    let mut events = vec![json!({ "type": "response.output_item.done", "output_index": 0, "item": reasoning })];
    events.extend(words(&answer.text).map(|word| json!({ "type": "response.output_text.delta", "delta": word })));
    for (index, (name, arguments)) in (2..).zip(&answer.calls) {
        let item = json!({ "type": "function_call", "call_id": format!("call_{number}_{index}"), "name": name });
        events.push(json!({ "type": "response.output_item.added", "output_index": index, "item": item }));
        let more =
            |half| json!({ "type": "response.function_call_arguments.delta", "output_index": index, "delta": half });
        events.extend(halves(arguments).map(more));
    }
    let status = stop_reason(answer, ["incomplete", "completed", "completed"]);
    (events, vec![json!({ "type": format!("response.{status}"), "response": response(status, json!([])) })])
}

fn chat_completions_usage() -> Value {
    let details = json!({ "cached_tokens": 40 });
    json!({ "prompt_tokens": 136, "prompt_tokens_details": details, "completion_tokens": 20, "total_tokens": 156 })
}

fn reasoning(model: &str) -> Vec<Value> {
    let detail = |text| json!({ "reasoning": text, "reasoning_details": [{ "type": "reasoning.text", "text": text, "index": 0 }] });
    let signature = json!({ "reasoning_details": [{ "type": "reasoning.encrypted", "data": SIGNATURE, "index": 0 }] });
    match model {
        GROQ => vec![json!({ "reasoning": THOUGHT })],
        OPENROUTER => words(THOUGHT).map(detail).chain([signature]).collect(),
        _ => vec![json!({ "reasoning_content": THOUGHT })],
    }
}

fn chat_completions(model: &str, answer: &Answer, number: usize) -> (Vec<Value>, Vec<Value>) {
    let chunk = |delta: Value, reason: Option<&str>| {
        let choice = json!({ "index": 0, "delta": delta, "finish_reason": reason });
        json!({ "id": "chatcmpl-1", "object": "chat.completion.chunk", "choices": [choice], "usage": null })
    };
    let mut deltas = vec![json!({ "role": "assistant", "content": "" })];
    deltas.extend(reasoning(model));
    deltas.extend(words(&answer.text).map(|word| json!({ "content": word })));
    for (index, (name, arguments)) in answer.calls.iter().enumerate() {
        let (id, function) = (format!("call_{number}_{index}"), json!({ "name": name, "arguments": "" }));
        deltas.push(json!({ "tool_calls": [{ "index": index, "id": id, "type": "function", "function": function }] }));
        let more = |half| json!({ "tool_calls": [{ "index": index, "function": { "arguments": half } }] });
        deltas.extend(halves(arguments).map(more));
    }
    let reason = stop_reason(answer, ["length", "tool_calls", "stop"]);
    let last = vec![
        chunk(json!({}), Some(reason)),
        json!({ "choices": [], "usage": chat_completions_usage() }),
        json!("[DONE]"),
    ];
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
    let usage = json!({ "input_tokens": 96, "cache_read_input_tokens": 40, "output_tokens": 1 });
    let message = json!({ "id": "msg_1", "type": "message", "role": "assistant", "content": [], "usage": usage });
    let mut events = vec![json!({ "type": "message_start", "message": message }), json!({ "type": "ping" })];
    for (index, (block, deltas)) in blocks.into_iter().enumerate() {
        events.push(json!({ "type": "content_block_start", "index": index, "content_block": block }));
        events.extend(
            deltas.iter().map(|delta| json!({ "type": "content_block_delta", "index": index, "delta": delta })),
        );
        events.push(json!({ "type": "content_block_stop", "index": index }));
    }
    let delta = json!({ "stop_reason": stop_reason(answer, ["max_tokens", "tool_use", "end_turn"]) });
    let ending = json!({ "type": "message_delta", "delta": delta, "usage": { "output_tokens": 20 } });
    (events, vec![ending, json!({ "type": "message_stop" })])
}

fn gemini_end(text: &str) -> Value {
    json!({
        "candidates": [{ "content": { "role": "model", "parts": [{ "text": text }] }, "finishReason": "STOP" }],
        "usageMetadata": {
            "promptTokenCount": 136, "cachedContentTokenCount": 40, "candidatesTokenCount": 20, "totalTokenCount": 156,
        },
    })
}

/// Gemini parses a call itself, and reports one that it cannot.
fn gemini(answer: &Answer) -> (Vec<Value>, Vec<Value>) {
    let mut parts = vec![json!({ "text": THOUGHT, "thought": true })];
    parts.extend(words(&answer.text).map(|word| json!({ "text": word })));
    let mut last = gemini_end("");
    last["candidates"][0]["finishReason"] = json!(stop_reason(answer, ["MAX_TOKENS", "STOP", "STOP"]));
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
