//! Conversations and their messages.

use aisle_common::clock::now;
use aisle_protocol::Message;
use anyhow::Result;
use sqlx::{query, query_as};

use crate::{Connection, Store};

pub struct StoredMessage {
    pub position: i64,
    pub message: Message,
}

/// A transaction that holds one conversation's lock, across replicas. Dropping it rolls back.
pub struct LockedConversation {
    pub(crate) transaction: Box<Connection>,
    pub(crate) site: String,
    pub(crate) id: String,
    pub holder: ConversationOwner,
    /// Whether this transaction created the conversation, which then has no messages or turns.
    pub is_new: bool,
    version_id: String,
}

/// Who may access a conversation.
#[derive(Debug, PartialEq)]
pub struct ConversationOwner {
    /// Empty for a conversation begun without a key.
    pub key_hash: String,
    /// Empty until a customer is verified.
    pub customer_id: String,
    pub is_playground: bool,
}

impl Store {
    /// Locks a conversation, creating it for `requester` if it is new.
    pub async fn lock_conversation(
        &self,
        id: &str,
        requester: &ConversationOwner,
        version_id: &str,
    ) -> Result<LockedConversation> {
        let mut transaction = self.writers.begin().await?;
        // Writing first takes PostgreSQL's row lock and SQLite's write lock before anything is read.
        let (key_hash, customer_id, playground, version_id, revision): (_, _, i64, _, i64) = query_as(
            "INSERT INTO conversations (site_id, id, key_hash, customer_id, is_playground, version_id, created_at, updated_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $7)
             ON CONFLICT (site_id, id) DO UPDATE SET updated_at = $7, revision = conversations.revision + 1, has_turns = 1
             RETURNING key_hash, customer_id, is_playground, version_id, revision",
        )
        .bind(&self.site)
        .bind(id)
        .bind(&requester.key_hash)
        .bind(&requester.customer_id)
        .bind(i64::from(requester.is_playground))
        .bind(version_id)
        .bind(now())
        .fetch_one(&mut *transaction)
        .await?;
        let holder = ConversationOwner { key_hash, customer_id, is_playground: playground != 0 };
        let (site, id) = (self.site.clone(), id.to_owned());
        Ok(LockedConversation { transaction, site, id, holder, is_new: revision == 1, version_id })
    }

    /// Asks a person to look at a conversation. An empty reason takes the mark off. A mark counts as a hand-over.
    pub async fn mark_for_person(&self, conversation_id: &str, reason: &str) -> Result<()> {
        let mark =
            query("UPDATE conversations SET needs_person = $3, counted_revision = 0 WHERE site_id = $1 AND id = $2");
        mark.bind(&self.site).bind(conversation_id).bind(reason).execute(&self.writers).await?;
        Ok(())
    }

    /// `None` if there is no such conversation.
    pub async fn holder(&self, conversation_id: &str) -> Result<Option<ConversationOwner>> {
        let row =
            query_as("SELECT key_hash, customer_id, is_playground FROM conversations WHERE site_id = $1 AND id = $2");
        let row: Option<(_, _, i64)> = row.bind(&self.site).bind(conversation_id).fetch_optional(&self.readers).await?;
        Ok(row.map(|(key_hash, customer_id, playground)| ConversationOwner {
            key_hash,
            customer_id,
            is_playground: playground != 0,
        }))
    }

    /// Puts in a value that is no key's hash.
    pub async fn revoke_conversation_key(&self, id: &str) -> Result<()> {
        let revoke = query("UPDATE conversations SET key_hash = 'revoked' WHERE site_id = $1 AND id = $2");
        revoke.bind(&self.site).bind(id).execute(&self.writers).await?;
        Ok(())
    }

    pub async fn delete_conversation(&self, id: &str) -> Result<()> {
        let delete = query("DELETE FROM conversations WHERE site_id = $1 AND id = $2");
        delete.bind(&self.site).bind(id).execute(&self.writers).await?;
        Ok(())
    }

    /// The last `limit` messages, oldest first.
    pub async fn messages(&self, conversation_id: &str, limit: i64) -> Result<Vec<StoredMessage>> {
        last_messages(&mut *self.readers.acquire().await?, &self.site, conversation_id, limit).await
    }
}

impl LockedConversation {
    /// The last `limit` messages, oldest first.
    pub async fn messages(&mut self, limit: i64) -> Result<Vec<StoredMessage>> {
        last_messages(&mut self.transaction, &self.site, &self.id, limit).await
    }

    pub async fn put_message(&mut self, stored: &StoredMessage) -> Result<()> {
        put_message(&mut self.transaction, &self.site, &self.id, stored).await
    }

    /// Stores the agent version that now answers, and the customer once one is verified.
    pub async fn record(&mut self, version_id: &str, customer_id: &str) -> Result<()> {
        if self.version_id != version_id || self.holder.customer_id != customer_id {
            let update =
                query("UPDATE conversations SET version_id = $3, customer_id = $4 WHERE site_id = $1 AND id = $2");
            let update = update.bind(&self.site).bind(&self.id).bind(version_id).bind(customer_id);
            update.execute(&mut *self.transaction).await?;
        }
        Ok(())
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.transaction.commit().await?)
    }
}

async fn last_messages(db: &mut Connection, site: &str, id: &str, limit: i64) -> Result<Vec<StoredMessage>> {
    let rows: Vec<(i64, String)> = query_as(
        "SELECT position, body FROM messages WHERE site_id = $1 AND conversation_id = $2
         ORDER BY position DESC LIMIT $3",
    )
    .bind(site)
    .bind(id)
    .bind(limit)
    .fetch_all(db)
    .await?;
    let read = |(position, body): (i64, String)| Ok(StoredMessage { position, message: serde_json::from_str(&body)? });
    rows.into_iter().rev().map(read).collect()
}

pub(crate) async fn put_message(db: &mut Connection, site: &str, id: &str, stored: &StoredMessage) -> Result<()> {
    query(
        "INSERT INTO messages (site_id, conversation_id, position, body) VALUES ($1, $2, $3, $4)
         ON CONFLICT (site_id, conversation_id, position) DO UPDATE SET body = excluded.body",
    )
    .bind(site)
    .bind(id)
    .bind(stored.position)
    .bind(serde_json::to_string(&stored.message)?)
    .execute(db)
    .await?;
    Ok(())
}
