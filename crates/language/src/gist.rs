//! Whether two short questions ask the same, by their words and by their meaning.

use std::collections::BTreeSet;

use crate::model::Vector;

/// The likeness from which two questions probably ask the same.
pub const LIKELY: f32 = 0.7;
/// The likeness from which they all but certainly do.
pub const CERTAIN: f32 = 0.85;
const SAME_TERMS: f32 = 0.8;
/// The model finds "do you ship to Canada?" as near to "do you ship to Australia?" as to its own rewordings.
const SUBSTITUTION_COST: f32 = 0.17;

#[derive(Clone, Debug)]
pub struct Gist {
    pub language: &'static str,
    /// The stems of all its words.
    pub words: BTreeSet<String>,
    /// What it is about, without the words that requests are phrased with.
    pub terms: BTreeSet<String>,
    /// Whether its terms are more than broad topics such as delivery.
    pub is_specific: bool,
    pub vector: Option<Vector>,
}

impl Gist {
    /// 1 for the same words, and under [`LIKELY`] for another question.
    pub fn likeness(&self, other: &Self) -> f32 {
        if self.words == other.words && !self.words.is_empty() {
            return 1.0;
        }
        let shared = self.words.intersection(&other.words).count();
        let is_reworded = !self.terms.is_empty() && self.terms == other.terms;
        let shares_half = 4 * shared >= self.words.len() + other.words.len();
        let similarity = self.vector.as_ref().zip(other.vector.as_ref()).map_or(0.0, |(own, its)| own.similarity(its));
        let by_meaning = if self.substitutes(other) { similarity - SUBSTITUTION_COST } else { similarity };
        by_meaning.max(if is_reworded && (self.is_specific || shares_half) { SAME_TERMS } else { 0.0 })
    }

    /// Whether they are in one language, and each has a term that the other lacks.
    pub fn substitutes(&self, other: &Self) -> bool {
        self.language == other.language && !self.terms.is_subset(&other.terms) && !other.terms.is_subset(&self.terms)
    }
}
