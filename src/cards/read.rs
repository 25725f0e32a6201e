//! Makes of a payload what can sensibly be shown, and says what was left out.

use aisle_protocol::cards::{self, Comparison, Detail, Item, Pitch, Verdict};
use aisle_protocol::{Invalid, Json, Offer, tools};

const MAX_CAROUSEL_ITEMS: usize = 24;
const MAX_COMPARED: usize = 4;
const MAX_ROWS: usize = 30;
const MAX_BENEFITS: usize = 3;

pub enum Card {
    Carousel(Vec<Item<Pitch>>),
    Comparison(Comparison),
    Detail(Box<Detail>),
}

/// The offers in a card's payload, unread.
pub fn offers(payload: &Json) -> Vec<Json> {
    payload.read::<cards::Carousel<Json>>().map_or_else(|_| vec![payload.clone()], |carousel| carousel.items)
}

pub fn card(name: &str, payload: &Json) -> (Option<Card>, Vec<String>) {
    let mut problems = Problems::default();
    let card = match name {
        tools::PRODUCT_CAROUSEL => problems.carousel(payload),
        tools::PRODUCT_COMPARISON => problems.comparison(payload),
        tools::PRODUCT_DETAIL => problems.detail(payload),
        _ => None,
    };
    (card, problems.0)
}

#[derive(Default)]
struct Problems(Vec<String>);

impl Problems {
    fn check<T>(&mut self, result: Result<T, Invalid>) -> Option<T> {
        result.map_err(|invalid| self.0.push(format!("left out because {invalid}"))).ok()
    }

    fn require(&mut self, holds: bool, problem: &str) -> bool {
        self.0.extend((!holds).then(|| problem.to_owned()));
        holds
    }

    fn offer(&mut self, json: &Json) -> Option<Offer> {
        let mut offer: Offer = self.check(json.read())?;
        self.require(!offer.product.title.trim().is_empty(), "a product needs a title").then_some(())?;
        let variants = &mut offer.product.variants;
        variants.retain(|variant| self.require(variant.price.is_valid(), "a variant's price is not valid"));
        self.require(!variants.is_empty(), "a product needs a variant").then_some(offer)
    }

    /// The assistant's words are optional, so a mistake in them leaves the product standing.
    fn item<Words: serde::de::DeserializeOwned + Default>(&mut self, json: &Json) -> Option<Item<Words>> {
        Some(Item { offer: self.offer(json)?, words: self.check(json.read()).unwrap_or_default() })
    }

    fn carousel(&mut self, payload: &Json) -> Option<Card> {
        let entries = self.check(payload.read::<cards::Carousel<Json>>())?.items;
        self.require(entries.len() <= MAX_CAROUSEL_ITEMS, "only the first 24 items are shown");
        let items: Vec<_> = entries.iter().take(MAX_CAROUSEL_ITEMS).filter_map(|entry| self.item(entry)).collect();
        self.require(!items.is_empty(), "it has no product to show").then_some(Card::Carousel(items))
    }

    fn comparison(&mut self, payload: &Json) -> Option<Card> {
        let Comparison { items: entries, pick, mut rows } = self.check(payload.read::<Comparison<Json>>())?;
        self.require(entries.len() <= MAX_COMPARED, "only the first 4 items are shown");
        self.require(rows.len() <= MAX_ROWS, "only the first 30 rows are shown");
        rows.truncate(MAX_ROWS);
        let mut items: Vec<Item<Verdict>> = Vec::new();
        for entry in entries.iter().take(MAX_COMPARED) {
            let Some(mut item) = self.item::<Verdict>(entry) else {
                // The other products' values must stay under their own columns.
                rows.iter_mut()
                    .filter(|row| items.len() < row.values.len())
                    .for_each(|row| _ = row.values.remove(items.len()));
                continue;
            };
            let is_in_range = |rating: &f64| self.require((1.0..=5.0).contains(rating), "a rating is not from 1 to 5");
            item.words.rating = item.words.rating.filter(is_in_range);
            items.push(item);
        }
        if self.require(items.len() >= 2, "a comparison needs two products") {
            return Some(Card::Comparison(Comparison { items, pick, rows }));
        }
        let Item { offer, words } = items.pop()?;
        Some(Card::Carousel(vec![Item { offer, words: Pitch { pitch: words.take, badge: None } }]))
    }

    fn detail(&mut self, payload: &Json) -> Option<Card> {
        let mut item: Detail = self.item(payload)?;
        item.words.benefits.truncate(MAX_BENEFITS);
        Some(Card::Detail(Box::new(item)))
    }
}
