//! Finds price limits: "under $400", "between 20 and 50", "around 30 euros", "$50 or less".

use std::ops::Range;

use aisle_catalog::text::is_listed;

use super::{Words, options::UNITS};
use crate::rules::prose::unit;

const BELOW: &str = "under|below|less than|cheaper than|lower than|<";
/// Before `BELOW` or `ABOVE`, these reverse the limit.
const DENYING: &str = "dont want to spend|dont want to pay|dont want anything|do not want to spend|dont spend|dont go|\
    cant spend|cant pay|cant go|wont pay|not spend|not pay|nothing|never|not|no";
const AT_MOST: &str = "up to|at most|maximum|max|within|budget is|budget of|budget|spend";
const ABOVE: &str = "more than|over|above|>";
const AT_LEAST: &str = "at least|minimum|starting at|from";
const NEAR: &str = "around|about|roughly|approximately|near";
const THEN_AT_MOST: &str = "or less|or under|or below|max|tops|budget";
const THEN_AT_LEAST: &str = "or more|and up|and above|plus";
/// The tolerance of "around", in percent.
const NEAR_PERCENT: i64 = 20;

/// Words for money, and the currencies that they can mean.
const SIGNS: [(&str, &str); 4] = [
    ("$ dollar dollars bucks", "USD CAD AUD NZD SGD HKD MXN"),
    ("€ euro euros", "EUR"),
    ("£ pounds quid", "GBP"),
    ("¥ yen", "JPY CNY"),
];

#[derive(Debug, Default, PartialEq)]
pub struct Budget {
    pub min: Option<i64>,
    pub max: Option<i64>,
    /// Whether it was given in a currency other than the catalog's.
    pub is_foreign: bool,
}

struct Amount {
    minor_units: i64,
    words: Range<usize>,
    /// `None` when it has no currency sign.
    is_foreign: Option<bool>,
}

impl Budget {
    pub fn take(words: &mut Words, currency: &str) -> Self {
        let mut budget = Self::default();
        let mut position = 0;
        while position < words.len() {
            match amount_at(words, position, currency).and_then(|amount| budget.apply(words, amount, currency)) {
                Some(used) => {
                    position = used.start;
                    words.remove(used);
                }
                None => position += 1,
            }
        }
        budget
    }

    /// Sets a limit from the amount. Returns the words used, or `None` if the number is not a price.
    fn apply(&mut self, words: &Words, amount: Amount, currency: &str) -> Option<Range<usize>> {
        let Amount { minor_units: value, words: Range { start, end }, mut is_foreign } = amount;
        let before = |phrases| words.phrase_before(start, phrases).map(|start| start..end);
        let after = |phrases| words.phrase_at(end, phrases).map(|length| start..end + length);
        let denied = |phrases| words.phrase_before(before(phrases)?.start, DENYING).map(|start| start..end);
        let range_start = words.phrase_before(start, "between|from");
        let upper = amount_at(words, end + 1, currency).filter(|upper| {
            let is_money = range_start.is_some() || is_foreign.or(upper.is_foreign).is_some();
            is_money && is_listed("to and", words.at(end))
        });
        let margin = value * NEAR_PERCENT / 100;

        let (used, min, max) = if let Some(upper) = upper {
            is_foreign = is_foreign.or(upper.is_foreign);
            let used = range_start.unwrap_or(start)..upper.words.end;
            (used, Some(value.min(upper.minor_units)), Some(value.max(upper.minor_units)))
        } else if let Some(used) = denied(ABOVE).or(before(AT_MOST)).or(after(THEN_AT_MOST)) {
            (used, None, Some(value))
        } else if let Some(used) = denied(BELOW) {
            (used, Some(value), None)
        } else if let Some(used) = before(BELOW) {
            (used, None, Some(value - 1))
        } else if let Some(used) = before(AT_LEAST).or(after(THEN_AT_LEAST)) {
            (used, Some(value), None)
        } else if let Some(used) = before(ABOVE) {
            (used, Some(value + 1), None)
        } else if let Some(used) = before(NEAR).filter(|_| is_foreign.is_some() || words.at(end).is_empty()) {
            (used, Some(value - margin), Some(value + margin))
        } else {
            (is_foreign.map(|_| start..end)?, None, Some(value))
        };
        *self = Self { min: min.or(self.min), max: max.or(self.max), is_foreign: is_foreign == Some(true) };
        Some(used)
    }
}

