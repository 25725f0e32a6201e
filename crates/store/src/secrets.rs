//! Secrets, which are already encrypted when they are stored.

use anyhow::Result;
use sqlx::{query, query_as};

use crate::Store;

#[derive(Clone)]
pub struct SealedSecret {
    pub name: String,
    pub sealed: String,
    pub last_characters: String,
    pub updated_at: i64,
}

impl Store {
    /// The site's secrets, sorted by name.
    pub async fn secrets(&self) -> Result<Vec<SealedSecret>> {
        let rows =
            query_as("SELECT name, sealed, last_characters, updated_at FROM secrets WHERE site_id = $1 ORDER BY name");
        let secret =
            |(name, sealed, last_characters, updated_at)| SealedSecret { name, sealed, last_characters, updated_at };
        Ok(rows.bind(&self.site).fetch_all(&self.readers).await?.into_iter().map(secret).collect())
    }

    /// The newest secret of each site that has one: its site's id, its name and its sealed value.
    pub async fn newest_secret_of_each_site(&self) -> Result<Vec<(String, String, String)>> {
        let rows = query_as(
            "SELECT site_id, name, sealed FROM secrets s
             WHERE updated_at = (SELECT MAX(updated_at) FROM secrets WHERE site_id = s.site_id)",
        );
        Ok(rows.fetch_all(&self.readers).await?)
    }

    pub async fn put_secret(&self, secret: &SealedSecret) -> Result<()> {
        query(
            "INSERT INTO secrets (site_id, name, sealed, last_characters, updated_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (site_id, name) DO UPDATE SET sealed = $3, last_characters = $4, updated_at = $5",
        )
        .bind(&self.site)
        .bind(&secret.name)
        .bind(&secret.sealed)
        .bind(&secret.last_characters)
        .bind(secret.updated_at)
        .execute(&self.writers)
        .await?;
        Ok(())
    }

    /// False if there was none.
    pub async fn delete_secret(&self, name: &str) -> Result<bool> {
        let delete = query("DELETE FROM secrets WHERE site_id = $1 AND name = $2");
        Ok(delete.bind(&self.site).bind(name).execute(&self.writers).await?.rows_affected() > 0)
    }
}
