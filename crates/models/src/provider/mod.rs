//! The providers, and the connection to each.

mod differences;

use std::time::Duration;

use anyhow::Result;
pub use differences::{is_malformed_call, portable_call_id};
use genai::{
    Client, Headers, ModelIden, ServiceTarget,
    adapter::AdapterKind,
    resolver::{AuthData, Endpoint},
};
use url::Url;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    /// Or any server that speaks its Chat Completions API.
    OpenAi,
    Anthropic,
    Gemini,
}

struct ProviderFacts {
    name: &'static str,
    key_variable: &'static str,
    url: &'static str,
    adapter: AdapterKind,
}

impl Provider {
    pub const ALL: [Self; 3] = [Self::OpenAi, Self::Anthropic, Self::Gemini];

    pub fn name(self) -> &'static str {
        self.facts().name
    }

    pub(crate) fn key_variable(self) -> &'static str {
        self.facts().key_variable
    }

    fn facts(self) -> ProviderFacts {
        match self {
            Self::OpenAi => ProviderFacts {
                name: "openai",
                key_variable: "OPENAI_API_KEY",
                url: "https://api.openai.com/v1",
                adapter: AdapterKind::OpenAI,
            },
            Self::Anthropic => ProviderFacts {
                name: "anthropic",
                key_variable: "ANTHROPIC_API_KEY",
                url: "https://api.anthropic.com/v1",
                adapter: AdapterKind::Anthropic,
            },
            Self::Gemini => ProviderFacts {
                name: "gemini",
                key_variable: "GEMINI_API_KEY",
                url: "https://generativelanguage.googleapis.com/v1beta",
                adapter: AdapterKind::Gemini,
            },
        }
    }

    pub(crate) fn known_for(model: &str) -> Option<Self> {
        match AdapterKind::from_model(model).ok()? {
            AdapterKind::OpenAI | AdapterKind::OpenAIResp => Some(Self::OpenAi),
            AdapterKind::Anthropic => Some(Self::Anthropic),
            AdapterKind::Gemini => Some(Self::Gemini),
            _ => None,
        }
    }

    /// Whether `id` is a valid model id. Gemini's go into the request's path, so they allow fewer characters.
    /// OpenAI-compatible servers also use tags, repository names and file paths.
    pub(crate) fn accepts(self, id: &str) -> bool {
        let marks = if self == Self::OpenAi { "-._:/@+" } else { "-._" };
        !id.is_empty() && !id.contains("::") && id.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    }
}

/// The address and key that the operator has set for a provider.
pub struct Access {
    pub provider: Provider,
    /// Replaces the provider's default address.
    pub url: Option<Url>,
    pub key: Option<String>,
}

pub(crate) struct Connection {
    pub provider: Provider,
    pub client: Client,
    pub silence_limit: Duration,
    http: reqwest::Client,
    has_own_address: bool,
    endpoint: Endpoint,
    auth: AuthData,
}

impl Connection {
    pub fn open(Access { provider, url, key }: Access, silence_limit: Duration) -> Result<Self> {
        let has_own_address = url.is_some();
        let mut url = url.map_or_else(|| Url::parse(provider.facts().url), Ok)?;
        url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
        let auth = match key {
            Some(key) => AuthData::Key(key),
            // This is genai's only way to send a request without a key.
            None => {
                AuthData::RequestOverride { url: url.join("chat/completions")?.into(), headers: Headers::default() }
            }
        };
        // Following a redirect would send the key to another address.
        let http = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
        let http = if aisle_outbound::is_loopback(&url) { http.no_proxy() } else { http }
            .connect_timeout(Duration::from_secs(10))
            .build()?;
        let client = Client::builder().with_reqwest(http.clone()).build()?;
        Ok(Self {
            provider,
            client,
            silence_limit,
            http,
            has_own_address,
            endpoint: Endpoint::from_owned(url.as_str()),
            auth,
        })
    }

    pub fn is_compatible_server(&self) -> bool {
        self.provider == Provider::OpenAi && self.has_own_address
    }

    /// A fully specified target, so that genai guesses nothing: it would send an unknown model name to a local Ollama.
    pub fn target(&self, id: &str) -> ServiceTarget {
        let model = ModelIden::new(self.provider.facts().adapter, id);
        ServiceTarget { endpoint: self.endpoint.clone(), auth: self.auth.clone(), model }
    }

    pub fn post_to_gemini(&self, id: &str) -> reqwest::RequestBuilder {
        let request = self.http.post(format!("{}models/{id}:generateContent", self.endpoint.base_url()));
        if let AuthData::Key(key) = &self.auth { request.header("x-goog-api-key", key) } else { request }
    }

    /// Removes the API key from an error text, since some providers quote a key that they reject.
    pub fn without_key(&self, text: String) -> String {
        if let AuthData::Key(key) = &self.auth { text.replace(key, "[key]") } else { text }
    }
}
