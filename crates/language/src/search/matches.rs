//! Lists of the documents that have a word, in the documents' order.

use std::cmp::Ordering;

/// Where in a document a word can be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Title,
    Kind,
    Brand,
    Tag,
    Option,
    /// It is what the title says the thing is: "rack" in "Bike Rack".
    TitleNoun,
    /// The same, of the kind.
    KindNoun,
    /// The document says that it is absent.
    Denied,
    Text,
    Code,
    Notice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Places(pub u16);

impl Places {
    pub const NAMES: Self =
        Self::of(&[Place::Title, Place::Kind, Place::Brand, Place::Tag, Place::Option, Place::Code]);
    pub const NOUNS: Self = Self::of(&[Place::TitleNoun, Place::KindNoun]);
    /// Wherever it is said to be present.
    pub const PRESENT: Self = Self(!Self::of(&[Place::Denied]).0);

    pub const fn of(places: &[Place]) -> Self {
        match places {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    pub fn has(self, place: Place) -> bool {
        self.0 & 1 << place as u16 != 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub document: u32,
    pub places: Places,
    /// From 0 to 1: BM25's measure of how much the document is about the word.
    pub strength: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Matches(pub Vec<Match>);

impl Matches {
    pub fn of(&self, document: u32) -> Option<&Match> {
        self.0.binary_search_by_key(&document, |found| found.document).ok().map(|at| &self.0[at])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn any_in(&self, places: Places) -> bool {
        self.0.iter().any(|found| found.places.meets(places))
    }

    pub fn only_in(mut self, places: Places) -> Self {
        self.0.retain(|found| found.places.meets(places));
        self
    }

    pub fn times(mut self, factor: f32) -> Self {
        self.0.iter_mut().for_each(|found| found.strength *= factor);
        self
    }

    /// Adds the documents of another way to say the same.
    pub fn add(&mut self, mut other: Self) {
        if self.0.len() < other.0.len() {
            std::mem::swap(self, &mut other);
        }
        if other.is_empty() {
            return;
        }
        let mut merged = Vec::with_capacity(self.0.len() + other.0.len());
        let (mut ours, mut theirs) = (&self.0[..], &other.0[..]);
        while let ([one, our_rest @ ..], [another, their_rest @ ..]) = (ours, theirs) {
            let next;
            (next, ours, theirs) = match one.document.cmp(&another.document) {
                Ordering::Less => (*one, our_rest, theirs),
                Ordering::Greater => (*another, ours, their_rest),
                Ordering::Equal => {
                    let (places, strength) =
                        (Places(one.places.0 | another.places.0), one.strength.max(another.strength));
                    (Match { places, strength, ..*one }, our_rest, their_rest)
                }
            };
            merged.push(next);
        }
        merged.extend(ours.iter().chain(theirs));
        self.0 = merged;
    }

    /// The documents that have every word of a phrase. The last word says where.
    pub fn all(lists: impl IntoIterator<Item = Self>) -> Self {
        let both = |earlier: Self, mut later: Self| {
            later.0.retain_mut(|found| {
                earlier.of(found.document).map(|other| found.strength = found.strength.min(other.strength)).is_some()
            });
            later
        };
        lists.into_iter().reduce(both).unwrap_or_default()
    }
}
