//! Searches the web through Tavily or SearXNG.

use std::time::Duration;

use aisle_api::web::SearchOptions;
use aisle_common::text::clip;
use aisle_outbound::{USER_AGENT, read_body};
use anyhow::{Context, Result, bail};
use reqwest::{Client, RequestBuilder, StatusCode, header::ACCEPT_LANGUAGE};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::AllowedDomains;

pub const TAVILY_URL: &str = "https://api.tavily.com";
const TIMEOUT: Duration = Duration::from_secs(15);
const MAX_REPLY_BYTES: usize = 2 * 1024 * 1024;
const MAX_PASSAGE_CHARS: usize = 800;
/// The engines behind SearXNG ignore what follows a few dozen words.
const MAX_SITE_OPERATORS: usize = 10;

/// A search provider. The operator sets its address, so the address guard does not apply.
#[derive(Clone)]
pub struct SearchProvider {
    client: Client,
    endpoint: Url,
    /// Tavily has one, and SearXNG none.
    key: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct WebResult {
    #[serde(default)]
    pub title: Option<String>,
    #[serde(default)]
    pub url: String,
    #[serde(default)]
    pub content: Option<String>,
}

#[derive(Deserialize)]
struct Reply {
    results: Vec<WebResult>,
}

impl SearchProvider {
    pub fn tavily(base: &Url, key: &str) -> Result<Self> {
        Self::new(base, Some(key.to_owned()))
    }

    pub fn searxng(base: &Url) -> Result<Self> {
        Self::new(base, None)
    }

    fn new(base: &Url, key: Option<String>) -> Result<Self> {
        let endpoint = format!("{}/search", base.as_str().trim_end_matches('/')).parse()?;
        Ok(Self { client: Client::builder().user_agent(USER_AGENT).timeout(TIMEOUT).build()?, endpoint, key })
    }

    pub fn name(&self) -> &'static str {
        if self.key.is_some() { "Tavily" } else { "SearXNG" }
    }

    /// The domain limits are sent to the provider, and applied again to the results.
    pub async fn search(
        &self,
        query: &str,
        options: SearchOptions,
        domains: &AllowedDomains,
    ) -> Result<Vec<WebResult>> {
        let response = self.request(query, options, domains).send().await;
        // The address may be a private one, and errors reach the shopper's browser.
        let response =
            response.map_err(|error| anyhow::anyhow!("{} did not answer: {}", self.name(), error.without_url()))?;
        let status = response.status();
        let body = read_body(response, MAX_REPLY_BYTES).await?;
        if status == StatusCode::FORBIDDEN && self.key.is_none() {
            bail!("SearXNG refused. Its settings.yml must list json under search.formats");
        }
        if !status.is_success() {
            let error: Value = serde_json::from_slice(&body).unwrap_or_default();
            let detail = error["detail"]["error"].as_str().map(|detail| format!(": {}", clip(detail, 200)));
            bail!("{} answered {}{}", self.name(), status.as_u16(), detail.unwrap_or_default());
        }
        let reply: Reply = serde_json::from_slice(&body).with_context(|| format!("{} sent no results", self.name()))?;
        let is_admitted = |hit: &WebResult| {
            let url = Url::parse(&hit.url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
            url.is_some_and(|url| domains.admit(url.host_str().unwrap_or_default()).is_ok())
        };
        let shorten = |text: Option<String>| text.map(|text| clip(&text, MAX_PASSAGE_CHARS).to_owned());
        let hits = reply.results.into_iter().filter(is_admitted).take(options.results);
        Ok(hits.map(|hit| WebResult { title: shorten(hit.title), content: shorten(hit.content), ..hit }).collect())
    }

    fn request(&self, query: &str, options: SearchOptions, domains: &AllowedDomains) -> RequestBuilder {
        let Some(key) = &self.key else {
            let params = [("q", &*searxng_query(query, domains)), ("format", "json"), ("safesearch", "1")];
            // Its limiter refuses a request without this header. Naming a language would limit the results to it.
            return self.client.get(self.endpoint.clone()).query(&params).header(ACCEPT_LANGUAGE, "*");
        };
        self.client.post(self.endpoint.clone()).bearer_auth(key).json(&json!({
            "query": query,
            "search_depth": options.depth,
            "max_results": options.results,
            "include_domains": domains.allowed,
            "exclude_domains": domains.blocked,
        }))
    }
}

/// Adds domain limits as `site:` operators, since SearXNG has no parameter for them. Strips a leading `!`, `:` or `<`
/// from words, since SearXNG treats those as commands, and `!!` makes it redirect.
fn searxng_query(query: &str, domains: &AllowedDomains) -> String {
    let mut words: Vec<_> =
        query.split_whitespace().map(|word| word.trim_start_matches(['!', ':', '<']).to_owned()).collect();
    // Send an allow list only if all of it fits, since a partial one would hide allowed results. A partial block list
    // still helps.
    if (1..=MAX_SITE_OPERATORS).contains(&domains.allowed.len()) {
        words.push(domains.allowed.iter().map(|domain| format!("site:{domain}")).collect::<Vec<_>>().join(" OR "));
    }
    words.extend(domains.blocked.iter().take(MAX_SITE_OPERATORS).map(|domain| format!("-site:{domain}")));
    words.join(" ")
}
