//! Crawls that the server runs: when a member asks, and on a schedule.

use aisle_api::{
    holds::{Hold, Loss, LossKind},
    jobs::{Job, JobKind},
    pages::{CrawlSettings, StoredPages},
};
use aisle_common::clock::{DAY, millis, now};
use aisle_pages::{
    address,
    crawl::{FinishedCrawl, STOPPED, Source},
};
use aisle_store::{HeldCrawl, PageGeneration, Store};
use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use serde_json::json;
use url::Url;

use crate::{demo, jobs, site::Site};

/// Reads a site, and serves its pages if that succeeds. If they are held, the error is a `Hold`. `is_accepted` serves
/// them whatever they lose.
pub async fn crawl(
    store: &Store,
    source: Source,
    start: &Url,
    is_accepted: bool,
    progress: &ProgressBar,
) -> Result<StoredPages> {
    let draft = PageGeneration { store, number: store.claim_pages().await? };
    store.delete_unserved_pages(draft.number - 1).await?;
    let outcome = async {
        let max_pages = store.setting::<CrawlSettings>().await?.max_pages as usize;
        let reading = aisle_pages::crawl::crawl(&draft, source, start, max_pages, progress);
        let FinishedCrawl { start, page_count: count, report } =
            jobs::unless_stopped(store, JobKind::Crawl, reading).await?;
        let (kinds, languages) = store.count_pages(draft.number).await?;
        let summary = StoredPages { address: start.to_string(), read_at: now(), count, kinds, languages, report };
        if !is_accepted {
            hold_if_it_loses_much(&draft, &start, &summary).await?;
        }
        serve(store, draft.number, &summary).await.map(|()| summary)
    };
    let outcome = outcome.await;
    if !outcome.as_ref().is_err_and(|error| error.is::<Hold>()) {
        store.delete_unserved_pages(draft.number).await?;
    }
    outcome
}

async fn hold_if_it_loses_much(draft: &PageGeneration<'_>, start: &Url, summary: &StoredPages) -> Result<()> {
    let &PageGeneration { store, number: generation } = draft;
    let is_same_shop = |live: &StoredPages| live.address.parse().is_ok_and(|live| address::is_same_site(&live, start));
    let Some(live) = store.stored_pages().await?.filter(is_same_shop) else { return Ok(()) };
    let removed = Loss::if_large(LossKind::Pages, live.count.saturating_sub(summary.count), live.count);
    let spoiled = Loss::if_large(LossKind::PageText, store.count_spoiled_pages(generation).await?, live.count);
    let hold = Hold { losses: removed.into_iter().chain(spoiled).collect(), read_at: summary.read_at };
    if hold.losses.is_empty() {
        return Ok(());
    }
    store.put_record("", &HeldCrawl { generation, summary: summary.clone(), hold: hold.clone() }).await?;
    store.notify_hold(JobKind::Crawl, start.as_str(), &hold).await?;
    Err(hold.into())
}

/// Serves a generation of pages, and makes their origin the site's address if it has none.
pub async fn serve(store: &Store, generation: i64, summary: &StoredPages) -> Result<()> {
    ensure!(store.serve_pages(generation, Some(summary)).await?, STOPPED);
    // Only the origin: a crawl can start at any page, and product links are built on the address.
    if !demo::is_its_address(&summary.address) {
        store.suggest_address(&Url::parse(&summary.address)?.origin().ascii_serialization()).await?;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
pub enum StartedBy {
    Schedule,
    Member { accepts_losses: bool },
}

/// `None` if a crawl is running. The owner gets a notice when one that nobody is watching fails.
pub async fn start(site: &Site, source: Source, url: Url, started_by: StartedBy) -> Result<Option<Job>> {
    let crawled = site.clone();
    jobs::start(site.store(), JobKind::Crawl, move |progress| {
        Box::pin(async move {
            let outcome = crawl(
                crawled.store(),
                source,
                &url,
                started_by == StartedBy::Member { accepts_losses: true },
                &progress,
            )
            .await;
            if let Some(error) =
                outcome.as_ref().err().filter(|error| started_by == StartedBy::Schedule && !error.is::<Hold>())
            {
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
        start(site, source_of(&url), url, StartedBy::Schedule).await?;
    }
    Ok(())
}
