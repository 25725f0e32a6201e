//! Says how well each candidate fits, or that the shop has nothing of the sort.

use super::{
    Index, Meaning, Query, Ranked, Synonyms,
    matches::{Place, Places},
    meaning::Nearness,
    rank::{best, score},
};

/// A name of the shop's this similar to the thing wanted is that thing, unless some other good is clearly nearer.
const SAME_THING: f32 = 0.6;
const CLEARLY_NEARER: f32 = 0.1;
/// The thing wanted is this similar to a good that it is a translation of.
const SAME_GOOD: f32 = 0.85;
/// Added to what the evidence must reach, when the query has a good that no name in the index has.
const DOUBT: f32 = 0.2;
/// The share of the leader's score that a result needs if it lacks words, in a shop with no kinds to go by.
const NEAR_MISS_SHARE: f32 = 0.25;
/// The same in any other shop, and for results found by meaning.
const CLOSE_SHARE: f32 = 0.65;

/// From best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    #[default]
    Match,
    /// It is the thing wanted, or may be, but lacks a word.
    Near,
    /// It is another thing: an accessory, or one that only mentions the words.
    Related,
}

#[derive(Default)]
pub struct Ranking {
    /// In no order. Empty if the shop does not sell what is asked for.
    pub results: Vec<Ranked>,
    /// Whether the results were chosen by meaning, so that the words they lack say nothing against them.
    pub is_by_meaning: bool,
}

impl Ranking {
    pub fn of_everything(index: &Index) -> Self {
        let results = (0..index.len() as u32).map(|document| Ranked { document, ..Ranked::default() });
        Self { results: results.collect(), ..Self::default() }
    }
}

/// What tells the thing wanted from other things.
enum Thing {
    /// The query names one of the shop's kinds, or a good that its titles name.
    Named,
    /// It names one in other words, or in another language. For each document, whether it is one.
    Translated(Vec<bool>),
    /// It names a brand, a use or a quality, and perhaps no thing at all.
    Unnamed,
    /// It names a thing that shops sell, and this one does not.
    Lacking,
}

/// The most that any of the best few candidates has.
struct Evidence {
    is_complete: bool,
    named_coverage: f32,
    /// `None` without the model.
    similarity: Option<f32>,
    tag_similarity: f32,
}

/// The products that a query finds, each with its fit.
pub fn rank(query: &Query, index: &Index, meaning: Option<&Meaning>) -> Ranking {
    let (mut results, nearness) = score(query, index, meaning);
    let leaders: Vec<_> = best(&results, 5, |result| result.score).into_iter().map(|at| results[at]).collect();
    let Some(leader) = leaders.first() else { return Ranking::default() };
    let evidence = Evidence {
        is_complete: results.iter().any(|result| query.is_complete(result)),
        named_coverage: leaders.iter().map(|result| result.named_coverage).fold(0.0, f32::max),
        similarity: nearness.as_ref().zip(meaning).map(|(nearness, meaning)| {
            let passages = leaders.iter().flat_map(|result| meaning.passages(result.document));
            passages.map(|passage| nearness.particular.similarity(passage)).fold(0.0, f32::max)
        }),
        tag_similarity: leaders.iter().map(|result| result.tag_similarity).fold(0.0, f32::max),
    };
    let thing = thing(query, index, nearness.as_ref(), &evidence);
    if !is_sold(&thing, &evidence, query) {
        return Ranking::default();
    }
    let is_by_meaning = match thing {
        Thing::Translated(_) => true,
        Thing::Unnamed => {
            nearness.is_some()
                && !evidence.is_complete
                && evidence.named_coverage < if index.has_kinds { 0.6 } else { 0.45 }
        }
        _ => false,
    };

    let least_score = leader.score * if is_by_meaning || index.has_kinds { CLOSE_SHARE } else { NEAR_MISS_SHARE };
    // Where no kind is named, a tag may be the shop's only word for it: "shoes" on sneakers.
    let is_kind = results.iter().any(|result| result.head.has(Place::KindNoun));
    let thing_places = if is_kind { Places::NOUNS } else { Places::of(&[Place::TitleNoun, Place::Tag]) };
    let is_any_named = results.iter().any(|result| query.is_complete(result) && result.named_coverage > 0.0);
    results.retain_mut(|result| {
        let (is_complete, is_close) = (query.is_complete(result), result.score >= least_score);
        let fit = match &thing {
            _ if result.is_titled => Some(Fit::Match),
            Thing::Named if index.has_kinds && !result.head.meets(thing_places) => is_complete.then_some(Fit::Related),
            Thing::Named if index.has_kinds => Some(if is_complete { Fit::Match } else { Fit::Near }),
            Thing::Translated(things) if things[result.document as usize] => Some(Fit::Match),
            Thing::Translated(_) if is_complete && result.head.has(Place::Tag) => Some(Fit::Match),
            Thing::Translated(_)
                if index.has_kinds && !is_any_named && index.is_same_kind(result.document, leader.document) =>
            {
                Some(Fit::Match)
            }
            Thing::Translated(_) if index.has_kinds => is_complete.then_some(Fit::Related),
            Thing::Lacking => is_complete.then_some(Fit::Related),
            _ if is_by_meaning => is_close.then_some(Fit::Match),
            _ if !is_complete => is_close.then_some(Fit::Near),
            _ if is_any_named && result.named_coverage == 0.0 => Some(Fit::Near),
            _ => Some(Fit::Match),
        };
        fit.map(|fit| result.fit = fit).is_some()
    });
    // One who asks for a hose of 1.5 m has no use for the others, once there is one.
    if index.has_kinds && results.iter().any(|result| result.fit == Fit::Match) && !is_by_meaning {
        results.retain(|result| query.has_numbers(result));
    }
    Ranking { results, is_by_meaning }
}

