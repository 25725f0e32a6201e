//! What reading a source gives: the catalog, and what was left out of it.

use std::fmt;

use aisle_api::catalog::{self as api, Report, Source};
use anyhow::{Result, bail};
use serde::{Serialize, Serializer};

use crate::Contents;

pub(super) const UNPUBLISHED: &str = "is not published";
const MAX_REPORTED: usize = 200;

pub struct Import {
    pub contents: Contents,
    /// In the source's order.
    pub skipped: Vec<Skipped>,
}

/// A row or a product that was left out or changed, with the reason.
#[derive(Debug, PartialEq, Serialize)]
pub struct Skipped {
    #[serde(rename = "where")]
    pub place: Place,
    pub why: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Line(usize),
    /// A product's position, counted from 1, in a source without meaningful line numbers.
    Product(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(line) => write!(out, "line {line}"),
            Self::Product(number) => write!(out, "product {number}"),
        }
    }
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Skipped {
    /// Whether the product was skipped because the merchant has not published it, which needs no fix.
    pub fn is_unpublished(&self) -> bool {
        self.why.ends_with(UNPUBLISHED)
    }
}

impl Import {
    #[must_use]
    pub fn described(mut self, describe: impl FnOnce(&mut Source)) -> Self {
        self.contents.source.as_mut().map(describe);
        self
    }

    pub fn source(&self) -> &Source {
        self.contents.source.as_ref().expect("an import has a source")
    }

    /// The shop's home page, if it was given or a live source tells it. A feed's own host is often not the shop's.
    pub fn shop_address(&self) -> Option<String> {
        let source = self.source();
        if !source.shop_url.is_empty() {
            return Some(source.shop_url.clone());
        }
        let mut pages = self.contents.products.iter().filter(|_| source.is_live);
        Some(pages.find_map(|product| url::Url::parse(&product.url).ok())?.join("/").ok()?.into())
    }

    pub fn report(&self) -> Report {
        let Self { contents, skipped } = self;
        let problems = skipped.iter().filter(|skipped| !skipped.is_unpublished());
        let listed = |skipped: &Skipped| api::Skipped { place: skipped.place.to_string(), why: skipped.why.clone() };
        Report {
            format: self.source().format,
            products: contents.products.len(),
            variants: contents.variant_count(),
            currency: contents.currency.clone(),
            cart: contents.ids,
            view_only: contents.products.iter().filter(|product| !product.can_add_to_cart).count(),
            unpublished: skipped.len() - problems.clone().count(),
            problems: problems.clone().count(),
            skipped: problems.take(MAX_REPORTED).map(listed).collect(),
        }
    }

    /// Sorts the skipped rows, and fails if there are no products, since an empty catalog is always a mistake.
    pub(super) fn checked(mut self) -> Result<Self> {
        self.skipped.sort_by_key(|skipped| skipped.place);
        if self.contents.products.is_empty() {
            match self.skipped.iter().find(|skipped| !skipped.is_unpublished()).or(self.skipped.first()) {
                Some(Skipped { place, why }) => bail!("it has no product to show. At {place}, {why}"),
                None => bail!("it has no products"),
            }
        }
        Ok(self)
    }
}
