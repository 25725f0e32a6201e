//! The shop's own pages: what is stored of each, and the crawls that read them.

use crate::holds::Hold;
use aisle_protocol::Money;
use serde::{Deserialize, Serialize};

use crate::{Check, Problem, Setting, jobs::Job, line, within};

pub const MAX_PAGES: u32 = 200_000;
pub const MAX_DAYS_BETWEEN: u32 = 365;
pub const PAGES_PER_LIST: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum PageKind {
    Home,
    Product,
    /// A list of products.
    Collection,
    /// Delivery, returns, warranty, terms or privacy.
    Policy,
    Faq,
    Article,
    #[default]
    Other,
}

impl PageKind {
    pub const ALL: [Self; 7] =
        [Self::Home, Self::Product, Self::Collection, Self::Policy, Self::Faq, Self::Article, Self::Other];
}

/// What a page says. All of it is plain text, with a paragraph, a list item or a table row on each line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Page {
    pub url: String,
    pub title: String,
    /// Such as "fr". Empty when the page does not say.
    pub language: String,
    pub kind: PageKind,
    pub facts: Vec<Fact>,
    /// No two have the same title.
    pub sections: Vec<Section>,
    pub faq: Vec<Question>,
    pub reviews: Vec<Review>,
    pub product: Option<DeclaredProduct>,
    /// Shopify's number for the page's product, or empty.
    pub product_number: String,
    /// 0 for a page that is not stored.
    pub read_at: i64,
}

impl Page {
    /// The whole page as plain text, without its title.
    pub fn text(&self) -> String {
        let facts = self.facts.iter().map(|fact| format!("{}: {}", fact.name, fact.value));
        let mut parts = vec![facts.collect::<Vec<_>>().join("\n")];
        parts.extend(self.sections.iter().map(|section| format!("{}\n{}", section.title, section.text)));
        parts.extend(self.faq.iter().map(|entry| format!("{}\n{}", entry.question, entry.answer)));
        parts.extend(self.reviews.iter().map(|review| format!("Review: {}", review.text)));
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Fact {
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Section {
    pub title: String,
    pub text: String,
    /// It lists what the page's product fits or works with.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_compatibility_list: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Question {
    pub question: String,
    pub answer: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Review {
    pub text: String,
    /// Such as "4/5".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rating: String,
}

/// The product that a page says it sells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DeclaredProduct {
    pub name: String,
    pub image: Option<String>,
    /// `{amount, currency}`, in minor units. The lowest, if `price_varies`.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub price: Option<Money>,
    pub price_varies: bool,
    pub is_out_of_stock: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PagesStatus {
    /// Absent until a crawl has finished, and after the pages are forgotten.
    pub stored: Option<StoredPages>,
    /// What to offer in the form: the last start address, or else the site's, or else the demo shop's. May be empty.
    pub suggested_address: String,
    /// Nothing was read yet, so the assistant has the demo shop's delivery, returns and FAQ pages.
    pub uses_demo_pages: bool,
    pub settings: CrawlSettings,
    pub next_read_at: Option<i64>,
    /// The latest crawl that the server ran. Its `done` and `total` count addresses.
    pub job: Option<Job>,
    /// A crawl that waits for a person to accept or discard it.
    pub held: Option<Hold>,
}

/// What the last finished crawl left, whether the server or `aisle crawl` ran it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct StoredPages {
    /// Where it started.
    pub address: String,
    pub read_at: i64,
    pub count: u64,
    /// Largest first, as is `languages`.
    pub kinds: Vec<KindCount>,
    pub languages: Vec<LanguageCount>,
    pub report: CrawlReport,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct KindCount {
    pub kind: PageKind,
    pub count: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LanguageCount {
    /// Empty for pages that do not say.
    pub language: String,
    pub count: u64,
}

/// Also a finished crawl job's `report`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CrawlReport {
    pub read: u64,
    /// Pages that failed this time, whose earlier copy stays.
    pub kept: u64,
    /// Earlier pages that are no longer stored.
    pub removed: u64,
    pub skipped: Vec<SkippedPages>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SkippedPages {
    pub reason: SkipReason,
    pub count: u64,
    /// The first few.
    pub examples: Vec<SkippedPage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SkippedPage {
    pub url: String,
    /// A status, an error or another address. May be empty.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    /// robots.txt forbids it.
    Robots,
    Noindex,
    /// It names another address as its canonical one.
    Duplicate,
    /// A cart, checkout, account, search, sorted or filtered page.
    NotContent,
    /// It redirects to another site, or out of the start address's path.
    Elsewhere,
    NotFound,
    NotHtml,
    TooLarge,
    /// It has no text, perhaps because a script draws it.
    Empty,
    Failed,
    /// The crawl had reached its limit.
    OverLimit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewCrawl {
    /// With a path, only pages under that path are read.
    pub address: String,
    /// Serve the pages even if that would lose or spoil many of the live ones.
    #[serde(default)]
    pub accept: bool,
}

impl Check for NewCrawl {
    fn check(&mut self) -> Result<(), Problem> {
        line("address", &mut self.address, 2000)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct CrawlSettings {
    /// How long after a crawl the pages are read again. 0 is never.
    pub days_between: u32,
    pub max_pages: u32,
}

impl Default for CrawlSettings {
    fn default() -> Self {
        Self { days_between: 7, max_pages: 10_000 }
    }
}

impl Setting for CrawlSettings {
    const NAME: &str = "crawl";
}

impl Check for CrawlSettings {
    fn check(&mut self) -> Result<(), Problem> {
        within("days_between", self.days_between, 0..=MAX_DAYS_BETWEEN)?;
        within("max_pages", self.max_pages, 1..=MAX_PAGES)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default)]
pub struct PageFilter {
    /// Words of the title or the address.
    pub search: String,
    pub kind: Option<PageKind>,
    pub language: Option<String>,
    pub offset: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PageList {
    /// How many pass the filter.
    pub total: u64,
    /// 50 at most, by address.
    pub pages: Vec<ListedPage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ListedPage {
    pub url: String,
    pub title: String,
    pub kind: PageKind,
    pub language: String,
    pub read_at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct PageChoice {
    /// A page's address or path.
    pub url: String,
}
