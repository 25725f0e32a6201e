//! What every page starts from: the catalog and the visitor's basket.

use std::sync::Arc;

use aisle_api::{install::Look, sites::FIRST_SITE};
use aisle_catalog::Catalog;
use axum::{
    extract::FromRequestParts,
    http::{StatusCode, header, request::Parts},
    response::{Html, IntoResponse, Response},
};
use minijinja::{Value, context};

use super::{basket::Basket, starters};
use crate::{
    app::App,
    demo::{catalog::is_built_in, render},
    http::Error,
    install,
};

pub struct PageContext {
    pub catalog: Arc<Catalog>,
    pub basket: Basket,
    look: Look,
}

impl FromRequestParts<App> for PageContext {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self, Error> {
        let catalog = app.first_site().catalog();
        Ok(Self { basket: Basket::read(&request.headers, &catalog), catalog, look: app.store().setting().await? })
    }
}

impl PageContext {
    pub fn page(&self, template: &str, content: Value) -> Response {
        // Leave out the default starters if the merchant has set some, since the tag's would override them.
        let starters = if self.look.starters.is_empty() { starters::for_catalog(&self.catalog) } else { Vec::new() };
        let tag = install::own_page_tag(FIRST_SITE, &self.look, &[("starters", starters.join("|"))]);
        let content = context! { cart_count => self.basket.count(), ..content };
        let html = render(template, is_built_in(&self.catalog), tag, content);
        ([(header::CACHE_CONTROL, "private, no-cache")], html.map(Html)).into_response()
    }

    pub fn not_found(&self) -> Response {
        (StatusCode::NOT_FOUND, self.page("not-found.html", context! {})).into_response()
    }
}
