//! Writes a catalog beside the served one, and then serves, holds or discards it.
//!
//! A generation goes from `writing` to `served`, perhaps by way of `held`, and then to `previous`. From any state but
//! `served` it can be `discarded`, after which its rows are deleted.

use std::{
    hash::{DefaultHasher, Hasher},
    time::Duration,
};

use aisle_api::holds::Hold;
use aisle_catalog::{Contents, Product};
use aisle_common::clock::{millis, now};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use sqlx::{AssertSqlSafe, query, query_scalar};

use crate::Store;

/// Short statements let shoppers' messages through while a large catalog is written or deleted.
const PRODUCTS_PER_STATEMENT: usize = 200;
/// A write that has paused for longer belongs to a process that died.
const WRITE_LEASE: Duration = Duration::from_secs(60);
const OVERTAKEN: &str = "another import has begun or ended meanwhile, so its catalog stays";

pub struct NewCatalog<'a> {
    /// From `claim_generation`.
    pub generation: i64,
    pub contents: &'a Contents,
    pub fingerprint: &'a str,
}

/// Equal for equal contents within one release. Another release may differ, which costs one needless write.
pub fn fingerprint(contents: &Contents) -> Result<String> {
    let (mut hasher, mut json) =
        (DefaultHasher::new(), serde_json::to_vec(&(&contents.currency, contents.ids, &contents.source))?);
    for product in &contents.products {
        serde_json::to_writer(&mut json, product)?;
        hasher.write(&json);
        json.clear();
    }
    Ok(format!("{:016x}", hasher.finish()))
}

impl Store {
    /// Reserves the next generation number. Of two concurrent imports, the one with the later number wins.
    pub async fn claim_generation(&self) -> Result<i64> {
        let claim =
            "UPDATE sites SET claimed_generation = claimed_generation + 1 WHERE id = $1 RETURNING claimed_generation";
        Ok(query_scalar(claim).bind(&self.site).fetch_one(&self.writers).await?)
    }

    /// Stores a catalog without serving it. A failure leaves none of its rows behind.
    pub async fn write_catalog(&self, catalog: NewCatalog<'_>, progress: &ProgressBar) -> Result<()> {
        // What an earlier import has written would lose to this one anyway, and may have been left by a killed process.
        let earlier =
            "UPDATE catalogs SET state = 'discarded' WHERE site_id = $1 AND state = 'writing' AND generation < $2";
        query(earlier).bind(&self.site).bind(catalog.generation).execute(&self.writers).await?;
        self.delete_discarded_catalogs().await?;
        let written = self.insert_catalog(&catalog, progress).await;
        if written.is_err()
            && let Err(error) = self.discard_catalog(catalog.generation).await
        {
            tracing::error!("cannot delete a failed import's rows yet: {error:#}");
        }
        written
    }

    async fn insert_catalog(&self, catalog: &NewCatalog<'_>, progress: &ProgressBar) -> Result<()> {
        let &NewCatalog { generation, contents, fingerprint } = catalog;
        query(
            "INSERT INTO catalogs (site_id, generation, currency, cart_ids, source, imported_at, checked_at, fingerprint,
                                   state)
             VALUES ($1, $2, $3, $4, $5, $6, $6, $7, 'writing')",
        )
        .bind(&self.site)
        .bind(generation)
        .bind(&contents.currency)
        .bind(serde_json::to_string(&contents.ids)?)
        .bind(serde_json::to_string(&contents.source)?)
        .bind(now())
        .bind(fingerprint)
        .execute(&self.writers)
        .await?;

