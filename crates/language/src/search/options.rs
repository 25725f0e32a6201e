//! Chooses among a product's variants by the colours and sizes that a query names.

use crate::{
    lexicon,
    text::{lower, unmarked},
    tokens::{Shape, Token, joined, tokens},
};

#[derive(Default)]
pub struct NamedOptions {
    /// Words, and the joined numbers of `tokens`. A word is here as often as it was said.
    wanted: Vec<String>,
    unwanted: Vec<String>,
}

/// What else an option's label may call it: "ochre" for "yellow", and "l" for "large".
pub(super) fn other_labels(word: &str) -> Vec<&'static str> {
    let size = lexicon::SIZES.iter().map(|names| names.split('|')).find(|names| names.clone().any(|name| name == word));
    let names = lexicon::shades(word).into_iter().flatten().chain(size.into_iter().flatten());
    names.filter(|name| *name != word && !name.contains(' ')).collect()
}

impl NamedOptions {
    pub(super) fn read(tokens: &[Token], denied: &[bool]) -> Self {
        let mut named = Self::default();
        for (token, &is_denied) in tokens.iter().zip(denied).filter(|(token, _)| token.shape != Shape::Unit) {
            let (word, list) = (unmarked(&token.text), if is_denied { &mut named.unwanted } else { &mut named.wanted });
            list.extend(other_labels(&word).into_iter().chain([&*word]).map(str::to_owned));
        }
        named.wanted.extend(tokens.windows(2).filter_map(|pair| joined(&pair[0], &pair[1])));
        named
    }

    /// How well a variant's labels agree with the query: 0 if it names none of them, and `None` if it rules one out.
    pub fn agreement<'a>(&self, labels: impl Iterator<Item = &'a str>) -> Option<u32> {
        // So a waist of 32 and a length of 34 are "32x34".
        let text = lower(&Vec::from_iter(labels).join("/"));
        let (tokens, mut wanted) = (tokens(&text), Vec::from_iter(&self.wanted));
        let mut agreement = 0;
        for (at, token) in tokens.iter().enumerate() {
            let before = tokens[..at].last();
            let word = (token.shape != Shape::Unit).then(|| unmarked(&token.text).into_owned());
            if word.as_ref().is_some_and(|word| self.unwanted.contains(word)) {
                return None;
            }
            for key in word.into_iter().chain(before.and_then(|before| joined(before, token))) {
                if let Some(found) = wanted.iter().position(|wanted| **wanted == key) {
                    wanted.swap_remove(found);
                    // "Large" is better than "X-Large" for "large".
                    agreement += if before.is_some_and(|it| matches!(&*it.text, "x" | "xx" | "extra")) { 1 } else { 2 };
                }
            }
        }
        Some(agreement)
    }
}
