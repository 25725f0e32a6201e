//! What each provider requires of a request.

use aisle_models::Provider;
use axum::http::{HeaderMap, Uri};
use serde_json::Value;

use super::{AZURE, DEEPSEEK, GATEWAY, GROQ, KEY, OPENROUTER, THOUGHT, formats::SIGNATURE};

/// A message, in no provider's format.
#[derive(Default)]
pub struct Turn {
    is_models: bool,
    is_signed: bool,
    has_fault: bool,
    calls: Vec<String>,
    /// The call that each answers, and its content.
    pub results: Vec<(String, String)>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub fn turns(provider: Provider, body: &Value) -> Vec<Turn> {
    let mut turns = Vec::<Turn>::new();
    let messages = ["messages", "input", "contents"].into_iter().flat_map(|name| list(&body[name]));
    for message in messages.filter(|message| message["role"] != "system") {
        let role = text(&message["role"]);
        let mut turn = Turn { is_models: role == "assistant" || role == "model", ..Turn::default() };
        match provider {
            Provider::OpenAi if message["type"] == "function_call" => {
                turn = turns.pop_if(|last| last.is_models).unwrap_or(Turn { is_models: true, ..turn });
                turn.calls.push(text(&message["call_id"]));
            }
            Provider::OpenAi if message["type"] == "function_call_output" => {
                turn = turns.pop_if(|last| !last.results.is_empty()).unwrap_or(turn);
                turn.results.push((text(&message["call_id"]), text(&message["output"])));
            }
            Provider::OpenAi => {}
            Provider::Compatible if role == "tool" => {
                turn = turns.pop_if(|last| !last.results.is_empty()).unwrap_or(turn);
                turn.results.push((text(&message["tool_call_id"]), text(&message["content"])));
            }
            Provider::Compatible => list(&message["tool_calls"]).iter().for_each(|call| {
                turn.has_fault |= !text(&call["function"]["arguments"]).starts_with('{');
                turn.is_signed = list(&message["reasoning_details"]).iter().any(|detail| detail["data"] == SIGNATURE);
                turn.calls.push(text(&call["id"]));
            }),
            Provider::Anthropic => read_blocks(&message["content"], &mut turn),
            Provider::Gemini => list(&message["parts"]).iter().for_each(|part| read_part(part, &mut turn)),
        }
        turns.push(turn);
    }
    turns
}

fn read_blocks(content: &Value, turn: &mut Turn) {
    turn.has_fault = content.as_str().map_or(list(content).is_empty(), |text| text.trim().is_empty());
    turn.is_signed = content[0]["signature"] == SIGNATURE && content[0]["thinking"] == THOUGHT;
    for block in list(content) {
        match block["type"].as_str().unwrap() {
            "text" => turn.has_fault |= text(&block["text"]).trim().is_empty(),
            "tool_use" => {
                turn.has_fault |= !block["input"].is_object() || text(&block["name"]).contains([' ', '.']);
                turn.calls.push(text(&block["id"]));
            }
            "tool_result" => turn.results.push((text(&block["tool_use_id"]), text(&block["content"]))),
            _ => {}
        }
    }
}

fn read_part(part: &Value, turn: &mut Turn) {
    if let Some(call) = part.get("functionCall") {
        turn.is_signed |= turn.calls.is_empty() && part["thoughtSignature"] == SIGNATURE;
        turn.has_fault |= !call["args"].is_object();
        turn.calls.push(text(&call["name"]));
    }
    if let Some(result) = part.get("functionResponse") {
        turn.results.push((text(&result["name"]), text(&result["response"]["content"])));
    }
    turn.has_fault |= part["text"] == "";
}

pub fn has_key(provider: Provider, headers: &HeaderMap) -> bool {
    let header = match provider {
        Provider::Compatible | Provider::OpenAi => "authorization",
        Provider::Anthropic => "x-api-key",
        Provider::Gemini => "x-goog-api-key",
    };
    headers.get(header).is_some_and(|key| key.to_str().unwrap().ends_with(KEY))
}

fn require(holds: bool, rule: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(rule) }
}

