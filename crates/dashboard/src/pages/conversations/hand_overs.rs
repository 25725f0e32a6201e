//! Why a conversation was handed to a person, with what the shopper was not shown.

use aisle_api::conversations::{HandOver, Transcript, TranscriptBlock};
use serde_json::json;

use crate::prelude::*;

pub fn view(transcript: Transcript) -> Option<AnyView> {
    let Transcript { hand_overs, messages, .. } = transcript;
    let item = move |HandOver { message_id, reason, withheld, created_at }| {
        let blocks = messages.iter().filter(|message| message.id == message_id).flat_map(|message| &message.blocks);
        let calls = blocks.filter_map(|block| match block {
            TranscriptBlock::ToolCall { name, input, output, error } => {
                let result = output.clone().unwrap_or_else(|| json!({ "error": error }));
                let call = json!({ "input": input, "result": result });
                Some(html! { <p class="hint"><code>{name.clone()}</code></p> {json_block(name.clone(), &call)} })
            }
            _ => None,
        });
        let calls = Vec::from_iter(calls);
        let withheld = (!withheld.is_empty()).then(|| {
            html! { <p class="hint">{t!("hand-over-withheld")}</p> {code_block(t!("hand-over-withheld"), withheld)} }
        });
        html! {
            <div class="stack">
                <h3><bdi>{reason}</bdi></h3>
                <p class="hint">{time(created_at)}</p>
                {withheld}
                {calls}
            </div>
        }
    };
    (!hand_overs.is_empty()).then(|| card(t!("hand-overs")).about(t!("hand-overs-about")).body(each(hand_overs, item)))
}
