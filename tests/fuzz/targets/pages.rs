//! What a crawl fetches, read as a page and as a sitemap.
#![no_main]

mod common;

use std::collections::HashSet;

use aisle_pages::Page;
use aisle_pages::crawl::sitemap;
use common::{Dice, assert_quick};
use url::Url;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let (text, url) = (String::from_utf8_lossy(body), Url::parse("https://shop.example/products/mug").unwrap());
    assert!(sitemap::parse(&text, &url).addresses.len() <= text.len());
    check(&aisle_pages::read(&text, &url).page);
    if let Some(flood) = Dice::new(body).flood(&text, 1000) {
        check(&assert_quick(20, &flood, |flood| aisle_pages::extract(flood, &url)));
    }
});

fn check(page: &Page) {
    assert!(page.title.chars().count() <= 200 && !page.title.contains(char::is_control), "{:?}", page.title);
    assert!(!page.text().contains('\0'), "PostgreSQL stores no NUL");
    assert!(page.product_number.bytes().all(|byte| byte.is_ascii_digit()));
    let mut titles = HashSet::new();
    assert!(page.sections.iter().all(|section| titles.insert(&section.title)), "{:?}", page.sections);
    if let Some(product) = &page.product {
        assert!(product.price.as_ref().is_none_or(|price| price.is_valid()), "{product:?}");
        assert!(product.image.as_ref().is_none_or(|image| image.starts_with("http")), "{product:?}");
    }
}
