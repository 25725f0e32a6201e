//! Shows products on cards, or in words for a version that has none. Prices are on cards only, where the widget puts
//! the shop's own in place of the catalog's.

use aisle_api::agents::Capability;
use aisle_catalog::Hit;
use aisle_protocol::{
    cards::{Carousel, Pitch},
    tools,
};
use aisle_tools::built_in::cards::Mention;
use anyhow::Result;

use super::Turn;
use crate::built_in::{facts, markdown::link};

impl<'a> Turn<'a, '_> {
    /// The last `near_misses` of the hits are marked as that.
    pub(super) async fn show_list(&mut self, hits: &[Hit<'a>], near_misses: usize) -> Result<()> {
        self.note.focus = if let [only] = hits { Some(only.variant.id.clone()) } else { None };
        self.suggestions = match hits.len() {
            1 => vec!["advice", "add", "cheaper"],
            _ if self.offers(tools::PRODUCT_COMPARISON) => vec!["describe", "compare"],
            _ => vec!["describe"],
        };
        if !self.offers(tools::PRODUCT_CAROUSEL) {
            self.note.listed = hits.iter().map(|hit| hit.variant.id.clone()).collect();
            let lines = hits.iter().enumerate().map(|(place, hit)| format!("{}. {}", place + 1, self.link_to(*hit)));
            self.write_block(&Vec::from_iter(lines).join("\n"));
            return Ok(());
        }
        let items = hits.iter().enumerate().map(|(place, &hit)| {
            let badge = (place + near_misses >= hits.len()).then(|| self.text("near-miss"));
            Mention::of(hit, Pitch { pitch: facts::pitch(self.catalog, hit.product), badge })
        });
        self.show(tools::PRODUCT_CAROUSEL, &Carousel { items: items.collect() }).await
    }

    /// Says the message `id` about a product, and shows it in depth.
    pub(super) async fn show_detail(&mut self, id: &str, hit: Hit<'a>) -> Result<()> {
        self.say_of(if hit.product.is_available() { id } else { "sold-out" }, hit);
        if !hit.product.is_available() && !self.context.can(Capability::OutOfStockProducts) {
            self.remark(&[]);
            return Ok(());
        }
        if self.offers(tools::PRODUCT_DETAIL) {
            let story = facts::story(self.catalog, hit, self.language);
            self.show(tools::PRODUCT_DETAIL, &Mention::of(hit, story)).await?;
        } else if self.offers(tools::PRODUCT_CAROUSEL) {
            self.show_list(&[hit], 0).await?;
        } else {
            self.write_block(&self.link_to(hit));
        }
        self.suggest_for(hit);
        Ok(())
    }

    pub(super) fn suggest_for(&mut self, hit: Hit) {
        let can_add = self.context.has_cart() && hit.product.can_add_to_cart && hit.product.is_available();
        let add = can_add.then_some("add").into_iter();
        self.suggestions = add.chain(hit.product.details.rating.map(|_| "reviews")).chain(["cheaper"]).collect();
    }

    pub(super) fn link_to(&self, hit: Hit) -> String {
        link(&hit.product.title, &self.context.absolute(&hit.product.url))
    }
}
