//! What a shopper's messages and browser do to a take-over.

use aisle_api::{
    Check, Problem,
    inbox::{TakeOver, TakeOverState, TeamHours},
    mail::mailbox,
};
use aisle_common::{
    clock::{millis, now},
    text::clip,
};
use aisle_protocol::{Json, Message, Metadata, Page, Role, cart::Cart, tools};
use aisle_store::{InsightEvent, LockedTakeOver};
use anyhow::Result;
use serde::Deserialize;

use crate::{Inbox, Refusal, TYPING, alerts::Occasion, history};

const LATEST_TEXT_LENGTH: usize = 300;
const MAX_CONTEXT_BYTES: usize = 64 * 1024;

/// Who answers a shopper's message.
#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Assistant,
    /// A person has the conversation, so a tap on "Add to cart" is carried out without a word.
    CartOnly,
    Nobody,
}

pub struct TurnStart {
    pub speaker: Speaker,
    /// Whether the browser should follow the feed.
    pub has_feed: bool,
}

/// What a shopper's browser posts. Each field stands alone.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Signal {
    typing: bool,
    /// The number of the last message that the shopper has seen.
    read: u32,
    email: Option<String>,
    page: Option<Page>,
    cart: Option<Cart>,
}

impl Signal {
    /// Typing and reading limit themselves, since they write only what is new.
    pub fn counts_as_request(&self) -> bool {
        self.email.is_some() || self.page.is_some() || self.cart.is_some()
    }

    fn apply(&self, take_over: &mut TakeOver) {
        if self.typing && take_over.state.is_open() && take_over.shopper_typing_until < now() + millis(TYPING) * 2 / 3 {
            take_over.shopper_typing_until = now() + millis(TYPING);
        }
        take_over.read = take_over.read.max(self.read.min(take_over.sent));
        self.email.iter().for_each(|email| take_over.email.clone_from(email));
        take_over.page = self.page.clone().or(take_over.page.take());
        take_over.cart = self.cart.clone().or(take_over.cart.take());
    }
}

impl Check for Signal {
    fn check(&mut self) -> Result<(), Problem> {
        if Json::of(&(&self.page, &self.cart)).as_str().len() > MAX_CONTEXT_BYTES {
            return Err(Problem::new(
                "too-large",
                format!("The page and the cart can take {MAX_CONTEXT_BYTES} bytes."),
            ));
        }
        self.email.iter_mut().try_for_each(|email| mailbox("email", email))
    }
}

impl Inbox {
    /// Shows the team a message that is stored, and adds what they said to `history`, which ends with the reply to write.
    pub async fn begin_turn(&self, conversation_id: &str, history: &mut [Message]) -> Result<TurnStart> {
        let mut start = TurnStart { speaker: Speaker::Assistant, has_feed: false };
        let Some(asked) = latest_question(history).cloned() else { return Ok(start) };
        if asked.data(tools::PERSON_REQUEST).is_some() {
            let reason = "The shopper asked for a person.";
            self.store.mark_for_person(conversation_id, reason).await?;
            if self.ask(conversation_id, reason, history).await? {
                return Ok(TurnStart { speaker: Speaker::Nobody, has_feed: true });
            }
        }
        // A first message has no take-over, and so waits for no query.
        let found = if history.len() > 2 { self.store.take_over(conversation_id).await? } else { None };
        let Some(mut take_over) = found else { return Ok(start) };
        if take_over.sent > 0 {
            history::tell_assistant(history, self.store.team_messages(conversation_id, 0).await?);
        }
        if take_over.state.is_open() {
            take_over = self.note_message(take_over, &asked).await?;
        }
        start.has_feed = take_over.state.is_open() || take_over.read < take_over.sent;
        if take_over.state == TakeOverState::Taken {
            start.speaker = if asked.add_to_cart_request().is_some() { Speaker::CartOnly } else { Speaker::Nobody };
        }
        Ok(start)
    }

    /// Shows the team a reply that is now stored.
    pub async fn end_turn(&self, conversation_id: &str) -> Result<()> {
        if let Some(locked) = self.store.lock_take_over(conversation_id).await? {
            self.commit(locked).await?;
        }
        Ok(())
    }

