//! A transaction that changes events and their totals together.

use std::collections::BTreeMap;

use aisle_api::insights::Figure;
use aisle_common::{
    clock::time_zone,
    days::{self, TimeZone},
    token,
};
use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use super::{BLOCK_DAYS, ConversationToCount, Count, DAY, PRODUCT_BLOCK, PRODUCT_DAY, QUARTER_HOUR, QUARTER_HOUR_MS};
use crate::{Connection, Store, name_of, named};

const TOTALS_PER_STATEMENT: usize = 100;

/// A span, a period, a figure, a product, a currency and a version.
type TotalKey = (i64, i64, Figure, String, String, String);

/// Holds the site's lock, so one is open at a time across replicas. Dropping it rolls back.
pub struct Counting {
    pub(super) transaction: Box<Connection>,
    pub(super) site: String,
    pub(super) zone_name: String,
    zone: TimeZone,
    changes: BTreeMap<TotalKey, i64>,
}

impl Store {
    pub async fn begin_counting(&self) -> Result<Counting> {
        let mut transaction = self.writers.begin().await?;
        // Saving summaries locks this row first too, so the two never wait for each other's conversations.
        let lock = query_scalar("UPDATE sites SET insight_zone = insight_zone WHERE id = $1 RETURNING insight_zone");
        let zone_name: String = lock.bind(&self.site).fetch_one(&mut *transaction).await?;
        let zone = time_zone(&zone_name).unwrap_or(TimeZone::UTC);
        Ok(Counting { transaction, site: self.site.clone(), zone_name, zone, changes: BTreeMap::new() })
    }
}

impl Counting {
    pub async fn counts(&mut self, conversation_id: &str) -> Result<Vec<Count>> {
        let rows = query_as(
            "SELECT figure, cause, happened_at, version_id, product_id, currency, amount FROM insight_events
             WHERE site_id = $1 AND conversation_id = $2",
        );
        let rows = rows.bind(&self.site).bind(conversation_id).fetch_all(&mut *self.transaction).await?;
        let read = |(figure, cause, happened_at, version_id, product_id, currency, amount)| {
            Ok(Count { figure: named(figure)?, cause, happened_at, version_id, product_id, currency, amount })
        };
        rows.into_iter().map(read).collect()
    }

    /// Does nothing if the conversation has this count already, or is gone.
    pub async fn add(&mut self, conversation_id: &str, count: &Count) -> Result<()> {
        if self.insert(conversation_id, count).await? {
            self.change_totals(count, count.amount);
        }
        Ok(())
    }

    /// Adds to the totals even if the conversation is gone. The caller must know that the count is new.
    pub async fn add_lasting(&mut self, conversation_id: &str, count: &Count) -> Result<()> {
        self.change_totals(count, count.amount);
        self.insert(conversation_id, count).await.map(drop)
    }

    /// Takes back a count that was added.
    pub async fn remove(&mut self, conversation_id: &str, count: &Count) -> Result<()> {
        self.change_totals(count, -count.amount);
        let delete = query(
            "DELETE FROM insight_events WHERE site_id = $1 AND conversation_id = $2 AND figure = $3 AND cause = $4",
        );
        let delete = delete.bind(&self.site).bind(conversation_id).bind(name_of(count.figure)).bind(&count.cause);
        delete.execute(&mut *self.transaction).await?;
        Ok(())
    }

    /// Does nothing if the conversation has changed since it was read.
    pub async fn mark_counted(&mut self, conversation: &ConversationToCount) -> Result<()> {
        let mark = query(
            "UPDATE conversations SET counted_revision = $3
             WHERE site_id = $1 AND id = $2 AND revision = $3 AND tokens = $4",
        );
        let mark = mark.bind(&self.site).bind(&conversation.id).bind(conversation.revision).bind(conversation.tokens);
        mark.execute(&mut *self.transaction).await?;
        Ok(())
    }

