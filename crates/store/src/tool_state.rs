//! What custom tools keep with a conversation: its variables, and the writes that were put to the shopper.

use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use sqlx::{query, query_as, query_scalar};

use crate::Store;

pub enum WriteState<T> {
    /// The call had not been started. The caller that claimed it, and no other, must make it.
    NotStarted,
    Ended(T),
    /// The call was started, but its result was never stored.
    Interrupted,
}

impl<T: DeserializeOwned> WriteState<T> {
    fn after((earlier_claims, result): (i64, String)) -> Result<Self> {
        Ok(match earlier_claims {
            0 => Self::NotStarted,
            _ if result.is_empty() => Self::Interrupted,
            _ => Self::Ended(serde_json::from_str(&result)?),
        })
    }
}

impl Store {
    pub async fn variables(&self, conversation_id: &str) -> Result<Map<String, Value>> {
        let rows =
            query_as("SELECT name, body FROM conversation_variables WHERE site_id = $1 AND conversation_id = $2");
        let rows: Vec<(String, String)> = rows.bind(&self.site).bind(conversation_id).fetch_all(&self.readers).await?;
        rows.into_iter().map(|(name, body)| Ok((name, serde_json::from_str(&body)?))).collect()
    }

    /// Sets a conversation's variables. A `null` value removes one.
    pub async fn set_variables(&self, conversation_id: &str, changes: &Map<String, Value>) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        for (name, value) in changes {
            let sql = match value {
                Value::Null => {
                    "DELETE FROM conversation_variables WHERE site_id = $1 AND conversation_id = $2 AND name = $3
                     AND body <> $4"
                }
                _ => {
                    "INSERT INTO conversation_variables (site_id, conversation_id, name, body) VALUES ($1, $2, $3, $4)
                     ON CONFLICT (site_id, conversation_id, name) DO UPDATE SET body = $4"
                }
            };
            let set = query(sql).bind(&self.site).bind(conversation_id).bind(name).bind(value.to_string());
            set.execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn add_confirmation(&self, conversation_id: &str, id: &str, body: &impl Serialize) -> Result<()> {
        let add = query(
            "INSERT INTO confirmations (site_id, conversation_id, id, body, claims, result)
             VALUES ($1, $2, $3, $4, 0, '')",
        );
        let add = add.bind(&self.site).bind(conversation_id).bind(id).bind(serde_json::to_string(body)?);
        add.execute(&self.writers).await?;
        Ok(())
    }

    pub async fn confirmation<T: DeserializeOwned>(&self, conversation_id: &str, id: &str) -> Result<Option<T>> {
        let body =
            query_scalar("SELECT body FROM confirmations WHERE site_id = $1 AND conversation_id = $2 AND id = $3");
        let body: Option<String> =
            body.bind(&self.site).bind(conversation_id).bind(id).fetch_optional(&self.readers).await?;
        Ok(body.map(|body| serde_json::from_str(&body)).transpose()?)
    }

    pub async fn claim_confirmation<T: DeserializeOwned>(
        &self,
        conversation_id: &str,
        id: &str,
    ) -> Result<WriteState<T>> {
        let claim = query_as(
            "UPDATE confirmations SET claims = claims + 1 WHERE site_id = $1 AND conversation_id = $2 AND id = $3
             RETURNING claims - 1, result",
        );
        WriteState::after(claim.bind(&self.site).bind(conversation_id).bind(id).fetch_one(&self.writers).await?)
    }

    /// Reads a confirmation's state without claiming it.
    pub async fn confirmation_state<T: DeserializeOwned>(
        &self,
        conversation_id: &str,
        id: &str,
    ) -> Result<WriteState<T>> {
        let state = query_as(
            "SELECT claims, result FROM confirmations WHERE site_id = $1 AND conversation_id = $2 AND id = $3",
        );
        WriteState::after(state.bind(&self.site).bind(conversation_id).bind(id).fetch_one(&self.readers).await?)
    }

    pub async fn end_confirmation(&self, conversation_id: &str, id: &str, result: &impl Serialize) -> Result<()> {
        let end = query("UPDATE confirmations SET result = $4 WHERE site_id = $1 AND conversation_id = $2 AND id = $3");
        let end = end.bind(&self.site).bind(conversation_id).bind(id).bind(serde_json::to_string(result)?);
        end.execute(&self.writers).await?;
        Ok(())
    }
}
