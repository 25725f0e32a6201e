//! Scores every document that has a word of the query or is near it in meaning.

use super::{
    Fit, Index, Meaning, Query,
    matches::{Match, Place, Places},
    meaning::Nearness,
};
use crate::model::Vector;

/// What each adds to the score of a document's words, which is from 0 to 1.
const COVERAGE: f32 = 0.1;
const IS_THE_THING: f32 = 0.05;
const IS_IMPLIED: f32 = 0.15;
const WORDS_IN_A_ROW: f32 = 0.1;
const MEANING: f32 = 0.3;
/// The same, on top, when no name has any word of the query.
const MEANING_ALONE: f32 = 3.0;
const LIKE_THE_LEADERS: f32 = 0.4;
const LEADERS: usize = 4;
/// What a tag's similarity counts for, beside the document's own.
const TAG_SHARE: f32 = 0.4;
const MIN_TAG_SIMILARITY: f32 = 0.5;
/// A kind this similar to what is asked for is what the need calls for.
const IMPLIED_THING: f32 = 0.7;
/// A word that no document has counts for this share of the rarest.
const UNKNOWN_WORD: f32 = 0.7;
/// How many documents are taken for their meaning alone.
const NEAREST: usize = 60;
/// With this many documents that have the rarer words, one that has only commoner words would never be seen.
const ENOUGH: usize = 1000;
/// How many of the best are looked at closely.
const SHORTLIST: usize = 100;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ranked {
    pub document: u32,
    pub score: f32,
    pub fit: Fit,
    /// From 0 to 1, as is `similarity`.
    pub(super) words: f32,
    pub similarity: Option<f32>,
    /// Whether the query names or rules out one of its options.
    pub has_named_option: bool,
    /// The share of the query's words that it has, the rarer counting for more.
    pub coverage: f32,
    /// The same, outside its running text.
    pub named_coverage: f32,
    /// Of its tag that is nearest to the query, if that is near at all.
    pub(super) tag_similarity: f32,
    /// Whether the query is its title, give or take small words.
    pub(super) is_titled: bool,
    /// A bit for each term that it has.
    pub(super) terms: u32,
    /// Where it has the word that names the thing wanted.
    pub(super) head: Places,
}

/// Every candidate, unjudged and in no order.
pub fn candidates(query: &Query, index: &Index, meaning: Option<&Meaning>) -> Vec<Ranked> {
    score(query, index, meaning).0
}

pub(super) fn score(query: &Query, index: &Index, meaning: Option<&Meaning>) -> (Vec<Ranked>, Option<Nearness>) {
    let meaning = meaning.filter(|_| query.codes.is_empty() && !query.terms.is_empty());
    let nearness = meaning.and_then(|meaning| meaning.nearness(query, index));
    let mut results = gather(query, index, nearness.as_ref());
    look_closer(&mut results, query, index, meaning.filter(|_| nearness.is_some()));
    (results, nearness)
}

struct Candidates {
    /// Each document's place in `results` plus one, or 0.
    slots: Vec<u32>,
    results: Vec<Ranked>,
}

impl Candidates {
    fn choose(query: &Query, index: &Index, nearness: Option<&Nearness>) -> Self {
        let mut chosen = Self { slots: vec![0; index.len()], results: Vec::new() };
        let mut terms: Vec<_> = query.terms.iter().filter(|term| !term.matches.is_empty()).collect();
        terms.sort_by_key(|term| (!term.is_needed, term.matches.0.len()));
        for term in terms {
            if chosen.results.len() < ENOUGH {
                chosen.add_all(&term.matches.0);
            }
        }
        // The thing wanted may have none of the rarer words.
        if let Some(head) = query.head.map(|head| &query.terms[head].matches.0) {
            let things = head.iter().filter(|found| found.places.meets(Places::NOUNS));
            if things.clone().filter(|found| chosen.slots[found.document as usize] > 0).nth(SHORTLIST).is_none() {
                things.for_each(|found| _ = chosen.add(found.document));
            }
        }
        if !query.exclusions.is_empty() && !query.terms.iter().any(|term| term.is_needed) {
            (0..index.len() as u32).for_each(|document| _ = chosen.add(document));
        }
        let Some(Nearness { documents, tags, .. }) = nearness else { return chosen };
        best(documents, NEAREST, |similarity| *similarity).into_iter().for_each(|at| _ = chosen.add(at as u32));
        // "Cold weather" is what the shop tags "winter".
        for tag in best(tags, 3, |tag| *tag).into_iter().filter(|tag| tags[*tag] >= MIN_TAG_SIMILARITY) {
            for found in index.matches(index.tags[tag]).only_in(Places::of(&[Place::Tag])).0 {
                let result = chosen.add(found.document);
                result.tag_similarity = result.tag_similarity.max(tags[tag]);
            }
        }
        chosen
    }

    fn add_all(&mut self, matches: &[Match]) {
        self.results.reserve(matches.len());
        matches.iter().for_each(|found| _ = self.add(found.document));
    }

    fn add(&mut self, document: u32) -> &mut Ranked {
        let slot = &mut self.slots[document as usize];
        if *slot == 0 {
            self.results.push(Ranked { document, ..Ranked::default() });
            *slot = self.results.len() as u32;
        }
        &mut self.results[*slot as usize - 1]
    }
}

