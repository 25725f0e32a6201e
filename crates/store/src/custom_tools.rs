//! Custom tools, each as last saved and as last published.

use aisle_api::custom_tools::{OffReason, ToolSpec, ToolStatus};
use aisle_common::clock::now;
use anyhow::Result;
use sqlx::{any::AnyQueryResult, query, query_as};

use crate::{Store, name_of, named};

type ToolRow = (String, String, String, String, String, i64);

#[derive(Clone)]
pub struct StoredTool {
    pub id: String,
    pub status: ToolStatus,
    pub off_reason: Option<OffReason>,
    pub spec: ToolSpec,
    pub published: Option<ToolSpec>,
    pub created_at: i64,
}

impl StoredTool {
    /// The definition to run: the last saved one in the playground, and the published one for shoppers.
    pub fn active_spec(&self, is_playground: bool) -> Option<&ToolSpec> {
        match self.status {
            ToolStatus::Deactivated => None,
            _ if is_playground => Some(&self.spec),
            _ => self.published.as_ref(),
        }
    }

    pub fn specs(&self) -> impl Iterator<Item = &ToolSpec> {
        self.published.iter().chain([&self.spec])
    }
}

impl Store {
    /// Oldest first.
    pub async fn custom_tools(&self) -> Result<Vec<StoredTool>> {
        let rows = query_as(
            "SELECT id, status, off_reason, spec, published, created_at FROM custom_tools WHERE site_id = $1
             ORDER BY created_at, id",
        );
        rows.bind(&self.site).fetch_all(&self.readers).await?.into_iter().map(tool).collect()
    }

    pub async fn custom_tool(&self, id_or_slug: &str) -> Result<Option<StoredTool>> {
        let row = query_as(
            "SELECT id, status, off_reason, spec, published, created_at FROM custom_tools
             WHERE site_id = $1 AND (id = $2 OR slug = $2)",
        );
        row.bind(&self.site).bind(id_or_slug).fetch_optional(&self.readers).await?.map(tool).transpose()
    }

    /// Adds a draft, or saves a tool without changing what is published. False if another has its slug.
    pub async fn save_custom_tool(&self, id: &str, spec: &ToolSpec) -> Result<bool> {
        let save = query(
            "INSERT INTO custom_tools (site_id, id, slug, status, off_reason, spec, published, created_at)
             VALUES ($1, $2, $3, 'draft', '', $4, '', $5)
             ON CONFLICT (site_id, id) DO UPDATE SET slug = excluded.slug, spec = excluded.spec",
        );
        let save = save.bind(&self.site).bind(id).bind(&spec.slug).bind(serde_json::to_string(spec)?).bind(now());
        match save.execute(&self.writers).await {
            Err(sqlx::Error::Database(error)) if error.is_unique_violation() => Ok(false),
            saved => Ok(changed(saved?)),
        }
    }

    pub async fn publish_custom_tool(&self, id: &str, spec: &ToolSpec) -> Result<()> {
        let publish = query(
            "UPDATE custom_tools SET status = 'published', off_reason = '', slug = $3, spec = $4, published = $4
             WHERE site_id = $1 AND id = $2",
        );
        let publish = publish.bind(&self.site).bind(id).bind(&spec.slug).bind(serde_json::to_string(spec)?);
        publish.execute(&self.writers).await?;
        Ok(())
    }

    /// Turns a tool off. Returns false if it was off already. With a `reason`, as when the server does it
    /// automatically, only a published tool is turned off.
    pub async fn deactivate_custom_tool(&self, id: &str, reason: Option<OffReason>) -> Result<bool> {
        let deactivate = query(
            "UPDATE custom_tools SET status = 'deactivated', off_reason = $3
             WHERE site_id = $1 AND id = $2 AND (status = 'published' OR (status = 'draft' AND $3 = ''))",
        );
        let deactivate = deactivate.bind(&self.site).bind(id).bind(reason.map(name_of).unwrap_or_default());
        Ok(changed(deactivate.execute(&self.writers).await?))
    }

    /// Also takes it off each version that can still change.
    pub async fn delete_custom_tool(&self, id: &str) -> Result<()> {
        let delete = query("DELETE FROM custom_tools WHERE site_id = $1 AND id = $2");
        delete.bind(&self.site).bind(id).execute(&self.writers).await?;
        self.change_open_versions(|spec| spec.custom_tools.retain(|used| used.id != id)).await
    }
}

fn changed(result: AnyQueryResult) -> bool {
    result.rows_affected() > 0
}

fn tool((id, status, off_reason, spec, published, created_at): ToolRow) -> Result<StoredTool> {
    Ok(StoredTool {
        id,
        status: named(status)?,
        off_reason: named(off_reason).ok(),
        spec: serde_json::from_str(&spec)?,
        published: (!published.is_empty()).then(|| serde_json::from_str(&published)).transpose()?,
        created_at,
    })
}
