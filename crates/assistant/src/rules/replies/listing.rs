//! Several products at once: a carousel, or a list in words for a version that has none.

use aisle_catalog::Hit;
use aisle_protocol::{
    cards::{Carousel, Pitch},
    tools,
};
use aisle_tools::built_in::cards::Mention;
use anyhow::Result;

use super::BuiltInTurn;
use crate::rules::{facts, prose};

impl<'a> BuiltInTurn<'a, '_> {
    pub(super) async fn show_list(&mut self, hits: &[Hit<'a>], starts_at_lowest: bool) -> Result<()> {
        if !self.offers(tools::PRODUCT_CAROUSEL) {
            self.note_currency();
            let lines: String = hits.iter().map(|hit| self.line(hit)).collect();
            self.out.write(&format!("\n\n{lines}\n"));
            return Ok(());
        }
        let has_lowest = starts_at_lowest && hits.get(1).is_some_and(|second| hits[0].price() < second.price());
        let items = hits.iter().enumerate().map(|(place, &hit)| {
            let saving = facts::saving(hit.variant).map(|percent| format!("{percent}% off"));
            let badge = (has_lowest && place == 0).then(|| "Lowest price".to_owned()).or(saving);
            Mention::of(hit, Pitch { pitch: facts::pitch(self.catalog, hit.product), badge })
        });
        self.show(tools::PRODUCT_CAROUSEL, &Carousel { items: items.collect() }).await
    }

    fn line(&self, hit: &Hit) -> String {
        let page = prose::link(&hit.product.title, &self.turn.absolute(&hit.product.url));
        let stock = if hit.variant.is_available() { "" } else { ", sold out" };
        format!("- {page}, {}{stock}\n", self.money(hit.price()))
    }
}
