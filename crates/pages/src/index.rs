//! The search index of the pages. It is one segment in memory, so a document's id is its entry's position.

use std::{collections::HashMap, sync::Arc};

use aisle_api::pages::{DeclaredProduct, Page, PageKind};
use anyhow::Result;
use tantivy::{
    IndexReader, ReloadPolicy, Searcher, TantivyDocument, Term,
    directory::RamDirectory,
    query::{EnableScoring, Query, TermQuery},
    schema::{Field, IndexRecordOption, Schema, TextFieldIndexing, TextOptions},
};

use crate::{
    address::PageKey,
    words::{Asked, terms},
};

/// Only the size of the writer's first hash table follows from this.
const WRITER_BUDGET_BYTES: usize = 15_000_000;
const TITLE: Field = Field::from_field_id(0);
const TEXT: Field = Field::from_field_id(1);
const TITLE_WEIGHT: f32 = 2.0;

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
    searcher: Option<Searcher>,
    entries: Vec<IndexedPage>,
    by_path: HashMap<Arc<str>, usize>,
    by_product_number: HashMap<String, usize>,
    pub has_products: bool,
}

impl Index {
    pub fn build(pages: impl Iterator<Item = Result<(PageKey, Page)>>) -> Result<Self> {
        let mut schema = Schema::builder();
        let indexing = TextFieldIndexing::default().set_index_option(IndexRecordOption::WithFreqs);
        let options = TextOptions::default().set_indexing_options(indexing.set_tokenizer("whitespace"));
        schema.add_text_field("title", options.clone());
        schema.add_text_field("text", options);
        let builder = tantivy::Index::builder().schema(schema.build());
        let mut writer = builder.single_segment_index_writer(RamDirectory::create(), WRITER_BUDGET_BYTES)?;
        let mut index = Self::default();
        for page in pages {
            let (path, mut page) = page?;
            // Reviews are opinions, and are read only on request.
            page.reviews.clear();
            let mut document = TantivyDocument::new();
            document.add_text(TITLE, terms(&page.title).join(" "));
            document.add_text(TEXT, terms(&page.text()).join(" "));
            writer.add_document(document)?;
            index.enter(path.into(), page);
        }
        let reader: IndexReader = writer.finalize()?.reader_builder().reload_policy(ReloadPolicy::Manual).try_into()?;
        Ok(Self { searcher: Some(reader.searcher()), ..index })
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

    pub fn search(&self, wanted: &Wanted) -> Result<Vec<(Group, &IndexedPage)>> {
        let matches = self.matches(wanted.asked)?;
        let Asked { words, references, .. } = *wanted.asked;
        let group = |found: u32| match found & references {
            _ if found & words == words => Group::EveryWord,
            0 => Group::SomeWord,
            some if some == references => Group::EveryReference,
            _ => Group::SomeReference,
        };
        let best = |language: &str| {
            let mut best: Vec<(Group, f32, &IndexedPage)> = Vec::with_capacity(wanted.limit + 1);
            for (&(found, score), entry) in matches.iter().zip(&self.entries).filter(|((found, _), _)| *found != 0) {
                let rank = (group(found), -score);
                let is_ahead = |(group, score, _): &(Group, f32, &IndexedPage)| (*group, *score) <= rank;
                if best.len() == wanted.limit && best.last().is_some_and(is_ahead) {
                    continue;
                }
                // A page that does not say its language may be in any.
                let speaks = language.is_empty() || entry.language.is_empty() || *entry.language == *language;
                if speaks && (wanted.kinds.is_empty() || wanted.kinds.contains(&entry.kind)) {
                    best.insert(best.partition_point(is_ahead), (rank.0, rank.1, entry));
                    best.truncate(wanted.limit);
                }
            }
            best
        };
        let found = Some(best(wanted.language)).filter(|found| !found.is_empty()).unwrap_or_else(|| best(""));
        Ok(found.into_iter().map(|(group, _, entry)| (group, entry)).collect())
    }

    /// For each page, the bits of the terms that it has, and its BM25 score.
    fn matches(&self, asked: &Asked) -> Result<Vec<(u32, f32)>> {
        let mut matches = vec![(0, 0.0); self.entries.len()];
        let Some(searcher) = &self.searcher else { return Ok(matches) };
        for (bit, term) in asked.terms.iter().enumerate() {
            for (field, boost) in [(TITLE, TITLE_WEIGHT), (TEXT, 1.0)] {
                let query = TermQuery::new(Term::from_field_text(field, term), IndexRecordOption::WithFreqs);
                let weight = query.weight(EnableScoring::enabled_from_searcher(searcher))?;
                for segment in searcher.segment_readers() {
                    weight.for_each(segment, &mut |document, score| {
                        let (found, total) = &mut matches[document as usize];
                        (*found, *total) = (*found | 1 << bit, *total + boost * score);
                    })?;
                }
            }
        }
        Ok(matches)
    }
}
