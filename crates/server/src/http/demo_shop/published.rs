//! What the shop publishes for crawlers: robots.txt, a sitemap and JSON-LD.

use aisle_catalog::Product;
use aisle_common::money;
use aisle_protocol::{Money, Variant};
use axum::{http::header, response::IntoResponse};
use minijinja::Value;
use serde_json::json;

use super::{PageContext, product::address};
use crate::{demo::HELP_PAGES, http::caller::Caller};

/// The most that one sitemap may hold.
const MAX_ADDRESSES: usize = 50_000;

pub async fn robots(Caller { origin, .. }: Caller) -> String {
    format!(
        "User-agent: *\nDisallow: /api/\nDisallow: /dashboard\nDisallow: /demo/cart\nDisallow: /demo/checkout\n\n\
         Sitemap: {origin}/demo/sitemap.xml\n"
    )
}

pub async fn sitemap(Caller { origin, .. }: Caller, request: PageContext) -> impl IntoResponse {
    let paths = ["/demo".to_owned()].into_iter().chain(HELP_PAGES.map(|name| format!("/demo/{name}")));
    let mut xml = String::from(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n",
    );
    for path in paths.chain(request.catalog.products().iter().map(address)).take(MAX_ADDRESSES) {
        xml += &format!("<url><loc>{}{path}</loc></url>\n", html_escape::encode_text(&origin));
    }
    ([(header::CONTENT_TYPE, "application/xml")], xml + "</urlset>\n")
}

/// Safe inside a `<script>`.
pub fn json_ld(product: &Product) -> Value {
    let offer = |variant: &Variant| {
        let stock = if variant.is_available() { "InStock" } else { "OutOfStock" };
        json!({
            "@type": "Offer",
            "name": variant.title,
            "price": decimal(&variant.price),
            "priceCurrency": variant.price.currency,
            "availability": format!("https://schema.org/{stock}"),
        })
    };
    let declared = json!({
        "@context": "https://schema.org",
        "@type": "Product",
        "name": product.title,
        "brand": { "@type": "Brand", "name": product.vendor },
        "category": product.product_type,
        "image": super::product::photo(product, product.default_variant()),
        "offers": product.variants.iter().map(offer).collect::<Vec<_>>(),
    });
    Value::from_safe_string(declared.to_string().replace('<', "\\u003c"))
}

fn decimal(price: &Money) -> f64 {
    price.amount as f64 / money::unit(&price.currency) as f64
}
