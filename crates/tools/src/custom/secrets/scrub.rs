//! Removes secrets from a service's response, including escaped and base64 forms of them.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use serde_json::Value;

const HIDDEN: &str = "[secret]";

pub struct Scrubber {
    /// Longest first, since one secret can hold another.
    needles: Vec<String>,
}

impl Scrubber {
    pub fn new<'a>(secrets: impl Iterator<Item = &'a str>) -> Self {
        // A credential such as "Basic abc…" may be echoed without its first word.
        let last_word = |secret: &'a str| secret.rsplit_once(' ').map(|(_, word)| word).filter(|word| word.len() >= 12);
        let secrets = secrets.flat_map(|secret| last_word(secret).into_iter().chain([secret]));
        let mut needles: Vec<_> = secrets.flat_map(|secret| in_base64(secret).chain([secret.to_owned()])).collect();
        needles.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        needles.dedup();
        Self { needles }
    }

    pub fn text(&self, text: &str) -> String {
        self.hide(text).unwrap_or_else(|| text.to_owned())
    }

    pub fn value(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.hide(text).unwrap_or_else(|| std::mem::take(text)),
            Value::Number(number) if self.hide(&number.to_string()).is_some() => *value = HIDDEN.into(),
            Value::Array(items) => items.iter_mut().for_each(|item| self.value(item)),
            Value::Object(fields) => {
                fields.values_mut().for_each(|field| self.value(field));
                if fields.keys().any(|name| self.hide(name).is_some()) {
                    *fields =
                        std::mem::take(fields).into_iter().map(|(name, field)| (self.text(&name), field)).collect();
                }
            }
            _ => {}
        }
    }

    /// `None` if there is nothing to hide.
    fn hide(&self, text: &str) -> Option<String> {
        let may_be_escaped = text.contains(['%', '\\', '+', '&']);
        let mut hidden: Option<String> = None;
        for needle in self.needles.iter().filter(|needle| needle.len() <= text.len()) {
            let current = hidden.as_deref().unwrap_or(text);
            if may_be_escaped {
                hidden = replace_escaped(current, needle).or(hidden);
            } else if current.contains(needle) {
                hidden = Some(current.replace(needle, HIDDEN));
            }
        }
        hidden
    }
}

/// The base64 forms of a secret inside a longer text such as `user:secret`. It can start at any of three offsets. Each
/// form keeps only the characters that do not depend on the neighbouring bytes.
fn in_base64(secret: &str) -> impl Iterator<Item = String> {
    (0..3).flat_map(move |offset: usize| {
        let encoded = STANDARD_NO_PAD.encode([&[0, 0][..offset], secret.as_bytes()].concat());
        let own = &encoded[(offset * 8).div_ceil(6)..(offset + secret.len()) * 8 / 6];
        [own.to_owned(), own.replace('+', "-").replace('/', "_")]
    })
}

fn replace_escaped(text: &str, needle: &str) -> Option<String> {
    let (mut hidden, mut copied) = (String::new(), 0);
    for (at, _) in text.match_indices([needle.chars().next()?, '%', '\\', '+', '&']) {
        if let Some(rest) = (at >= copied).then(|| after(&text[at..], needle)).flatten() {
            hidden.extend([&text[copied..at], HIDDEN]);
            copied = text.len() - rest.len();
        }
    }
    (copied > 0).then(|| hidden + &text[copied..])
}

/// The rest of `text`, if it starts with `needle`. Any character may be escaped, since encoders differ in which they
/// escape.
fn after<'a>(text: &'a str, needle: &str) -> Option<&'a str> {
    text.strip_prefix(needle).or_else(|| {
        needle.chars().try_fold(text, |text, wanted| after_escape(text, wanted).or_else(|| text.strip_prefix(wanted)))
    })
}

fn after_escape(text: &str, wanted: char) -> Option<&str> {
    let after_number = |text, prefix: &str, digits: usize, number: u16| {
        let (hex, rest) = str::strip_prefix(text, prefix)?.split_at_checked(digits)?;
        (u16::from_str_radix(hex, 16) == Ok(number)).then_some(rest)
    };
    match text.as_bytes().first()? {
        b'%' => {
            wanted.encode_utf8(&mut [0; 4]).bytes().try_fold(text, |text, byte| after_number(text, "%", 2, byte.into()))
        }
        b'\\' if text.starts_with("\\u") => {
            wanted.encode_utf16(&mut [0; 2]).iter().try_fold(text, |text, unit| after_number(text, "\\u", 4, *unit))
        }
        b'\\' => text[1..].strip_prefix(wanted),
        b'+' => (wanted == ' ').then(|| &text[1..]),
        b'&' => {
            let (entity, rest) = text.split_at(text.bytes().take(10).position(|byte| byte == b';')? + 1);
            html_escape::decode_html_entities(entity).chars().eq([wanted]).then_some(rest)
        }
        _ => None,
    }
}
