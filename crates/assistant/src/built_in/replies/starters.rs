//! The questions that the chat opens with on a product's page.

use aisle_catalog::{Catalog, Product};
use aisle_pages::PageLibrary;
use anyhow::Result;

use super::product::page_of;
use crate::built_in::{
    evidence::{Asked, Listing},
    facts,
    language::Language,
};

const TOPICS: [&str; 8] = ["water", "capacity", "power", "material", "weight", "care", "dimensions", "included"];

/// Three questions that the product's listing can answer, in the language of `locale` or else in English.
pub async fn starters(
    product: &Product,
    catalog: &Catalog,
    pages: &PageLibrary,
    origin: &str,
    locale: &str,
) -> Result<Vec<String>> {
    let page = page_of(product, catalog, pages, origin).await?;
    let listing = Listing::of(product, page.as_ref(), "");
    let answered = TOPICS.into_iter().filter(|topic| Asked::about(topic).in_listing(&listing).is_some());
    let has_reviews = product.details.rating.is_some() || page.is_some_and(|page| !page.reviews.is_empty());
    let has_choices = facts::choices(product.in_stock()).iter().any(|choice| choice.labels.len() > 1);
    let others =
        [(has_reviews, "reviews"), (has_choices, "stock"), (true, "advice"), (true, "price"), (true, "cheaper")];
    let others = others.into_iter().filter(|(applies, _)| *applies).map(|(_, id)| id.to_owned());
    let language = Language::named(locale).unwrap_or(Language::english());
    let ids = answered.map(|topic| format!("question-{topic}")).chain(others).take(3);
    Ok(ids.map(|id| language.text(&format!("say-{id}"), &[])).collect())
}