    pub async fn order<T: DeserializeOwned>(&mut self, id: &str) -> Result<Option<T>> {
        let body = query_scalar("SELECT body FROM insight_orders WHERE site_id = $1 AND id_hash = $2");
        let body: Option<String> =
            body.bind(&self.site).bind(token::hash(id)).fetch_optional(&mut *self.transaction).await?;
        Ok(body.map(|body| serde_json::from_str(&body)).transpose()?)
    }

    pub async fn put_order<T: Serialize>(&mut self, id: &str, order: &T, expires_at: Option<i64>) -> Result<()> {
        query(
            "INSERT INTO insight_orders (site_id, id_hash, expires_at, body) VALUES ($1, $2, NULLIF($3, 0), $4)
             ON CONFLICT (site_id, id_hash) DO UPDATE SET expires_at = excluded.expires_at, body = excluded.body",
        )
        .bind(&self.site)
        .bind(token::hash(id))
        .bind(expires_at.unwrap_or(0))
        .bind(serde_json::to_string(order)?)
        .execute(&mut *self.transaction)
        .await?;
        Ok(())
    }

    pub async fn commit(mut self) -> Result<()> {
        let changes = Vec::from_iter(self.changes.into_iter().filter(|(_, amount)| *amount != 0));
        for changes in changes.chunks(TOTALS_PER_STATEMENT) {
            let row = |row: usize| Vec::from_iter((2..9).map(|column| format!("${}", row * 7 + column))).join(", ");
            let rows = Vec::from_iter((0..changes.len()).map(|index| format!("($1, {})", row(index)))).join(", ");
            let mut upsert = query(AssertSqlSafe(format!(
                "INSERT INTO insight_totals (site_id, span, period, figure, product_id, currency, version_id, total)
                 VALUES {rows} ON CONFLICT (site_id, span, period, figure, product_id, currency, version_id)
                 DO UPDATE SET total = insight_totals.total + excluded.total"
            )))
            .persistent(false)
            .bind(&self.site);
            for ((span, period, figure, product_id, currency, version_id), amount) in changes {
                upsert = upsert.bind(*span).bind(*period).bind(name_of(figure));
                upsert = upsert.bind(product_id).bind(currency).bind(version_id).bind(*amount);
            }
            upsert.execute(&mut *self.transaction).await?;
        }
        Ok(self.transaction.commit().await?)
    }

    async fn insert(&mut self, conversation_id: &str, count: &Count) -> Result<bool> {
        let insert = query(
            "INSERT INTO insight_events
             (site_id, conversation_id, figure, cause, happened_at, version_id, product_id, currency, amount)
             SELECT site_id, id, $3, $4, $5, $6, $7, $8, $9 FROM conversations WHERE site_id = $1 AND id = $2
             ON CONFLICT DO NOTHING",
        )
        .bind(&self.site)
        .bind(conversation_id)
        .bind(name_of(count.figure))
        .bind(&count.cause)
        .bind(count.happened_at)
        .bind(&count.version_id)
        .bind(&count.product_id)
        .bind(&count.currency)
        .bind(count.amount);
        Ok(insert.execute(&mut *self.transaction).await?.rows_affected() > 0)
    }

    fn change_totals(&mut self, count: &Count, amount: i64) {
        let (day, product_id) = (days::of(count.happened_at, &self.zone), count.product_id.as_str());
        let mut rows = vec![(QUARTER_HOUR, count.happened_at / QUARTER_HOUR_MS, product_id), (DAY, day, "")];
        if !product_id.is_empty() {
            rows.extend([(PRODUCT_DAY, day, product_id), (PRODUCT_BLOCK, day / BLOCK_DAYS, product_id)]);
        }
        for (span, period, product_id) in rows {
            let (currency, version_id) = (count.currency.clone(), count.version_id.clone());
            let key = (span, period, count.figure, product_id.to_owned(), currency, version_id);
            *self.changes.entry(key).or_default() += amount;
        }
    }
}
