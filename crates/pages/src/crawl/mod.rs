//! Reads a site into a new generation of pages. It holds addresses in memory, and bodies only a few at a time.

mod bounds;
mod fetch;
mod frontier;
pub mod sitemap;
mod visit;

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::Arc,
    time::{Duration, Instant},
};

use aisle_api::pages::{CrawlReport, Page, SkipReason};
use anyhow::{Context, Result, ensure};
use bounds::Bounds;
use fetch::Fetcher;
pub use fetch::Source;
use frontier::Frontier;
use indicatif::ProgressBar;
use tokio::{task::JoinSet, time::timeout};
use url::Url;
use visit::{VisitOutcome, visit};

use crate::{ExtractedPage, address, address::PageKey};

const CONCURRENCY: usize = 4;
const PAGES_PER_TRANSACTION: usize = 25;
const MAX_SITEMAPS: usize = 1000;
const FAILURES_BEFORE_CHECK: usize = 25;
const CHECK_EVERY: Duration = Duration::from_secs(1);
pub const STOPPED: &str = "it was stopped, or another crawl began. Nothing was changed";

/// Where a crawl writes its pages. Nobody reads them until the caller serves them.
pub trait PageDraft: Sync {
    /// The key and the address of each page that is being served meanwhile.
    fn served_addresses(&self) -> impl Future<Output = Result<Vec<(PageKey, String)>>> + Send;
    fn add(&self, pages: &[(PageKey, Page)]) -> impl Future<Output = Result<()>> + Send;
    /// Copies a served page into the draft. False if there is none worth keeping.
    fn keep_served(&self, key: &str) -> impl Future<Output = Result<bool>> + Send;
    /// False once the crawl has been stopped, or another has begun.
    fn is_wanted(&self) -> impl Future<Output = Result<bool>> + Send;
}

pub struct FinishedCrawl {
    /// The start address, at the scheme and host that the site prefers.
    pub start: Url,
    pub page_count: u64,
    pub report: CrawlReport,
}

pub async fn crawl(
    draft: &impl PageDraft,
    source: Source,
    start: &Url,
    max_pages: usize,
    progress: &ProgressBar,
) -> Result<FinishedCrawl> {
    Crawl::begin(draft, source, start, max_pages).await?.run(progress).await
}

struct Crawl<'a, Draft> {
    draft: &'a Draft,
    max_pages: usize,
    fetcher: Arc<Fetcher>,
    bounds: Arc<Bounds>,
    frontier: Frontier,
    /// The pages of the previous crawl, if it was of the same site.
    earlier: HashMap<PageKey, Url>,
    stored: HashSet<PageKey>,
    unwritten: Vec<(PageKey, Page)>,
    /// For each canonical address, a page that named it. `None` in the last pass, which ignores canonical addresses.
    duplicates: Option<HashMap<PageKey, Url>>,
    report: CrawlReport,
    failures: u64,
    failures_in_a_row: usize,
}

impl<'a, Draft: PageDraft> Crawl<'a, Draft> {
    async fn begin(draft: &'a Draft, source: Source, start: &Url, max_pages: usize) -> Result<Self> {
        let fetcher = Arc::new(Fetcher::new(source));
        let bounds = Arc::new(Bounds::resolve(&fetcher, start).await?);
        let served = draft.served_addresses().await?;
        let report = CrawlReport { removed: served.len() as u64, ..CrawlReport::default() };
        let earlier = served.into_iter().filter_map(|(key, url)| Some((key, bounds.inside(&url.parse().ok()?)?)));
        Ok(Self {
            draft,
            max_pages,
            fetcher,
            frontier: Frontier::new(max_pages),
            earlier: earlier.collect(),
            bounds,
            stored: HashSet::new(),
            unwritten: Vec::new(),
            duplicates: Some(HashMap::new()),
            report,
            failures: 0,
            failures_in_a_row: 0,
        })
    }

    async fn run(mut self, progress: &ProgressBar) -> Result<FinishedCrawl> {
        // Queue the start page's links before the sitemap's, so that the page limit never excludes the policy pages in
        // its footer.
        self.frontier.offer(&self.bounds.start, &self.bounds);
        while self.stored.is_empty() && self.frontier.waiting() == 1 {
            self.visit_waiting(1, progress).await?;
        }
        self.read_sitemaps().await;
        self.visit_waiting(usize::MAX, progress).await?;
        if self.failures > 0 {
            // Queue the previous crawl's pages, since a page that failed may have held the only link to them.
            self.earlier.values().for_each(|url| self.frontier.offer(url, &self.bounds));
            self.visit_waiting(usize::MAX, progress).await?;
        }
        // If a canonical address gave no page, read the page that named it after all.
        let unanswered = self.duplicates.take().into_iter().flatten().filter(|(key, _)| !self.stored.contains(key));
        unanswered.for_each(|(_, url)| self.frontier.again(url));
        self.visit_waiting(usize::MAX, progress).await?;
        self.finish().await
    }