fn thing(query: &Query, index: &Index, nearness: Option<&Nearness>, evidence: &Evidence) -> Thing {
    let Some(head) = query.head.map(|head| &query.terms[head]) else { return Thing::Unnamed };
    let is_in = |places: &[Place]| head.matches.any_in(Places::of(places));
    if !query.is_foreign && (is_in(&[Place::KindNoun]) || (head.is_good && is_in(&[Place::TitleNoun]))) {
        return Thing::Named;
    }
    // Where the shop has kinds, a "Laptop Sleeve" is known to be no laptop.
    let is_in_a_name = is_in(&[Place::Title, Place::Kind, Place::Brand, Place::Option, Place::Code]);
    if is_in_a_name && !query.is_foreign && !(head.is_good && index.has_kinds) {
        return Thing::Unnamed;
    }
    let mut is_good = head.is_good && query.ends_in_head;
    if let Some(nearness) = nearness.filter(|_| head.is_good || query.is_foreign || !is_in(&[Place::Tag])) {
        let nearest = nearness.names.iter().copied().fold(0.0, f32::max);
        let is_translation = nearest >= SAME_THING && nearest >= nearness.good - CLEARLY_NEARER;
        if is_translation && (head.is_good || evidence.named_coverage < 0.6) {
            let is_chosen: Vec<_> = nearness.names.iter().map(|name| *name >= nearest - CLEARLY_NEARER).collect();
            return Thing::Translated(index.things(&is_chosen));
        }
        // "Чашка" is a cup to the model, and by the lists a cup is a mug.
        if !head.is_good
            && nearness.good >= SAME_GOOD
            && let Some(things) = things_named(nearness.good_name, index)
        {
            return Thing::Translated(things);
        }
        // Backpacks are tagged "bag" and "laptop", and are more like the one than the other.
        let is_tagged_as_such = is_in(&[Place::Tag]) && nearest >= 0.5;
        let is_foreign_good = nearness.good >= SAME_GOOD && evidence.similarity < Some(0.45);
        is_good = (is_good || is_foreign_good) && !is_tagged_as_such;
    }
    // Few titles of books say "book".
    let has_the_rest = !evidence.is_complete && evidence.named_coverage >= 0.5;
    // "The Harlow" may be called a sofa only in its description, which is then all about that.
    let is_described_as_such = evidence.is_complete && evidence.similarity >= Some(0.48);
    if is_good && !has_the_rest && !is_described_as_such { Thing::Lacking } else { Thing::Unnamed }
}

/// Neither words nor meaning tell alone: what one lacks, the other must make up for.
fn is_sold(thing: &Thing, evidence: &Evidence, query: &Query) -> bool {
    let Evidence { is_complete, named_coverage, similarity, tag_similarity } = *evidence;
    // A "toilet seat" is no kind of seat that a bicycle shop has.
    let lacks_a_good =
        !query.is_purpose && query.terms.iter().any(|term| term.is_good && !term.matches.any_in(Places::NAMES));
    let doubt = if lacks_a_good { DOUBT } else { 0.0 };
    match (thing, similarity) {
        (Thing::Lacking, Some(_)) => {
            is_complete && query.head.is_some_and(|head| query.terms[head].matches.any_in(Places::of(&[Place::Title])))
        }
        (Thing::Translated(_), Some(similarity)) => similarity >= 0.3 + doubt / 2.0,
        _ if is_complete => true,
        (Thing::Named, None) => !lacks_a_good,
        (Thing::Named, Some(similarity)) => named_coverage + similarity >= 0.75 + doubt,
        (Thing::Unnamed, Some(similarity)) => {
            similarity + 0.25 * named_coverage.max(tag_similarity) >= 0.35 + doubt || named_coverage >= 0.6 + doubt
        }
        (Thing::Unnamed, None) => named_coverage >= 0.45,
        _ => false,
    }
}

fn things_named(name: &str, index: &Index) -> Option<Vec<bool>> {
    let words: Vec<_> = name.split(' ').collect();
    let own: Vec<_> = words.iter().map(|word| word.to_string()).collect();
    let names = Synonyms::general().at_start_of(&words).into_iter().map(|(_, other)| other).chain([&own[..]]);
    let mut things = vec![false; index.len()];
    for found in names.flat_map(|name| index.phrase(name).only_in(Places::NOUNS).0) {
        things[found.document as usize] = true;
    }
    things.contains(&true).then_some(things)
}
