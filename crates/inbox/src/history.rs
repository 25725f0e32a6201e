//! Puts the team's messages among the others, for people and for the assistant.

use std::collections::HashMap;

use aisle_protocol::{Json, Message, Object, Part, ToolCall, ToolState, tools::PRODUCT_CAROUSEL};
use aisle_store::{Store, TeamMessage};
use anyhow::Result;
use serde_json::json;

use crate::cards::products_of;

/// `messages` with the team's in their places, as the shopper saw them.
pub async fn transcript(store: &Store, conversation_id: &str, messages: Vec<Message>) -> Result<Vec<Message>> {
    let mut following = by_reply(store.team_messages(conversation_id, 0).await?);
    let with_following = |message: Message| {
        let after = following.remove(&message.id).unwrap_or_default();
        [message].into_iter().chain(after)
    };
    Ok(messages.into_iter().flat_map(with_following).collect())
}

/// Adds what the team said to the replies that it followed, since an assistant reads pairs of a question and a reply.
pub fn tell_assistant(history: &mut [Message], team_messages: Vec<TeamMessage>) {
    let mut following = by_reply(team_messages);
    // The last message is being written, and must stay as it is stored.
    for reply in history.iter_mut().rev().skip(1) {
        for message in following.remove(&reply.id).unwrap_or_default() {
            let name = message.person().unwrap_or_default();
            reply.parts.push(Part::Other(Object::default().with_text("type", "step-start")));
            reply.parts.push(Part::text(&format!("[{name}, a person of the shop's team, wrote:] {}", message.text())));
            reply.parts.extend(cards_as_call(&message).map(Part::Tool));
            // Whatever the assistant had asked, "yes" no longer answers it.
            reply.metadata = None;
        }
    }
}

/// Assistants recall products from their calls, so "the second one" works for a person's cards too.
fn cards_as_call(message: &Message) -> Option<ToolCall> {
    let output = message.data(PRODUCT_CAROUSEL)?;
    let items =
        Vec::from_iter(products_of(message).iter().map(|product| json!({ "product_id": product.id, "pitch": "" })));
    Some(ToolCall {
        name: PRODUCT_CAROUSEL.to_owned(),
        id: format!("call_{}", message.id),
        dynamic: false,
        state: ToolState::OutputAvailable,
        input: Some(Json::of(&json!({ "items": items }))),
        output: Some(output.clone()),
        error: None,
        extra: Object::default(),
    })
}

fn by_reply(team_messages: Vec<TeamMessage>) -> HashMap<String, Vec<Message>> {
    let mut following = HashMap::<_, Vec<_>>::new();
    for TeamMessage { follows, message, .. } in team_messages {
        following.entry(follows).or_default().push(message);
    }
    following
}
