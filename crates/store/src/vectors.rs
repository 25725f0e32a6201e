//! The search model's vectors, by the hash of their text, so that no text is embedded twice.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use sqlx::{query, query_as, query_scalar};

use crate::Store;

/// The most hashes that one call may name.
pub const VECTORS_AT_ONCE: usize = 256;

static HASHES: LazyLock<String> = LazyLock::new(|| {
    let places = Vec::from_iter((3..VECTORS_AT_ONCE + 3).map(|place| format!("${place}")));
    format!("FROM vectors WHERE site_id = $1 AND source = $2 AND hash IN ({})", places.join(", "))
});

/// Whose texts they are. Each drops its unused vectors by itself.
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum VectorSource {
    Catalog,
    Pages,
}

impl Store {
    /// Those that are stored, by their hashes.
    pub async fn vectors(&self, source: VectorSource, hashes: &[String]) -> Result<HashMap<String, Vec<u8>>> {
        static SQL: LazyLock<String> = LazyLock::new(|| format!("SELECT hash, vector {}", *HASHES));
        let rows = query_as::<_, (String, String)>(SQL.as_str()).bind(&self.site).bind(crate::name_of(source));
        let rows = padded(hashes).fold(rows, |rows, hash| rows.bind(hash)).fetch_all(&self.readers).await?;
        rows.into_iter().map(|(hash, vector)| Ok((hash, BASE64_STANDARD.decode(vector)?))).collect()
    }

    pub async fn put_vectors(&self, source: VectorSource, vectors: &[(String, Vec<u8>)]) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        for (hash, vector) in vectors {
            let put = query("INSERT INTO vectors VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING");
            let put = put.bind(&self.site).bind(crate::name_of(source)).bind(hash);
            put.bind(BASE64_STANDARD.encode(vector)).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn keep_only_vectors(&self, source: VectorSource, in_use: &HashSet<String>) -> Result<()> {
        static SQL: LazyLock<String> = LazyLock::new(|| format!("DELETE {}", *HASHES));
        let stored = query_scalar("SELECT hash FROM vectors WHERE site_id = $1 AND source = $2");
        let mut unused: Vec<String> =
            stored.bind(&self.site).bind(crate::name_of(source)).fetch_all(&self.readers).await?;
        unused.retain(|hash| !in_use.contains(hash));
        for hashes in unused.chunks(VECTORS_AT_ONCE) {
            let delete = query(SQL.as_str()).bind(&self.site).bind(crate::name_of(source));
            padded(hashes).fold(delete, |delete, hash| delete.bind(hash)).execute(&self.writers).await?;
        }
        Ok(())
    }
}

/// So that one prepared statement serves every call.
fn padded(hashes: &[String]) -> impl Iterator<Item = &str> {
    (0..VECTORS_AT_ONCE).map(|at| hashes.get(at).map_or("", String::as_str))
}
