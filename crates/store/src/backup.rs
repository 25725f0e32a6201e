//! Makes a consistent copy of the SQLite database, even while a server writes to it.

use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use sqlx::query;
use tempfile::NamedTempFile;

use crate::{
    Store,
    opening::{pool_options, sqlite_url},
};

/// Runs no migrations, so that a newer release can make the backup before upgrading.
/// Returns whether the copy holds secrets, which need their key.
pub async fn back_up(folder: &Path, file: &Path) -> Result<bool> {
    let (source, target) = (Store::sqlite_path(folder)?, path::absolute(file)?);
    ensure!(Store::sqlite_exists(folder), "there is no database at {}. Name its folder with --data", source.display());
    ensure!(!target.exists(), "{} already exists", file.display());
    let cannot_write = || format!("cannot write {}", file.display());
    // Write to a temporary file that only its owner can read, and rename it once it is complete.
    let copy = NamedTempFile::new_in(target.parent().with_context(cannot_write)?).with_context(cannot_write)?;
    let database = pool_options(1).connect(&sqlite_url(&source)?).await?;
    let name = copy.path().to_str().with_context(cannot_write)?;
    query("VACUUM INTO $1").bind(name).execute(&database).await.with_context(cannot_write)?;
    // An old database has no such table.
    let has_secrets =
        query("SELECT 1 FROM secrets LIMIT 1").fetch_optional(&database).await.is_ok_and(|row| row.is_some());
    database.close().await;
    copy.as_file().sync_all()?;
    copy.persist_noclobber(&target).with_context(cannot_write)?;
    Ok(has_secrets)
}
