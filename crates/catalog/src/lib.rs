//! What the shop sells: read from a source, held in memory, and searched.

mod boilerplate;
pub mod comparison;
mod contents;
mod details;
mod fields;
pub mod import;

pub mod links;
mod product;

mod sales;
mod search;

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, PoisonError},
};

pub use aisle_api::catalog::{CartIds, Tally};
use aisle_api::{
    catalog::Source,
    search::{Placement, Placements, Synonyms},
};
pub use aisle_language::text;
use aisle_language::{
    model::{Model, Vector},
    search::Meaning,
};
use aisle_protocol::Variant;
use anyhow::ensure;
use boilerplate::Boilerplate;
pub use contents::Contents;
pub use details::Details;
pub use fields::{Field, Stock, option_key, tally};
pub use product::{Hit, Product};
pub use sales::Sale;
use search::{Asker, Index, Rules};
pub use search::{Correction, Filter, Found, OptionFilter, Search, Sort};

/// One generation of a shop's products. They never change: an import makes another.
pub struct Catalog {
    contents: Contents,
    by_id: HashMap<String, usize>,
    by_handle: HashMap<String, usize>,
    by_variant_id: HashMap<String, usize>,
    everything: Stock,
    in_stock: Stock,
    boilerplate: Boilerplate,
    index: Index,
}

impl Catalog {
    /// Builds the search index, which takes seconds for a large catalog.
    pub fn new(contents: Contents) -> anyhow::Result<Self> {
        let products = &contents.products;
        let (mut by_id, mut by_handle, mut by_variant_id) = (HashMap::new(), HashMap::new(), HashMap::new());
        for (position, product) in products.iter().enumerate() {
            ensure!(!product.variants.is_empty(), "the product {} has no variant", product.id);
            by_id.insert(product.id.clone(), position);
            by_handle.insert(product.handle.clone(), position);
            by_variant_id.extend(product.variants.iter().map(|variant| (variant.id.clone(), position)));
        }
        let (everything, in_stock) = (Stock::count(products, |_| true), Stock::count(products, Variant::is_available));
        let boilerplate = Boilerplate::find(products);
        let index = Index::build(products, &boilerplate);
        Ok(Self { contents, by_id, by_handle, by_variant_id, everything, in_stock, boilerplate, index })
    }

    pub fn empty() -> Arc<Self> {
        static EMPTY: LazyLock<Arc<Catalog>> =
            LazyLock::new(|| Catalog::new(Contents::default()).expect("an index of nothing cannot fail").into());
        EMPTY.clone()
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    pub fn currency(&self) -> &str {
        &self.contents.currency
    }

    pub fn ids(&self) -> CartIds {
        self.contents.ids
    }

    pub fn source(&self) -> Option<&Source> {
        self.contents.source.as_ref()
    }

    /// Every product, in the source's order. Slice it for a page.
    pub fn products(&self) -> &[Product] {
        &self.contents.products
    }

    pub fn by_id(&self, id: &str) -> Option<&Product> {
        Some(&self.products()[*self.by_id.get(id)?])
    }

    pub fn by_handle(&self, handle: &str) -> Option<&Product> {
        Some(&self.products()[*self.by_handle.get(handle)?])
    }

    pub fn by_variant_id(&self, id: &str) -> Option<(&Product, &Variant)> {
        let product = &self.products()[*self.by_variant_id.get(id)?];
        Some((product, product.variant(id)?))
    }

    /// By a product's id, or else a variant's.
    pub fn look_up(&self, id: &str) -> Option<Hit<'_>> {
        let by_variant = || self.by_variant_id(id).map(|(product, variant)| Hit { product, variant });
        self.by_id(id).map(|product| Hit::new(product, None)).or_else(by_variant)
    }

    /// Gives every match. `search_page` is quicker.
    pub fn search(&self, search: &Search) -> anyhow::Result<Found<'_>> {
        self.search_page(search, 0, usize::MAX)
    }

    pub fn search_page(&self, search: &Search, offset: usize, limit: usize) -> anyhow::Result<Found<'_>> {
        Ok(search::run(&self.index, self.products(), search, offset..offset.saturating_add(limit), Asker::Shopper))
    }

    /// The merchant's search. What a shopper would not be shown follows what they would, and each hit has its reason.
    pub fn explain_search(&self, search: &Search, offset: usize, limit: usize) -> Found<'_> {
        search::run(&self.index, self.products(), search, offset..offset.saturating_add(limit), Asker::Merchant)
    }

    /// Applies the merchant's settings to every later search.
    pub fn set_search_rules(&self, synonyms: Synonyms, placements: Placements) {
        let saved = (synonyms, placements);
        if self.index.rules().saved != saved {
            let rules = Rules::new(saved, self).into();
            *self.index.rules.write().unwrap_or_else(PoisonError::into_inner) = rules;
        }
    }

    /// Until it has been given its vectors, it is searched by words alone.
    pub fn lacks_meaning(&self) -> bool {
        self.index.meaning.get().is_none() && !self.products().is_empty()
    }

    pub fn texts_to_embed(&self) -> Box<dyn Iterator<Item = String> + Send + '_> {
        let summaries = self.products().iter().map(|product| search::summary(product, &self.boilerplate));
        Box::new(summaries.chain(self.index.words.labels()))
    }

    /// `vectors` has one for each of [`Self::texts_to_embed`]. A model's first use blocks for a second or so.
    pub fn set_meaning(&self, model: Arc<Model>, vectors: Vec<Vector>) -> anyhow::Result<()> {
        _ = self.index.meaning.set(Meaning::new(model, vectors, self.products().iter().map(|_| 1))?);
        Ok(())
    }

    /// The products that a sentence may be naming, the likeliest first. None is one that the merchant has hidden.
    pub fn named_in(&self, text: &str, limit: usize) -> Vec<&Product> {
        let (rules, named) = (self.index.rules(), self.index.words.named_in(text, limit));
        let shown = named.into_iter().filter(|position| rules.placement(*position) != Placement::Hidden);
        shown.map(|position| &self.products()[position as usize]).collect()
    }

    pub fn stock(&self, has_sold_out: bool) -> &Stock {
        if has_sold_out { &self.everything } else { &self.in_stock }
    }

    /// The fields that have values in this catalog.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.everything.values.iter().map(|(field, _)| field)
    }

    /// A field's values, the commonest first.
    pub fn values(&self, field: &Field) -> &[Tally] {
        self.everything.values(field)
    }

    /// The lines of a product's description, without those that the shop puts on many products.
    pub fn own_description<'a>(&'a self, product: &'a Product) -> impl Iterator<Item = &'a str> {
        self.boilerplate.strip(&product.description)
    }
}
