//! The chat, for members, against any version or draft.

use std::time::Duration;

use aisle_api::{
    access::{Area, Level},
    agents::CustomToolUse,
    calls::LoggedCall,
    custom_tools::{DirectCall, DirectResult, SAMPLE_CUSTOMER_HEADER},
};
use aisle_common::clock::DAY;
use aisle_models::Spending;
use aisle_store::{CallsOf, ConversationOwner, FirstStep, period_left};
use aisle_tools::{Customer, TurnSetup, custom::customer};
use axum::{
    body::Body,
    http::{HeaderMap, StatusCode},
    middleware::map_response,
    response::Response,
};
use percent_encoding::percent_decode_str;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Agents, Scope, View},
};
use crate::{
    chat,
    http::{
        Error, Result,
        caller::{Caller, header},
        direct, exchange,
    },
};

const MINUTE: Duration = Duration::from_secs(60);
const VIEWER_REQUESTS_A_MINUTE: i64 = 30;

pub fn routes() -> Routes {
    let chat = Routes::new().routes(routes!(send)).routes(routes!(resume, stop)).routes(routes!(end));
    chat.route_layer(map_response(exchange::mark)).routes(routes!(calls)).routes(routes!(call))
}

/// Chat with a version or a draft, as at /api/chat. It does not lock the version
#[utoipa::path(
    post,
    path = "/api/sites/{site}/playground/{version}/chat",
    request_body(content = Object, content_type = "application/json"),
    responses((status = 200, content_type = "text/event-stream"))
)]
async fn send(scope: View<Agents>, caller: Caller, headers: HeaderMap, body: Body) -> Result<Response> {
    let setup = setup(&scope, &caller, &headers).await?;
    scope.store().note_first_step(FirstStep::PlaygroundTried).await?;
    exchange::send(&scope.app, &scope.site, &caller, body, setup, None).await
}

/// Call a custom tool of the version that allows it, without a message
#[utoipa::path(post, path = "/api/sites/{site}/playground/{version}/call/{slug}", responses((status = 200, body = DirectResult)))]
async fn call(
    scope: View<Agents>,
    caller: Caller,
    headers: HeaderMap,
    Json(request): Json<DirectCall>,
) -> Result<Json<DirectResult>> {
    direct::call(&scope.app, &scope.site, setup(&scope, &caller, &headers).await?, scope.param("slug"), request)
        .await
        .map(Json)
}

/// Replay a playground conversation's latest reply
#[utoipa::path(
    get,
    path = "/api/sites/{site}/playground/{version}/chat/{conversation}/stream",
    responses((status = 200, content_type = "text/event-stream"), (status = 204))
)]
async fn resume(scope: View<Agents>, headers: HeaderMap) -> Result<Response> {
    exchange::resume(&scope.site, scope.param("conversation"), &requester(&scope, &headers)?).await
}

/// Stop a playground conversation's reply
#[utoipa::path(delete, path = "/api/sites/{site}/playground/{version}/chat/{conversation}/stream", responses((status = 204)))]
async fn stop(scope: View<Agents>, headers: HeaderMap) -> Result<StatusCode> {
    scope.site.chat().stop(scope.param("conversation"), &requester(&scope, &headers)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// End a playground conversation, so that its key no longer opens it
#[utoipa::path(delete, path = "/api/sites/{site}/playground/{version}/chat/{conversation}/key", responses((status = 204)))]
async fn end(scope: View<Agents>, headers: HeaderMap) -> Result<StatusCode> {
    scope.site.chat().end(scope.param("conversation"), &requester(&scope, &headers)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List a playground conversation's tool calls, newest first
#[utoipa::path(
    get,
    path = "/api/sites/{site}/playground/conversations/{conversation}/calls",
    responses((status = 200, body = Vec<LoggedCall>))
)]
async fn calls(scope: View<Agents>) -> Result<Json<Vec<LoggedCall>>> {
    let id = scope.param("conversation");
    let may_see =
        |holder: ConversationOwner| holder.is_playground && (holder.customer_id.is_empty() || is_admin(&scope));
    Ok(Json(if scope.store().holder(id).await?.is_some_and(may_see) {
        scope.store().calls(CallsOf::Conversation(id)).await?
    } else {
        Vec::new()
    }))
}

async fn setup(scope: &Scope, caller: &Caller, headers: &HeaderMap) -> Result<TurnSetup> {
    limit_viewer(scope).await?;
    let mut version =
        scope.store().version(scope.param("version")).await?.ok_or_else(|| Error::not_found("version"))?;
    if !is_admin(scope) {
        withhold_unpublished_writes(scope, &mut version.spec.custom_tools).await?;
    }
    let customer = sample_customer(scope, headers)?;
    Ok(TurnSetup { version, origin: caller.origin.clone(), is_playground: true, customer, visitor: None })
}

/// Removes tools that write and have unpublished changes. They make real changes, which only an admin may test.
async fn withhold_unpublished_writes(scope: &Scope, tools: &mut Vec<CustomToolUse>) -> Result<()> {
    for used in std::mem::take(tools) {
        let stored = scope.store().custom_tool(&used.id).await?;
        if stored.is_some_and(|tool| !tool.spec.writes || tool.active_spec(false) == Some(&tool.spec)) {
            tools.push(used);
        }
    }
    Ok(())
}

/// Limits a read-only member's use of the playground, so that they cannot spend the token budget that shoppers need.
async fn limit_viewer(scope: &Scope) -> Result<()> {
    if scope.role.level(Area::Agents) == Level::Edit {
        return Ok(());
    }
    // Past the budget the built-in assistant answers, which costs nothing.
    let spending = Spending::today(scope.store()).await?;
    if spending.tokens * 2 >= spending.budget && !spending.is_over() {
        let why = "The rest of today's tokens are kept for shoppers and for members who can edit agents.";
        return Err(Error::too_many("budget-kept", why, period_left(DAY)));
    }
    let counter = format!("playground {}", scope.account.id);
    if scope.store().count_up(&counter, 1, MINUTE).await? > VIEWER_REQUESTS_A_MINUTE {
        return Err(chat::Refusal::TooMany(period_left(MINUTE)).into());
    }
    Ok(())
}

fn is_admin(scope: &Scope) -> bool {
    scope.role.level(Area::Administration) == Level::Edit
}

fn requester(scope: &Scope, headers: &HeaderMap) -> Result<ConversationOwner> {
    let customer_id = sample_customer(scope, headers)?.map(|customer| customer.id);
    Ok(chat::holder(header(headers, exchange::KEY), customer_id.as_deref(), true))
}

/// The header holds the claims, as percent-encoded JSON. Tools then read that customer's real data.
fn sample_customer(scope: &Scope, headers: &HeaderMap) -> Result<Option<Customer>> {
    let Some(claims) = header(headers, SAMPLE_CUSTOMER_HEADER).filter(|claims| !claims.is_empty()) else {
        return Ok(None);
    };
    if !is_admin(scope) {
        return Err(Error::forbidden("restricted", "Only owners and admins can use a sample customer."));
    }
    let claims = serde_json::from_str(&percent_decode_str(claims).decode_utf8_lossy()).unwrap_or_default();
    Ok(Some(customer::from_claims(claims)?))
}
