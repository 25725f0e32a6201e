//! Lists of phrases by meaning, from the files in `words/`.
//!
//! A line is a meaning, a colon, and phrases with commas between them. A `*` stands for a word's ending.

use std::{collections::HashMap, ops::Range};

use aisle_catalog::text::words;

struct Phrase {
    meaning: &'static str,
    words: Vec<String>,
    is_prefix: bool,
}

/// Phrases grouped by first letter, longest first.
pub struct Lexicon(HashMap<char, Vec<Phrase>>);

impl Lexicon {
    pub fn read(file: &'static str) -> Self {
        Self::read_with(file, Self::words)
    }

    /// For text that is cut into words by `words`.
    pub fn read_with(file: &'static str, words: impl Fn(&str) -> Vec<String>) -> Self {
        let mut phrases = HashMap::<_, Vec<_>>::new();
        for (meaning, list) in
            file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'))
        {
            for phrase in list.split(',') {
                let phrase = Phrase { meaning, words: words(phrase), is_prefix: phrase.ends_with('*') };
                if let Some(letter) = phrase.words.first().and_then(|word| word.chars().next()) {
                    phrases.entry(letter).or_default().push(phrase);
                }
            }
        }
        phrases.values_mut().for_each(|phrases| phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.words.len())));
        Self(phrases)
    }

    /// Chinese and Japanese have no spaces, so each of their characters counts as a word.
    pub fn words(text: &str) -> Vec<String> {
        let apart = |c: char| ('\u{3040}'..='\u{9fff}').contains(&c).then_some(' ');
        words(&text.chars().flat_map(|c| [apart(c), Some(c), apart(c)]).flatten().collect::<String>())
    }

    /// The meanings found in `words`, each with the index of its phrase's first word.
    pub fn find(&self, words: &[String]) -> Vec<(usize, &'static str)> {
        let mut found = Vec::from_iter(self.spans(words).into_iter().map(|(span, meaning)| (span.start, meaning)));
        found.dedup_by_key(|(at, _)| *at);
        found
    }

    /// Every meaning of the longest phrase at each place.
    pub fn spans(&self, words: &[String]) -> Vec<(Range<usize>, &'static str)> {
        let (mut found, mut at) = (Vec::new(), 0);
        while let Some(word) = words.get(at) {
            let candidates = word.chars().next().and_then(|letter| self.0.get(&letter));
            let phrases = Vec::from_iter(candidates.into_iter().flatten().filter(|phrase| phrase.begins(&words[at..])));
            let length = phrases.first().map_or(1, |phrase| phrase.words.len());
            let longest = phrases.iter().filter(|phrase| phrase.words.len() == length);
            found.extend(longest.map(|phrase| (at..at + length, phrase.meaning)));
            at += length;
        }
        found
    }
}

impl Phrase {
    fn begins(&self, text: &[String]) -> bool {
        let last = self.words.len() - 1;
        text.len() > last
            && text[..last] == self.words[..last]
            && if self.is_prefix { text[last].starts_with(&self.words[last]) } else { text[last] == self.words[last] }
    }
}
