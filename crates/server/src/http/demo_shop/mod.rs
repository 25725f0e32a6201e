//! The demo shop: a small storefront that shows whichever catalog is loaded, and carries the widget.
//!
//! Its templates, styles, script and drawings are in `public/demo`.

mod basket;
mod cart;
mod checkout;
mod choices;
mod crawling;

mod home;
mod page;
mod pictures;
mod product;
mod published;
mod starters;
#[cfg(test)]
mod tests;

use axum::{
    Router,
    http::{HeaderValue, header},
    middleware::map_response,
    response::{Redirect, Response},
    routing::{get, post},
};
pub use cart::stand_in_cart;
pub use crawling::crawl_source;
use minijinja::context;
use page::PageContext;

use crate::{app::App, demo::files};

/// A very strict Content Security Policy, to show that the widget works under one.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                      img-src 'self' https: data:; connect-src 'self'; form-action 'self'; \
                      require-trusted-types-for 'script'";

pub fn router() -> Router<App> {
    let page = |template| get(move |request: PageContext| async move { request.page(template, context! {}) });
    Router::new()
        .route("/demo", get(home::show))
        .route("/demo/", get(Redirect::permanent("/demo")))
        .route("/demo/products/{handle}", get(product::show).post(cart::add_chosen))
        .route("/demo/cart", get(cart::show).post(cart::set_quantity))
        .route("/demo/cart.json", post(cart::update).patch(cart::change))
        .route("/demo/checkout", get(checkout::show).post(checkout::place))
        .route("/demo/orders/{id}", get(checkout::show_order).post(checkout::change_order))
        .route("/demo/delivery", page("delivery.html"))
        .route("/demo/returns", page("returns.html"))
        .route("/demo/faq", page("faq.html"))
        .route("/demo/sitemap.xml", get(published::sitemap))
        .route("/robots.txt", get(published::robots))
        .route("/demo/shop.js", get(files::script))
        .route("/demo/assets/{name}", get(files::asset))
        .route("/demo/pictures/{*name}", get(pictures::show))
        .route("/demo/{*unknown}", get(|request: PageContext| async move { request.not_found() }))
        .layer(map_response(secure))
}

async fn secure(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
