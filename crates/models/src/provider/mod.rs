//! The providers, and the connection to each.

mod adjustments;
mod connection;
mod differences;

pub(crate) use adjustments::Adjustment;
use aisle_api::models::ModelProvider;
pub use connection::Access;
pub(crate) use connection::{Connection, ConnectionPool, SILENCE_LIMIT};
pub use differences::{is_malformed_call, portable_call_id};
use genai::adapter::AdapterKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provider {
    /// Any server that speaks OpenAI's Chat Completions API.
    Compatible,
    /// OpenAI itself, through its Responses API.
    OpenAi,
    Anthropic,
    Gemini,
}

struct ProviderFacts {
    name: &'static str,
    key_variable: &'static str,
    host: ModelProvider,
    adapter: AdapterKind,
}

impl Provider {
    pub const ALL: [Self; 4] = [Self::Compatible, Self::OpenAi, Self::Anthropic, Self::Gemini];

    /// Its prefix in a model's name.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    pub(crate) fn key_variable(self) -> &'static str {
        self.facts().key_variable
    }

    fn facts(self) -> ProviderFacts {
        match self {
            Self::Compatible | Self::OpenAi => ProviderFacts {
                name: "openai",
                key_variable: "OPENAI_API_KEY",
                host: ModelProvider::Openai,
                adapter: AdapterKind::OpenAIResp,
            },
            Self::Anthropic => ProviderFacts {
                name: "anthropic",
                key_variable: "ANTHROPIC_API_KEY",
                host: ModelProvider::Anthropic,
                adapter: AdapterKind::Anthropic,
            },
            Self::Gemini => ProviderFacts {
                name: "gemini",
                key_variable: "GEMINI_API_KEY",
                host: ModelProvider::Gemini,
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
        let marks = if matches!(self, Self::Compatible | Self::OpenAi) { "-._:/@+~" } else { "-._" };
        !id.is_empty() && !id.contains("::") && id.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
    }
}
