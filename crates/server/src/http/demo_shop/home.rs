//! The home page: categories, and a page of products.

use aisle_catalog::{Field, Product};
use axum::{
    extract::{Query, rejection::QueryRejection},
    response::Response,
};
use minijinja::context;
use serde::Deserialize;

use super::{PageContext, product::tile};

const PAGE_SIZE: usize = 12;

#[derive(Deserialize)]
pub struct HomeQuery {
    /// Empty for all.
    #[serde(default)]
    category: String,
    page: Option<usize>,
}

pub async fn show(request: PageContext, query: Result<Query<HomeQuery>, QueryRejection>) -> Response {
    let Ok(Query(HomeQuery { category, page })) = query else { return request.not_found() };
    let is_front = category.is_empty() && page.is_none();
    let wanted = category.to_lowercase();
    let belongs = |product: &&Product| wanted.is_empty() || product.product_type.to_lowercase() == wanted;
    let products: Vec<_> = request.catalog.products().iter().filter(belongs).collect();

    let (total, page) = (products.len(), page.unwrap_or(1));
    let pages = total.div_ceil(PAGE_SIZE);
    if !is_front && !(1..=pages).contains(&page) {
        return request.not_found();
    }
    let tiles: Vec<_> = products.into_iter().skip((page - 1) * PAGE_SIZE).take(PAGE_SIZE).map(tile).collect();
    let categories: Vec<_> =
        request.catalog.values(&Field::ProductType).iter().map(|kind| kind.value.clone()).collect();
    request.page("home.html", context! { is_front, category, categories, tiles, total, page, pages })
}
