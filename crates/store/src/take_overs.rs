//! Conversations that a person takes over, with the team's messages and notes.

use aisle_api::inbox::{Inbox, Note, TakeOver};
use aisle_common::clock::now;
use aisle_protocol::Message;
use anyhow::Result;
use serde::de::DeserializeOwned;
use sqlx::{query, query_as, query_scalar};

use crate::{Connection, Store, name_of};

const INBOX_LENGTH: i64 = 200;

pub struct TeamMessage {
    /// From 1, without gaps.
    pub number: u32,
    /// The id of the reply that it comes after.
    pub follows: String,
    pub message: Message,
}

/// A transaction that holds the site's inbox, across replicas. Dropping it rolls back. Make no other call to the store
/// meanwhile, since that may wait for this connection.
pub struct LockedTakeOver {
    pub(crate) transaction: Box<Connection>,
    pub(crate) site: String,
    pub take_over: TakeOver,
}

impl Store {
    /// A conversation that had no take-over gets a closed one. `None` unless it is a shopper's conversation.
    pub async fn lock_take_over(&self, conversation_id: &str) -> Result<Option<LockedTakeOver>> {
        let mut transaction = self.writers.begin().await?;
        let change = query_scalar(
            "INSERT INTO inboxes (site_id, last_change) VALUES ($1, 1)
             ON CONFLICT (site_id) DO UPDATE SET last_change = inboxes.last_change + 1 RETURNING last_change",
        );
        let change: i64 = change.bind(&self.site).fetch_one(&mut *transaction).await?;
        let body = query_scalar(
            "INSERT INTO take_overs (site_id, conversation_id, state, asked_at, last_change, body)
             SELECT site_id, id, 'closed', 0, $3, '{}' FROM conversations
             WHERE site_id = $1 AND id = $2 AND is_playground = 0
             ON CONFLICT (site_id, conversation_id) DO UPDATE SET last_change = $3 RETURNING body",
        );
        let body: Option<String> =
            body.bind(&self.site).bind(conversation_id).bind(change).fetch_optional(&mut *transaction).await?;
        let Some(body) = body else { return Ok(None) };
        let take_over =
            TakeOver { conversation_id: conversation_id.to_owned(), change, ..serde_json::from_str(&body)? };
        Ok(Some(LockedTakeOver { transaction, site: self.site.clone(), take_over }))
    }

    pub async fn take_over(&self, conversation_id: &str) -> Result<Option<TakeOver>> {
        let body = query_scalar("SELECT body FROM take_overs WHERE site_id = $1 AND conversation_id = $2");
        Ok(read_all(body.bind(&self.site).bind(conversation_id).fetch_all(&self.readers).await?)?.pop())
    }

    pub async fn inbox(&self) -> Result<Inbox> {
        // The number comes first, so that the list is at least as new.
        let change = self.last_inbox_change().await?;
        let bodies = query_scalar(
            "SELECT body FROM take_overs WHERE site_id = $1 AND state IN ('taken', 'waiting')
             ORDER BY state, asked_at LIMIT $2",
        );
        let conversations = read_all(bodies.bind(&self.site).bind(INBOX_LENGTH).fetch_all(&self.readers).await?)?;
        let count = query_scalar("SELECT COUNT(*) FROM take_overs WHERE site_id = $1 AND state = 'waiting'");
        Ok(Inbox { change, waiting_count: count.bind(&self.site).fetch_one(&self.readers).await?, conversations })
    }

    pub async fn last_inbox_change(&self) -> Result<i64> {
        let change = query_scalar("SELECT last_change FROM inboxes WHERE site_id = $1");
        Ok(change.bind(&self.site).fetch_optional(&self.readers).await?.unwrap_or(0))
    }

    /// Gives the inbox a new number, for when a conversation has been deleted from it.
    pub async fn note_inbox_change(&self) -> Result<()> {
        let raise = query("UPDATE inboxes SET last_change = last_change + 1 WHERE site_id = $1");
        raise.bind(&self.site).execute(&self.writers).await?;
        Ok(())
    }

