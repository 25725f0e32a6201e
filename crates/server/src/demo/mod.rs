//! The demo shop's own products, pages and files. Its routes are in `http::demo_shop`.

pub(crate) mod catalog;
pub(crate) mod files;

use std::sync::LazyLock;

use aisle_common::{clock::now, money};
use aisle_pages::{Page, PageLibrary};
use aisle_protocol::Money;
use axum::http::StatusCode;
pub use catalog::{catalog, is_built_in};
use minijinja::{Environment, Value, context, value::Serde};
use url::Url;

pub(crate) const HELP_PAGES: [&str; 3] = ["delivery", "returns", "faq"];

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = files::templates("pages");
    templates.add_filter("money", |price: Serde<Money>| money::format(&price));
    templates
});

pub fn render(template: &str, is_built_in: bool, tag: String, content: Value) -> Result<String, StatusCode> {
    let name = if is_built_in { "Larch & Tarn" } else { "Demo shop" };
    files::render(
        &TEMPLATES,
        template,
        context! { shop => context! { name, is_built_in, tag => Value::from_safe_string(tag) }, ..content },
    )
}

/// The shop's terms, as a crawl would store them.
pub fn help_pages() -> PageLibrary {
    let read = |name: &str| {
        let html = render(&format!("{name}.html"), true, String::new(), context! { cart_count => 0 }).ok()?;
        let path = format!("/demo/{name}");
        let page = aisle_pages::extract(&html, &Url::parse("http://localhost").ok()?.join(&path).ok()?);
        Some((path.clone(), Page { url: path, read_at: now(), ..page }))
    };
    PageLibrary::built_in(HELP_PAGES.into_iter().filter_map(read).collect())
}

/// Whether an address is the demo shop's, on this machine.
pub fn is_its_address(address: &str) -> bool {
    Url::parse(address)
        .is_ok_and(|url| aisle_outbound::is_loopback(&url) && aisle_pages::address::is_under(&url, "/demo"))
}
