//! Searches the web with the merchant's own Tavily key.

use aisle_api::{
    custom_tools::{TrialResult, WebSearchConfig},
    web::{Depth, SearchOptions},
};
use serde_json::{Value, json};

use crate::{
    custom::{CallError, call::Call},
    web::{AllowedDomains, SearchProvider},
};

pub fn input_schema() -> Value {
    let query = json!({ "type": "string", "minLength": 1, "maxLength": 400, "description": "What to search for." });
    json!({ "type": "object", "properties": { "query": query }, "required": ["query"], "additionalProperties": false })
}

pub(super) async fn run(config: &WebSearchConfig, call: &Call<'_>, trace: &mut TrialResult) -> Result<(), CallError> {
    let provider = SearchProvider::tavily(&call.services.tavily, call.vault.value(&config.secret)?)?;
    let depth = if config.is_advanced { Depth::Advanced } else { Depth::Basic };
    let options = SearchOptions { depth, results: config.max_results.into() };
    let query = call.input.get("query").and_then(Value::as_str).unwrap_or_default();
    let hits =
        provider.search(query, options, &AllowedDomains::new(&config.include_domains, &config.exclude_domains)).await?;
    trace.raw = Some(json!({ "results": hits }));
    Ok(())
}
