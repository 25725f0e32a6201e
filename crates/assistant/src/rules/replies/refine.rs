//! Refines the last results: cheaper, more expensive, or more of them.

use aisle_catalog::{Hit, Search, Sort};
use aisle_tools::built_in::search::DEFAULT_LIMIT;
use anyhow::Result;

use super::BuiltInTurn;
use crate::rules::{
    parsing::{ProductRequest, Referent, Words},
    prose::bold,
};

impl<'a> BuiltInTurn<'a, '_> {
    /// Searches below or above the price of the product being discussed, or else of all those shown.
    pub(super) async fn step_price(&mut self, mut words: Words, direction: Sort) -> Result<()> {
        let is_down = direction == Sort::PriceAscending;
        let mut anchor = self.memory.focus;
        if let Some(than) = words.find("than")
            && let Referent::Products(hits) = self.reference().one(&Words::from(&words[than.end..]))?
        {
            anchor = hits.first().copied();
            words.remove(than.start..words.len());
        }
        words.take("thats|theyre|bit|little|way|even|alternative|alternatives|version|similar");
        let wish = ProductRequest::read(words, self.catalog);
        let Some(mut search) = self.search_to_step(&wish, anchor)? else {
            if wish.search.query.is_empty() {
                self.say("Tell me what you're looking for first, and I'll sort it by price.");
                return Ok(());
            }
            return self.present(Search { sort: direction, ..wish.search }, 0).await;
        };
        search.sort = direction;

        let on_show = self.memory.shown().iter().flatten().copied();
        let extreme = if is_down { on_show.min_by_key(Hit::price) } else { on_show.max_by_key(Hit::price) };
        let Some(anchor) = anchor.or(extreme) else { return self.present(search, 0).await };
        let mut beyond = search.clone();
        (beyond.filter.min_price, beyond.filter.max_price) =
            if is_down { (None, Some(anchor.price() - 1)) } else { (Some(anchor.price() + 1), None) };
        if !self.matches(&beyond)?.is_empty() {
            return self.present(beyond, 0).await;
        }
        let (title, price) = (bold(&anchor.product.title), self.money(anchor.price()));
        self.say(&format!("No match costs {} than {title}, at {price}.", if is_down { "less" } else { "more" }));
        self.note_currency();
        Ok(())
    }

    /// The last search if it is about the same thing, or else a search for the reference product's type.
    fn search_to_step(&self, wish: &ProductRequest, anchor: Option<Hit<'a>>) -> Result<Option<Search>> {
        let earlier = self.memory.search.as_ref().map(|earlier| wish.narrow(&earlier.search));
        let earlier_matches = earlier.as_ref().map(|search| self.matches(search)).transpose()?.unwrap_or_default();
        let is_among = |hits: &[Hit], hit: &Hit| hits.iter().any(|other| other.product.id == hit.product.id);
        if !wish.search.query.is_empty() {
            let own = self.matches(&Search::of(&wish.search.query))?;
            return Ok(earlier.filter(|_| earlier_matches.iter().take(DEFAULT_LIMIT).any(|hit| is_among(&own, hit))));
        }
        Ok(match anchor.filter(|anchor| !anchor.product.product_type.is_empty()) {
            Some(anchor) if earlier_matches.len() < 2 || !is_among(&earlier_matches, &anchor) => {
                let mut of_its_kind = wish.search.clone();
                of_its_kind.filter.product_types = vec![anchor.product.product_type.clone()];
                Some(of_its_kind)
            }
            _ => earlier,
        })
    }

    pub(super) async fn more(&mut self) -> Result<()> {
        let Some(earlier) = self.memory.search.clone() else {
            self.say("Tell me what you're looking for, and I'll show you what there is.");
            return Ok(());
        };
        let offset = if self.memory.has_just_asked && self.memory.carousel.is_empty() {
            0
        } else {
            earlier.offset + DEFAULT_LIMIT
        };
        if offset >= self.matches(&earlier.search)?.len() {
            self.say("That's every match. Try other words, or a wider budget.");
            return Ok(());
        }
        self.present(earlier.search, offset).await
    }
}
