//! Emails and webhook requests that have yet to be sent. Each is stored with the change that calls for it.

use std::time::Duration;

use aisle_common::clock::{millis, now};
use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{query, query_as, query_scalar};

use crate::{Connection, LockedTakeOver, Store};

pub struct Delivery<Body> {
    pub id: String,
    pub conversation_id: String,
    /// Counting this one.
    pub attempts: i64,
    pub body: Body,
}

impl LockedTakeOver {
    /// Does nothing if one with this id is waiting.
    pub async fn queue_delivery(&mut self, id: &str, body: &impl Serialize, delay: Duration) -> Result<()> {
        query(
            "INSERT INTO deliveries (site_id, id, conversation_id, body, due_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (site_id, id) DO NOTHING",
        )
        .bind(&self.site)
        .bind(id)
        .bind(&self.take_over.conversation_id)
        .bind(serde_json::to_string(body)?)
        .bind(now() + millis(delay))
        .execute(&mut *self.transaction)
        .await?;
        Ok(())
    }

    pub async fn delete_delivery(&mut self, id: &str) -> Result<()> {
        delete(&mut self.transaction, &self.site, id).await
    }
}

impl Store {
    /// Takes a delivery that is due. No other replica gets it until `lease` has passed.
    pub async fn claim_delivery<Body: DeserializeOwned>(&self, lease: Duration) -> Result<Option<Delivery<Body>>> {
        loop {
            let due =
                query_scalar("SELECT id FROM deliveries WHERE site_id = $1 AND due_at <= $2 ORDER BY due_at LIMIT 1");
            let due: Option<String> = due.bind(&self.site).bind(now()).fetch_optional(&self.readers).await?;
            let Some(id) = due else { return Ok(None) };
            let claim = query_as(
                "UPDATE deliveries SET due_at = $4, attempts = attempts + 1 WHERE site_id = $1 AND id = $2 AND due_at <= $3
                 RETURNING conversation_id, attempts, body",
            );
            let claim = claim.bind(&self.site).bind(&id).bind(now()).bind(now() + millis(lease));
            let claimed: Option<(String, i64, String)> = claim.fetch_optional(&self.writers).await?;
            if let Some((conversation_id, attempts, body)) = claimed {
                return Ok(Some(Delivery { id, conversation_id, attempts, body: serde_json::from_str(&body)? }));
            }
        }
    }

    pub async fn postpone_delivery(&self, id: &str, delay: Duration) -> Result<()> {
        let postpone = query("UPDATE deliveries SET due_at = $3 WHERE site_id = $1 AND id = $2");
        postpone.bind(&self.site).bind(id).bind(now() + millis(delay)).execute(&self.writers).await?;
        Ok(())
    }

    pub async fn delete_delivery(&self, id: &str) -> Result<()> {
        delete(&mut *self.writers.acquire().await?, &self.site, id).await
    }
}

async fn delete(db: &mut Connection, site: &str, id: &str) -> Result<()> {
    query("DELETE FROM deliveries WHERE site_id = $1 AND id = $2").bind(site).bind(id).execute(db).await?;
    Ok(())
}
