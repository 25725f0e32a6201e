//! The list of conversations: a summary of each, written after its reply so that no shopper waits for it.

use aisle_api::conversations::{AnsweredBy, Conversation, Summary};
use aisle_common::clock::now;
use anyhow::Result;
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use crate::Store;

pub(crate) const TIE_BREAKS: i64 = 1_000_000;
const COLUMNS: &str = "c.id, c.created_at, c.updated_at, c.needs_person, c.customer_id,
                       c.version_id, COALESCE(v.number, 0), COALESCE(a.id, ''), COALESCE(a.name, '')";
const AGENT: &str = "LEFT JOIN agent_versions v ON v.site_id = c.site_id AND v.id = c.version_id
                     LEFT JOIN agents a ON a.site_id = c.site_id AND a.id = v.agent_id";

/// A conversation that has changed since its summary.
pub struct Changed {
    pub id: String,
    created_at: i64,
    revision: i64,
}

pub struct NewSummary {
    pub of: Changed,
    pub summary: Summary,
    pub words: String,
}

pub struct SummaryWords {
    pub number: i64,
    pub place: i64,
    pub words: String,
}

pub enum Places<'a> {
    Before(i64),
    Among(&'a [i64]),
}

/// The lowest place of a conversation that began at that time.
pub fn first_place_at(time: i64) -> i64 {
    time.saturating_mul(TIE_BREAKS)
}

type Row = (String, i64, i64, String, String, String, i64, String, String, String, i64);

fn read_row(row: Row) -> Result<(i64, Conversation)> {
    let (
        id,
        created_at,
        updated_at,
        needs_person,
        customer_id,
        version_id,
        version_number,
        agent_id,
        agent_name,
        body,
        place,
    ) = row;
    let answered_by = (version_number > 0).then_some(AnsweredBy { agent_id, agent_name, version_id, version_number });
    let summary = serde_json::from_str(&body)?;
    Ok((place, Conversation { id, created_at, updated_at, needs_person, customer_id, answered_by, summary }))
}

impl Store {
    /// Conversations whose summary is out of date, latest first, except those with a reply running.
    pub async fn changed_conversations(&self, limit: i64) -> Result<Vec<Changed>> {
        let rows = query_as(
            "SELECT c.id, c.created_at, c.revision FROM conversations c
             WHERE c.site_id = $1 AND c.is_playground = 0 AND c.revision <> c.summarized_revision
             AND (SELECT COUNT(*) FROM turns t WHERE t.site_id = c.site_id AND t.conversation_id = c.id
                  AND t.state = 'running' AND t.lease_until >= $2) = 0
             ORDER BY c.updated_at DESC LIMIT $3",
        );
        let rows = rows.bind(&self.site).bind(now()).bind(limit).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(id, created_at, revision)| Changed { id, created_at, revision }).collect())
    }

    /// Saves summaries, skipping any whose conversation has changed again or that another replica has saved.
    pub async fn save_summaries(&self, summaries: &[NewSummary]) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        let last = query_scalar(
            "UPDATE sites SET last_summary_number = last_summary_number + $2 WHERE id = $1
             RETURNING last_summary_number",
        );
        let last: i64 = last.bind(&self.site).bind(summaries.len() as i64).fetch_one(&mut *transaction).await?;
        for (NewSummary { of, summary, words }, number) in summaries.iter().zip((1..=last).rev()) {
            let claim = query(
                "UPDATE conversations SET summarized_revision = $3
                 WHERE site_id = $1 AND id = $2 AND created_at = $4 AND revision = $3 AND summarized_revision < $3",
            );
            let claim = claim.bind(&self.site).bind(&of.id).bind(of.revision).bind(of.created_at);
            if claim.execute(&mut *transaction).await?.rows_affected() == 0 {
                continue;
            }
            query(
                "INSERT INTO summaries (site_id, conversation_id, place, number, cart_requests, body, words)
                 VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (site_id, conversation_id) DO UPDATE
                 SET number = $4, cart_requests = $5, body = $6, words = $7",
            )
            .bind(&self.site)
            .bind(&of.id)
            .bind(of.created_at * TIE_BREAKS + number % TIE_BREAKS)
            .bind(number)
            .bind(summary.cart_requests)
            .bind(serde_json::to_string(summary)?)
            .bind(words)
            .execute(&mut *transaction)
            .await?;
        }
        Ok(transaction.commit().await?)
    }

    /// In the order that they were written.
    pub async fn summary_words(&self, after_number: i64, limit: i64) -> Result<Vec<SummaryWords>> {
        let rows = query_as(
            "SELECT number, place, words FROM summaries WHERE site_id = $1 AND number > $2 ORDER BY number LIMIT $3",
        );
        let rows = rows.bind(&self.site).bind(after_number).bind(limit).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(number, place, words)| SummaryWords { number, place, words }).collect())
    }

    pub async fn places_needing_a_person(&self) -> Result<Vec<i64>> {
        // CROSS JOIN makes SQLite begin with the few that are marked.
        let places = query_scalar(
            "SELECT s.place FROM conversations c CROSS JOIN summaries s
             WHERE c.site_id = $1 AND c.needs_person <> '' AND s.site_id = c.site_id AND s.conversation_id = c.id",
        );
        Ok(places.bind(&self.site).fetch_all(&self.readers).await?)
    }

    /// Listed conversations, newest first, each with its position in the list.
    pub async fn listed(&self, places: Places<'_>, only_cart: bool, limit: usize) -> Result<Vec<(i64, Conversation)>> {
        let places = match places {
            Places::Before(place) => format!("< {place}"),
            Places::Among(all) => format!("IN ({})", all.iter().map(i64::to_string).collect::<Vec<_>>().join(",")),
        };
        let cart = if only_cart { "AND cart_requests > 0" } else { "" };
        // Safe from injection: only numbers and constants are formatted into the SQL.
        let sql = AssertSqlSafe(format!(
            "SELECT {COLUMNS}, s.body, s.place
             FROM (SELECT conversation_id, body, place FROM summaries WHERE site_id = $1 AND place {places} {cart}
                   ORDER BY place DESC LIMIT {limit}) s
             CROSS JOIN conversations c {AGENT} WHERE c.site_id = $1 AND c.id = s.conversation_id
             ORDER BY s.place DESC"
        ));
        let rows = query_as(sql).persistent(false).bind(&self.site).fetch_all(&self.readers).await?;
        rows.into_iter().map(read_row).collect()
    }

    /// A shopper's conversation, with the given summary, since the stored one may lag.
    pub async fn conversation(&self, id: &str, summary: &Summary) -> Result<Option<Conversation>> {
        let row = query_as(AssertSqlSafe(format!(
            "SELECT {COLUMNS}, $3, c.revision FROM conversations c {AGENT}
             WHERE c.site_id = $1 AND c.id = $2 AND c.is_playground = 0"
        )));
        let row = row.bind(&self.site).bind(id).bind(serde_json::to_string(summary)?);
        Ok(row.fetch_optional(&self.readers).await?.map(read_row).transpose()?.map(|(_, conversation)| conversation))
    }
}
