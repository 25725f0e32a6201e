//! A provider's address and key, and the HTTP client that reaches it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use aisle_api::models::ModelFailure;
use aisle_common::text::clip;
use anyhow::Result;
use genai::{
    Client, ModelIden, ServiceTarget,
    resolver::{AuthData, Endpoint},
};
use reqwest::{Method, RequestBuilder, redirect::Policy};
use url::Url;

use super::{Adjustment, Provider};
use crate::failure::{Failure, ModelError, read_json, send};

/// How long a model may be silent. One on a CPU can take a minute to read its prompt.
pub(crate) const SILENCE_LIMIT: Duration = Duration::from_secs(120);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const LISTING_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_LIST_BYTES: usize = 8 * 1024 * 1024;
const MAX_DETAIL_CHARS: usize = 500;

pub struct Access {
    pub provider: Provider,
    /// Replaces the provider's default address.
    pub url: Option<Url>,
    pub key: Option<String>,
    /// Sent to OpenAI and compatible servers.
    pub reasoning_effort: Option<String>,
}

/// What connections share, since a site's own is made anew for each turn.
pub(crate) struct ConnectionPool {
    silence_limit: Duration,
    /// By whether the address is on loopback, which no proxy can reach.
    clients: Mutex<HashMap<bool, reqwest::Client>>,
    /// By address and model.
    adjustments: Mutex<HashMap<(Url, String), Vec<Adjustment>>>,
}

impl Default for ConnectionPool {
    fn default() -> Self {
        Self::new(SILENCE_LIMIT)
    }
}

impl ConnectionPool {
    pub fn new(silence_limit: Duration) -> Self {
        Self { silence_limit, clients: Mutex::default(), adjustments: Mutex::default() }
    }

    /// `guarded` is the client for an address that neither the operator nor this program chose.
    pub fn connect(self: &Arc<Self>, access: Access, guarded: Option<reqwest::Client>) -> Result<Connection> {
        let Access { provider, url, key, reasoning_effort } = access;
        let mut url = url.map_or_else(|| Url::parse(provider.facts().host.address()), Ok)?;
        url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
        let http = guarded.map_or_else(|| self.client(aisle_outbound::is_loopback(&url)), Ok)?;
        let client = Client::builder().with_reqwest(http.clone()).build()?;
        let (silence_limit, pool) = (self.silence_limit, self.clone());
        Ok(Connection { provider, client, silence_limit, reasoning_effort, http, url, key, pool })
    }

    fn client(&self, is_loopback: bool) -> Result<reqwest::Client> {
        let mut clients = lock(&self.clients);
        if let Some(client) = clients.get(&is_loopback) {
            return Ok(client.clone());
        }
        // Following a redirect would send the key to another address.
        let builder = reqwest::Client::builder().redirect(Policy::none()).connect_timeout(CONNECT_TIMEOUT);
        let client = if is_loopback { builder.no_proxy() } else { builder }.build()?;
        Ok(clients.entry(is_loopback).or_insert(client).clone())
    }
}

pub(crate) struct Connection {
    pub provider: Provider,
    pub client: Client,
    pub silence_limit: Duration,
    pub reasoning_effort: Option<String>,
    http: reqwest::Client,
    /// Its path ends with a slash.
    url: Url,
    key: Option<String>,
    pool: Arc<ConnectionPool>,
}

impl Connection {
    /// A fully specified target, so that genai guesses nothing: it would send an unknown model name to a local Ollama.
    pub fn target(&self, id: &str) -> ServiceTarget {
        ServiceTarget {
            endpoint: Endpoint::from_owned(self.url.as_str()),
            auth: AuthData::Key(self.key.clone().unwrap_or_default()),
            model: ModelIden::new(self.provider.facts().adapter, id),
        }
    }

    /// A request that genai does not make. The address keeps its query, such as Azure's `api-version`.
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let mut url = self.url.clone();
        url.set_path(&format!("{}{path}", self.url.path()));
        let request = self.http.request(method, url);
        match &self.key {
            Some(key) => self.provider.authorize(request, key),
            None => request,
        }
    }

    pub async fn list_models(&self) -> Result<Vec<String>, Failure> {
        let request = self.request(Method::GET, "models").query(self.provider.whole_list_query());
        let list = read_json(send(request.timeout(LISTING_TIMEOUT)).await?, MAX_LIST_BYTES).await?;
        let mut ids = self.provider.chat_models(&list);
        ids.retain(|id| self.provider.accepts(id));
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    pub fn adjustments(&self, model: &str) -> Vec<Adjustment> {
        lock(&self.pool.adjustments).get(&(self.url.clone(), model.to_owned())).cloned().unwrap_or_default()
    }

    pub fn remember(&self, model: &str, adjustment: Adjustment) {
        lock(&self.pool.adjustments).entry((self.url.clone(), model.to_owned())).or_default().push(adjustment);
    }

    /// Leaves the key out, since some providers quote a key that they reject.
    pub fn error(&self, Failure { cause, detail, .. }: Failure) -> ModelError {
        let detail = self.key.iter().fold(detail, |detail, key| detail.replace(key, "[key]"));
        ModelError(ModelFailure { cause, detail: clip(&detail, MAX_DETAIL_CHARS).to_owned() })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
