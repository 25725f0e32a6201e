//! The server's reasons for a failed import, crawl or call, in the member's words.
//!
//! Reasons are stored and sent as English sentences. Each English `reason-…` message is such a sentence, with variables
//! where it varies, and serves as the pattern that finds its translation. One that matches none stays in English.

use std::cell::RefCell;

use crate::{locale, t};

/// Words in the errors of network libraries, and the message that replaces such an error.
const NETWORK_FAULTS: [(&str, &str); 11] = [
    ("invalidcontenttype", "network-no-https"),
    ("corrupt message", "network-no-https"),
    ("invalid peer certificate", "network-certificate"),
    ("received fatal alert", "network-certificate"),
    ("connection refused", "network-refused"),
    ("timed out", "network-timeout"),
    ("deadline has elapsed", "network-timeout"),
    ("failed to lookup address", "network-no-name"),
    ("error decoding response body", "network-broken"),
    ("connection closed", "network-broken"),
    ("connection reset", "network-broken"),
];
const NETWORK_ERROR_START: &str = "error sending request";

thread_local! {
    /// Each message's id and English text.
    static PATTERNS: RefCell<Vec<(String, String)>> = RefCell::default();
}

pub(crate) fn learn(english: &str) {
    let messages = english.lines().filter(|line| line.starts_with("reason-")).filter_map(|line| line.split_once(" = "));
    PATTERNS.set(messages.map(|(id, text)| (id.to_owned(), text.to_owned())).collect());
}

/// With a full stop at its end only if `text` has one.
pub fn reason(text: &str) -> String {
    let (sentence, stop) = text.strip_suffix('.').map_or((text, ""), |sentence| (sentence, "."));
    network_fault(sentence).unwrap_or_else(|| translate(sentence)) + stop
}

fn network_fault(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    if let Some((_, id)) = NETWORK_FAULTS.iter().find(|(words, _)| lower.contains(words)) {
        return Some(t!(id));
    }
    // What is left ends with the address guard's own sentence, or with a library's.
    let cause = text.rsplit(": ").next().filter(|_| lower.contains(NETWORK_ERROR_START))?;
    Some(known(cause).unwrap_or_else(|| t!("network-unreachable")))
}

/// A reason can be a chain of causes, with colons between them.
fn translate(text: &str) -> String {
    known(text).unwrap_or_else(|| match text.split_once(": ") {
        Some((first, rest)) => t!("labelled", label = translate(first), text = translate(rest)),
        None => text.to_owned(),
    })
}

fn known(text: &str) -> Option<String> {
    let patterns = PATTERNS.with_borrow(Vec::clone);
    let (id, values) = patterns.iter().find_map(|(id, pattern)| Some((id, capture(pattern, text)?)))?;
    let worded = |(name, value): (_, &str)| (name, if name == "why" { translate(value) } else { value.to_owned() });
    let values = Vec::from_iter(values.into_iter().map(worded));
    let variables = Vec::from_iter(values.iter().map(|(name, value)| (*name, locale::Value::Text(value))));
    let worded = locale::format(id, &variables);
    let mut letters = worded.chars();
    let first = letters.next().filter(|_| text.starts_with(char::is_uppercase));
    Some(first.map_or_else(|| worded.clone(), |first| first.to_uppercase().chain(letters).collect()))
}

/// The values of a pattern's variables. Only `why` and a quoted value can span causes.
fn capture<'a>(pattern: &'a str, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let mut pieces = pattern.split("{ $");
    let start = pieces.next()?;
    let mut rest = text.get(start.len()..).filter(|_| text[..start.len()].eq_ignore_ascii_case(start))?;
    let mut values = Vec::new();
    for piece in pieces {
        let (name, after) = piece.split_once(" }")?;
        let (value, left) = if after.is_empty() { (rest, "") } else { rest.split_once(after)? };
        if value.contains(": ") && name != "why" && !after.starts_with('"') {
            return None;
        }
        values.push((name, value));
        rest = left;
    }
    rest.is_empty().then_some(values)
}
