//! Finds what a text says of the state of an order, a payment or the stock.

use std::sync::LazyLock;

use aisle_catalog::text::{is_listed, words};
use serde_json::Value;

use crate::lexicon::Lexicon;

pub const IN_STOCK: &str = "in stock";
pub const OUT_OF_STOCK: &str = "out of stock";

static STATUSES: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::read(include_str!("../words/statuses.txt")));

/// Negations. "t" is the last word of "hasn't" after splitting.
const DENIALS: &str = "not t never no cannot nothing none pas rien nichts nada jamais nicht kein keine non nao niet geen nie لم لا ليس غير לא טרם 未 没 不";
/// Directly before a status, these make it future or hypothetical: "will be delivered".
const FUTURES: &str = "be get gets sera seront etre seran ser sara saranno essere wordt zostanie";
/// These make a status hypothetical when they come anywhere before it in its clause.
const CONDITIONS: &str = "once soon when if until after whether unless before expected estimated scheduled lorsque quand \
                          usually typically normally si wird werden sobald wenn falls voraussichtlich cuando \
                          quando zodra gdy jesli";
/// A clause that starts with one of these, and has no number before its status, states a rule: "Refunds are paid by".
const KINDS: &str = "orders refunds returns parcels packages items products goods";
/// Directly before a status, these make it a fact even after a word of time or in a question: "the one from before May
/// was lost".
const PASTS: &str = "was were";
const DOUBTS: &str = "if whether unless";
/// A question that starts with one of these asserts nothing. Other questions may begin with a claim.
const OPENERS: &str = "would shall should do has have is are was voulez souhaitez soll mochten quiere desea";
/// The start of a verb in a tool's name, and the status that the tool brings about.
const ACTIONS: [(&str, &str); 2] =
    [("cancel annul anul storn", "cancelled"), ("refund rembours erstatt reembols", "refunded")];
/// A tool with one of these in its name only asks for something to be done.
const REQUESTS: &str = "request ask demande demander anfrage beantragen solicitar solicitud";
const STOCK_FIELDS: &str = "stock inventory available availability";

#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    Asserted,
    Denied,
    Hypothetical,
}

pub fn mentions(text: &str) -> Vec<(&'static str, Stance)> {
    let mut mentions = Vec::<(&str, Stance)>::new();
    for clause in without_number_marks(&spaced(text))
        .split_inclusive(['.', ',', ';', ':', '!', '?', '\n', '—', '。', '，', '、', '،'])
    {
        let words = Lexicon::words(clause);
        let first = |list| words.iter().position(|word| is_listed(list, word)).unwrap_or(usize::MAX);
        let (condition, doubt, is_question) =
            (first(CONDITIONS), first(DOUBTS), clause.ends_with('?') && first(OPENERS) == 0);
        let earlier_mentions = mentions.len();
        for (at, status) in STATUSES.find(&words) {
            let has =
                |list, domains: usize| words[at.saturating_sub(domains)..at].iter().any(|word| is_listed(list, word));
            let is_open = if has(PASTS, 1) { doubt < at } else { condition < at || is_question };
            // "Returned items must be unused" states a rule too.
            let is_rule = first(KINDS) == usize::from(at == 0) && !words[..at].concat().contains(char::is_numeric);
            let is_back_later = has("back", 1) && has(FUTURES, 2);
            let before = mentions[earlier_mentions..].last().map(|(_, stance)| *stance);
            mentions.push(match status {
                _ if has(FUTURES, 1) || is_open || is_rule || is_back_later => (status, Stance::Hypothetical),
                _ if has("or nor", 1) && before == Some(Stance::Denied) => (status, Stance::Denied),
                // "It is being refunded" is a claim, unlike "items being returned" or a delivery that is still to come.
                _ if has("being", 1) && (matches!(status, "shipped" | "delivered") || !has("is are s re", 3)) => {
                    (status, Stance::Hypothetical)
                }
                IN_STOCK if has(DENIALS, 3) => (OUT_OF_STOCK, Stance::Asserted),
                _ if has(DENIALS, 3) => (status, Stance::Denied),
                _ => (status, Stance::Asserted),
            });
        }
    }
    mentions
}

/// The marks in 06.01.2027, 1,250 and 14:30 do not end a clause.
fn without_number_marks(text: &str) -> String {
    let is_inside = |at: usize| text[..at].ends_with(char::is_numeric) && text[at + 1..].starts_with(char::is_numeric);
    text.char_indices().filter(|(at, c)| !(".,:".contains(*c) && is_inside(*at))).map(|(_, c)| c).collect()
}

/// The status that a tool with this name brings about when it succeeds.
pub fn of_action(name: &str) -> Option<&'static str> {
    let words = words(name);
    let action = |word: &String| ACTIONS.iter().find(|(verbs, _)| verbs.split(' ').any(|verb| word.starts_with(verb)));
    let is_request = words.iter().any(|word| is_listed(REQUESTS, word));
    words.iter().find_map(action).filter(|_| !is_request).map(|(_, status)| *status)
}

/// The statuses implied by a field's name and value, such as `in_stock: false` or `shipped_at: "2027-01-02"`.
pub fn of_field(key: &str, value: &Value) -> Vec<&'static str> {
    let holds = match value {
        Value::Bool(holds) => *holds,
        Value::Number(number) => number.as_f64().is_some_and(|number| number > 0.0),
        Value::String(text) if text.starts_with(|c: char| c.is_ascii_digit()) => {
            text.contains(|c| matches!(c, '1'..='9'))
        }
        _ => return Vec::new(),
    };
    let mut named: Vec<_> = mentions(key).into_iter().filter(|(_, stance)| *stance == Stance::Asserted).collect();
    let is_count = !value.is_string() && words(&spaced(key)).iter().any(|word| is_listed(STOCK_FIELDS, word));
    if named.is_empty() && is_count {
        named.push((IN_STOCK, Stance::Asserted));
    }
    let meant = |(status, _)| match status {
        _ if holds => Some(status),
        IN_STOCK => Some(OUT_OF_STOCK),
        OUT_OF_STOCK => Some(IN_STOCK),
        _ => None,
    };
    named.into_iter().filter_map(meant).collect()
}

/// Splits camel case: "inTransit" becomes two words.
pub fn spaced(text: &str) -> String {
    let mut spaced = String::new();
    for c in text.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}
