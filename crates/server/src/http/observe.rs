//! What the operator sees of the traffic: a log line for each request, and the metrics' own address.

use std::time::Instant;

use aisle_common::metrics;
use axum::{
    Router,
    extract::{MatchedPath, Request, State},
    http::header::CONTENT_TYPE,
    middleware::Next,
    response::{IntoResponse, Response},
    routing::get,
};

use super::Result;
use crate::app::App;

/// Logs a request by its route pattern, since the path or query can hold an id or a search.
pub async fn record(request: Request, next: Next) -> Response {
    let (began, method) = (Instant::now(), request.method().clone());
    let pattern = request.extensions().get::<MatchedPath>().cloned();
    let response = next.run(request).await;
    let (route, status) = (pattern.as_ref().map_or("none", MatchedPath::as_str), response.status().as_u16());
    metrics::request(route, status);
    tracing::debug!(%method, route, status, microseconds = began.elapsed().as_micros() as u64, "request");
    response
}

pub fn metrics_router(app: App) -> Router {
    Router::new().route("/metrics", get(report)).with_state(app)
}

async fn report(State(app): State<App>) -> Result<impl IntoResponse> {
    Ok((
        [(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        metrics::report(app.running_replies())?,
    ))
}
