//! The log of tool calls: every call in the playground, and every call to a custom tool.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LoggedCall {
    pub id: String,
    pub tool: String,
    /// Empty for a built-in tool.
    pub custom_tool_id: String,
    /// Empty for a call from the test panel.
    pub conversation_id: String,
    /// Such a conversation has no transcript.
    #[serde(default)]
    pub is_playground: bool,
    /// Long text is cut short.
    pub input: serde_json::Value,
    /// What the model saw. Absent after an error, and for a tool that the browser runs.
    pub output: Option<serde_json::Value>,
    pub error: Option<String>,
    /// Present for a write that was not made, because the shopper had yet to confirm it or did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmade: Option<UnmadeWrite>,
    pub microseconds: i64,
    pub created_at: i64,
}

/// The shopper's answer to a proposal is a later entry: the call itself, or `declined`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum UnmadeWrite {
    Proposed,
    Declined,
}

/// What the model is told of a write while the shopper is being asked.
pub fn proposal_result() -> serde_json::Value {
    serde_json::json!({ "note": "Nothing has been done yet. The shopper is being asked to confirm." })
}
