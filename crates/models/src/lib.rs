//! The language models that a site can reach: the operator's, and one that the site's owner has connected. A model's
//! name selects one of them, and never an address.

mod budget;
mod compatible;
mod failure;
mod model;
mod provider;
mod request;
mod settings;
mod speech;
mod untrusted;

use std::{net::IpAddr, sync::Arc};

use aisle_api::{
    Problem,
    models::{ModelConnection, ModelProvider},
};
use aisle_outbound::Outbound;
use anyhow::{Result, anyhow};
pub use budget::Spending;
use budget::{Spender, Visitor, VisitorTotals};
pub use failure::ModelError;
pub use model::{Model, StreamPiece};
pub use provider::{Access, Provider, is_malformed_call, portable_call_id};
use provider::{Connection, ConnectionPool};
pub use request::{ModelRequest, Prompt, declare_tool};
pub use settings::ModelSettings;
pub use untrusted::{escaped, untrusted};
use url::Url;

/// The configured providers. `Default` has none.
#[derive(Clone, Default)]
pub struct Models {
    default_model: String,
    /// The first that can take a model's name gets its requests.
    connections: Vec<Arc<Connection>>,
    has_site_connection: bool,
    /// Why the site's own connection cannot be used.
    fault: Option<Problem>,
    pool: Arc<ConnectionPool>,
    visitors: Arc<VisitorTotals>,
    visitor: Option<IpAddr>,
    conversation_id: String,
}

impl Models {
    /// Fails if the default model cannot be used.
    pub fn new(settings: ModelSettings) -> Result<Self> {
        let ModelSettings { default_model, access, silence_limit } = settings;
        let pool = Arc::new(ConnectionPool::new(silence_limit));
        let connections = access.into_iter().map(|access| pool.connect(access, None).map(Arc::new));
        let models = Self { default_model, connections: connections.collect::<Result<_>>()?, pool, ..Self::default() };
        models.choose("").map_err(|problem| anyhow!("AISLE_MODEL cannot be used. {}", problem.error))?;
        Ok(models)
    }

    /// Puts a site's own connection before the operator's, and makes its model the default. `own_address` is the
    /// address that the owner typed, if any, which is reached only through `outbound`.
    pub fn with_connection(
        mut self,
        connection: &ModelConnection,
        own_address: Option<Url>,
        outbound: &Outbound,
    ) -> Result<Self> {
        let provider = match connection.provider {
            ModelProvider::Openai => Provider::OpenAi,
            ModelProvider::Anthropic => Provider::Anthropic,
            ModelProvider::Gemini => Provider::Gemini,
            _ => Provider::Compatible,
        };
        let guarded = own_address.as_ref().map(|url| outbound.client_for(url).cloned()).transpose()?;
        let access = Access {
            provider,
            url: Some(own_address.map_or_else(|| Url::parse(connection.provider.address()), Ok)?),
            key: Some(connection.key.clone()).filter(|key| !key.is_empty()),
            reasoning_effort: Some(connection.reasoning_effort.clone()).filter(|effort| !effort.is_empty()),
        };
        self.connections.insert(0, Arc::new(self.pool.connect(access, guarded)?));
        Ok(Self { default_model: connection.model.clone(), has_site_connection: true, ..self })
    }

    /// For a site whose own connection cannot be used. Its default model then fails with this problem.
    #[must_use]
    pub fn with_fault(self, model: &str, fault: Problem) -> Self {
        Self { default_model: model.to_owned(), fault: Some(fault), ..self }
    }

    /// Counts what these models spend against one visitor's share of the budget.
    #[must_use]
    pub fn for_visitor(self, visitor: Option<IpAddr>) -> Self {
        Self { visitor, ..self }
    }

    /// Counts what these models spend towards a conversation's figures.
    #[must_use]
    pub fn for_conversation(self, id: &str) -> Self {
        Self { conversation_id: id.to_owned(), ..self }
    }

    pub fn default_model(&self) -> Option<&str> {
        Some(self.default_model.as_str()).filter(|name| !name.is_empty())
    }

    /// The prefixes that a model's name can have.
    pub fn providers(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(self.connections.iter().map(|connection| connection.provider.name()));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The ids of the models that the first connection's provider offers for chat, in order.
    pub async fn list(&self) -> Result<Vec<String>, ModelError> {
        let Some(connection) = self.connections.first() else { return Ok(Vec::new()) };
        connection.list_models().await.map_err(|failure| connection.error(failure))
    }

    /// The model with this name, or the default model, if any, for an empty name. Errors point at the field `model`.
    pub fn choose(&self, name: &str) -> Result<Option<Model>, Problem> {
        let is_default = name.is_empty();
        if let Some(fault) = self.fault.as_ref().filter(|_| is_default) {
            return Err(fault.clone());
        }
        let Some(name) = Some(name).filter(|_| !is_default).or(self.default_model()) else { return Ok(None) };
        let refuse = |code, why: String, value: &str| Problem::new(code, why).at("model").quoting(value);
        let (prefix, id) = name.split_once("::").map_or((None, name), |(prefix, id)| (Some(prefix), id));
        let maker = match prefix {
            Some(prefix) => Provider::ALL.into_iter().rfind(|provider| provider.name() == prefix),
            None => Provider::known_for(name),
        };
        let takes_it = |connection: &&Arc<Connection>| match prefix {
            Some(prefix) => connection.provider.name() == prefix,
            None if is_default && self.has_site_connection => true,
            None => connection.provider == Provider::Compatible || Some(connection.provider) == maker,
        };
        let connection = self.connections.iter().find(takes_it);
        let provider = connection.map(|connection| connection.provider).or(maker).ok_or_else(|| {
            let why = format!(
                "No provider is known for \"{name}\". Start the name with openai::, anthropic:: or gemini::. Any other \
                 model needs an OpenAI-compatible server, named in AISLE_MODEL_URL."
            );
            refuse("unknown-provider", why, name)
        })?;
        if !provider.accepts(id) {
            return Err(refuse("model-name", format!("\"{name}\" is not a model's name."), name));
        }
        let connection = connection.ok_or_else(|| {
            let variable = provider.key_variable();
            refuse("missing-key", format!("\"{name}\" needs {variable} in the server's environment."), variable)
        })?;
        let visitor = self.visitor.map(|address| Visitor { address, totals: self.visitors.clone() });
        Ok(Some(Model::new(
            name,
            id,
            connection.clone(),
            Spender { visitor, conversation_id: self.conversation_id.clone() },
        )))
    }
}
