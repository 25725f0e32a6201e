//! A session with an MCP server, over the guarded client.

use aisle_api::connections::McpDefinition;
use aisle_outbound::Outbound;
use anyhow::{Result, anyhow};
use rmcp::{
    RoleClient,
    model::{CallToolRequestParams, CallToolResult, ProtocolVersion},
    service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService},
    transport::{StreamableHttpClientTransport, streamable_http_client::StreamableHttpClientTransportConfig},
};
use serde_json::{Map, Value, json};

use crate::custom::{
    call::MAX_ANSWER_BYTES,
    connections::{StoredConnection, admit},
    secrets::{Scrubber, Vault},
};

const MAX_PAGES: usize = 10;

/// Dropping it closes the session.
pub struct Session {
    client: RunningService<RoleClient, ()>,
    scrubber: Scrubber,
}

pub struct Listed {
    pub name: String,
    pub definition: McpDefinition,
    /// The server's own unverified claim. It only sets a default.
    pub is_read_only: bool,
}

impl Session {
    pub async fn open(outbound: &Outbound, connection: &StoredConnection, vault: &Vault<'_>) -> Result<Self> {
        let url = admit(&connection.address, outbound.guard())?;
        let config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
            .custom_headers(connection.credential(vault)?.into_iter().collect())
            .max_json_response_size(MAX_ANSWER_BYTES)
            .max_sse_event_size(MAX_ANSWER_BYTES)
            // An error's body could hold hidden fields.
            .max_error_response_size(0)
            // Reinitialising would send the call a second time.
            .reinit_on_expired_session(false);
        let transport = StreamableHttpClientTransport::with_client(outbound.client_for(&url)?.clone(), config);
        let scrubber = vault.scrubber();
        // Since 2026-07-28 there is no handshake. A server that refuses the new way is given the old one.
        let lifecycle = ClientLifecycleMode::Auto {
            preferred_versions: vec![ProtocolVersion::V_2026_07_28],
            legacy_version: Some(ProtocolVersion::LATEST_WITH_INITIALIZE),
        };
        let client = ().serve_with_lifecycle(transport, lifecycle).await;
        let client = client.map_err(|error| match error {
            ClientInitializeError::LegacyFallbackFailed { fallback, .. } => *fallback,
            error => error,
        });
        let client = client.map_err(|error| failure("could not be reached", &error, &scrubber))?;
        Ok(Self { client, scrubber })
    }

    pub async fn tools(&self) -> Result<Vec<Listed>> {
        let list = self.client.list_all_tools_with_max_pages(MAX_PAGES).await;
        let list = list.map_err(|error| failure("did not list its tools", &error, &self.scrubber))?;
        let listed = list.items.into_iter().map(|tool| {
            let mut input_schema = json!(*tool.input_schema);
            self.scrubber.value(&mut input_schema);
            let description = self.scrubber.text(&tool.description.unwrap_or_default());
            let is_read_only = tool.annotations.is_some_and(|hints| hints.read_only_hint == Some(true));
            Listed { name: tool.name.into(), definition: McpDefinition { description, input_schema }, is_read_only }
        });
        Ok(listed.collect())
    }

    pub async fn call(&self, name: &str, arguments: Map<String, Value>) -> Result<CallToolResult> {
        let called = self.client.call_tool(CallToolRequestParams::new(name.to_owned()).with_arguments(arguments)).await;
        called.map_err(|error| failure("gave no result", &error, &self.scrubber))
    }
}

fn failure(what: &str, error: &dyn std::error::Error, scrubber: &Scrubber) -> anyhow::Error {
    // rmcp names its transport's type in brackets, and puts a refusal's data in braces.
    let error = scrubber.text(&error.to_string());
    let cause = error.split('{').next().unwrap_or_default().rsplit("] error: ").next().unwrap_or_default();
    anyhow!("The MCP server {what}: {}", cause.trim_end_matches(['(', ' ', ':']))
}
