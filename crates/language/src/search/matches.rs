//! Lists of the documents that have a word, in the documents' order.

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
        // The longer list is copied in stretches, between the documents of the shorter.
        let (mut merged, mut rest) = (Vec::with_capacity(self.0.len() + other.0.len()), &self.0[..]);
        for mut found in other.0 {
            let before;
            (before, rest) = rest.split_at(rest.iter().take_while(|it| it.document < found.document).count());
            merged.extend_from_slice(before);
            if let Some(same) = rest.split_first().filter(|(same, _)| same.document == found.document) {
                found.places.0 |= same.0.places.0;
                found.strength = found.strength.max(same.0.strength);
                rest = same.1;
            }
            merged.push(found);
        }
        merged.extend_from_slice(rest);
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
