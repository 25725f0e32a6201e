//! The documents that a sentence may be naming, whatever else it says.

use foldhash::HashMap;

use super::{
    Index,
    matches::{Place, Places},
    rank::best,
};
use crate::{
    text::lower,
    tokens::{self, Shape, tokens},
};

const MAX_WORDS: usize = 48;

impl Index {
    /// Those with the most and the rarest of its words in their titles or kinds, and of those the shortest titles.
    pub fn named_in(&self, text: &str, limit: usize) -> Vec<u32> {
        let (text, mut scores) = (lower(text), HashMap::<u32, f32>::default());
        let words = tokens(&text).into_iter().flat_map(|token| match token.shape {
            Shape::Run => tokens::pairs(&tokens::letters(&token.text)).collect(),
            _ => vec![token.text.into_owned()],
        });
        for word in words.take(MAX_WORDS) {
            let named = self.forms_of(&word).only_in(Places::of(&[Place::Title, Place::Kind])).0;
            let rarity = (1.0 + self.len() as f32 / named.len() as f32).ln();
            named.iter().for_each(|found| *scores.entry(found.document).or_default() += rarity);
        }
        let mut scores = Vec::from_iter(scores);
        scores.sort_unstable_by_key(|(document, _)| *document);
        let key = |&(document, score): &(u32, f32)| score - self.title(document).len() as f32 / 100.0;
        best(&scores, limit, key).into_iter().map(|at| scores[at].0).collect()
    }
}
