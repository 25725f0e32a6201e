//! Lets a crawl read the demo shop without a connection, which the address guard would refuse.

use aisle_pages::{address, crawl::Source};
use anyhow::{Context, Result};
use axum::{
    Router,
    body::{Body, to_bytes},
    handler::Handler,
    http::{Request, Response, header::HOST},
    routing::any_service,
};
use url::{Position, Url};

use crate::app::App;

/// The demo shop, if `url` names it, or else the web through the guard. `server` is how a member reached this server.
pub fn crawl_source(app: &App, url: &Url, server: Option<&Url>) -> Source {
    let is_loopback = aisle_outbound::is_loopback(url);
    let is_here = server
        .map_or(is_loopback, |server| server.port() == url.port() && (is_loopback || server.host() == url.host()));
    if is_here && app.options().public_url.is_none() && address::is_under(url, "/demo") {
        let router = super::router().with_state(app.clone());
        Source::Local(Box::new(move |url| Box::pin(respond(router.clone(), url))))
    } else {
        Source::Web(app.outbound().clone())
    }
}

async fn respond(router: Router, url: Url) -> Result<reqwest::Response> {
    let request = Request::get(&url[Position::BeforePath..Position::AfterQuery]);
    let request = request.header(HOST, &url[Position::BeforeHost..Position::AfterPort]);
    let request = request.body(Body::empty()).context("the address is malformed")?;
    let (head, body) = Handler::call(any_service(router), request, ()).await.into_parts();
    Ok(Response::from_parts(head, to_bytes(body, usize::MAX).await?).into())
}
