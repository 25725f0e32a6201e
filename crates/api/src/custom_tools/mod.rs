//! A merchant's own tools.

mod config;
mod editing;
mod rules;
mod spec;

pub use config::*;
pub use rules::covers;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
pub use spec::*;

use crate::Check;

pub const MAX_TOOLS: usize = 200;
/// On a playground request of an owner or admin: a sample customer's claims, as percent-encoded JSON.
pub const SAMPLE_CUSTOMER_HEADER: &str = "x-aisle-sample-customer";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ToolStatus {
    /// Only the playground and the test panel use it.
    Draft,
    Published,
    /// Only the test panel uses it.
    Deactivated,
}

/// Why the server deactivated an MCP tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum OffReason {
    Changed,
    Vanished,
}

/// A row of the list, which holds nothing of a tool's configuration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ToolSummary {
    pub id: String,
    pub name: String,
    pub slug: String,
    pub kind: ToolKind,
    pub status: ToolStatus,
    pub tags: Vec<String>,
    pub description: String,
    pub allows_direct_call: bool,
    pub writes: bool,
    pub has_unpublished_changes: bool,
    /// The agents whose live version has it.
    pub agent_ids: Vec<String>,
    pub created_at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CustomTool {
    pub id: String,
    pub status: ToolStatus,
    pub off_reason: Option<OffReason>,
    /// As last saved. Shoppers get it once it is published.
    pub spec: ToolSpec,
    pub has_unpublished_changes: bool,
    /// It has been published, so its slug can no longer change.
    pub is_slug_fixed: bool,
    /// What the model is asked for: the parameters that it fills.
    pub input_schema: Value,
    /// The claims that a customer must have for it to be offered.
    pub customer_claims: Vec<String>,
    pub used_by: Vec<ToolUser>,
    /// Nothing in `used_by` is live.
    pub can_be_deleted: bool,
    pub created_at: i64,
}

/// A version that names a tool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ToolUser {
    pub agent_id: String,
    pub agent_name: String,
    pub version_id: String,
    pub version_number: i64,
    pub is_live: bool,
    pub is_locked: bool,
}

/// What the test panel sends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Trial {
    pub input: Map<String, Value>,
    /// A sample customer's claims. `sub` is the id.
    pub customer: Option<Map<String, Value>>,
    pub vars: Map<String, Value>,
    /// Stands for the shopper's message.
    pub user_input: String,
    /// A tool that writes really does, so it runs only with this.
    pub confirms_write: bool,
}

impl Check for Trial {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TrialResult {
    /// Why the call failed or was refused.
    pub error: Option<String>,
    pub http_status: Option<u16>,
    pub microseconds: i64,
    /// The whole answer, with secrets hidden. An answer that is not JSON is a string.
    pub raw: Option<Value>,
    /// What the model would see.
    pub visible: Option<Value>,
    /// A `product_carousel` payload, for a tool with display roles.
    pub cards: Option<Value>,
    /// Images and audio that a smart function made, as `data:` addresses.
    pub files: Vec<String>,
    pub effects: Effects,
}

/// What a script did besides answering.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct Effects {
    /// The variables that it changed. `null` removes one.
    pub vars: Map<String, Value>,
    pub suppresses_reply: bool,
    pub ends_conversation: bool,
}

/// A call without a message.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct DirectCall {
    pub input: Map<String, Value>,
    /// The conversation whose variables and history the tool gets, if any.
    pub conversation_id: Option<String>,
    /// That conversation's key.
    pub key: Option<String>,
}

impl Check for DirectCall {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DirectResult {
    /// The visible fields.
    pub output: Value,
    /// A `product_carousel` payload, for a tool with display roles.
    pub cards: Option<Value>,
    /// Images and audio that a smart function made, as `data:` addresses.
    pub files: Vec<String>,
}
