//! A catalog file of any format.
#![no_main]

mod common;

use std::collections::HashSet;

use aisle_catalog::Contents;
use aisle_catalog::Product;
use aisle_catalog::import;
use common::{Dice, assert_quick};

const CURRENCIES: [Option<&str>; 6] = [None, Some("USD"), Some("USD"), Some("USD"), Some("JPY"), Some("KWD")];

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut dice = Dice::new(file);
    let currency = CURRENCIES[dice.below(CURRENCIES.len())];
    if let Some(flood) = str::from_utf8(file).ok().and_then(|text| dice.flood(text, 500)) {
        _ = assert_quick(5, &flood, |flood| import::read(flood.as_bytes(), currency));
    }
    let Ok(import) = import::read(file, currency) else { return };
    assert!(currency.is_none_or(|given| given == import.contents.currency));
    assert_eq!(import.report().products, import.contents.products.len());
    check(&import.contents);
});

fn check(Contents { currency, products, .. }: &Contents) {
    assert!(!products.is_empty());
    assert_distinct(products.iter().map(|product| &product.id));
    assert_distinct(products.iter().map(|product| &product.handle));
    assert_distinct(products.iter().flat_map(|product| &product.variants).map(|variant| &variant.id));
    for product in products {
        assert!(!product.title.is_empty() && !product.variants.is_empty(), "{product:?}");
        check_prices(product, currency);
        let media = product.media.iter().chain(product.variants.iter().flat_map(|variant| &variant.media));
        let pages = product.variants.iter().flat_map(|variant| &variant.url).chain([&product.url]);
        for address in media.map(|media| &media.url).chain(pages).filter(|address| !address.is_empty()) {
            assert!(address.starts_with("http://") || address.starts_with("https://"), "{address}");
        }
    }
}

fn check_prices(product: &Product, currency: &str) {
    for variant in &product.variants {
        for money in variant.list_price.iter().chain([&variant.price]) {
            // Browsers read JSON numbers as doubles.
            assert!(money.currency == currency && (0..1 << 53).contains(&money.amount), "{variant:?}");
        }
        assert_eq!(variant.list_price.as_ref(), variant.higher_list_price());
    }
    let mut variants = product.variants.iter();
    for sale in &product.sales {
        let variant =
            variants.find(|variant| variant.id == sale.variant_id).expect("sales are in their variants' order");
        assert!((0..sale.regular).contains(&sale.reduced), "{sale:?}");
        assert!([sale.regular, sale.reduced].contains(&variant.price.amount), "{sale:?}");
    }
}

fn assert_distinct<'a>(names: impl Iterator<Item = &'a String>) {
    let mut seen = HashSet::new();
    names.for_each(|name| assert!(!name.is_empty() && seen.insert(name), "{name:?} is empty or repeated"));
}
