//! A catalog's products as an importer gives them and the store keeps them.

use aisle_api::catalog::{CartIds, Source};
use jiff::tz::TimeZone;

use crate::{product::Product, sales::SaleTime};

/// A catalog's data, as imported and stored. It holds only published products, including sold-out ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contents {
    /// The ISO 4217 code of every price.
    pub currency: String,
    pub ids: CartIds,
    /// Absent for the demo shop's own products.
    pub source: Option<Source>,
    pub products: Vec<Product>,
}

impl Contents {
    pub fn variant_count(&self) -> usize {
        self.products.iter().map(|product| product.variants.len()).sum()
    }

    /// Whether a price depends on the shop's time zone.
    pub fn has_local_times(&self) -> bool {
        let mut times =
            self.products.iter().flat_map(|product| &product.sales).flat_map(|sale| [sale.from, sale.until]);
        times.any(|time| matches!(time, Some(SaleTime::Local { .. })))
    }

    /// Sets the prices that hold at `time`, and returns when one next changes.
    pub fn price_at(&mut self, time: i64, zone: &TimeZone) -> Option<i64> {
        for Product { sales, variants, .. } in &mut self.products {
            // Sales are in their variants' order.
            let mut variants = variants.iter_mut();
            for sale in sales {
                if let Some(variant) = variants.find(|variant| variant.id == sale.variant_id) {
                    sale.price(variant, time, zone);
                }
            }
        }
        let sales = self.products.iter().flat_map(|product| &product.sales);
        sales
            .flat_map(|sale| [sale.from, sale.until])
            .flatten()
            .map(|change| change.in_zone(zone))
            .filter(|&change| change > time)
            .min()
    }
}
