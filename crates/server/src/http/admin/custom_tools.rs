//! Custom tools: saving, publishing, trying and deleting them.

use aisle_api::{
    Problem, at_most,
    calls::LoggedCall,
    custom_tools::{CustomTool, MAX_TOOLS, ToolSpec, ToolSummary, ToolUser, Trial, TrialResult},
};
use aisle_common::token;
use aisle_protocol::Message;
use aisle_store::{CallsOf, StoredTool};
use aisle_tools::{
    TurnSetup, custom,
    custom::{ActiveTool, customer, input_schema, saving},
};
use anyhow::Context;
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Administration, Agents, Edit, Scope, View},
};
use crate::http::{Error, Result, caller::Caller};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list, create))
        .routes(routes!(generate))
        .routes(routes!(read, update, delete))
        .routes(routes!(publish))
        .routes(routes!(deactivate))
        .routes(routes!(test))
        .routes(routes!(calls))
}

/// List the custom tools, without their configuration
#[utoipa::path(get, path = "/api/sites/{site}/custom-tools", responses((status = 200, body = Vec<ToolSummary>)))]
async fn list(scope: View<Agents>) -> Result<Json<Vec<ToolSummary>>> {
    let (tools, agents) = tokio::try_join!(scope.store().custom_tools(), scope.store().agents())?;
    let summary = |StoredTool { id, status, spec, published, created_at, .. }| {
        let has_unpublished_changes = published.is_some_and(|published| published != spec);
        let users = agents.iter().filter(|agent| agent.live.spec.custom_tools.iter().any(|named| named.id == id));
        let (agent_ids, kind) = (users.map(|agent| agent.id.clone()).collect(), spec.config.kind());
        let ToolSpec { name, slug, tags, description, allows_direct_call, writes, .. } = spec;
        ToolSummary {
            id,
            name,
            slug,
            kind,
            status,
            tags,
            description,
            allows_direct_call,
            writes,
            has_unpublished_changes,
            agent_ids,
            created_at,
        }
    };
    Ok(Json(tools.into_iter().map(summary).collect()))
}

/// Add a tool, as a draft
#[utoipa::path(post, path = "/api/sites/{site}/custom-tools", responses((status = 201, body = CustomTool)))]
async fn create(scope: Edit<Administration>, Json(spec): Json<ToolSpec>) -> Result<(StatusCode, Json<CustomTool>)> {
    Ok((StatusCode::CREATED, Json(add(&scope, spec).await?)))
}

/// Add a draft for each of the catalog's four operations that has none under its usual slug
#[utoipa::path(post, path = "/api/sites/{site}/custom-tools/data-sources", responses((status = 201, body = Vec<CustomTool>)))]
async fn generate(scope: Edit<Administration>) -> Result<(StatusCode, Json<Vec<CustomTool>>)> {
    let mut added = Vec::new();
    for spec in custom::generated_data_sources() {
        if scope.store().custom_tool(&spec.slug).await?.is_none() {
            added.push(add(&scope, spec).await?);
        }
    }
    Ok((StatusCode::CREATED, Json(added)))
}

/// Read a tool, and where it is used
#[utoipa::path(get, path = "/api/sites/{site}/custom-tools/{tool}", responses((status = 200, body = CustomTool)))]
async fn read(scope: View<Administration>) -> Result<Json<CustomTool>> {
    describe(&scope, scope.param("tool")).await.map(Json)
}

/// Save a tool. Shoppers keep the published one until it is published again
#[utoipa::path(put, path = "/api/sites/{site}/custom-tools/{tool}", responses((status = 200, body = CustomTool)))]
async fn update(scope: Edit<Administration>, Json(spec): Json<ToolSpec>) -> Result<Json<CustomTool>> {
    let tool = find(&scope, scope.param("tool")).await?;
    if spec.config.kind() != tool.spec.config.kind() {
        return Err(Problem::new("kind-fixed", "A tool's kind is fixed at creation.").at("config.kind").into());
    }
    // Conversations and pages' buttons know it by its slug.
    if tool.published.is_some() && spec.slug != tool.spec.slug {
        return Err(Problem::new("slug-fixed", "A slug cannot change once it has been published.").at("slug").into());
    }
    save(&scope, &tool.id, spec).await.map(Json)
}

/// Publish the tool as last saved, or turn it on again. An MCP tool is updated to its server's current definition
#[utoipa::path(post, path = "/api/sites/{site}/custom-tools/{tool}/publish", responses((status = 200, body = CustomTool)))]
async fn publish(scope: Edit<Administration>) -> Result<Json<CustomTool>> {
    let StoredTool { id, mut spec, .. } = find(&scope, scope.param("tool")).await?;
    saving::check(&scope.custom_tool_services(), &mut spec).await?;
    scope.store().publish_custom_tool(&id, &spec).await?;
    describe(&scope, &id).await.map(Json)
}

