//! Works out which products a shopper means: by position in a list, by pronoun, by colour or by name.

use aisle_catalog::{Catalog, Hit, Product, Search, Sort, text};
use anyhow::Result;

use super::{ProductRequest, Words, words::number};
use crate::rules::memory::Memory;

const ORDINALS: [&str; 8] =
    ["first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th", "sixth|6th", "seventh|7th", "eighth|8th"];
const SEPARATORS: &str = "and with vs versus or to against ,";
const EVERY_ONE: &str = "them|these|those|both|all|they";
/// Enough to find a name among products that share its words.
const NAME_CANDIDATES: usize = 200;

pub enum Referent<'a> {
    Products(Vec<Hit<'a>>),
    /// Words that name no single product, such as "helmets". They can still be searched for.
    Unknown(Words),
    /// "It" or "the ninth one", when no product shown fits.
    Unclear,
}

pub struct Reference<'a, 'm> {
    pub catalog: &'a Catalog,
    pub memory: &'m Memory<'a>,
}

impl<'a> Reference<'a, '_> {
    /// Several products, as in "the first and the Courier".
    pub fn all(&self, words: &Words) -> Result<Referent<'a>> {
        if let Some(hit) = self.by_title(words)? {
            return Ok(Referent::Products(vec![hit]));
        }
        let is_separator = |word: &String| text::is_listed(SEPARATORS, word);
        let pieces: Vec<_> = words.split(is_separator).filter(|piece| !piece.is_empty()).map(Words::from).collect();
        // A title can hold an "and" of its own.
        if pieces.len() > 1
            && let Some(hit) = self.by_name(&self.name_in(words))?
            && Words::new(&hit.product.title).iter().any(is_separator)
        {
            return Ok(Referent::Products(vec![hit]));
        }
        let mut hits = Vec::<Hit>::new();
        for piece in &pieces {
            let names_nothing =
                self.name_in(piece).is_empty() && !piece.has("it|this|that|one") && !piece.has(EVERY_ONE);
            match self.one(piece)? {
                _ if names_nothing && pieces.len() > 1 => {}
                Referent::Products(found) => {
                    let new: Vec<_> = found.into_iter().filter(|hit| !is_among(hit, &hits)).collect();
                    hits.extend(new);
                }
                unresolved => return Ok(unresolved),
            }
        }
        if hits.is_empty() { self.one(&Words::default()) } else { Ok(Referent::Products(hits)) }
    }

    /// What one phrase means, which can still be several products: "the first two".
    pub fn one(&self, words: &Words) -> Result<Referent<'a>> {
        let (name, mut rest) = (self.name_in(words), words.clone());
        let hits = match self.by_position(&mut rest) {
            // "The first mug" is a position, but "the First Light bundle" is a name.
            Some(placed) => {
                let rest = text::stems(&self.name_in(&rest).join(" "));
                let fits = placed.first().is_some_and(|hit| is_described_by(hit.product, &rest));
                if fits { placed } else { self.by_name(&name)?.map_or(placed, |hit| vec![hit]) }
            }
            None if name.is_empty() => self.by_pronoun(words),
            None => match self.by_name(&name)? {
                Some(hit) => vec![hit],
                None => return Ok(Referent::Unknown(words.clone())),
            },
        };
        Ok(if hits.is_empty() { Referent::Unclear } else { Referent::Products(hits) })
    }

    /// The product that a question is about, and the rest of the question: "is the Squall waterproof?"
    pub fn subject(&self, words: &Words) -> Result<Option<(Hit<'a>, Vec<String>)>> {
        let mut rest = words.clone();
        if let Some(hits) = self.by_position(&mut rest) {
            return Ok(hits.first().map(|&hit| (hit, self.name_in(&rest))));
        }
        let content = self.name_in(words);
        if words.has("it|its|this|that one|they") || content.is_empty() {
            return Ok(self.memory.focus.map(|hit| (hit, content)));
        }
        for length in (1..=content.len().min(6)).rev() {
            for start in [0, content.len() - length] {
                if let Some(hit) = self.by_name(&content[start..start + length])? {
                    let name = text::stems(&format!("{} {}", hit.product.title, hit.product.product_type));
                    let is_topic = |word: &&String| !text::stems(word).iter().all(|stem| name.contains(stem));
                    let named = &content[start..start + length];
                    let is_typo =
                        |word: &&String| named.contains(word) && !is_described_by(hit.product, &text::stems(word));
                    return Ok(Some((
                        hit,
                        content.iter().filter(is_topic).filter(|word| !is_typo(word)).cloned().collect(),
                    )));
                }
            }
        }
        Ok(None)
    }

    /// The products at the named positions. `None` if no position is named, and empty if nothing is at that position.
    pub fn by_position(&self, words: &mut Words) -> Option<Vec<Hit<'a>>> {
        let shown = self.memory.shown();
        let places = if let Some(cue) = words.find("first|top|last|all|these|those")
            && let Some(count) = number(words.at(cue.end)).filter(|&count| count > 1)
        {
            let count = count.min(self.memory.carousel.len().max(shown.len()));
            let start = if words.at(cue.start) == "last" { shown.len().saturating_sub(count) } else { 0 };
            words.remove(cue.start..cue.end + 1);
            start..start + count
        } else if words.take("last") {
            shown.len().saturating_sub(1)..shown.len()
        } else if words.take("your pick|your choice|the pick") {
            return Some(self.memory.pick.into_iter().collect());
        } else {
            let place = ORDINALS.iter().position(|ordinal| words.take(ordinal)).or_else(|| take_numbered(words))?;
            place..place + 1
        };
        // After "compare the first two", "the third" still refers to the carousel.
        let list = if places.end <= shown.len() { shown } else { &self.memory.carousel };
        Some(list.get(places).into_iter().flatten().flatten().copied().collect())
    }

    /// "It", "them", "the cheapest", "the blue one".
    fn by_pronoun(&self, words: &Words) -> Vec<Hit<'a>> {
        let shown = self.memory.shown().iter().flatten().copied();
        let Search { filter, sort, .. } = ProductRequest::read(words.clone(), self.catalog).search;
        if sort == Sort::PriceAscending || words.has("cheaper") {
            return shown.min_by_key(Hit::price).into_iter().collect();
        }
        if sort == Sort::PriceDescending {
            return shown.max_by_key(Hit::price).into_iter().collect();
        }
        if words.has(EVERY_ONE) && !self.memory.is_on_detail {
            return shown.collect();
        }
        let mut sieve = filter.sieve();
        let fitting: Vec<_> = shown.filter_map(|hit| sieve.best(hit.product)).collect();
        self.memory.focus.or(if let [only] = fitting[..] { Some(only) } else { None }).into_iter().collect()
    }

    fn name_in(&self, words: &Words) -> Vec<String> {
        let mut words = words.clone();
        words.take("cheaper");
        let query = Words::new(&ProductRequest::read(words, self.catalog).search.query);
        query.content().into_iter().map(str::to_owned).collect()
    }

    /// Matches an exact title, so that colours, numbers and "and" within it are not read as filters or separators.
    fn by_title(&self, words: &Words) -> Result<Option<Hit<'a>>> {
        let content = words.content();
        if content.is_empty() {
            return Ok(None);
        }
        let found = self.catalog.search(&Search::of(&content.join(" ")))?;
        let is_titled = |hit: &Hit| Words::new(&hit.product.title).content() == content;
        Ok(found.hits.into_iter().take(NAME_CANDIDATES).find(is_titled))
    }

    /// The one product that these words name, looking first among those shown.
    fn by_name(&self, name: &[String]) -> Result<Option<Hit<'a>>> {
        let is_place =
            |word: &String| number(word).is_some() || ORDINALS.iter().any(|of| of.split('|').any(|of| of == word));
        if name.iter().all(is_place) {
            return Ok(None);
        }
        let found = self.catalog.search(&Search::of(&name.join(" ")))?;
        let mended = name.iter().map(|word| {
            found.corrections.iter().find(|correction| correction.typed == *word).map_or(word, |found| &found.read_as)
        });
        let stems: Vec<_> = mended.flat_map(|word| text::stems(word)).collect();
        let on_show: Vec<_> = self.memory.carousel.iter().chain(&self.memory.comparison).flatten().copied().collect();
        let in_catalog = &found.hits[..found.hits.len().min(NAME_CANDIDATES)];

        let everywhere = || on_show.iter().chain(in_catalog).filter(|hit| is_named_by(hit.product, &stems));
        let is_whole_title = |hit: &&Hit| text::stems(&hit.product.title).iter().all(|stem| stems.contains(stem));
        let whole = everywhere().filter(is_whole_title).min_by_key(|hit| usize::MAX - hit.product.title.len());
        Ok(whole.copied().or_else(|| only(&on_show, &stems)).or_else(|| only(in_catalog, &stems)))
    }
}

