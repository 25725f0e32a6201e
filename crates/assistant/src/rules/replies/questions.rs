//! Questions that tell a set of matches apart, and what their answers mean for the search.

use std::collections::HashSet;

use aisle_catalog::{Catalog, Field, Hit, OptionFilter, Search, Tally, option_key, tally};
use aisle_protocol::questions::{Answer, Question, Questions};

use crate::rules::{
    facts::order_sizes,
    parsing::{ProductRequest, Words, merge_options},
    prose::{money, unit},
};

const KIND: &str = "What kind of thing do you have in mind?";
pub const BUDGET: &str = "What's your budget?";
const MAX_ASKED: usize = 3;
const MAX_OPTIONS: usize = 8;
/// Enough matches to learn the usual values from.
const SAMPLE: usize = 1000;

pub fn about(matches: &[Hit], currency: &str) -> Questions {
    let sample = || matches.iter().step_by(matches.len() / SAMPLE + 1);
    let fields = tally(sample().map(|hit| (hit.product, hit.product.in_stock())));
    let kinds = fields.iter().find(|(field, _)| *field == Field::ProductType).map_or(&[][..], |(_, kinds)| kinds);

    let mut questions = Vec::from_iter(ask(KIND.to_owned(), commonest(kinds), false));
    questions.extend(ask(BUDGET.to_owned(), price_bands(sample().map(Hit::price).collect(), currency), false));
    // Ask about options such as size only when most matches are of one product type.
    let is_one_kind = kinds.first().is_none_or(|kind| kind.products * 2 > sample().count());
    let mut options: Vec<_> = fields.iter().filter(|_| is_one_kind).collect();
    options.sort_by_key(|(field, _)| *field != Field::Option("size".to_owned()));
    for (field, values) in options {
        let Field::Option(name) = field else { continue };
        let has_it = |hit: &&Hit| hit.variant.options.iter().any(|option| option_key(&option.name) == *name);
        if sample().filter(has_it).count() * 2 > sample().count() {
            let mut labels = commonest(values);
            order_sizes(&mut labels);
            questions.extend(ask(format!("Which {name}?"), labels, name == "colour"));
        }
    }
    questions.truncate(MAX_ASKED);
    Questions { questions }
}

fn ask(text: String, options: Vec<String>, multiple: bool) -> Option<Question> {
    (options.len() > 1).then_some(Question { text, options, multiple })
}

fn commonest(values: &[Tally]) -> Vec<String> {
    // A footnote's asterisk does not make "43 cm*" another size.
    let mut seen = HashSet::new();
    let values = values.iter().map(|tally| tally.value.trim_end_matches('*')).filter(|value| seen.insert(*value));
    values.take(MAX_OPTIONS).map(str::to_owned).collect()
}

/// Up to three bands with round limits, each of which holds a match.
fn price_bands(mut prices: Vec<i64>, currency: &str) -> Vec<String> {
    prices.sort_unstable();
    let thirds = [1, 2].into_iter().filter_map(|third| prices.get((prices.len() * third / 3).checked_sub(1)?));
    let mut limits: Vec<_> = thirds.map(|&price| round_above(price, unit(currency))).collect();
    limits.retain(|limit| prices.last().is_some_and(|highest| highest > limit));
    limits.dedup_by(|upper, lower| !prices.iter().any(|price| (*lower..*upper).contains(price)));
    match limits.iter().map(|&limit| money(limit, currency)).collect::<Vec<_>>().as_slice() {
        [low, high] => vec![format!("Under {low}"), format!("{low} to {high}"), format!("Over {high}")],
        [limit] => vec![format!("Under {limit}"), format!("{limit} or more")],
        _ => Vec::new(),
    }
}

/// The next of 5, 10, 15 … 100, 150, 200 … 1000, 1500.
fn round_above(price: i64, unit: i64) -> i64 {
    let step = 5 * 10_i64.pow((price / unit).max(10).ilog10() - 1) * unit;
    (price / step + 1) * step
}

pub fn apply(mut search: Search, answers: &[Answer], catalog: &Catalog) -> Search {
    for Answer { question, choices, other } in answers {
        let option = question.strip_prefix("Which ").and_then(|rest| rest.strip_suffix('?'));
        let read = |text: &str| ProductRequest::read(Words::new(text), catalog);
        match (question.as_str(), option) {
            _ if choices.is_empty() => {}
            (KIND, _) => search.filter.product_types.clone_from(choices),
            (_, Some(name)) => {
                let filter = OptionFilter { name: name.to_owned(), any_of: choices.clone(), exclude: false };
                merge_options(&mut search.filter.options, vec![filter]);
            }
            _ => search = read(&choices[0]).narrow(&search),
        }
        let Some(other) = other.as_deref().map(str::trim).filter(|other| !other.is_empty()) else { continue };
        let mut wish = match question.as_str() {
            BUDGET if other.parse::<f64>().is_ok() => read(&format!("up to {other}")),
            BUDGET | KIND => read(other),
            _ => read(&format!("in {other}")),
        };
        // A typed budget such as "No limit" is not a search term. A typed product type replaces the earlier query.
        match question.as_str() {
            BUDGET => wish.search.query.clear(),
            KIND if !wish.search.query.is_empty() => search.query.clear(),
            _ => {}
        }
        search = wish.narrow(&search);
    }
    search
}
