//! Requests to a shop, one at a time, waiting when it asks.

use std::time::Duration;

use aisle_api::catalog::MAX_FILE_BYTES;
use aisle_outbound::{Outbound, parse_wait, read_body, retry_after};
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use reqwest::{Method, Response, StatusCode, header::HeaderMap};
use serde::Deserialize;
use serde_json::Value;
use tokio::time::{sleep, timeout};
use url::Url;

use super::{PagesRead, Throttled};
use crate::import::Refusal;

const RETRIES: u32 = 4;
const MAX_WAIT: Duration = Duration::from_secs(120);
const MAX_DOWNLOAD_TIME: Duration = Duration::from_secs(15 * 60);

pub struct Fetcher {
    pub outbound: Outbound,
    pub progress: ProgressBar,
}

pub struct Reply {
    /// After any redirect.
    pub url: Url,
    pub status: StatusCode,
    pub body: Vec<u8>,
    headers: HeaderMap,
}

impl Fetcher {
    /// Returns the response even if its status is an error.
    pub async fn get(&self, url: &Url) -> Result<Reply> {
        with_retries(url, || self.outbound.get(url, |_| Ok(()))).await
    }

    pub async fn post(&self, url: &Url, body: &Value) -> Result<Reply> {
        with_retries(url, || async { Ok(self.outbound.request(Method::POST, url)?.json(body).send().await?) }).await
    }
}

async fn with_retries<Sent: Future<Output = Result<Response>>>(url: &Url, send: impl Fn() -> Sent) -> Result<Reply> {
    let mut retries = 0;
    loop {
        let reply = timeout(MAX_DOWNLOAD_TIME, async { Reply::read(send().await?).await }).await;
        let reply = reply.map_err(|_| anyhow!("it takes too long")).flatten();
        // Leave the query out of errors: a feed's can hold a token.
        let reply = reply.map_err(|error| match error.downcast::<reqwest::Error>() {
            Ok(failed) => failed.without_url().into(),
            Err(other) => other,
        });
        let reply = reply.with_context(|| format!("cannot read {}", &url[..url::Position::AfterPath]))?;
        match reply.wait(Duration::from_secs(1 << retries)) {
            Some(wait) if retries < RETRIES && wait <= MAX_WAIT => sleep(wait).await,
            _ => return Ok(reply),
        }
        retries += 1;
    }
}

impl Reply {
    async fn read(response: Response) -> Result<Self> {
        ensure!(response.content_length() <= Some(MAX_FILE_BYTES as u64), Refusal::TooLarge);
        let (url, status, headers) = (response.url().clone(), response.status(), response.headers().clone());
        Ok(Self { url, status, headers, body: read_body(response, MAX_FILE_BYTES).await? })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// How long to wait before asking again, if that may help. WooCommerce's own limiter answers 400, with its own header.
    fn wait(&self, unless_told: Duration) -> Option<Duration> {
        let woo = self.header("ratelimit-retry-after").filter(|_| !self.status.is_success());
        if woo.is_none() && !matches!(self.status.as_u16(), 429 | 502..=504) {
            return None;
        }
        Some(retry_after(&self.headers).or_else(|| parse_wait(woo?)).unwrap_or(unless_told))
    }

    /// Fails if the shop still throttles after the retries.
    pub fn check_throttling(&self, read: &PagesRead) -> Result<(), Throttled> {
        match self.status {
            StatusCode::TOO_MANY_REQUESTS => Err(Throttled { read: read.clone(), wait: retry_after(&self.headers) }),
            _ => Ok(()),
        }
    }

    /// Shopify redirects the visitors of a locked shop there.
    pub fn is_password_page(&self) -> bool {
        self.url.path().ends_with("/password")
    }

    /// Whether the body is an HTML page. The content type is ignored, since feed scripts often label XML `text/html`.
    pub fn is_page(&self) -> bool {
        let start = String::from_utf8_lossy(&self.body[..self.body.len().min(1024)]).to_lowercase();
        let is_markup = start.trim_start_matches('\u{feff}').trim_start().starts_with('<');
        is_markup && (start.contains("<html") || start.contains("<!doctype html"))
    }

    pub fn json<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        if !self.status.is_success() {
            return Err(self.failure());
        }
        // Some WordPress plugins add a stray byte order mark before every response.
        let body = self.body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.body);
        serde_json::from_slice(body).with_context(|| format!("{} does not answer with products", self.url.path()))
    }

    /// An error for this response, quoting the shop's own message if there is one.
    pub fn failure(&self) -> anyhow::Error {
        let body: Value = serde_json::from_slice(&self.body).unwrap_or_default();
        let words = ["/errors", "/errors/0/message", "/message"].into_iter().find_map(|at| body.pointer(at)?.as_str());
        let words = words.map(|words| format!(": {:.300}", words.replace(char::is_control, " "))).unwrap_or_default();
        anyhow!("{} answers {}{words}", self.url.path(), self.status)
    }
}
