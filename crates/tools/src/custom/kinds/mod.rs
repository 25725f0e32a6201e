//! The kinds of custom tool. Each stores its response in the trace's `raw`, even if it then fails.

pub mod data_source;
mod http;
pub mod mcp;
pub mod request;
pub mod script;
mod smart_function;
pub mod web_search;

use aisle_api::custom_tools::{ToolConfig, TrialResult};

use super::{CallError, call::Call};

pub(super) async fn run(call: &Call<'_>, trace: &mut TrialResult) -> Result<(), CallError> {
    match &call.tool.spec.config {
        ToolConfig::Http(config) => http::run(config, call, trace).await,
        ToolConfig::Mcp(config) => mcp::run(config, call, trace).await,
        ToolConfig::DataSource(config) => data_source::run(config, call, trace),
        ToolConfig::WebSearch(config) => web_search::run(config, call, trace).await,
        ToolConfig::SmartFunction(config) => smart_function::run(config, call, trace).await,
        ToolConfig::Script(config) => script::run(config, call, trace).await,
    }
}
