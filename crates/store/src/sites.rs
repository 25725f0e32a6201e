//! Sites.

use aisle_api::{
    access::Role,
    sites::{Site, SiteEdit},
};
use aisle_common::token;
use anyhow::Result;
use sqlx::{query, query_as, query_scalar};

use crate::{Store, members::join};

impl Store {
    /// The same database, for another site's rows.
    pub fn for_site(&self, id: &str) -> Self {
        Self { site: id.to_owned(), ..self.clone() }
    }

    pub fn site_id(&self) -> &str {
        &self.site
    }

    pub async fn site_ids(&self) -> Result<Vec<String>> {
        Ok(query_scalar("SELECT id FROM sites ORDER BY id").fetch_all(&self.readers).await?)
    }

    /// `None` if there is no such site.
    pub async fn site(&self) -> Result<Option<Site>> {
        let row = query_as("SELECT id, name, address, agent_id FROM sites WHERE id = $1").bind(&self.site);
        let row = row.fetch_optional(&self.readers).await?;
        Ok(row.map(|(id, name, address, agent_id)| Site { id, name, address, agent_id }))
    }

    /// Creates a site, and returns its store.
    pub async fn create_site(&self, site: &SiteEdit, owner_id: &str) -> Result<Self> {
        let store = self.for_site(&token::id()[..12]);
        let mut transaction = self.writers.begin().await?;
        let insert = query("INSERT INTO sites (id, name, address) VALUES ($1, $2, $3)");
        insert.bind(&store.site).bind(&site.name).bind(&site.address).execute(&mut *transaction).await?;
        join(&mut transaction, &store.site, owner_id, Role::OWNER).await?;
        transaction.commit().await?;
        Ok(store)
    }

    pub async fn update_site(&self, site: &SiteEdit) -> Result<()> {
        let update = query("UPDATE sites SET name = $2, address = $3 WHERE id = $1");
        update.bind(&self.site).bind(&site.name).bind(&site.address).execute(&self.writers).await?;
        Ok(())
    }

    /// Deletes the site, all its rows, and its API keys.
    pub async fn delete_site(&self) -> Result<()> {
        // In batches, so that other sites' shoppers get the database in between.
        while self.delete_idle_conversations(i64::MAX, 200).await? {}
        self.forget_pages().await?;
        self.delete_all_catalogs().await?;
        // Retry: on PostgreSQL, a row added meanwhile makes the last statement fail.
        for _ in 0..5 {
            if self.delete_last_rows().await.is_ok() {
                return Ok(());
            }
        }
        self.delete_last_rows().await
    }

    async fn delete_last_rows(&self) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        for sql in [
            "DELETE FROM conversations WHERE site_id = $1",
            "DELETE FROM tool_calls WHERE site_id = $1",
            "DELETE FROM products WHERE site_id = $1",
            "DELETE FROM catalogs WHERE site_id = $1",
            "DELETE FROM pages WHERE site_id = $1",
            "DELETE FROM vectors WHERE site_id = $1",
            "DELETE FROM jobs WHERE site_id = $1",
            "DELETE FROM agents WHERE site_id = $1",
            "DELETE FROM custom_tools WHERE site_id = $1",
            "DELETE FROM secrets WHERE site_id = $1",
            "DELETE FROM records WHERE site_id = $1",
            "DELETE FROM insight_totals WHERE site_id = $1",
            "DELETE FROM insight_orders WHERE site_id = $1",
            "DELETE FROM counters WHERE site_id = $1",
            "DELETE FROM links WHERE site_id = $1",
            "DELETE FROM accounts WHERE id IN (SELECT account_id FROM memberships WHERE site_id = $1) AND email IS NULL",
            "DELETE FROM memberships WHERE site_id = $1",
            "DELETE FROM sites WHERE id = $1",
        ] {
            query(sql).bind(&self.site).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Sets the site's address if it is empty. Imports and crawls call it when they learn the shop's address.
    pub async fn suggest_address(&self, address: &str) -> Result<()> {
        let update = query("UPDATE sites SET address = $2 WHERE id = $1 AND address = ''");
        update.bind(&self.site).bind(address).execute(&self.writers).await?;
        Ok(())
    }
}
