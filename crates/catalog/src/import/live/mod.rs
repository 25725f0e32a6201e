//! Reads a catalog from an address: a shop's home page, its platform's API, or a file.

mod adobe;
mod fetcher;
mod paging;
mod shopify;
mod throttling;
mod woo;

use aisle_outbound::{Guard, Outbound, SiteHeaders};
use anyhow::{Context, Result, bail, ensure};
use fetcher::{Fetcher, Reply};
use indicatif::ProgressBar;
pub use throttling::{PagesRead, Throttled};
use tokio::task::spawn_blocking;
use url::Url;

use super::{FileImport, FileReader, Import, Refusal, parse_currency};

pub struct Remote {
    pub address: Url,
    pub currency: Option<String>,
    /// Empty unless given.
    pub shop_url: String,
    /// Whether the operator gave the address. If so, it may be on a private host.
    pub is_operators: bool,
}

/// What a site has stored that helps to read its shop.
#[derive(Default)]
pub struct ShopAccess {
    pub headers: Option<SiteHeaders>,
    /// For an address that gives a file.
    pub files: FileReader,
    /// What was read before the shop throttled this import.
    pub earlier: PagesRead,
}

/// Where a platform lists its products.
enum Api {
    Shopify(Url),
    Woo(Url),
    Adobe(Url),
}

impl Remote {
    pub async fn read(&self, guard: &Guard, progress: &ProgressBar) -> Result<Import> {
        Ok(self.read_with(guard, progress, ShopAccess::default()).await?.import)
    }

    /// If Shopify throttles it, the error is `Throttled`.
    pub async fn read_with(&self, guard: &Guard, progress: &ProgressBar, mut access: ShopAccess) -> Result<FileImport> {
        let own_host = self.address.host().filter(|_| self.is_operators).map(|host| host.to_owned());
        let outbound = Outbound::new(guard.also_allowing(own_host))?.sending(access.headers.take());
        let FileImport { import, choices } =
            self.fetch(&Fetcher { outbound, progress: progress.clone() }, access).await?;
        let import = import.described(|source| {
            (source.name, source.is_live, source.is_operators) = (self.address.to_string(), true, self.is_operators);
            source.shop_url.clone_from(&self.shop_url);
        });
        Ok(FileImport { import, choices })
    }

    async fn fetch(&self, fetcher: &Fetcher, ShopAccess { mut files, earlier, .. }: ShopAccess) -> Result<FileImport> {
        let given = self.currency.as_deref().map(parse_currency).transpose()?;
        let known = Url::parse(&earlier.list).ok().map(Api::Shopify).or_else(|| Api::named_by(&self.address));
        let api = match known {
            Some(api) => api,
            None => {
                let home = fetcher.get(&self.address).await?;
                let is_bare = self.address.path() == "/" && self.address.query().is_none();
                // If a feed's address fails, do not fall back to importing whatever shop its host runs.
                if !is_bare && !home.status.is_success() {
                    return Err(home.failure());
                }
                if !is_bare && !home.is_page() {
                    files.given.currency = self.currency.clone().unwrap_or_default();
                    return spawn_blocking(move || files.read(&home.body)).await?;
                }
                Api::find(fetcher, &home).await?
            }
        };
        let takes_none = !files.given.tax_rate.contains(|c| ('1'..='9').contains(&c)) && files.given.columns.is_empty();
        ensure!(takes_none, "a shop gives its own prices, so it takes no columns and no tax rate");
        let import = match &api {
            Api::Shopify(url) => shopify::read(fetcher, url, given, earlier).await?,
            Api::Woo(url) => woo::read(fetcher, url, given).await?,
            Api::Adobe(url) => adobe::read(fetcher, url, given).await?,
        };
        Ok(FileImport { import, choices: None })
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
        ensure!(!home.is_password_page(), Refusal::ShopPassword);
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
                if matches!(api, Self::Shopify(_)) {
                    reply.check_throttling(&PagesRead::default())?;
                    ensure!(!reply.is_password_page(), Refusal::ShopPassword);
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
}

/// Replaces any parameters of the same names.
fn with_query(url: &Url, pairs: &[(&str, &str)]) -> Url {
    let kept = url.query_pairs().filter(|(name, _)| pairs.iter().all(|(new, _)| new != name));
    let mut longer = url.clone();
    longer.query_pairs_mut().clear().extend_pairs(kept).extend_pairs(pairs);
    longer
}
