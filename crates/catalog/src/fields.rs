//! The attributes that products can be told apart by, and their values.

use std::{cmp::Reverse, collections::HashMap};

use aisle_protocol::Variant;
use serde::{Deserialize, Serialize};

use crate::{Product, Tally};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    ProductType,
    Vendor,
    Tag,
    /// A product option, with its name normalised by [`option_key`].
    Option(String),
}

impl Field {
    pub fn name(&self) -> &str {
        match self {
            Self::ProductType => "product_type",
            Self::Vendor => "vendor",
            Self::Tag => "tag",
            Self::Option(key) => key,
        }
    }

    /// The fields that a name may mean, the likeliest first.
    pub fn named(name: &str) -> impl Iterator<Item = Self> {
        let key = option_key(name);
        let built_in = match key.trim_end_matches('s') {
            "product_type" | "product type" | "type" | "category" => Some(Self::ProductType),
            "vendor" | "brand" => Some(Self::Vendor),
            "tag" => Some(Self::Tag),
            _ => None,
        };
        let is_exact = built_in.as_ref().is_some_and(|field| field.name() == key);
        (!is_exact).then_some(Self::Option(key)).into_iter().chain(built_in)
    }
}

/// Counts, the price range and field values of a catalog, or of the part of it that is in stock.
pub struct Stock {
    pub products: usize,
    pub lowest_price: Option<i64>,
    pub highest_price: Option<i64>,
    pub values: Vec<(Field, Vec<Tally>)>,
}

impl Stock {
    pub(crate) fn count(products: &[Product], counts: fn(&Variant) -> bool) -> Self {
        let counted = products.iter().filter(|product| product.variants.iter().any(counts));
        let counted = counted.map(|product| (product, product.variants.iter().filter(|variant| counts(variant))));
        let prices = counted.clone().flat_map(|(_, variants)| variants).map(|variant| variant.price.amount);
        let (lowest_price, highest_price) = (prices.clone().min(), prices.max());
        Self { products: counted.clone().count(), lowest_price, highest_price, values: tally(counted) }
    }

    /// The commonest first.
    pub fn values(&self, field: &Field) -> &[Tally] {
        self.values.iter().find(|(known, _)| known == field).map_or(&[], |(_, values)| values)
    }
}

/// One name for an option that a shop spells in several ways, such as "Color" and "colour".
pub fn option_key(name: &str) -> String {
    name.trim().to_lowercase().replace("color", "colour")
}

/// Counts each field's values over the given products and variants, the commonest first.
pub fn tally<'a, Variants>(products: impl Iterator<Item = (&'a Product, Variants)>) -> Vec<(Field, Vec<Tally>)>
where
    Variants: Iterator<Item = &'a Variant>,
{
    let (mut types, mut vendors, mut tags) = <(Counter, Counter, Counter)>::default();
    let (mut options, mut keys) = (HashMap::<String, Counter>::new(), HashMap::new());
    for (position, (product, variants)) in products.enumerate() {
        types.count(&product.product_type, position);
        vendors.count(&product.vendor, position);
        product.tags.iter().for_each(|tag| tags.count(tag, position));
        for option in variants.flat_map(|variant| &variant.options) {
            let key = keys.entry(&option.name).or_insert_with(|| option_key(&option.name));
            match options.get_mut(key) {
                Some(counter) => counter.count(&option.label, position),
                None => options.entry(key.clone()).or_default().count(&option.label, position),
            }
        }
    }
    let options = options.into_iter().map(|(key, counter)| (Field::Option(key), counter));
    let fields = [(Field::ProductType, types), (Field::Vendor, vendors), (Field::Tag, tags)].into_iter().chain(options);
    let mut fields: Vec<_> = fields.map(|(field, counter)| (field, counter.finish())).collect();
    fields.retain(|(_, values)| !values.is_empty());
    fields.sort_by(|(a, _), (b, _)| a.cmp(b));
    fields
}

/// Values that differ only in case are one, spelled as they were first seen.
#[derive(Default)]
struct Counter {
    tallies: Vec<Tally>,
    /// A value's place in `tallies`, and the last product counted for it.
    seen: HashMap<String, (usize, Option<usize>)>,
}

impl Counter {
    fn count(&mut self, value: &str, product: usize) {
        if value.is_empty() {
            return;
        }
        let (place, last_product) = self.seen.entry(value.to_lowercase()).or_insert_with(|| {
            self.tallies.push(Tally { value: value.to_owned(), products: 0 });
            (self.tallies.len() - 1, None)
        });
        if last_product.replace(product) != Some(product) {
            self.tallies[*place].products += 1;
        }
    }

    fn finish(mut self) -> Vec<Tally> {
        self.tallies.sort_by_key(|tally| Reverse(tally.products));
        self.tallies
    }
}
