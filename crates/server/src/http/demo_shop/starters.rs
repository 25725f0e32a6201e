//! The three opening questions that the shop gives the widget.

use aisle_catalog::{Catalog, Field};
use aisle_common::money;
use aisle_protocol::Money;

use crate::demo::catalog::is_built_in;

const BUILT_IN: [&str; 3] = ["Rain jackets under $200", "Fixed gear bike under $400", "Help me choose a backpack"];

pub fn for_catalog(catalog: &Catalog) -> Vec<String> {
    if is_built_in(catalog) {
        return BUILT_IN.map(String::from).into();
    }
    let kinds = catalog.values(&Field::ProductType);
    let show = match kinds.get(1).or(kinds.first()) {
        Some(kind) => format!("Show me {}", kind.value.to_lowercase()),
        None => "What do you sell?".into(),
    };
    let budget = budget(catalog, kinds.first().map(|kind| kind.value.as_str()));
    // The attribute separates starters with a bar.
    [budget, Some(show), Some("Help me find something".into())]
        .iter()
        .flatten()
        .map(|text| text.replace('|', " "))
        .collect()
}

/// A starter question with a round budget just above the median price, so that some products match and some do not.
fn budget(catalog: &Catalog, kind: Option<&str>) -> Option<String> {
    let products = catalog.products().iter().filter(|product| product.is_available());
    let of_kind = products.filter(|product| kind.is_none_or(|kind| product.product_type.eq_ignore_ascii_case(kind)));
    let mut prices: Vec<_> = of_kind.map(|product| product.default_variant().price.amount).collect();
    prices.sort_unstable();
    let middle = *prices.get(prices.len() / 2)?;
    let step = 10_i64.pow(middle.max(1).ilog10().max(Money::decimals(catalog.currency())));
    let limit = money::brief((middle / step + 1).checked_mul(step)?, catalog.currency());
    Some(format!("{} under {limit}", kind.unwrap_or("Something")))
}
