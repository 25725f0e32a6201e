//! The database, and all the SQL: one dialect that SQLite and PostgreSQL both run.

mod accounts;
mod agents;
mod attachments;
mod backup;
mod calls;
mod catalogs;
mod conversations;
mod counters;
mod custom_tools;
mod data_migrations;
mod expiry;
mod jobs;
mod links;
mod members;
mod pages;
mod records;
mod secrets;
mod sites;
mod summaries;
mod tool_state;
mod turn_data;
mod turns;
mod vectors;
mod versions;

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use aisle_api::sites::FIRST_SITE;
use anyhow::{Context, Result, ensure};
pub use attachments::{File, Files};
pub use backup::back_up;
pub use calls::CallsOf;
pub use catalogs::StoredCatalog;
pub use conversations::{ConversationOwner, LockedConversation, StoredMessage};
pub use counters::period_left;
pub use custom_tools::StoredTool;
pub use links::{Redeemer, StoredLink};
pub use pages::PageGeneration;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
pub use records::Record;
pub use secrets::SealedSecret;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use sqlx::{
    AnyPool, SqlSafeStr,
    any::AnyPoolOptions,
    migrate::{Migration, MigrationType, Migrator},
};
pub use summaries::{NewSummary, Places};
pub use tool_state::WriteState;
pub use turn_data::TurnData;
pub use turns::{Batch, NewTurn, Turn, TurnState, lines_of};
pub use vectors::{VECTORS_AT_ONCE, VectorSource};

/// Never edit a released migration: every database stores its checksum.
const MIGRATIONS: [(&str, &str); 10] = [
    ("catalogs and conversations", include_str!("migrations/001_catalogs_and_conversations.sql")),
    ("sites, members and agents", include_str!("migrations/002_sites_members_and_agents.sql")),
    ("conversation list", include_str!("migrations/003_conversation_list.sql")),
    ("site pages", include_str!("migrations/004_site_pages.sql")),
    ("custom tools", include_str!("migrations/005_custom_tools.sql")),
    ("catalog sources", include_str!("migrations/006_catalog_sources.sql")),
    ("asides and stops", include_str!("migrations/007_asides_and_stops.sql")),
    ("issuers", include_str!("migrations/008_issuers.sql")),
    ("data migrations", include_str!("migrations/009_data_migrations.sql")),
    ("vectors", include_str!("migrations/010_vectors.sql")),
];

const SQLITE_FILE: &str = "aisle.db";
/// With a write-ahead log, readers never wait, and a commit survives the death of the process.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL";

/// One site's rows.
#[derive(Clone)]
pub struct Store {
    readers: AnyPool,
    /// For SQLite this is one connection, since several would wait for the write lock by sleeping and retrying.
    writers: AnyPool,
    site: String,
}

impl Store {
    /// Opens the SQLite file in `folder`, making both if need be.
    pub async fn sqlite(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        // SQLite has no lock that keeps two processes from migrating at once.
        let lock = fs::File::create(folder.join("aisle.lock"));
        let lock = lock.with_context(|| format!("cannot write in the data folder {}", folder.display()))?;
        let _held = tokio::task::spawn_blocking(|| lock.lock().map(|()| lock)).await??;
        let file = folder.join(SQLITE_FILE);
        let url = sqlite_url(&file)?;
        let pool = |size| {
            pool_options(size).test_before_acquire(false).after_connect(|connection, _| {
                Box::pin(async move { sqlx::raw_sql(SQLITE_SETTINGS).execute(connection).await.map(drop) })
            })
        };
        let writers = pool(1).connect(&url).await.with_context(|| format!("cannot open {}", file.display()))?;
        Self::migrated(pool(4).connect_lazy(&url)?, writers).await
    }

    /// The database file's path, or an error if it is missing. For commands that must not create a database in a
    /// mistyped folder.
    pub fn expect_sqlite(folder: &Path) -> Result<PathBuf> {
        let file = folder.join(SQLITE_FILE);
        ensure!(file.is_file(), "there is no database at {}. Name its folder with --data", file.display());
        Ok(file)
    }

    pub async fn postgres(url: &str) -> Result<Self> {
        let is_postgres = url.starts_with("postgres://") || url.starts_with("postgresql://");
        ensure!(is_postgres, "DATABASE_URL must start with postgres://. Unset it to use SQLite");
        let pool = pool_options(10).connect(url).await.context("cannot connect to the database in DATABASE_URL")?;
        Self::migrated(pool.clone(), pool).await
    }

    async fn migrated(readers: AnyPool, writers: AnyPool) -> Result<Self> {
        let migrations = (1..).zip(MIGRATIONS).map(|(version, (name, sql))| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        let migrator = Migrator::with_migrations(migrations.collect());
        migrator.run(&writers).await.context("cannot bring the database up to date")?;
        data_migrations::run(&writers).await.context("cannot bring the stored data up to date")?;
        Ok(Self { readers, writers, site: FIRST_SITE.to_owned() })
    }

    /// Fails when the database does not answer.
    pub async fn ping(&self) -> Result<()> {
        self.catalog_generation().await.map(drop)
    }
}

/// Whether no connection to the database came free in time.
pub fn is_overload(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(sqlx::Error::PoolTimedOut))
}

fn sqlite_url(file: &Path) -> Result<String> {
    let file = path::absolute(file)?;
    Ok(format!("sqlite:{}?mode=rwc", percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC)))
}

fn pool_options(size: u32) -> AnyPoolOptions {
    sqlx::any::install_default_drivers();
    AnyPoolOptions::new().max_connections(size)
}

/// An enum's variant, as a column holds it.
fn name_of(variant: impl Serialize) -> String {
    json!(variant).as_str().unwrap_or_default().to_owned()
}

fn named<Variant: DeserializeOwned>(name: String) -> Result<Variant> {
    Ok(serde_json::from_value(Value::String(name))?)
}
