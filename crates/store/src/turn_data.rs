//! Data needed only to answer a conversation's latest message, such as its files. The next message deletes it.

use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{query, query_scalar};

use crate::{Connection, LockedConversation, Store};

pub trait TurnData: Serialize + DeserializeOwned {
    const KIND: &str;
}

impl Store {
    pub async fn turn_data<T: TurnData>(&self, conversation_id: &str) -> Result<Option<T>> {
        let body = query_scalar("SELECT body FROM asides WHERE site_id = $1 AND conversation_id = $2 AND kind = $3");
        let body: Option<String> =
            body.bind(&self.site).bind(conversation_id).bind(T::KIND).fetch_optional(&self.readers).await?;
        Ok(body.map(|body| serde_json::from_str(&body)).transpose()?)
    }

    pub async fn put_turn_data<T: TurnData>(&self, conversation_id: &str, data: &T) -> Result<()> {
        put(&mut *self.writers.acquire().await?, &self.site, conversation_id, data).await
    }
}

impl LockedConversation {
    pub async fn put_turn_data<T: TurnData>(&mut self, data: &T) -> Result<()> {
        put(&mut self.transaction, &self.site, &self.id, data).await
    }

    pub async fn delete_turn_data(&mut self) -> Result<()> {
        let delete = query("DELETE FROM asides WHERE site_id = $1 AND conversation_id = $2");
        delete.bind(&self.site).bind(&self.id).execute(&mut *self.transaction).await?;
        Ok(())
    }
}

async fn put<T: TurnData>(db: &mut Connection, site: &str, conversation_id: &str, data: &T) -> Result<()> {
    let put = query(
        "INSERT INTO asides (site_id, conversation_id, kind, body) VALUES ($1, $2, $3, $4)
         ON CONFLICT (site_id, conversation_id, kind) DO UPDATE SET body = excluded.body",
    );
    put.bind(site).bind(conversation_id).bind(T::KIND).bind(serde_json::to_string(data)?).execute(db).await?;
    Ok(())
}
