//! Reads one address.

use aisle_api::pages::SkipReason;
use aisle_common::clock::now;
use aisle_outbound::TooLarge;
use anyhow::{Result, bail, ensure};
use reqwest::Response;
use tokio::task::spawn_blocking;
use url::Url;

use super::{
    bounds::Bounds,
    fetch::{Fetcher, MAX_REDIRECTS, is_temporary_failure, redirect, text_header},
};
use crate::{ExtractedPage, address, decoding::read_text};

pub enum VisitOutcome {
    Read(Box<ExtractedPage>),
    Moved(Url),
    Skipped(SkipReason, String),
}

/// Fetches and reads one page. An error means a temporary failure.
pub async fn visit(fetcher: &Fetcher, bounds: &Bounds, mut url: Url) -> Result<VisitOutcome> {
    for _ in 0..=MAX_REDIRECTS {
        let response = fetcher.get(&url).await?;
        let Some(next) = redirect(&response, &url) else { return read(response, url).await };
        if bounds.inside(&next).is_none() {
            return Ok(VisitOutcome::Skipped(SkipReason::Elsewhere, next.into()));
        }
        // Only another spelling of this same page is followed here. Any other page may have been read already.
        if address::key(&next) != address::key(&url) {
            return Ok(VisitOutcome::Moved(next));
        }
        if let Some(reason) = bounds.skip_reason(&next) {
            return Ok(VisitOutcome::Skipped(reason, next.into()));
        }
        url = next;
    }
    bail!("it redirects more than {MAX_REDIRECTS} times")
}

async fn read(response: Response, url: Url) -> Result<VisitOutcome> {
    let (status, content_type) = (response.status(), text_header(&response, "content-type").to_ascii_lowercase());
    ensure!(!is_temporary_failure(status), "{status}");
    if !status.is_success() {
        return Ok(VisitOutcome::Skipped(SkipReason::NotFound, status.to_string()));
    }
    if !content_type.is_empty() && !content_type.contains("html") {
        return Ok(VisitOutcome::Skipped(SkipReason::NotHtml, content_type));
    }
    let headers = response.headers().get_all("x-robots-tag").into_iter().flat_map(|value| value.to_str());
    let directives: Vec<_> = headers.filter_map(for_us).collect();
    let html = match read_text(response).await {
        Err(error) if error.is::<TooLarge>() => return Ok(VisitOutcome::Skipped(SkipReason::TooLarge, String::new())),
        html => html?,
    };
    let mut reading = spawn_blocking(move || crate::read(&html, &address::clean(&url))).await?;
    reading.page.read_at = now();
    reading.directives += &format!(",{}", directives.join(","));
    Ok(VisitOutcome::Read(Box::new(reading)))
}

/// The directives of an `X-Robots-Tag` header that apply to us. "googlebot: noindex" is for another crawler.
fn for_us(header: &str) -> Option<String> {
    let header = header.to_ascii_lowercase();
    match header.split_once(':') {
        Some(("aislebot", directives)) => Some(directives.to_owned()),
        Some((name, _)) if !name.contains(',') && !name.starts_with("max-") => None,
        _ => Some(header),
    }
}
