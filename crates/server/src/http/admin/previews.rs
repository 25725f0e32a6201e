//! What the playground and the card previews need, beside a chat. None of it stores anything.

use std::{convert::Infallible, time::Duration};

use aisle_api::{
    Check, Problem,
    agents::Version,
    install::Look,
    previews::{CartTrial, Rehearsal},
};
use aisle_common::token;
use aisle_protocol::{
    Chunk, Message, Role,
    cart::{Cart, CartUpdate, VariantQuantity},
    tools::UPDATE_CART,
};
use axum::{body::Body, response::Response};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use utoipa_axum::routes;

use super::{
    Routes,
    json::{Json, Query},
    scope::{Agents, View},
};
use crate::http::{Error, Result, events};

const HEARTBEAT: Duration = Duration::from_secs(15);
/// How many heartbeats a preview of a loading card lasts.
const HEARTBEATS: usize = 240;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(version)).routes(routes!(look)).routes(routes!(cart)).routes(routes!(rehearse))
}

/// Read a version or a draft, of any agent
#[utoipa::path(get, path = "/api/sites/{site}/versions/{version}", responses((status = 200, body = Version)))]
async fn version(scope: View<Agents>) -> Result<Json<Version>> {
    scope.store().version(scope.param("version")).await?.map(Json).ok_or_else(|| Error::not_found("version"))
}

/// Read how the chat looks, as any shopper can
#[utoipa::path(get, path = "/api/sites/{site}/playground/look", responses((status = 200, body = Look)))]
async fn look(scope: View<Agents>) -> Result<Json<Look>> {
    Ok(Json(scope.store().setting().await?))
}

/// Add to a stand-in cart or change it, at the catalog's prices
#[utoipa::path(post, path = "/api/sites/{site}/playground/cart", responses((status = 200, body = Object)))]
async fn cart(scope: View<Agents>, Json(trial): Json<CartTrial>) -> Json<Cart> {
    Json(crate::http::demo_shop::stand_in_cart(&scope.site.catalog(), trial))
}

/// The part of a chat request that a card preview reads.
#[derive(Deserialize, utoipa::ToSchema)]
struct PreviewRequest {
    #[schema(value_type = Vec<Object>)]
    messages: Vec<Message>,
}

impl Check for PreviewRequest {}

/// Answer a chat request with one given tool call, or with the cart call that it asks for
#[utoipa::path(
    post,
    path = "/api/sites/{site}/playground/rehearsal",
    params(Rehearsal),
    responses((status = 200, content_type = "text/event-stream"))
)]
async fn rehearse(
    _scope: View<Agents>,
    Query(call): Query<Rehearsal>,
    Json(posted): Json<PreviewRequest>,
) -> Result<Response> {
    let Some(message) = posted.messages.last().filter(|last| last.role == Role::User) else {
        return Ok(events::fixed_reply(None));
    };
    let (tool, input) = match message.add_to_cart_request() {
        Some(request) => {
            let lines = vec![VariantQuantity { variant_id: request.variant_id, quantity: 1 }];
            (UPDATE_CART, Some(aisle_protocol::Json::of(&CartUpdate { lines })))
        }
        None if call.input.is_empty() => (call.tool.as_str(), None),
        None => {
            let input = serde_json::from_str::<serde_json::Value>(&call.input);
            let input = input.map_err(|_| Problem::new("query", "The input is not JSON.").at("input"))?;
            (call.tool.as_str(), Some(aisle_protocol::Json::of(&input)))
        }
    };
    let (id, heartbeats) = (token::id(), if input.is_some() { 0 } else { HEARTBEATS });
    let mut chunks = vec![Chunk::new("start"), Chunk::tool_start(&id, tool)];
    chunks.extend(input.into_iter().flat_map(|input| [Chunk::tool_input(&id, tool, input), Chunk::new("finish")]));
    let reply: String = chunks.iter().map(|chunk| events::event(chunk.to_json().as_str())).collect();
    let waiting = stream::iter(0..heartbeats).then(|_| async {
        tokio::time::sleep(HEARTBEAT).await;
        ": heartbeat\n\n".to_owned()
    });
    Ok(events::respond(Body::from_stream(stream::iter([reply]).chain(waiting).map(Ok::<_, Infallible>))))
}
