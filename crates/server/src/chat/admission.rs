//! Decides, under the conversation's lock, whether a request is new or a repeat, and stores its message or tool
//! outputs.

use std::time::Duration;

use aisle_api::agents::Capability;
use aisle_common::token;
use aisle_protocol::{
    Json, Message,
    questions::{Outcome, Status},
    tools,
};
use aisle_store::{Files, LockedConversation, NewTurn, StoredMessage, Turn, TurnState};
use aisle_tools::TurnSetup;
use anyhow::Result;

use super::{
    Chat, Refusal, VisitorQuota, claim,
    request::{Output, Request, check_id},
};

/// How many of the latest messages an assistant sees.
pub const HISTORY_LENGTH: i64 = 40;
/// A conversation's length is limited because its summary and transcript load all of it.
const MAX_MESSAGES: i64 = 2000;
/// Only this many of a request's last outputs are considered, since a message waits for its client only a few times.
const RECENT_OUTPUTS: usize = 8;

pub enum Admission {
    /// `history` ends with the assistant message to write.
    Run {
        turn_id: String,
        history: Vec<Message>,
    },
    /// Nothing was committed: this turn must be stopped first.
    Busy {
        turn_id: String,
    },
    Replay {
        turn_id: String,
    },
    NothingNew,
    UnknownConversation,
}

pub async fn admit(
    chat: &Chat,
    setup: &TurnSetup,
    request: &Request,
    quota: Option<VisitorQuota>,
) -> Result<Admission, Refusal> {
    let takes_files = setup.version.spec.capabilities.contains(&Capability::FileUpload);
    let files = request.message.as_ref().map(|message| super::files::read(message, &request.files, takes_files));
    let files = files.transpose()?.unwrap_or_default();
    let customer_id = setup.customer.as_ref().map(|customer| customer.id.as_str());
    let requester = claim::holder(request.key.as_deref(), customer_id, setup.is_playground);
    let store = &chat.store;
    let mut conversation = store.lock_conversation(&request.conversation_id, &requester, &setup.version.id).await?;
    claim::check(&conversation.holder, &requester)?;

    let mut latest = if conversation.is_new { None } else { conversation.latest_turn().await? };
    // Under load a lease can lapse while its turn still runs here.
    if let Some(turn) = latest.as_ref().filter(|turn| turn.is_abandoned && chat.live(&turn.id).is_none()) {
        conversation.end_turn(&turn.id, TurnState::Failed).await?;
        latest = conversation.latest_turn().await?;
    }
    let mut pending = PendingAdmission { conversation, latest, lease: chat.timing.lease };
    let admission = match request.message.clone() {
        Some(message) => pending.user_message(message, &files, &request.outputs, quota).await?,
        None if pending.conversation.is_new => return Ok(Admission::UnknownConversation),
        None => pending.follow_up(&request.outputs).await?,
    };
    if matches!(admission, Admission::Run { .. }) {
        pending.conversation.record(&setup.version.id, &requester.customer_id).await?;
    }
    pending.conversation.commit().await?;
    Ok(admission)
}

struct PendingAdmission {
    conversation: LockedConversation,
    latest: Option<Turn>,
    lease: Duration,
}

impl PendingAdmission {
    async fn user_message(
        &mut self,
        message: Message,
        files: &Files,
        outputs: &[Output],
        quota: Option<VisitorQuota>,
    ) -> Result<Admission, Refusal> {
        let cause = format!("message {}", message.id);
        if self.latest.is_some()
            && let Some(turn) = self.conversation.turn_caused_by(&cause).await?
        {
            return Ok(self.repeat(turn).await?);
        }
        quota.iter().try_for_each(VisitorQuota::spend_message)?;
        if let Some(turn) = self.latest.take().filter(|turn| turn.state == TurnState::Running) {
            return Ok(Admission::Busy { turn_id: turn.id });
        }
        let mut history =
            if self.conversation.is_new { Vec::new() } else { self.conversation.messages(HISTORY_LENGTH).await? };
        let position = history.last().map_or(0, |last| last.position + 1);
        if position >= MAX_MESSAGES {
            return Err(Refusal::TooLarge(format!("A conversation holds {MAX_MESSAGES} messages. Start a new one.")));
        }
        if let Some(last) = history.last_mut().filter(|last| last.message.calls().any(|call| call.is_open())) {
            settle(&mut last.message, outputs);
            self.conversation.put_message(last).await?;
        }
        if !history.is_empty() {
            self.conversation.delete_turn_data().await?;
        }
        if !files.is_empty() {
            self.conversation.put_turn_data(files).await?;
        }
        let asked = StoredMessage { position, message };
        self.conversation.put_message(&asked).await?;
        history.push(asked);

        let message = Message::assistant(&token::id());
        Ok(self.run(&cause, history, StoredMessage { position: position + 1, message }).await?)
    }

    async fn follow_up(&mut self, outputs: &[Output]) -> Result<Admission> {
        let cause_of = |output: &Output| format!("output {}", output.call_id);
        let recent = || outputs.iter().rev().take(RECENT_OUTPUTS);
        let mut history = self.conversation.messages(HISTORY_LENGTH).await?;
        // A running turn's stored message has no open calls, so outputs cannot start a second turn meanwhile.
        if let Some(mut last) = history.pop() {
            let is_awaited =
                |output: &&Output| last.message.calls().any(|call| call.id == output.call_id && call.is_open());
            if let Some(cause) = recent().find(is_awaited).map(cause_of) {
                settle(&mut last.message, outputs);
                return self.run(&cause, history, last).await;
            }
        }
        for output in recent().filter(|output| check_id("call", &output.call_id).is_ok()) {
            if let Some(turn) = self.conversation.turn_caused_by(&cause_of(output)).await? {
                return self.repeat(turn).await;
            }
        }
        Ok(Admission::NothingNew)
    }

    /// Handles a repeated request. The latest turn runs again from its start if it failed. Any other turn is replayed.
    async fn repeat(&mut self, turn: Turn) -> Result<Admission> {
        let is_latest = self.latest.as_ref().is_some_and(|latest| latest.id == turn.id);
        if turn.state != TurnState::Failed || !is_latest {
            return Ok(Admission::Replay { turn_id: turn.id });
        }
        let message = self.conversation.message_before(&turn.id).await?;
        let mut history = self.conversation.messages(HISTORY_LENGTH).await?;
        history.retain(|earlier| earlier.position < message.position);
        self.run(&turn.cause, history, message).await
    }

    async fn run(&mut self, cause: &str, earlier: Vec<StoredMessage>, message: StoredMessage) -> Result<Admission> {
        let turn_id = self.conversation.begin_turn(NewTurn { cause, message: &message, lease: self.lease }).await?;
        let history = earlier.into_iter().chain([message]).map(|stored| stored.message).collect();
        Ok(Admission::Run { turn_id, history })
    }
}

/// Gives every open call a result, since models reject a history with an open call. Outputs from the client are
/// accepted only for client tools.
fn settle(message: &mut Message, outputs: &[Output]) {
    for call in message.calls_mut().filter(|call| call.is_open()) {
        let sent = outputs.iter().find(|output| output.call_id == call.id);
        call.settle(match (call.name.as_str(), sent) {
            (tools::CLARIFYING_QUESTIONS | tools::UPDATE_CART | tools::CHANGE_CART, Some(output)) => {
                output.result.clone()
            }
            (tools::CLARIFYING_QUESTIONS, None) => Ok(Json::of(&Outcome::from(Status::SetAside))),
            _ => Err("The conversation moved on before this call had a result.".to_owned()),
        });
    }
}
