//! The payloads of the product cards.

use serde::{Deserialize, Serialize};

use crate::Offer;
use crate::json::readable_entries;

/// An offer and the assistant's words about it, side by side in one object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "{Words}Item"))]
pub struct Item<Words> {
    #[serde(flatten)]
    pub offer: Offer,
    #[serde(flatten)]
    pub words: Words,
}

/// `product_carousel`. Read it with `Json` items, so that an invalid item costs only itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(description = "A row of products."))]
pub struct Carousel<Entry = Item<Pitch>> {
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub items: Vec<Entry>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pitch {
    /// Why the product fits, in a sentence.
    #[serde(default)]
    pub pitch: String,
    /// A word or two over the photo.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub badge: Option<String>,
}

/// `product_comparison`, of 2 to 4 products.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Comparison<Entry = Item<Verdict>> {
    #[cfg_attr(feature = "schema", schemars(length(min = 2, max = 4)))]
    pub items: Vec<Entry>,
    /// The id of the product that the assistant recommends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "readable_entries")]
    pub rows: Vec<AttributeRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Verdict {
    /// The assistant's own, from 1 to 5 stars.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 5)))]
    pub rating: Option<f64>,
    /// The assistant's opinion, in a sentence.
    #[serde(default)]
    pub take: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AttributeRow {
    pub label: String,
    /// One for each item, in order.
    pub values: Vec<Option<String>>,
}

/// `product_detail`.
pub type Detail = Item<Story>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Story {
    /// One line on why this product suits the shopper.
    #[serde(default)]
    pub hook: String,
    /// Three show at most.
    #[serde(default)]
    pub benefits: Vec<Benefit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Benefit {
    pub label: String,
    #[serde(default)]
    pub detail: String,
}

/// `data-cart_products`: the products of a cart call, for the shopper to confirm it by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CartProducts {
    pub items: Vec<Offer>,
}

/// `data-suggestions`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Suggestions {
    pub replies: Vec<String>,
}
