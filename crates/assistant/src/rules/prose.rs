//! Small pieces of English and Markdown.

use aisle_catalog::Filter;
pub use aisle_common::money::{brief as money, unit};
use aisle_protocol::Money;

/// Escapes Markdown in text from a catalog, a cart or a shopper. Do not start a line with the result: more characters
/// are special there.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        if "\\`*_[]<>|~&".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub fn bold(text: &str) -> String {
    format!("**{}**", escape(text))
}

pub fn quote(text: &str) -> String {
    format!("“{}”", escape(text))
}

pub fn link(text: &str, url: &str) -> String {
    if url.is_empty() {
        return bold(text);
    }
    format!("[{}](<{}>)", escape(text), url.replace('<', "%3C").replace('>', "%3E").replace('\\', "%5C"))
}

/// "a, b and c".
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

pub fn capitalize(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Shortens text at a word boundary, and adds an ellipsis.
pub fn shorten(text: &str, max_chars: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(max_chars) else { return text.to_owned() };
    let kept = text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words);
    format!("{}…", kept.trim_end_matches(|c: char| !c.is_alphanumeric()))
}

pub fn price(price: &Money) -> String {
    money(price.amount, &price.currency)
}

/// Describes a filter, as in " in blue under $400". Empty if there are no conditions.
pub fn conditions(filter: &Filter, currency: &str) -> String {
    let named = |exclude| {
        let options = filter.options.iter().filter(|option| option.exclude == exclude);
        let values = options.filter_map(|option| {
            let value = escape(option.any_of.first()?);
            let is_letters = value.len() <= 3 && !value.contains(char::is_numeric);
            Some(match option.name.as_str() {
                "size" => format!("size {}", if is_letters { value.to_uppercase() } else { value }),
                _ => value,
            })
        });
        Some(list(values, "and")).filter(|values| !values.is_empty())
    };
    let mut all = Vec::from_iter(named(false).map(|values| format!("in {values}")));
    all.extend(named(true).map(|values| format!("other than {values}")));
    if filter.on_sale {
        all.push("on sale".to_owned());
    }
    // A bound one minor unit off a round amount came from "under" or "over".
    let is_round = |amount: i64| amount % unit(currency) == 0;
    all.extend(match (filter.min_price, filter.max_price) {
        (Some(min), Some(max)) => Some(format!("from {} to {}", money(min, currency), money(max, currency))),
        (None, Some(max)) if is_round(max + 1) => Some(format!("under {}", money(max + 1, currency))),
        (None, Some(max)) => Some(format!("at {} or less", money(max, currency))),
        (Some(min), None) if is_round(min - 1) => Some(format!("over {}", money(min - 1, currency))),
        (Some(min), None) => Some(format!("at {} or more", money(min, currency))),
        (None, None) => None,
    });
    all.iter().map(|condition| format!(" {condition}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_title_stays_text() {
        assert_eq!(bold("43 cm* [x](y)\n<b>"), r"**43 cm\* \[x\](y) \<b\>**");
    }
}
