//! Tools picked from an MCP server's list. A tool is turned off if its definition changes after it was picked.

mod session;

use std::time::Duration;

use aisle_api::{
    connections::McpDefinition,
    custom_tools::{McpConfig, OffReason, Parameter, ParameterKind, ToolConfig, ToolSpec, TrialResult},
    notices::NoticeKind,
};
use aisle_catalog::text::words;
use aisle_common::clock::DAY;
use aisle_store::Store;
use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};
pub use session::Listed;
use session::Session;
use tokio::time::timeout;

use crate::custom::{CallError, CustomToolServices, call::Call, connections::StoredConnection};

const LISTING_TIME: Duration = Duration::from_secs(15);

pub(super) async fn run(config: &McpConfig, call: &Call<'_>, trace: &mut TrialResult) -> Result<(), CallError> {
    let store = &call.services.store;
    let connection = StoredConnection::load(store, &config.connection_id).await?;
    let session = Session::open(&call.services.outbound, &connection, call.vault).await?;
    if let Some(reason) = difference(config, &session.tools().await?) {
        turn_off(store, &call.tool.id, &call.tool.spec, reason).await?;
        return Err(anyhow!(explain(reason)).into());
    }
    let result = session.call(&config.tool, call.input.clone()).await?;
    let texts: Vec<_> = result.content.iter().filter_map(|block| Some(block.as_text()?.text.as_str())).collect();
    let text = texts.join("\n");
    let structured = result.structured_content.or_else(|| serde_json::from_str(&text).ok());
    trace.raw =
        Some(structured.filter(|it| it.is_object() || it.is_array()).unwrap_or_else(|| json!({ "text": text })));
    match result.is_error {
        Some(true) => Err(anyhow!("The MCP tool answered with an error").into()),
        _ => Ok(()),
    }
}

pub async fn list(services: &CustomToolServices, connection: &StoredConnection) -> Result<Vec<Listed>> {
    let vault = services.vault().await?;
    let listing = async { Session::open(&services.outbound, connection, &vault).await?.tools().await };
    timeout(LISTING_TIME, listing).await.ok().context("The MCP server did not answer in time")?
}

/// Runs `check` once a day, on one replica.
pub async fn check_daily(services: &CustomToolServices) -> Result<()> {
    if services.store.claim("mcp-check", DAY).await? {
        check(services).await?;
    }
    Ok(())
}

/// Turns off each published tool that its MCP server has changed or removed. If a server is down, its tools stay on.
pub async fn check(services: &CustomToolServices) -> Result<()> {
    let store = &services.store;
    let tools = store.custom_tools().await?;
    for connection in store.records::<StoredConnection>().await? {
        let picked = tools.iter().filter_map(|tool| match tool.active_spec(false)? {
            spec @ ToolSpec { config: ToolConfig::Mcp(config), .. } => Some((&tool.id, spec, config)),
            _ => None,
        });
        let picked: Vec<_> = picked.filter(|(_, _, config)| config.connection_id == connection.id).collect();
        if picked.is_empty() {
            continue;
        }
        let listed = list(services, &connection).await;
        let warn = |error: &anyhow::Error| tracing::warn!(connection.name, "cannot check MCP tools: {error:#}");
        let Ok(listed) = listed.inspect_err(warn) else { continue };
        for (id, spec, config) in picked {
            if let Some(reason) = difference(config, &listed) {
                turn_off(store, id, spec, reason).await?;
            }
        }
    }
    Ok(())
}

fn difference(config: &McpConfig, listed: &[Listed]) -> Option<OffReason> {
    match listed.iter().find(|tool| tool.name == config.tool) {
        Some(tool) => (tool.definition != config.definition).then_some(OffReason::Changed),
        None => Some(OffReason::Vanished),
    }
}

fn explain(reason: OffReason) -> &'static str {
    match reason {
        OffReason::Changed => {
            "Its description or parameters changed on the MCP server. Check it, then publish it again."
        }
        OffReason::Vanished => "The MCP server no longer lists it.",
    }
}

async fn turn_off(store: &Store, id: &str, spec: &ToolSpec, reason: OffReason) -> Result<()> {
    if store.deactivate_custom_tool(id, Some(reason)).await? {
        let kind = if reason == OffReason::Changed { NoticeKind::ToolChanged } else { NoticeKind::ToolVanished };
        store.notify(kind, &spec.name, explain(reason)).await?;
    }
    Ok(())
}

/// The parameters in the MCP definition. Each keeps the source that it has in `earlier`.
pub fn parameters(definition: &McpDefinition, earlier: &[Parameter]) -> Vec<Parameter> {
    let schema = &definition.input_schema;
    let parameter = |(name, property): (&String, &Value)| Parameter {
        name: name.clone(),
        kind: match property["type"].as_str() {
            Some("number" | "integer") => ParameterKind::Number,
            Some("boolean") => ParameterKind::Boolean,
            Some("object") => ParameterKind::Object,
            Some("array") => ParameterKind::Array,
            _ => ParameterKind::String,
        },
        description: property["description"].as_str().unwrap_or_default().to_owned(),
        is_required: schema["required"].as_array().is_some_and(|required| required.contains(&json!(name))),
        schema: None,
        source: earlier.iter().find(|known| known.name == *name).map(|known| known.source.clone()).unwrap_or_default(),
    };
    schema["properties"].as_object().into_iter().flatten().map(parameter).collect()
}

pub fn suggest(connection_id: &str, tool: &Listed) -> ToolSpec {
    let (connection_id, definition) = (connection_id.to_owned(), tool.definition.clone());
    let description: String = definition.description.chars().take(2000).collect();
    let config = ToolConfig::Mcp(McpConfig { connection_id, tool: tool.name.clone(), definition });
    let spec = ToolSpec::new(&tool.name, &words(&tool.name).join("_"), &description, config);
    ToolSpec { parameters: parameters(&tool.definition, &[]), writes: !tool.is_read_only, ..spec }
}
