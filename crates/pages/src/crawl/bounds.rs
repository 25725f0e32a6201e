//! Where a crawl may go: one site, under one path, as its robots.txt allows (RFC 9309).

use std::time::Duration;

use aisle_api::pages::SkipReason;
use anyhow::{Context, Result, bail, ensure};
use reqwest::StatusCode;
use texting_robots::Robot;
use url::{Position, Url};

use super::fetch::{Fetcher, MAX_REDIRECTS, redirect};
use crate::address;

/// The RFC asks that at least 500 KiB be read.
const MAX_ROBOTS_BYTES: usize = 512 * 1024;
const MAX_DELAY_SECONDS: f32 = 120.0;
const PRODUCT_TOKEN: &str = "AisleBot";

pub struct Bounds {
    /// The start address, at the scheme and host that the site prefers.
    pub start: Url,
    pub folder: String,
    pub robots: Robot,
}

impl Bounds {
    /// Follows the start address's redirects, asking each origin's robots.txt first.
    pub async fn resolve(fetcher: &Fetcher, typed: &Url) -> Result<Self> {
        let (mut url, mut folder) = (address::clean(typed), address::folder(typed).to_owned());
        let mut robots = read_robots(fetcher, &url).await?;
        let mut start = url.clone();
        for _ in 0..=MAX_REDIRECTS {
            ensure!(robots.allowed(url.as_str()), "the site's robots.txt forbids {PRODUCT_TOKEN} to read {url}");
            let response = fetcher.get(&url).await.with_context(|| format!("cannot read {url}"))?;
            let Some(next) = redirect(&response, &url) else {
                ensure!(response.status().is_success(), "{url} answers {}", response.status());
                ensure!(!address::is_trap(&url), "{typed} leads to a password, account, cart or search page");
                return Ok(Self { start: on_origin_of(&url, &start), folder, robots });
            };
            ensure!(address::is_same_site(&next, typed), "{typed} redirects to another site. Read {next} instead");
            if next.origin() != url.origin() {
                robots = read_robots(fetcher, &next).await?;
            }
            // A redirect from the home page to "/en" must not limit the crawl to that language.
            if !address::is_under(&next, &folder) {
                (folder, start) = (address::folder(&next).to_owned(), next.clone());
            }
            url = next;
        }
        bail!("{typed} redirects more than {MAX_REDIRECTS} times")
    }

    /// The normalised address to request, if it is within the crawl's site and path.
    pub fn inside(&self, url: &Url) -> Option<Url> {
        let is_inside = address::is_same_site(url, &self.start) && address::is_under(url, &self.folder);
        is_inside.then(|| address::clean(&on_origin_of(&self.start, url)))
    }

    pub fn skip_reason(&self, url: &Url) -> Option<SkipReason> {
        if address::is_trap(url) {
            return Some(SkipReason::NotContent);
        }
        (!self.robots.allowed(url.as_str())).then_some(SkipReason::Robots)
    }
}

fn on_origin_of(origin: &Url, url: &Url) -> Url {
    let moved = format!("{}{}", origin.origin().ascii_serialization(), &url[Position::BeforePath..]);
    moved.parse().unwrap_or_else(|_| url.clone())
}

async fn read_robots(fetcher: &Fetcher, site: &Url) -> Result<Robot> {
    let url = site.join("/robots.txt")?;
    let mut response = fetcher.follow(&url).await.with_context(|| format!("cannot read {url}"))?;
    let status = response.status();
    let is_unreachable = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
    ensure!(!is_unreachable, "{url} answers {status}, which tells crawlers to keep out. Try again later");
    let mut rules = Vec::new();
    while status.is_success()
        && rules.len() < MAX_ROBOTS_BYTES
        && let Some(chunk) = response.chunk().await?
    {
        rules.extend_from_slice(&chunk);
    }
    let robots = Robot::new(PRODUCT_TOKEN, &rules).with_context(|| format!("cannot understand {url}"))?;
    let delay = robots.delay.filter(|delay| *delay > 0.0).unwrap_or(0.0);
    ensure!(
        delay <= MAX_DELAY_SECONDS,
        "{url} asks for {delay} seconds between pages, and {MAX_DELAY_SECONDS} is the most"
    );
    fetcher.keep_delay(Duration::from_secs_f32(delay));
    Ok(robots)
}
