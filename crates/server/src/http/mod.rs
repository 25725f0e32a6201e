//! The routes.

pub mod admin;
mod assets;
mod body;

pub(crate) mod caller;
mod chat;
mod dashboard;
pub mod demo_shop;
mod direct;
mod error;
mod events;
mod exchange;
mod health;
mod listen;
mod manual;
mod mcp;
mod mcp_misses;
mod observe;
mod orders;
mod site_loader;
mod team_feed;
mod wordpress;

use aisle_api::Problem;
use axum::{
    Router,
    http::StatusCode,
    response::Redirect,
    routing::{any, get},
};
pub use error::{Error, Result};
pub use listen::{Connections, listen};
pub use observe::metrics_router;

use crate::app::App;

pub fn router(app: App) -> Router {
    let home = match app.options().public_url {
        Some(_) => Router::new().route("/", get(Redirect::temporary("/dashboard"))),
        None => demo_shop::router().route("/", get(Redirect::temporary("/demo"))),
    };
    home.route("/healthz", health::route())
        .merge(assets::router())
        .merge(dashboard::router())
        .merge(manual::router())
        .merge(chat::router())
        .merge(orders::router())
        .merge(wordpress::router())
        .route("/mcp", any(mcp::answer))
        .merge(admin::router(&app))
        .route("/api/{*rest}", any(async || Error::not_found("route")))
        .method_not_allowed_fallback(wrong_method)
        .layer(axum::middleware::from_fn(observe::record))
        .with_state(app)
}

async fn wrong_method() -> Error {
    Error::new(StatusCode::METHOD_NOT_ALLOWED, Problem::new("method", "This route does not take that method."))
}
