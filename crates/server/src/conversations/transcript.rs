//! Reads a whole conversation.

use aisle_api::conversations::{Transcript, TranscriptBlock, TranscriptMessage};
use aisle_protocol::{AddToCartRequest, Json, Message, Part, Role, tools};
use aisle_store::Store;
use anyhow::Result;
use serde_json::Value;

use super::summary;

/// The messages in the widget's format. A reply is empty until it has ended.
pub async fn messages(store: &Store, id: &str) -> Result<Vec<Message>> {
    Ok(store.messages(id, i64::MAX).await?.into_iter().map(|stored| stored.message).collect())
}

/// `None` unless it is a shopper's conversation on this site.
pub async fn transcript(store: &Store, id: &str) -> Result<Option<Transcript>> {
    let messages = messages(store, id).await?;
    let conversation = store.conversation(id, &summary::of(&messages)).await?;
    let messages = aisle_inbox::transcript(store, id, messages).await?;
    let (messages, hand_overs) = (messages.into_iter().map(blocks).collect(), store.hand_overs(id).await?);
    Ok(conversation.map(|conversation| Transcript { conversation, messages, hand_overs }))
}

fn blocks(message: Message) -> TranscriptMessage {
    let role = if message.role == Role::User { "user" } else { "assistant" }.to_owned();
    let person = message.person().filter(|_| message.role == Role::Assistant);
    TranscriptMessage { id: message.id, role, person, blocks: message.parts.into_iter().filter_map(block).collect() }
}

fn block(part: Part) -> Option<TranscriptBlock> {
    let value = |json: Json| serde_json::from_str::<Value>(json.as_str()).unwrap_or_default();
    Some(match part {
        Part::Text(prose) => TranscriptBlock::Text { text: prose.text },
        Part::Data(data) if data.name == tools::ADD_TO_CART_REQUEST => {
            let AddToCartRequest { product_id, variant_id, variant_label } = data.data.read().ok()?;
            TranscriptBlock::AddToCartRequest { product_id, variant_id, variant_label }
        }
        Part::Data(data) => TranscriptBlock::Data { name: data.name, data: value(data.data) },
        Part::Tool(call) => TranscriptBlock::ToolCall {
            name: call.name,
            input: call.input.map(value).unwrap_or_default(),
            output: call.output.map(value),
            error: call.error,
        },
        _ => {
            let file = part.other("file")?;
            TranscriptBlock::File { filename: file.text("filename")?, media_type: file.text("mediaType")? }
        }
    })
}
