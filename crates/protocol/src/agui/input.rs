//! The body of a run's request.

use serde_json::{Value, json};

use super::{history, notes, tools};
use crate::{ChatRequest, Object, Role};

/// The `RunAgentInput` for `request`. `run_id` must be new each time, a retry included.
pub fn run_input(request: &ChatRequest, run_id: &str, declares_cards: bool) -> Value {
    let prompt = request.messages.iter().rfind(|message| message.role == Role::User);
    let metadata = prompt.and_then(|prompt| prompt.metadata.as_ref());
    let can_change_cart =
        metadata.and_then(|json| json.read::<Object>().ok()).is_some_and(|it| it.is_true("can_change_cart"));
    let context = metadata
        .map(|metadata| json!({ "description": "The shopper's language, cart and page", "value": metadata.as_str() }));
    let mut input = json!({
        "threadId": request.id,
        "runId": run_id,
        "protocolVersion": "1.0",
        "state": notes::state(&request.messages),
        "messages": history::messages(&request.messages),
        "tools": tools::declared(declares_cards, can_change_cart),
        "context": Vec::from_iter(context),
        "forwardedProps": {},
    });
    // A refusal would need a payload in the agent's own schema, while every agent must take a cancellation.
    let cancel = |interrupt: &Value| json!({ "interruptId": interrupt["id"], "status": "cancelled" });
    let interrupts = notes::open_interrupts(&request.messages);
    if !interrupts.is_empty() {
        input["resume"] = interrupts.iter().map(cancel).collect();
    }
    input
}
