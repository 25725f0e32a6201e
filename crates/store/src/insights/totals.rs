//! Reads the totals, and adds their days up again when the shop's time zone changes.

use std::ops::Range;

use aisle_api::insights::Figure;
use aisle_common::days::{self, TimeZone};
use anyhow::Result;
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use super::{BLOCK_DAYS, Counting, DAY, PRODUCT_BLOCK, PRODUCT_DAY, QUARTER_HOUR, QUARTER_HOUR_MS};
use crate::{Store, named};

#[derive(Clone, Copy)]
pub enum TotalsBy {
    Day,
    Version,
}

pub struct Total {
    /// The day's number, the version's id or the product's id.
    pub of: String,
    pub figure: Figure,
    pub currency: String,
    pub amount: i64,
}

pub struct TopProduct {
    pub id: String,
    pub clicks: i64,
    pub adds: i64,
    pub chat_items: i64,
}

type Row = (String, String, String, i64);

fn read_row((of, figure, currency, amount): Row) -> Result<Total> {
    Ok(Total { of, figure: named(figure)?, currency, amount })
}

/// The products' rows for a range of days: whole blocks, and single days at both ends. It takes the site as `$1`, and a
/// version or an empty text as `$2`.
fn product_rows(days: &Range<i64>, condition: &str) -> String {
    let first_block = (days.start + BLOCK_DAYS - 1) / BLOCK_DAYS;
    let blocks = first_block..(days.end / BLOCK_DAYS).max(first_block);
    let parts = [
        (PRODUCT_DAY, days.start..days.end.min(blocks.start * BLOCK_DAYS)),
        (PRODUCT_DAY, blocks.end * BLOCK_DAYS..days.end),
        (PRODUCT_BLOCK, blocks),
    ];
    let select = |(span, periods): (i64, Range<i64>)| {
        // With a list, unlike a range, the index also serves the columns after the period.
        let periods = Vec::from_iter(periods.map(|period| period.to_string())).join(", ");
        format!(
            "SELECT product_id, figure, currency, total FROM insight_totals WHERE site_id = $1 AND span = {span}
             AND period IN ({periods}) AND $2 IN ('', version_id) AND {condition}"
        )
    };
    Vec::from_iter(parts.into_iter().filter(|(_, periods)| !periods.is_empty()).map(select)).join(" UNION ALL ")
}

// Only numbers and constants are formatted into the SQL here.
impl Store {
    /// An empty `version_id` means every version.
    pub async fn insight_totals(&self, days: &Range<i64>, version_id: &str, by: TotalsBy) -> Result<Vec<Total>> {
        let column = match by {
            TotalsBy::Day => "period",
            TotalsBy::Version => "version_id",
        };
        let rows = query_as(AssertSqlSafe(format!(
            "SELECT CAST({column} AS TEXT), figure, currency, CAST(SUM(total) AS BIGINT) FROM insight_totals
             WHERE site_id = $1 AND span = {DAY} AND period >= $3 AND period < $4 AND $2 IN ('', version_id)
             GROUP BY {column}, figure, currency HAVING SUM(total) <> 0"
        )));
        let rows = rows.bind(&self.site).bind(version_id).bind(days.start).bind(days.end);
        rows.fetch_all(&self.readers).await?.into_iter().map(read_row).collect()
    }

