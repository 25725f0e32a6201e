//! Finds the products that a message points at: by name, by description, or by their place in a list.

use std::ops::Range;

use aisle_catalog::{Catalog, Hit};
use aisle_language::tokens::Shape;

use super::sentence::{Sentence, overlap};
use crate::built_in::{
    memory::Memory,
    words::{are_alike, texts},
};

/// How many of the catalog's products are compared with the message.
const CANDIDATES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A whole title, or the start of only one.
    Name,
    /// Other words of a title or a type, such as "the mug".
    Description,
    /// "The second one".
    Place,
}

pub struct Mention<'a> {
    pub words: Range<usize>,
    pub kind: Kind,
    /// The products that fit. Empty for a place that no list has.
    pub hits: Vec<Hit<'a>>,
}

impl Mention<'_> {
    /// Whether it ends with the word for the thing, as "power bank" does and "hiking" does not.
    pub fn is_noun(&self, sentence: &Sentence) -> bool {
        let last = &sentence.words[self.words.end - 1].text;
        let ends = |name: &String| texts(name).last().is_some_and(|own| are_alike(own, last));
        self.kind == Kind::Description
            && self.hits.iter().any(|hit| ends(&hit.product.title) || ends(&hit.product.product_type))
    }
}

struct Candidate<'a> {
    hit: Hit<'a>,
    /// Which group of the products at hand it is in. The rest of the catalog comes last.
    distance: usize,
    title: Vec<String>,
    kind: Vec<String>,
    tags: Vec<String>,
}

/// In the order of the message.
pub fn find<'a>(sentence: &Sentence, catalog: &'a Catalog, memory: &Memory<'a>) -> Vec<Mention<'a>> {
    let mut mentions = by_words(sentence, catalog, memory);
    let names = Vec::from_iter(mentions.iter().filter(|it| it.kind == Kind::Name).map(|name| name.words.clone()));
    let mut places = by_place(sentence, memory);
    places.retain(|place| names.iter().all(|name| !overlap(name, &place.words)));
    // "On second thoughts, remove it".
    places.retain(|place| !(sentence.has("it") && place.hits.is_empty()));
    // "The first mug" and "the Squall jacket" are one mention each.
    let exact = Vec::from_iter(names.into_iter().chain(places.iter().map(|place| place.words.clone())));
    mentions.retain(|Mention { words, kind, .. }| {
        *kind == Kind::Name || exact.iter().all(|exact| exact.end < words.start || words.end < exact.start)
    });
    mentions.extend(places);
    mentions.sort_by_key(|mention| mention.words.start);
    mentions
}

fn by_words<'a>(sentence: &Sentence, catalog: &'a Catalog, memory: &Memory<'a>) -> Vec<Mention<'a>> {
    let others = catalog.named_in(&sentence.text, CANDIDATES).into_iter().map(|product| Hit::new(product, None));
    let mut candidates = Vec::<Candidate>::new();
    for (distance, hits) in memory.at_hand(catalog).into_iter().chain([others.collect()]).enumerate() {
        for hit in hits {
            if candidates.iter().all(|known| known.hit.product.id != hit.product.id) {
                let product = hit.product;
                let [title, kind, tags] =
                    [&product.title, &product.product_type, &product.tags.join(" ")].map(|it| texts(it));
                candidates.push(Candidate { hit, distance, title, kind, tags });
            }
        }
    }
    let (mut mentions, mut start) = (Vec::new(), 0);
    while start < sentence.words.len() {
        let fits = Vec::from_iter(candidates.iter().map(|it| (it.fit(sentence, start), it)));
        let (length, is_whole) = fits.iter().map(|(fit, _)| *fit).max().unwrap_or_default();
        let best = Vec::from_iter(fits.iter().filter(|(fit, _)| *fit == (length, is_whole)).map(|(_, it)| *it));
        // In "the Scout Backpack", "the Scout" is not the start of The Scout Kit.
        let goes_further = |it: &Candidate| start + 1 < sentence.words.len() && it.fit(sentence, start + 1).0 >= length;
        if length > 0 && !sentence.is_content(start) && candidates.iter().any(goes_further) {
            start += 1;
            continue;
        }
        if let Some(first) = best.first().filter(|_| length > 0) {
            let starts_only_title = best.len() == 1 && first.title.first() == Some(&sentence.words[start].text);
            // "Wool" is a name in "add the wool", and none in "wool socks".
            let is_alone = length > 1 || !sentence.is_content(start + 1);
            let is_name = is_whole || (starts_only_title && (is_alone || first.has_option(sentence, start + 1)));
            let nearest = best.iter().filter(|it| it.distance == first.distance).map(|it| it.hit);
            let hits = nearest.take(if is_whole { 1 } else { CANDIDATES }).collect();
            mentions.push(Mention {
                words: start..start + length,
                kind: if is_name { Kind::Name } else { Kind::Description },
                hits,
            });
        }
        start += length.max(1);
    }
    mentions
}

