//! What search keeps of a catalog. A document's number is its product's position.

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock, PoisonError, RwLock},
};

use aisle_language::{
    Languages,
    search::{self, Builder, Document, Meaning},
    text::lower,
};

use super::{offers::Offers, rules::Rules};
use crate::{Product, boilerplate::Boilerplate};

/// The rest of a long description is size charts and small print.
const MAX_DESCRIPTION_LINES: usize = 40;
/// Enough products to tell the catalog's languages by.
const LANGUAGE_SAMPLE: usize = 48;
/// The model reads no further.
const MAX_SUMMARY_BYTES: usize = 500;
const MAX_SUMMARY_TAGS: usize = 8;

pub struct Index {
    pub(crate) words: search::Index,
    pub(crate) meaning: OnceLock<Meaning>,
    pub(crate) rules: RwLock<Arc<Rules>>,
    pub(super) offers: Offers,
    /// What is added to each product's score. It is small, and decides only among equals.
    pub(super) standings: Vec<f32>,
}

impl Index {
    pub fn build(products: &[Product], boilerplate: &Boilerplate) -> Self {
        let sample = products.iter().step_by(products.len() / LANGUAGE_SAMPLE + 1);
        let sample = sample
            .flat_map(|product| [&*product.title].into_iter().chain(boilerplate.strip(&product.description).next()));
        let mut words = Builder::for_products(Languages::detect(sample));
        products.iter().for_each(|product| words.add(&document(product, boilerplate)));
        Self {
            words: words.finish(),
            meaning: OnceLock::new(),
            rules: RwLock::default(),
            offers: Offers::of(products),
            standings: products.iter().map(standing).collect(),
        }
    }

    pub(crate) fn rules(&self) -> Arc<Rules> {
        self.rules.read().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn document<'a>(product: &'a Product, boilerplate: &'a Boilerplate) -> Document<'a> {
    let mut options: Vec<Cow<str>> = Vec::new();
    for variant in &product.variants {
        let labels = variant.options.iter().map(|option| &*option.label);
        // A waist of 32 and a length of 34 are asked for as "32x34".
        let numbers = labels.clone().filter(|label| label.bytes().all(|byte| byte.is_ascii_digit()));
        if numbers.clone().nth(1).is_some() {
            options.push(Vec::from_iter(numbers).join("x").into());
        }
        options.extend(labels.map(Cow::from));
        // Without options, variants are told apart by their titles.
        if variant.options.is_empty() && variant.title != product.title {
            options.push(variant.title.as_str().into());
        }
    }
    options.sort_unstable();
    options.dedup();
    // A notice on many products tells none from another, but a shopper's health may depend on it.
    let notices = boilerplate.notices(&product.description);
    let description = boilerplate.strip(&product.description).take(MAX_DESCRIPTION_LINES);
    Document {
        title: &product.title,
        kind: &product.product_type,
        brand: &product.vendor,
        tags: product.tags.iter().map(String::as_str).collect(),
        options,
        text: description.chain(product.details.attributes.iter().map(String::as_str)).collect(),
        notices: notices.collect(),
        codes: product.details.codes().map(|(_, code)| code).collect(),
    }
}

/// So that one with a single size left does not lead, and one that customers buy and like does.
fn standing(product: &Product) -> f32 {
    let in_stock = product.in_stock().count() as f32 / product.variants.len() as f32;
    let sales = product.details.sales_rank.map_or(0.0, |rank| (rank.max(1) as f32).sqrt().recip());
    0.04 * in_stock + 0.05 * product.details.approval().unwrap_or(0.7) + 0.02 * sales
}

/// What the model reads of a product. Its price and stock are left out, so that they change no vector.
pub fn summary(product: &Product, boilerplate: &Boilerplate) -> String {
    let tags = product.tags[..product.tags.len().min(MAX_SUMMARY_TAGS)].join(", ");
    let description = Vec::from_iter(boilerplate.strip(&product.description).take(8)).join(" ");
    let parts = [&product.title, &product.product_type, &tags, &description].map(String::as_str);
    let summary = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(". ");
    lower(&summary[..summary.floor_char_boundary(MAX_SUMMARY_BYTES)])
}
