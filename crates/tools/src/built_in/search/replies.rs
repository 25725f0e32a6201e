//! What the catalog tells a model, in few tokens. A price is text, such as "19.99 USD", so that it has one reading.

use aisle_api::catalog::FieldSummary;
use aisle_catalog::{Correction, Hit, Product};
use aisle_common::money;
use aisle_protocol::{Money, Variant};
use serde::{Deserialize, Serialize};

use super::CatalogView;

const SUMMARY_CHARS: usize = 160;
const DESCRIPTION_CHARS: usize = 1500;
const MAX_VARIANTS: usize = 100;
const MAX_TAGS: usize = 12;

#[derive(Debug, Serialize, Deserialize)]
pub struct Output {
    /// How many results there are in all.
    pub total: usize,
    /// How many of them are near misses. Those come last.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub near_misses: usize,
    pub currency: String,
    pub products: Vec<Summary>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub corrections: Vec<Correction>,
    /// Words of the query that the first product lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<String>,
    /// Whether these products only mention the words in their descriptions.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_mentioned: bool,
    /// Whether these products were chosen by what the query means, rather than by its words.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_meaning: bool,
    /// What to try when nothing matches, or why the order is not the one asked for.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub hint: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Summary {
    pub product_id: String,
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub product_type: String,
    /// The start of the description.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// It is not quite what was asked for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub near_miss: bool,
    /// The customers' own, such as "4.5/5 from 12".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<String>,
    /// The variant that the query names, or else one that passes the filters.
    #[serde(flatten)]
    pub variant: Choice,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub other_variants: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Choice {
    pub variant_id: String,
    /// Empty for a product's only variant.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub variant: String,
    pub price: String,
    /// The price before a reduction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sold_out: bool,
}

#[derive(Debug, Serialize)]
pub struct LookedUp {
    pub products: Vec<Details>,
    /// Why any other id gave no product.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Details {
    pub product_id: String,
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub product_type: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub vendor: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<String>,
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// It is bought on its own page, and cannot go to the cart.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub view_only: bool,
    /// What the parts of a variant's name stand for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// Those in stock first.
    pub variants: Vec<Choice>,
    #[serde(skip_serializing_if = "is_zero")]
    pub other_variants: usize,
}

#[derive(Debug, Serialize)]
pub struct Fields {
    pub product_count: usize,
    pub lowest_price: Option<String>,
    pub highest_price: Option<String>,
    pub fields: Vec<FieldSummary>,
}

impl Summary {
    pub(super) fn of(Hit { product, variant }: Hit, view: &CatalogView) -> Self {
        Self {
            product_id: product.id.clone(),
            title: product.title.clone(),
            product_type: product.product_type.clone(),
            about: opening(view.catalog.own_description(product), " ", SUMMARY_CHARS),
            near_miss: false,
            rating: rating(product),
            variant: Choice::of(product, variant),
            other_variants: product.variants.len() - 1,
        }
    }
}

impl Choice {
    fn of(product: &Product, variant: &Variant) -> Self {
        Self {
            variant_id: variant.id.clone(),
            variant: if variant.title == product.title { String::new() } else { variant.title.clone() },
            price: price(&variant.price),
            was: variant.higher_list_price().map(price),
            sold_out: !variant.is_available(),
        }
    }
}

impl Details {
    pub(super) fn of(Hit { product, variant: named }: Hit, view: &CatalogView) -> Self {
        let mut variants: Vec<_> = product.variants.iter().collect();
        variants.sort_by_key(|variant| (variant.id != named.id, !variant.is_available()));
        let card = product.for_card(view.origin);
        Self {
            product_id: card.id,
            title: card.title,
            product_type: product.product_type.clone(),
            vendor: product.vendor.clone(),
            tags: product.tags.iter().take(MAX_TAGS).cloned().collect(),
            attributes: product.details.attributes.iter().take(MAX_TAGS).cloned().collect(),
            rating: rating(product),
            description: opening(product.description.lines(), "\n", DESCRIPTION_CHARS),
            url: card.url,
            image: card.media.into_iter().find(|media| media.is_image()).map(|media| media.url),
            view_only: !product.can_add_to_cart,
            options: named.options.iter().map(|option| option.name.clone()).collect(),
            variants: variants.iter().take(MAX_VARIANTS).map(|variant| Choice::of(product, variant)).collect(),
            other_variants: variants.len().saturating_sub(MAX_VARIANTS),
        }
    }
}

pub(super) fn price(Money { amount, currency }: &Money) -> String {
    let unit = money::unit(currency);
    match Money::decimals(currency) as usize {
        0 => format!("{amount} {currency}"),
        decimals => format!("{}.{:0decimals$} {currency}", amount / unit, amount % unit),
    }
}

/// The start of the text, cut between words so that no number is truncated.
fn opening<'a>(lines: impl Iterator<Item = &'a str>, separator: &str, max_chars: usize) -> String {
    let mut characters = lines.flat_map(|line| separator.chars().chain(line.chars())).skip(1);
    let text: String = characters.by_ref().take(max_chars).collect();
    if characters.next().is_none() {
        return text;
    }
    format!("{}…", text.rsplit_once(char::is_whitespace).map_or(&*text, |(whole_words, _)| whole_words))
}

fn rating(product: &Product) -> Option<String> {
    let rating = product.details.rating?;
    Some(format!("{}/5{}", rating.stars()?, rating.count.map(|count| format!(" from {count}")).unwrap_or_default()))
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}
