//! The imports and the crawl that the WordPress plugin sets off.

use std::time::Duration;

use aisle_api::{
    catalog::Refresh,
    jobs::{Job, JobKind},
};
use aisle_catalog::import::Remote;
use aisle_common::clock::millis;
use aisle_pages::{address, crawl::Source};
use aisle_shops::{
    Connection,
    plugin::{ProductChange, rest_address},
};
use anyhow::Result;
use url::Url;

use super::{
    crawl::{self, StartedBy},
    import::{self, Task},
};
use crate::{app::App, site::Site};

/// The pause between imports grows with the catalog, since each reads all of it from a shop that may be busy selling.
const LEAST_PAUSE: Duration = Duration::from_secs(10);
const PAUSE_PER_PRODUCT: Duration = Duration::from_millis(200);

/// Reads the products and the pages of a shop that has just connected, unless the site has its own already.
pub async fn read_new_shop(app: &App, site: &Site, home: &Url) -> Result<()> {
    if site.catalog().source().is_none() {
        let address = rest_address(home, "wc/store/v1/products");
        let remote = Remote { address, currency: None, shop_url: String::new(), is_operators: false };
        import::start(app, site, Task::Fetch { remote, is_accepted: false }).await?;
    }
    if site.store().stored_pages().await?.is_none() {
        crawl::start(site, Source::Web(app.outbound().clone()), home.clone(), StartedBy::Schedule).await?;
    }
    Ok(())
}

/// Starts an import if a product has changed since the last one began, and the catalog is refreshed from that shop.
pub async fn refresh_if_changed(app: &App, site: &Site, time: i64) -> Result<Option<Job>> {
    let store = site.store();
    let Some(change) = store.record::<ProductChange>("").await? else { return Ok(None) };
    let tried_at = store.job(JobKind::Import).await?.map_or(0, |job| job.started_at);
    let pause = LEAST_PAUSE + PAUSE_PER_PRODUCT * site.catalog().products().len() as u32;
    if change.at < tried_at || time < tried_at + millis(pause) || store.setting::<Refresh>().await?.hours == 0 {
        return Ok(None);
    }
    let (Some(shop), Some(source)) = (Connection::wordpress(store).await?, import::live_source(site).await?) else {
        return Ok(None);
    };
    if !address::is_same_site(&shop.home.parse()?, &source.address) {
        return Ok(None);
    }
    import::start(app, site, Task::Refresh { is_scheduled: true }).await
}
