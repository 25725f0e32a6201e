//! Totals that start afresh each period, the same on every replica. Periods count from 1970, so days are UTC's.

use std::time::Duration;

use aisle_common::clock::now;
use anyhow::Result;
use sqlx::query_scalar;

use crate::Store;

impl Store {
    /// Returns the new total.
    pub async fn count_up(&self, name: &str, amount: i64, period: Duration) -> Result<i64> {
        let total = query_scalar(
            "INSERT INTO counters (site_id, name, period_end, total) VALUES ($1, $2, $3, $4)
             ON CONFLICT (site_id, name, period_end) DO UPDATE SET total = counters.total + $4 RETURNING total",
        );
        Ok(total.bind(&self.site).bind(name).bind(period_end(period)).bind(amount).fetch_one(&self.writers).await?)
    }

    pub async fn counted(&self, name: &str, period: Duration) -> Result<i64> {
        let total = query_scalar("SELECT total FROM counters WHERE site_id = $1 AND name = $2 AND period_end = $3");
        let total = total.bind(&self.site).bind(name).bind(period_end(period));
        Ok(total.fetch_optional(&self.readers).await?.unwrap_or(0))
    }

    /// Returns true once per period, to whichever replica asks first.
    pub async fn claim(&self, chore: &str, period: Duration) -> Result<bool> {
        Ok(self.counted(chore, period).await? == 0 && self.count_up(chore, 1, period).await? == 1)
    }
}

/// How long until the totals start afresh.
pub fn period_left(period: Duration) -> Duration {
    Duration::from_millis(period_end(period).abs_diff(now()))
}

fn period_end(period: Duration) -> i64 {
    let length = period.as_millis() as i64;
    (now() / length + 1) * length
}
