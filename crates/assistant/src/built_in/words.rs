//! Cuts text into the words that the assistant compares.

use std::ops::Range;

use aisle_language::{
    text::{fold, lower},
    tokens::{Gap, Shape, tokens},
};

#[derive(Clone)]
pub struct Word {
    /// In lower case and without accents.
    pub text: String,
    pub shape: Shape,
    /// Where it is in the text.
    pub span: Range<usize>,
    pub follows_pause: bool,
}

impl Word {
    pub fn is_letters(&self) -> bool {
        matches!(self.shape, Shape::Word | Shape::Run)
    }
}

/// `text` is in lower case. Chinese and Japanese have no spaces, so each of their letters counts as a word.
pub fn cut(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for token in tokens(text) {
        let follows_pause = token.gap == Gap::Pause;
        if token.text.starts_with(|c| ('\u{3040}'..='\u{9fff}').contains(&c)) {
            words.extend(text[token.start..token.end].char_indices().map(|(at, letter)| Word {
                text: letter.into(),
                shape: Shape::Run,
                span: token.start + at..token.start + at + letter.len_utf8(),
                follows_pause: follows_pause && at == 0,
            }));
        } else {
            // Italian "è" is not "e".
            let text = if token.text.chars().count() == 1 { token.text.into() } else { fold(&token.text) };
            words.push(Word { text, shape: token.shape, span: token.start..token.end, follows_pause });
        }
    }
    words
}

pub fn texts(text: &str) -> Vec<String> {
    cut(&lower(text)).into_iter().map(|word| word.text).collect()
}

/// Whether two words differ by no more than a plural's ending.
pub fn are_alike(one: &str, other: &str) -> bool {
    let is_plural = |many: &str, one: &str| one.len() > 2 && matches!(many.strip_prefix(one), Some("s" | "es" | "n"));
    one == other || is_plural(one, other) || is_plural(other, one)
}