/// "Number 2", "#2", or a number and nothing else.
fn take_numbered(words: &mut Words) -> Option<usize> {
    let used = match (words.find("number|#|option"), &words.content()[..]) {
        (Some(cue), _) => cue.start..cue.end + 1,
        (None, &[only]) if !words.has("size|in|$|under|over") => words.find(only)?,
        _ => return None,
    };
    let place = number(words.at(used.end - 1)).filter(|&place| place <= ORDINALS.len())?.checked_sub(1)?;
    words.remove(used);
    Some(place)
}

/// Whether the words name a product, as "Echo bike" names the Echo: the first is in its title, and all of them describe
/// it.
fn is_named_by(product: &Product, stems: &[String]) -> bool {
    stems.first().is_some_and(|stem| text::stems(&product.title).contains(stem)) && is_described_by(product, stems)
}

fn is_described_by(product: &Product, stems: &[String]) -> bool {
    let Product { title, product_type, vendor, tags, .. } = product;
    let labels = text::stems(&format!("{title} {product_type} {vendor} {}", tags.join(" ")));
    stems.iter().all(|stem| labels.contains(stem))
}

fn only<'a>(hits: &[Hit<'a>], stems: &[String]) -> Option<Hit<'a>> {
    let mut named = hits.iter().filter(|hit| is_named_by(hit.product, stems));
    let first = *named.next()?;
    named.all(|other| other.product.id == first.product.id).then_some(first)
}

fn is_among(hit: &Hit, hits: &[Hit]) -> bool {
    hits.iter().any(|other| other.product.id == hit.product.id)
}
