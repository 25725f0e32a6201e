//! Conditions on price, options and stock. One variant must meet them all: a product whose blue is dear and whose
//! red is cheap is no cheap blue product.

use std::{collections::HashMap, iter};

use aisle_protocol::Variant;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::offers::{Offer, Offers};
use crate::{Hit, Product, option_key, text::Phrase};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Filter {
    /// Inclusive, in the currency's minor unit, as is `max_price`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_price: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_price: Option<i64>,
    /// Any of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub product_types: Vec<String>,
    /// All of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<OptionFilter>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub on_sale: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub in_stock: bool,
}

/// A product without the option is judged by its title and tags, where shops put a colour that is no choice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct OptionFilter {
    /// The option's name or a part of it. Empty for any option.
    pub name: String,
    pub any_of: Vec<String>,
    /// Keeps the variants that have none of the values.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub exclude: bool,
}

impl Filter {
    pub fn sieve<'a>(&self) -> Sieve<'_, 'a> {
        let options = self.options.iter().map(|filter| OptionSieve {
            filter,
            key: option_key(&filter.name),
            values: filter.any_of.iter().map(|value| Phrase::new(value)).collect(),
            names: HashMap::new(),
            labels: HashMap::new(),
            by_options: Vec::new(),
            last_product: None,
        });
        Sieve { filter: self, options: options.collect(), by_type: Vec::new() }
    }
}

/// A filter at work. It remembers its verdict on each label, since a catalog repeats a few of them endlessly.
pub struct Sieve<'f, 'a> {
    filter: &'f Filter,
    options: Vec<OptionSieve<'f, 'a>>,
    by_type: Vec<Option<bool>>,
}

impl<'a> Sieve<'_, 'a> {
    /// The product with its cheapest variant that passes.
    pub fn best(&mut self, product: &'a Product) -> Option<Hit<'a>> {
        let passing = product.variants.iter().filter(|variant| self.passes(product, variant));
        let variant = passing.min_by_key(|variant| (!variant.is_available(), variant.price.amount))?;
        Some(Hit { product, variant })
    }

    pub fn passes(&mut self, product: &'a Product, variant: &'a Variant) -> bool {
        self.filter.admits(&Offer::of(variant))
            && self.filter.admits_type(product)
            && self.options.iter_mut().all(|option| {
                let own = option.verdict(variant);
                option.admits(own, product)
            })
    }

    /// A product's offers that pass, the best first, mostly without reading the product.
    pub(super) fn offers(
        &mut self,
        offers: &Offers,
        position: usize,
        product: &'a Product,
    ) -> impl Iterator<Item = Offer> {
        let Self { filter, options, by_type } = self;
        by_type.resize(offers.type_count, None);
        let is_its_type = *by_type[offers.types[position] as usize].get_or_insert_with(|| filter.admits_type(product));
        offers.of_product(position).iter().copied().filter(move |offer| {
            is_its_type
                && filter.admits(offer)
                && options.iter_mut().all(|option| {
                    option.by_options.resize(offers.options_count, None);
                    let known = option.by_options[offer.options as usize];
                    let own = known.unwrap_or_else(|| option.verdict(&product.variants[offer.variant as usize]));
                    option.by_options[offer.options as usize] = Some(own);
                    option.admits(own, product)
                })
        })
    }
}

impl Filter {
    fn admits(&self, offer: &Offer) -> bool {
        self.min_price.is_none_or(|min| offer.price >= min)
            && self.max_price.is_none_or(|max| offer.price <= max)
            && (!self.in_stock || offer.is_available)
            && (!self.on_sale || offer.is_on_sale)
    }

    fn admits_type(&self, product: &Product) -> bool {
        let is_its_type = |wanted: &String| wanted.to_lowercase() == product.product_type.to_lowercase();
        self.product_types.is_empty() || self.product_types.iter().any(is_its_type)
    }
}

struct OptionSieve<'f, 'a> {
    filter: &'f OptionFilter,
    key: String,
    values: Vec<Phrase>,
    names: HashMap<&'a str, bool>,
    labels: HashMap<&'a str, bool>,
    /// The verdict on each numbered set of options, once it is known.
    by_options: Vec<Option<Option<bool>>>,
    /// Whether the title or tags of the product last asked about hold a value.
    last_product: Option<(&'a Product, bool)>,
}

impl<'a> OptionSieve<'_, 'a> {
    /// Whether the variant has one of the values. `None` if its options do not say.
    fn verdict(&mut self, variant: &'a Variant) -> Option<bool> {
        let Self { key, values, names, labels, .. } = self;
        let mut has_the_option = false;
        for option in &variant.options {
            if *names.entry(&option.name).or_insert_with(|| option_key(&option.name).contains(key.as_str())) {
                has_the_option = !key.is_empty();
                if *labels.entry(&option.label).or_insert_with(|| values.iter().any(|value| value.is_in(&option.label)))
                {
                    return Some(true);
                }
            }
        }
        has_the_option.then_some(false)
    }

    fn admits(&mut self, verdict: Option<bool>, product: &'a Product) -> bool {
        verdict.unwrap_or_else(|| self.is_in_names(product)) != self.filter.exclude
    }

    fn is_in_names(&mut self, product: &'a Product) -> bool {
        self.last_product.take_if(|(last, _)| !std::ptr::eq(*last, product));
        let mut names = product.tags.iter().chain(iter::once(&product.title));
        let holds = || names.any(|name| self.values.iter().any(|value| value.is_in(name)));
        let known = self.last_product.map(|(_, holds)| holds).unwrap_or_else(holds);
        self.last_product.insert((product, known)).1
    }
}
