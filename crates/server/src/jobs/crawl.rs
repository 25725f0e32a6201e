//! Crawls that the server runs: when a member asks, and on a schedule.

use aisle_api::{
    jobs::{Job, JobKind},
    pages::{CrawlSettings, StoredPages},
};
use aisle_common::clock::{DAY, millis, now};
use aisle_pages::crawl::{FinishedCrawl, STOPPED, Source};
use aisle_store::{PageGeneration, Store};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use serde_json::json;
use url::Url;

use crate::{jobs, site::Site};

/// Reads a site, and serves its pages if that succeeds. The old pages are served until then.
pub async fn crawl(store: &Store, source: Source, start: &Url, progress: &ProgressBar) -> Result<StoredPages> {
    let draft = PageGeneration { store, number: store.claim_pages().await? };
    store.delete_unserved_pages(draft.number - 1).await?;
    let outcome = async {
        let max_pages = store.setting::<CrawlSettings>().await?.max_pages as usize;
        serve(&draft, aisle_pages::crawl::crawl(&draft, source, start, max_pages, progress).await?).await
    };
    let outcome = outcome.await;
    store.delete_unserved_pages(draft.number).await?;
    outcome
}

async fn serve(draft: &PageGeneration<'_>, crawled: FinishedCrawl) -> Result<StoredPages> {
    let FinishedCrawl { start, folder, page_count: count, report } = crawled;
    let (kinds, languages) = draft.store.count_pages(draft.number).await?;
    let summary = StoredPages { address: start.to_string(), read_at: now(), count, kinds, languages, report };
    ensure!(draft.store.serve_pages(draft.number, Some(&summary)).await?, STOPPED);
    // Never suggest the demo shop as the site's address, since a later crawl of the real shop would not replace it.
    if !(folder == "/demo" && aisle_outbound::is_loopback(&start)) {
        draft.store.suggest_address(&format!("{}{folder}", start.origin().ascii_serialization())).await?;
    }
    Ok(summary)
}

/// `None` if a crawl is running. The owner gets a notice when one that nobody is watching fails.
pub async fn start(site: &Site, source: Source, url: Url, is_watched: bool) -> Result<Option<Job>> {
    let crawled = site.clone();
    jobs::start(site.store(), JobKind::Crawl, move |progress| {
        Box::pin(async move {
            let outcome = crawl(crawled.store(), source, &url, &progress).await;
            if let Some(error) = outcome.as_ref().err().filter(|_| !is_watched) {
                crawled.store().notify_refresh_failure(JobKind::Crawl, &url, error).await?;
            }
            let stored = outcome?;
            crawled.refresh().await?;
            Ok(json!(stored.report))
        })
    })
    .await
}

pub fn next_read_at(stored: &StoredPages, settings: &CrawlSettings) -> Option<i64> {
    (settings.days_between > 0).then(|| stored.read_at + millis(DAY * settings.days_between))
}

/// A crawl that fails is tried again the next day.
pub async fn start_if_due(site: &Site, source_of: impl FnOnce(&Url) -> Source) -> Result<()> {
    let store = site.store();
    if let Some(stored) = store.stored_pages().await?
        && next_read_at(&stored, &store.setting().await?).is_some_and(|time| time <= now())
        && store.claim("crawl", DAY).await?
    {
        let url = stored.address.parse()?;
        start(site, source_of(&url), url, false).await?;
    }
    Ok(())
}
