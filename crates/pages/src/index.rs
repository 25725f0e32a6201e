//! The search index of the pages. A document's number is its entry's position.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use aisle_api::pages::{DeclaredProduct, Page, PageKind};
use aisle_language::search::{self, Builder, Document, Meaning, Query, Ranked, Reading, candidates};
use anyhow::Result;

use crate::{
    address::PageKey,
    words::{Asked, references},
};

/// Of a question and a passage that answers it in other words, or in another language.
const MIN_SIMILARITY: f32 = 0.4;

/// What is known of a page without reading its row.
pub struct IndexedPage {
    pub path: Arc<str>,
    pub kind: PageKind,
    language: Box<str>,
    /// The page's address and its product, if that has a price.
    pub sells: Option<Box<(String, DeclaredProduct)>>,
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    EveryWord,
    EveryReference,
    SomeReference,
    SomeWord,
    /// It has none of the words, and says something like them. Such pages are ranked among those with some word.
    Meaning,
}

pub struct Wanted<'a> {
    pub asked: &'a Asked,
    /// Tried first. May be empty.
    pub language: &'a str,
    /// Empty for all.
    pub kinds: &'a [PageKind],
    pub limit: usize,
}

#[derive(Default)]
pub struct Index {
    words: search::Index,
    pub meaning: OnceLock<Meaning>,
    pub entries: Vec<IndexedPage>,
    by_path: HashMap<Arc<str>, usize>,
    by_product_number: HashMap<String, usize>,
    pub has_products: bool,
}

impl Index {
    pub fn build(pages: impl Iterator<Item = Result<(PageKey, Page)>>) -> Result<Self> {
        let mut words = Builder::for_pages();
        let mut index = Self::default();
        for page in pages {
            let (path, mut page) = page?;
            // Reviews are opinions, and are read only on request.
            page.reviews.clear();
            words.add_language(&page.language);
            let text = page.text();
            let codes = references(&page.title).chain(references(&text)).collect();
            words.add(&Document { title: &page.title, text: text.lines().collect(), codes, ..Document::default() });
            index.enter(path.into(), page);
        }
        Ok(Self { words: words.finish(), ..index })
    }

    fn enter(&mut self, path: Arc<str>, page: Page) {
        let position = self.entries.len();
        self.by_path.insert(path.clone(), position);
        if !page.product_number.is_empty() {
            // Of a product's translations, the main one has the shortest path.
            let first = self.by_product_number.entry(page.product_number).or_insert(position);
            if self.entries.get(*first).is_some_and(|entry| entry.path.len() > path.len()) {
                *first = position;
            }
        }
        let sells = page.product.filter(|product| product.price.is_some()).map(|product| Box::new((page.url, product)));
        self.has_products |= sells.is_some();
        self.entries.push(IndexedPage { path, kind: page.kind, language: page.language.into(), sells });
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn by_path(&self, path: &str) -> Option<&IndexedPage> {
        self.by_path.get(path).map(|&at| &self.entries[at])
    }

    pub fn by_product_number(&self, number: &str) -> Option<&IndexedPage> {
        self.by_product_number.get(number).map(|&at| &self.entries[at])
    }

    pub fn search(&self, wanted: &Wanted) -> Vec<(Group, &IndexedPage)> {
        let query = self.query(wanted.asked);
        let found = candidates(&query, &self.words, self.meaning.get());
        let found =
            found.iter().filter_map(|result| Some((group(&query, result)?, result.score, result.document as usize)));
        let is_its_kind = |at: &usize| wanted.kinds.is_empty() || wanted.kinds.contains(&self.entries[*at].kind);
        let mut found: Vec<_> = found.filter(|(.., at)| is_its_kind(at)).collect();
        // A page that does not say its language may be in any.
        let speaks = |(.., at): &(_, _, usize)| ["", wanted.language].contains(&&*self.entries[*at].language);
        if !wanted.language.is_empty() && found.iter().any(speaks) {
            found.retain(speaks);
        }
        let key = |&(group, score, at): &(Group, f32, usize)| (group.min(Group::SomeWord), !score.to_bits(), at);
        if wanted.limit < found.len() {
            found.select_nth_unstable_by_key(wanted.limit, key);
            found.truncate(wanted.limit);
        }
        found.sort_unstable_by_key(key);
        found.into_iter().map(|(group, _, at)| (group, &self.entries[at])).collect()
    }

    /// Its place among the page's passages. `None` without the model.
    pub fn nearest_passage(&self, path: &str, asked: &Asked) -> Option<usize> {
        self.meaning.get()?.nearest_passage(&self.query(asked), *self.by_path.get(path)? as u32)
    }

    fn query(&self, asked: &Asked) -> Query {
        Query::read(&asked.question, &self.words, Reading { meaning: self.meaning.get(), ..Reading::default() })
    }
}

fn group(query: &Query, result: &Ranked) -> Option<Group> {
    let mut references = query.references_in(result);
    Some(match references.clone().any(|is_held| is_held) {
        _ if query.is_complete(result) => Group::EveryWord,
        true if references.all(|is_held| is_held) => Group::EveryReference,
        true => Group::SomeReference,
        false if result.coverage > 0.0 => Group::SomeWord,
        false => result.similarity.filter(|similarity| *similarity >= MIN_SIMILARITY).map(|_| Group::Meaning)?,
    })
}
