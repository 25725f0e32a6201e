//! What the assistant could not answer, and the ways to mend it.

use aisle_api::{
    Check,
    answers::Answer,
    checks::Visit,
    misses::{MissEdit, MissPage, MissQuery, NewSynonym, Promotion},
};
use aisle_misses::{checks::Trial, mending};
use aisle_protocol::Message;
use anyhow::Context;
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::{Json, Query},
    scope::{Agents, Catalog, Conversations, Edit, Scope, View},
};
use crate::{
    http::{Error, Result, caller::Caller},
    mending::{VersionTrial, list_misses, refresh_answers},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list))
        .routes(routes!(set_state))
        .routes(routes!(list_answers, add_answer))
        .routes(routes!(read_answer, save_answer, delete_answer))
        .routes(routes!(add_synonym))
        .routes(routes!(promote))
        .routes(routes!(try_visit))
}

/// List the misses, grouped by meaning, the commonest first
#[utoipa::path(
    get,
    path = "/api/sites/{site}/insights/misses",
    params(MissQuery),
    responses((status = 200, body = MissPage))
)]
async fn list(scope: View<Conversations>, Query(mut query): Query<MissQuery>) -> Result<Json<MissPage>> {
    query.check()?;
    Ok(Json(list_misses(&scope.app, &scope.site, &query).await?))
}

/// Mark a group of misses as mended, dismissed or open
#[utoipa::path(patch, path = "/api/sites/{site}/insights/misses/{group}", responses((status = 204)))]
async fn set_state(scope: Edit<Conversations>, Json(edit): Json<MissEdit>) -> Result<StatusCode> {
    let exists = scope.store().set_miss_state(scope.param("group"), edit.state).await?;
    exists.then_some(StatusCode::NO_CONTENT).ok_or_else(|| Error::not_found("group of misses"))
}

/// List the shop's own answers, oldest first
#[utoipa::path(get, path = "/api/sites/{site}/insights/answers", responses((status = 200, body = Vec<Answer>)))]
async fn list_answers(scope: View<Agents>) -> Result<Json<Vec<Answer>>> {
    Ok(Json(mending::answers(scope.store(), &scope.site.catalog()).await?))
}

/// Add an answer. Every version uses it at once
#[utoipa::path(post, path = "/api/sites/{site}/insights/answers", responses((status = 201, body = Answer)))]
async fn add_answer(scope: Edit<Agents>, Json(answer): Json<Answer>) -> Result<(StatusCode, Json<Answer>)> {
    Ok((StatusCode::CREATED, save(&scope, Answer { id: String::new(), ..answer }).await?))
}

/// Read an answer
#[utoipa::path(get, path = "/api/sites/{site}/insights/answers/{answer}", responses((status = 200, body = Answer)))]
async fn read_answer(scope: View<Agents>) -> Result<Json<Answer>> {
    let all = mending::answers(scope.store(), &scope.site.catalog()).await?;
    all.into_iter()
        .find(|answer| answer.id == scope.param("answer"))
        .map(Json)
        .ok_or_else(|| Error::not_found("answer"))
}

/// Replace an answer
#[utoipa::path(put, path = "/api/sites/{site}/insights/answers/{answer}", responses((status = 200, body = Answer)))]
async fn save_answer(scope: Edit<Agents>, Json(answer): Json<Answer>) -> Result<Json<Answer>> {
    let saved = scope.store().record::<Answer>(scope.param("answer")).await?;
    save(&scope, Answer { id: saved.ok_or_else(|| Error::not_found("answer"))?.id, ..answer }).await
}

/// Delete an answer
#[utoipa::path(delete, path = "/api/sites/{site}/insights/answers/{answer}", responses((status = 204)))]
async fn delete_answer(scope: Edit<Agents>) -> Result<StatusCode> {
    let existed = scope.site.answers().delete(scope.param("answer")).await?;
    refresh_answers(&scope.app, &scope.site).await?;
    existed.then_some(StatusCode::NO_CONTENT).ok_or_else(|| Error::not_found("answer"))
}

/// Add one group to the search's synonyms
#[utoipa::path(post, path = "/api/sites/{site}/insights/synonyms", responses((status = 204)))]
async fn add_synonym(scope: Edit<Catalog>, Json(synonym): Json<NewSynonym>) -> Result<StatusCode> {
    mending::add_synonym(scope.store(), &synonym).await??;
    scope.site.refresh().await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Promote a product in search or, if search does not find it for these questions, add an answer that shows it
#[utoipa::path(post, path = "/api/sites/{site}/insights/promotions", responses((status = 204)))]
async fn promote(scope: Edit<Catalog>, _: Edit<Agents>, Json(promotion): Json<Promotion>) -> Result<StatusCode> {
    mending::promote(scope.store(), scope.site.answers(), &scope.site.catalog(), promotion).await??;
    tokio::try_join!(scope.site.refresh(), refresh_answers(&scope.app, &scope.site))?;
    Ok(StatusCode::NO_CONTENT)
}

/// See what the live version replies now, as AI SDK UI messages. Nothing of it is kept
#[utoipa::path(post, path = "/api/sites/{site}/insights/replies", responses((status = 200, body = Vec<Object>)))]
async fn try_visit(scope: Edit<Agents>, caller: Caller, Json(visit): Json<Visit>) -> Result<Json<Vec<Message>>> {
    let version = scope.store().answering_agent().await?.context("the site has no agent")?.live;
    // Another replica may have taken the change that is to be seen.
    tokio::try_join!(scope.site.refresh(), refresh_answers(&scope.app, &scope.site))?;
    let trial = VersionTrial { app: scope.app.clone(), site: scope.site.clone(), version, origin: caller.origin };
    // A task of its own, so that the conversation is deleted even if the connection drops.
    let visiting = tokio::spawn(async move { trial.visit(&visit).await });
    Ok(Json(visiting.await.map_err(anyhow::Error::from)??))
}

async fn save(scope: &Scope, answer: Answer) -> Result<Json<Answer>> {
    let saved = mending::save_answer(scope.site.answers(), &scope.site.catalog(), answer).await??;
    refresh_answers(&scope.app, &scope.site).await?;
    Ok(Json(saved))
}
