//! The inbox, and what a person does in a conversation.

use aisle_api::{
    access::{Area, Level},
    inbox::{
        ChangeQuery, FoundProduct, Inbox, LiveConversation, NewNote, NewReply, Note, Person, ProductSearch, TakeOver,
        TakeOverEdit, TakeOverState, TeamHours,
    },
    paragraphs,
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
use crate::http::{Result, caller::Caller};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list))
        .routes(routes!(products))
        .routes(routes!(read, set_state))
        .routes(routes!(reply))
        .routes(routes!(add_note))
        .routes(routes!(note_typing))
        .merge(setting_routes!(TeamHours, Settings, "/api/sites/{site}/settings/team-hours"))
}

/// List the conversations that wait for a person or have one
#[utoipa::path(get, path = "/api/sites/{site}/inbox", params(ChangeQuery), responses((status = 200, body = Inbox)))]
async fn list(scope: View<Conversations>, Query(query): Query<ChangeQuery>) -> Result<Json<Inbox>> {
    // A program that reads the inbox is nobody for a shopper to wait for.
    let is_present = scope.role.level(Area::Conversations) == Level::Edit && !scope.account.email.is_empty();
    Ok(Json(scope.site.inbox().list(query.after, is_present).await?))
}

/// Find products to send in a reply
#[utoipa::path(
    get,
    path = "/api/sites/{site}/inbox/products",
    params(ProductSearch),
    responses((status = 200, body = Vec<FoundProduct>))
)]
async fn products(
    scope: View<Conversations>,
    Query(mut query): Query<ProductSearch>,
) -> Result<Json<Vec<FoundProduct>>> {
    paragraphs("search", &mut query.search, 200)?;
    Ok(Json(aisle_inbox::search_products(&scope.site.catalog(), &query.search)?))
}

/// Read a conversation with its notes, its page, its cart and who has it
#[utoipa::path(
    get,
    path = "/api/sites/{site}/conversations/{conversation}/take-over",
    params(ChangeQuery),
    responses((status = 200, body = LiveConversation))
)]
async fn read(scope: View<Conversations>, Query(query): Query<ChangeQuery>) -> Result<Json<LiveConversation>> {
    Ok(Json(scope.site.inbox().read(scope.param("conversation"), query.after).await?))
}

/// Take a conversation, hand it back to the assistant, or close it
#[utoipa::path(
    put,
    path = "/api/sites/{site}/conversations/{conversation}/take-over",
    responses((status = 200, body = TakeOver))
)]
async fn set_state(scope: Edit<Conversations>, Json(edit): Json<TakeOverEdit>) -> Result<Json<TakeOver>> {
    let (id, state) = (scope.param("conversation"), edit.state.unwrap_or_default());
    let take_over = scope.site.inbox().set_state(id, &person(&scope), state, edit.overrides).await?;
    if state == TakeOverState::Taken {
        scope.site.chat().silence_assistant(id).await?;
    }
    Ok(Json(take_over))
}

/// Reply to the shopper under your name, and take the conversation if nobody has it
#[utoipa::path(
    post,
    path = "/api/sites/{site}/conversations/{conversation}/replies",
    responses((status = 201, body = Object))
)]
async fn reply(
    scope: Edit<Conversations>,
    caller: Caller,
    Json(reply): Json<NewReply>,
) -> Result<(StatusCode, Json<Message>)> {
    let (id, site) = (scope.param("conversation"), &scope.site);
    let message = site.inbox().reply(id, &person(&scope), &reply, &site.catalog(), &caller.origin).await?;
    site.chat().silence_assistant(id).await?;
    Ok((StatusCode::CREATED, Json(message)))
}

/// Leave a note that no shopper or model sees
#[utoipa::path(post, path = "/api/sites/{site}/conversations/{conversation}/notes", responses((status = 201, body = Note)))]
async fn add_note(scope: Edit<Conversations>, Json(note): Json<NewNote>) -> Result<(StatusCode, Json<Note>)> {
    let note = scope.site.inbox().add_note(scope.param("conversation"), &person(&scope), note.text).await?;
    Ok((StatusCode::CREATED, Json(note)))
}

/// Show the shopper for 6 seconds that you are typing
#[utoipa::path(post, path = "/api/sites/{site}/conversations/{conversation}/typing", responses((status = 204)))]
async fn note_typing(scope: Edit<Conversations>) -> Result<StatusCode> {
    scope.site.inbox().note_typing(scope.param("conversation"), &person(&scope)).await?;
    Ok(StatusCode::NO_CONTENT)
}

fn person(scope: &Scope) -> Person {
    Person { id: scope.account.id.clone(), name: scope.account.name.clone() }
}