fn gather(query: &Query, index: &Index, nearness: Option<&Nearness>) -> Vec<Ranked> {
    let Candidates { slots, mut results } = Candidates::choose(query, index, nearness);
    let rarity = |count: usize| (1.0 + (index.len() as f32 - count as f32 + 0.5) / (count as f32 + 0.5)).ln();

    let worth = query.terms.iter().map(|term| {
        term.weight * rarity(term.matches.0.len().max(1)) * if term.matches.is_empty() { UNKNOWN_WORD } else { 1.0 }
    });
    let worth: Vec<_> = worth.collect();
    let needed: f32 = query.terms.iter().zip(&worth).filter(|(term, _)| term.is_needed).map(|(_, worth)| worth).sum();
    let all: f32 = worth.iter().sum();
    for (number, (term, worth)) in query.terms.iter().zip(&worth).enumerate() {
        let coverage = if term.is_needed { worth / needed } else { 0.0 };
        for found in &term.matches.0 {
            let Some(at) = slots[found.document as usize].checked_sub(1) else { continue };
            let result = &mut results[at as usize];
            result.words += found.strength * worth / all;
            result.coverage += coverage;
            result.named_coverage += if found.places.meets(Places::NAMES) { coverage } else { 0.0 };
            result.terms |= 1 << number;
            result.has_named_option |= found.places.has(Place::Option);
            result.head = if query.head == Some(number) { found.places } else { result.head };
        }
    }
    // The less of the query that any name holds, the more its meaning must decide.
    let unexplained = if query.is_foreign {
        1.0
    } else {
        1.0 - results.iter().map(|result| result.named_coverage).fold(0.0, f32::max)
    };
    let meaning_weight = MEANING + MEANING_ALONE * unexplained.powi(4);
    // Camping takes a tent before it takes a kettle.
    let needed_things = nearness.filter(|_| index.has_kinds).and_then(|nearness| {
        let nearest = nearness.names.iter().copied().reduce(f32::max).filter(|nearest| *nearest >= IMPLIED_THING)?;
        Some(index.things(&Vec::from_iter(nearness.names.iter().map(|name| *name >= nearest - 0.05))))
    });
    // The French "veste" is no vest.
    let trust = if query.is_foreign && nearness.is_some() { 0.3 } else { 1.0 };
    results.retain_mut(|result| {
        result.similarity = nearness.map(|nearness| nearness.documents[result.document as usize]);
        result.score = trust * (result.words + COVERAGE * result.coverage)
            + meaning_weight * (result.similarity.unwrap_or(0.0) + TAG_SHARE * result.tag_similarity);
        result.score += if result.head.meets(Places::NOUNS) { IS_THE_THING } else { 0.0 };
        result.score += if needed_things.as_ref().is_some_and(|things| things[result.document as usize]) {
            IS_IMPLIED
        } else {
            0.0
        };
        is_allowed(result, query)
    });
    results
}

/// What is ruled out only as an option leaves the product's other variants.
fn is_allowed(result: &mut Ranked, query: &Query) -> bool {
    query.exclusions.iter().all(|exclusion| {
        let places = exclusion.matches.of(result.document).map_or(Places::default(), |found| found.places);
        let (is_denied, is_option) = (places.has(Place::Denied), places.has(Place::Option));
        result.has_named_option |= is_option;
        if exclusion.must_be_stated {
            return is_denied && !places.meets(Places::PRESENT);
        }
        is_denied || !places.meets(Places::PRESENT) || (is_option && !places.has(Place::Title))
    })
}

/// Favours titles that have the words in the query's order, and documents that are like the very best.
fn look_closer(results: &mut [Ranked], query: &Query, index: &Index, meaning: Option<&Meaning>) {
    let shortlist = best(results, SHORTLIST, |result| result.score);

    for &at in &shortlist {
        let in_a_row = |pair: &&[Vec<_>]| index.title_has(results[at].document, &pair[0], &pair[1]);
        let mut title = index.title(results[at].document).iter().filter(|id| index.vocabulary.word(**id).is_telling());
        let is_titled =
            query.is_complete(&results[at]) && title.all(|id| query.sequence.iter().any(|forms| forms.contains(id)));
        let pairs = query.sequence.windows(2);
        results[at].score += WORDS_IN_A_ROW * pairs.clone().filter(in_a_row).count() as f32 / pairs.len().max(1) as f32;
        results[at].is_titled = is_titled;
    }
    let Some(meaning) = meaning else { return };
    let vector = |result: &Ranked| &meaning.passages(result.document)[0];
    let leaders = best(results, LEADERS, |result| result.score);
    let leaders = Vector::mean(leaders.iter().map(|at| vector(&results[*at])));
    let likeness: Vec<_> = shortlist.iter().map(|at| leaders.similarity(vector(&results[*at]))).collect();
    let least = likeness.iter().copied().fold(1.0, f32::min);
    shortlist
        .iter()
        .zip(likeness)
        .for_each(|(at, likeness)| results[*at].score += LIKE_THE_LEADERS * (likeness - least));
}

/// The places of the `count` items with the highest keys, the highest first.
pub(super) fn best<T>(items: &[T], count: usize, key: impl Fn(&T) -> f32) -> Vec<usize> {
    let mut best: Vec<(f32, usize)> = Vec::with_capacity(count + 1);
    for (at, item) in items.iter().enumerate() {
        let key = key(item);
        if best.len() < count || best.last().is_some_and(|(least, _)| key > *least) {
            best.insert(best.partition_point(|(other, _)| *other >= key), (key, at));
            best.truncate(count);
        }
    }
    best.into_iter().map(|(_, at)| at).collect()
}