/// Take a tool away from shoppers and the playground
#[utoipa::path(post, path = "/api/sites/{site}/custom-tools/{tool}/deactivate", responses((status = 200, body = CustomTool)))]
async fn deactivate(scope: Edit<Administration>) -> Result<Json<CustomTool>> {
    let tool = find(&scope, scope.param("tool")).await?;
    scope.store().deactivate_custom_tool(&tool.id, None).await?;
    describe(&scope, &tool.id).await.map(Json)
}

/// Delete a tool that no live version names, and take it off the versions that can still change
#[utoipa::path(delete, path = "/api/sites/{site}/custom-tools/{tool}", responses((status = 204)))]
async fn delete(scope: Edit<Administration>) -> Result<StatusCode> {
    let tool = describe(&scope, scope.param("tool")).await?;
    if !tool.can_be_deleted {
        return Err(Error::conflict("tool-in-use", "An agent uses this tool. Take it off its versions first."));
    }
    scope.store().delete_custom_tool(&tool.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Call a tool once, as last saved. A call that fails is still a 200, with its `error`
#[utoipa::path(post, path = "/api/sites/{site}/custom-tools/{tool}/test", responses((status = 200, body = TrialResult)))]
async fn test(scope: Edit<Administration>, caller: Caller, Json(trial): Json<Trial>) -> Result<Json<TrialResult>> {
    let StoredTool { id, spec, .. } = find(&scope, scope.param("tool")).await?;
    if spec.writes && !trial.confirms_write {
        return Err(Problem::new("confirm-write", "This tool makes a real change.").at("confirms_write").into());
    }
    let version = scope.store().answering_agent().await?.context("the site has no agent")?.live;
    let customer = trial.customer.map(customer::from_claims).transpose()?;
    let setup = TurnSetup { version, origin: caller.origin, is_playground: true, customer, visitor: None };
    let (slug, tool) = (spec.slug.clone(), ActiveTool { id, spec });
    if !tool.has_its_customer(&setup) {
        let claims = Vec::from_iter(tool.spec.customer_claims()).join(", ");
        let problem = Problem::new("needs-customer", format!("This tool needs a sample customer with: {claims}."));
        return Err(problem.at("customer").quoting(claims).into());
    }
    let history = Vec::from_iter((!trial.user_input.is_empty()).then(|| Message::user("", &trial.user_input)));
    let toolbox =
        aisle_tools::offer_one(scope.app.tool_resources(&scope.site), setup, String::new(), history, tool, trial.vars)
            .await?;
    Ok(Json(toolbox.call_for_person(&slug, trial.input.into()).await.1))
}

/// List a tool's latest calls, newest first
#[utoipa::path(get, path = "/api/sites/{site}/custom-tools/{tool}/calls", responses((status = 200, body = Vec<LoggedCall>)))]
async fn calls(scope: View<Administration>) -> Result<Json<Vec<LoggedCall>>> {
    let tool = find(&scope, scope.param("tool")).await?;
    Ok(Json(scope.store().calls(CallsOf::CustomTool(&tool.id)).await?))
}

async fn add(scope: &Scope, spec: ToolSpec) -> Result<CustomTool> {
    at_most("name", scope.store().custom_tools().await?.len() + 1, MAX_TOOLS)?;
    save(scope, &token::id(), spec).await
}

async fn save(scope: &Scope, id: &str, mut spec: ToolSpec) -> Result<CustomTool> {
    saving::check(&scope.custom_tool_services(), &mut spec).await?;
    if !scope.store().save_custom_tool(id, &spec).await? {
        let problem = Problem::new("slug-taken", format!("Another tool has the slug {}.", spec.slug));
        return Err(Error::new(StatusCode::CONFLICT, problem.at("slug").quoting(spec.slug)));
    }
    describe(scope, id).await
}

async fn find(scope: &Scope, id: &str) -> Result<StoredTool> {
    scope.store().custom_tool(id).await?.ok_or_else(|| Error::not_found("custom tool"))
}

async fn describe(scope: &Scope, id: &str) -> Result<CustomTool> {
    let StoredTool { id, status, off_reason, spec, published, created_at } = find(scope, id).await?;
    let (agents, mut versions) = tokio::try_join!(scope.store().agents(), scope.store().versions())?;
    versions.retain(|version| version.spec.custom_tools.iter().any(|named| named.id == id));
    let used_by = Vec::from_iter(versions.into_iter().filter_map(|version| {
        let agent = agents.iter().find(|agent| agent.id == version.agent_id)?;
        Some(ToolUser {
            agent_id: version.agent_id,
            agent_name: agent.name.clone(),
            is_live: agent.live.id == version.id,
            version_id: version.id,
            version_number: version.number,
            is_locked: version.is_locked,
        })
    }));
    Ok(CustomTool {
        id,
        status,
        off_reason,
        has_unpublished_changes: published.as_ref().is_some_and(|published| *published != spec),
        is_slug_fixed: published.is_some(),
        input_schema: input_schema(&spec),
        customer_claims: spec.customer_claims().map(str::to_owned).collect(),
        can_be_deleted: used_by.iter().all(|user| !user.is_live),
        used_by,
        spec,
        created_at,
    })
}
