//! Finds price limits: "under $400", "zwischen 20 und 50", "5000円以下".

use std::ops::Range;

use aisle_common::money::unit;
use aisle_language::{text::is_listed, tokens::Shape};

use super::sentence::Sentence;

const SIGNS: [(char, &str); 5] =
    [('$', "USD CAD AUD NZD SGD HKD MXN BRL"), ('€', "EUR"), ('£', "GBP"), ('¥', "JPY CNY"), ('₪', "ILS")];
const CUES: [&str; 6] = ["under", "up to", "over", "from", "around", "between"];
/// The tolerance of "around", in percent.
const AROUND_PERCENT: i64 = 25;

#[derive(Debug, Default, PartialEq)]
pub struct Budget {
    /// Inclusive, in the currency's minor unit.
    pub min: Option<i64>,
    pub max: Option<i64>,
    /// Whether it was given in a currency other than the catalog's.
    pub is_foreign: bool,
    /// The words that state it.
    pub words: Vec<Range<usize>>,
}

struct Amount {
    value: i64,
    words: Range<usize>,
    /// Those that its sign or word can mean.
    currencies: Option<&'static str>,
}

impl Budget {
    pub fn read(sentence: &Sentence, currency: &str) -> Self {
        let mut budget = Self::default();
        let amounts = (0..sentence.words.len()).filter_map(|at| amount(sentence, at, currency));
        let mut amounts = amounts.peekable();
        while let Some(Amount { value, mut words, mut currencies }) = amounts.next() {
            let mut cues = sentence.marks.iter().filter(|(_, meaning)| CUES.contains(meaning));
            let before = cues.clone().find(|(cue, _)| cue.end == words.start);
            // Without a currency, the word after a number is more often about something else: "2 over-ear".
            let is_cue_after = |cue: &Range<usize>| cue.start == words.end && (currencies.is_some() || cue.len() > 1);
            let cue = before.or_else(|| cues.find(|(cue, _)| is_cue_after(cue)));
            let meaning = cue.map_or("", |(_, meaning)| meaning);
            let is_range = |upper: &Amount| {
                let is_money = currencies.or(upper.currencies).is_some() && matches!(meaning, "" | "from");
                upper.words.start <= words.end + 1 && upper.value > value && (is_money || meaning == "between")
            };
            let is_denied = before
                .and_then(|(cue, _)| sentence.find("not").find(|not| not.end <= cue.start && cue.start - not.end < 4));
            let is_denied = is_denied.filter(|not| {
                !(not.end..words.start)
                    .any(|at| sentence.is_content(at) || sentence.colours().iter().any(|it| it.0.start == at))
            });
            let upper = amounts.next_if(is_range);
            let (min, max) = match (meaning, &upper, is_denied.is_some()) {
                (_, Some(upper), _) => (Some(value), Some(upper.value)),
                ("under", _, false) => (None, Some(value - 1)),
                ("over", _, false) => (Some(value + 1), None),
                ("under", _, true) => (Some(value), None),
                ("over" | "up to", ..) => (None, Some(value)),
                ("around", ..) => {
                    (Some(value - value * AROUND_PERCENT / 100), Some(value + value * AROUND_PERCENT / 100))
                }
                _ if currencies.is_none() => continue,
                ("from", ..) => (Some(value), None),
                _ => (None, Some(value)),
            };
            currencies = currencies.or(upper.as_ref().and_then(|upper| upper.currencies));
            for more in cue.map(|(cue, _)| cue.clone()).into_iter().chain(is_denied).chain(upper.map(|it| it.words)) {
                words = words.start.min(more.start)..words.end.max(more.end);
            }
            (budget.min, budget.max) = (min.or(budget.min), max.or(budget.max));
            budget.is_foreign |= currencies.is_some_and(|currencies| !is_listed(currencies, currency));
            budget.words.push(words);
        }
        budget
    }
}

fn amount(sentence: &Sentence, at: usize, currency: &str) -> Option<Amount> {
    let number = Some(&sentence.words[at]).filter(|word| word.shape == Shape::Number)?;
    let scale = match sentence.words.get(at + 1) {
        Some(word) if word.text == "k" => 1e3,
        _ if sentence.is_at(at + 1, "ten thousand") => 1e4,
        _ => 1.0,
    };
    let end = at + 1 + usize::from(scale > 1.0);
    let (before, after) =
        (sentence.text[..number.span.start].trim_end(), sentence.text[number.span.end..].trim_start());
    let sign = SIGNS.iter().find(|(sign, _)| before.ends_with(*sign) || after.starts_with(*sign));
    let word = sentence.values("currency").find(|(words, _)| words.start == end);
    let is_code = sentence.words.get(end).is_some_and(|word| word.text.eq_ignore_ascii_case(currency));
    let currencies = word.as_ref().map(|(_, codes)| *codes).or(sign.map(|(_, codes)| *codes));
    let is_measure = sentence.words.get(end).is_some_and(|word| word.shape == Shape::Unit) && currencies.is_none();
    let value =
        number.text.parse::<f64>().ok().map(|value| value * scale).filter(|value| *value < 1e10 && !is_measure)?;
    let words = at..word.map_or(end + usize::from(is_code), |(words, _)| words.end);
    Some(Amount { value: (value * unit(currency) as f64).round() as i64, words, currencies })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::built_in::language::Language;

    fn read(text: &str) -> Budget {
        Budget::read(&Sentence::new(text, Language::english().or_that_of(text)), "USD")
    }

    #[test]
    fn limits_are_read_in_their_usual_phrasings() {
        for (text, min, max) in [
            ("bike under $400", None, Some(39_999)),
            ("no more than 1,200 dollars", None, Some(120_000)),
            ("a $49.99 lock", None, Some(4999)),
            ("tent 1.5k or less", None, Some(150_000)),
            ("between 20 and 50", Some(2000), Some(5000)),
            ("hat $20-$50", Some(2000), Some(5000)),
            ("over 20 under 50", Some(2001), Some(4999)),
            ("around $100", Some(7500), Some(12_500)),
            ("i don't want to spend more than $100", None, Some(10_000)),
            ("tents, nothing over $100", None, Some(10_000)),
            ("not red under $100", None, Some(9999)),
            ("ich suche ein zelt bis 99,50", None, Some(9950)),
            ("200ドル以下のテント", None, Some(20_000)),
            ("2 person tent", None, None),
            ("backpack under 30 l", None, None),
            ("air max 270", None, None),
        ] {
            let budget = read(text);
            assert_eq!((budget.min, budget.max), (min, max), "{text}");
        }
    }

    #[test]
    fn another_currency_is_noticed() {
        assert!(read("under 50 euros").is_foreign && !read("under $50").is_foreign);
    }
}
