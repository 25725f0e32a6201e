//! The catalog that this process holds in memory for a site. It is reloaded when the stored one changes.

use std::sync::{Arc, PoisonError, RwLock};

use aisle_api::sites::ShopTimeZone;
use aisle_catalog::{Catalog, Contents, links};
use aisle_common::clock::{now, time_zone};
use aisle_store::Store;
use anyhow::{Context, Result};
use tokio::{sync::Mutex, task::spawn_blocking};

use crate::demo;

pub struct CatalogLoader {
    store: Store,
    /// Whether the demo shop shows this site's products.
    has_demo: bool,
    current: RwLock<Arc<Loaded>>,
    loading: Mutex<()>,
}

struct Loaded {
    catalog: Arc<Catalog>,
    /// The store's generation when this catalog was chosen. Any other replaces it.
    generation: i64,
    /// When the catalog was read, if it is a preview (`--catalog`) rather than the stored one.
    previewed_at: Option<i64>,
    settings: SiteSettings,
    /// The positions of the products whose links are built on the site's address.
    unaddressed: Vec<usize>,
    has_local_times: bool,
    next_price_change_at: Option<i64>,
}

/// Those that a loaded catalog depends on.
#[derive(Default)]
struct SiteSettings {
    address: String,
    time_zone: String,
}

impl CatalogLoader {
    /// Serves `preview`, or else the imported catalog, or else the demo shop's products if the site is that shop.
    pub async fn open(store: Store, preview: Option<Contents>, has_demo: bool) -> Result<Self> {
        let (generation, previewed_at, settings, unaddressed, has_local_times, next_price_change_at) =
            Default::default();
        let nothing = Loaded {
            catalog: Catalog::empty(),
            generation,
            previewed_at,
            settings,
            unaddressed,
            has_local_times,
            next_price_change_at,
        };
        let loader = Self { store, has_demo, current: RwLock::new(nothing.into()), loading: Mutex::default() };
        match preview {
            Some(contents) => loader.load_new(loader.store.catalog_generation().await?, Some(now()), contents).await?,
            None => loader.load_stored().await?,
        }
        Ok(loader)
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.current().catalog.clone()
    }

    pub fn previewed_at(&self) -> Option<i64> {
        self.current().previewed_at
    }

    /// Reloads after an import, a change of the site's address or time zone, or a sale's start or end. Also
    /// applies the merchant's search settings.
    pub async fn refresh(&self) -> Result<()> {
        let _alone = self.loading.lock().await;
        let current = self.current();
        self.apply_search_rules(&current.catalog).await?;
        if self.store.catalog_generation().await? != current.generation {
            drop(current);
            self.load_stored().await?;
            tracing::info!(
                site = self.store.site_id(),
                products = self.catalog().products().len(),
                "serving a new catalog"
            );
            return Ok(());
        }
        let settings = self.settings().await?;
        let has_moved = settings.address != current.settings.address;
        if has_moved && current.generation == 0 && current.previewed_at.is_none() {
            self.load_stored().await?;
        } else if current.next_price_change_at.is_some_and(|time| time <= now())
            || (has_moved && !current.unaddressed.is_empty())
            || (current.has_local_times && settings.time_zone != current.settings.time_zone)
        {
            let (generation, previewed_at) = (current.generation, current.previewed_at);
            let same = move || (current.catalog.contents().clone(), current.unaddressed.clone());
            self.load(generation, previewed_at, settings, same).await?;
        }
        Ok(())
    }

    /// Runs `serving`, which makes the store serve these contents, and then uses them as they are. Reading them back
    /// would put a third catalog in memory.
    pub async fn switch_to(
        &self,
        generation: i64,
        contents: Contents,
        serving: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let _alone = self.loading.lock().await;
        serving.await?;
        self.load_new(generation, None, contents).await
    }

    /// Replaces a preview catalog. Does nothing once an import has replaced the preview.
    pub async fn renew_preview(&self, contents: Contents) -> Result<()> {
        let _alone = self.loading.lock().await;
        let Loaded { generation, previewed_at: Some(_), .. } = *self.current() else { return Ok(()) };
        self.load_new(generation, Some(now()), contents).await
    }

    async fn load_stored(&self) -> Result<()> {
        if let Some((generation, contents)) = self.store.load_catalog().await? {
            return self.load_new(generation, None, contents).await;
        }
        // A real shop's visitors must never be offered the demo shop's products, or its terms.
        let settings = self.settings().await?;
        let is_demo = self.has_demo && (settings.address.is_empty() || demo::is_its_address(&settings.address));
        self.load(0, None, settings, move || (if is_demo { demo::catalog() } else { Contents::default() }, Vec::new()))
            .await
    }

    async fn load_new(&self, generation: i64, previewed_at: Option<i64>, contents: Contents) -> Result<()> {
        let with_unaddressed = || {
            let unaddressed = links::unaddressed(&contents);
            (contents, unaddressed)
        };
        self.load(generation, previewed_at, self.settings().await?, with_unaddressed).await
    }

    async fn load(
        &self,
        generation: i64,
        previewed_at: Option<i64>,
        settings: SiteSettings,
        contents: impl FnOnce() -> (Contents, Vec<usize>) + Send + 'static,
    ) -> Result<()> {
        let has_demo = self.has_demo;
        let index = move || {
            let (mut contents, unaddressed) = contents();
            links::assign(&mut contents, &unaddressed, &settings.address, has_demo);
            let zone = time_zone(&settings.time_zone).context("the site's time zone is not known")?;
            let (next_price_change_at, has_local_times) = (contents.price_at(now(), &zone), contents.has_local_times());
            let catalog = Catalog::new(contents)?.into();
            anyhow::Ok(Loaded {
                catalog,
                generation,
                previewed_at,
                settings,
                unaddressed,
                has_local_times,
                next_price_change_at,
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

    async fn settings(&self) -> Result<SiteSettings> {
        let (site, zone) = tokio::try_join!(self.store.site(), self.store.setting::<ShopTimeZone>())?;
        Ok(SiteSettings { address: site.map(|site| site.address).unwrap_or_default(), time_zone: zone.name })
    }

    fn current(&self) -> Arc<Loaded> {
        self.current.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
