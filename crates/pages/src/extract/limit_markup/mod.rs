//! Bounds what the HTML parser is given. Its time grows with the square of the nesting and of a tag's attributes, so
//! tags past these limits are left out. Their text stays.
//!
//! The parser also copies an unclosed link or formatting element, with its attributes, into every later block. So those
//! get names that mean nothing to it: `<a>` becomes `<x-a>`, and `<b>` becomes `<x-b>`.
//!
//! html5ever's tokenizer cannot do this reading: its check for repeated attributes is one of the quadratic steps.

mod open;

use open::{OpenElements, prefix};

const MAX_ATTRIBUTES: usize = 200;
const MAX_TAGS: usize = 200_000;

pub fn limit_markup(html: &str) -> String {
    let mut limited = String::with_capacity(html.len());
    let (mut rest, mut open) = (html, OpenElements::default());
    for _ in 0..MAX_TAGS {
        let Some(start) = rest.find('<') else { return limited + rest };
        limited += &rest[..start];
        rest = markup(&rest[start..], &mut open, &mut limited);
    }
    limited
}

/// Writes what `html` starts with, which is a `<`, and returns the rest.
fn markup<'a>(html: &'a str, open: &mut OpenElements, limited: &mut String) -> &'a str {
    let past = |end| html[2..].split_once(end).map_or("", |(_, rest)| rest);
    let is_end = html.starts_with("</");
    let after = &html[1 + usize::from(is_end)..];
    if html.starts_with("<!--") {
        return past("-->");
    }
    // A doctype, or what a browser takes for a comment. An end tag in one would count here and not in the parser.
    if after.starts_with(['!', '?']) {
        limited
            .extend(after.get(..8).filter(|start| start.eq_ignore_ascii_case("!doctype")).map(|_| "<!doctype html>"));
        return past(">");
    }
    if !after.starts_with(|c: char| c.is_ascii_alphabetic()) {
        *limited += "&lt;";
        return &html[1..];
    }
    let name = after.split(|c: char| c.is_ascii_whitespace() || c == '/' || c == '>').next().unwrap_or_default();
    let (name, (length, attributes)) = (name.to_ascii_lowercase(), measure(html));
    let (tag, rest) = html.split_at(length);
    let start_tag = || format!("<{}{}", prefix(&name), tag[1..].replace('<', "&lt;"));
    let (written, raw_length) = match &*name {
        _ if attributes > MAX_ATTRIBUTES => (" ".to_owned(), 0),
        _ if is_end => (open.end(&name), 0),
        // As in an icon.
        "style" | "title" if tag.ends_with("/>") => (String::new(), 0),
        "iframe" | "noembed" | "noframes" | "xmp" => (" ".to_owned(), raw_text_length(rest, &name)),
        "script" | "style" | "textarea" | "title" => {
            // Inside <svg>, the parser would find tags where none were counted.
            let (length, bracket) = (raw_text_length(rest, &name), if name == "script" { r"\u003c" } else { "&lt;" });
            (start_tag() + &rest[..length].replace('<', bracket), length)
        }
        _ if open.start(name.clone(), tag.ends_with("/>")) => (start_tag(), 0),
        _ => (" ".to_owned(), 0),
    };
    *limited += &written;
    &rest[raw_length..]
}

/// A tag's length, and no less than the number of its attributes.
fn measure(tag: &str) -> (usize, usize) {
    let (mut quote, mut follows_equals, mut is_apart, mut attributes) = (None, false, false, 0);
    for (at, byte) in tag.bytes().enumerate() {
        match (quote, byte) {
            (Some(open), _) if open == byte => (quote, is_apart) = (None, true),
            (Some(_), _) => {}
            (None, b'>') => return (at + 1, attributes),
            (None, b'"' | b'\'') if follows_equals => (quote, follows_equals) = (Some(byte), false),
            (None, _) if byte.is_ascii_whitespace() => is_apart = true,
            (None, _) => {
                attributes += usize::from(is_apart);
                (follows_equals, is_apart) = (byte == b'=', byte == b'/');
            }
        }
    }
    (tag.len(), attributes)
}

fn raw_text_length(text: &str, name: &str) -> usize {
    let closes = |at: &usize| text.get(at + 2..at + 2 + name.len()).is_some_and(|end| end.eq_ignore_ascii_case(name));
    text.match_indices("</").map(|(at, _)| at).find(closes).unwrap_or(text.len())
}
