//! Connections: where a tool may call, and with what credential.

use aisle_api::connections::{Authentication, ConnectionKind};
use aisle_outbound::{Guard, parse_address};
use aisle_store::{Record, Store};
use anyhow::{Context, Result, ensure};
use reqwest::header::{AUTHORIZATION, HeaderName, HeaderValue};
use serde::{Deserialize, Serialize};
use url::Url;

use super::secrets::Vault;

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredConnection {
    pub id: String,
    pub name: String,
    pub kind: ConnectionKind,
    pub address: String,
    pub authentication: Authentication,
    pub created_at: i64,
}

impl Record for StoredConnection {
    const KIND: &str = "connection";
}

impl StoredConnection {
    pub async fn load(store: &Store, id: &str) -> Result<Self> {
        store.record(id).await?.context("The tool's connection is gone")
    }

    pub fn secret_name(&self) -> String {
        format!("connection:{}", self.id)
    }

    pub(super) fn credential(&self, vault: &Vault) -> Result<Option<(HeaderName, HeaderValue)>> {
        let (name, scheme) = match &self.authentication {
            Authentication::None => return Ok(None),
            Authentication::Bearer => (AUTHORIZATION, "Bearer "),
            Authentication::Header { name } => (name.parse()?, ""),
        };
        let value = format!("{scheme}{}", vault.value(&self.secret_name())?);
        let mut value = HeaderValue::from_bytes(value.as_bytes())?;
        value.set_sensitive(true);
        Ok(Some((name, value)))
    }
}

/// Checks that a connection's address is allowed. It runs on saving and on each call, since the operator's allowed
/// hosts can change.
pub fn admit(address: &str, guard: &Guard) -> Result<Url> {
    let url = parse_address(address)?;
    guard.check(&url)?;
    let is_allowed = url.host().is_some_and(|host| guard.allows(&host.to_owned()));
    ensure!(url.scheme() == "https" || is_allowed, "a connection needs https, unless the operator allows its host");
    Ok(url)
}
