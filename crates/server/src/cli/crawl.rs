//! `aisle crawl`.

use std::io::Write;

use aisle_api::pages::{CrawlSettings, MAX_PAGES, SkipReason, StoredPages};
use aisle_outbound::{Guard, Outbound, parse_address};
use aisle_pages::crawl::Source;
use aisle_server::jobs::{crawl::crawl, crawler_signature};
use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::SiteChoice;

const EXAMPLES_SHOWN: usize = 3;

#[derive(Args)]
pub struct Flags {
    /// The shop's home page. With a path, only the pages under it are read
    url: String,
    /// The most pages to store, in this crawl and later ones [at first 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PAGES)))]
    max_pages: Option<u32>,
    /// Serve it even if it would lose or spoil much of the live data
    #[arg(long)]
    accept: bool,
    /// Print the counts and the skipped pages as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    site: SiteChoice,
}

pub async fn run(flags: Flags) -> Result<()> {
    let (url, store) = (parse_address(&flags.url)?, flags.site.open(true).await?);
    if let Some(max_pages) = flags.max_pages {
        store.save_setting(&CrawlSettings { max_pages, ..store.setting().await? }).await?;
    }
    // The operator named this host, so it may be private. Other hosts that its pages link to may not.
    let guard = Guard::new(Vec::from_iter(url.host().map(|host| host.to_owned())));
    let style = ProgressStyle::with_template("Reading pages {wide_bar} {pos}/{len}, {eta} left")?;
    let progress = ProgressBar::new(1).with_style(style);
    progress.tick();
    let headers = crawler_signature::headers(&store, &flags.site.database.secret_key()?).await?;
    let outcome =
        crawl(&store, Source::Web(Outbound::new(guard)?.sending(headers)), &url, flags.accept, &progress).await;
    progress.finish_and_clear();
    store.close().await?;
    let stored = outcome.map_err(super::with_advice_on_hold)?;
    let text = if flags.json { serde_json::to_string(&stored)? } else { describe(&stored) };
    // Ignore a closed pipe, as after `| head`: the crawl has already succeeded.
    _ = writeln!(std::io::stdout(), "{text}");
    Ok(())
}

fn describe(StoredPages { address, count, kinds, report, .. }: &StoredPages) -> String {
    let kinds: Vec<_> = kinds.iter().map(|each| format!("{} {:?}", each.count, each.kind).to_lowercase()).collect();
    let mut lines = vec![format!("Pages stored from {address}: {count} ({}).", kinds.join(", "))];
    for (count, what) in [(report.kept, "Failed, and kept as last read"), (report.removed, "No longer stored")] {
        lines.extend((count > 0).then(|| format!("{what}: {count}.")));
    }
    for group in &report.skipped {
        lines.push(format!("Skipped {}: {}.", group.count, why(group.reason)));
        let examples = group.examples.iter().take(EXAMPLES_SHOWN);
        lines.extend(examples.map(|page| format!("  {}  {}", page.url, page.detail).trim_end().to_owned()));
    }
    lines.join("\n")
}

fn why(reason: SkipReason) -> &'static str {
    match reason {
        SkipReason::Robots => "forbidden by robots.txt",
        SkipReason::Noindex => "marked noindex",
        SkipReason::Duplicate => "another address is the canonical one",
        SkipReason::NotContent => "cart, account, search, sorted or filtered",
        SkipReason::Elsewhere => "redirected elsewhere",
        SkipReason::NotFound => "not found",
        SkipReason::NotHtml => "not HTML",
        SkipReason::TooLarge => "larger than 5 MB",
        SkipReason::Empty => "no text",
        SkipReason::Failed => "failed",
        SkipReason::OverLimit => "past the limit, which --max-pages raises",
    }
}
