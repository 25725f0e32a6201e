//! Replaces the stored catalog with an import, unless that would change nothing or lose much.

use std::pin::pin;

use aisle_api::{holds::Hold, jobs::JobKind};
use aisle_catalog::{
    comparison::{Comparison, Findings},
    import::Import,
};
use aisle_common::clock::now;
use aisle_store::{NewCatalog, Store, StoredCatalog};
use anyhow::Result;
use futures_util::TryStreamExt;
use indicatif::ProgressBar;
use tokio::task::spawn_blocking;

pub struct Replacement<'a> {
    pub store: &'a Store,
    /// From `Store::claim_generation`.
    pub generation: i64,
    /// A refresh may replace only the generation whose source it read.
    pub expected_generation: Option<i64>,
    /// A person has accepted whatever it loses.
    pub is_accepted: bool,
    /// False where the stored catalog is not the one being served, so that even an equal import changes something.
    pub may_skip_unchanged: bool,
}

pub struct Prepared {
    /// As it was stored, with any prices of 0 withheld.
    pub import: Import,
    /// False if the served catalog already has these very products.
    pub is_new: bool,
}

impl Replacement<'_> {
    /// Stores the import without serving it. If it is held, the error is a `Hold`.
    pub async fn prepare(&self, import: Import, progress: &ProgressBar) -> Result<Prepared> {
        let store = self.store;
        let (fingerprint, mut import) = spawn_blocking(|| (aisle_store::fingerprint(&import.contents), import)).await?;
        let (fingerprint, live) = (fingerprint?, store.stored_catalog().await?);
        let findings = match &live {
            Some(live) if self.may_skip_unchanged && live.fingerprint == fingerprint => {
                store.keep_served_catalog(true).await?;
                store.withdraw_refresh_failure(JobKind::Import).await?;
                return Ok(Prepared { import, is_new: false });
            }
            Some(live) => self.compare(live, &import).await?,
            None => Findings::default(),
        };
        findings.withhold_zero_prices(&mut import);
        let catalog = NewCatalog { generation: self.generation, contents: &import.contents, fingerprint: &fingerprint };
        store.write_catalog(catalog, progress).await?;
        let is_overtaken =
            self.expected_generation.is_some_and(|expected| live.is_some_and(|live| live.generation != expected));
        if findings.losses.is_empty() || self.is_accepted || is_overtaken {
            return Ok(Prepared { import, is_new: true });
        }
        let hold = Hold { losses: findings.losses, read_at: now() };
        store.hold_catalog(self.generation, &hold).await?;
        store.notify_hold(JobKind::Import, &import.source().name, &hold).await?;
        Err(hold.into())
    }

    async fn compare(&self, live: &StoredCatalog, import: &Import) -> Result<Findings> {
        let (mut comparison, mut batches) = (Comparison::new(import), pin!(self.store.products(live.generation)));
        while let Some(products) = batches.try_next().await? {
            products.iter().for_each(|product| comparison.add_live(product));
        }
        let is_same_source =
            live.source.as_ref().is_some_and(|source| source.is_live && source.name == import.source().name);
        Ok(comparison.finish(&live.currency, is_same_source))
    }

    /// Serves what `prepare` stored. `shop_address` becomes the site's if it has none.
    pub async fn serve(&self, shop_address: Option<String>) -> Result<()> {
        self.store.serve_catalog(self.generation, self.expected_generation).await?;
        self.store.withdraw_refresh_failure(JobKind::Import).await?;
        match shop_address {
            Some(address) => self.store.suggest_address(&address).await,
            None => Ok(()),
        }
    }
}
