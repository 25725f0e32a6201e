//! Opens, migrates and closes the database.

use std::{
    fs,
    path::{self, Path, PathBuf},
    time::Duration,
};

use aisle_api::sites::FIRST_SITE;
use anyhow::{Context, Result, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::{
    Connection, SqlSafeStr,
    any::AnyPoolOptions,
    migrate::{Migration, MigrationType, Migrator},
};
use tokio::time::timeout;

use crate::{
    Store,
    connections::{Pool, within},
    data_migrations,
};

/// Never edit a released migration: every database stores its checksum.
const MIGRATIONS: &[(&str, &str)] = &[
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
    ("catalog states", include_str!("migrations/011_catalog_states.sql")),
    ("hand-overs", include_str!("migrations/012_hand_overs.sql")),
    ("insights", include_str!("migrations/013_insights.sql")),
    ("searchable products", include_str!("migrations/014_searchable_products.sql")),
    ("misses", include_str!("migrations/015_misses.sql")),
    ("take-overs", include_str!("migrations/016_take_overs.sql")),
];

const SQLITE_FILE: &str = "aisle.db";
/// With a write-ahead log, readers never wait. `FULL` makes a commit survive a power cut.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 30000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 4194304";
/// Longer than the wait for another process's write lock.
const SQLITE_DEADLINE: Duration = Duration::from_secs(40);
const POSTGRES_DEADLINE: Duration = Duration::from_secs(15);
const POSTGRES_ACQUIRE_DEADLINE: Duration = Duration::from_secs(12);
/// A connection that is slower to answer a ping is replaced.
const PING_DEADLINE: Duration = Duration::from_secs(1);
const MIGRATION_DEADLINE: Duration = Duration::from_secs(30 * 60);
const CLOSE_DEADLINE: Duration = Duration::from_secs(5);

impl Store {
    /// Opens the SQLite file in `folder`, making both if need be.
    pub async fn sqlite(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        // SQLite has no lock that keeps two processes from migrating at once.
        let lock = fs::File::create(folder.join("aisle.lock"));
        let lock = lock.with_context(|| format!("cannot write in the data folder {}", folder.display()))?;
        let _held = tokio::task::spawn_blocking(|| lock.lock().map(|()| lock)).await??;
        let file = Self::sqlite_path(folder)?;
        #[cfg(unix)]
        make_private(&file).with_context(|| format!("cannot write {}", file.display()))?;
        let url = sqlite_url(&file)?;
        let options = |size| {
            pool_options(size).after_connect(|connection, _| {
                Box::pin(async move { sqlx::raw_sql(SQLITE_SETTINGS).execute(connection).await.map(drop) })
            })
        };
        let writers = options(1).connect(&url).await.with_context(|| format!("cannot open {}", file.display()))?;
        let [readers, writers] =
            [options(4).connect_lazy(&url)?, writers].map(|inner| Pool { inner, deadline: SQLITE_DEADLINE });
        Self {
            readers,
            writers,
            sqlite_file: Some(file.into()),
            site: FIRST_SITE.to_owned(),
            unsaved_tokens: Default::default(),
        }
        .migrated()
        .await
    }

    pub fn sqlite_path(folder: &Path) -> Result<PathBuf> {
        Ok(path::absolute(folder.join(SQLITE_FILE))?)
    }

    pub async fn postgres(url: &str) -> Result<Self> {
        let pool = postgres_pool(url).await?;
        Self {
            readers: pool.clone(),
            writers: pool,
            sqlite_file: None,
            site: FIRST_SITE.to_owned(),
            unsaved_tokens: Default::default(),
        }
        .migrated()
        .await
    }

    /// Whether Aisle has made its tables in `folder`. It makes nothing.
    pub fn sqlite_exists(folder: &Path) -> bool {
        folder.join(SQLITE_FILE).metadata().is_ok_and(|file| file.len() > 0)
    }

    /// Whether Aisle has made its tables there. It makes nothing.
    pub async fn postgres_exists(url: &str) -> Result<bool> {
        let pool = postgres_pool(url).await?;
        let tables = sqlx::query_scalar::<_, i64>("SELECT COUNT(to_regclass('sites'))").fetch_one(&pool).await?;
        pool.inner.close().await;
        Ok(tables > 0)
    }

    async fn migrated(self) -> Result<Self> {
        let migrations = (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        let migrating = async {
            Migrator::with_migrations(migrations.collect()).run(&self.writers.inner).await?;
            data_migrations::run(&self.writers.inner).await
        };
        let outcome = timeout(MIGRATION_DEADLINE, migrating).await.map_err(anyhow::Error::from).flatten();
        outcome.context("cannot bring the database up to date")?;
        Ok(self)
    }

    /// Moves SQLite's write-ahead log into the database file, so that the one file holds everything.
    pub async fn close(&self) -> Result<()> {
        _ = timeout(CLOSE_DEADLINE, self.save_tokens_of_all_sites()).await;
        if self.sqlite_file.is_some() {
            _ = timeout(CLOSE_DEADLINE, self.readers.inner.close()).await;
            sqlx::raw_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                .execute(&self.writers)
                .await
                .context("cannot close the database")?;
        }
        _ = timeout(CLOSE_DEADLINE, self.writers.inner.close()).await;
        Ok(())
    }
}

async fn postgres_pool(url: &str) -> Result<Pool> {
    let is_postgres = url.starts_with("postgres://") || url.starts_with("postgresql://");
    ensure!(is_postgres, "DATABASE_URL must start with postgres://. Unset it to use SQLite");
    // sqlx pings at both points itself, but with no deadline, so a silent connection would keep its place for good.
    let options = pool_options(10)
        .acquire_timeout(POSTGRES_ACQUIRE_DEADLINE)
        .before_acquire(|connection, _| {
            Box::pin(async { within(PING_DEADLINE, connection.ping()).await.map(|()| true) })
        })
        .after_release(|connection, _| {
            Box::pin(async { within(PING_DEADLINE, connection.ping()).await.map(|()| true) })
        });
    let inner = options.connect(url).await.context("cannot connect to the database in DATABASE_URL")?;
    Ok(Pool { inner, deadline: POSTGRES_DEADLINE })
}

/// Makes the file if need be. SQLite gives the log files that it makes the same mode.
#[cfg(unix)]
fn make_private(file: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
    // Opening and closing a file that exists would release the locks that SQLite holds on it in this process.
    if !file.exists() {
        fs::OpenOptions::new().write(true).create_new(true).mode(0o600).open(file)?;
    }
    for ending in ["db", "db-wal", "db-shm"] {
        // A log may not exist, and only its owner can change a file's mode.
        _ = fs::set_permissions(file.with_extension(ending), fs::Permissions::from_mode(0o600));
    }
    Ok(())
}

pub(crate) fn sqlite_url(file: &Path) -> Result<String> {
    let file = path::absolute(file)?;
    Ok(format!("sqlite:{}?mode=rwc", percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC)))
}

pub(crate) fn pool_options(size: u32) -> AnyPoolOptions {
    sqlx::any::install_default_drivers();
    AnyPoolOptions::new().max_connections(size).test_before_acquire(false)
}
