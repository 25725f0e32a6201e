//! Product search: words choose and rank the products, then filters choose among their variants.
//!
//! The order matters. "Bike under $50" finds nothing, where filtering first would find bike bells.

mod filter;
mod index;
mod offers;
mod query;
mod relevance;

use std::ops::Range;

pub use filter::{Filter, OptionFilter};
pub(crate) use index::Index;
use query::Query;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Hit, Product};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Search {
    /// With no words, every product matches.
    pub query: String,
    #[serde(flatten)]
    pub filter: Filter,
    pub sort: Sort,
}

impl Search {
    pub fn of(query: &str) -> Self {
        Self { query: query.to_owned(), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    #[default]
    Relevance,
    PriceAscending,
    PriceDescending,
}

#[derive(Debug, Default)]
pub struct Found<'a> {
    /// How many match in all.
    pub total: usize,
    /// The matches asked for, in order, each with its cheapest variant that passes the filters.
    pub hits: Vec<Hit<'a>>,
    pub corrections: Vec<Correction>,
    /// Words of the query that the best match lacks.
    pub missing: Vec<String>,
    /// Whether only descriptions hold the words, so that the hits may be other things that mention them.
    pub only_mentioned: bool,
}

/// A word that the catalog lacks, and the one searched for in its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub typed: String,
    pub read_as: String,
}

pub(crate) fn run<'a>(
    index: &Index,
    products: &'a [Product],
    search: &Search,
    page: Range<usize>,
) -> anyhow::Result<Found<'a>> {
    let query = Query::parse(&search.query, index)?;
    let ranking = match search.query.trim() {
        "" => relevance::everything(products.len()),
        _ => relevance::rank(&query, index)?,
    };
    let mut sieve = search.filter.sieve();
    let passing = ranking.matches.iter().filter_map(|&(position, score)| {
        let offer = sieve.best_offer(&index.offers, position as usize, &products[position as usize])?;
        let price = match search.sort {
            Sort::Relevance => 0,
            Sort::PriceAscending => offer.price,
            Sort::PriceDescending => -offer.price,
        };
        // The bits of a float that is not negative are in the same order as its value.
        Some((price, !score.to_bits(), position, offer.variant))
    });
    let mut passing: Vec<_> = passing.collect();
    let total = passing.len();
    // Only the matches up to the page asked for need be put in order.
    if page.end < total {
        passing.select_nth_unstable(page.end);
        passing.truncate(page.end);
    }
    passing.sort_unstable();
    let hits = passing.into_iter().skip(page.start).map(|(.., position, variant)| {
        let product = &products[position as usize];
        Hit { product, variant: &product.variants[variant as usize] }
    });
    let hits = hits.collect();
    Ok(Found {
        total,
        hits,
        corrections: query.corrections,
        missing: ranking.missing,
        only_mentioned: ranking.only_mentioned,
    })
}
