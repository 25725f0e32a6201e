//! Shoppers' conversations.

use aisle_api::{
    Check,
    conversations::{Conversation, ConversationEdit, ConversationPage, ConversationQuery, Retention, Transcript},
};
use aisle_protocol::Message;
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::{Json, Query},
    scope::{Conversations, Edit, Scope, View},
    settings::setting_routes,
};
use crate::{
    conversations,
    http::{Error, Result},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list))
        .routes(routes!(transcript, update, delete))
        .routes(routes!(messages))
        // Needs the Conversations permission, since shortening retention deletes conversations.
        .merge(setting_routes!(Retention, Conversations, "/api/sites/{site}/settings/retention"))
}

/// List or search the conversations, newest first
#[utoipa::path(
    get,
    path = "/api/sites/{site}/conversations",
    params(ConversationQuery),
    responses((status = 200, body = ConversationPage))
)]
async fn list(
    scope: View<Conversations>,
    Query(mut query): Query<ConversationQuery>,
) -> Result<Json<ConversationPage>> {
    query.check()?;
    Ok(Json(scope.site.conversations().list(&query).await?))
}

/// Read a conversation, with each message as blocks
#[utoipa::path(get, path = "/api/sites/{site}/conversations/{conversation}", responses((status = 200, body = Transcript)))]
async fn transcript(scope: View<Conversations>) -> Result<Json<Transcript>> {
    read_whole(&scope).await.map(Json)
}

/// Read a conversation as AI SDK UI messages, which the widget's components show
#[utoipa::path(
    get,
    path = "/api/sites/{site}/conversations/{conversation}/messages",
    responses((status = 200, body = Vec<Object>))
)]
async fn messages(scope: View<Conversations>) -> Result<Json<Vec<Message>>> {
    let (store, id) = (scope.store(), named(&scope).await?);
    Ok(Json(aisle_inbox::transcript(store, id, conversations::messages(store, id).await?).await?))
}

/// Mark a conversation for a person, or as handled
#[utoipa::path(patch, path = "/api/sites/{site}/conversations/{conversation}", responses((status = 200, body = Conversation)))]
async fn update(scope: Edit<Conversations>, Json(edit): Json<ConversationEdit>) -> Result<Json<Conversation>> {
    scope.store().mark_for_person(named(&scope).await?, &edit.needs_person).await?;
    if edit.needs_person.is_empty() {
        scope.site.inbox().leave_queue(scope.param("conversation")).await?;
    }
    Ok(Json(read_whole(&scope).await?.conversation))
}

/// Delete a conversation, with its tool calls
#[utoipa::path(delete, path = "/api/sites/{site}/conversations/{conversation}", responses((status = 204)))]
async fn delete(scope: Edit<Conversations>) -> Result<StatusCode> {
    let id = named(&scope).await?;
    scope.site.insights().count_now(&scope.site.catalog(), id).await?;
    scope.site.chat().delete(id).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn read_whole(scope: &Scope) -> Result<Transcript> {
    let transcript = conversations::transcript(scope.store(), scope.param("conversation")).await?;
    transcript.ok_or_else(|| Error::not_found("conversation"))
}

/// The id in the path, if it is a shopper's conversation.
async fn named(scope: &Scope) -> Result<&str> {
    let id = scope.param("conversation");
    let holder = scope.store().holder(id).await?.filter(|holder| !holder.is_playground);
    holder.map(|_| id).ok_or_else(|| Error::not_found("conversation"))
}
