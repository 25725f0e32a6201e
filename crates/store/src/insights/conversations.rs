//! The conversations that wait to be counted, and those behind a figure.

use std::{ops::Range, time::Duration};

use aisle_api::insights::Figure;
use aisle_common::clock::now;
use anyhow::Result;
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use super::Count;
use crate::{Store, counters::count_up, name_of};

const COLUMNS: &str = "c.id, c.created_at, c.updated_at, c.version_id, c.revision, c.tokens,
                       (SELECT COUNT(*) FROM hand_overs h WHERE h.site_id = c.site_id AND h.conversation_id = c.id)
                       + CASE c.needs_person WHEN '' THEN 0 ELSE 1 END";

#[derive(Clone, Debug, Default)]
pub struct ConversationToCount {
    pub id: String,
    pub created_at: i64,
    pub updated_at: i64,
    pub version_id: String,
    pub revision: i64,
    /// All that its replies have spent.
    pub tokens: i64,
    pub was_handed_over: bool,
}

impl ConversationToCount {
    /// One of a figure, at the conversation's latest request.
    pub fn count(&self, figure: Figure, cause: &str) -> Count {
        let (cause, version_id) = (cause.to_owned(), self.version_id.clone());
        Count { figure, cause, happened_at: self.updated_at, version_id, amount: 1, ..Count::default() }
    }
}

type Row = (String, i64, i64, String, i64, i64, i64);

fn read_row((id, created_at, updated_at, version_id, revision, tokens, hand_overs): Row) -> ConversationToCount {
    ConversationToCount { id, created_at, updated_at, version_id, revision, tokens, was_handed_over: hand_overs > 0 }
}

/// An empty text matches any.
#[derive(Clone)]
pub struct EventFilter {
    pub figure: Figure,
    pub times: Range<i64>,
    pub version_id: String,
    pub product_id: String,
    pub currency: String,
}

impl Store {
    /// Shoppers' conversations that changed since they were counted, latest first, except those with a reply running.
    pub async fn uncounted_conversations(&self, limit: i64) -> Result<Vec<ConversationToCount>> {
        let rows = query_as(AssertSqlSafe(format!(
            "SELECT {COLUMNS} FROM conversations c
             WHERE c.site_id = $1 AND c.is_playground = 0 AND c.revision <> c.counted_revision
             AND (SELECT COUNT(*) FROM turns t WHERE t.site_id = c.site_id AND t.conversation_id = c.id
                  AND t.state = 'running' AND t.lease_until >= $2) = 0
             ORDER BY c.updated_at DESC LIMIT $3"
        )));
        let rows = rows.bind(&self.site).bind(now()).bind(limit).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(read_row).collect())
    }

    /// `None` unless it is a shopper's.
    pub async fn conversation_to_count(&self, id: &str) -> Result<Option<ConversationToCount>> {
        let row = query_as(AssertSqlSafe(format!(
            "SELECT {COLUMNS} FROM conversations c WHERE c.site_id = $1 AND c.id = $2 AND c.is_playground = 0"
        )));
        Ok(row.bind(&self.site).bind(id).fetch_optional(&self.readers).await?.map(read_row))
    }

    /// Raises counters and a conversation's tokens in one commit, since a reply waits for it.
    pub async fn spend_tokens(
        &self,
        conversation_id: &str,
        tokens: i64,
        counters: &[(&str, i64)],
        period: Duration,
    ) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        // First, so that the counters, which all replies share, are locked for less time.
        let spend =
            query("UPDATE conversations SET tokens = tokens + $3, counted_revision = 0 WHERE site_id = $1 AND id = $2");
        spend.bind(&self.site).bind(conversation_id).bind(tokens).execute(&mut *transaction).await?;
        for (name, amount) in counters.iter().filter(|(_, amount)| *amount > 0) {
            count_up(&mut transaction, &self.site, name, *amount, period).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The list positions before `before` of the conversations with such an event, newest first.
    pub async fn places_with_event(&self, filter: &EventFilter, before: i64, limit: i64) -> Result<Vec<i64>> {
        // CROSS JOIN makes SQLite begin with the events.
        let places = query_scalar(
            "SELECT DISTINCT s.place FROM insight_events e CROSS JOIN summaries s
             WHERE e.site_id = $1 AND e.figure = $2 AND e.happened_at >= $3 AND e.happened_at < $4
             AND $5 IN ('', e.version_id) AND $6 IN ('', e.product_id) AND $7 IN ('', e.currency)
             AND s.site_id = e.site_id AND s.conversation_id = e.conversation_id AND s.place + 0 < $8
             ORDER BY s.place DESC LIMIT $9",
        )
        .bind(&self.site)
        .bind(name_of(filter.figure))
        .bind(filter.times.start)
        .bind(filter.times.end)
        .bind(&filter.version_id)
        .bind(&filter.product_id)
        .bind(&filter.currency)
        .bind(before)
        .bind(limit);
        Ok(places.fetch_all(&self.readers).await?)
    }
}
