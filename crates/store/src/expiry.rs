//! Deletes expired rows.

use aisle_common::clock::{DAY, millis, now};
use anyhow::Result;
use sqlx::{query, query_scalar};

use crate::Store;

pub const CALL_LOG_DAYS: u32 = 90;

impl Store {
    /// Deletes the expired rows of all sites.
    pub async fn delete_expired(&self) -> Result<()> {
        for (sql, days) in [
            ("DELETE FROM counters WHERE period_end < $1", 0),
            ("DELETE FROM insight_orders WHERE expires_at < $1", 0),
            ("DELETE FROM sessions WHERE expires_at < $1", 0),
            ("DELETE FROM links WHERE expires_at < $1", 0),
            ("DELETE FROM agent_versions WHERE number = 0 AND created_at < $1", 1),
            ("DELETE FROM tool_calls WHERE created_at < $1", CALL_LOG_DAYS),
        ] {
            query(sql).bind(now() - millis(DAY * days)).execute(&self.writers).await?;
        }
        Ok(())
    }

    /// Deletes up to `limit` conversations that have been idle since before `time`. True if there were any.
    pub async fn delete_idle_conversations(&self, time: i64, limit: i64) -> Result<bool> {
        // The outer condition skips a conversation that became active meanwhile. Its `+ 0` makes the planner use the
        // index on ids.
        let delete = query(
            "DELETE FROM conversations WHERE site_id = $1 AND updated_at + 0 < $2 AND id IN
             (SELECT id FROM conversations WHERE site_id = $1 AND updated_at < $2 ORDER BY updated_at LIMIT $3)",
        );
        Ok(delete.bind(&self.site).bind(time).bind(limit).execute(&self.writers).await?.rows_affected() > 0)
    }

    /// Like `delete_idle_conversations`, but deletes only their turns, chunks and attached files. The messages stay.
    pub async fn delete_idle_turns(&self, time: i64, limit: i64) -> Result<bool> {
        let mut transaction = self.writers.begin().await?;
        let ids = query_scalar(
            "UPDATE conversations SET has_turns = 0 WHERE site_id = $1 AND updated_at + 0 < $2 AND id IN
             (SELECT id FROM conversations WHERE site_id = $1 AND has_turns = 1 AND updated_at < $2 LIMIT $3)
             RETURNING id",
        );
        let ids: Vec<String> = ids.bind(&self.site).bind(time).bind(limit).fetch_all(&mut *transaction).await?;
        for id in &ids {
            for sql in [
                "DELETE FROM turns WHERE site_id = $1 AND conversation_id = $2",
                "DELETE FROM asides WHERE site_id = $1 AND conversation_id = $2",
            ] {
                query(sql).bind(&self.site).bind(id).execute(&mut *transaction).await?;
            }
        }
        transaction.commit().await?;
        Ok(!ids.is_empty())
    }
}
