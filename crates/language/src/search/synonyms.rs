//! Groups of words and phrases that mean the same: the merchant's, and a few that hold for any shop.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::{Languages, lexicon, text::lower, tokens::tokens};

#[derive(Default)]
pub struct Synonyms {
    languages: Languages,
    /// Each phrase is a list of words.
    groups: Vec<Vec<Vec<String>>>,
    /// The group and the phrase, by a stem of the phrase's first word.
    by_stem: HashMap<String, Vec<(usize, usize)>>,
}

impl Synonyms {
    pub fn new<'a>(groups: impl Iterator<Item = Vec<&'a str>>, languages: &Languages) -> Self {
        let words =
            |phrase: &str| Vec::from_iter(tokens(&lower(phrase)).into_iter().map(|token| token.text.into_owned()));
        let groups: Vec<Vec<_>> = groups.map(|group| group.into_iter().map(words).collect()).collect();
        let mut by_stem = HashMap::<_, Vec<_>>::default();
        for (group, phrases) in groups.iter().enumerate() {
            for (phrase, words) in phrases.iter().enumerate() {
                for stem in words.iter().take(1).flat_map(|first| languages.stems(first)) {
                    by_stem.entry(stem).or_default().push((group, phrase));
                }
            }
        }
        Self { languages: languages.clone(), groups, by_stem }
    }

    pub(super) fn general() -> &'static Self {
        static GENERAL: LazyLock<Synonyms> =
            LazyLock::new(|| Synonyms::new(lexicon::synonyms(), &Languages::default()));
        &GENERAL
    }

    /// For each phrase that `words` start with: its length, and another way to say it.
    pub(super) fn at_start_of(&self, words: &[&str]) -> Vec<(usize, &[String])> {
        let Some(first) = words.first().filter(|_| !self.groups.is_empty()) else { return Vec::new() };
        let is_same = |(one, other): (&String, &&str)| {
            self.languages.stems(one).iter().any(|stem| self.languages.stems(other).contains(stem))
        };
        let mut others = Vec::new();
        for &(group, phrase) in self.languages.stems(first).iter().filter_map(|stem| self.by_stem.get(stem)).flatten() {
            let (group, phrase) = (&self.groups[group], &self.groups[group][phrase]);
            if phrase.len() <= words.len() && phrase.iter().zip(words).skip(1).all(is_same) {
                others.extend(group.iter().filter(|other| *other != phrase).map(|other| (phrase.len(), &other[..])));
            }
        }
        others
    }
}
