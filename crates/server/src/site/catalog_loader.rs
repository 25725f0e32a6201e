//! The catalog that this process holds in memory for a site. It is reloaded when the stored one changes.

use std::sync::{Arc, PoisonError, RwLock};

use aisle_catalog::{Catalog, Contents, links};
use aisle_common::clock::now;
use aisle_store::Store;
use anyhow::Result;
use tokio::{sync::Mutex, task::spawn_blocking};

pub struct CatalogLoader {
    store: Store,
    /// Whether the demo shop shows this site's products.
    has_demo: bool,
    current: RwLock<Arc<Loaded>>,
    loading: Mutex<()>,
}

struct Loaded {
    catalog: Arc<Catalog>,
    /// The store's generation when this catalog was chosen. A later one replaces it.
    generation: i64,
    /// When the catalog was read, if it is a preview (`--catalog`) rather than the stored one.
    previewed_at: Option<i64>,
    /// The site's address when the products at `unaddressed` were linked.
    address: String,
    unaddressed: Vec<usize>,
    /// When a sale next begins or ends.
    repriced_at: Option<i64>,
}

impl CatalogLoader {
    /// Serves `preview`, or else the imported catalog, or else `fallback`.
    pub async fn open(store: Store, preview: Option<Contents>, fallback: Contents, has_demo: bool) -> Result<Self> {
        let (catalog, address, unaddressed) = (Catalog::empty(), String::new(), Vec::new());
        let nothing = Loaded { catalog, generation: 0, previewed_at: None, repriced_at: None, address, unaddressed };
        let served = Self { store, has_demo, current: RwLock::new(nothing.into()), loading: Mutex::default() };
        let previewed_at = preview.is_some().then(now);
        let (generation, contents) = match preview {
            Some(contents) => (served.store.catalog_generation().await?, contents),
            None => served.store.load_catalog().await?.unwrap_or((0, fallback)),
        };
        served.load(generation, previewed_at, || with_unaddressed(contents)).await?;
        Ok(served)
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.current().catalog.clone()
    }

    pub fn previewed_at(&self) -> Option<i64> {
        self.current().previewed_at
    }

    /// Reloads after a newer import, a change of the site's address, or a sale's start or end. Also takes up the
    /// merchant's search settings.
    pub async fn refresh(&self) -> Result<()> {
        let _alone = self.loading.lock().await;
        let current = self.current();
        self.apply_search_rules(&current.catalog).await?;
        if self.store.catalog_generation().await? > current.generation
            && let Some((generation, contents)) = self.store.load_catalog().await?
        {
            self.load(generation, None, || with_unaddressed(contents)).await?;
            let products = self.catalog().products().len();
            tracing::info!(site = self.store.site_id(), products, "serving a new catalog");
        } else if current.repriced_at.is_some_and(|time| time <= now())
            || (!current.unaddressed.is_empty() && self.address().await? != current.address)
        {
            let (generation, previewed_at) = (current.generation, current.previewed_at);
            let same = move || (current.catalog.contents().clone(), current.unaddressed.clone());
            self.load(generation, previewed_at, same).await?;
        }
        Ok(())
    }

    /// Replaces a preview catalog. Does nothing once an import has replaced the preview.
    pub async fn renew_preview(&self, contents: Contents) -> Result<()> {
        let _alone = self.loading.lock().await;
        let Loaded { generation, previewed_at: Some(_), .. } = *self.current() else { return Ok(()) };
        self.load(generation, Some(now()), || with_unaddressed(contents)).await
    }

    async fn load(
        &self,
        generation: i64,
        previewed_at: Option<i64>,
        contents: impl FnOnce() -> (Contents, Vec<usize>) + Send + 'static,
    ) -> Result<()> {
        let (address, has_demo) = (self.address().await?, self.has_demo);
        let index = move || {
            let (mut contents, unaddressed) = contents();
            links::assign(&mut contents, &unaddressed, &address, has_demo);
            let repriced_at = contents.price_at(now());
            anyhow::Ok(Loaded {
                repriced_at,
                catalog: Catalog::new(contents)?.into(),
                generation,
                previewed_at,
                address,
                unaddressed,
            })
        };
        let newer = Arc::new(spawn_blocking(index).await??);
        self.apply_search_rules(&newer.catalog).await?;
        let older = std::mem::replace(&mut *self.current.write().unwrap_or_else(PoisonError::into_inner), newer);
        // Freeing a large catalog takes long enough to stall a reply.
        spawn_blocking(|| drop(older));
        Ok(())
    }

    async fn apply_search_rules(&self, catalog: &Catalog) -> Result<()> {
        catalog.set_search_rules(self.store.setting().await?, self.store.setting().await?);
        Ok(())
    }

    async fn address(&self) -> Result<String> {
        Ok(self.store.site().await?.map(|site| site.address).unwrap_or_default())
    }

    fn current(&self) -> Arc<Loaded> {
        self.current.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn with_unaddressed(contents: Contents) -> (Contents, Vec<usize>) {
    let unaddressed = links::unaddressed(&contents);
    (contents, unaddressed)
}
