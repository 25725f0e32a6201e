//! What the team reads and does.

use std::time::Duration;

use aisle_api::{
    Problem,
    inbox::{self, LiveConversation, NewReply, Note, Person, TakeOver, TakeOverState},
    mail::MailServer,
};
use aisle_catalog::Catalog;
use aisle_common::{
    clock::{millis, now},
    token,
};
use aisle_protocol::{Json, Message, Object, Part, Role, tools};
use aisle_store::InsightEvent;
use anyhow::Result;
use tokio::time::{Instant, timeout_at};

use crate::{
    Inbox, Refusal, TYPING, cards, changes,
    history::transcript,
    shopper::{latest_question, metadata_of},
};

/// Under the 30 seconds after which many proxies give up.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
/// A transcript is loaded whole.
const MAX_MESSAGES: u32 = 2000;

impl Inbox {
    /// The inbox, once it has changed since `after`. `is_present` counts the reader as there for shoppers.
    pub async fn list(&self, after: Option<i64>, is_present: bool) -> Result<inbox::Inbox> {
        if is_present {
            self.presence.note_watching(&self.store).await?;
        }
        if after.is_some() {
            let (mut changes, deadline) = (self.changes.listen(changes::ANY), Instant::now() + LONGEST_WAIT);
            while after == Some(self.store.last_inbox_change().await?)
                && let Ok(Ok(())) = timeout_at(deadline, changes.changed()).await
            {}
        }
        self.store.inbox().await
    }

    /// A conversation, once its take-over has changed since `after`.
    pub async fn read(&self, id: &str, after: Option<i64>) -> Result<LiveConversation, Refusal> {
        let holder = self.store.holder(id).await?.filter(|holder| !holder.is_playground);
        let customer_id = holder.ok_or(Refusal::NoConversation)?.customer_id;
        let mut take_over = self.wait_for_change(id, after).await?;
        let stored = self.store.messages(id, i64::MAX).await?.into_iter().map(|stored| stored.message);
        let messages = transcript(&self.store, id, stored.collect()).await?;
        take_over.page = take_over.page.or_else(|| metadata_of(latest_question(&messages)?).page);
        take_over.cart = take_over.cart.or_else(|| {
            let calls = messages.iter().flat_map(Message::calls).filter(|call| tools::is_cart(&call.name));
            calls.filter_map(|call| call.output.as_ref()?.read().ok()).next_back()
        });
        Ok(LiveConversation {
            is_shopper_typing: now() < take_over.shopper_typing_until,
            notes: self.store.team_notes(id).await?,
            sends_email: !self.store.setting::<MailServer>().await?.host.is_empty(),
            take_over,
            messages,
            customer_id,
        })
    }

    async fn wait_for_change(&self, id: &str, after: Option<i64>) -> Result<TakeOver> {
        let (mut changes, deadline) = (self.changes.listen(id), Instant::now() + LONGEST_WAIT);
        loop {
            let blank = || TakeOver { conversation_id: id.to_owned(), ..TakeOver::default() };
            let take_over = self.store.take_over(id).await?.unwrap_or_else(blank);
            // Typing lapses with no write.
            let typing = u64::try_from(take_over.shopper_typing_until - now()).ok().map(Duration::from_millis);
            let deadline = typing.map_or(deadline, |typing| deadline.min(Instant::now() + typing));
            if after != Some(take_over.change) || !matches!(timeout_at(deadline, changes.changed()).await, Ok(Ok(()))) {
                return Ok(take_over);
            }
        }
    }

    /// Takes a conversation, hands it back or closes it. Unless `overrides`, it is refused if another person has it.
    pub async fn set_state(
        &self,
        id: &str,
        person: &Person,
        state: TakeOverState,
        overrides: bool,
    ) -> Result<TakeOver, Refusal> {
        let mut locked = self.lock(id).await?;
        if !overrides {
            check_free(&locked.take_over, person)?;
        }
        match state {
            TakeOverState::Taken => take(&mut locked.take_over, person),
            _ => (locked.take_over.state, locked.take_over.unanswered_since) = (state, 0),
        }
        let take_over = self.commit(locked).await?;
        if !state.is_open() {
            self.store.mark_for_person(id, "").await?;
        }
        Ok(take_over)
    }

