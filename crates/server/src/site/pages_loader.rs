//! The pages that this process serves for a site, kept in step with the store.

use std::{
    iter,
    sync::{Arc, OnceLock, PoisonError, RwLock},
    time::Duration,
};

use aisle_catalog::Catalog;
use aisle_pages::{PageLibrary, address::PageKey};
use aisle_store::Store;
use anyhow::Result;
use tokio::{
    sync::{Mutex, mpsc},
    task::spawn_blocking,
    time::timeout,
};

use crate::demo;

/// How long start-up waits for the index. A larger one is finished in the background.
const WAIT_AT_START: Duration = Duration::from_secs(2);

pub struct PagesLoader {
    store: Store,
    has_demo_shop: bool,
    demo_pages: OnceLock<Arc<PageLibrary>>,
    current: RwLock<LoadedPages>,
    loading: Mutex<()>,
}

#[derive(Clone)]
struct LoadedPages {
    /// 0 before the first crawl.
    generation: i64,
    library: Arc<PageLibrary>,
}

impl PagesLoader {
    pub async fn open(store: Store, has_demo_shop: bool) -> Arc<Self> {
        let empty = LoadedPages { generation: 0, library: PageLibrary::empty(Box::new(store.clone())).into() };
        let loader = Arc::new(Self {
            store,
            has_demo_shop,
            demo_pages: OnceLock::new(),
            current: RwLock::new(empty),
            loading: Mutex::new(()),
        });
        let loading = loader.clone();
        // An error can be ignored here: the next refresh hits it again and reports it.
        _ = timeout(WAIT_AT_START, tokio::spawn(async move { loading.refresh().await })).await;
        loader
    }

    /// Until its first crawl, a site that sells the demo shop's products has that shop's pages.
    pub fn library(&self, catalog: &Catalog) -> Arc<PageLibrary> {
        let current = self.current();
        let is_demo = current.generation == 0 && self.has_demo_shop && demo::is_built_in(catalog);
        if is_demo { self.demo_pages.get_or_init(|| demo::help_pages().into()).clone() } else { current.library }
    }

    pub async fn refresh(&self) -> Result<()> {
        let _loading = self.loading.lock().await;
        let generation = self.store.pages_generation().await?;
        if generation <= self.current().generation {
            return Ok(());
        }
        let library = self.load(generation).await?.into();
        // A crawl that ended meanwhile may have deleted some of the rows.
        if self.store.pages_generation().await? == generation {
            *self.current.write().unwrap_or_else(PoisonError::into_inner) = LoadedPages { generation, library };
        }
        Ok(())
    }

    async fn load(&self, generation: i64) -> Result<PageLibrary> {
        let home = self.store.stored_pages().await?.and_then(|stored| stored.address.parse().ok());
        let (sender, mut batches) = mpsc::channel::<Vec<(PageKey, String)>>(2);
        let bodies = Box::new(self.store.clone());
        let indexing = spawn_blocking(move || {
            let rows = iter::from_fn(|| batches.blocking_recv()).flatten();
            PageLibrary::stored(home, rows.map(|(path, body)| Ok((path, serde_json::from_str(&body)?))), bodies)
        });
        let mut last = String::new();
        loop {
            let batch = self.store.pages_after(generation, &last).await?;
            let Some((path, _)) = batch.last() else { break };
            last = path.clone();
            if sender.send(batch).await.is_err() {
                break;
            }
        }
        drop(sender);
        indexing.await?
    }

    fn current(&self) -> LoadedPages {
        self.current.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
