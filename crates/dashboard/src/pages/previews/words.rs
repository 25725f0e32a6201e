//! The samples' made-up words, in each of the widget's languages.

use aisle::Locale;

use crate::prelude::*;

macro_rules! sources {
    ($($tag:literal)+) => {
        [$(($tag, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../locales/", $tag, "/samples.ftl")))),+]
    };
}

const SOURCES: [(&str, &str); locale::LANGUAGES.len()] =
    sources!("en" "fr" "de" "es" "it" "pt" "nl" "pl" "ja" "zh" "ar" "he");

/// In the stage's language. Tracked.
pub fn word(id: &str) -> String {
    numbered(id, 0)
}

pub fn numbered(id: &str, number: u32) -> String {
    let chosen = Stage::language();
    let (tag, source) = SOURCES.into_iter().find(|(tag, _)| *tag == locale::language_of(&chosen)).unwrap_or(SOURCES[0]);
    Locale::new(tag.to_owned(), vec![source.to_owned()]).format(id, &[("number", locale::Value::Number(number.into()))])
}
