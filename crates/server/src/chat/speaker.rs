//! Lets the assistant answer a message, unless a person has the conversation.

use std::sync::atomic::{AtomicBool, Ordering};

use aisle_assistant::{Assistant, BuiltIn, Responder};
use aisle_inbox::Speaker;
use aisle_protocol::{Chunk, Json, Message, Object, tools};
use aisle_tools::{ToolResources, TurnSetup};
use anyhow::Result;
use tokio::sync::mpsc::UnboundedSender;

use super::Chat;

pub struct Question {
    pub resources: ToolResources,
    pub setup: TurnSetup,
    pub conversation_id: String,
    /// It ends with the assistant message to write.
    pub history: Vec<Message>,
}

/// Sets `is_with_team` if the team follows the conversation, even if the turn is then stopped.
pub async fn answer(
    chat: &Chat,
    question: Question,
    chunks: UnboundedSender<Chunk>,
    is_with_team: &AtomicBool,
) -> Result<()> {
    let Question { resources, setup, conversation_id, mut history } = question;
    let point_to_feed = || {
        if !is_with_team.swap(true, Ordering::Relaxed) {
            let chunk = Chunk::data(tools::HAND_OVER, Json::of(&Object::default()));
            chunks.send(chunk.with("transient", Json::of(&true))).ok();
        }
    };
    let start = chat.inbox.begin_turn(&conversation_id, &mut history).await?;
    if start.has_feed {
        point_to_feed();
    }
    if start.speaker == Speaker::Nobody {
        return Ok(());
    }
    let tools = aisle_tools::offer(resources, setup, conversation_id, history).await?;
    let mut responder = Responder::new(&tools, chunks.clone());
    match start.speaker {
        _ if responder.is_halted() => {}
        Speaker::CartOnly => BuiltIn.reply(responder.muted()).await?,
        _ => chat.assistant.reply(&mut responder).await?,
    }
    responder.finish().await?;
    let turn = tools.turn();
    if let Some(reason) = turn.halt.person_wanted()
        && chat.inbox.ask(&turn.conversation_id, &reason, &turn.history).await?
    {
        point_to_feed();
    }
    Ok(())
}
