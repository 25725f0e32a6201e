//! The index of words, in memory. Documents are known by their position.

use std::sync::LazyLock;

use super::{
    codes::Codes,
    matches::{Match, Matches, Place, Places},
    vocabulary::{Vocabulary, Word, WordId},
};
use crate::{Languages, text::lower};

/// Of nouns and of tags. Each takes the model some milliseconds.
const MAX_LABELS: usize = 1000;

#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Posting {
    pub(super) document: u32,
    /// The bits of [`Places`] up to `Denied`.
    pub(super) places: u8,
    /// How often the running text has it.
    pub(super) mentions: u8,
}

#[derive(Default)]
pub struct Index {
    pub(super) vocabulary: Vocabulary,
    pub(super) codes: Codes,
    /// For each word.
    pub(super) postings: Vec<Vec<Posting>>,
    /// For each document, what one use of a word counts for in its title and in its text. Until the index is
    /// finished, their lengths.
    pub(super) shares: Vec<[f32; 2]>,
    /// The words of every title, one after another.
    pub(super) titles: Vec<WordId>,
    pub(super) title_ends: Vec<u32>,
    /// For each document, its place in `kind_names`.
    pub(super) kinds: Vec<u32>,
    pub(super) kind_names: Vec<String>,
    /// The words that most often say what a title is.
    pub(super) nouns: Vec<WordId>,
    /// The commonest words of tags.
    pub(super) tags: Vec<WordId>,
    pub(super) has_kinds: bool,
    pub(super) is_of_products: bool,
}

impl Index {
    pub fn len(&self) -> usize {
        self.shares.len()
    }

    pub fn is_empty(&self) -> bool {
        self.shares.is_empty()
    }

    pub fn languages(&self) -> &Languages {
        &self.vocabulary.languages
    }

    /// The shop's own words for its things: its kinds, the commonest nouns of its titles, and its commonest tags.
    pub fn labels(&self) -> impl Iterator<Item = String> {
        let words = self.nouns.iter().chain(&self.tags).map(|id| self.vocabulary.written(*id));
        self.kind_names.iter().map(|kind| kind.rsplit('>').next().unwrap_or(kind).trim()).chain(words).map(lower)
    }

    pub(super) fn commonest_in(&self, place: Place) -> Vec<WordId> {
        let uses = |postings: &Vec<Posting>| postings.iter().filter(|it| Places(it.places.into()).has(place)).count();
        let is_word = |word: &Word| word.role.is_none() && !word.text.contains(|c: char| c.is_ascii_digit());
        let words = (0..).zip(&self.postings).filter(|(id, _)| is_word(self.vocabulary.word(*id)));
        let mut words: Vec<_> =
            words.map(|(id, postings)| (uses(postings), id)).filter(|(uses, _)| *uses > 0).collect();
        words.sort_unstable_by_key(|&(uses, id)| (usize::MAX - uses, id));
        words.into_iter().take(MAX_LABELS).map(|(_, id)| id).collect()
    }

    /// For each document, whether it is one of the chosen among the kinds and nouns of [`Self::labels`].
    pub(super) fn things(&self, is_chosen: &[bool]) -> Vec<bool> {
        let (kinds, nouns) = is_chosen.split_at(self.kind_names.len());
        let mut things: Vec<_> = self.kinds.iter().map(|kind| kinds[*kind as usize]).collect();
        for (id, _) in self.nouns.iter().zip(nouns).filter(|(_, is_chosen)| **is_chosen) {
            let named = self.matches(*id).only_in(Places::NOUNS);
            named.0.iter().for_each(|found| things[found.document as usize] = true);
        }
        things
    }

    /// Whether most documents have a kind, so that a thing can be told from its accessories.
    pub fn has_kinds(&self) -> bool {
        self.has_kinds
    }

    pub(super) fn is_same_kind(&self, one: u32, other: u32) -> bool {
        self.kinds[one as usize] == self.kinds[other as usize]
    }

    /// Whether some title has these two words in a row, in any form.
    pub fn has_title_with(&self, first: &str, second: &str) -> bool {
        let [first, second] = [first, second].map(|word| self.vocabulary.forms(&lower(word)));
        let count = |forms: &[WordId]| forms.iter().map(|id| self.postings[*id as usize].len()).sum::<usize>();
        let rarer = if count(&first) < count(&second) { &first } else { &second };
        let mut postings = rarer.iter().flat_map(|id| &self.postings[*id as usize]);
        postings.any(|posting| {
            Places(posting.places.into()).has(Place::Title) && self.title_has(posting.document, &first, &second)
        })
    }

    pub(super) fn title_has(&self, document: u32, first: &[WordId], second: &[WordId]) -> bool {
        self.title(document).windows(2).any(|pair| first.contains(&pair[0]) && second.contains(&pair[1]))
    }

    pub(super) fn title(&self, document: u32) -> &[WordId] {
        let start = document.checked_sub(1).map_or(0, |before| self.title_ends[before as usize]);
        &self.titles[start as usize..self.title_ends[document as usize] as usize]
    }

    pub(super) fn count(&self, word: WordId) -> usize {
        self.postings[word as usize].len()
    }

    /// BM25F: a word's uses are weighed by their place and added up, and each further one counts for less.
    pub(super) fn matches(&self, word: WordId) -> Matches {
        const WEIGHTS: [(Place, f32); 5] =
            [(Place::Kind, 2.0), (Place::Brand, 1.5), (Place::Tag, 1.2), (Place::Option, 1.0), (Place::Denied, 2.0)];
        static BY_PLACES: LazyLock<[f32; 256]> = LazyLock::new(|| {
            let weight = |places| WEIGHTS.iter().filter(|(place, _)| Places(places).has(*place)).map(|it| it.1).sum();
            std::array::from_fn(|places| weight(places as u16))
        });
        let by_places = &*BY_PLACES;
        let found = self.postings[word as usize].iter().map(|&Posting { document, places, mentions }| {
            let places = Places(u16::from(places) | u16::from(mentions > 0) << Place::Text as u16);
            let [title, text] = self.shares[document as usize];
            let mut uses = 0.5 * text * f32::from(mentions);
            uses += if places.has(Place::Title) { 2.0 * title } else { 0.0 };
            uses += by_places[usize::from(places.0 as u8)];
            Match { document, places, strength: uses / (uses + 1.2) }
        });
        Matches(found.collect())
    }
}