fn amount_at(words: &Words, start: usize, currency: &str) -> Option<Amount> {
    let sign_before = is_foreign(words.at(start), currency);
    let position = start + usize::from(sign_before.is_some());
    let minor_units = minor_units(words.at(position), currency)?;
    let next = words.at(position + 1);
    // In "$20 to $50", the second sign belongs to the second number.
    let sign_after = is_foreign(next, currency).filter(|_| sign_before.is_none() || next.len() > 1);
    let end = position + 1 + usize::from(sign_after.is_some());
    let is_measure = sign_before.is_none() && (is_listed(UNITS, next) || is_listed("g kg people person years", next));
    (!is_measure).then_some(Amount { minor_units, words: start..end, is_foreign: sign_after.or(sign_before) })
}

/// `None` for a word that is no currency.
fn is_foreign(word: &str, currency: &str) -> Option<bool> {
    match SIGNS.iter().find(|(signs, _)| is_listed(signs, word)) {
        Some((_, currencies)) => Some(!is_listed(currencies, currency)),
        None if word.eq_ignore_ascii_case(currency) => Some(false),
        None => is_listed("usd eur gbp jpy cad aud chf", word).then_some(true),
    }
}

fn minor_units(word: &str, currency: &str) -> Option<i64> {
    let (digits, scale) = word.strip_suffix('k').map_or((word, 1.0), |digits| (digits, 1000.0));
    let has_decimal_comma = digits.rsplit_once(',').is_some_and(|(_, after)| after.len() <= 2);
    let digits = if has_decimal_comma { digits.replace('.', "").replace(',', ".") } else { digits.replace(',', "") };
    let value = digits.parse::<f64>().ok().filter(|_| !digits.contains(char::is_alphabetic))? * scale;
    (value < 1e10).then(|| (value * unit(currency) as f64).round() as i64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, min: Option<i64>, max: Option<i64>, rest: &str) {
        let mut words = Words::new(text);
        let budget = Budget::take(&mut words, "USD");
        assert_eq!((budget.min, budget.max, words.join(" ").as_str()), (min, max, rest), "{text}");
    }

    #[test]
    fn limits_are_read_in_their_usual_phrasings() {
        check("bike under $400", None, Some(39_999), "bike");
        check("no more than 1,200 dollars", None, Some(120_000), "");
        check("a $49.99 lock", None, Some(4999), "a lock");
        check("tent 1.5k or less", None, Some(150_000), "tent");
        check("between 20 and 50", Some(2000), Some(5000), "");
        check("hat $20-$50", Some(2000), Some(5000), "hat");
        check("over 20 under 50", Some(2001), Some(4999), "");
        check("around $100", Some(8000), Some(12_000), "");
    }

    #[test]
    fn a_denied_limit_is_turned_round() {
        check("I don't want to spend more than $100", None, Some(10_000), "i");
        check("tents, nothing over $100", None, Some(10_000), "tents ,");
        check("no less than $100", Some(10_000), None, "");
        check("not red under $100", None, Some(9999), "not red");
    }

    #[test]
    fn other_numbers_are_left_alone() {
        check("2 person tent", None, None, "2 person tent");
        check("backpack under 30 l", None, None, "backpack under 30 l");
        check("compare 1 and 3", None, None, "compare 1 and 3");
    }

    #[test]
    fn another_currency_is_noticed() {
        assert!(Budget::take(&mut Words::new("under 50 euros"), "USD").is_foreign);
        assert!(!Budget::take(&mut Words::new("under $50"), "CAD").is_foreign);
    }
}
