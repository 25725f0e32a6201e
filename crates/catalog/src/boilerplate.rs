//! Notices that a shop repeats in many descriptions. They do not distinguish products, so search and card texts leave
//! them out. They stay in the description, since they may be warnings.

use std::collections::{HashMap, HashSet};

use crate::Product;

/// Lines are compared by their start, since a notice often ends in a brand or a link.
const OPENING_CHARS: usize = 40;
const MIN_REPEATS: usize = 5;

pub struct Boilerplate(HashSet<String>);

impl Boilerplate {
    /// Finds the lines that a quarter of the products share.
    pub fn find(products: &[Product]) -> Self {
        let mut counts = HashMap::<&str, usize>::new();
        for line in products.iter().flat_map(|product| product.description.lines()) {
            *counts.entry(opening(line)).or_default() += 1;
        }
        let threshold = MIN_REPEATS.max(products.len() / 4);
        Self(counts.into_iter().filter(|(_, count)| *count >= threshold).map(|(line, _)| line.to_owned()).collect())
    }

    pub fn strip<'a>(&'a self, description: &'a str) -> impl Iterator<Item = &'a str> {
        description.lines().filter(|line| !self.0.contains(opening(line)))
    }

    /// The lines that `strip` leaves out.
    pub fn notices<'a>(&'a self, description: &'a str) -> impl Iterator<Item = &'a str> {
        description.lines().filter(|line| self.0.contains(opening(line)))
    }
}

fn opening(line: &str) -> &str {
    line.char_indices().nth(OPENING_CHARS).map_or(line, |(end, _)| &line[..end])
}