    /// Sends a message, and takes the conversation if nobody has it. `origin` is this server's.
    pub async fn reply(
        &self,
        id: &str,
        person: &Person,
        reply: &NewReply,
        catalog: &Catalog,
        origin: &str,
    ) -> Result<Message, Refusal> {
        let latest = Vec::from_iter(self.store.messages(id, 2).await?.into_iter().map(|stored| stored.message));
        let cart = latest_question(&latest).and_then(|asked| metadata_of(asked).cart);
        let has_cart = cart.is_some_and(|cart| catalog.ids().fit(&cart));
        let text = (!reply.text.is_empty()).then(|| Part::text(&with_hard_breaks(&reply.text)));
        let message = Message {
            // A hash, since the id also names a tool call for models.
            id: if reply.id.is_empty() { token::id() } else { token::hash(&reply.id)[..32].to_owned() },
            role: Role::Assistant,
            metadata: Some(Json::of(&Object::default().with_text("person", &person.name))),
            parts: text.into_iter().chain(cards::carousel(catalog, &reply.product_ids, origin, has_cart)?).collect(),
        };

        let mut locked = self.lock(id).await?;
        if let Some(sent_before) = locked.message(&message.id).await? {
            return Ok(sent_before);
        }
        check_free(&locked.take_over, person)?;
        if locked.take_over.sent >= MAX_MESSAGES {
            let why = format!("A conversation holds {MAX_MESSAGES} of the team's messages.");
            return Err(Problem::new("too-many", why).quoting(MAX_MESSAGES).into());
        }
        take(&mut locked.take_over, person);
        (locked.take_over.unanswered_since, locked.take_over.person_typing_until) = (0, 0);
        locked.add_message(latest.last().map_or("", |reply| &reply.id), &message).await?;
        self.queue_unseen_replies(&mut locked).await?;
        let take_over = self.commit(locked).await?;
        // With no reason, the person came unasked and nobody waited.
        if take_over.sent == 1 && !take_over.reason.is_empty() {
            self.store.record_event(id, InsightEvent::PersonReply { waited_ms: now() - take_over.asked_at }).await?;
        }
        Ok(message)
    }

    pub async fn add_note(&self, id: &str, person: &Person, text: String) -> Result<Note, Refusal> {
        let note = Note { author: person.name.clone(), text, created_at: now() };
        let mut locked = self.lock(id).await?;
        locked.add_note(&note).await?;
        self.commit(locked).await?;
        Ok(note)
    }

    /// Shows the shopper that the person who has the conversation is typing.
    pub async fn note_typing(&self, id: &str, person: &Person) -> Result<(), Refusal> {
        let mut locked = self.lock(id).await?;
        let take_over = &mut locked.take_over;
        if take_over.state == TakeOverState::Taken && take_over.person.id == person.id {
            (take_over.person_active_at, take_over.person_typing_until) = (now(), now() + millis(TYPING));
            self.commit(locked).await?;
        }
        Ok(())
    }

    /// Takes a conversation that was marked as handled out of the queue.
    pub async fn leave_queue(&self, id: &str) -> Result<(), Refusal> {
        let mut locked = self.lock(id).await?;
        if locked.take_over.state == TakeOverState::Waiting {
            (locked.take_over.state, locked.take_over.unanswered_since) = (TakeOverState::Closed, 0);
            self.commit(locked).await?;
        }
        Ok(())
    }
}

fn check_free(take_over: &TakeOver, person: &Person) -> Result<(), Refusal> {
    if take_over.state == TakeOverState::Taken && take_over.person.id != person.id {
        return Err(Refusal::Taken(take_over.person.name.clone()));
    }
    Ok(())
}

fn take(take_over: &mut TakeOver, person: &Person) {
    if !take_over.state.is_open() {
        (take_over.asked_at, take_over.reason) = (now(), String::new());
    }
    (take_over.state, take_over.person, take_over.person_active_at) = (TakeOverState::Taken, person.clone(), now());
}

/// Markdown would join the lines of an address into one.
fn with_hard_breaks(text: &str) -> String {
    let paragraphs = text.replace("\r\n", "\n");
    Vec::from_iter(paragraphs.split("\n\n").map(|paragraph| paragraph.replace('\n', "  \n"))).join("\n\n")
}
