//! A site's connection to its shop: the WordPress plugin, or Shopify's Admin API.

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, line, paragraphs, secrets::secret};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ShopConnections {
    pub wordpress: Option<WordPress>,
    pub shopify: Option<ShopifyApp>,
}

/// A shop whose plugin has introduced itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WordPress {
    /// Its home page, with a slash at the end.
    pub home: String,
    /// The version of Aisle that the plugin was downloaded from.
    pub version: String,
    pub connected_at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ShopifyApp {
    /// Such as `https://example.myshopify.com/`.
    pub address: String,
    /// Empty for an app with an access token of its own.
    pub client_id: String,
    pub connected_at: i64,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ShopifyCredentials {
    /// The shop's `myshopify.com` address.
    pub address: String,
    #[serde(default)]
    pub client_id: String,
    /// The app's client secret, or its Admin API access token if `client_id` is empty.
    pub secret: String,
}

impl Check for ShopifyCredentials {
    fn check(&mut self) -> Result<(), Problem> {
        line("address", &mut self.address, 300)?;
        paragraphs("client_id", &mut self.client_id, 200)?;
        secret("secret", &mut self.secret)
    }
}
