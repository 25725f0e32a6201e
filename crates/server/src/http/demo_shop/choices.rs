//! A product's options as the radio buttons `option1`, `option2` and so on, and the variant that they name.

use std::collections::HashMap;

use aisle_catalog::Product;
use aisle_protocol::Variant;
use minijinja::{Value, context};

/// A query string or a posted form.
pub type Fields = HashMap<String, String>;

pub struct Choices<'a> {
    product: &'a Product,
    /// The option names. Empty if the variants have differing options, in which case they are chosen by title.
    names: Vec<&'a str>,
    chosen: Vec<&'a str>,
}

impl<'a> Choices<'a> {
    /// Reads the chosen options. A missing one is taken from the variant that `fields` names, or else from the default
    /// variant.
    pub fn read(product: &'a Product, fields: &'a Fields) -> Self {
        let names_of = |variant: &'a Variant| variant.options.iter().map(|option| option.name.as_str());
        let start = fields.get("variant").and_then(|id| product.variant(id)).unwrap_or(product.default_variant());
        let is_regular = product.variants.iter().all(|variant| names_of(variant).eq(names_of(start)));
        let names = if is_regular { names_of(start).collect() } else { Vec::new() };

        let mut choices = Self { product, names, chosen: Vec::new() };
        let choose = |(at, label)| fields.get(&format!("option{}", at + 1_usize)).map_or(label, String::as_str);
        choices.chosen = choices.labels(start).into_iter().enumerate().map(choose).collect();
        choices
    }

    /// None when the combination is not made.
    pub fn variant(&self) -> Option<&'a Variant> {
        self.find(&self.chosen)
    }

    /// The variant whose photo and price to show: the chosen one, or else one that shares its first option.
    pub fn nearest(&self) -> &'a Variant {
        let similar = || self.product.variants.iter().find(|variant| self.labels(variant)[0] == self.chosen[0]);
        self.variant().or_else(similar).unwrap_or(self.product.default_variant())
    }

    /// Each option with its values, and whether changing to a value would give something in stock.
    pub fn options(&self) -> Vec<Value> {
        if self.product.variants.len() == 1 {
            return Vec::new();
        }
        let option = |at| {
            let values: Vec<_> = self.values(at).into_iter().map(|label| self.value(at, label)).collect();
            context! { name => self.names.get(at).copied().unwrap_or("Option"), values }
        };
        (0..self.chosen.len()).map(option).collect()
    }

    fn values(&self, at: usize) -> Vec<&'a str> {
        let mut values = Vec::new();
        for label in self.product.variants.iter().map(|variant| self.labels(variant)[at]) {
            if !values.contains(&label) {
                values.push(label);
            }
        }
        values
    }

    fn value(&self, at: usize, label: &'a str) -> Value {
        let mut changed = self.chosen.clone();
        changed[at] = label;
        let available = self.find(&changed).is_some_and(Variant::is_available);
        context! { label, chosen => label == self.chosen[at], available }
    }

    fn find(&self, labels: &[&str]) -> Option<&'a Variant> {
        self.product.variants.iter().find(|variant| self.labels(variant) == labels)
    }

    fn labels(&self, variant: &'a Variant) -> Vec<&'a str> {
        if self.names.is_empty() {
            return vec![&variant.title];
        }
        variant.options.iter().map(|option| option.label.as_str()).collect()
    }
}
