//! Chunks that no recording holds. Each expected message is what the client of `ai` 7 builds from them.

use aisle_protocol::{Chunk, Message, Reply};
use serde_json::{Value, json};

fn parts(chunks: Value) -> Value {
    let (mut message, mut reply) = (Message::assistant("a"), Reply::default());
    for chunk in chunks.as_array().unwrap() {
        reply.apply(&mut message, Chunk::parse(&chunk.to_string()).unwrap());
    }
    serde_json::from_str(&serde_json::to_string(&message.parts).unwrap()).unwrap()
}

#[test]
fn the_backends_own_answer_to_an_approval_is_kept() {
    let built = parts(json!([
        { "type": "tool-input-available", "toolCallId": "c", "toolName": "refund", "input": {} },
        { "type": "tool-approval-request", "toolCallId": "c", "approvalId": "p", "isAutomatic": true },
        { "type": "tool-approval-response", "approvalId": "p", "approved": false, "reason": "Too late" },
        { "type": "tool-output-denied", "toolCallId": "c" },
    ]));
    let approval = json!({ "id": "p", "isAutomatic": true, "approved": false, "reason": "Too late" });
    let call = json!({ "type": "tool-refund", "toolCallId": "c", "state": "output-denied", "input": {}, "approval": approval });
    assert_eq!(built, json!([call]));
}

#[test]
fn a_reset_drops_only_the_step_that_is_tried_again() {
    let kept = json!({ "type": "custom", "kind": "shop.note" });
    let built = parts(json!([
        kept,
        { "type": "start-step" },
        { "type": "text-start", "id": "0" },
        { "type": "text-delta", "id": "0", "delta": "Wrong" },
        { "type": "tool-input-start", "toolCallId": "c", "toolName": "update_cart" },
        { "type": "reset-step" },
        { "type": "text-start", "id": "0" },
        { "type": "text-delta", "id": "0", "delta": "Right" },
        { "type": "text-end", "id": "0" },
    ]));
    assert_eq!(built, json!([kept, { "type": "step-start" }, { "type": "text", "text": "Right", "state": "done" }]));
}

#[test]
fn a_custom_part_and_a_reasoning_file_are_kept_as_they_came() {
    let chunks = json!([
        { "type": "custom", "kind": "openai.compaction", "providerMetadata": { "openai": { "itemId": "1" } } },
        { "type": "reasoning-file", "mediaType": "image/png", "url": "data:image/png;base64,AAAA" },
    ]);
    assert_eq!(parts(chunks.clone()), chunks);
}
