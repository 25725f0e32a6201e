//! The model that a site's owner has connected. Its key is one of the site's secrets.

use aisle_api::{
    Problem,
    models::{ModelConnection, ModelProvider},
};
use aisle_models::Models;
use aisle_outbound::Outbound;
use aisle_store::Store;
use anyhow::Result;

use crate::custom::{
    connections::admit,
    secrets::{SecretKey, Vault},
};

/// A site has one connection at most.
pub const RECORD_ID: &str = "site";
pub const KEY_NAME: &str = "model:key";

pub struct SiteModel<'a> {
    pub store: &'a Store,
    pub secret_key: &'a SecretKey,
    pub outbound: &'a Outbound,
    /// The operator's.
    pub models: &'a Models,
}

impl SiteModel<'_> {
    /// Without its key.
    pub async fn saved(&self) -> Result<Option<ModelConnection>> {
        self.store.record(RECORD_ID).await
    }

    /// The operator's models, behind the site's own if it has one.
    pub async fn models(&self) -> Result<Models> {
        let Some(saved) = self.saved().await? else { return Ok(self.models.clone()) };
        let connected = self.with_saved_key(saved.clone(), &saved).await?.and_then(|saved| self.connect(&saved));
        Ok(connected.unwrap_or_else(|fault| self.models.clone().with_fault(&saved.model, fault)))
    }

    /// Fills in an empty key. The saved key is never sent to another provider or address than it was saved for.
    pub async fn with_saved_key(
        &self,
        mut connection: ModelConnection,
        saved: &ModelConnection,
    ) -> Result<Result<ModelConnection, Problem>> {
        let is_same_server = (connection.provider, &connection.address) == (saved.provider, &saved.address);
        if connection.key.is_empty() && is_same_server && saved.key_ending.is_some() {
            match Vault::open(self.secret_key, self.store).await?.value(KEY_NAME) {
                Ok(key) => key.clone_into(&mut connection.key),
                Err(error) => return Ok(Err(Problem::new("secret-key", format!("{error}.")).at("key"))),
            }
        }
        Ok(Ok(connection))
    }

    /// The operator's models, behind this one.
    pub fn connect(&self, connection: &ModelConnection) -> Result<Models, Problem> {
        let has_own_address = connection.provider == ModelProvider::Compatible;
        if !has_own_address && connection.key.is_empty() {
            return Err(Problem::new("required", "This cannot be empty.").at("key"));
        }
        let address = has_own_address.then(|| admit(&connection.address, self.outbound.guard())).transpose();
        address.and_then(|address| self.models.clone().with_connection(connection, address, self.outbound)).map_err(
            |error| Problem::new("model-address", format!("This address cannot be used: {error:#}.")).at("address"),
        )
    }
}
