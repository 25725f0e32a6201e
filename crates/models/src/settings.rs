//! The operator's choice of models, from the environment.

use std::time::Duration;

use aisle_api::models::REASONING_EFFORTS;
use anyhow::{Context, Result, ensure};
use url::Url;

use crate::provider::{Access, Provider, SILENCE_LIMIT};

pub struct ModelSettings {
    /// Empty if there is no default model.
    pub default_model: String,
    pub access: Vec<Access>,
    pub silence_limit: Duration,
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self { default_model: String::new(), access: Vec::new(), silence_limit: SILENCE_LIMIT }
    }
}

impl ModelSettings {
    /// Reads the operator's environment through `variable`.
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Result<Self> {
        let variable = |name: &str| variable(name).map(|value| value.trim().to_owned()).filter(|set| !set.is_empty());
        let default_model = variable("AISLE_MODEL").unwrap_or_default();
        let own_server = variable("AISLE_MODEL_URL").map(|text| {
            let url = Url::parse(&text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            url.context("AISLE_MODEL_URL must be an http or https address, such as http://127.0.0.1:11434/v1")
        });
        let own_server = own_server.transpose()?;
        ensure!(own_server.is_none() || !default_model.is_empty(), "with AISLE_MODEL_URL, name a model in AISLE_MODEL");
        let reasoning_effort = variable("AISLE_MODEL_REASONING_EFFORT");
        ensure!(
            reasoning_effort.as_deref().is_none_or(|effort| REASONING_EFFORTS.contains(&effort)),
            "AISLE_MODEL_REASONING_EFFORT must be one of {}",
            REASONING_EFFORTS.join(", ")
        );
        let own_server = own_server.filter(|url| url.host_str() != Some("api.openai.com"));
        let open_ai = if own_server.is_some() { Provider::Compatible } else { Provider::OpenAi };
        let providers = [(open_ai, own_server), (Provider::Anthropic, None), (Provider::Gemini, None)];
        let access = providers.into_iter().filter_map(|(provider, url)| {
            let (key, reasoning_effort) = (variable(provider.key_variable()), reasoning_effort.clone());
            (url.is_some() || key.is_some()).then_some(Access { provider, url, key, reasoning_effort })
        });
        Ok(Self { default_model, access: access.collect(), ..Self::default() })
    }
}
