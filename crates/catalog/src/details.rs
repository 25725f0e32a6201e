//! What some sources say of a product beyond what its card needs. Search finds and orders products by it.

use aisle_protocol::Rating;
use serde::{Deserialize, Serialize};

/// Longer ones are no codes or attributes, but text in the wrong column.
const MAX_CODE_BYTES: usize = 64;
const MAX_ATTRIBUTE_BYTES: usize = 300;
const MAX_ATTRIBUTES: usize = 50;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// A line for each variant that has any: its id, then its SKU and barcodes, with tabs between. One string takes a
    /// third of the memory of a list.
    #[serde(skip_serializing_if = "String::is_empty")]
    codes: String,
    /// Each is like "Material: Cotton".
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<String>,
    /// The customers' own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
    /// When the shop added it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added_at: Option<i64>,
    /// 1 for the shop's best seller.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sales_rank: Option<u32>,
}

impl Details {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// An empty `variant_id` is for codes of the whole product.
    pub fn add_codes<'a>(&mut self, variant_id: &str, codes: impl IntoIterator<Item = &'a str>) {
        // Shopify's export puts an apostrophe before a number.
        let codes = codes.into_iter().map(|code| code.trim().trim_start_matches('\''));
        let codes = codes.filter(|code| (1..=MAX_CODE_BYTES).contains(&code.len()) && !code.contains(char::is_control));
        let codes = Vec::from_iter(codes).join("\t");
        if !codes.is_empty() && !variant_id.contains(char::is_control) {
            self.codes.extend([variant_id, "\t", &codes, "\n"]);
        }
    }

    /// Each SKU and barcode, after the id of its variant.
    pub fn codes(&self) -> impl Iterator<Item = (&str, &str)> {
        let lines = self.codes.lines().filter_map(|line| line.split_once('\t'));
        lines.flat_map(|(variant_id, codes)| codes.split('\t').map(move |code| (variant_id, code)))
    }

    pub fn add_attribute(&mut self, name: &str, value: &str) {
        let fits = name.len() + value.len() <= MAX_ATTRIBUTE_BYTES && self.attributes.len() < MAX_ATTRIBUTES;
        if fits && !name.is_empty() && !value.is_empty() {
            self.attributes.push(format!("{name}: {value}"));
        }
    }

    /// One that nobody has given, or that is off its scale, is none.
    pub fn set_rating(&mut self, value: Option<f64>, scale_max: f64, count: Option<u32>) {
        self.rating = value.map(|value| Rating { value, scale_max, count }).filter(|rating| rating.stars().is_some());
    }

    /// From 0 to 1. A few reviews count for less than many, as if every product had five middling ones too.
    pub(crate) fn approval(&self) -> Option<f32> {
        let Rating { value, scale_max, count } = self.rating?;
        let count = f64::from(count.unwrap_or(1));
        Some(((value / scale_max * count + 0.7 * 5.0) / (count + 5.0)) as f32)
    }
}
