//! The words of pages and of questions, cut the same way.

use std::borrow::Cow;

use aisle_language::text::{self, is_reference};

const MAX_QUESTION_WORDS: usize = 24;

/// Lower case, without accents.
pub fn plain(text: &str) -> Vec<String> {
    text::words(&spaced(text))
}

/// Stems, and "KX-2041" also as "kx2041".
fn terms(text: &str) -> Vec<String> {
    let mut terms = stems(text);
    terms.extend(hyphenated_references(text));
    terms
}

fn stems(text: &str) -> Vec<String> {
    text::stems(&spaced(text))
}

/// Whether the text has one of `"a phrase|another|prefix*"`, as whole words.
pub fn mentions(text: &str, phrases: &str) -> bool {
    let text = format!(" {} ", plain(text).join(" "));
    phrases.split('|').any(|phrase| match phrase.strip_suffix('*') {
        Some(prefix) => text.contains(&format!(" {prefix}")),
        None => text.contains(&format!(" {phrase} ")),
    })
}

/// Parts the letters of Chinese and Japanese, which have no spaces.
fn spaced(text: &str) -> Cow<'_, str> {
    let is_unspaced = |c| matches!(c, '\u{3040}'..='\u{30ff}' | '\u{4e00}'..='\u{9fff}');
    if !text.contains(is_unspaced) {
        return text.into();
    }
    text.chars().map(|c| if is_unspaced(c) { format!(" {c} ") } else { c.to_string() }).collect()
}

/// The part numbers in a text, as they are written.
pub(crate) fn references(text: &str) -> impl Iterator<Item = &str> {
    let chunks = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    chunks.filter(|chunk| chunk.contains(|c: char| c.is_ascii_digit()) && is_reference(&chunk.replace('-', "")))
}

fn hyphenated_references(text: &str) -> impl Iterator<Item = String> {
    let chunks = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    let chunks = chunks.filter(|chunk| chunk.contains('-') && chunk.contains(char::is_numeric));
    let joined = chunks.filter(|chunk| !chunk.split('-').any(is_reference)).map(|chunk| chunk.replace('-', ""));
    joined.filter(|word| is_reference(word)).flat_map(|word| stems(&word))
}

/// What a question asks for. Each term has a bit, by its position.
pub struct Asked {
    pub question: String,
    pub terms: Vec<String>,
    pub words: u32,
    pub references: u32,
}

impl Asked {
    pub fn new(question: &str) -> Self {
        let mut asked = Self { question: question.to_owned(), terms: Vec::new(), words: 0, references: 0 };
        let mut words: Vec<_> = stems(question).into_iter().zip(plain(question)).collect();
        // A long question loses its last words, but not its references.
        words.sort_by_key(|(_, word)| !is_reference(word));
        for joined in hyphenated_references(question) {
            asked.references |= asked.bit(joined);
        }
        for (stem, word) in words {
            let bit = asked.bit(stem);
            asked.words |= bit;
            asked.references |= if is_reference(&word) { bit } else { 0 };
        }
        asked
    }

    fn bit(&mut self, term: String) -> u32 {
        if !self.terms.contains(&term) && self.terms.len() < MAX_QUESTION_WORDS {
            self.terms.push(term.clone());
        }
        self.terms.iter().position(|known| *known == term).map_or(0, |at| 1 << at)
    }

    /// The bits of the terms that a text has.
    pub fn found_in(&self, text: &str) -> u32 {
        // Most lines can be ruled out without being cut into words.
        if text.is_ascii() {
            let lower = text.to_ascii_lowercase();
            if !self.terms.iter().any(|term| lower.contains(&term[..term.floor_char_boundary(2)])) {
                return 0;
            }
        }
        let bits = terms(text).into_iter().filter_map(|term| self.terms.iter().position(|known| *known == term));
        bits.fold(0, |found, at| found | 1 << at)
    }
}
