//! The admin API, which the dashboard uses. `/api/openapi.json` is generated from its handlers.

mod agents;
mod alerts;
mod blocks;
mod catalog;
mod checks;
mod conditional;
mod connections;
mod conversations;
mod crawler_signature;
mod custom_tools;
mod first_steps;
mod inbox;
pub(super) mod insights;
mod install;
pub mod json;
mod links;
mod members;
mod misses;
mod model;
mod notices;
mod openapi;
mod pages;
mod playground;
mod previews;
mod roles;
pub mod scope;
mod secrets;
mod session;
mod settings;
mod shops;
mod sites;
mod web;

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, header::CACHE_CONTROL},
    middleware::{Next, from_fn_with_state},
    response::Response,
    routing::get,
};
use utoipa_axum::router::OpenApiRouter;

use super::{
    Error, Result,
    caller::{Caller, header},
};
use crate::app::App;

pub type Routes = OpenApiRouter<App>;

const AREAS: &[fn() -> Routes] = &[
    session::routes,
    links::routes,
    sites::routes,
    web::routes,
    members::routes,
    roles::routes,
    notices::routes,
    first_steps::routes,
    agents::routes,
    blocks::routes,
    model::routes,
    custom_tools::routes,
    connections::routes,
    secrets::routes,
    catalog::routes,
    crawler_signature::routes,
    playground::routes,
    previews::routes,
    misses::routes,
    checks::routes,
    conversations::routes,
    insights::routes,
    inbox::routes,
    alerts::routes,
    install::routes,
    shops::routes,
    pages::routes,
];

pub fn router(app: &App) -> Router<App> {
    let (router, paths) = AREAS.iter().fold(Routes::new(), |all, area| all.merge(area())).split_for_parts();
    let document = axum::Json(openapi::complete(&paths));
    let router = router.clone().route_layer(from_fn_with_state(router.with_state(app.clone()), conditional::check));
    router.route("/api/openapi.json", get(document)).route_layer(from_fn_with_state(app.clone(), protect))
}

/// Rejects unsafe requests from pages of other origins. A `SameSite` cookie alone would allow the shop's own pages,
/// which are often on the same site.
async fn protect(caller: Caller, request: Request, next: Next) -> Result<Response> {
    let is_foreign = match header(request.headers(), "sec-fetch-site") {
        Some(site) => site != "same-origin" && site != "none",
        None => header(request.headers(), "origin").is_some_and(|origin| origin != caller.origin),
    };
    if is_foreign && !request.method().is_safe() {
        return Err(Error::forbidden("cross-site", "A page of another origin cannot use the admin API."));
    }
    let mut response = next.run(request).await;
    response.headers_mut().entry(CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response.headers_mut().insert("x-content-type-options", HeaderValue::from_static("nosniff"));
    Ok(response)
}
