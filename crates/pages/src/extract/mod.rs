//! Reads a web page into text and facts. It is pure: no network, clock or database.

mod clutter;
mod declared;
mod kind;
mod limit_markup;
mod outline;
mod product;
mod sections;

use aisle_api::pages::{Page, Section};
use aisle_common::text::clip;
use declared::Declared;
use dom_query::{Document, NodeRef};
use url::Url;

use crate::address::Base;

/// The rest of a longer page is not read.
pub const MAX_HTML_BYTES: usize = 5_000_000;
const MAX_TITLE_CHARS: usize = 200;

/// A page, and what it tells a crawler.
pub struct ExtractedPage {
    pub page: Page,
    pub links: Vec<Url>,
    pub canonical: Option<Url>,
    /// Its robots directives, in lower case.
    pub directives: String,
}

/// It can take a while, so call it on a blocking thread. `Page::text` gives the plain text.
pub fn extract(html: &str, url: &Url) -> Page {
    page(&parse(html), html, url)
}

pub fn read(html: &str, url: &Url) -> ExtractedPage {
    let document = parse(html);
    let base = base(&document, url);
    let addresses = |selector| -> Vec<Url> {
        let mut base = Base::new(&base);
        document.select(selector).nodes().iter().filter_map(|link| base.join(&link.attr("href")?)).collect()
    };
    let robots = document.select(r#"meta[name="robots" i], meta[name="aislebot" i]"#);
    let directives: Vec<_> = robots.nodes().iter().map(|meta| attribute(meta, "content").to_lowercase()).collect();
    ExtractedPage {
        links: addresses(r#"x-a[href], link[rel="alternate"][hreflang], link[rel="next"]"#),
        canonical: addresses(r#"link[rel="canonical" i]"#).into_iter().next(),
        directives: directives.join(","),
        page: page(&document, html, url),
    }
}

fn parse(html: &str) -> Document {
    Document::from(limit_markup::limit_markup(&html[..html.floor_char_boundary(MAX_HTML_BYTES)]))
}

fn base(document: &Document, url: &Url) -> Url {
    document.select_single("base[href]").attr("href").and_then(|base| url.join(&base).ok()).unwrap_or(url.clone())
}

fn page(document: &Document, html: &str, url: &Url) -> Page {
    let declared = Declared::read(document);
    let blocks = outline::of_page(document);
    let heading = blocks.iter().find_map(outline::Block::main_heading).unwrap_or_default().to_owned();
    let tab = tidy(&document.select_single("title:not(svg *)").text());
    let sold = product::find(
        &declared,
        document,
        &[&heading, &tab].map(|title| clip(title, MAX_TITLE_CHARS)),
        &base(document, url),
    );
    let name = sold.as_ref().map(|sold| sold.product.name.clone()).unwrap_or_default();
    let title = [heading, name, tab].into_iter().find(|title| !title.is_empty()).unwrap_or_default();
    let title = clip(&title, MAX_TITLE_CHARS).to_owned();

    let mut page = Page { url: url.to_string(), language: language(document), title, ..Page::default() };
    if let Some(sold) = &sold {
        (page.product, page.facts, page.reviews) =
            (Some(sold.product.clone()), sold.facts.clone(), sold.reviews.clone());
        page.product_number = shopify_number(document, html).unwrap_or_default();
    }
    sections::arrange(blocks, declared.faq(), &mut page);
    // A page rendered by JavaScript may have no text except its product's declared description.
    if let Some(sold) = sold.filter(|sold| page.sections.is_empty() && !sold.description.is_empty()) {
        page.sections.push(Section { title: page.title.clone(), text: sold.description, ..Section::default() });
    }
    page.kind = kind::of(&page, url, &declared, &meta(document, "og:type"));
    page
}

fn language(document: &Document) -> String {
    let declared = [
        attribute(&document.html_root(), "lang"),
        document.select_single(r#"meta[http-equiv="content-language" i]"#).attr_or("content", "").to_string(),
        meta(document, "og:locale"),
    ];
    declared.iter().map(|tag| crate::language_of(tag)).find(|language| !language.is_empty()).unwrap_or_default()
}

/// Shopify's numeric product id. Shopify writes it into a script on every product page, and many themes into the cart
/// form.
fn shopify_number(document: &Document, html: &str) -> Option<String> {
    let in_form = document.select_single(r#"form[action*="/cart/add"] input[name="product-id"]"#).attr("value");
    let after = |mark: &str| Some(html.split_once(mark)?.1);
    let rest = after(r#"var meta = {"product":{"id":"#).or_else(|| after(r#""rtyp":"product","rid":"#));
    Some(rest.or(in_form.as_deref())?.chars().take_while(char::is_ascii_digit).take(20).collect())
}

fn meta(document: &Document, property: &str) -> String {
    let selector = format!(r#"meta[property="{property}"], meta[name="{property}"]"#);
    tidy(&document.select_single(&selector).attr_or("content", ""))
}

fn attribute(node: &NodeRef, name: &str) -> String {
    node.attr(name).map(|value| value.to_string()).unwrap_or_default()
}

/// One line, with single spaces and nothing invisible.
fn tidy(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let mut line = words.collect::<Vec<_>>().join(" ");
    line.retain(|c| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}'));
    line
}
