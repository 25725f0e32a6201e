//! Which language model answers, and what it may spend.

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, Setting, line, paragraphs, within};

const MAX_DAILY_TOKENS: i64 = 1_000_000_000_000;
pub const REASONING_EFFORTS: [&str; 6] = ["none", "minimal", "low", "medium", "high", "xhigh"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Budget {
    /// Tokens read and written in a UTC day. Past it, the built-in assistant answers.
    pub daily_tokens: i64,
    /// How much of it one visitor may spend. Past that, the built-in assistant answers that visitor.
    pub visitor_percent: i64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { daily_tokens: 5_000_000, visitor_percent: 5 }
    }
}

impl Check for Budget {
    fn check(&mut self) -> Result<(), Problem> {
        within("daily_tokens", self.daily_tokens, 0..=MAX_DAILY_TOKENS)?;
        within("visitor_percent", self.visitor_percent, 1..=100)
    }
}

impl Setting for Budget {
    const NAME: &str = "budget";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ModelStatus {
    /// The site's own model, or else the server's. Without one, a version that names no model uses the built-in
    /// assistant.
    pub default_model: Option<String>,
    /// The model that answers shoppers now. Absent when the built-in assistant does, which is not a language model.
    pub answering_model: Option<String>,
    /// Those that a version can name, as in `anthropic::claude-haiku-4-5`.
    pub providers: Vec<String>,
    /// What counts against the budget. Ten tokens that a provider read from its cache count as one.
    pub tokens_today: i64,
    pub cached_tokens_today: i64,
    pub daily_tokens: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ModelProvider {
    #[default]
    Openai,
    Anthropic,
    Gemini,
    Openrouter,
    Groq,
    Cerebras,
    Deepseek,
    Mistral,
    /// Any other server that speaks OpenAI's Chat Completions API.
    Compatible,
}

impl ModelProvider {
    pub const ALL: [Self; 9] = [
        Self::Openai,
        Self::Anthropic,
        Self::Gemini,
        Self::Openrouter,
        Self::Groq,
        Self::Cerebras,
        Self::Deepseek,
        Self::Mistral,
        Self::Compatible,
    ];

    /// Empty for a compatible server, whose address the owner gives.
    pub fn address(self) -> &'static str {
        match self {
            Self::Openai => "https://api.openai.com/v1",
            Self::Anthropic => "https://api.anthropic.com/v1",
            Self::Gemini => "https://generativelanguage.googleapis.com/v1beta",
            Self::Openrouter => "https://openrouter.ai/api/v1",
            Self::Groq => "https://api.groq.com/openai/v1",
            Self::Cerebras => "https://api.cerebras.ai/v1",
            Self::Deepseek => "https://api.deepseek.com",
            Self::Mistral => "https://api.mistral.ai/v1",
            Self::Compatible => "",
        }
    }

    pub fn takes_reasoning_effort(self) -> bool {
        !matches!(self, Self::Anthropic | Self::Gemini)
    }
}

/// A site's own model. It answers in place of the server's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ModelConnection {
    pub provider: ModelProvider,
    /// Only for a compatible server: the address before `/chat/completions`.
    pub address: String,
    /// It is never sent back. Empty keeps the saved key, unless the provider or the address has changed.
    pub key: String,
    /// Set by the server: the saved key's last characters, which are empty for a short one. Absent with no key.
    pub key_ending: Option<String>,
    pub model: String,
    /// none, minimal, low, medium, high or xhigh. Empty for the model's default.
    pub reasoning_effort: String,
}

impl Check for ModelConnection {
    fn check(&mut self) -> Result<(), Problem> {
        if self.provider == ModelProvider::Compatible {
            line("address", &mut self.address, 2000)?;
        } else {
            self.address.clear();
        }
        paragraphs("model", &mut self.model, 200)?;
        paragraphs("key", &mut self.key, 2000)?;
        if !self.key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Problem::new("model-key", "A key has no spaces or accents. Copy it again.").at("key"));
        }
        if !self.provider.takes_reasoning_effort() {
            self.reasoning_effort.clear();
        }
        if !self.reasoning_effort.is_empty() && !REASONING_EFFORTS.contains(&self.reasoning_effort.as_str()) {
            let efforts = REASONING_EFFORTS.join(", ");
            let problem = Problem::new("reasoning-effort", format!("Choose one of: {efforts}."));
            return Err(problem.at("reasoning_effort").quoting(&efforts));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum FailureCause {
    Key,
    /// No such model, or a wrong address.
    Model,
    Credit,
    RateLimit,
    Outage,
    Unreachable,
    Silence,
    CutOff,
    TooLong,
    NoAnswer,
    /// Any other refusal.
    Refused,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ModelFailure {
    pub cause: FailureCause,
    /// The provider's own words, if any.
    pub detail: String,
}

/// The models that a provider offers for chat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ModelList {
    pub models: Vec<String>,
    pub failure: Option<ModelFailure>,
}

/// What came of asking a model to show some of the catalog's products.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ModelTrial {
    /// The question and the reply, in the widget's format.
    pub messages: Vec<serde_json::Value>,
    /// Absent if the catalog has no product to show.
    pub shows_card: Option<bool>,
    pub milliseconds: i64,
    pub failure: Option<ModelFailure>,
}
