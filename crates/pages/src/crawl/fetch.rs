//! Fetches a site's pages, keeping to its crawl delay and backing off when it is busy.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use aisle_outbound::{Outbound, retry_after};
use anyhow::{Result, bail};
use futures_util::future::BoxFuture;
use reqwest::{Method, Response, StatusCode, header};
use tokio::time::{Instant, sleep_until};
use url::Url;

pub const MAX_REDIRECTS: usize = 5;
const TIMEOUT: Duration = Duration::from_secs(60);
const RETRIES: u32 = 3;
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const MAX_BACKOFF: Duration = Duration::from_secs(5);
/// The longest `Retry-After` that is waited for.
const MAX_WAIT: Duration = Duration::from_secs(120);

pub enum Source {
    Web(Outbound),
    /// Pages that this process serves, read through its router without a connection.
    Local(Box<dyn Fn(Url) -> BoxFuture<'static, Result<Response>> + Send + Sync>),
}

pub struct Fetcher {
    source: Source,
    pace: Mutex<Pace>,
}

struct Pace {
    next: Instant,
    /// What robots.txt asks for between requests.
    delay: Duration,
    /// Grows with each "too many requests", and shrinks with each answer.
    backoff: Duration,
}

impl Fetcher {
    pub fn new(source: Source) -> Self {
        Self { source, pace: Mutex::new(Pace { next: Instant::now(), delay: Duration::ZERO, backoff: Duration::ZERO }) }
    }

    pub fn keep_delay(&self, delay: Duration) {
        let mut pace = self.pace();
        (pace.delay, pace.next) = (delay, pace.next.max(Instant::now() + delay));
    }

    /// Follows no redirect.
    pub async fn get(&self, url: &Url) -> Result<Response> {
        let mut retries = 0;
        loop {
            self.await_turn().await;
            let response = self.send(url).await?;
            let asked = retry_after(response.headers());
            let is_busy = response.status() == StatusCode::TOO_MANY_REQUESTS
                || (response.status() == StatusCode::SERVICE_UNAVAILABLE && asked.is_some());
            let mut pace = self.pace();
            if !is_busy {
                pace.backoff = pace.backoff.mul_f32(0.9);
                return Ok(response);
            }
            pace.backoff = (pace.backoff * 2).clamp(FIRST_BACKOFF, MAX_BACKOFF);
            let wait = asked.unwrap_or(pace.backoff * 4);
            if retries == RETRIES || wait > MAX_WAIT {
                return Ok(response);
            }
            pace.next = pace.next.max(Instant::now() + wait);
            retries += 1;
        }
    }

    /// For robots.txt and sitemaps, which may be kept anywhere.
    pub async fn follow(&self, url: &Url) -> Result<Response> {
        let mut url = url.clone();
        for _ in 0..=MAX_REDIRECTS {
            let response = self.get(&url).await?;
            let Some(next) = redirect(&response, &url) else { return Ok(response) };
            url = next;
        }
        bail!("it redirects more than {MAX_REDIRECTS} times")
    }

    async fn await_turn(&self) {
        loop {
            let next = {
                let (mut pace, now) = (self.pace(), Instant::now());
                if pace.next <= now {
                    // Round down to whole milliseconds, the timer's resolution.
                    pace.next = now + Duration::from_millis(pace.delay.max(pace.backoff).as_millis() as u64);
                    return;
                }
                pace.next
            };
            sleep_until(next).await;
        }
    }

    async fn send(&self, url: &Url) -> Result<Response> {
        match &self.source {
            Source::Web(outbound) => {
                let request = outbound.request(Method::GET, url)?.header(header::ACCEPT, "text/html, */*;q=0.5");
                Ok(request.timeout(TIMEOUT).send().await.map_err(reqwest::Error::without_url)?)
            }
            Source::Local(respond) => respond(url.clone()).await,
        }
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn redirect(response: &Response, url: &Url) -> Option<Url> {
    let location = response.headers().get(header::LOCATION).filter(|_| response.status().is_redirection())?;
    url.join(&String::from_utf8_lossy(location.as_bytes())).ok()
}

pub fn text_header<'a>(response: &'a Response, name: &str) -> &'a str {
    response.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

/// Whether a status is a temporary failure that says nothing about the page. 403 counts, since shops' firewalls use it.
pub fn is_temporary_failure(status: StatusCode) -> bool {
    status.is_server_error() || matches!(status.as_u16(), 403 | 408 | 429)
}
