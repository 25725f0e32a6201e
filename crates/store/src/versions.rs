//! An agent's versions. Every write to one requires that it is not locked.

use aisle_api::agents::{Block, Version, VersionSpec};
use aisle_common::{clock::now, token};
use anyhow::Result;
use sqlx::{query, query_as, query_scalar};

use crate::{Connection, Store};

type VersionRow = (String, String, i64, i64, String, i64);

pub(crate) fn version((id, agent_id, number, locked, spec, created_at): VersionRow) -> Result<Version> {
    Ok(Version { id, agent_id, number, is_locked: locked != 0, created_at, spec: serde_json::from_str(&spec)? })
}

impl Store {
    /// Every agent's, newest first, without drafts.
    pub async fn versions(&self) -> Result<Vec<Version>> {
        let rows = query_as(
            "SELECT id, agent_id, number, is_locked, spec, created_at FROM agent_versions
             WHERE site_id = $1 AND number > 0 ORDER BY number DESC",
        );
        rows.bind(&self.site).fetch_all(&self.readers).await?.into_iter().map(version).collect()
    }

    /// A version or a draft.
    pub async fn version(&self, id: &str) -> Result<Option<Version>> {
        let row = query_as(
            "SELECT id, agent_id, number, is_locked, spec, created_at FROM agent_versions WHERE site_id = $1 AND id = $2",
        );
        row.bind(&self.site).bind(id).fetch_optional(&self.readers).await?.map(version).transpose()
    }

    pub async fn add_version(&self, agent_id: &str, spec: &VersionSpec) -> Result<Version> {
        let mut transaction = self.writers.begin().await?;
        let number = query_scalar(
            "UPDATE agents SET last_number = last_number + 1 WHERE site_id = $1 AND id = $2 RETURNING last_number",
        );
        let number = number.bind(&self.site).bind(agent_id).fetch_one(&mut *transaction).await?;
        let version = insert_version(&mut transaction, &self.site, &token::id(), agent_id, number, spec).await?;
        transaction.commit().await?;
        Ok(version)
    }

    pub async fn add_draft(&self, agent_id: &str, spec: &VersionSpec) -> Result<Version> {
        insert_version(&mut *self.writers.acquire().await?, &self.site, &token::id(), agent_id, 0, spec).await
    }

    /// False if it is locked.
    pub async fn save_version(&self, id: &str, spec: &VersionSpec) -> Result<bool> {
        save_version(&mut *self.writers.acquire().await?, &self.site, id, spec).await
    }

    /// False if it is locked or live.
    pub async fn delete_version(&self, id: &str) -> Result<bool> {
        let delete = query(
            "DELETE FROM agent_versions WHERE site_id = $1 AND id = $2 AND is_locked = 0
             AND id NOT IN (SELECT live_version_id FROM agents WHERE site_id = $1)",
        );
        Ok(delete.bind(&self.site).bind(id).execute(&self.writers).await?.rows_affected() > 0)
    }

    /// Locks a version and returns it as stored, since it may have been edited after `found` was read.
    pub async fn lock_version(&self, found: Version) -> Result<Version> {
        if found.is_locked {
            return Ok(found);
        }
        // Read again first, so that in a burst of messages only the first one writes.
        if let Some(locked) = self.version(&found.id).await?.filter(|version| version.is_locked) {
            return Ok(locked);
        }
        let row = query_as(
            "UPDATE agent_versions SET is_locked = 1 WHERE site_id = $1 AND id = $2
             RETURNING id, agent_id, number, is_locked, spec, created_at",
        );
        version(row.bind(&self.site).bind(&found.id).fetch_one(&self.writers).await?)
    }

    /// Saves a block in the library, and in each version that uses it and can still change.
    pub async fn save_block(&self, block: &Block) -> Result<()> {
        self.put_record(&block.id, block).await?;
        self.change_open_versions(|spec| {
            spec.blocks.iter_mut().filter(|copy| copy.id == block.id).for_each(|copy| copy.clone_from(block));
        })
        .await
    }

    /// Changes every version and draft that is not locked.
    pub(crate) async fn change_open_versions(&self, change: impl Fn(&mut VersionSpec)) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        // Writing first locks the rows, so that a version saved meanwhile is not overwritten.
        let open =
            query_as("UPDATE agent_versions SET is_locked = 0 WHERE site_id = $1 AND is_locked = 0 RETURNING id, spec");
        let open: Vec<(String, String)> = open.bind(&self.site).fetch_all(&mut *transaction).await?;
        for (id, spec) in open {
            let before: VersionSpec = serde_json::from_str(&spec)?;
            let mut spec = before.clone();
            change(&mut spec);
            if spec != before {
                save_version(&mut transaction, &self.site, &id, &spec).await?;
            }
        }
        Ok(transaction.commit().await?)
    }
}

pub(crate) async fn insert_version(
    db: &mut Connection,
    site: &str,
    id: &str,
    agent_id: &str,
    number: i64,
    spec: &VersionSpec,
) -> Result<Version> {
    let row = query_as(
        "INSERT INTO agent_versions (site_id, id, agent_id, number, is_locked, spec, created_at)
         VALUES ($1, $2, $3, $4, 0, $5, $6) RETURNING id, agent_id, number, is_locked, spec, created_at",
    );
    let row = row.bind(site).bind(id).bind(agent_id).bind(number).bind(serde_json::to_string(spec)?).bind(now());
    version(row.fetch_one(db).await?)
}

async fn save_version(db: &mut Connection, site: &str, id: &str, spec: &VersionSpec) -> Result<bool> {
    let save = query("UPDATE agent_versions SET spec = $3 WHERE site_id = $1 AND id = $2 AND is_locked = 0");
    let save = save.bind(site).bind(id).bind(serde_json::to_string(spec)?);
    Ok(save.execute(db).await?.rows_affected() > 0)
}
