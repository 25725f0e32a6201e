//! Decides which products a query is about, and ranks those by BM25.
//!
//! BM25 alone puts a "Fixed Gear Lock Ring Tool" among fixed gear bikes. So the products are first graded by where
//! they hold the words, and only the best grade is kept.

use anyhow::Result;

use super::{
    index::{Index, Place},
    query::Query,
};

#[derive(Default)]
pub struct Ranking {
    /// Each product's position and score, in the catalog's order.
    pub matches: Vec<(u32, f32)>,
    pub missing: Vec<String>,
    pub only_mentioned: bool,
}

/// What one product holds of the query. The masks have a bit for each word.
#[derive(Clone, Copy, Default)]
struct Evidence {
    score: f32,
    anywhere: u16,
    outside_description: u16,
    noun: u16,
    keyword: u16,
}

/// From worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    /// It is what an earlier word names, and has this many of the words: a bike, for "bike asap".
    OtherThing(u32),
    /// It has every word, but some only in its description.
    Mention,
    /// It is the thing wanted, and has this many of the words: a jacket, for "purple jacket".
    ThingInPart(u32),
    /// It has every word outside its description.
    Named,
    /// It is the thing wanted, and has every word.
    Thing,
}

pub fn everything(product_count: usize) -> Ranking {
    Ranking { matches: (0..product_count as u32).map(|position| (position, 0.0)).collect(), ..Ranking::default() }
}

pub fn rank(query: &Query, index: &Index) -> Result<Ranking> {
    let evidence = gather(query, index)?;
    let graded =
        (0..).zip(&evidence).filter_map(|(position, evidence)| Some((grade(evidence, query)?, position, evidence)));
    let graded: Vec<_> = graded.collect();
    let leading =
        graded.iter().rev().max_by(|(a, _, of_a), (b, _, of_b)| a.cmp(b).then(of_a.score.total_cmp(&of_b.score)));
    let Some(&(best, _, leader)) = leading else { return Ok(Ranking::default()) };
    // Partial matches that lack different words would make `missing` untrue of some.
    let equals = graded.iter().filter(|(grade, _, evidence)| *grade == best && evidence.anywhere == leader.anywhere);
    let matches = equals.map(|(_, position, evidence)| (*position, evidence.score)).collect();

    let lacked = query.words.iter().enumerate().filter(|(bit, _)| leader.anywhere & (1 << bit) == 0);
    let missing = lacked.map(|(_, word)| word.typed.clone()).collect();
    let only_mentioned = best == Grade::Mention && leader.outside_description == 0;
    Ok(Ranking { matches, missing, only_mentioned })
}

fn gather(query: &Query, index: &Index) -> Result<Vec<Evidence>> {
    let mut all = vec![Evidence::default(); index.product_count()];
    for (number, word) in query.words.iter().enumerate() {
        let bit = 1 << number;
        for place in Place::ALL {
            let bit_if = |condition| if condition { bit } else { 0 };
            let (boost, outside_description) = (boost(place), bit_if(place != Place::Description));
            let (noun, keyword) = (bit_if(place == Place::Noun), bit_if(place == Place::Keyword));
            for (stem, weight) in &word.stems {
                index.each_match(stem, place, |position, score| {
                    let evidence = &mut all[position];
                    evidence.score += score * boost * weight * index.standing(position);
                    evidence.anywhere |= bit;
                    evidence.outside_description |= outside_description;
                    evidence.noun |= noun;
                    evidence.keyword |= keyword;
                })?;
            }
        }
    }
    Ok(all)
}

fn boost(place: Place) -> f32 {
    match place {
        Place::Title | Place::ProductType | Place::Noun => 3.0,
        Place::Tags => 2.0,
        Place::Attributes | Place::Keyword => 1.0,
        Place::Description => 0.5,
    }
}

fn grade(evidence: &Evidence, query: &Query) -> Option<Grade> {
    if evidence.anywhere == 0 {
        return None;
    }
    let is_every_word = |mask: u16| mask.count_ones() as usize == query.words.len();
    let is_the_thing = (evidence.noun | evidence.keyword) & (1 << query.head) != 0;
    let held = evidence.anywhere.count_ones();
    match (is_the_thing, is_every_word(evidence.anywhere)) {
        (true, true) => Some(Grade::Thing),
        (false, true) if is_every_word(evidence.outside_description) => Some(Grade::Named),
        (true, false) => Some(Grade::ThingInPart(held)),
        (false, true) => Some(Grade::Mention),
        (false, false) => (evidence.noun != 0).then_some(Grade::OtherThing(held)),
    }
}
