//! Serves the dashboard's files. Any other path gets `index.html`, so that every dashboard address can be reloaded.

use axum::{
    Router,
    http::{HeaderMap, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use rust_embed::Embed;

use super::assets::{PAGE, respond};
use crate::app::App;

/// Product photos may come from any https host, or from loopback while a shop is tried out locally.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; \
    img-src 'self' data: https: http://127.0.0.1:* http://localhost:*; media-src data:; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

#[derive(Embed)]
#[folder = "../../target/dashboard/site"]
#[cfg_attr(debug_assertions, allow_missing = true)]
struct Files;

pub fn router() -> Router<App> {
    let paths = ["/dashboard", "/dashboard/", "/dashboard/{*path}"];
    paths.into_iter().fold(Router::new(), |router, path| router.route(path, get(file)))
}

async fn file(uri: Uri, request: HeaderMap) -> Response {
    let asset = uri.path().strip_prefix("/dashboard/").filter(|path| path.starts_with("assets/"));
    let protection = [(header::CONTENT_SECURITY_POLICY, POLICY), (header::REFERRER_POLICY, "same-origin")];
    (protection, respond(asset.unwrap_or(PAGE), &request, Files::get)).into_response()
}
