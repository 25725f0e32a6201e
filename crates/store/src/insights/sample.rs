//! The rows of the demo's sample week, which all have the version `SAMPLE_VERSION`.

use aisle_api::insights::SAMPLE_VERSION;
use aisle_common::token;
use aisle_protocol::Message;
use anyhow::Result;
use sqlx::{query, query_scalar};

use super::{ConversationToCount, Counting};
use crate::{Store, StoredMessage, conversations::put_message};

impl Store {
    pub async fn has_sample(&self) -> Result<bool> {
        let count = query_scalar("SELECT COUNT(*) FROM records WHERE site_id = $1 AND kind = 'sample'");
        let count: i64 = count.bind(&self.site).fetch_one(&self.readers).await?;
        Ok(count > 0)
    }
}

impl Counting {
    /// The caller adds its counts.
    pub async fn add_sample_conversation(&mut self, sample: &ConversationToCount, messages: &[Message]) -> Result<()> {
        query(
            "INSERT INTO conversations
             (site_id, id, key_hash, version_id, created_at, updated_at, tokens, counted_revision, has_turns)
             VALUES ($1, $2, $3, $4, $5, $6, $7, 1, 0)",
        )
        .bind(&self.site)
        .bind(&sample.id)
        .bind(token::secret())
        .bind(SAMPLE_VERSION)
        .bind(sample.created_at)
        .bind(sample.updated_at)
        .bind(sample.tokens)
        .execute(&mut *self.transaction)
        .await?;
        for (position, message) in (0..).zip(messages) {
            let stored = StoredMessage { position, message: message.clone() };
            put_message(&mut self.transaction, &self.site, &sample.id, &stored).await?;
        }
        Ok(())
    }

    /// Deletes any sample, and notes whether another follows.
    pub async fn reset_sample(&mut self, has_sample: bool) -> Result<()> {
        let note = "INSERT INTO records (site_id, kind, id, body, created_at) VALUES ($1, 'sample', $2, '{}', 0)";
        let deletions = [
            "DELETE FROM conversations WHERE site_id = $1 AND version_id = $2",
            "DELETE FROM insight_totals WHERE site_id = $1 AND version_id = $2",
            "DELETE FROM records WHERE site_id = $1 AND kind = 'sample' AND id = $2",
        ];
        for sql in deletions.into_iter().chain(has_sample.then_some(note)) {
            query(sql).bind(&self.site).bind(SAMPLE_VERSION).execute(&mut *self.transaction).await?;
        }
        Ok(())
    }
}
