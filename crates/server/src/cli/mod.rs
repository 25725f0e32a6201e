//! The commands, and the flags that several share.

pub mod backup;
pub mod crawl;
pub mod import;
pub mod logging;
pub mod recover;
pub mod serve;
mod shutdown;
mod web;

use std::path::PathBuf;

use aisle_api::sites::FIRST_SITE;
use aisle_common::text::without_query;
use aisle_store::Store;
use aisle_tools::custom::secrets::SecretKey;
use anyhow::{Context, Result, bail, ensure};
use clap::Args;

#[derive(Args)]
pub struct Database {
    /// The folder of the SQLite database, unless DATABASE_URL is set
    #[arg(long, value_name = "DIR", default_value = "aisle-data")]
    data: PathBuf,
}

impl Database {
    fn url() -> Option<String> {
        std::env::var("DATABASE_URL").ok().filter(|url| !url.is_empty())
    }

    /// Also logs which database it is, since a mistyped folder or a forgotten variable names another.
    async fn open(&self, may_create: bool) -> Result<Store> {
        let (name, exists) = match Self::url() {
            Some(url) => {
                (format!("the PostgreSQL database {}", without_credentials(&url)), Store::postgres_exists(&url).await?)
            }
            None => (
                format!("the SQLite database {}", Store::sqlite_path(&self.data)?.display()),
                Store::sqlite_exists(&self.data),
            ),
        };
        const ADVICE: &str = "Name the folder with --data, or set DATABASE_URL";
        match (exists, may_create) {
            (true, _) => tracing::info!("Using {name}."),
            (false, true) => {
                tracing::warn!("Creating {name}, which is new and empty. Did you mean one that exists? {ADVICE}.")
            }
            (false, false) => bail!("there is no database to use: {name} does not exist. {ADVICE}"),
        }
        match Self::url() {
            Some(url) => Store::postgres(&url).await,
            None => Store::sqlite(&self.data).await,
        }
    }

    fn secret_key(&self) -> Result<SecretKey> {
        match std::env::var("AISLE_SECRET_KEY") {
            Ok(key) if !key.is_empty() => SecretKey::given(&key).context("AISLE_SECRET_KEY cannot be used"),
            _ => Ok(SecretKey::in_folder(&self.data)),
        }
    }
}

#[derive(Args)]
pub struct SiteChoice {
    /// The site's id, as in its dashboard's address
    #[arg(long, value_name = "ID", default_value = FIRST_SITE)]
    site: String,
    #[command(flatten)]
    database: Database,
}

impl SiteChoice {
    /// `None` if the database has yet to be made.
    async fn open_existing(&self) -> Result<Option<Store>> {
        let exists = match Database::url() {
            Some(url) => Store::postgres_exists(&url).await?,
            None => Store::sqlite_exists(&self.database.data),
        };
        Ok(if exists { Some(self.open(false).await?) } else { None })
    }

    async fn open(&self, may_create: bool) -> Result<Store> {
        let store = self.database.open(may_create && self.site == FIRST_SITE).await?.for_site(&self.site);
        let known = store.site_ids().await?;
        ensure!(known.contains(&self.site), "no site has the id {}. There are: {}", self.site, known.join(", "));
        Ok(store)
    }
}

fn without_credentials(url: &str) -> String {
    without_query(url).rsplit('@').next().unwrap_or_default().to_owned()
}

/// Adds to the error of a held import or crawl how to accept it.
fn with_advice_on_hold(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<aisle_api::holds::Hold>() {
        Some(hold) => anyhow::anyhow!(
            "{hold}. The live data is unchanged. Accept it in the dashboard, or run this again with --accept"
        ),
        None => error,
    }
}
