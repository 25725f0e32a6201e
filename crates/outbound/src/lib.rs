//! Requests to addresses that a model, a shopper or a dashboard member supplies.

mod guard;
mod retry;
mod site_headers;

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, bail, ensure};
pub use guard::{Guard, Lookup, is_public};
use reqwest::{Client, Method, RequestBuilder, Response, header, redirect::Policy};
pub use retry::{parse_wait, retry_after};
pub use site_headers::SiteHeaders;
use url::{Host, Url};

pub const USER_AGENT: &str = concat!("AisleBot/", env!("CARGO_PKG_VERSION"));
const MAX_REDIRECTS: usize = 5;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Outbound {
    client: Client,
    guard: Guard,
    site_headers: Option<Arc<SiteHeaders>>,
}

impl Outbound {
    pub fn new(guard: Guard) -> Result<Self> {
        // No proxy, since it would resolve names itself and bypass the guard.
        let client = Client::builder().no_proxy().dns_resolver(guard.clone()).redirect(Policy::none());
        let client = client.user_agent(USER_AGENT).connect_timeout(CONNECT_TIMEOUT).read_timeout(READ_TIMEOUT);
        Ok(Self { client: client.build().context("cannot set up TLS")?, guard, site_headers: None })
    }

    /// Adds these headers to every request for their site.
    #[must_use]
    pub fn sending(self, headers: Option<SiteHeaders>) -> Self {
        Self { site_headers: headers.map(Arc::new), ..self }
    }

    pub fn guard(&self) -> &Guard {
        &self.guard
    }

    /// Checks `url`, and returns a client to use for that address only. It follows no redirects.
    pub fn client_for(&self, url: &Url) -> Result<&Client> {
        self.guard.check(url)?;
        Ok(&self.client)
    }

    pub fn request(&self, method: Method, url: &Url) -> Result<RequestBuilder> {
        let headers = self.site_headers.as_ref().and_then(|headers| headers.for_address(url));
        Ok(self.client_for(url)?.request(method, url.clone()).headers(headers.unwrap_or_default()))
    }

    /// Follows redirects, calling `admit` to check each address before it is requested. Returns the response even if
    /// its status is an error.
    pub async fn get(&self, url: &Url, admit: impl Fn(&Url) -> Result<()>) -> Result<Response> {
        let mut url = url.clone();
        for _ in 0..=MAX_REDIRECTS {
            admit(&url)?;
            let response = self.request(Method::GET, &url)?.send().await?;
            match response.headers().get(header::LOCATION).filter(|_| response.status().is_redirection()) {
                Some(next) => url = url.join(&String::from_utf8_lossy(next.as_bytes()))?,
                None => return Ok(response),
            }
        }
        bail!("it redirects more than {MAX_REDIRECTS} times")
    }
}

/// Stops reading at the limit, which counts bytes after decompression.
pub async fn read_body(mut response: Response, max_bytes: usize) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        ensure!(body.len() + chunk.len() <= max_bytes, TooLarge(max_bytes));
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

#[derive(Debug)]
pub struct TooLarge(usize);

impl std::fmt::Display for TooLarge {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "the reply is larger than the limit of {} bytes", self.0)
    }
}

/// An address as a person types it, where "shop.example" means https.
pub fn parse_address(typed: &str) -> Result<Url> {
    let typed = typed.trim();
    let url = if typed.contains("://") { Url::parse(typed) } else { Url::parse(&format!("https://{typed}")) };
    let is_web = |url: &Url| matches!(url.scheme(), "http" | "https") && url.username().is_empty();
    url.ok().filter(is_web).with_context(|| format!("\"{typed}\" is not a web address"))
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}
