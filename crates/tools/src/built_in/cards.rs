//! The three product card tools. They take product ids and the assistant's text, and add the products from the catalog.

use std::{
    ops::RangeInclusive,
    sync::{Arc, LazyLock},
};

use aisle_api::agents::{Capability, ChatTool};
use aisle_catalog::Hit;
use aisle_protocol::{
    Json, Offer,
    cards::{Carousel, Comparison, Item, Pitch, Story, Verdict},
    tools,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Outcome, Tool, ToolResult, TurnContext};

pub const CAROUSEL_SIZE: RangeInclusive<usize> = 1..=12;
pub const COMPARISON_SIZE: RangeInclusive<usize> = 2..=4;
pub const BENEFITS: usize = 3;

/// A product by id, and what the assistant says of it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Mention<Words> {
    pub product_id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant_id: Option<String>,
    #[serde(flatten)]
    pub words: Words,
}

impl<Words> Mention<Words> {
    pub fn of(hit: Hit, words: Words) -> Self {
        Self { product_id: hit.product.id.clone(), variant_id: Some(hit.variant.id.clone()), words }
    }
}

pub(crate) fn tools(turn: &TurnContext) -> Vec<Arc<Tool>> {
    static CARDS: LazyLock<[(ChatTool, Arc<Tool>); 3]> = LazyLock::new(|| {
        let row = "Show 1 to 12 products in a row, with their photos, prices and buttons. Use it whenever you suggest \
                   products, in place of listing them in text.";
        let table = "Show 2 to 4 products side by side, each with your rating and opinion, and the one that you pick.";
        let page = "Show one product in depth, with its gallery and variants, a hook and exactly 3 benefits.";
        [
            (ChatTool::ProductCarousel, Tool::immediate(tools::PRODUCT_CAROUSEL, row, carousel).into()),
            (ChatTool::ProductComparison, Tool::immediate(tools::PRODUCT_COMPARISON, table, comparison).into()),
            (ChatTool::ProductDetail, Tool::immediate(tools::PRODUCT_DETAIL, page, detail).into()),
        ]
    });
    let has_products = turn.has_catalog() || super::pages::sells(turn);
    CARDS.iter().filter(|(card, _)| turn.uses(*card) && has_products).map(|(_, tool)| tool.clone()).collect()
}

fn carousel(input: Carousel<Mention<Pitch>>, turn: &TurnContext) -> Outcome {
    if input.items.len() > *CAROUSEL_SIZE.end() {
        return Err(format!("Give {} products at most.", CAROUSEL_SIZE.end()));
    }
    Ok(ToolResult::with(&Carousel { items: fill_all(turn, input.items)? }))
}

/// The carousel for an input that lists only its first products. `None` if it is not valid.
pub fn partial_carousel(input: &str, turn: &TurnContext) -> Option<Json> {
    let mut input = serde_json::from_str(input).ok()?;
    crate::tool::drop_nulls(&mut input);
    match carousel(serde_json::from_value(input).ok()?, turn).ok()? {
        ToolResult::Output(output) => Some(output),
        ToolResult::AwaitsClient => None,
    }
}

fn comparison(input: Comparison<Mention<Verdict>>, turn: &TurnContext) -> Outcome {
    let Comparison { items, pick, rows } = input;
    if pick.as_ref().is_some_and(|pick| items.iter().all(|item| item.product_id != *pick)) {
        return Err("The pick must be the id of one of the products.".to_owned());
    }
    if rows.iter().any(|row| row.values.len() != items.len()) {
        return Err("Each row needs one value for each product.".to_owned());
    }
    Ok(ToolResult::with(&Comparison { items: fill_all(turn, items)?, pick, rows }))
}

fn detail(input: Mention<Story>, turn: &TurnContext) -> Outcome {
    if input.words.benefits.len() != BENEFITS {
        return Err(format!("Give exactly {BENEFITS} benefits."));
    }
    Ok(ToolResult::with(&fill(turn, input)?))
}

fn fill_all<Words>(turn: &TurnContext, mentions: Vec<Mention<Words>>) -> Result<Vec<Item<Words>>, String> {
    mentions.into_iter().map(|mention| fill(turn, mention)).collect()
}

fn fill<Words>(turn: &TurnContext, mention: Mention<Words>) -> Result<Item<Words>, String> {
    let Mention { product_id: id, variant_id, words } = mention;
    let declared = super::pages::product(turn, &id);
    let listed =
        turn.catalog().by_id(&id).or(declared.as_ref()).ok_or_else(|| format!("No product has the id {id}."))?;
    if !listed.is_available() && !turn.can(Capability::OutOfStockProducts) {
        return Err(format!("The product {id} is sold out, and cannot be shown."));
    }
    if let Some(variant_id) = variant_id.as_ref().filter(|variant_id| listed.variant(variant_id).is_none()) {
        return Err(format!("The product {id} has no variant {variant_id}."));
    }
    let variant_id =
        variant_id.or_else(|| listed.default_variant_id.as_ref().map(|_| listed.default_variant().id.clone()));
    let product = listed.for_card(&turn.setup.origin);
    let can_add_to_cart = (!listed.can_add_to_cart || !turn.has_cart()).then_some(false);
    Ok(Item { offer: Offer { product, variant_id, can_add_to_cart }, words })
}
