//! Splits text into words, in the same way for the index and for all code that compares with it.

use std::cell::RefCell;

use tantivy::tokenizer::{
    AsciiFoldingFilter, Language, LowerCaser, RemoveLongFilter, SimpleTokenizer, Stemmer, TextAnalyzer,
};

use crate::rewrite::Rewrite;

const MAX_WORD_BYTES: usize = 60;

thread_local! {
    static PLAIN: RefCell<TextAnalyzer> = RefCell::new(plain_analyzer());
    static STEMMING: RefCell<TextAnalyzer> = RefCell::new(stemming_analyzer());
}

pub(crate) fn plain_analyzer() -> TextAnalyzer {
    let words = TextAnalyzer::builder(SimpleTokenizer::default()).filter(RemoveLongFilter::limit(MAX_WORD_BYTES));
    words.filter(LowerCaser).filter(AsciiFoldingFilter).build()
}

pub(crate) fn stemming_analyzer() -> TextAnalyzer {
    let words = TextAnalyzer::builder(SimpleTokenizer::default()).filter(RemoveLongFilter::limit(MAX_WORD_BYTES));
    // Keep the stemmer off part numbers, or EA8108S and EA8108E would match. It leaves alone a word that ends in `#`.
    let shield = Rewrite(|word| {
        if is_reference(word) {
            word.push('#');
        }
    });
    let unshield = Rewrite(|word| word.truncate(word.trim_end_matches('#').len()));
    let words = words.filter(LowerCaser).filter(AsciiFoldingFilter);
    words.filter(shield).filter(Stemmer::new(Language::English)).filter(unshield).build()
}

/// The words of `text`, in lower case and without accents.
pub fn words(text: &str) -> Vec<String> {
    PLAIN.with_borrow_mut(|analyzer| analyze(analyzer, text))
}

/// The stems of the words of `text`, so that "Jackets" equals "jacket". Part numbers are not stemmed.
pub fn stems(text: &str) -> Vec<String> {
    STEMMING.with_borrow_mut(|analyzer| analyze(analyzer, text))
}

fn analyze(analyzer: &mut TextAnalyzer, text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    analyzer.token_stream(text).process(&mut |token| tokens.push(token.text.clone()));
    tokens
}

/// A part number or a model: 5 or more characters with 2 letters and 2 digits, and no quantity such as "3x250g".
pub fn is_reference(word: &str) -> bool {
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let is_number = |factor: &str| !factor.is_empty() && factor.chars().all(char::is_numeric);
    let is_quantity = || word.trim_end_matches(char::is_alphabetic).split(['x', 'X']).all(is_number);
    count(char::is_numeric) >= 2 && count(char::is_alphabetic) >= 2 && word.chars().count() >= 5 && !is_quantity()
}

/// Whether `word` is one of a space-separated list.
pub fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// Whether an option's label, a tag or a title holds `value` as whole words.
pub fn holds(label: &str, value: &str) -> bool {
    Phrase::new(value).is_in(label)
}

/// A value to look for in many labels.
pub struct Phrase(Vec<String>);

impl Phrase {
    pub fn new(value: &str) -> Self {
        Self(label_words(value))
    }

    /// "Matte Black" holds "black" and "54 cm" holds "54cm", but "X-Large" is not "large", "1 L" is not "L", and "9.5"
    /// is not "9".
    pub fn is_in(&self, label: &str) -> bool {
        let Some(first) = self.0.first() else { return false };
        // Most labels can be ruled out without being cut into words.
        if label.is_ascii()
            && !label.as_bytes().windows(first.len()).any(|part| part.eq_ignore_ascii_case(first.as_bytes()))
        {
            return false;
        }
        let changes_it = |before: &String| {
            is_listed("x xx xxx extra", before) || (is_listed("s m l", first) && before.starts_with(char::is_numeric))
        };
        let label = label_words(label);
        let mut windows = label.windows(self.0.len()).enumerate();
        windows.any(|(at, window)| window == self.0 && !label[..at].last().is_some_and(changes_it))
    }
}

/// Words, with a number kept whole and apart from its unit.
fn label_words(label: &str) -> Vec<String> {
    let mut all = Vec::new();
    let mut rest = label;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let length = rest[start..].find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len() - start);
        all.extend(words(&rest[..start]));
        all.push(rest[start..start + length].trim_end_matches('.').to_owned());
        rest = &rest[start + length..];
    }
    all.extend(words(rest));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_holds_its_whole_words() {
        for (label, value) in [("Matte Black", "black"), ("54 cm*", "54cm"), ("S/M", "m"), ("Crème", "creme")] {
            assert!(holds(label, value), "{label} holds {value}");
        }
    }

    #[test]
    fn a_size_is_not_mistaken_for_its_neighbour() {
        for (label, value) in [("X-Large", "large"), ("XL", "l"), ("1 L", "l"), ("9.5", "9"), ("Blackberry", "black")] {
            assert!(!holds(label, value), "{label} does not hold {value}");
        }
    }
}