    /// The conversations whose take-over has changed since the inbox had that number.
    pub async fn changed_take_overs(&self, after: i64) -> Result<Vec<String>> {
        let ids = query_scalar("SELECT conversation_id FROM take_overs WHERE site_id = $1 AND last_change > $2");
        Ok(ids.bind(&self.site).bind(after).fetch_all(&self.readers).await?)
    }

    pub async fn inbox_watched_at(&self) -> Result<i64> {
        let time = query_scalar("SELECT watched_at FROM inboxes WHERE site_id = $1");
        Ok(time.bind(&self.site).fetch_optional(&self.readers).await?.unwrap_or(0))
    }

    pub async fn note_inbox_watched(&self) -> Result<()> {
        let note = query(
            "INSERT INTO inboxes (site_id, watched_at) VALUES ($1, $2) ON CONFLICT (site_id) DO UPDATE SET watched_at = $2",
        );
        note.bind(&self.site).bind(now()).execute(&self.writers).await?;
        Ok(())
    }

    /// Those with a number above `after`, in order.
    pub async fn team_messages(&self, conversation_id: &str, after: u32) -> Result<Vec<TeamMessage>> {
        let rows = query_as(
            "SELECT number, follows, body FROM team_messages
             WHERE site_id = $1 AND conversation_id = $2 AND number > $3 ORDER BY number",
        );
        let rows: Vec<(i64, String, String)> =
            rows.bind(&self.site).bind(conversation_id).bind(i64::from(after)).fetch_all(&self.readers).await?;
        let read = |(number, follows, body): (i64, String, String)| {
            Ok(TeamMessage { number: number.try_into()?, follows, message: serde_json::from_str(&body)? })
        };
        rows.into_iter().map(read).collect()
    }

    pub async fn team_notes(&self, conversation_id: &str) -> Result<Vec<Note>> {
        let bodies =
            query_scalar("SELECT body FROM team_notes WHERE site_id = $1 AND conversation_id = $2 ORDER BY number");
        read_all(bodies.bind(&self.site).bind(conversation_id).fetch_all(&self.readers).await?)
    }
}

impl LockedTakeOver {
    pub async fn message(&mut self, id: &str) -> Result<Option<Message>> {
        let body =
            query_scalar("SELECT body FROM team_messages WHERE site_id = $1 AND conversation_id = $2 AND id = $3");
        let body = body.bind(&self.site).bind(&self.take_over.conversation_id).bind(id);
        Ok(read_all(body.fetch_all(&mut *self.transaction).await?)?.pop())
    }

    pub async fn add_message(&mut self, follows: &str, message: &Message) -> Result<()> {
        self.take_over.sent += 1;
        query(
            "INSERT INTO team_messages (site_id, conversation_id, number, id, follows, body)
             VALUES ($1, $2, $3, $4, $5, $6)",
        )
        .bind(&self.site)
        .bind(&self.take_over.conversation_id)
        .bind(i64::from(self.take_over.sent))
        .bind(&message.id)
        .bind(follows)
        .bind(serde_json::to_string(message)?)
        .execute(&mut *self.transaction)
        .await?;
        Ok(())
    }

    pub async fn add_note(&mut self, note: &Note) -> Result<()> {
        let add = query("INSERT INTO team_notes (site_id, conversation_id, number, body) VALUES ($1, $2, $3, $4)");
        let add = add.bind(&self.site).bind(&self.take_over.conversation_id).bind(self.take_over.change);
        add.bind(serde_json::to_string(note)?).execute(&mut *self.transaction).await?;
        Ok(())
    }

    pub async fn commit(mut self) -> Result<TakeOver> {
        query("UPDATE take_overs SET state = $3, asked_at = $4, body = $5 WHERE site_id = $1 AND conversation_id = $2")
            .bind(&self.site)
            .bind(&self.take_over.conversation_id)
            .bind(name_of(self.take_over.state))
            .bind(self.take_over.asked_at)
            .bind(serde_json::to_string(&self.take_over)?)
            .execute(&mut *self.transaction)
            .await?;
        self.transaction.commit().await?;
        Ok(self.take_over)
    }
}

fn read_all<T: DeserializeOwned>(bodies: Vec<String>) -> Result<Vec<T>> {
    bodies.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
}
