//! What a shopper's browser hears unasked: the team's messages, and how the conversation stands.

use std::time::Duration;

use aisle_api::inbox::{TakeOver, TakeOverState};
use aisle_common::clock::{millis, now};
use aisle_protocol::Message;
use anyhow::Result;
use serde::Serialize;
use tokio::{sync::watch, time::timeout};

use crate::{Inbox, Refusal, presence::Availability};

/// The browser then connects again, which checks its key and its customer's token again.
const LIFETIME: Duration = Duration::from_secs(10 * 60);
const MAX_FEEDS_PER_CONVERSATION: usize = 16;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Event<'a> {
    Message { number: u32, message: &'a Message },
    Status(&'a Status),
}

#[derive(Default, PartialEq, Serialize)]
struct Status {
    state: TakeOverState,
    /// Who has the conversation, or had it last.
    name: String,
    is_typing: bool,
    is_anyone_here: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    opens_at: Option<i64>,
    offers_email: bool,
    email: String,
    unread: u32,
}

pub struct Feed {
    inbox: Inbox,
    conversation_id: String,
    changes: watch::Receiver<()>,
    ends_at: i64,
    /// The number of the last message that the browser has.
    delivered: u32,
    take_over: TakeOver,
    /// `None` until the first events have gone.
    told: Option<Status>,
}

impl Inbox {
    /// The caller has checked that the conversation is this shopper's.
    pub fn feed(&self, conversation_id: &str, after: u32) -> Result<Feed, Refusal> {
        if self.changes.listener_count(conversation_id) >= MAX_FEEDS_PER_CONVERSATION {
            return Err(Refusal::TooManyFeeds);
        }
        Ok(Feed {
            inbox: self.clone(),
            conversation_id: conversation_id.to_owned(),
            changes: self.changes.listen(conversation_id),
            ends_at: now() + millis(LIFETIME),
            delivered: after,
            take_over: TakeOver::default(),
            told: None,
        })
    }
}

impl Feed {
    /// The JSON of the next events, which are none for a heartbeat. `None` ends the feed.
    pub async fn next(&mut self) -> Result<Option<Vec<String>>> {
        let (has_changed, max_age) = match &self.told {
            None => (true, 0),
            Some(told) if (!told.state.is_open() && told.unread == 0) || now() >= self.ends_at => return Ok(None),
            Some(_) => match timeout(self.time_to_next_status(), self.changes.changed()).await {
                Ok(Err(_)) => return Ok(None),
                woken => (woken.is_ok(), millis(self.inbox.timing.heartbeat)),
            },
        };
        let (store, mut events) = (&self.inbox.store, Vec::new());
        if has_changed {
            self.take_over =
                store.take_over(&self.conversation_id).await?.filter(|it| !it.has_left).unwrap_or_default();
        }
        if self.take_over.sent > self.delivered {
            for stored in store.team_messages(&self.conversation_id, self.delivered).await? {
                events
                    .push(serde_json::to_string(&Event::Message { number: stored.number, message: &stored.message })?);
                self.delivered = stored.number;
            }
        }
        let status = self.status(self.inbox.presence.read_after(store, now() - max_age).await?);
        if self.told.as_ref() != Some(&status) {
            events.push(serde_json::to_string(&Event::Status(&status))?);
        }
        self.told = Some(status);
        Ok(Some(events))
    }

    fn status(&self, Availability { is_anyone_here, opens_at }: Availability) -> Status {
        let TakeOver { state, person, person_typing_until, email, sent, read, .. } = &self.take_over;
        let is_late = self.late_at().is_some_and(|time| now() >= time);
        Status {
            state: *state,
            name: person.name.clone(),
            is_typing: *state == TakeOverState::Taken && now() < *person_typing_until,
            is_anyone_here,
            opens_at,
            offers_email: state.is_open() && (is_late || (*state == TakeOverState::Waiting && !is_anyone_here)),
            email: email.clone(),
            unread: sent.saturating_sub(*read),
        }
    }

    fn late_at(&self) -> Option<i64> {
        let since = self.take_over.unanswered_since;
        (since > 0).then(|| since + millis(self.inbox.timing.unanswered))
    }

    /// The status also changes with no write: typing lapses, and an answer becomes late.
    fn time_to_next_status(&self) -> Duration {
        let (now, times) = (now(), self.late_at().into_iter().chain([self.take_over.person_typing_until]));
        let waits = times.filter(|time| *time > now).map(|time| Duration::from_millis(time.abs_diff(now)));
        waits.fold(self.inbox.timing.heartbeat, Duration::min)
    }
}
