//! Reads the stored catalogs. Each is a numbered generation, and a site serves one of them.

use aisle_api::{
    catalog::{Format, PreviousCatalog, Source},
    holds::Hold,
};
use aisle_catalog::{Contents, Product, import};
use anyhow::Result;
use futures_util::{Stream, TryStreamExt};
use sqlx::{query_as, query_scalar};
use tokio::task::spawn_blocking;

use crate::Store;

const PRODUCTS_PARSED_AT_ONCE: usize = 200;

/// What is known of the served catalog without loading it.
pub struct StoredCatalog {
    pub generation: i64,
    pub currency: String,
    pub source: Option<Source>,
    pub imported_at: i64,
    /// When its source was last read, or a person last chose it.
    pub checked_at: i64,
    pub fingerprint: String,
}

impl Store {
    /// The generation being served, or 0 if nothing was ever imported.
    pub async fn catalog_generation(&self) -> Result<i64> {
        let generation = query_scalar("SELECT catalog_generation FROM sites WHERE id = $1").bind(&self.site);
        Ok(generation.fetch_one(&self.readers).await?)
    }

    pub async fn stored_catalog(&self) -> Result<Option<StoredCatalog>> {
        let row = query_as::<_, (i64, String, String, i64, i64, String)>(
            "SELECT c.generation, c.currency, c.source, c.imported_at, c.checked_at, c.fingerprint FROM sites s
             JOIN catalogs c ON c.site_id = s.id AND c.generation = s.catalog_generation WHERE s.id = $1",
        );
        let row = row.bind(&self.site).fetch_optional(&self.readers).await?;
        let Some((generation, currency, source, imported_at, checked_at, fingerprint)) = row else { return Ok(None) };
        Ok(Some(StoredCatalog {
            generation,
            currency,
            source: read_source(&source)?,
            imported_at,
            checked_at,
            fingerprint,
        }))
    }

    /// The import that waits for a person, with its generation.
    pub async fn held_catalog(&self) -> Result<Option<(i64, Hold)>> {
        let row = query_as("SELECT generation, hold FROM catalogs WHERE site_id = $1 AND state = 'held'");
        let row: Option<(i64, String)> = row.bind(&self.site).fetch_optional(&self.readers).await?;
        row.map(|(generation, hold)| Ok((generation, serde_json::from_str(&hold)?))).transpose()
    }

    /// The catalog that was served before the current one, with its generation.
    pub async fn previous_catalog(&self) -> Result<Option<(i64, PreviousCatalog)>> {
        let row = query_as(
            "SELECT generation, imported_at,
             (SELECT COALESCE(MAX(position), -1) + 1 FROM products p WHERE p.site_id = $1 AND p.generation = c.generation)
             FROM catalogs c WHERE site_id = $1 AND state = 'previous'",
        );
        let row: Option<(i64, i64, i64)> = row.bind(&self.site).fetch_optional(&self.readers).await?;
        Ok(row.map(|(generation, imported_at, products)| {
            (generation, PreviousCatalog { products: products as u64, imported_at })
        }))
    }

    /// A generation's products in order, a few at a time.
    pub fn products(&self, generation: i64) -> impl Stream<Item = Result<Vec<Product>>> + Send {
        let bodies = query_scalar("SELECT body FROM products WHERE site_id = $1 AND generation = $2 ORDER BY position");
        let bodies = bodies.bind(&self.site).bind(generation).fetch(&self.readers);
        let parse =
            |bodies: Vec<String>| bodies.iter().map(|body| Ok(serde_json::from_str(body)?)).collect::<Result<_>>();
        let batches = bodies.try_chunks(PRODUCTS_PARSED_AT_ONCE).map_err(|failed| anyhow::Error::from(failed.1));
        batches.map_ok(move |bodies| async move { spawn_blocking(move || parse(bodies)).await? }).try_buffered(2)
    }

    /// The served catalog and its generation.
    pub async fn load_catalog(&self) -> Result<Option<(i64, Contents)>> {
        loop {
            let row = query_as::<_, (i64, String, String, String)>(
                "SELECT c.generation, c.currency, c.cart_ids, c.source FROM sites s
                 JOIN catalogs c ON c.site_id = s.id AND c.generation = s.catalog_generation WHERE s.id = $1",
            );
            let row = row.bind(&self.site).fetch_optional(&self.readers).await?;
            let Some((generation, currency, ids, source)) = row else { return Ok(None) };
            let products = self.products(generation).try_concat().await?;
            // Imports that ended meanwhile may have begun to delete it.
            if self.catalog_generation().await? == generation {
                let (ids, source) = (serde_json::from_str(&ids)?, read_source(&source)?);
                return Ok(Some((generation, Contents { currency, ids, source, products })));
            }
        }
    }
}

fn read_source(column: &str) -> Result<Option<Source>> {
    if column.is_empty() {
        return Ok(Some(import::file_source(Format::ShopifyCsv)));
    }
    Ok(serde_json::from_str(column)?)
}
