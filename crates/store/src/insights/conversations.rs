//! The conversations that wait to be counted, and those behind a figure.

use std::ops::Range;

use aisle_api::insights::Figure;
use aisle_common::clock::{DAY, HOUR, millis, now};
use anyhow::Result;
use sqlx::{AssertSqlSafe, query_as, query_scalar};

use super::Count;
use crate::{Store, name_of, summaries::TIE_BREAKS};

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

    /// The list positions before `before` of the conversations with such an event, newest first.
    pub async fn places_with_event(&self, filter: &EventFilter, before: i64, limit: i64) -> Result<Vec<i64>> {
        // The newest conversations have only recent events, so a long range is read from its end in growing steps.
        let (end, mut length) = (filter.times.end.min(now()).min(before / TIE_BREAKS).max(0), millis(DAY));
        while limit < i64::MAX && end - length > filter.times.start {
            // An order's time comes from the shop's clock, and may be a little before its conversation.
            let whole = (end - length + millis(HOUR)) * TIE_BREAKS..before;
            let places = self.places_with_event_since(filter, end - length, whole, limit).await?;
            if places.len() as i64 == limit {
                return Ok(places);
            }
            length *= 6;
        }
        self.places_with_event_since(filter, filter.times.start, 0..before, limit).await
    }

    async fn places_with_event_since(
        &self,
        filter: &EventFilter,
        since: i64,
        among: Range<i64>,
        limit: i64,
    ) -> Result<Vec<i64>> {
        // CROSS JOIN makes SQLite begin with the events.
        let places = query_scalar(
            "SELECT DISTINCT s.place FROM insight_events e CROSS JOIN summaries s
             WHERE e.site_id = $1 AND e.figure = $2 AND e.happened_at >= $3 AND e.happened_at < $4
             AND $5 IN ('', e.version_id) AND $6 IN ('', e.product_id) AND $7 IN ('', e.currency)
             AND s.site_id = e.site_id AND s.conversation_id = e.conversation_id
             AND s.place + 0 >= $8 AND s.place + 0 < $9
             ORDER BY s.place DESC LIMIT $10",
        )
        .bind(&self.site)
        .bind(name_of(filter.figure))
        .bind(since)
        .bind(filter.times.end)
        .bind(&filter.version_id)
        .bind(&filter.product_id)
        .bind(&filter.currency)
        .bind(among.start)
        .bind(among.end)
        .bind(limit);
        Ok(places.fetch_all(&self.readers).await?)
    }
}
