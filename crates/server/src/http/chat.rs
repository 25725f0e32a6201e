//! The public chat endpoint of each site: who may use it, and how much.

use std::{collections::HashMap, time::Duration};

use aisle_api::{
    Problem,
    agents::Agent,
    custom_tools::{DirectCall, DirectResult},
    inbox::TeamHours,
    insights::Click,
    misses::ReplyRating,
    sites::FIRST_SITE,
};
use aisle_store::ConversationOwner;
use aisle_tools::{Customer, TurnSetup, custom::customer};
use anyhow::Context;
use axum::{
    Json, Router,
    body::{Body, HttpBody},
    extract::{FromRequestParts, Path, Query},
    http::{HeaderMap, Method, StatusCode, Uri, header, request::Parts},
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::{delete, get, post},
};
use serde::Deserialize;
use tower_http::cors::{AllowHeaders, Any, CorsLayer};

use super::{
    Error, Result,
    admin::json::Json as Checked,
    caller::{Caller, header},
    direct, events, exchange, site_loader, team_feed,
};
use crate::{app::App, chat, chat::VisitorQuota, install, site::Site};

/// A body that may be larger than this counts as a message against the rate limit before it is read.
const SMALL_BODY_BYTES: u64 = 1024 * 1024;

pub fn router() -> Router<App> {
    // Every page may read the answer, so that one that is refused learns why.
    let cors = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        // A wildcard would not cover Authorization.
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([exchange::SERVER_MARK, header::RETRY_AFTER, events::PROTOCOL])
        .max_age(Duration::from_secs(2 * 60 * 60));
    let routes = ["/api", "/api/sites/{site}"].into_iter().fold(Router::new(), |routes, base| {
        routes
            .route(&format!("{base}/chat"), post(send))
            .route(&format!("{base}/chat/{{id}}"), delete(forget))
            .route(&format!("{base}/chat/{{id}}/clicks"), post(click))
            .route(&format!("{base}/chat/{{id}}/stream"), get(resume).delete(stop))
            .route(&format!("{base}/chat/{{id}}/events"), get(team_feed::follow).post(team_feed::signal))
            .route(&format!("{base}/chat/{{id}}/key"), delete(end))
            .route(&format!("{base}/chat/{{id}}/rating"), post(rate))
            .route(&format!("{base}/aisle.js"), get(loader))
            .route(&format!("{base}/call/{{slug}}"), post(call))
            .route(&format!("{base}/starters"), get(starters))
            .route(&format!("{base}/widget.json"), get(config))
    });
    routes.method_not_allowed_fallback(super::wrong_method).route_layer(map_response(exchange::mark)).route_layer(cors)
}

/// The signed-in customer, if the request has a token that the shop signed.
async fn verified_customer(app: &App, site: &Site, headers: &HeaderMap) -> Result<Option<Customer>> {
    let Some(token) = header(headers, customer::HEADER).filter(|token| !token.is_empty()) else { return Ok(None) };
    let verified = customer::verify(&app.options().secret_key, site.store(), token).await?;
    verified.map_err(|problem| Error::new(StatusCode::UNAUTHORIZED, problem))
}

/// The site and the conversation that a path names.
pub(super) struct ChatAddress {
    pub site: Site,
    conversation_id: String,
}

impl FromRequestParts<App> for ChatAddress {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let params = Path::<HashMap<String, String>>::from_request_parts(request, app).await;
        let Path(mut params) = params.map_err(|why| Problem::new("path", why.body_text()))?;
        let site = app.site(params.get("site").map_or(FIRST_SITE, String::as_str)).await?;
        let site = site.ok_or_else(|| Error::not_found("site"))?;
        Ok(Self { site, conversation_id: params.remove("id").unwrap_or_default() })
    }
}

/// A request from an allowed page, or from a program, which names no origin.
pub(super) struct ShopperRequest {
    app: App,
    pub site: Site,
    pub conversation_id: String,
    caller: Caller,
    customer: Option<Customer>,
    /// The request's credentials, for routes that take the conversation's key from a header.
    pub requester: ConversationOwner,
}

impl FromRequestParts<App> for ShopperRequest {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self> {
        let ChatAddress { site, conversation_id } = ChatAddress::from_request_parts(request, app).await?;
        let Ok(caller) = Caller::from_request_parts(request, app).await;
        let headers = &request.headers;
        // A shop can proxy the endpoint under its own address.
        if let Some(page) = header(headers, "origin")
            && header(headers, "sec-fetch-site") != Some("same-origin")
            && !install::allows(app, site.store(), &caller.origin, page).await?
        {
            let why = format!(
                "Pages of {page} may not use this chat. Add that origin on the dashboard's Install page, \
                 or start the server with --allow-origin {page}."
            );
            return Err(Error::new(StatusCode::FORBIDDEN, Problem::new("origin", why).quoting(page)));
        }
        let customer = verified_customer(app, &site, headers).await?;
        let customer_id = customer.as_ref().map(|customer| customer.id.as_str());
        let requester = chat::holder(header(headers, exchange::KEY), customer_id, false);
        Ok(Self { app: app.clone(), site, conversation_id, caller, customer, requester })
    }
}

impl ShopperRequest {
    /// Counts the request. `None` if the operator has lifted the limits.
    pub async fn count_request(&self) -> Result<Option<VisitorQuota>> {
        if !self.app.options().has_rate_limits {
            return Ok(None);
        }
        self.caller.report_hiding_proxy(&self.app).await?;
        let quota = self.site.chat().limiter().quota(self.site.store().setting().await?, self.caller.visitor);
        quota.spend_request()?;
        Ok(Some(quota))
    }
}

