//! Reads a query: which words count, what else they may be called, and which one names the thing wanted.

use std::sync::LazyLock;

use anyhow::Result;

use super::{Correction, Index};
use crate::{text, text::is_listed};

/// Each word has a bit in a `u16`.
const MAX_WORDS: usize = 16;
const PREPOSITIONS: &str = "for with to on at by from that which";
const STOP_WORDS: &str = "a an and or the of in my s";

/// A rare synonym would otherwise outscore the word that was typed.
const SYNONYM_WEIGHT: f32 = 0.6;
const SYNONYMS: [&str; 17] = [
    "bike bicycle",
    "tire tyre",
    "wheel wheelset",
    "frame frameset",
    "crank crankset",
    "saddle seat",
    "fender mudguard",
    "grey gray",
    "backpack rucksack daypack knapsack",
    "jacket coat raincoat",
    "sweater jumper pullover",
    "sneaker trainer",
    "shirt tee tshirt",
    "torch flashlight headlamp",
    "flask thermos",
    "kid child children",
    "gift present",
];

static SYNONYM_STEMS: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| SYNONYMS.map(text::stems).into());

pub struct Query {
    pub words: Vec<Word>,
    /// The last word before any preposition: "light" in both "bike light" and "light for a bike".
    pub head: usize,
    pub corrections: Vec<Correction>,
}

pub struct Word {
    pub typed: String,
    /// Its own stem and its synonyms', each with its weight.
    pub stems: Vec<(String, f32)>,
}

impl Query {
    pub fn parse(query: &str, index: &Index) -> Result<Self> {
        let (mut words, mut corrections, mut head) = (Vec::<Word>::new(), Vec::new(), None);
        for typed in text::words(query) {
            if is_listed(PREPOSITIONS, &typed) {
                head = head.or(words.len().checked_sub(1));
            } else if !is_listed(STOP_WORDS, &typed) && words.len() < MAX_WORDS {
                let mut stems = known_stems(&typed, index)?;
                if stems.is_empty()
                    && let Some(read_as) = mend(&typed, index)?
                {
                    stems = known_stems(&read_as, index)?;
                    corrections.push(Correction { typed: typed.clone(), read_as });
                }
                words.push(Word { typed, stems });
            }
        }
        Ok(Self { head: head.unwrap_or(words.len().saturating_sub(1)), words, corrections })
    }
}

fn known_stems(word: &str, index: &Index) -> Result<Vec<(String, f32)>> {
    let own = text::stems(word);
    let group = SYNONYM_STEMS.iter().find(|group| own.iter().any(|stem| group.contains(stem))).unwrap_or(&own);
    let mut known = Vec::new();
    for stem in group {
        if index.knows(stem)? {
            known.push((stem.clone(), if own.contains(stem) { 1.0 } else { SYNONYM_WEIGHT }));
        }
    }
    Ok(known)
}

/// The catalog's commonest word that `typed` may be a slip for.
///
/// Short words are one letter from many others, and a slip is seldom in the first letter: "sofa" is not "soft", nor
/// "table" "cable".
fn mend(typed: &str, index: &Index) -> Result<Option<String>> {
    let length = typed.chars().count();
    if length < 4 || typed.contains(char::is_numeric) {
        return Ok(None);
    }
    let is_likely = |spelling: &str| length > 4 || typed.chars().all(|letter| spelling.contains(letter));
    for edits in 1..=if length < 8 { 1 } else { 2 } {
        let near = index.spellings_near(typed, edits)?.into_iter().filter(|(spelling, _)| is_likely(spelling));
        if let Some((spelling, _)) = near.max_by_key(|(_, products)| *products) {
            return Ok(Some(spelling));
        }
    }
    Ok(None)
}
