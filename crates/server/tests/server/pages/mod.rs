//! The shop's own pages: extraction, the crawler, the two tools, the built-in assistant's quotes and the admin API.

mod admin;
mod crawler;
mod extraction;
mod quoting;
mod tools;

use aisle_api::pages::{Page, Section, StoredPages};
use aisle_pages::{address, extract};

use crate::support::TestApp;

const SHOP: &str = "https://shop.example";
/// 15 January 2026.
const READ_AT: i64 = 1_768_435_200_000;

pub fn read(path: &str, html: &str) -> Page {
    Page { read_at: READ_AT, ..extract(html, &format!("{SHOP}{path}").parse().unwrap()) }
}

fn page(path: &str, text: &str) -> Page {
    let (url, sections) = (format!("{SHOP}{path}"), vec![section("Text", text)]);
    Page { url, title: "Page".to_owned(), language: "en".to_owned(), sections, read_at: READ_AT, ..Page::default() }
}

fn section(title: &str, text: &str) -> Section {
    Section { title: title.to_owned(), text: text.to_owned(), ..Section::default() }
}

/// Stores pages as a crawl would.
pub async fn stock(app: &TestApp, pages: impl IntoIterator<Item = Page>) {
    let store = app.app.store();
    let pages: Vec<_> = pages.into_iter().map(|page| (address::key(&page.url.parse().unwrap()), page)).collect();
    let generation = store.claim_pages().await.unwrap();
    store.add_pages(generation, &pages).await.unwrap();
    let summary = StoredPages { address: SHOP.to_owned(), ..StoredPages::default() };
    assert!(store.serve_pages(generation, Some(&summary)).await.unwrap());
    app.app.first_site().refresh().await.unwrap();
}

async fn shop_with(pages: impl IntoIterator<Item = Page>) -> TestApp {
    let app = TestApp::new().await;
    stock(&app, pages).await;
    app
}