    pub async fn top_products(&self, days: &Range<i64>, version_id: &str, limit: usize) -> Result<Vec<TopProduct>> {
        let sum = |figure| format!("CAST(SUM(CASE figure WHEN '{figure}' THEN total ELSE 0 END) AS BIGINT)");
        let rows = query_as(AssertSqlSafe(format!(
            "SELECT product_id, {}, {}, {} FROM ({}) t GROUP BY product_id
             ORDER BY 2 DESC, 3 DESC, 4 DESC, 1 LIMIT {limit}",
            sum("chat_items"),
            sum("adds"),
            sum("clicks"),
            product_rows(days, "figure IN ('adds', 'chat_items', 'clicks') AND total <> 0")
        )));
        let rows = rows.persistent(false).bind(&self.site).bind(version_id).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(id, chat_items, adds, clicks)| TopProduct { id, clicks, adds, chat_items }).collect())
    }

    /// Each product's `chat_revenue`.
    pub async fn product_revenue(&self, days: &Range<i64>, version_id: &str, ids: &[&str]) -> Result<Vec<Total>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let places = Vec::from_iter((0..ids.len()).map(|index| format!("${}", index + 3))).join(", ");
        let rows = query_as(AssertSqlSafe(format!(
            "SELECT product_id, figure, currency, CAST(SUM(total) AS BIGINT) FROM ({}) t
             GROUP BY product_id, figure, currency HAVING SUM(total) <> 0",
            product_rows(days, &format!("figure = 'chat_revenue' AND product_id IN ({places})"))
        )));
        let rows = ids.iter().fold(rows.persistent(false).bind(&self.site).bind(version_id), |rows, id| rows.bind(*id));
        rows.fetch_all(&self.readers).await?.into_iter().map(read_row).collect()
    }

    /// Each version's id, its agent's name and its number.
    pub async fn version_names(&self) -> Result<Vec<(String, String, i64)>> {
        let rows = query_as(
            "SELECT v.id, a.name, v.number FROM agent_versions v JOIN agents a ON a.site_id = v.site_id
             AND a.id = v.agent_id WHERE v.site_id = $1 AND v.number > 0",
        );
        Ok(rows.bind(&self.site).fetch_all(&self.readers).await?)
    }

    /// Makes the days of the totals those of this zone, if they are not already.
    pub async fn use_insight_zone(&self, name: &str, zone: &TimeZone) -> Result<()> {
        let used = query_scalar("SELECT insight_zone FROM sites WHERE id = $1").bind(&self.site);
        let used: Option<String> = used.fetch_optional(&self.readers).await?;
        if used.is_none_or(|used| used == name) {
            return Ok(());
        }
        let mut counting = self.begin_counting().await?;
        if counting.zone_name != name {
            let update = query("UPDATE sites SET insight_zone = $2 WHERE id = $1").bind(&self.site).bind(name);
            update.execute(&mut *counting.transaction).await?;
            counting.add_up_days(zone).await?;
        }
        counting.commit().await
    }
}

impl Counting {
    async fn add_up_days(&mut self, zone: &TimeZone) -> Result<()> {
        let delete = query("DELETE FROM insight_totals WHERE site_id = $1 AND span > $2");
        delete.bind(&self.site).bind(QUARTER_HOUR).execute(&mut *self.transaction).await?;
        let (mut from, mut blocks) = (0, Vec::new());
        while let Some(quarter) = self.next_quarter_hour(from).await? {
            let day = days::of(quarter * QUARTER_HOUR_MS, zone);
            let quarters = quarter..(days::start(day + 1, zone) / QUARTER_HOUR_MS).max(quarter + 1);
            self.add_up(QUARTER_HOUR, &quarters, DAY, day).await?;
            self.add_up(QUARTER_HOUR, &quarters, PRODUCT_DAY, day).await?;
            blocks.push(day / BLOCK_DAYS);
            from = quarters.end;
        }
        blocks.dedup();
        for block in blocks {
            self.add_up(PRODUCT_DAY, &(block * BLOCK_DAYS..(block + 1) * BLOCK_DAYS), PRODUCT_BLOCK, block).await?;
        }
        Ok(())
    }

    async fn next_quarter_hour(&mut self, from: i64) -> Result<Option<i64>> {
        let next = query_scalar(
            "SELECT period FROM insight_totals WHERE site_id = $1 AND span = $2 AND period >= $3
             ORDER BY period LIMIT 1",
        );
        Ok(next.bind(&self.site).bind(QUARTER_HOUR).bind(from).fetch_optional(&mut *self.transaction).await?)
    }

    /// Writes one period of `span` from the `parts` of a shorter span.
    async fn add_up(&mut self, part_span: i64, parts: &Range<i64>, span: i64, period: i64) -> Result<()> {
        let (product, grouping) = match span {
            DAY => ("''", "GROUP BY figure, currency, version_id"),
            _ => ("product_id", "AND product_id <> '' GROUP BY figure, product_id, currency, version_id"),
        };
        let insert = query(AssertSqlSafe(format!(
            "INSERT INTO insight_totals (site_id, span, period, figure, product_id, currency, version_id, total)
             SELECT $1, {span}, $2, figure, {product}, currency, version_id, SUM(total) FROM insight_totals
             WHERE site_id = $1 AND span = {part_span} AND period >= $3 AND period < $4 {grouping}"
        )));
        insert.bind(&self.site).bind(period).bind(parts.start).bind(parts.end).execute(&mut *self.transaction).await?;
        Ok(())
    }
}
