//! Plain words, for rules that look for one. Search reads text more closely, through `tokens`.

use std::borrow::Cow;

use frostem::{Algorithm, Stemmer};
use unicode_normalization::{
    UnicodeNormalization,
    char::{decompose_canonical, is_combining_mark},
};

pub(crate) const MAX_WORD_BYTES: usize = 60;

/// Lower case, with full-width letters and the like in their usual form.
pub fn lower(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // Their usual forms are letters, which would join the word before.
    text.chars().filter(|c| !matches!(c, '™' | '℠')).nfkc().flat_map(char::to_lowercase).collect()
}

/// Lower-case text without the marks that people leave out when they type.
pub fn unmarked(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut bare = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            // Combining accents, Hebrew points, and Arabic vowels and stretching.
            '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bd}' | '\u{64b}'..='\u{65f}' | '\u{670}' | '\u{640}' => {}
            '’' => bare.push('\''),
            'ß' => bare += "ss",
            'æ' => bare += "ae",
            'œ' => bare += "oe",
            'þ' => bare += "th",
            'ø' => bare.push('o'),
            'ı' => bare.push('i'),
            'ł' => bare.push('l'),
            'đ' | 'ð' => bare.push('d'),
            'ς' => bare.push('σ'),
            'ё' => bare.push('е'),
            'أ' | 'إ' | 'آ' => bare.push('ا'),
            // Latin and Greek. In other scripts a mark makes another letter.
            '\u{c0}'..='\u{3ff}' | '\u{1e00}'..='\u{1fff}' => {
                decompose_canonical(c, |part| bare.extend((!is_combining_mark(part)).then_some(part)));
            }
            _ => bare.push(c),
        }
    }
    bare.into()
}

/// In lower case and without accents.
pub fn fold(text: &str) -> String {
    unmarked(&lower(text)).into_owned()
}

/// The words of `text`, in lower case and without accents.
pub fn words(text: &str) -> Vec<String> {
    let text = lower(text);
    let words = text.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c)).map(unmarked);
    words.filter(|word| (1..MAX_WORD_BYTES).contains(&word.len())).map(Cow::into_owned).collect()
}

/// The words of `text` without their English endings, so that "Jackets" equals "jacket". A reference stays whole.
pub fn stems(text: &str) -> Vec<String> {
    let stemmer = Stemmer::new(Algorithm::English);
    words(text).into_iter().map(|word| if is_reference(&word) { word } else { stemmer.stem(&word).into() }).collect()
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
