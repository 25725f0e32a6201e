//! Reads a catalog from an address: a shop's home page, its platform's API, or a file.

mod adobe;
mod fetcher;
mod paging;
mod shopify;
mod woo;

use aisle_outbound::{Guard, Outbound};
use anyhow::{Context, Result, bail};
use fetcher::{Fetcher, Reply};
use indicatif::ProgressBar;
use iso_currency::Currency;
use tokio::task::spawn_blocking;
use url::Url;

use super::{Import, parse_currency};

pub struct Remote {
    pub address: Url,
    pub currency: Option<String>,
    /// Empty unless given.
    pub shop_url: String,
    /// Whether the operator gave the address. If so, it may be on a private host.
    pub is_operators: bool,
}

/// Where a platform lists its products.
enum Api {
    Shopify(Url),
    Woo(Url),
    Adobe(Url),
}

impl Remote {
    pub async fn read(&self, guard: &Guard, progress: &ProgressBar) -> Result<Import> {
        let own_host = self.address.host().filter(|_| self.is_operators).map(|host| host.to_owned());
        let fetcher = Fetcher { outbound: Outbound::new(guard.also_allowing(own_host))?, progress: progress.clone() };
        let import = self.read_with(&fetcher).await?;
        Ok(import.described(|source| {
            (source.name, source.is_live, source.is_operators) = (self.address.to_string(), true, self.is_operators);
            source.shop_url.clone_from(&self.shop_url);
        }))
    }

    async fn read_with(&self, fetcher: &Fetcher) -> Result<Import> {
        let given = self.currency.as_deref().map(parse_currency).transpose()?;
        if let Some(api) = Api::named_by(&self.address) {
            return api.read(fetcher, given).await;
        }
        let home = fetcher.get(&self.address).await?;
        let is_bare = self.address.path() == "/" && self.address.query().is_none();
        // If a feed's address fails, do not fall back to importing whatever shop its host runs.
        if !is_bare && !home.status.is_success() {
            return Err(home.failure());
        }
        if !is_bare && !home.is_page() {
            let currency = self.currency.clone();
            return spawn_blocking(move || super::read(&home.body, currency.as_deref())).await?;
        }
        let api = Api::find(fetcher, &home).await?;
        api.read(fetcher, given).await
    }
}

impl Api {
    fn named_by(address: &Url) -> Option<Self> {
        let path = address.path().trim_end_matches('/');
        if path.ends_with("/products.json") {
            Some(Self::Shopify(address.clone()))
        } else if path.ends_with("/graphql") {
            Some(Self::Adobe(address.clone()))
        } else {
            let text = address.as_str().replace("%2F", "/");
            let (root, _) = text.split_once("/wc/store")?;
            Some(Self::Woo(format!("{root}/wc/store/v1/products").parse().ok()?))
        }
    }

    /// Asks each platform's API for a product, under the page's own path and then at the top of its host.
    async fn find(fetcher: &Fetcher, home: &Reply) -> Result<Self> {
        let mut roots =
            vec![home.url.join(&format!("{}/", home.url.path().trim_end_matches('/')))?, home.url.join("/")?];
        roots.dedup();
        let mut refusal = None;
        for root in roots {
            let (shopify, adobe) = (root.join("products.json")?, root.join("graphql")?);
            let woo = [root.join("wp-json/wc/store/v1/products")?, root.join("?rest_route=/wc/store/v1/products")?];
            for api in [Self::Shopify(shopify)].into_iter().chain(woo.map(Self::Woo)).chain([Self::Adobe(adobe)]) {
                let (reply, mark) = match &api {
                    Self::Shopify(url) => (fetcher.get(&with_query(url, &[("limit", "1")])).await?, "/products"),
                    Self::Woo(url) => (fetcher.get(&with_query(url, &[("per_page", "1")])).await?, ""),
                    Self::Adobe(url) => (adobe::page(fetcher, url, 1, 1).await?, "/data/products/items"),
                };
                let body = reply.json::<serde_json::Value>().unwrap_or_default();
                if body.pointer(mark).is_some_and(serde_json::Value::is_array) || body["errors"].is_array() {
                    return Ok(api);
                }
                if matches!(reply.status.as_u16(), 401..=403 | 429 | 500..) {
                    refusal.get_or_insert(reply.failure());
                }
            }
        }
        let nothing = "no Shopify, WooCommerce or Adobe Commerce shop answers there";
        match refusal {
            Some(refusal) => Err(refusal).context(format!("{nothing}, or it needs a password")),
            None => bail!("{nothing}. Give the address of its Google Merchant feed, or import a file"),
        }
    }

    async fn read(&self, fetcher: &Fetcher, given: Option<Currency>) -> Result<Import> {
        match self {
            Self::Shopify(url) => shopify::read(fetcher, url, given).await,
            Self::Woo(url) => woo::read(fetcher, url, given).await,
            Self::Adobe(url) => adobe::read(fetcher, url, given).await,
        }
    }
}

/// Replaces any parameters of the same names.
fn with_query(url: &Url, pairs: &[(&str, &str)]) -> Url {
    let kept = url.query_pairs().filter(|(name, _)| pairs.iter().all(|(new, _)| new != name));
    let mut longer = url.clone();
    longer.query_pairs_mut().clear().extend_pairs(kept).extend_pairs(pairs);
    longer
}
