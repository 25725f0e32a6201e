//! Product search: words and meaning choose and rank the products, then filters choose among their variants.
//!
//! The order matters. "Bike under $50" finds nothing, where filtering first would find bike bells.

mod filter;
mod index;
mod offers;
mod order;
mod reasons;
mod rules;
mod variants;

use std::{collections::HashMap, ops::Range};

use aisle_api::search::{Placement, Reason};
pub use aisle_language::search::Correction;
use aisle_language::search::{Fit, Query, Ranked, Ranking, Reading, rank, translate};
pub use filter::{Filter, OptionFilter};
pub(crate) use index::{Index, summary};
pub use order::Sort;
pub(crate) use rules::Rules;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use variants::Chooser;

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

#[derive(Debug, Default)]
pub struct Found<'a> {
    /// How many results there are in all. With none, the shop has nothing of the sort.
    pub total: usize,
    /// How many of them are no near miss. They come first.
    pub matches: usize,
    /// The results asked for, in order. Each has the variant that the query names, if it passes the filters.
    pub hits: Vec<Hit<'a>>,
    /// How many of the last `hits` are near misses.
    pub near_misses: usize,
    pub corrections: Vec<Correction>,
    /// Words of the query that the first result lacks.
    pub missing: Vec<String>,
    /// Whether the results are other things, which only mention the words.
    pub only_mentioned: bool,
    /// Whether they were chosen by what the query means, rather than by its words.
    pub by_meaning: bool,
    /// Whether the source lacks the dates, sales or ratings for the order asked for.
    pub is_unsorted: bool,
    /// Why each of `hits` is where it is. Only the merchant's search fills it.
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Asker {
    Shopper,
    /// Sees every result, and may not have finished the last word.
    Merchant,
}

/// A result that passes the filters. They are ordered by their fields, in turn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    is_hidden: bool,
    fit: Fit,
    sort_key: i64,
    is_not_promoted: bool,
    /// The inverted bits of the score. Those of a float that is not negative are in the same order as its value.
    score: u32,
    position: u32,
    /// Its place in the ranking.
    result: u32,
    variant: u32,
    is_variant_named: bool,
}

pub(crate) fn run<'a>(
    index: &Index,
    products: &'a [Product],
    search: &Search,
    page: Range<usize>,
    asker: Asker,
) -> Found<'a> {
    let asked = Sort::take_from(&search.query).filter(|_| search.sort == Sort::Relevance);
    let (sort, text) = asked.as_ref().map_or((search.sort, &search.query), |(sort, rest)| (*sort, rest));
    let (rules, meaning) = (index.rules(), index.meaning.get());
    let reading = Reading { synonyms: Some(&rules.synonyms), meaning, is_being_typed: asker == Asker::Merchant };
    let query = Query::read(text, &index.words, reading);
    let is_browsing = text.trim().is_empty() || (asked.is_some() && query.names_nothing());
    let (query, mut ranking) = match translate(text, &index.words, &rules.synonyms) {
        _ if is_browsing => (query, Ranking::of_everything(&index.words)),
        Some(translated) => rank_either(query, Query::read(&translated, &index.words, reading), index),
        None => ranked(query, index),
    };

    if asker == Asker::Shopper {
        ranking.results.retain(|result| rules.placement(result.document) != Placement::Hidden);
    }
    let has_conditions =
        sort != Sort::Relevance || Filter { in_stock: false, ..search.filter.clone() } != Filter::default();
    let best_fit = ranking.results.iter().map(|result| result.fit).min().unwrap_or_default();
    // Without product types a near miss may well be the thing, so it follows the matches.
    let is_strict = has_conditions || (asker == Asker::Shopper && index.words.has_kinds());
    ranking.results.retain(|result| !is_strict || result.fit == best_fit);

    let sieve = search.filter.sieve();
    let mut chooser = Chooser { query: &query, offers: &index.offers, sieve, agreements: HashMap::new() };
    let place = |(number, result): (u32, &Ranked)| {
        let (position, placement) = (result.document, rules.placement(result.document));
        let product = &products[position as usize];
        let chosen = chooser.choose(result, product)?;
        let score = if is_browsing { 0.0 } else { result.score + index.standings[position as usize] };
        Some(Place {
            is_hidden: placement == Placement::Hidden && !is_browsing,
            fit: result.fit.max(if chosen.is_substitute { Fit::Near } else { Fit::Match }),
            sort_key: sort.key(product, chosen.offer.price).unwrap_or(i64::MAX),
            is_not_promoted: placement != Placement::Promoted,
            score: !score.max(0.0).to_bits(),
            position,
            result: number,
            variant: chosen.offer.variant,
            is_variant_named: chosen.is_named,
        })
    };
    let mut places: Vec<_> = (0..).zip(&ranking.results).filter_map(place).collect();
    let mut found = Found {
        total: places.len(),
        matches: places.iter().filter(|place| place.fit == Fit::Match).count(),
        by_meaning: ranking.is_by_meaning,
        is_unsorted: !places.is_empty() && places.iter().all(|place| place.sort_key == i64::MAX),
        ..Found::default()
    };
    // Only the results up to the page asked for need be put in order.
    if page.end < places.len() {
        places.select_nth_unstable(page.end);
        places.truncate(page.end + 1);
    }
    places.sort_unstable();
    if let Some(first) = places.first().filter(|_| !is_browsing) {
        found.only_mentioned = first.fit == Fit::Related;
        if !ranking.is_by_meaning {
            found.missing = query.missing_from(&ranking.results[first.result as usize]);
        }
        found.corrections.clone_from(&query.corrections);
    }
    for place in places.iter().take(page.end).skip(page.start) {
        let product = &products[place.position as usize];
        let (usual, chosen) = (product.default_variant(), &product.variants[place.variant as usize]);
        let is_by_price = matches!(sort, Sort::PriceAscending | Sort::PriceDescending);
        let keeps_usual = !place.is_variant_named && !is_by_price && chooser.sieve.passes(product, usual);
        found.hits.push(Hit { product, variant: if keeps_usual { usual } else { chosen } });
        found.near_misses += usize::from(place.fit != Fit::Match);
        if asker == Asker::Merchant {
            let result = &ranking.results[place.result as usize];
            found.reasons.push(reasons::of(result, place.fit, rules.placement(place.position), &query));
        }
    }
    found
}

fn ranked(query: Query, index: &Index) -> (Query, Ranking) {
    let ranking = rank(&query, &index.words, index.meaning.get());
    (query, ranking)
}

/// Only a query's goods are translated. If it has other foreign words, the model may make more of it as it was typed.
fn rank_either(typed: Query, translated: Query, index: &Index) -> (Query, Ranking) {
    let (query, ranking) = ranked(translated, index);
    if ranking.results.iter().any(|result| query.is_complete(result)) {
        return (query, ranking);
    }
    Some(ranked(typed, index)).filter(|(_, as_typed)| !as_typed.results.is_empty()).unwrap_or((query, ranking))
}
