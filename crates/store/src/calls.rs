//! The log of tool calls.

use aisle_api::calls::{LoggedCall, UnmadeWrite, proposal_result};
use anyhow::Result;
use sqlx::{query, query_scalar};

use crate::Store;

const MAX_LISTED: i64 = 200;

pub enum CallsOf<'a> {
    Conversation(&'a str),
    CustomTool(&'a str),
}

impl Store {
    pub async fn log_call(&self, call: &LoggedCall) -> Result<()> {
        query(
            "INSERT INTO tool_calls (site_id, id, conversation_id, custom_tool_id, body, created_at)
             VALUES ($1, $2, NULLIF($3, ''), $4, $5, $6) ON CONFLICT DO NOTHING",
        )
        .bind(&self.site)
        .bind(&call.id)
        .bind(&call.conversation_id)
        .bind(&call.custom_tool_id)
        .bind(serde_json::to_string(call)?)
        .bind(call.created_at)
        .execute(&self.writers)
        .await?;
        Ok(())
    }

    /// The latest, newest first.
    pub async fn calls(&self, of: CallsOf<'_>) -> Result<Vec<LoggedCall>> {
        let (sql, id) = match of {
            CallsOf::Conversation(id) => (
                "SELECT body FROM tool_calls WHERE site_id = $1 AND conversation_id = $2
                 ORDER BY created_at DESC, id DESC LIMIT $3",
                id,
            ),
            CallsOf::CustomTool(id) => (
                "SELECT body FROM tool_calls WHERE site_id = $1 AND custom_tool_id = $2
                 ORDER BY created_at DESC, id DESC LIMIT $3",
                id,
            ),
        };
        let bodies: Vec<String> =
            query_scalar(sql).bind(&self.site).bind(id).bind(MAX_LISTED).fetch_all(&self.readers).await?;
        let read = |body: &String| {
            let call: LoggedCall = serde_json::from_str(body)?;
            // Told by its result, which also holds for calls that an earlier release logged.
            let proposed = (call.output == Some(proposal_result())).then_some(UnmadeWrite::Proposed);
            Ok(LoggedCall { unmade: call.unmade.or(proposed), ..call })
        };
        bodies.iter().map(read).collect()
    }
}