/// Fields that only some models refuse or require. Aisle acts on these refusals, so they are in the providers' words.
fn check_fields(body: &Value) -> Result<(), &'static str> {
    let (model, has) = (text(&body["model"]), |field| body.get(field).is_some());
    let mut replies = list(&body["messages"]).iter().filter(|message| message["role"] == "assistant");
    if model == AZURE {
        let limit = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
        require(!has("max_tokens"), limit)?;
        let tools = "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions.";
        require(!has("tools") || body["reasoning_effort"] == "none", tools)?;
    }
    match model.as_str() {
        AZURE | "gpt-5.6-luna" => {
            require(!has("temperature"), "Unsupported parameter: 'temperature' is not supported with this model.")
        }
        "claude-opus-5" => require(!has("temperature"), "`temperature` is deprecated for this model."),
        GROQ | GATEWAY => require(
            replies.all(|reply| reply.get("reasoning_content").is_none()),
            "property 'reasoning_content' is unsupported",
        ),
        DEEPSEEK => require(
            replies.all(|reply| !text(&reply["reasoning_content"]).is_empty()),
            "The `reasoning_content` in the thinking mode must be passed back to the API.",
        ),
        _ => Ok(()),
    }
}

pub fn check(provider: Provider, uri: &Uri, headers: &HeaderMap, body: &Value) -> Result<(), &'static str> {
    let path = match provider {
        Provider::Compatible => "/v1/chat/completions",
        Provider::OpenAi => "/v1/responses",
        Provider::Anthropic => "/v1/messages",
        Provider::Gemini => "/v1/models/gemini-",
    };
    require(uri.path().starts_with(path), "no such route")?;
    require(has_key(provider, headers), "no key")?;
    check_fields(body)?;

    let turns = turns(provider, body);
    require(
        [turns.first(), turns.last()].iter().all(|turn| turn.is_some_and(|turn| !turn.is_models)),
        "user first and last",
    )?;
    require(turns.iter().all(|turn| !turn.has_fault), "no blank text, and a call's input is an object")?;
    for pair in turns.windows(2) {
        require(pair[0].calls.iter().eq(pair[1].results.iter().map(|(id, _)| id)), "each call's result comes next")?;
        require(!(pair[0].is_models && pair[1].is_models), "roles alternate")?;
    }
    let mut current = turns.iter().rev().take_while(|turn| turn.is_models || !turn.results.is_empty());
    let is_signed = current.all(|turn| turn.calls.is_empty() || turn.is_signed);
    let needs_none = match provider {
        Provider::Compatible | Provider::OpenAi => body["model"] != OPENROUTER,
        // Anthropic takes a turn with all of its reasoning or with none.
        Provider::Anthropic => !body.to_string().contains(SIGNATURE),
        Provider::Gemini => false,
    };
    require(is_signed || needs_none, "this turn's calls carry their signatures")?;
    match provider {
        Provider::Compatible => {
            let roles = Vec::from_iter(list(&body["messages"]).iter().map(|message| text(&message["role"])));
            require(!roles.windows(2).any(|pair| pair == ["tool", "user"]), "no user's message after a tool's")?;
            require(roles.iter().skip(1).all(|role| role != "system"), "one system message")
        }
        Provider::OpenAi => {
            require(body["model"] != "gpt-5.1-codex", "the model's whole name")?;
            require(body["reasoning"]["summary"].is_null(), "a summary needs a verified organisation")?;
            require(list(&body["tools"]).iter().all(|tool| tool["strict"] == false), "optional parameters")
        }
        Provider::Anthropic => {
            require(
                body["max_tokens"].is_u64() && headers.contains_key("anthropic-version"),
                "max_tokens and a version",
            )?;
            require(body.to_string().matches("\"cache_control\"").count() <= 4, "4 cache marks at most")?;
            require(
                list(&body["tools"]).iter().all(|tool| tool["input_schema"]["type"] == "object"),
                "a tool has a schema",
            )
        }
        Provider::Gemini => {
            let tools = body["tools"].to_string();
            require(
                !["\"const\"", "\"$schema\"", "\"uint"].iter().any(|word| tools.contains(word)),
                "a subset of JSON Schema",
            )
        }
    }
}