impl Candidate<'_> {
    /// How many words from `start` on describe the product, and whether they are its whole title.
    fn fit(&self, sentence: &Sentence, start: usize) -> (usize, bool) {
        let words = &sentence.words[start..];
        let is_in = |list: &[String], at: usize| list.iter().any(|listed| are_alike(listed, &words[at].text));
        let of_title = words.iter().zip(&self.title).take_while(|(word, own)| are_alike(&word.text, own)).count();
        if of_title > 0 && of_title == self.title.len() && (of_title > 1 || sentence.is_content(start)) {
            return (of_title, true);
        }
        let is_named = |at: usize| is_in(&self.title, at) || is_in(&self.kind, at);
        let goes_on = |at: &usize| {
            (*at == 0 || !(words[*at].follows_pause || sentence.is_at(start + at, "and")))
                && (is_named(*at) || (is_in(&self.tags, *at) && sentence.is_content(start + at)))
        };
        let length = (0..words.len()).take_while(goes_on).count().max(of_title);
        let is_telling = |at: usize| sentence.is_content(start + at) && is_named(at);
        let has_number = |at: usize| at > 0 && words[at].shape == Shape::Number;
        let length = (0..length).rfind(|at| is_telling(*at) || has_number(*at)).map_or(0, |last| last + 1);
        let is_colour = sentence.colours().iter().any(|(colour, _)| colour.start == start);
        let has_start = of_title > 1 || (sentence.is_content(start) && (length > 1 || !is_colour));
        let is_enough = (0..length).any(is_telling) && (length > 1 || words[0].shape != Shape::Run);
        (if has_start && is_enough { length } else { 0 }, false)
    }

    fn has_option(&self, sentence: &Sentence, at: usize) -> bool {
        let mut options = self.hit.product.variants.iter().flat_map(|variant| &variant.options);
        sentence.words[at].shape == Shape::Run
            || options.any(|option| texts(&option.label).contains(&sentence.words[at].text))
    }
}

fn by_place<'a>(sentence: &Sentence, memory: &Memory<'a>) -> Vec<Mention<'a>> {
    let (numbers, shown) = (sentence.numbers(), memory.shown());
    let mut places = Vec::new();
    for (words, place) in sentence.values("place") {
        // "The first two", with a particle between in Japanese.
        let is_particle = sentence.words.get(words.end).is_some_and(|word| word.shape == Shape::Run);
        let is_next =
            |count: &&(Range<usize>, f64)| count.0.start == words.end + usize::from(is_particle) && count.1 > 1.0;
        let count = numbers.iter().find(is_next).filter(|_| matches!(place, "1" | "last"));
        let (words, count) =
            count.map_or((words.clone(), 1), |(end, count)| (words.start..end.end, (*count as usize).min(8)));
        let first = place.parse().map_or(shown.len().saturating_sub(count), |place: usize| place - 1);
        places.extend((first..first + count).map(|place| (words.clone(), place)));
    }
    // "Number 2", "1 and 3", or a number and nothing else.
    let is_listed = |words: &Range<usize>| sentence.is_at(words.end, "and") || sentence.follows(words.start, "and");
    let is_list =
        numbers.len() > 1 && numbers.iter().all(|(words, _)| is_listed(words)) && sentence.content().is_empty();
    for (words, number) in &numbers {
        let is_bare = (is_list || sentence.words.len() == 1) && *number <= shown.len() as f64;
        if *number >= 1.0 && (is_bare || sentence.follows(words.start, "numbered")) {
            places.push((words.clone(), *number as usize - 1));
        }
    }
    let mention = |(words, place): (Range<usize>, usize)| {
        // After "compare the first two", "the third" is still the carousel's.
        let hit = shown.get(place).or(memory.carousel.get(place)).copied().flatten();
        Mention { words, kind: Kind::Place, hits: Vec::from_iter(hit) }
    };
    places.into_iter().map(mention).collect()
}
