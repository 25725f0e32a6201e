//! A query as search has read it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    Meaning, Ranked, Synonyms,
    matches::{Matches, Place},
    options::NamedOptions,
    vocabulary::WordId,
};

/// How to read a query.
#[derive(Clone, Copy, Default)]
pub struct Reading<'a> {
    pub synonyms: Option<&'a Synonyms>,
    /// Without it, search goes by words alone.
    pub meaning: Option<&'a Meaning>,
    /// Whether the last word may be unfinished.
    pub is_being_typed: bool,
}

/// A word that the index lacks, and the one searched for in its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub typed: String,
    pub read_as: String,
}

#[derive(Default)]
pub struct Query {
    pub corrections: Vec<Correction>,
    pub options: NamedOptions,
    /// The SKUs and barcodes, or parts of them, that it names.
    pub codes: Vec<String>,
    /// What the model reads: in lower case, with its slips mended.
    pub(super) text: String,
    pub(super) terms: Vec<Term>,
    /// The term that names the thing wanted: "light" in both "bike light" and "light for a bike".
    pub(super) head: Option<usize>,
    /// Whether it says only what the thing is for, so that the goods in it are not the thing.
    pub(super) is_purpose: bool,
    /// Whether no other word comes between it and the end of the thing's name.
    pub(super) ends_in_head: bool,
    /// For each part number or model in the query, the bits of its terms.
    pub(super) references: Vec<u32>,
    /// The bits of the terms that are needed.
    pub(super) needed: u32,
    /// The same, of those that have a number.
    pub(super) numbers: u32,
    pub(super) names_nothing: bool,
    /// The words that say what the thing is.
    pub(super) thing: String,
    /// The forms of each word in turn, to tell which titles have them in a row.
    pub(super) sequence: Vec<Vec<WordId>>,
    pub(super) exclusions: Vec<Exclusion>,
    /// Whether its small words are of a language that the index is not in. Its other words then agree only by chance.
    pub(super) is_foreign: bool,
}

pub(super) struct Term {
    /// As it is named to the shopper.
    pub typed: String,
    pub matches: Matches,
    /// The share of a word that it stands for.
    pub weight: f32,
    /// Whether a document without it is only a near miss.
    pub is_needed: bool,
    pub has_number: bool,
    /// Whether it names a kind of thing that shops sell.
    pub is_good: bool,
    pub tokens: Range<usize>,
}

pub(super) struct Exclusion {
    /// The documents that have it, and those that say they do not.
    pub matches: Matches,
    /// Whether a document must say that it does not.
    pub must_be_stated: bool,
}

impl Query {
    /// Whether it is all small words, such as "show me your".
    pub fn names_nothing(&self) -> bool {
        self.names_nothing
    }

    /// Whether a result has every word that counts.
    pub fn is_complete(&self, result: &Ranked) -> bool {
        result.terms & self.needed == self.needed && (self.needed != 0 || !self.exclusions.is_empty())
    }

    pub(super) fn has_numbers(&self, result: &Ranked) -> bool {
        result.terms & self.numbers == self.numbers
    }

    /// For each part number or model in the query, whether a result has it.
    pub fn references_in(&self, result: &Ranked) -> impl Iterator<Item = bool> + Clone {
        self.references.iter().map(|bits| result.terms & bits == *bits)
    }

    /// The words that count and that a result lacks.
    pub fn missing_from(&self, result: &Ranked) -> Vec<String> {
        let lacked =
            self.terms.iter().enumerate().filter(|(number, _)| (self.needed & !result.terms) & 1 << number != 0);
        let lacked: Vec<_> = lacked.map(|(_, term)| term).collect();
        // "Nova13" stands for "13" too.
        let is_part = |term: &Term| {
            let holds =
                |other: &&Term| other.tokens.len() > term.tokens.len() && other.tokens.contains(&term.tokens.start);
            lacked.iter().any(holds)
        };
        let mut missing: Vec<_> = lacked.iter().filter(|term| !is_part(term)).map(|term| term.typed.clone()).collect();
        missing.dedup();
        missing
    }

    /// The words that count, each with where a document has it. One that it lacks has no places.
    pub fn places(&self, document: u32) -> Vec<(&str, Vec<Place>)> {
        use Place::*;
        let words = self.terms.chunk_by(|one, next| one.typed == next.typed).filter(|terms| terms[0].is_needed);
        let places = words.map(|terms| {
            let is_in = |place: &Place| {
                terms.iter().all(|term| term.matches.of(document).is_some_and(|found| found.places.has(*place)))
            };
            (
                &*terms[0].typed,
                [Code, Title, Kind, Brand, Tag, Option, Text, Denied].into_iter().filter(is_in).collect(),
            )
        });
        places.collect()
    }
}
