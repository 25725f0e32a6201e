//! Reads a text for comparing it with other questions.

use std::{collections::BTreeSet, ops::RangeInclusive};

use aisle_language::{
    gist::Gist,
    text::{lower, stems},
    tokens::Shape,
};

use aisle_catalog::Product;
use aisle_tools::TurnContext;

use super::{Kind, Request, Sentence};
use crate::built_in::{language::Language, memory::Memory};

const KATAKANA: RangeInclusive<char> = 'ァ'..='ー';

/// Without its vector. `language` is a tag that holds unless the text is clearly in another.
pub fn gist_of(text: &str, language: &str) -> Gist {
    let sentence = read(text, language);
    let stem = |at: usize| stems(&sentence.words[at].text).concat();
    let all = 0..sentence.words.len();
    let telling = all.clone().filter(|at| sentence.is_content(*at) || sentence.words[*at].shape == Shape::Number);
    let mut terms = BTreeSet::from_iter(telling.map(stem));
    let is_specific = !terms.is_empty();
    // A country's name says more than "ship to" does.
    let topics = sentence.topics().into_iter().filter(|topic| !is_specific || *topic != "countries");
    terms.extend(topics.chain(sentence.colours().into_iter().map(|(_, it)| it)).map(|mark| format!("({mark})")));
    Gist { language: sentence.language.code, words: all.map(stem).collect(), terms, is_specific, vector: None }
}

/// A search's words without the phrasing around them: "umbrellas" of "do you sell umbrellas at all?".
pub fn searched_thing(query: &str, language: &str) -> String {
    let sentence = read(query, language);
    let (count, colours) = (sentence.words.len(), sentence.colours());
    let topics = sentence.values("topic").chain(colours).map(|(words, _)| words);
    let marked = Vec::from_iter(topics.chain(sentence.find("gift")));
    let is_telling = |at: &usize| {
        let word = &sentence.words[*at];
        // Where letters count as words, those of a name also occur in phrasing.
        let is_of_a_name = word.shape == Shape::Run && (count <= 3 || word.text.starts_with(|c| KATAKANA.contains(&c)));
        sentence.is_content(*at) || !word.is_letters() || is_of_a_name || marked.iter().any(|words| words.contains(at))
    };
    let first = (0..count).find(is_telling).unwrap_or(0);
    // Of two words the second counts, as in "gift card".
    let end = (0..count).rfind(is_telling).filter(|_| count - first > 2).map_or(count, |last| last + 1);
    sentence.part(first..end).text
}

/// The product that the shopper's message names, or else the one that "it" would mean.
pub fn product_spoken_of(turn: &TurnContext) -> Option<&Product> {
    let [earlier @ .., asked, _] = &turn.history[..] else { return None };
    let memory = Memory::recall(earlier, asked, turn);
    let language = turn.page.as_ref().and_then(|page| Language::named(&page.locale)).unwrap_or(Language::english());
    let request = Request::read(&asked.text(), language, turn.catalog(), &memory);
    let named = request.mentions.iter().find(|it| it.kind != Kind::Description && it.hits.len() == 1);
    named.map(|mention| mention.hits[0]).or(memory.subject()).map(|hit| hit.product)
}

fn read(text: &str, language: &str) -> Sentence {
    let language = Language::named(language).unwrap_or(Language::english());
    Sentence::new(text, language.or_that_of(&lower(text)))
}
