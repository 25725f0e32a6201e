//! The language models that this server can reach. Only the operator sets their addresses. A model name selects one of
//! them.

mod budget;
mod failure;
mod model;
mod provider;
mod request;
mod speech;
mod untrusted;

use std::{sync::Arc, time::Duration};

use aisle_api::Problem;
use anyhow::{Context, Result, anyhow, ensure};
pub use budget::Spending;
pub use model::{Model, StreamPiece};
use provider::Connection;
pub use provider::{Access, Provider, is_malformed_call, portable_call_id};
pub use request::{ModelRequest, Prompt};
pub use untrusted::{escaped, untrusted};
use url::Url;

pub struct ModelSettings {
    /// Empty if there is no default model.
    pub default_model: String,
    pub access: Vec<Access>,
    /// How long a model may be silent. One on a CPU can take a minute to read its prompt.
    pub silence_limit: Duration,
}

impl Default for ModelSettings {
    fn default() -> Self {
        Self { default_model: String::new(), access: Vec::new(), silence_limit: Duration::from_secs(120) }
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
        let access = Provider::ALL.into_iter().filter_map(|provider| {
            let url = own_server.clone().filter(|_| provider == Provider::OpenAi);
            let key = variable(provider.key_variable());
            (url.is_some() || key.is_some()).then_some(Access { provider, url, key })
        });
        Ok(Self { default_model, access: access.collect(), ..Self::default() })
    }
}

/// The configured providers. `Default` has none.
#[derive(Clone, Default)]
pub struct Models {
    default_model: String,
    connections: Vec<Arc<Connection>>,
}

impl Models {
    /// Fails if the default model cannot be used.
    pub fn new(settings: ModelSettings) -> Result<Self> {
        let ModelSettings { default_model, access, silence_limit } = settings;
        let connections = access.into_iter().map(|access| Connection::open(access, silence_limit).map(Arc::new));
        let models = Self { default_model, connections: connections.collect::<Result<_>>()? };
        models.choose("").map_err(|problem| anyhow!("AISLE_MODEL cannot be used. {}", problem.error))?;
        Ok(models)
    }

    pub fn default_model(&self) -> Option<&str> {
        Some(self.default_model.as_str()).filter(|name| !name.is_empty())
    }

    pub fn providers(&self) -> impl Iterator<Item = Provider> {
        self.connections.iter().map(|connection| connection.provider)
    }

    /// The model with this name, or the default model, if any, for an empty name. Errors point at the field `model`.
    pub fn choose(&self, name: &str) -> Result<Option<Model>, Problem> {
        let Some(name) = Some(name).filter(|name| !name.is_empty()).or(self.default_model()) else { return Ok(None) };
        let refuse = |code, why: String, value: &str| Problem::new(code, why).at("model").quoting(value);
        let (provider, id) = match name.split_once("::") {
            Some((prefix, id)) => (Provider::ALL.into_iter().find(|provider| provider.name() == prefix), id),
            None if self.connections.iter().any(|to| to.is_compatible_server()) => (Some(Provider::OpenAi), name),
            None => (Provider::known_for(name), name),
        };
        let provider = provider.ok_or_else(|| {
            let why = format!(
                "No provider is known for \"{name}\". Start the name with openai::, anthropic:: or gemini::. Any other \
                 model needs an OpenAI-compatible server, named in AISLE_MODEL_URL."
            );
            refuse("unknown-provider", why, name)
        })?;
        if !provider.accepts(id) {
            return Err(refuse("model-name", format!("\"{name}\" is not a model's name."), name));
        }
        let connection =
            self.connections.iter().find(|connection| connection.provider == provider).ok_or_else(|| {
                let variable = provider.key_variable();
                refuse("missing-key", format!("\"{name}\" needs {variable} in the server's environment."), variable)
            })?;
        Ok(Some(Model::new(name, id, connection.clone())))
    }
}