async fn send(shopper: ShopperRequest, body: Body) -> Result<Response> {
    let (mut quota, agent) = tokio::try_join!(shopper.count_request(), online_agent(&shopper.site))?;
    if let Some(paying) = quota.take_if(|_| body.size_hint().upper().is_none_or(|size| size > SMALL_BODY_BYTES)) {
        paying.spend_message()?;
    }
    let ShopperRequest { app, site, caller, customer, .. } = shopper;
    let visitor = app.options().has_rate_limits.then_some(caller.visitor);
    let setup =
        TurnSetup { version: agent.live, origin: caller.origin.clone(), is_playground: false, customer, visitor };
    exchange::send(&app, &site, &caller, body, setup, quota).await
}

/// Calls a custom tool directly. It counts as a message against the rate limit, since it costs the merchant as much.
async fn call(
    shopper: ShopperRequest,
    Path(params): Path<HashMap<String, String>>,
    Checked(request): Checked<DirectCall>,
) -> Result<Json<DirectResult>> {
    let (quota, agent) = tokio::try_join!(shopper.count_request(), online_agent(&shopper.site))?;
    quota.iter().try_for_each(VisitorQuota::spend_message)?;
    let ShopperRequest { app, site, caller, customer, .. } = shopper;
    let visitor = app.options().has_rate_limits.then_some(caller.visitor);
    let setup = TurnSetup { version: agent.live, origin: caller.origin, is_playground: false, customer, visitor };
    direct::call(&app, &site, setup, &params["slug"], request).await.map(Json)
}

async fn click(shopper: ShopperRequest, Checked(click): Checked<Click>) -> Result<StatusCode> {
    shopper.count_request().await?;
    let ShopperRequest { site, conversation_id, requester, .. } = &shopper;
    if site.chat().reaches(conversation_id, requester).await? {
        site.insights().record_click(&site.catalog(), conversation_id, &click.product_id).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

async fn resume(shopper: ShopperRequest) -> Result<Response> {
    shopper.count_request().await?;
    exchange::resume(&shopper.site, &shopper.conversation_id, &shopper.requester).await
}

/// Stopping a reply is never rate limited, since it saves the merchant money.
async fn stop(shopper: ShopperRequest) -> Result<StatusCode> {
    shopper.site.chat().stop(&shopper.conversation_id, &shopper.requester).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Never rate limited, since a shopper who has signed out cannot try again.
async fn end(shopper: ShopperRequest) -> Result<StatusCode> {
    shopper.site.chat().end(&shopper.conversation_id, &shopper.requester).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn rate(shopper: ShopperRequest, Checked(rating): Checked<ReplyRating>) -> Result<StatusCode> {
    shopper.count_request().await?;
    let ShopperRequest { site, conversation_id: id, requester, .. } = &shopper;
    let is_kept =
        site.chat().reaches(id, requester).await? && aisle_misses::record_rating(site.store(), id, &rating).await?;
    is_kept.then_some(StatusCode::NO_CONTENT).ok_or_else(|| Error::not_found("reply"))
}

async fn loader(ChatAddress { site, .. }: ChatAddress, caller: Caller, request: HeaderMap) -> Result<Response> {
    Ok(site_loader::respond(&site, &caller.origin, &request).await?)
}

async fn forget(shopper: ShopperRequest) -> Result<StatusCode> {
    shopper.count_request().await?;
    let ShopperRequest { site, conversation_id, requester, .. } = &shopper;
    if site.chat().reaches(conversation_id, requester).await? {
        site.insights().count_now(&site.catalog(), conversation_id).await?;
        site.chat().forget(conversation_id, requester).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

/// Refused while the agent is offline, which makes the widget say that the chat is unavailable.
async fn config(ChatAddress { site, .. }: ChatAddress) -> Result<Response> {
    let mut config = install::config(&site.store().setting().await?, &online_agent(&site).await?.live.spec);
    if site.store().setting::<TeamHours>().await?.offers_person {
        config["hand-over"] = true.into();
    }
    Ok(([(header::CACHE_CONTROL, "public, max-age=60")], Json(config)).into_response())
}

#[derive(Deserialize)]
struct StartersQuery {
    page: String,
    #[serde(default)]
    locale: String,
}

/// Questions about the product on a page, or none for any other page.
async fn starters(ChatAddress { site, .. }: ChatAddress, caller: Caller, uri: Uri) -> Result<Response> {
    let Query(StartersQuery { page, locale }) =
        Query::try_from_uri(&uri).map_err(|why| Problem::new("query", why.body_text()))?;
    let (catalog, uses_catalog) = (site.catalog(), online_agent(&site).await?.live.spec.uses_catalog);
    let starters = match catalog.at_address(&page).filter(|_| uses_catalog) {
        Some(product) => aisle_assistant::starters(product, &catalog, &site.pages(), &caller.origin, &locale).await?,
        None => Vec::new(),
    };
    Ok(([(header::CACHE_CONTROL, "public, max-age=60")], Json(starters)).into_response())
}

async fn online_agent(site: &Site) -> Result<Agent> {
    let agent = site.store().answering_agent().await?.context("the site has no agent")?;
    let problem = || Problem::new("offline", "This shop's assistant is offline.");
    agent.is_online.then_some(agent).ok_or_else(|| Error::new(StatusCode::SERVICE_UNAVAILABLE, problem()))
}
