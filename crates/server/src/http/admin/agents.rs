//! Agents and their versions.

use aisle_api::{
    Problem,
    agents::{Agent, AgentEdit, Block, ChatTool, NewAgent, ToolUsage, Version, VersionSpec},
};
use aisle_tools::custom::saving::check_version;
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Agents, Edit, Scope, View},
};
use crate::http::{Error, Result};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list, create))
        .routes(routes!(read, update, delete))
        .routes(routes!(list_versions, add_version))
        .routes(routes!(read_version, save_version, delete_version))
        .routes(routes!(add_draft))
        .routes(routes!(tool_usage))
}

/// List the agents, each with its live version
#[utoipa::path(get, path = "/api/sites/{site}/agents", responses((status = 200, body = Vec<Agent>)))]
async fn list(scope: View<Agents>) -> Result<Json<Vec<Agent>>> {
    Ok(Json(scope.store().agents().await?))
}

/// Add an agent, with a first version for its kind
#[utoipa::path(post, path = "/api/sites/{site}/agents", responses((status = 201, body = Agent)))]
async fn create(scope: Edit<Agents>, Json(agent): Json<NewAgent>) -> Result<(StatusCode, Json<Agent>)> {
    let id = scope.store().create_agent(&agent).await?;
    Ok((StatusCode::CREATED, Json(find(&scope, &id).await?)))
}

/// Read an agent
#[utoipa::path(get, path = "/api/sites/{site}/agents/{agent}", responses((status = 200, body = Agent)))]
async fn read(scope: View<Agents>) -> Result<Json<Agent>> {
    named(&scope).await.map(Json)
}

/// Rename an agent, take it offline, choose its live version, or make the site answer with it
#[utoipa::path(patch, path = "/api/sites/{site}/agents/{agent}", responses((status = 200, body = Agent)))]
async fn update(scope: Edit<Agents>, Json(edit): Json<AgentEdit>) -> Result<Json<Agent>> {
    let agent = named(&scope).await?;
    if let Some(id) = &edit.live_version_id
        && saved_version(&scope, id).await?.is_none()
    {
        return Err(Problem::new("not-found", "This agent has no such version.").at("live_version_id").into());
    }
    scope.store().update_agent(&agent, &edit).await?;
    if edit.live_version_id.is_some() || edit.answers_site {
        aisle_misses::checks::report_on_live(scope.store()).await?;
    }
    named(&scope).await.map(Json)
}

/// Delete an agent that the site does not answer with
#[utoipa::path(delete, path = "/api/sites/{site}/agents/{agent}", responses((status = 204)))]
async fn delete(scope: Edit<Agents>) -> Result<StatusCode> {
    if !scope.store().delete_agent(&named(&scope).await?.id).await? {
        return Err(Error::conflict("agent-answers", "The site answers with this agent. Choose another first."));
    }
    Ok(StatusCode::NO_CONTENT)
}

/// List an agent's versions, newest first
#[utoipa::path(get, path = "/api/sites/{site}/agents/{agent}/versions", responses((status = 200, body = Vec<Version>)))]
async fn list_versions(scope: View<Agents>) -> Result<Json<Vec<Version>>> {
    let (agent, mut versions) = (named(&scope).await?, scope.store().versions().await?);
    versions.retain(|version| version.agent_id == agent.id);
    Ok(Json(versions))
}

/// Save a new version. It does not go live
#[utoipa::path(post, path = "/api/sites/{site}/agents/{agent}/versions", responses((status = 201, body = Version)))]
async fn add_version(scope: Edit<Agents>, Json(spec): Json<VersionSpec>) -> Result<(StatusCode, Json<Version>)> {
    let spec = checked(&scope, spec).await?;
    Ok((StatusCode::CREATED, Json(scope.store().add_version(&named(&scope).await?.id, &spec).await?)))
}

/// Read a version
#[utoipa::path(get, path = "/api/sites/{site}/agents/{agent}/versions/{version}", responses((status = 200, body = Version)))]
async fn read_version(scope: View<Agents>) -> Result<Json<Version>> {
    named_version(&scope).await.map(Json)
}

/// Save a version in place, unless it has answered a shopper
#[utoipa::path(put, path = "/api/sites/{site}/agents/{agent}/versions/{version}", responses((status = 200, body = Version)))]
async fn save_version(scope: Edit<Agents>, Json(spec): Json<VersionSpec>) -> Result<Json<Version>> {
    let (spec, version) = (checked(&scope, spec).await?, named_version(&scope).await?);
    if !scope.store().save_version(&version.id, &spec).await? {
        return Err(Error::conflict("version-locked", "This version has answered a shopper. Save it as a new one."));
    }
    Ok(Json(Version { spec, ..version }))
}

/// Delete a version that is not live and has never answered a shopper
#[utoipa::path(delete, path = "/api/sites/{site}/agents/{agent}/versions/{version}", responses((status = 204)))]
async fn delete_version(scope: Edit<Agents>) -> Result<StatusCode> {
    if !scope.store().delete_version(&named_version(&scope).await?.id).await? {
        return Err(Error::conflict("version-in-use", "This version is live, or has answered a shopper."));
    }
    Ok(StatusCode::NO_CONTENT)
}

/// Keep unsaved edits for a day, to try them in the playground
#[utoipa::path(post, path = "/api/sites/{site}/agents/{agent}/drafts", responses((status = 201, body = Version)))]
async fn add_draft(scope: Edit<Agents>, Json(spec): Json<VersionSpec>) -> Result<(StatusCode, Json<Version>)> {
    let spec = checked(&scope, spec).await?;
    Ok((StatusCode::CREATED, Json(scope.store().add_draft(&named(&scope).await?.id, &spec).await?)))
}

/// List the chat tools, and the agents that use each
#[utoipa::path(get, path = "/api/sites/{site}/tools", responses((status = 200, body = Vec<ToolUsage>)))]
async fn tool_usage(scope: View<Agents>) -> Result<Json<Vec<ToolUsage>>> {
    let agents = scope.store().agents().await?;
    let usage = |tool| {
        let users = agents.iter().filter(|agent| agent.live.spec.tools.contains(&tool));
        ToolUsage { tool, agent_ids: users.map(|agent| agent.id.clone()).collect() }
    };
    Ok(Json(ChatTool::ALL.map(usage).into()))
}

/// Each shared block gets the library's text, since the spec may be a copy of a locked version's.
async fn checked(scope: &Scope, mut spec: VersionSpec) -> Result<VersionSpec> {
    scope.site_model().models().await?.choose(&spec.model)?;
    check_version(scope.store(), &spec).await?;
    let library = scope.store().records::<Block>().await?;
    for block in &mut spec.blocks {
        if let Some(shared) = library.iter().find(|shared| shared.id == block.id) {
            block.clone_from(shared);
        }
    }
    Ok(spec)
}

async fn named_version(scope: &Scope) -> Result<Version> {
    saved_version(scope, scope.param("version")).await?.ok_or_else(|| Error::not_found("version"))
}

async fn named(scope: &Scope) -> Result<Agent> {
    find(scope, scope.param("agent")).await
}

async fn find(scope: &Scope, id: &str) -> Result<Agent> {
    scope.store().agents().await?.into_iter().find(|agent| agent.id == id).ok_or_else(|| Error::not_found("agent"))
}

async fn saved_version(scope: &Scope, id: &str) -> Result<Option<Version>> {
    let version = scope.store().version(id).await?;
    Ok(version.filter(|version| version.agent_id == scope.param("agent") && version.number > 0))
}
