//! Chooses the variant that a result's card shows.

use std::collections::HashMap;

use aisle_language::search::{Query, Ranked, normal_code};

use super::{
    filter::Sieve,
    offers::{Offer, Offers},
};
use crate::Product;

pub struct Chooser<'q, 'a> {
    pub query: &'q Query,
    pub offers: &'q Offers,
    pub sieve: Sieve<'q, 'a>,
    /// How well each numbered set of options agrees with the query, once it is known.
    pub agreements: HashMap<u32, Option<u32>>,
}

pub struct Chosen {
    pub offer: Offer,
    /// Whether the query names a colour, a size or a code of this product.
    pub is_named: bool,
    /// Whether the variant that it names is sold out or fails a filter, so that this is another.
    pub is_substitute: bool,
}

impl<'a> Chooser<'_, 'a> {
    /// Of the variants that pass the filters, the one that the query names, or else the cheapest.
    pub fn choose(&mut self, result: &Ranked, product: &'a Product) -> Option<Chosen> {
        let position = result.document as usize;
        if !result.has_named_option && self.query.codes.is_empty() {
            let offer = self.sieve.offers(self.offers, position, product).next()?;
            return Some(Chosen { offer, is_named: false, is_substitute: false });
        }
        let Self { query, offers, sieve, agreements } = self;
        let coded = named_by_code(query, product);
        let mut agreement = |offer: &Offer| {
            let variant = &product.variants[offer.variant as usize];
            if coded == Some(&variant.id) {
                return Some(u32::MAX);
            }
            if variant.options.is_empty() {
                return query.options.agreement([&*variant.title].into_iter());
            }
            let labels = variant.options.iter().map(|option| &*option.label);
            *agreements.entry(offer.options).or_insert_with(|| query.options.agreement(labels))
        };
        let most = offers.of_product(position).iter().filter_map(&mut agreement).max()?;
        let passing = sieve.offers(offers, position, product).filter_map(|offer| Some((agreement(&offer)?, offer)));
        let (agreement, offer) = passing.min_by_key(|(agreement, _)| u32::MAX - agreement)?;
        Some(Chosen { offer, is_named: true, is_substitute: agreement < most })
    }
}

/// The id of the only variant that has one of the query's codes whole, or else in part.
fn named_by_code<'a>(query: &Query, product: &'a Product) -> Option<&'a String> {
    let named = |is_same: fn(&str, &str) -> bool| {
        let is_named = |code: &str| query.codes.iter().any(|named| is_same(&normal_code(code), named));
        let mut ids = product.details.codes().filter(|(_, code)| is_named(code)).map(|(id, _)| id);
        ids.next().filter(|first| ids.all(|other| other == *first))
    };
    let id = named(|code, named| code == named).or_else(|| named(|code, named| code.contains(named)))?;
    Some(&product.variant(id)?.id)
}
