//! Collects a list page by page. It fails on any sign that a product was missed, since keeping the old catalog is
//! better than storing an incomplete one.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::import::json::Entries;

const MAX_PRODUCTS: usize = 1_000_000;

pub struct Pages<T> {
    pub entries: Entries<T>,
    /// The page to ask for next, from 1.
    pub number: usize,
    id_of: fn(&T) -> &str,
    seen: HashSet<String>,
    total: Option<usize>,
    progress: ProgressBar,
}

impl<T: DeserializeOwned> Pages<T> {
    pub fn new(id_of: fn(&T) -> &str, progress: ProgressBar) -> Self {
        Self { entries: Entries::new(), number: 1, id_of, seen: HashSet::new(), total: None, progress }
    }

    /// Whether another page follows. With no `total`, the list ends at an empty page.
    pub fn add(&mut self, products: &[&RawValue], total: Option<usize>) -> Result<bool> {
        let (number, known) = (self.number, self.entries.items.len());
        ensure!(number == 1 || total == self.total, "the shop's products changed while they were read. Try again");
        products.iter().for_each(|product| self.entries.push(product));
        let added = &self.entries.items[known..];
        ensure!(added.is_empty() == products.is_empty(), "no product on page {number} can be read");
        for (_, item) in added {
            let is_new = self.seen.insert((self.id_of)(item).to_owned());
            ensure!(is_new, "page {number} repeats a product, so others may be missing. Try again");
        }
        let count = self.entries.count();
        ensure!(
            total.unwrap_or(count) <= MAX_PRODUCTS,
            "the shop lists more than the limit of {MAX_PRODUCTS} products"
        );
        (self.number, self.total) = (number + 1, total);
        self.progress.set_position(count as u64);
        let Some(total) = total else { return Ok(!products.is_empty()) };
        self.progress.set_length(total as u64);
        ensure!(count >= total || !products.is_empty(), "the shop counts {total} products, but lists only {count}");
        Ok(count < total)
    }
}
