//! A product's page, and its tile in a grid.

use aisle_catalog::Product;
use aisle_protocol::{Media, Variant};
use axum::{
    extract::{Path, Query},
    response::Response,
};
use minijinja::{Value, context, value::Serde};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{
    PageContext,
    choices::{Choices, Fields},
};

const RELATED: usize = 4;
pub const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

pub async fn show(request: PageContext, Path(handle): Path<String>, Query(fields): Query<Fields>) -> Response {
    let Some(product) = request.catalog.by_handle(&handle) else { return request.not_found() };
    let choices = Choices::read(product, &fields);
    let shown = choices.nearest();
    let is_related = |other: &&Product| other.product_type == product.product_type && other.id != product.id;
    let related: Vec<_> = request.catalog.products().iter().filter(is_related).take(RELATED).map(tile).collect();
    let content = context! {
        product => Serde(product),
        url => address(product),
        gallery => Serde(gallery(product, shown)),
        price => Serde(&shown.price),
        was => Serde(shown.higher_list_price()),
        options => choices.options(),
        is_made => choices.variant().is_some(),
        available => shown.is_available(),
        related,
        json_ld => super::published::json_ld(product),
    };
    request.page("product.html", content)
}

pub fn tile(product: &Product) -> Value {
    let first = product.default_variant();
    let cheapest = product.in_stock().min_by_key(|variant| variant.price.amount).unwrap_or(first);
    context! {
        title => product.title.as_str(),
        url => address(product),
        photo => photo(product, first),
        price => Serde(&cheapest.price),
        was => Serde(cheapest.higher_list_price()),
        price_varies => product.in_stock().any(|variant| variant.price != cheapest.price),
        available => product.is_available(),
    }
}

/// The product's page in this shop. Its own `url` may be another shop's.
pub fn address(product: &Product) -> String {
    format!("/demo/products/{}", utf8_percent_encode(&product.handle, RESERVED))
}

pub fn photo<'a>(product: &'a Product, variant: &'a Variant) -> Option<&'a str> {
    own_photo(variant).or_else(|| product.media.iter().find(|media| media.is_image())).map(|media| media.url.as_str())
}

/// The variant's own photo, then the photos that belong to no variant. If it has none, all the photos.
fn gallery<'a>(product: &'a Product, variant: &'a Variant) -> Vec<&'a Media> {
    let images = product.media.iter().filter(|media| media.is_image());
    let Some(own) = own_photo(variant) else { return images.collect() };
    let is_owned = |image: &Media| product.variants.iter().filter_map(own_photo).any(|own| own.url == image.url);
    [own].into_iter().chain(images.filter(|image| !is_owned(image))).collect()
}

fn own_photo(variant: &Variant) -> Option<&Media> {
    variant.media.iter().find(|media| media.is_image())
}
