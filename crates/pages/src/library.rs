//! The pages that a site serves: an index in memory, over bodies that are stored elsewhere.

use std::{collections::HashMap, sync::Arc};

use aisle_api::pages::{Page, PageKind};
use aisle_catalog::{CartIds, Product};
use aisle_language::{
    model::{Model, Vector},
    search::Meaning,
};
use anyhow::Result;
use futures_util::future::BoxFuture;
use url::Url;

use crate::{
    address,
    address::PageKey,
    index::{Group, Index, IndexedPage, Wanted},
    passages::{passages, summary},
    words::Asked,
};

/// Reads the text of stored pages, which is too large to keep in memory.
pub trait PageBodies: Send + Sync {
    /// Those of the pages that still exist, in no order.
    fn read<'a>(&'a self, paths: &'a [&'a str]) -> BoxFuture<'a, Result<Vec<(PageKey, Page)>>>;
}

pub struct PageLibrary {
    /// The crawl's start address. `None` for the demo shop's built-in pages, which are at this server's address.
    home: Option<Url>,
    index: Index,
    bodies: Bodies,
}

enum Bodies {
    Stored(Box<dyn PageBodies>),
    BuiltIn(HashMap<PageKey, Page>),
}

impl PageLibrary {
    pub fn empty(bodies: Box<dyn PageBodies>) -> Self {
        Self { home: None, index: Index::default(), bodies: Bodies::Stored(bodies) }
    }

    /// Builds the index, so call it on a blocking thread.
    pub fn stored(
        home: Option<Url>,
        pages: impl Iterator<Item = Result<(PageKey, Page)>>,
        bodies: Box<dyn PageBodies>,
    ) -> Result<Self> {
        Ok(Self { home, index: Index::build(pages)?, bodies: Bodies::Stored(bodies) })
    }

    /// For the demo shop's few pages, which are kept in memory.
    pub fn built_in(pages: Vec<(PageKey, Page)>) -> Self {
        let index = Index::build(pages.iter().cloned().map(Ok)).unwrap_or_default();
        Self { home: None, index, bodies: Bodies::BuiltIn(pages.into_iter().collect()) }
    }

    pub fn is_empty(&self) -> bool {
        self.index.is_empty()
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.bodies, Bodies::BuiltIn(_))
    }

    pub fn has_products(&self) -> bool {
        self.index.has_products
    }

    pub fn by_path(&self, path: &str) -> Option<&IndexedPage> {
        self.index.by_path(path)
    }

    /// The page at a path or an address of this site. `origin` is this server's.
    pub fn locate(&self, address: &str, origin: &str) -> Option<&IndexedPage> {
        self.find(address, origin, |_| true)
    }

    /// Finds a page by address. If nothing matches with the query, tries without it among the pages that `may_ignore_query`
    /// accepts.
    fn find(&self, address: &str, origin: &str, may_ignore_query: fn(&&IndexedPage) -> bool) -> Option<&IndexedPage> {
        let home = self.home.clone().or_else(|| origin.parse().ok())?;
        // An empty address would be read as the home page's.
        let address = Some(address.trim()).filter(|address| !address.is_empty())?;
        // People leave out the scheme, or the first slash.
        let readings = [home.join("/").ok()?.join(address), format!("{}://{address}", home.scheme()).parse()];
        let mut ours = readings.into_iter().flatten().filter(|url| address::is_same_site(url, &home));
        ours.find_map(|url| {
            self.by_path(&address::key(&url)).or_else(|| self.without_query(url, &home).filter(may_ignore_query))
        })
    }

    /// Finds a page ignoring the query, since apps add arbitrary parameters. Not for a home page or a script, where the
    /// query selects the page, as in `/?p=12`.
    fn without_query(&self, mut url: Url, home: &Url) -> Option<&IndexedPage> {
        url.set_query(None);
        let is_home = ["", address::folder(home)].contains(&url.path().trim_end_matches('/'));
        let entry = self.by_path(&address::key(&url))?;
        (!is_home && entry.kind != PageKind::Home && !address::is_script(&url)).then_some(entry)
    }

    pub fn of_product(&self, product: &Product, ids: CartIds, origin: &str) -> Option<&IndexedPage> {
        let number = product.id.rsplit('/').next().filter(|_| ids == CartIds::Shopify);
        let by_number = number.and_then(|number| self.index.by_product_number(number));
        // A Shopify CSV has handles, and no addresses but the demo shop's.
        let by_handle =
            || self.by_path(&format!("/products/{}", product.handle)).filter(|_| product.url.starts_with('/'));
        by_number
            .or_else(|| self.find(&product.url, origin, |entry| entry.kind == PageKind::Product))
            .or_else(by_handle)
    }

    pub fn search(&self, wanted: &Wanted) -> Result<Vec<(Group, &IndexedPage)>> {
        Ok(self.index.search(wanted))
    }

    /// The heading of the part of a page that is nearest in meaning to a question, and its text from there on.
    pub fn nearest_passage<'a>(&self, path: &str, page: &'a Page, asked: &Asked) -> Option<(&'a str, &'a str)> {
        let all = passages(page);
        // The first is the page's title, with no text.
        all.get(self.index.nearest_passage(path, asked)?.max(1)).copied()
    }

    /// Until they have been given their vectors, the pages are searched by words alone.
    pub fn lacks_meaning(&self) -> bool {
        self.index.meaning.get().is_none() && !self.is_empty()
    }

    /// The texts to embed for each of the next few pages, after the first `skip`. `None` past the last.
    pub async fn passages_after(&self, skip: usize) -> Result<Option<Vec<Vec<String>>>> {
        let entries: Vec<_> = self.index.entries.iter().skip(skip).take(20).collect();
        if entries.is_empty() {
            return Ok(None);
        }
        let texts = |page: Option<Page>| passages(&page.unwrap_or_default()).into_iter().map(summary).collect();
        Ok(Some(self.read(&entries).await?.into_iter().map(texts).collect()))
    }

    /// `counts` says how many of `vectors` each page has.
    pub fn set_meaning(&self, model: Arc<Model>, vectors: Vec<Vector>, counts: Vec<usize>) -> Result<()> {
        _ = self.index.meaning.set(Meaning::new(model, vectors, counts.into_iter())?);
        Ok(())
    }

    /// Up to 20 pages, in order. One that a newer crawl has removed is `None`.
    pub async fn read(&self, entries: &[&IndexedPage]) -> Result<Vec<Option<Page>>> {
        let paths: Vec<_> = entries.iter().map(|entry| &*entry.path).collect();
        Ok(match &self.bodies {
            Bodies::BuiltIn(pages) => paths.iter().map(|path| pages.get(*path).cloned()).collect(),
            Bodies::Stored(bodies) => {
                let mut pages: HashMap<_, _> = bodies.read(&paths).await?.into_iter().collect();
                paths.iter().map(|path| pages.remove(*path)).collect()
            }
        })
    }
}
