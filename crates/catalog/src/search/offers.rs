//! What filters need of every variant, side by side in memory. Following each product's pointers would take most of
//! a search's time.

use std::collections::HashMap;

use aisle_protocol::Variant;

use crate::Product;

#[derive(Clone, Copy)]
pub struct Offer {
    pub price: i64,
    /// Its place among its product's variants.
    pub variant: u32,
    /// Variants with the same options have the same number.
    pub options: u32,
    pub is_available: bool,
    pub is_on_sale: bool,
}

impl Offer {
    pub fn of(variant: &Variant) -> Self {
        let (is_available, is_on_sale) = (variant.is_available(), variant.higher_list_price().is_some());
        Self { price: variant.price.amount, variant: 0, options: 0, is_available, is_on_sale }
    }
}

#[derive(Default)]
pub struct Offers {
    all: Vec<Offer>,
    /// Where each product's begin, and where the last one's end.
    starts: Vec<usize>,
    /// Products of the same type have the same number.
    pub types: Vec<u32>,
    pub type_count: usize,
    pub options_count: usize,
}

impl Offers {
    pub fn of(products: &[Product]) -> Self {
        let (mut offers, mut types, mut option_sets) = (Self::default(), HashMap::new(), HashMap::new());
        for product in products {
            let (start, next_type) = (offers.all.len(), types.len() as u32);
            offers.starts.push(start);
            offers.types.push(*types.entry(&product.product_type).or_insert(next_type));
            for (place, variant) in product.variants.iter().enumerate() {
                let key: Vec<_> = variant.options.iter().map(|option| (&option.name, &option.label)).collect();
                let next = option_sets.len() as u32;
                let options = *option_sets.entry(key).or_insert(next);
                offers.all.push(Offer { variant: place as u32, options, ..Offer::of(variant) });
            }
            offers.all[start..].sort_by_key(|offer| (!offer.is_available, offer.price));
        }
        offers.starts.push(offers.all.len());
        Self { type_count: types.len(), options_count: option_sets.len(), ..offers }
    }

    /// Those in stock first, and then the cheapest.
    pub fn of_product(&self, position: usize) -> &[Offer] {
        &self.all[self.starts[position]..self.starts[position + 1]]
    }
}
