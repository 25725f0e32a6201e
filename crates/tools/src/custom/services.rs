//! What the kinds of custom tool need between them.

use std::sync::Arc;

use aisle_catalog::Catalog;
use aisle_models::Models;
use aisle_outbound::Outbound;
use aisle_store::Store;
use anyhow::Result;
use url::Url;

use super::secrets::{SecretKey, Vault};

pub struct CustomToolServices {
    pub store: Store,
    /// The site's, even in a version that uses no catalog.
    pub catalog: Arc<Catalog>,
    pub outbound: Outbound,
    pub secret_key: SecretKey,
    pub models: Models,
    pub tavily: Url,
}

impl CustomToolServices {
    pub async fn vault(&self) -> Result<Vault<'_>> {
        Vault::open(&self.secret_key, &self.store).await
    }
}
