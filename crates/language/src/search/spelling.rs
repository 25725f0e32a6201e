//! The spellings that a typed word may stand for: its forms, its compounds, its endings, and what it is a slip for.

use super::{
    Index,
    matches::{Match, Matches, Place, Places},
    vocabulary::WordId,
};
use crate::{
    text::unmarked,
    tokens::{self, Shape, tokens},
};

/// What each counts for, beside the word as typed.
const OTHER_FORM: f32 = 0.9;
const PART_OF_COMPOUND: f32 = 0.7;
const UNFINISHED: f32 = 0.8;
/// Bounds the work for a word such as "a", which a great many start or end with.
const MAX_SPELLINGS: usize = 24;

impl Index {
    /// Wherever the word is said to be present or absent, in any form.
    pub(super) fn forms_of(&self, word: &str) -> Matches {
        let (bare, mut all) = (unmarked(word), Matches::default());

        for id in self.vocabulary.forms(word) {
            let form = &*self.vocabulary.word(id).text;
            let mut found = if *form == *bare { self.matches(id) } else { self.matches(id).times(OTHER_FORM) };
            // Going backpacking is no backpack, though the stems agree.
            if form.ends_with("ing") != bare.ends_with("ing") && !form.starts_with(&format!("{bare}s")) {
                found.0.iter_mut().for_each(|found| found.places.0 &= !Places::NOUNS.0);
            }
            all.add(found);
        }
        all
    }

    /// The documents that have every word of a phrase.
    pub(super) fn phrase(&self, words: &[String]) -> Matches {
        let is_run = |word: &str| tokens(word).first().is_some_and(|token| token.shape == Shape::Run);
        let words = words.iter().flat_map(|word| {
            if is_run(word) { tokens::pairs(&tokens::letters(word)).collect() } else { vec![word.clone()] }
        });
        Matches::all(words.map(|word| self.forms_of(&word)))
    }

    /// "Raincoat" for "coat", and "Oat Milk" for "oatmilk".
    pub(super) fn compounds_of(&self, word: &str) -> Matches {
        let (word, vocabulary) = (&*unmarked(word), &self.vocabulary);
        let is_free = vocabulary.languages.compounds_freely();
        let is_word = |part: &str| part.len() >= 3 && (is_free || vocabulary.id(part).is_some());
        let mut all = Matches::default();
        if word.len() >= 4 {
            let stems = vocabulary.languages.stems(word);
            let plurals = stems.iter().flat_map(|stem| ["", "e", "s", "en"].map(|ending| format!("{stem}{ending}")));
            let mut ends: Vec<_> = plurals.filter(|end| end.len() >= 4).chain([word.to_owned()]).collect();
            ends.sort_unstable();
            ends.dedup();
            let compounds = ends.iter().flat_map(|end| {
                vocabulary
                    .names_ending(end)
                    .filter(|id| vocabulary.word(*id).text.strip_suffix(&**end).is_some_and(is_word))
            });
            all = self.commonest(compounds).times(PART_OF_COMPOUND);
        }
        if is_free && word.len() >= 4 {
            let starts = vocabulary.names_starting(word).filter(|id| vocabulary.word(*id).text.len() >= word.len() + 4);
            let mut starts = self.commonest(starts).times(PART_OF_COMPOUND);
            starts.0.iter_mut().for_each(|found| found.places.0 &= !Places::NOUNS.0);
            all.add(starts);
        }
        for (first, second) in self.splits(word) {
            let [firsts, seconds] = [first, second].map(|part| vocabulary.forms(part));
            let count = |forms: &[WordId]| forms.iter().map(|id| self.count(*id)).sum::<usize>();
            // Most cuts are chance, with a rare first part, and cost little to rule out.
            if count(&firsts) < count(&seconds) && !self.has_title_with(first, second) {
                continue;
            }
            let mut found = self.forms_of(second);
            found.0.retain(|found| found.places.has(Place::Title) && self.title_has(found.document, &firsts, &seconds));
            all.add(found.times(OTHER_FORM));
        }
        all
    }

    /// The ways to cut a word into two of the index's. "Tshirt" and "létoile" start with one letter.
    pub(super) fn splits<'a>(&self, word: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let cuts = word.char_indices().skip(1).map(|(at, _)| word.split_at(at)).filter(|(_, second)| second.len() >= 3);
        cuts.filter(|(first, second)| self.vocabulary.id(first).is_some() && !self.vocabulary.forms(second).is_empty())
    }

    pub(super) fn completions_of(&self, start: &str) -> Matches {
        self.commonest(self.vocabulary.names_starting(&unmarked(start))).times(UNFINISHED)
    }

    /// "Sleeveless" and "glutenfrei", for one who wants none.
    pub(super) fn absences_of(&self, word: &str) -> Matches {
        let mut all = Matches::default();
        for stem in self.vocabulary.languages.stems(word).iter().map(String::as_str).chain([word]) {
            let endings = ["less", "eless", "free", "frei", "vrij", "fri"].map(|ending| format!("{stem}{ending}"));
            endings.iter().chain([&format!("non{stem}")]).for_each(|spelling| all.add(self.forms_of(spelling)));
        }
        let denied = |found: Match| Match { places: Places::of(&[Place::Denied]), ..found };
        Matches(all.only_in(Places::PRESENT).0.into_iter().map(denied).collect())
    }

    /// The names that `typed` may be a slip for, the likeliest first.
    pub(super) fn near_spellings(&self, typed: &str) -> Vec<&str> {
        let initial = &typed[..typed.ceil_char_boundary(1)];
        let names = self.vocabulary.names_starting(initial).map(|id| (id, &*self.vocabulary.word(id).text));
        let mut near: Vec<_> = names.filter_map(|(id, name)| Some((slips(typed, name)?, id, name))).collect();
        near.sort_unstable_by_key(|&(slips, id, name)| (slips, usize::MAX - self.count(id), name));
        near.into_iter().take(4).map(|(.., name)| name).collect()
    }

    fn commonest(&self, words: impl Iterator<Item = WordId>) -> Matches {
        let (mut words, mut all) = (Vec::from_iter(words), Matches::default());
        words.sort_by_key(|id| usize::MAX - self.count(*id));
        words.iter().take(MAX_SPELLINGS).rev().for_each(|id| all.add(self.matches(*id)));
        all
    }
}

/// How many slips of the finger make `typed` of `meant`, if they are few enough to be likely.
///
/// Short words are one letter from many others, and a slip is seldom in the first letter: "sofa" is not "soft", nor
/// "table" "cable".
pub(super) fn slips(typed: &str, meant: &str) -> Option<usize> {
    let length = typed.chars().count();
    let allowed = if length < 8 { 1 } else { 2 };
    let letters = |word: &str| word.chars().fold(0_u64, |set, letter| set | 1 << (letter as u32 % 64));
    let new_letters = || (letters(typed) & !letters(meant)).count_ones() as usize;
    let is_possible = length >= 4
        && length.abs_diff(meant.chars().count()) <= allowed
        && typed.chars().next() == meant.chars().next()
        && new_letters() <= if length == 4 { 0 } else { allowed };
    is_possible.then(|| strsim::osa_distance(typed, meant)).filter(|slips| *slips <= allowed)
}