    async fn read_sitemaps(&mut self) {
        let (start, folder) = (&self.bounds.start, &self.bounds.folder);
        let usual = [format!("{folder}/sitemap.xml"), "/sitemap.xml".to_owned()];
        let named = self.bounds.robots.sitemaps.iter().take(MAX_SITEMAPS);
        let is_allowed = |url: &Url| !address::is_same_site(url, start) || self.bounds.robots.allowed(url.as_str());
        let usual = usual.iter().flat_map(|path| start.join(path)).filter(is_allowed);
        let mut waiting: VecDeque<_> = named.flat_map(|address| start.join(address)).chain(usual).collect();
        let mut seen = HashSet::new();
        while let Some(url) = waiting.pop_front().filter(|_| seen.len() < MAX_SITEMAPS && !self.frontier.is_full()) {
            if !seen.insert(url.clone()) {
                continue;
            }
            match sitemap::read(&self.fetcher, &url).await {
                Ok(index) if index.is_index => {
                    waiting.extend(index.addresses.into_iter().filter(is_allowed).take(MAX_SITEMAPS))
                }
                Ok(list) => list.addresses.iter().for_each(|url| self.frontier.offer(url, &self.bounds)),
                Err(error) => {
                    self.failures += 1;
                    self.frontier.skip(SkipReason::Failed, &url, &format!("{error:#}"));
                }
            }
        }
    }

    async fn visit_waiting(&mut self, mut visits_left: usize, progress: &ProgressBar) -> Result<()> {
        let (mut visits, mut checked) = (JoinSet::new(), Instant::now());
        loop {
            while visits.len() < CONCURRENCY.min(self.max_pages - self.stored.len())
                && visits_left > 0
                && let Some(url) = self.frontier.next()
            {
                visits_left -= 1;
                let (fetcher, bounds) = (self.fetcher.clone(), self.bounds.clone());
                visits.spawn(async move { (visit(&fetcher, &bounds, url.clone()).await, url) });
            }
            let ahead = (self.frontier.waiting() + visits.len()).min(self.max_pages - self.stored.len());
            progress.set_length(progress.position() + ahead as u64);
            if let Ok(visited) = timeout(CHECK_EVERY, visits.join_next()).await {
                let Some((outcome, url)) = visited.transpose()? else { return Ok(()) };
                self.take(&url, outcome).await?;
                progress.inc(1);
            }
            if checked.elapsed() >= CHECK_EVERY {
                ensure!(self.draft.is_wanted().await?, STOPPED);
                checked = Instant::now();
            }
        }
    }

    async fn take(&mut self, url: &Url, outcome: Result<VisitOutcome>) -> Result<()> {
        self.failures_in_a_row = if outcome.is_ok() { 0 } else { self.failures_in_a_row + 1 };
        match outcome {
            Ok(VisitOutcome::Read(reading)) => self.take_page(url, *reading),
            Ok(VisitOutcome::Moved(next)) => self.frontier.offer(&next, &self.bounds),
            Ok(VisitOutcome::Skipped(reason, detail)) => self.frontier.skip(reason, url, &detail),
            Err(error) => {
                // Many failures in a row may be just one closed section, so check whether the start page still answers.
                if self.failures_in_a_row.is_multiple_of(FAILURES_BEFORE_CHECK) {
                    let home = visit(&self.fetcher, &self.bounds, self.bounds.start.clone()).await;
                    home.context("the site has stopped answering. Nothing was changed")?;
                }
                self.failures += 1;
                self.frontier.skip(SkipReason::Failed, url, &format!("{error:#}"));
                let key = address::key(url);
                if self.earlier.contains_key(&key) && self.draft.keep_served(&key).await? {
                    self.report.kept += 1;
                    self.stored.insert(key);
                }
            }
        }
        if self.unwritten.len() >= PAGES_PER_TRANSACTION {
            self.draft.add(&std::mem::take(&mut self.unwritten)).await?;
        }
        Ok(())
    }

    fn take_page(&mut self, url: &Url, ExtractedPage { mut page, links, canonical, directives }: ExtractedPage) {
        let says = |directive| {
            directives.split(',').flat_map(str::split_whitespace).any(|said| said == directive)
                || directives.split(',').any(|said| said.trim() == "none")
        };
        if !says("nofollow") {
            links.iter().for_each(|link| self.frontier.offer(link, &self.bounds));
        }
        let key = address::key(url);
        // Some themes name the home page as every page's canonical address.
        let canonical = canonical.and_then(|url| self.bounds.inside(&url));
        let canonical = canonical.filter(|named| named.path() != "/" || url.path().starts_with("/index."));
        if says("noindex") {
            self.frontier.skip(SkipReason::Noindex, url, "");
        } else if let Some(named) = canonical.as_ref().filter(|named| address::key(named) != key)
            && let Some(duplicates) = &mut self.duplicates
        {
            duplicates.entry(address::key(named)).or_insert_with(|| url.clone());
            self.frontier.offer(named, &self.bounds);
            self.frontier.skip(SkipReason::Duplicate, url, named.as_str());
        } else if page.sections.is_empty() && page.faq.is_empty() && page.product.is_none() {
            self.frontier.skip(SkipReason::Empty, url, "");
        } else {
            if let Some(spelling) = canonical.filter(|named| address::key(named) == key) {
                page.url = spelling.into();
            }
            self.report.read += 1;
            self.stored.insert(key.clone());
            self.unwritten.push((key, page));
        }
    }

    async fn finish(mut self) -> Result<FinishedCrawl> {
        let (start, read, failures) = (&self.bounds.start, self.report.read, self.failures);
        ensure!(read > 0, "{start} has no page with text that may be read. Pages that a script draws have none");
        ensure!(self.report.kept <= read, "{failures} pages failed, and only {read} could be read. Try again later");
        while let Some(url) = self.frontier.next() {
            self.frontier.skip(SkipReason::OverLimit, &url, "");
        }
        self.draft.add(&self.unwritten).await?;
        self.report.removed -= self.earlier.keys().filter(|key| self.stored.contains(*key)).count() as u64;
        Ok(FinishedCrawl {
            start: start.clone(),

            page_count: self.stored.len() as u64,
            report: CrawlReport { skipped: self.frontier.skipped, ..self.report },
        })
    }
}