    /// Puts the conversation in the queue, unless it is in the inbox already. False if the shop offers no person.
    pub async fn ask(&self, conversation_id: &str, reason: &str, history: &[Message]) -> Result<bool> {
        self.store.record_event(conversation_id, InsightEvent::HandOver).await?;
        if !self.store.setting::<TeamHours>().await?.offers_person {
            return Ok(false);
        }
        let recipients = self.recipients().await?;
        let Some(mut locked) = self.store.lock_take_over(conversation_id).await? else { return Ok(false) };
        // The words of the button say nothing of what the shopper needs.
        let own_words =
            |message: &&Message| message.role == Role::User && message.data(tools::PERSON_REQUEST).is_none();
        if let Some(asked) = history.iter().rfind(own_words).or(latest_question(history)) {
            note_text(&mut locked.take_over, asked);
        }
        if !locked.take_over.state.is_open() {
            join_queue(&mut locked.take_over, reason);
            recipients.alert(&mut locked, Occasion::Waiting).await?;
        }
        self.commit(locked).await.map(|_| true)
    }

    async fn note_message(&self, known: TakeOver, asked: &Message) -> Result<TakeOver> {
        let is_abandoned = |take_over: &TakeOver| {
            take_over.state == TakeOverState::Taken
                && now() >= take_over.person_active_at + millis(self.timing.abandoned)
        };
        let recipients = if is_abandoned(&known) { Some(self.recipients().await?) } else { None };
        let Some(mut locked) = self.store.lock_take_over(&known.conversation_id).await? else { return Ok(known) };
        note_text(&mut locked.take_over, asked);
        if locked.take_over.unanswered_since == 0 && asked.add_to_cart_request().is_none() {
            locked.take_over.unanswered_since = now();
        }
        if let Some(recipients) = recipients.filter(|_| is_abandoned(&locked.take_over)) {
            let reason = format!("The shopper wrote again, and {} has been away.", locked.take_over.person.name);
            join_queue(&mut locked.take_over, &reason);
            recipients.alert(&mut locked, Occasion::Waiting).await?;
        }
        self.commit(locked).await
    }

    /// The caller has checked that the conversation is this shopper's.
    pub async fn signal(&self, conversation_id: &str, signal: &Signal) -> Result<(), Refusal> {
        let known = self.store.take_over(conversation_id).await?.ok_or(Refusal::NoConversation)?;
        let mut changed = known.clone();
        signal.apply(&mut changed);
        if changed == known {
            return Ok(());
        }
        let recipients = if signal.email.is_some() { Some(self.recipients().await?) } else { None };
        let mut locked = self.lock(conversation_id).await?;
        let had_email = !locked.take_over.email.is_empty();
        signal.apply(&mut locked.take_over);
        if let Some(recipients) = recipients.filter(|_| !had_email) {
            recipients.alert(&mut locked, Occasion::LeftEmail).await?;
            self.queue_unseen_replies(&mut locked).await?;
        }
        self.commit(locked).await?;
        Ok(())
    }

    /// The shopper can no longer open the conversation. With no address to answer, there is nothing left to wait for.
    pub async fn note_leaving(&self, conversation_id: &str) -> Result<()> {
        if self.store.take_over(conversation_id).await?.is_some()
            && let Some(mut locked) = self.store.lock_take_over(conversation_id).await?
        {
            let LockedTakeOver { take_over, .. } = &mut locked;
            take_over.has_left = true;
            if take_over.state == TakeOverState::Waiting && take_over.email.is_empty() {
                take_over.state = TakeOverState::Closed;
            }
            self.commit(locked).await?;
        }
        Ok(())
    }
}

pub fn latest_question(history: &[Message]) -> Option<&Message> {
    history.iter().rfind(|message| message.role == Role::User)
}

pub fn metadata_of(message: &Message) -> Metadata {
    message.metadata.as_ref().and_then(|json| json.read().ok()).unwrap_or_default()
}

fn join_queue(take_over: &mut TakeOver, reason: &str) {
    (take_over.state, take_over.reason) = (TakeOverState::Waiting, reason.to_owned());
    (take_over.asked_at, take_over.unanswered_since) = (now(), now());
}

fn note_text(take_over: &mut TakeOver, asked: &Message) {
    let text = Vec::from_iter(asked.text().split_whitespace()).join(" ");
    (take_over.latest_text, take_over.latest_text_at) = (clip(&text, LATEST_TEXT_LENGTH).to_owned(), now());
    take_over.page = metadata_of(asked).page.or(take_over.page.take());
    take_over.shopper_typing_until = 0;
}
