//! `aisle import`, and the reading of a source that `aisle serve --catalog` shares.

use std::{io::Write, path::Path, time::Duration};

use aisle_api::{
    catalog::{CartIds, Format, Report},
    sites::ShopTimeZone,
};
use aisle_catalog::{
    import,
    import::{Import, Remote},
};
use aisle_common::clock::time_zone;
use aisle_outbound::{Guard, parse_address};
use aisle_server::jobs::replacement::{Prepared, Replacement};
use aisle_store::Store;
use anyhow::{Context, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use url::Url;

use super::SiteChoice;

const MAX_PROBLEMS_SHOWN: usize = 20;
/// An argument with one of these endings is a file even if it is missing. Others, such as "shop.example", may be
/// addresses.
const FILE_ENDINGS: [&str; 9] = ["csv", "tsv", "txt", "json", "xml", "rss", "gz", "xlsx", "zip"];

#[derive(Args)]
pub struct Flags {
    /// A shop's address, a feed's, or an exported file
    #[arg(value_name = "FILE|URL")]
    source: String,
    #[command(flatten)]
    hints: Hints,
    /// Serve it even if it would lose or spoil much of the live data
    #[arg(long)]
    accept: bool,
    /// The shop's time zone, such as Europe/Paris, for sale dates that name none. It is saved for the site
    #[arg(long, value_name = "ZONE", value_parser = |name: &str| time_zone(name).map(|_| name.to_owned()).ok_or("give a zone such as Europe/Paris"))]
    time_zone: Option<String>,
    /// Print the counts and the skipped rows as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    site: SiteChoice,
}

/// What a source may not say itself.
#[derive(Args)]
pub struct Hints {
    /// The ISO 4217 code of the prices, such as USD, where the source names none
    #[arg(long, value_name = "CODE")]
    currency: Option<String>,
    /// The shop's home page, to link to where the source has no addresses
    #[arg(long, value_name = "URL", value_parser = parse_address)]
    shop_url: Option<Url>,
}

impl Hints {
    pub fn are_given(&self) -> bool {
        self.currency.is_some() || self.shop_url.is_some()
    }
}

pub async fn run(flags: Flags) -> Result<()> {
    let import = read(&flags.source, flags.hints, &Guard::new(Vec::new())).await?;
    let store = flags.site.open(true).await?;
    let outcome = store_and_report(&store, import, flags.accept, flags.time_zone, flags.json).await;
    store.close().await?;
    outcome.map_err(super::with_advice_on_hold)
}

async fn store_and_report(
    store: &Store,
    import: Import,
    is_accepted: bool,
    time_zone: Option<String>,
    is_json: bool,
) -> Result<()> {
    if let Some(name) = time_zone {
        store.save_setting(&ShopTimeZone { name }).await?;
    }
    let generation = store.claim_generation().await?;
    let replacement =
        Replacement { store, generation, expected_generation: None, is_accepted, may_skip_unchanged: true };
    let Prepared { import, is_new } = replacement.prepare(import, &progress("Storing")).await?;
    if is_new {
        replacement.serve(import.shop_address()).await?;
        store.delete_discarded_catalogs().await?;
    }
    let mut notes = cart_notes(&import.report());
    let lacks_pages = import.contents.products.iter().any(|product| product.url.is_empty());
    if lacks_pages && store.site().await?.is_none_or(|site| site.address.is_empty()) {
        let note = "The source has no addresses, so products link to the demo shop, or to nothing under --public-url. \
                    Pass --shop-url, or set the site's address in the dashboard.";
        notes.push(note.to_owned());
    }
    if import.contents.has_local_times() && store.setting::<ShopTimeZone>().await?.name.is_empty() {
        notes.push("Some sale dates name no time zone, and are read as UTC until you pass --time-zone.".to_owned());
    }
    if import.source().is_live {
        notes.push("A running server reads this address again on a schedule.".to_owned());
    }
    if is_json {
        let (products, variants) = (import.contents.products.len(), import.contents.variant_count());
        say(
            &[serde_json::json!({ "products": products, "variants": variants, "skipped": import.skipped }).to_string()],
        );
        notes.iter().for_each(|note| eprintln!("{note}"));
    } else {
        say(&[summary(&import.report()), notes].concat());
    }
    Ok(())
}

pub async fn read(source: &str, Hints { currency, shop_url }: Hints, guard: &Guard) -> Result<Import> {
    let (shop_url, progress) = (shop_url.map(String::from).unwrap_or_default(), progress("Reading"));
    if is_address(source) {
        let remote = Remote { address: parse_address(source)?, currency, shop_url, is_operators: true };
        return remote.read(guard, &progress).await.with_context(|| format!("cannot import {source}"));
    }
    Ok(import::read_file(Path::new(source), currency.as_deref())?.described(|source| source.shop_url = shop_url))
}

pub fn report(import: &Import) {
    let report = import.report();
    say(&[summary(&report), cart_notes(&report)].concat());
}

fn is_address(source: &str) -> bool {
    let host = source.split('/').next().unwrap_or_default();
    let is_host = host.rsplit_once('.').is_some_and(|(name, ending)| {
        !name.is_empty() && !ending.is_empty() && !FILE_ENDINGS.contains(&&*ending.to_lowercase())
    });
    source.contains("://") || (is_host && !Path::new(host).exists())
}

/// Drawn only on a terminal.
fn progress(doing: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {prefix} {wide_bar} {human_pos} products").expect("it is valid");
    let bar = ProgressBar::no_length().with_style(style).with_prefix(doing).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

fn summary(Report { products, variants, currency, unpublished, problems, skipped, .. }: &Report) -> Vec<String> {
    let mut lines = vec![format!("Read {products} products with {variants} variants, priced in {currency}.")];
    if *unpublished > 0 {
        lines.push(format!("Unpublished products left out: {unpublished}."));
    }
    let shown = skipped.iter().take(MAX_PROBLEMS_SHOWN);
    lines.extend(shown.map(|row| format!("At {}, {}.", row.place, row.why.replace(char::is_control, " "))));
    if let more @ 1.. = problems.saturating_sub(MAX_PROBLEMS_SHOWN) {
        lines.push(format!("{more} more rows have problems. `aisle import --json` lists them all."));
    }
    lines
}

fn cart_notes(report: &Report) -> Vec<String> {
    let why = match report.format {
        Format::ShopifyCsv => "A Shopify CSV has no variant ids",
        Format::GoogleFeed => "A feed's ids are no cart's",
        Format::AdobeGraphql => "The widget has no adapter for Adobe Commerce's cart",
        _ => "The file has no product numbers",
    };
    let mut notes = vec![match report.cart {
        CartIds::Shopify => "These products can go to a Shopify cart.".to_owned(),
        CartIds::WooCommerce => "These products can go to a WooCommerce cart.".to_owned(),
        CartIds::Custom => format!(
            "{why}, so on the real shop these products get \"View product\" and no \"Add to cart\". A custom cart, \
             such as the demo shop's, takes them."
        ),
    }];
    if report.view_only > 0 {
        let what = "Products that are chosen or put together on their own page, and get \"View product\" with any cart";
        notes.push(format!("{what}: {}.", report.view_only));
    }
    notes
}

/// Prints lines, ignoring a closed pipe, as after `| head`.
fn say(lines: &[String]) {
    _ = writeln!(std::io::stdout(), "{}", lines.join("\n"));
}
