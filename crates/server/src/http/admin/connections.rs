//! The APIs and MCP servers that custom tools call.

use aisle_api::{
    Problem, at_most,
    connections::{Authentication, Connection, ConnectionEdit, ConnectionKind, MAX_CONNECTIONS, McpTool},
    custom_tools::{ToolConfig, ToolSpec},
};
use aisle_common::{clock::now, token};
use aisle_store::StoredTool;
use aisle_tools::custom::{
    connections::{StoredConnection, admit},
    mcp,
    saving::unreachable,
    sentence,
};
use axum::http::StatusCode;
use url::Url;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Administration, Edit, Scope, View},
    secrets::seal,
};
use crate::http::{Error, Result};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list, create)).routes(routes!(read, update, delete)).routes(routes!(list_tools))
}

/// List the connections
#[utoipa::path(get, path = "/api/sites/{site}/connections", responses((status = 200, body = Vec<Connection>)))]
async fn list(scope: View<Administration>) -> Result<Json<Vec<Connection>>> {
    describe(&scope, scope.store().records().await?).await.map(Json)
}

/// Add a connection
#[utoipa::path(post, path = "/api/sites/{site}/connections", responses((status = 201, body = Connection)))]
async fn create(
    scope: Edit<Administration>,
    Json(edit): Json<ConnectionEdit>,
) -> Result<(StatusCode, Json<Connection>)> {
    at_most("name", scope.store().records::<StoredConnection>().await?.len() + 1, MAX_CONNECTIONS)?;
    Ok((StatusCode::CREATED, Json(save(&scope, edit, None).await?)))
}

/// Read a connection
#[utoipa::path(get, path = "/api/sites/{site}/connections/{connection}", responses((status = 200, body = Connection)))]
async fn read(scope: View<Administration>) -> Result<Json<Connection>> {
    Ok(Json(describe(&scope, vec![named(&scope).await?]).await?.remove(0)))
}

/// Change a connection. It applies at once to every tool that calls it
#[utoipa::path(put, path = "/api/sites/{site}/connections/{connection}", responses((status = 200, body = Connection)))]
async fn update(scope: Edit<Administration>, Json(edit): Json<ConnectionEdit>) -> Result<Json<Connection>> {
    let before = named(&scope).await?;
    if edit.kind != before.kind {
        return Err(Problem::new("kind-fixed", "A connection's kind is fixed at creation.").at("kind").into());
    }
    save(&scope, edit, Some(before)).await.map(Json)
}

/// Delete a connection that no tool calls, with its credential
#[utoipa::path(delete, path = "/api/sites/{site}/connections/{connection}", responses((status = 204)))]
async fn delete(scope: Edit<Administration>) -> Result<StatusCode> {
    let (connection, tools) = (named(&scope).await?, scope.store().custom_tools().await?);
    if !ids_of(&tools, |spec| spec.config.connection_id() == Some(&connection.id)).is_empty() {
        return Err(Error::conflict("connection-in-use", "A custom tool calls this connection."));
    }
    scope.store().delete_record::<StoredConnection>(&connection.id).await?;
    scope.store().delete_secret(&connection.secret_name()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Ask an MCP server for its tools
#[utoipa::path(get, path = "/api/sites/{site}/connections/{connection}/tools", responses((status = 200, body = Vec<McpTool>)))]
async fn list_tools(scope: View<Administration>) -> Result<Json<Vec<McpTool>>> {
    let (connection, tools) = (named(&scope).await?, scope.store().custom_tools().await?);
    if connection.kind != ConnectionKind::Mcp {
        return Err(Error::not_found("MCP server"));
    }
    let listed = mcp::list(&scope.custom_tool_services(), &connection).await.map_err(|error| unreachable(&error))?;
    let describe = |tool: mcp::Listed| {
        let is_it = |spec: &ToolSpec| match &spec.config {
            ToolConfig::Mcp(config) => config.connection_id == connection.id && config.tool == tool.name,
            _ => false,
        };
        let (suggested, tool_ids) = (mcp::suggest(&connection.id, &tool), ids_of(&tools, is_it));
        McpTool { name: tool.name, definition: tool.definition, suggested, tool_ids }
    };
    Ok(Json(listed.into_iter().map(describe).collect()))
}

async fn save(scope: &Scope, edit: ConnectionEdit, before: Option<StoredConnection>) -> Result<Connection> {
    let ConnectionEdit { name, kind, address, authentication, credential } = edit;
    let url = admit(&address, scope.app.outbound().guard())
        .map_err(|error| Problem::new("address", sentence(&error.to_string())).at("address").quoting(&address))?;
    // Keep the saved credential only if the origin is unchanged, so that it is never sent to another host.
    let has_credential = before.as_ref().is_some_and(|before| {
        before.authentication != Authentication::None
            && Url::parse(&before.address).is_ok_and(|earlier| earlier.origin() == url.origin())
    });
    let (id, created_at) = before.map_or_else(|| (token::id(), now()), |before| (before.id, before.created_at));
    let connection = StoredConnection { id, name, kind, address: url.into(), authentication, created_at };
    match (&connection.authentication, credential) {
        (Authentication::None, _) => drop(scope.store().delete_secret(&connection.secret_name()).await?),
        (_, Some(credential)) => drop(seal(scope, &connection.secret_name(), &credential).await?),
        (_, None) if has_credential => {}
        (_, None) => {
            return Err(Problem::new("required", "Enter the credential for this host.").at("credential").into());
        }
    }
    scope.store().put_record(&connection.id, &connection).await?;
    Ok(describe(scope, vec![connection]).await?.remove(0))
}

async fn named(scope: &Scope) -> Result<StoredConnection> {
    scope.store().record(scope.param("connection")).await?.ok_or_else(|| Error::not_found("connection"))
}

async fn describe(scope: &Scope, connections: Vec<StoredConnection>) -> Result<Vec<Connection>> {
    let (secrets, tools) = tokio::try_join!(scope.store().secrets(), scope.store().custom_tools())?;
    let describe = |connection: StoredConnection| {
        let credential = secrets.iter().find(|secret| secret.name == connection.secret_name());
        let last_characters = credential.map(|secret| secret.last_characters.clone()).unwrap_or_default();
        let StoredConnection { id, name, kind, address, authentication, created_at } = connection;
        let tool_ids = ids_of(&tools, |spec| spec.config.connection_id() == Some(&id));
        Connection { id, name, kind, address, authentication, last_characters, created_at, tool_ids }
    };
    Ok(connections.into_iter().map(describe).collect())
}

fn ids_of(tools: &[StoredTool], uses: impl Fn(&ToolSpec) -> bool) -> Vec<String> {
    tools.iter().filter(|tool| tool.specs().any(&uses)).map(|tool| tool.id.clone()).collect()
}
