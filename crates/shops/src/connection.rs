//! Where a site's orders are.

use aisle_api::shops::{ShopifyApp, WordPress};
use aisle_store::{Record, Store};
use anyhow::Result;
use serde::{Deserialize, Serialize};

/// A site has at most one of each kind.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Connection {
    WordPress(WordPress),
    Shopify(ShopifyApp),
    /// The demo shop, once its checkout has been used.
    Demo,
}

impl Record for Connection {
    const KIND: &str = "shop connection";
}

impl Connection {
    pub const WORDPRESS: &str = "wordpress";
    pub const SHOPIFY: &str = "shopify";

    pub async fn save(&self, store: &Store) -> Result<()> {
        let id = match self {
            Self::WordPress(_) => Self::WORDPRESS,
            Self::Shopify(_) => Self::SHOPIFY,
            Self::Demo => "demo",
        };
        store.put_record(id, self).await
    }

    /// The one that answers for orders: the real shop that was connected last, or else the demo shop.
    pub async fn current(store: &Store) -> Result<Option<Self>> {
        let connected_at = |connection: &Self| match connection {
            Self::WordPress(WordPress { connected_at, .. }) | Self::Shopify(ShopifyApp { connected_at, .. }) => {
                *connected_at
            }
            Self::Demo => 0,
        };
        Ok(store.records::<Self>().await?.into_iter().max_by_key(connected_at))
    }

    pub async fn wordpress(store: &Store) -> Result<Option<WordPress>> {
        Ok(if let Some(Self::WordPress(shop)) = store.record(Self::WORDPRESS).await? { Some(shop) } else { None })
    }

    pub async fn shopify(store: &Store) -> Result<Option<ShopifyApp>> {
        Ok(if let Some(Self::Shopify(app)) = store.record(Self::SHOPIFY).await? { Some(app) } else { None })
    }
}
