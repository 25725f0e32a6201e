//! Reads one page of the web as text.

use std::{path::Path, time::Duration};

use aisle_common::text::clip;
use aisle_outbound::Outbound;
use aisle_pages::read_text;
use anyhow::{Context, Result, bail, ensure};
use reqwest::header::CONTENT_TYPE;
use serde::Serialize;
use tokio::{task::spawn_blocking, time::timeout};
use url::Url;

use super::{AllowedDomains, render::render};

const FETCH_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_TEXT_CHARS: usize = 12_000;
/// A page with less text than this is assumed to need JavaScript to render.
const NEARLY_EMPTY_CHARS: usize = 200;

#[derive(Serialize)]
pub struct WebPageText {
    pub url: String,
    pub title: String,
    pub text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

pub async fn read(
    outbound: &Outbound,
    chromium: Option<&Path>,
    url: &Url,
    domains: &AllowedDomains,
    renders_at_once: bool,
) -> Result<WebPageText> {
    if renders_at_once && chromium.is_some() {
        return rendered(outbound, chromium, url, domains).await;
    }
    let (url, body, is_html) =
        timeout(FETCH_TIMEOUT, fetch(outbound, url, domains)).await.ok().context("it is too slow")??;
    if !is_html {
        return Ok(WebPageText::new(&url, String::new(), &body));
    }
    let mut plain = extract(&url, body).await?;
    if renders_at_once || plain.text.chars().count() < NEARLY_EMPTY_CHARS {
        match rendered(outbound, chromium, &url, domains).await {
            Ok(full) if full.text.len() > plain.text.len() => return Ok(full),
            Ok(_) => {}
            Err(why) => plain.notes.push(format!("The page's JavaScript was not run, so it may hold more: {why}.")),
        }
    }
    Ok(plain)
}

async fn fetch(outbound: &Outbound, url: &Url, domains: &AllowedDomains) -> Result<(Url, String, bool)> {
    let response = outbound.get(url, |url| domains.admit(url.host_str().unwrap_or_default())).await?;
    ensure!(response.status().is_success(), "it answered {}", response.status());
    let kind = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or("text/html");
    let kind = kind.split(';').next().unwrap_or_default().trim().to_lowercase();
    if !(kind.starts_with("text/") || kind.ends_with("json") || kind.ends_with("xml")) {
        bail!("it is {kind}, and only web pages and text can be read");
    }
    Ok((response.url().clone(), read_text(response).await?, kind.contains("html")))
}

async fn rendered(
    outbound: &Outbound,
    chromium: Option<&Path>,
    url: &Url,
    domains: &AllowedDomains,
) -> Result<WebPageText> {
    let chromium = chromium.context("this server has no Chromium")?;
    // The proxy would refuse these too, but could not say why.
    let guard = outbound.guard();
    domains.admit(url.host_str().unwrap_or_default())?;
    guard.check(url)?;
    guard.addresses(&url.host().context("the address has no host")?.to_owned()).await?;
    extract(url, render(chromium, url, guard, domains).await?).await
}

async fn extract(url: &Url, html: String) -> Result<WebPageText> {
    let url = url.clone();
    let extracting = spawn_blocking(move || {
        let page = aisle_pages::extract(&html, &url);
        WebPageText::new(&url, page.title.clone(), &page.text())
    });
    Ok(extracting.await?)
}

impl WebPageText {
    fn new(url: &Url, title: String, whole: &str) -> Self {
        let text = clip(whole, MAX_TEXT_CHARS).to_owned();
        let notes = Vec::from_iter((text.len() < whole.len()).then(|| "The page goes on beyond this text.".to_owned()));
        Self { url: url.to_string(), title, text, notes }
    }
}
