//! Questions that tell a set of matches apart, and what their answers mean for the search.

use aisle_catalog::{Field, Hit, OptionFilter, Search, tally};
use aisle_common::money::{brief, unit};
use aisle_protocol::{
    questions::{Answer, Question, Questions},
    tools,
};
use anyhow::Result;

use super::Turn;
use crate::built_in::{
    facts::{self, Choice},
    reading::{Sentence, Wish},
};

/// Fewer matches than this are quicker to look at than to answer questions about.
const ENOUGH_TO_ASK: usize = 4;
/// Enough matches to learn the usual values from.
const SAMPLE: usize = 200;
const MAX_ASKED: usize = 3;
const MAX_OPTIONS: usize = 8;

/// What a question is about.
enum About {
    Kind,
    /// The lowest and highest price of each option.
    Budget(Vec<(Option<i64>, Option<i64>)>),
    Option(String),
}

impl Turn<'_, '_> {
    /// Returns false, without asking, if the matches are few or alike.
    pub(super) async fn ask_to_narrow(&mut self, search: &Search) -> Result<bool> {
        let matches = self.matches(search, SAMPLE)?;
        let (questions, abouts): (Vec<_>, Vec<_>) = self.questions_about(&matches).into_iter().unzip();
        if matches.len() < ENOUGH_TO_ASK || questions.is_empty() || !self.offers(tools::CLARIFYING_QUESTIONS) {
            return Ok(false);
        }
        let (found, _) = self.search(search, 0).await?;
        self.say_with("narrow", &[("count", (found.total - found.near_misses).into())]);
        if abouts.iter().any(|about| matches!(about, About::Budget(_))) {
            self.note_currency();
        }
        self.call(tools::CLARIFYING_QUESTIONS, &Questions { questions }).await.map(|_| true)
    }

    fn questions_about(&self, matches: &[Hit]) -> Vec<(Question, About)> {
        let ask = |text, options: Vec<String>, multiple| Question { text, options, multiple, email: false };
        let fields = tally(matches.iter().map(|hit| (hit.product, hit.product.in_stock())));
        let kinds = fields.iter().find(|(field, _)| *field == Field::ProductType).map_or(&[][..], |(_, kinds)| kinds);
        let names = kinds.iter().take(MAX_OPTIONS).map(|kind| kind.value.clone()).collect();

        let limits = price_limits(matches.iter().map(Hit::price).collect(), unit(self.catalog.currency()));
        let bounds = Vec::from_iter([None].into_iter().chain(limits.into_iter().map(Some)).chain([None]));
        let bands = Vec::from_iter(bounds.windows(2).map(|pair| (pair[0], pair[1])));
        let amount = |amount: i64| brief(amount, self.catalog.currency()).into();
        let labels = bands.iter().filter_map(|band| match *band {
            (None, high) => Some(self.language.text("under", &[("amount", amount(high?))])),
            (Some(low), None) => Some(self.language.text("over", &[("amount", amount(low))])),
            (Some(low), Some(high)) => {
                Some(self.language.text("between", &[("low", amount(low)), ("high", amount(high))]))
            }
        });
        let mut questions = vec![
            (ask(self.text("ask-kind"), names, false), About::Kind),
            (ask(self.text("ask-budget"), labels.collect(), false), About::Budget(bands.clone())),
        ];
        // Sizes mean little across kinds of product.
        if kinds.first().is_none_or(|kind| kind.products * 2 > matches.len()) {
            let mut choices = facts::choices(matches.iter().flat_map(|hit| hit.product.in_stock()));
            let has = |hit: &&Hit, key: &str| facts::labels(hit.variant).any(|(own, ..)| own == key);
            choices.retain(|it| {
                !it.key.is_empty() && matches.iter().filter(|hit| has(hit, &it.key)).count() * 2 > matches.len()
            });
            choices.sort_by_key(|choice| choice.key != "size");
            for mut choice in choices {
                choice.labels.truncate(MAX_OPTIONS);
                let text = self.language.text("ask-option", &[("option", self.option_name(&choice).into())]);
                questions.push((ask(text, choice.labels, choice.key == "colour"), About::Option(choice.key)));
            }
        }
        questions.into_iter().filter(|(question, _)| question.options.len() > 1).take(MAX_ASKED).collect()
    }

    pub(super) fn option_name(&self, choice: &Choice) -> String {
        if self.language.code == "en" { choice.key.clone() } else { choice.name.clone() }
    }

    pub(super) fn narrowed_by(&self, answers: &[Answer], mut search: Search) -> Result<Search> {
        for (question, about) in self.questions_about(&self.matches(&search, SAMPLE)?) {
            let Some(Answer { choices, other, .. }) = answers.iter().find(|it| it.question == question.text) else {
                continue;
            };
            match (&about, question.options.iter().position(|option| choices.contains(option))) {
                (_, None) => {}
                (About::Kind, _) => search.filter.product_types.clone_from(choices),
                (About::Budget(bands), Some(at)) => {
                    (search.filter.min_price, search.filter.max_price) =
                        (bands[at].0, bands[at].1.map(|high| high - 1));
                }
                (About::Option(key), _) => {
                    search.filter.options.push(OptionFilter {
                        name: key.clone(),
                        any_of: choices.clone(),
                        exclude: false,
                    });
                }
            }
            let Some(other) = other else { continue };
            let read = |text: &str| Wish::read(&Sentence::new(text, self.language), self.catalog);
            match about {
                About::Kind => search.query = read(other).search.query,
                // "No limit" is no search word, and a bare number is the most to spend.
                About::Budget(_) => {
                    let filter =
                        read(&format!("{other}{}", if other.trim().parse::<f64>().is_ok() { "$" } else { "" }))
                            .search
                            .filter;
                    (search.filter.min_price, search.filter.max_price) = (filter.min_price, filter.max_price);
                }
                About::Option(_) => search = read(other).narrow(&search, self.catalog),
            }
        }
        Ok(search)
    }
}

/// Up to two round prices that part the others into bands, each of which holds one.
fn price_limits(mut prices: Vec<i64>, unit: i64) -> Vec<i64> {
    prices.sort_unstable();
    // The next of 5, 10, 15 … 100, 150, 200 … 1000, 1500.
    let round_above = |price: &i64| {
        let step = 5 * 10_i64.pow((price / unit).max(10).ilog10() - 1) * unit;
        (price / step + 1) * step
    };
    let thirds = [1, 2].into_iter().filter_map(|third| prices.get((prices.len() * third / 3).checked_sub(1)?));
    let mut limits = Vec::from_iter(thirds.map(round_above));
    limits.retain(|limit| prices.last().is_some_and(|highest| highest > limit));
    limits.dedup_by(|upper, lower| !prices.iter().any(|price| (*lower..*upper).contains(price)));
    limits
}
