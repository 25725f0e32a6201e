//! Reads a message: which products it points at, and what it asks for.

mod budget;
mod gist;
mod intent;
mod mentions;
pub mod options;
mod search;
mod sentence;

use aisle_catalog::{Catalog, Hit};
use aisle_language::{text::is_listed, tokens::Shape};
use aisle_tools::TurnContext;
use anyhow::Result;
pub use gist::{gist_of, product_spoken_of, searched_thing};
pub use intent::{Guess, Intent, learn_meanings};
pub use mentions::{Kind, Mention};
pub use search::Wish;
pub use sentence::Sentence;
use sentence::{ANY_OPTION, ANY_PRODUCT};
use tokio::task::spawn_blocking;

use super::{facts, language::Language, memory::Memory};

/// A request is in the start of a long message, and reading takes longer the more there is.
const MAX_BYTES: usize = 600;

pub struct Request<'a> {
    pub sentence: Sentence,
    pub mentions: Vec<Mention<'a>>,
}

/// A product that a request is about, and what the request says of it.
pub struct Target<'a> {
    /// One, unless the words fit several or none.
    pub hits: Vec<Hit<'a>>,
    /// Its part of the request, with a stand-in for its name.
    pub words: Sentence,
    /// Whether the words beside its mention may make it another thing, as "kettle lid" is no kettle.
    pub is_doubtful: bool,
}

impl<'a> Request<'a> {
    pub fn read(text: &str, language: &'static Language, catalog: &'a Catalog, memory: &Memory<'a>) -> Self {
        let sentence = Sentence::new(&text[..text.floor_char_boundary(MAX_BYTES)], language);
        Self { mentions: mentions::find(&sentence, catalog, memory), sentence }
    }

    /// With stand-ins for names, and for the colours and sizes of the products at hand.
    fn general(&self, catalog: &'a Catalog, memory: &Memory<'a>) -> Sentence {
        let names =
            self.mentions.iter().filter(|mention| mention.kind == Kind::Name || mention.is_noun(&self.sentence));
        let sentence = self.sentence.with(names.map(|name| (name.words.clone(), ANY_PRODUCT)).collect());
        let named = self.mentions.iter().filter(|mention| mention.hits.len() == 1).map(|mention| mention.hits[0]);
        let at_hand = Vec::from_iter(named.chain(memory.at_hand(catalog).concat()));
        let choices = facts::choices_of(&at_hand);
        let labels = options::named(&sentence, &choices).into_iter().map(|named| named.words);
        let mut spans = Vec::from_iter(labels.chain(options::usual(&sentence)));
        spans.sort_by_key(|words| words.start);
        let runs = spans.chunk_by(|one, next| next.start <= one.end);
        let runs = runs.map(|run| run[0].start..run.iter().map(|words| words.end).max().unwrap_or_default());
        sentence.with(runs.map(|words| (words, ANY_OPTION)).collect())
    }

    /// Every intent, the likeliest first, given where the conversation stands.
    pub async fn guesses(&self, turn: &'a TurnContext, memory: &Memory<'a>) -> Result<Vec<Guess>> {
        let (sentence, model) = (self.general(turn.catalog(), memory), turn.embedding_model().cloned());
        let mut guesses = spawn_blocking(move || intent::guess(&sentence, model.as_deref())).await?;
        let has_subject = memory.subject().is_some() || self.sentence.has("it") && !memory.shown().is_empty();
        let is_about_terms =
            self.sentence.topics().iter().any(|topic| is_listed("returns refund delivery warranty damaged", topic));
        for guess in &mut guesses {
            guess.probability *= match guess.intent {
                Intent::Question if has_subject && self.sentence.has("it") => 6.0,
                Intent::Question if has_subject => 3.0,
                Intent::Question if self.mentions.iter().all(|mention| mention.kind == Kind::Description) => 0.5,
                Intent::Refine | Intent::More | Intent::Rank
                    if memory.shown().is_empty() && memory.search.is_none() =>
                {
                    0.5
                }
                Intent::Shop | Intent::Order | Intent::Complaint if is_about_terms => 3.0,
                Intent::Quantity | Intent::Swap | Intent::Remove if !memory.cart.is_empty() => 2.0,
                Intent::Quantity | Intent::Swap | Intent::Regret
                    if memory.chosen.is_empty() && memory.note.awaits.is_none() =>
                {
                    0.5
                }
                Intent::Yes | Intent::No if memory.note.awaits.is_some() => 2.0,
                _ => 1.0,
            };
        }
        let sum: f32 = guesses.iter().map(|guess| guess.probability).sum();
        guesses.iter_mut().for_each(|guess| guess.probability /= sum);
        guesses.sort_by(|one, other| other.probability.total_cmp(&one.probability));
        Ok(guesses)
    }

    /// One of its mentions, as if it were the only one.
    pub fn target(&self, mention: &Mention<'a>) -> Target<'a> {
        let words = self.sentence.with(vec![(mention.words.clone(), ANY_PRODUCT)]);
        Target { hits: mention.hits.clone(), words, is_doubtful: false }
    }

    /// The products that it mentions, each with its own clauses: "the Squall in navy M" and "the Harbour in L".
    pub fn targets(&self) -> Vec<Target<'a>> {
        let sentence = &self.sentence;
        let clauses = sentence.clauses(&Vec::from_iter(self.mentions.iter().map(|mention| mention.words.clone())));
        let clause_of = |mention: &Mention| clauses.iter().rfind(|clause| clause.start <= mention.words.start);
        let mut mentions = Vec::from_iter(&self.mentions);
        // In "add the Squall for hiking", the second word that fits a product is no second product.
        mentions.retain(|mention| {
            let mut others = self.mentions.iter().filter(|other| clause_of(other) == clause_of(mention));
            mention.kind != Kind::Description
                || others.all(|other| other.kind == Kind::Description && other.words.start >= mention.words.start)
        });
        let cut = |before: &Mention, mention: &Mention| {
            let clause = clause_of(mention).map(|clause| clause.start);
            clause.filter(|start| *start >= before.words.end).unwrap_or(mention.words.start)
        };
        let targets = mentions.iter().map(|mention| {
            let before = mentions.iter().rfind(|other| other.words.end <= mention.words.start);
            let after = mentions.iter().find(|other| other.words.start >= mention.words.end);
            let start = before.map_or(0, |before| cut(before, mention));
            let end = after.map_or(sentence.words.len(), |after| cut(mention, after));
            let outside = [0..start, end..sentence.words.len()].into_iter().filter(|words| !words.is_empty());
            let changes = outside.map(|words| (words, "")).chain([(mention.words.clone(), ANY_PRODUCT)]);
            let choices = facts::choices_of(&mention.hits);
            let labels = options::named(sentence, &choices);
            let is_more = |at: usize| {
                sentence.is_content(at)
                    && sentence.words[at].shape == Shape::Word
                    && labels.iter().all(|label| !label.words.contains(&at))
            };
            let is_doubtful = mention.kind == Kind::Description && is_more(mention.words.end);
            Target { hits: mention.hits.clone(), words: sentence.with(changes.collect()), is_doubtful }
        });
        targets.collect()
    }
}

impl Target<'_> {
    /// The words that say something other than which product or option is meant.
    pub fn content(&self) -> Vec<String> {
        let choices = facts::choices_of(&self.hits);
        let labels = options::named(&self.words, &choices).into_iter().map(|named| named.words);
        let rest = self.words.without(labels.chain(options::usual(&self.words)));
        rest.content().into_iter().map(str::to_owned).collect()
    }
}
