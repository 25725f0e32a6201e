//! Catalog generations. An import writes a new one beside the old, then switches to it in one statement.

use std::ops::Range;

use aisle_api::catalog::{Format, Source};
use aisle_catalog::{Contents, Product, import};
use aisle_common::clock::now;
use anyhow::Result;
use futures_util::TryStreamExt;
use indicatif::ProgressBar;
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};
use tokio::task::spawn_blocking;

use crate::Store;

/// Short statements let shoppers' messages through while a large catalog is written or deleted.
const PRODUCTS_PER_STATEMENT: usize = 200;

/// What is known of the stored catalog without loading it.
pub struct StoredCatalog {
    pub currency: String,
    pub source: Option<Source>,
    pub imported_at: i64,
}

impl Store {
    /// The generation being served, or 0 if nothing was ever imported.
    pub async fn catalog_generation(&self) -> Result<i64> {
        let generation = query_scalar("SELECT catalog_generation FROM sites WHERE id = $1").bind(&self.site);
        Ok(generation.fetch_one(&self.readers).await?)
    }

    pub async fn replace_catalog(&self, contents: &Contents) -> Result<()> {
        self.write_catalog(self.claim_generation().await?, None, contents, &ProgressBar::hidden()).await.map(drop)
    }

    /// Reserves the next generation number. Of two concurrent imports, the one with the later number wins.
    pub async fn claim_generation(&self) -> Result<i64> {
        let claim =
            "UPDATE sites SET claimed_generation = claimed_generation + 1 WHERE id = $1 RETURNING claimed_generation";
        Ok(query_scalar(claim).bind(&self.site).fetch_one(&self.writers).await?)
    }

    /// Stores a catalog and switches to it. Returns false if a later import finished first, or if `expected_generation` is no
    /// longer the current generation.
    pub async fn write_catalog(
        &self,
        generation: i64,
        expected_generation: Option<i64>,
        contents: &Contents,
        progress: &ProgressBar,
    ) -> Result<bool> {
        query(
            "INSERT INTO catalogs (site_id, generation, currency, cart_ids, source, imported_at)
             VALUES ($1, $2, $3, $4, $5, $6)",
        )
        .bind(&self.site)
        .bind(generation)
        .bind(&contents.currency)
        .bind(serde_json::to_string(&contents.ids)?)
        .bind(serde_json::to_string(&contents.source)?)
        .bind(now())
        .execute(&self.writers)
        .await?;

        progress.set_position(0);
        progress.set_length(contents.products.len() as u64);
        for (number, products) in contents.products.chunks(PRODUCTS_PER_STATEMENT).enumerate() {
            self.insert_products(generation, number * PRODUCTS_PER_STATEMENT, products).await?;
            progress.inc(products.len() as u64);
        }
        let switch = query("UPDATE sites SET catalog_generation = $2 WHERE id = $1 AND catalog_generation <= $3");
        let switch = switch.bind(&self.site).bind(generation).bind(expected_generation.unwrap_or(generation - 1));
        let has_won = switch.execute(&self.writers).await?.rows_affected() > 0;
        // This also clears what a killed import left behind.
        self.delete_generations(0..self.catalog_generation().await?).await?;
        if !has_won {
            self.delete_generations(generation..generation + 1).await?;
        }
        Ok(has_won)
    }

    async fn insert_products(&self, generation: i64, first: usize, products: &[Product]) -> Result<()> {
        let rows: Vec<_> = (0..products.len()).map(|row| format!("($1, $2, $3 + {row}, ${})", row + 4)).collect();
        let sql = format!("INSERT INTO products (site_id, generation, position, body) VALUES {}", rows.join(", "));
        let mut insert = query(AssertSqlSafe(sql)).bind(&self.site).bind(generation).bind(first as i64);
        for product in products {
            insert = insert.bind(serde_json::to_string(product)?);
        }
        insert.execute(&self.writers).await?;
        Ok(())
    }

    pub(crate) async fn delete_generations(&self, Range { start: from, end: until }: Range<i64>) -> Result<()> {
        let oldest =
            "SELECT generation, position FROM products WHERE site_id = $1 AND generation >= $2 AND generation < $3
             ORDER BY generation, position LIMIT 1";
        while let Some((generation, first)) = query_as::<_, (i64, i64)>(oldest)
            .bind(&self.site)
            .bind(from)
            .bind(until)
            .fetch_optional(&self.readers)
            .await?
        {
            let delete = query("DELETE FROM products WHERE site_id = $1 AND generation = $2 AND position < $3");
            let end = first + PRODUCTS_PER_STATEMENT as i64;
            delete.bind(&self.site).bind(generation).bind(end).execute(&self.writers).await?;
        }
        let delete = query("DELETE FROM catalogs WHERE site_id = $1 AND generation >= $2 AND generation < $3");
        delete.bind(&self.site).bind(from).bind(until).execute(&self.writers).await?;
        Ok(())
    }

    pub async fn stored_catalog(&self) -> Result<Option<StoredCatalog>> {
        let row = query_as::<_, (String, String, i64)>(
            "SELECT c.currency, c.source, c.imported_at FROM sites s
             JOIN catalogs c ON c.site_id = s.id AND c.generation = s.catalog_generation WHERE s.id = $1",
        );
        let row = row.bind(&self.site).fetch_optional(&self.readers).await?;
        let Some((currency, source, imported_at)) = row else { return Ok(None) };
        Ok(Some(StoredCatalog { currency, source: read_source(&source)?, imported_at }))
    }

    /// The current catalog and its generation. It is read in one statement, so a concurrent import cannot mix two
    /// generations.
    pub async fn load_catalog(&self) -> Result<Option<(i64, Contents)>> {
        let mut rows = query_as::<_, (i64, String, String, String, String)>(
            "SELECT c.generation, c.currency, c.cart_ids, c.source, p.body FROM sites s
             JOIN catalogs c ON c.site_id = s.id AND c.generation = s.catalog_generation
             JOIN products p ON p.site_id = s.id AND p.generation = s.catalog_generation
             WHERE s.id = $1 ORDER BY p.position",
        )
        .bind(&self.site)
        .fetch(&self.readers);

        let Some((generation, currency, ids, source, first)) = rows.try_next().await? else { return Ok(None) };
        let mut bodies = vec![first];
        while let Some((.., body)) = rows.try_next().await? {
            bodies.push(body);
        }
        let parse = || bodies.into_iter().map(|body| serde_json::from_str(&body)).collect::<Result<_, _>>();
        let (ids, source) = (serde_json::from_str(&ids)?, read_source(&source)?);
        Ok(Some((generation, Contents { currency, ids, source, products: spawn_blocking(parse).await?? })))
    }
}

fn read_source(column: &str) -> Result<Option<Source>> {
    if column.is_empty() {
        return Ok(Some(import::file_source(Format::ShopifyCsv)));
    }
    Ok(serde_json::from_str(column)?)
}
