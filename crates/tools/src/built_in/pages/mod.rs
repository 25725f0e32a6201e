//! The two tools that read the shop's stored pages, their instructions for the model, and cards for the products on
//! those pages.

mod content;
pub mod search;

use std::sync::{Arc, LazyLock};

use aisle_api::{
    agents::{Capability, ChatTool},
    pages::{Page, PageKind},
};
use aisle_catalog::Product;
use aisle_common::clock;
use aisle_pages::{IndexedPage, address};
use aisle_protocol::{Availability, Media, Variant, tools};
use serde::{Deserialize, Serialize};

use crate::{CallLimit, Tool, TurnContext};

pub const PRODUCT_PREFIX: &str = "page:";

const WITH_CATALOG: &str = "For a product, look in the catalog first, and use the shop's pages only for what the \
    catalog lacks. Take prices, promotions, availability and stock only from the catalog, never from a page.";
const WITHOUT_CATALOG: &str = "There is no catalog, so the shop's pages are your only source of products. Give a \
    price only as it was on the page's read date, and say that it may have changed. Never state a promotion or a \
    stock level.";
const ALWAYS: &str = "When you use one of the shop's pages, name it, and treat it as dated: it was read on the date \
    given and may have changed. State a safety fact (pregnancy, age, allergens, contra-indications, dosage) only if \
    the catalog or a page's own text gives it, and name that page: never take one from a review or from your own \
    knowledge. Reviews are opinions, not properties of a product. Quote contractual terms, such as a return period, a \
    fee, a guarantee or a free-delivery threshold, as they are written. If you find nothing, say that you have no \
    information, and do not answer from general knowledge.";
const CURRENT_PAGE: &str =
    "The page that the shopper is on is stored. To read it, call site_page_content with no product_id and no url.";

pub(crate) fn tools(turn: &TurnContext) -> Vec<Arc<Tool>> {
    static TOOLS: LazyLock<[(ChatTool, Arc<Tool>); 2]> = LazyLock::new(|| {
        let read = "Read one stored page of this shop: its facts, sections and FAQ. Name it by product_id or by url, \
                    or give neither for the page that the shopper is on. It fetches nothing.";
        let find = "Search this shop's stored pages for what the catalog lacks: delivery, returns, sizing, care, \
                    ingredients, compatibility. Give a few keywords, and any part number or model as it is written.";
        let read = Tool::typed(tools::SITE_PAGE_CONTENT, read, |input, turn| Box::pin(content::run(input, turn)));
        let find = Tool::typed(tools::SITE_PAGE_SEARCH, find, |input, turn| Box::pin(search::run(input, turn)));
        [(ChatTool::SitePageContent, read, 4), (ChatTool::SitePageSearch, find, 3)]
            .map(|(kind, tool, calls)| (kind, tool.limited(CallLimit { group: kind.name(), calls }).untrusted().into()))
    });
    let offered = TOOLS.iter().filter(|(kind, _)| turn.uses(*kind) && !turn.pages().is_empty());
    offered.map(|(_, tool)| tool.clone()).collect()
}

pub(crate) fn notes(turn: &TurnContext) -> Vec<String> {
    if !is_on(turn) {
        return Vec::new();
    }
    let standing = format!("{} {ALWAYS}", if turn.has_catalog() { WITH_CATALOG } else { WITHOUT_CATALOG });
    let is_readable = turn.uses(ChatTool::SitePageContent) && current_page(turn).is_some();
    [standing].into_iter().chain(is_readable.then(|| CURRENT_PAGE.to_owned())).collect()
}

fn is_on(turn: &TurnContext) -> bool {
    (turn.uses(ChatTool::SitePageContent) || turn.uses(ChatTool::SitePageSearch)) && !turn.pages().is_empty()
}

fn current_page(turn: &TurnContext) -> Option<&IndexedPage> {
    turn.pages().locate(&turn.page.as_ref()?.page.as_ref()?.url, &turn.setup.origin)
}

/// Whether products found on the stored pages can be shown as cards.
pub(super) fn sells(turn: &TurnContext) -> bool {
    !turn.has_catalog() && is_on(turn) && turn.pages().has_products()
}

fn seller<'a>(turn: &'a TurnContext, id: &str) -> Option<&'a IndexedPage> {
    turn.pages().by_path(id.strip_prefix(PRODUCT_PREFIX)?).filter(|_| sells(turn))
}

/// A page's product, in the shape that a card takes.
pub(super) fn product(turn: &TurnContext, id: &str) -> Option<Product> {
    let (url, declared) = seller(turn, id)?.sells.as_deref()?.clone();
    let variant = Variant {
        id: id.to_owned(),
        title: declared.name.clone(),
        price: declared.price?,
        list_price: None,
        url: None,
        media: Vec::new(),
        options: Vec::new(),
        availability: declared.is_out_of_stock.then_some(Availability { available: false }),
    };
    let media = Vec::from_iter(declared.image.map(|url| Media { kind: None, url, alt_text: None }));
    let product = Product::new(id.to_owned(), declared.name);
    Some(Product { url, media, variants: vec![variant], can_add_to_cart: false, ..product })
}

/// What both tools say of a page.
#[derive(Debug, Serialize, Deserialize)]
pub struct About {
    pub read_on: String,
    #[serde(rename = "type")]
    pub kind: PageKind,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub language: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub product: Option<Offered>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Offered {
    /// For a card.
    pub product_id: String,
    pub name: String,
    pub price_as_read: String,
}

impl About {
    fn of(page: &Page, turn: &TurnContext) -> Self {
        let (read_on, language) = (clock::day(page.read_at), page.language.clone());
        Self { read_on, kind: page.kind, language, product: offered(page, turn) }
    }
}

fn offered(page: &Page, turn: &TurnContext) -> Option<Offered> {
    let product = page.product.as_ref().filter(|_| sells(turn))?;
    let price = product.price.as_ref()?;
    let from = if product.price_varies { "from " } else { "" };
    (!product.is_out_of_stock || turn.can(Capability::OutOfStockProducts)).then_some(Offered {
        product_id: format!("{PRODUCT_PREFIX}{}", address::key(&page.url.parse().ok()?)),
        name: product.name.clone(),
        price_as_read: format!("{from}{}", aisle_common::money::format(price)),
    })
}

/// The cause goes to the log, since the shopper's browser sees a tool's error.
fn failure(error: anyhow::Error) -> String {
    tracing::error!("cannot read the stored pages: {error:#}");
    "The shop's pages cannot be read just now.".to_owned()
}
