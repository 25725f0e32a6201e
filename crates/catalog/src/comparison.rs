//! Compares an import with the live catalog, so that bad data cannot replace good data unnoticed.

use std::collections::{HashMap, HashSet};

use aisle_api::holds::{Loss, LossKind};
use aisle_protocol::{Availability, Variant};

use crate::{
    import::{Import, Place, Skipped},
    product::Product,
};

const FAR_PRICE_FACTOR: i64 = 5;

/// It takes the live products one at a time, so they need not all be in memory.
pub struct Comparison<'a> {
    import: &'a Import,
    by_id: HashMap<&'a str, usize>,
    by_title: HashMap<&'a str, usize>,
    /// The positions of the imported products that the live catalog has too.
    recognised: HashSet<usize>,
    live: Counts,
    lost: Counts,
    far_prices: u64,
    zero_prices: Vec<ZeroPrice>,
}

#[derive(Default)]
struct Counts {
    products: u64,
    variants: u64,
    in_stock: u64,
    with_photos: u64,
}

/// An imported variant, by its positions, whose price of 0 would replace a real one.
struct ZeroPrice {
    product: usize,
    variant: usize,
    real_amount: i64,
}

#[derive(Default)]
pub struct Findings {
    /// Those that are large enough to hold the import.
    pub losses: Vec<Loss>,
    zero_prices: Vec<ZeroPrice>,
}

impl<'a> Comparison<'a> {
    pub fn new(import: &'a Import) -> Self {
        let products = || import.contents.products.iter().zip(0..);
        Self {
            import,
            by_id: products().map(|(product, position)| (product.id.as_str(), position)).collect(),
            by_title: products().map(|(product, position)| (product.title.as_str(), position)).collect(),
            recognised: HashSet::new(),
            live: Counts::default(),
            lost: Counts::default(),
            far_prices: 0,
            zero_prices: Vec::new(),
        }
    }

    pub fn add_live(&mut self, live: &Product) {
        self.live.products += 1;
        self.live.variants += live.variants.len() as u64;
        // The same shop's products have other ids in another format.
        let Some(&position) = self.by_id.get(&*live.id).or_else(|| self.by_title.get(&*live.title)) else {
            self.lost.products += 1;
            self.lost.variants += live.variants.len() as u64;
            return;
        };
        let imported = &self.import.contents.products[position];
        // Two shops can both have a product number 12.
        if imported.title == live.title || live.id.parse::<u32>().is_err() {
            self.recognised.insert(position);
        }
        self.lost.variants += live.variants.len().saturating_sub(imported.variants.len()) as u64;
        self.live.in_stock += u64::from(live.is_available());
        self.lost.in_stock += u64::from(live.is_available() && !imported.is_available());
        self.live.with_photos += u64::from(!live.media.is_empty());
        self.lost.with_photos += u64::from(!live.media.is_empty() && imported.media.is_empty());
        self.compare_prices(live, imported, position);
    }

    fn compare_prices(&mut self, live: &Product, imported: &Product, position: usize) {
        let live_prices: HashMap<_, _> =
            live.variants.iter().map(|variant| (&variant.id, variant.price.amount)).collect();
        let lowest = live_prices.values().copied().min().unwrap_or_default();
        let free_sales: HashSet<_> =
            imported.sales.iter().filter(|sale| sale.reduced == 0).map(|sale| &sale.variant_id).collect();
        for (variant, Variant { id, price, .. }) in imported.variants.iter().enumerate() {
            let same = live_prices.get(id).copied();
            let real_amount = same.unwrap_or(lowest);
            let is_far = |old: i64| old > 0 && old.max(price.amount) / FAR_PRICE_FACTOR >= old.min(price.amount);
            if real_amount > 0 && (price.amount == 0 || free_sales.contains(id)) {
                self.zero_prices.push(ZeroPrice { product: position, variant, real_amount });
            } else if same.is_some_and(is_far) {
                self.far_prices += 1;
            }
        }
    }

    /// `is_same_source` says that the import was read from the live catalog's own address.
    pub fn finish(self, live_currency: &str, is_same_source: bool) -> Findings {
        let Self { import, recognised, live, lost, far_prices, zero_prices, .. } = self;
        let rejected = import.skipped.iter().filter(|row| !row.is_unpublished()).count() as u64;
        let read = import.contents.variant_count() as u64;
        let rejected = Loss::if_large(LossKind::RejectedRows, rejected, rejected + read).filter(|_| live.products > 0);
        let smaller = live.products.min(import.contents.products.len() as u64);
        if !is_same_source && recognised.len() as u64 * 2 < smaller {
            // It is another shop's catalog, which is meant to replace everything.
            return Findings { losses: Vec::from_iter(rejected), ..Findings::default() };
        }
        let has_new_currency = live_currency != import.contents.currency;
        let products = Loss::if_large(LossKind::Products, lost.products, live.products);
        let variants = Loss::if_large(LossKind::Variants, lost.variants, live.variants);
        let others = [
            (LossKind::ZeroPrices, zero_prices.len() as u64, live.variants),
            (LossKind::Currency, if has_new_currency { live.variants } else { 0 }, live.variants),
            (LossKind::FarPrices, if has_new_currency { 0 } else { far_prices }, live.variants),
            (LossKind::SoldOut, lost.in_stock, live.in_stock),
            (LossKind::Photos, lost.with_photos, live.with_photos),
        ];
        let others = others.into_iter().filter_map(|(kind, count, total)| Loss::if_large(kind, count, total));
        Findings { losses: products.or(variants).into_iter().chain(rejected).chain(others).collect(), zero_prices }
    }
}

impl Findings {
    /// Shows as sold out each variant whose price fell to 0. It keeps its real price, so that the next import is
    /// compared with that too.
    pub fn withhold_zero_prices(&self, import: &mut Import) {
        for &ZeroPrice { product: position, variant, real_amount } in &self.zero_prices {
            let Product { title, variants, sales, .. } = &mut import.contents.products[position];
            let variant = &mut variants[variant];
            (variant.price.amount, variant.list_price) = (real_amount, None);
            variant.availability = Some(Availability { available: false });
            sales.retain(|sale| sale.variant_id != variant.id);
            let why = format!("\"{title}\" had a price and now has 0, so it is shown as sold out");
            import.skipped.push(Skipped { place: Place::Product(position + 1), why });
        }
    }
}