        progress.set_position(0);
        progress.set_length(contents.products.len() as u64);
        for (number, products) in contents.products.chunks(PRODUCTS_PER_STATEMENT).enumerate() {
            self.insert_products(generation, number * PRODUCTS_PER_STATEMENT, products).await?;
            progress.inc(products.len() as u64);
        }
        Ok(())
    }

    async fn insert_products(&self, generation: i64, first: usize, products: &[Product]) -> Result<()> {
        self.check_room_for_bulk_write()?;
        let rows: Vec<_> = (0..products.len()).map(|row| format!("($1, $2, $3 + {row}, ${})", row + 4)).collect();
        let sql = format!("INSERT INTO products (site_id, generation, position, body) VALUES {}", rows.join(", "));
        let mut insert = query(AssertSqlSafe(sql)).bind(&self.site).bind(generation).bind(first as i64);
        for product in products {
            insert = insert.bind(serde_json::to_string(product)?);
        }
        let mut transaction = self.writers.begin().await?;
        let renew =
            query("UPDATE catalogs SET checked_at = $3 WHERE site_id = $1 AND generation = $2 AND state = 'writing'");
        let renewed = renew.bind(&self.site).bind(generation).bind(now()).execute(&mut *transaction).await?;
        ensure!(renewed.rows_affected() > 0, OVERTAKEN);
        insert.execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Serves a generation that is written, held or previous. The one that it replaces becomes the previous one.
    ///
    /// It fails if a later import is being served, or anything but `expected`. Call `delete_discarded_catalogs` next.
    pub async fn serve_catalog(&self, generation: i64, expected: Option<i64>) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        // Writing first locks the site's row.
        let served = query_scalar("UPDATE sites SET name = name WHERE id = $1 RETURNING catalog_generation");
        let served: i64 = served.bind(&self.site).fetch_one(&mut *transaction).await?;
        let serve = query(
            "UPDATE catalogs SET state = 'served', checked_at = $3
             WHERE site_id = $1 AND generation = $2 AND state IN ('writing', 'held', 'previous')",
        );
        let is_whole =
            serve.bind(&self.site).bind(generation).bind(now()).execute(&mut *transaction).await?.rows_affected() > 0;
        if !is_whole || !expected.map_or(served < generation, |expected| served == expected) {
            drop(transaction);
            self.discard_catalog(generation).await?;
            anyhow::bail!(OVERTAKEN);
        }
        for sql in [
            "UPDATE catalogs SET state = CASE state WHEN 'served' THEN 'previous' ELSE 'discarded' END
             WHERE site_id = $1 AND generation <> $2 AND state IN ('served', 'previous', 'held')",
            "UPDATE sites SET catalog_generation = $2 WHERE id = $1",
        ] {
            query(sql).bind(&self.site).bind(generation).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Keeps a written generation for a person to decide on, in place of any that was held before.
    pub async fn hold_catalog(&self, generation: i64, hold: &Hold) -> Result<()> {
        let change = query(
            "UPDATE catalogs SET state = CASE state WHEN 'held' THEN 'discarded' ELSE 'held' END, hold = $3
             WHERE site_id = $1 AND (state = 'held' OR (state = 'writing' AND generation = $2))",
        );
        change.bind(&self.site).bind(generation).bind(serde_json::to_string(hold)?).execute(&self.writers).await?;
        self.delete_discarded_catalogs().await
    }

    /// Notes that the served catalog stays, and discards any that is held. `is_read_again` says that its source has
    /// just given the same products.
    pub async fn keep_served_catalog(&self, is_read_again: bool) -> Result<()> {
        let keep = query(
            "UPDATE catalogs SET checked_at = $2, imported_at = CASE WHEN $3 = 1 THEN $2 ELSE imported_at END,
             state = CASE state WHEN 'held' THEN 'discarded' ELSE state END
             WHERE site_id = $1 AND state IN ('served', 'held')",
        );
        keep.bind(&self.site).bind(now()).bind(i64::from(is_read_again)).execute(&self.writers).await?;
        self.delete_discarded_catalogs().await
    }

    /// Deletes a generation that is still being written.
    async fn discard_catalog(&self, generation: i64) -> Result<()> {
        let discard =
            "UPDATE catalogs SET state = 'discarded' WHERE site_id = $1 AND generation = $2 AND state = 'writing'";
        query(discard).bind(&self.site).bind(generation).execute(&self.writers).await?;
        self.delete_discarded_catalogs().await
    }

    /// Deletes the generations that nobody wants, and those whose import died.
    pub async fn delete_discarded_catalogs(&self) -> Result<()> {
        const UNWANTED: &str = "site_id = $1 AND (state = 'discarded' OR (state = 'writing' AND checked_at < $2))";
        let lapsed = now() - millis(WRITE_LEASE);
        let any = query(AssertSqlSafe(format!("SELECT 1 FROM catalogs WHERE {UNWANTED}")));
        if any.bind(&self.site).bind(lapsed).fetch_optional(&self.readers).await?.is_none() {
            return Ok(());
        }
        let unwanted =
            AssertSqlSafe(format!("UPDATE catalogs SET state = 'discarded' WHERE {UNWANTED} RETURNING generation"));
        let unwanted: Vec<i64> = query_scalar(unwanted).bind(&self.site).bind(lapsed).fetch_all(&self.writers).await?;
        for generation in unwanted {
            let some_products = || {
                let delete = query(
                    "DELETE FROM products WHERE site_id = $1 AND generation = $2
                     AND position < $3 + (SELECT MIN(position) FROM products WHERE site_id = $1 AND generation = $2)",
                );
                delete.bind(&self.site).bind(generation).bind(PRODUCTS_PER_STATEMENT as i64).execute(&self.writers)
            };
            while some_products().await?.rows_affected() > 0 {}
            let delete = query("DELETE FROM catalogs WHERE site_id = $1 AND generation = $2");
            delete.bind(&self.site).bind(generation).execute(&self.writers).await?;
        }
        Ok(())
    }

    pub(crate) async fn delete_all_catalogs(&self) -> Result<()> {
        query("UPDATE catalogs SET state = 'discarded' WHERE site_id = $1")
            .bind(&self.site)
            .execute(&self.writers)
            .await?;
        self.delete_discarded_catalogs().await
    }
}
