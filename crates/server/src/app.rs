//! What every request handler shares.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use aisle_api::sites::FIRST_SITE;
use aisle_catalog::Contents;
use aisle_inbox::Courier;
use aisle_outbound::Outbound;
use aisle_store::Store;
use aisle_tools::{ToolResources, custom::CustomToolServices, orders::DemoOrders, site_model::SiteModel};
use anyhow::Result;
use tokio::sync::OnceCell;

use crate::{demo, options::Options, site::Site};

#[derive(Clone)]
pub struct App(Arc<Shared>);

struct Shared {
    options: Options,
    outbound: Outbound,
    first_site: Site,
    other_sites: Mutex<HashMap<String, Arc<OnceCell<Site>>>>,
}

impl App {
    /// The first site serves `preview` without storing it, or else its imported catalog, or else the demo shop's.
    pub async fn start(store: Store, preview: Option<Contents>, options: Options) -> Result<Self> {
        let first_site = Site::open(store, preview, &options).await?;
        let outbound = Outbound::new(options.guard.clone())?;
        Ok(Self(Arc::new(Shared { options, outbound, first_site, other_sites: Mutex::default() })))
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }

    pub fn outbound(&self) -> &Outbound {
        &self.0.outbound
    }

    pub fn tool_resources(&self, site: &Site) -> ToolResources {
        let Options { web, secret_key, models, .. } = self.options();
        ToolResources {
            store: site.store().clone(),
            catalog: site.catalog(),
            pages: site.pages(),
            answers: site.answers().index(),
            outbound: self.outbound().clone(),
            web: web.clone(),
            secret_key: secret_key.clone(),
            models: models.clone(),
            embedding_model: self.options().search_model.get().ok(),
            demo_orders: match self.options().public_url.is_none() && site.id() == FIRST_SITE {
                false => DemoOrders::Never,
                true if demo::is_built_in(&site.catalog()) => DemoOrders::Always,
                true => DemoOrders::OncePlaced,
            },
        }
    }

    pub fn site_model<'a>(&'a self, site: &'a Site) -> SiteModel<'a> {
        let Options { secret_key, models, .. } = self.options();
        SiteModel { store: site.store(), secret_key, outbound: self.outbound(), models }
    }

    pub fn courier(&self, site: &Site) -> Courier {
        let Options { secret_key, public_url, .. } = self.options();
        let (store, outbound) = (site.store().clone(), self.outbound().clone());
        Courier { store, secret_key: secret_key.clone(), outbound, public_url: public_url.clone() }
    }

    pub fn custom_tool_services(&self, site: &Site) -> CustomToolServices {
        self.tool_resources(site).for_custom_tools()
    }

    pub fn first_site(&self) -> &Site {
        &self.0.first_site
    }

    /// The first site's store, which also gives access to rows that belong to no site.
    pub fn store(&self) -> &Store {
        self.first_site().store()
    }

    /// Opens a site on its first use. `None` if there is no such site.
    pub async fn site(&self, id: &str) -> Result<Option<Site>> {
        if id == FIRST_SITE {
            return Ok(Some(self.first_site().clone()));
        }
        let store = self.store().for_site(id);
        let is_known = self.other_sites().contains_key(id);
        if !is_known && (id.contains(char::is_control) || store.site().await?.is_none()) {
            return Ok(None);
        }
        let cell = self.other_sites().entry(id.to_owned()).or_default().clone();
        let site = cell.get_or_try_init(|| Site::open(store, None, self.options())).await?;
        Ok(Some(site.clone()))
    }

    /// Opens and returns every site. One that fails to open is logged and skipped. One that another replica has deleted
    /// is closed.
    pub async fn sites(&self) -> Result<Vec<Site>> {
        // List the open sites before the stored ones, or a site created in between would look deleted.
        let known = Vec::from_iter(self.other_sites().keys().cloned());
        let ids = self.store().site_ids().await?;
        known.iter().filter(|id| !ids.contains(id)).for_each(|id| self.close_site(id));
        let mut sites = Vec::new();
        for id in ids {
            let site =
                self.site(&id).await.inspect_err(|error| tracing::error!(site = id, "cannot open it: {error:#}"));
            sites.extend(site.unwrap_or_default());
        }
        Ok(sites)
    }

    pub(crate) fn close_site(&self, id: &str) {
        self.other_sites().remove(id);
    }

    /// The sites that this process has opened.
    pub fn open_sites(&self) -> Vec<Site> {
        self.other_sites().values().filter_map(|cell| cell.get()).chain([self.first_site()]).cloned().collect()
    }

    pub fn running_replies(&self) -> usize {
        self.open_sites().iter().map(|site| site.chat().running_count()).sum()
    }

    fn other_sites(&self) -> MutexGuard<'_, HashMap<String, Arc<OnceCell<Site>>>> {
        self.0.other_sites.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
