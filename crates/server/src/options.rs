//! What the operator decides, on the command line.

use std::sync::Arc;

use aisle_assistant::Assistant;
use aisle_models::Models;
use aisle_outbound::Guard;
use aisle_tools::{custom::secrets::SecretKey, web::Web};
use ipnet::IpNet;
use url::Url;

use crate::{body_memory::BodyMemory, chat::Timing, search_model::SearchModel};

pub struct Options {
    /// Answers in place of the language model and the built-in assistant.
    pub assistant: Option<Arc<dyn Assistant>>,
    pub models: Models,
    pub search_model: SearchModel,
    pub timing: Timing,
    pub inbox_timing: aisle_inbox::Timing,
    /// Where shoppers reach this server. Setting it turns the demo shop off.
    pub public_url: Option<Url>,
    /// Proxies whose `X-Forwarded-For` header is trusted.
    pub trusted_proxies: Vec<IpNet>,
    /// Origins whose pages may use every site's chat.
    pub allowed_origins: Vec<String>,
    pub has_rate_limits: bool,
    pub body_memory: Arc<BodyMemory>,
    pub guard: Guard,
    pub web: Web,
    pub secret_key: SecretKey,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            assistant: None,
            models: Models::default(),
            search_model: SearchModel::default(),
            timing: Timing::default(),
            inbox_timing: aisle_inbox::Timing::default(),
            public_url: None,
            trusted_proxies: Vec::new(),
            allowed_origins: Vec::new(),
            has_rate_limits: true,
            body_memory: BodyMemory::new(256 << 20, 48 << 20),
            guard: Guard::new(Vec::new()),
            web: Web::default(),
            secret_key: SecretKey::default(),
        }
    }
}
