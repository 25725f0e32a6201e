//! What a model asks of the catalog. Its prices are in ordinary units, as it would say them.

use aisle_catalog::{Filter, OptionFilter, Search, Sort};
use aisle_common::money;
use aisle_protocol::ToolCall;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Request;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct SearchRequest {
    /// What is wanted, such as "navy rain jacket without hood", a need or a SKU. Put prices in the other fields. Leave
    /// it out to browse.
    #[serde(default)]
    pub query: String,
    /// In the shop's currency, as a person says it: 50 for 50.00. Inclusive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_price: Option<f64>,
    /// In the shop's currency, as a person says it: 200 for 200.00, or 19.99. Inclusive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_price: Option<f64>,
    /// Any of these, spelled as the shop spells them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub product_types: Vec<String>,
    /// One variant must meet all of these, such as {"name": "size", "any_of": ["M"]}.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<OptionFilter>,
    /// Only what is reduced.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub on_sale: bool,
    /// Only what is in stock.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_stock: bool,
    #[serde(default)]
    pub sort: Sort,
    /// How many results to skip, for the next page.
    #[serde(default)]
    pub offset: usize,
    /// How many products to give: 6 unless told, and 24 at most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct LookUpRequest {
    /// Up to 8 ids of products or variants.
    pub ids: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct ValuesRequest {
    /// "product_type", "vendor", "tag", or an option's name, such as "size".
    pub field: String,
    /// How many values to skip, for the next page.
    #[serde(default)]
    pub offset: usize,
    /// 50 unless told, and 200 at most.
    pub limit: Option<usize>,
}

impl SearchRequest {
    pub fn new(search: &Search, offset: usize, currency: &str) -> Self {
        let Search { query, filter, sort } = search.clone();
        let Filter { min_price, max_price, product_types, options, on_sale, in_stock } = filter;
        let [min_price, max_price] =
            [min_price, max_price].map(|price| Some(price? as f64 / money::unit(currency) as f64));
        Self { query, min_price, max_price, product_types, options, on_sale, in_stock, sort, offset, limit: None }
    }

    pub fn to_search(&self, currency: &str) -> Search {
        let Self { query, min_price, max_price, product_types, options, on_sale, in_stock, sort, .. } = self.clone();
        let [min_price, max_price] =
            [min_price, max_price].map(|price| Some((price? * money::unit(currency) as f64).round() as i64));
        Search { query, filter: Filter { min_price, max_price, product_types, options, on_sale, in_stock }, sort }
    }
}

/// A search that was made earlier in a conversation.
#[derive(Clone, Debug)]
pub struct Input {
    pub search: Search,
    pub offset: usize,
}

impl Input {
    /// `None` if the call was one of the other operations.
    pub fn of(call: &ToolCall, currency: &str) -> Option<Self> {
        let mut input = serde_json::from_str(call.input.as_ref()?.as_str()).ok()?;
        crate::tool::drop_nulls(&mut input);
        let Request { search, ids, list_fields, values_of } = serde_json::from_value(input).ok()?;
        let is_search = ids.is_empty() && !list_fields && values_of.is_empty();
        is_search.then(|| Self { search: search.to_search(currency), offset: search.offset })
    }
}
