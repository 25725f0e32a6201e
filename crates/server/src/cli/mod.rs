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
use aisle_store::Store;
use aisle_tools::custom::secrets::SecretKey;
use anyhow::{Context, Result, ensure};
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

    async fn open(&self) -> Result<Store> {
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
    async fn open(&self) -> Result<Store> {
        let store = self.database.open().await?.for_site(&self.site);
        let known = store.site_ids().await?;
        ensure!(known.contains(&self.site), "no site has the id {}. There are: {}", self.site, known.join(", "));
        Ok(store)
    }
}
