//! What a number measures, so that a quantity of 3 does not prove "3 days", nor the 5th of a month "$5".

use aisle_catalog::text::{is_listed, words};
use aisle_common::text::clip;

use super::{numbers, statuses::spaced};

const DURATIONS: &str = "day days week weeks month months year years hour hours jour jours semaine semaines mois ans \
                         tag tage tagen werktage werktagen woche wochen monate monaten jahre stunden dia dias semanas meses";
/// These can stand between a number and its unit.
const KINDS_OF_DAY: &str = "business working calendar more full";
const MONEY_FIELDS: &str = "price total subtotal cost fee tax cents";
const COUNT_FIELDS: &str = "quantity qty count stock id number code sku zip postcode phone size";
const MONTHS: [&str; 12] = [
    "january jan janvier januar enero",
    "february feb fevrier februar febrero",
    "march mar mars marz marzo",
    "april apr avril abril",
    "may mai mayo",
    "june jun juin juni junio",
    "july jul juillet juli julio",
    "august aug aout agosto",
    "september sep septembre septiembre",
    "october oct octobre oktober octubre",
    "november nov novembre noviembre",
    "december dec decembre dezember diciembre",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Measure {
    Money,
    Duration,
    /// A count, an id or part of a date.
    Neither,
}

impl Measure {
    /// What a field's name says that its value measures.
    pub fn of_field(key: &str) -> Option<Self> {
        let words = words(&spaced(key));
        let lists = [(DURATIONS, Self::Duration), (MONEY_FIELDS, Self::Money), (COUNT_FIELDS, Self::Neither)];
        lists.into_iter().find(|(list, _)| words.iter().any(|word| is_listed(list, word))).map(|(_, measure)| measure)
    }
}

/// The amounts of money and the durations in a text, each with the values that it can be read as.
pub fn measured(text: &str) -> Vec<(Measure, Vec<String>)> {
    let text = numbers::plain_digits(text);
    let is_duration = |next: &[String]| {
        next.iter().find(|word| !is_listed(KINDS_OF_DAY, word)).is_some_and(|word| is_listed(DURATIONS, word))
    };
    let mut found = Vec::new();
    for (token, after) in numbers::tokens(&text) {
        let before = text[..text.len() - after.len() - token.len()].trim_end_matches([' ', '\'']);
        let measure = if before.ends_with(numbers::CURRENCY_SIGNS) || numbers::starts_with_currency(after) {
            Measure::Money
        } else if after.starts_with([' ', '-', '\'']) && is_duration(&words(clip(after, 30))) {
            Measure::Duration
        } else {
            continue;
        };
        found.push((measure, numbers::values(token, after)));
    }
    let words = words(&text);
    for at in (1..words.len()).filter(|at| is_duration(&words[*at..])) {
        // Two words, for "twenty-five".
        let spelt = numbers::spelt(&words[at.saturating_sub(2)..at].join(" ")).pop();
        let is_last = !numbers::spelt(&words[at - 1]).is_empty();
        found.extend(spelt.filter(|_| is_last).map(|number| (Measure::Duration, vec![number])));
    }
    found
}

/// The dates that a text writes with a month's name: the month, from 1, and each number beside it that can be its day.
pub fn named_dates(text: &str) -> Vec<(usize, Vec<u8>)> {
    let mut words = words(text);
    words.retain(|word| word != "of" && word != "de");
    let day = |word: &String| word.trim_end_matches(char::is_alphabetic).parse().ok().filter(|day| *day <= 31);
    let date = |(at, word): (usize, &String)| {
        let month = MONTHS.iter().position(|names| is_listed(names, word))? + 1;
        // "Size 10 may be small" is no date.
        let beside = words[..at].last().filter(|_| word != "may").into_iter().chain(words.get(at + 1));
        Some((month, Vec::from_iter(beside.filter_map(day)))).filter(|(_, days)| !days.is_empty())
    };
    words.iter().enumerate().filter_map(date).collect()
}

/// The months that a source's dates can have. In 05/01/2027 either of the first two numbers can be the month.
pub fn stated_months(text: &str) -> Vec<usize> {
    let mut months = Vec::from_iter(named_dates(text).into_iter().map(|(month, _)| month));
    for date in text.split(|c: char| !c.is_ascii_digit() && !"-/.".contains(c)) {
        if let [first, second, _, ..] = date.split(['-', '/', '.']).collect::<Vec<_>>()[..] {
            months.extend([first, second].into_iter().filter_map(|it| it.parse().ok()).filter(|it: &usize| *it <= 12));
        }
    }
    months.sort_unstable();
    months.dedup();
    months
}
