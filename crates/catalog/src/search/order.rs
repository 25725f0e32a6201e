//! The orders that results can come in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Product;

/// In a query, these ask for an order and name no product.
const PHRASES: [(Sort, &str); 3] = [
    (Sort::Newest, "new arrivals|what's new|whats new|newest|latest|neuheiten|nouveautés|novedades|novità|新着|新品"),
    (
        Sort::BestSelling,
        "best sellers|best seller|bestsellers|bestseller|best selling|best-selling|most popular|meilleures ventes|más vendidos",
    ),
    (Sort::TopRated, "top rated|top-rated|best rated|highest rated|best reviewed"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    #[default]
    Relevance,
    PriceAscending,
    PriceDescending,
    Newest,
    BestSelling,
    TopRated,
}

impl Sort {
    /// The order that a query asks for in words, and the rest of the query.
    pub(super) fn take_from(query: &str) -> Option<(Self, String)> {
        let query = format!(" {} ", query.to_lowercase().replace(['?', '!', ','], " "));
        let mut phrases =
            PHRASES.iter().flat_map(|(sort, phrases)| phrases.split('|').map(move |phrase| (*sort, phrase)));
        phrases.find_map(|(sort, phrase)| {
            query.split_once(&format!(" {phrase} ")).map(|(before, after)| (sort, format!("{before} {after}")))
        })
    }

    /// The lowest comes first. `None` where the source does not say.
    pub(super) fn key(self, product: &Product, price: i64) -> Option<i64> {
        match self {
            Self::Relevance => Some(0),
            Self::PriceAscending => Some(price),
            Self::PriceDescending => Some(-price),
            Self::Newest => product.details.added_at.map(|time| -time),
            Self::BestSelling => product.details.sales_rank.map(i64::from),
            Self::TopRated => product.details.approval().map(|approval| (approval * -1e6) as i64),
        }
    }
}
