//! `aisle import`, and the reading of a source that `aisle serve --catalog` shares.

use std::{io::Write, path::Path, time::Duration};

use aisle_api::{
    catalog::{CartIds, Format, Report},
    catalog_files::{ColumnRole, FileChoices},
    sites::ShopTimeZone,
};
use aisle_catalog::import::{FileImport, FileReader, Import, Remote, ShopAccess, Throttled};
use aisle_common::clock::{now, time_zone};
use aisle_outbound::{Guard, parse_address};
use aisle_server::jobs::{
    replacement::{Prepared, Replacement},
    shop_reading::{self, Request},
};
use aisle_store::Store;
use anyhow::{Context, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use url::Url;

use super::SiteChoice;

const MAX_PROBLEMS_SHOWN: usize = 20;
/// An argument with one of these endings is a file even if it is missing. Others, such as "shop.example", may be
/// addresses.
const FILE_ENDINGS: [&str; 11] = ["csv", "tsv", "txt", "json", "xml", "rss", "gz", "xlsx", "xls", "ods", "zip"];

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
    /// The file's encoding, such as windows-1252, if it is not UTF-8
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The tax to add to a file's prices, such as 20, or 0 for none. Repeat it for a tax class, as in reduced-rate=5
    #[arg(long, value_name = "[CLASS=]PERCENT")]
    tax_rate: Vec<String>,
    /// Which column of your own table holds what, as in price=RRP. The roles are name, price, image, link, stock,
    /// description, sale_price, former_price, category, brand, tags, id, sku, barcode, group, color, size, option and
    /// published
    #[arg(long, value_name = "ROLE=HEADING", value_parser = parse_column)]
    column: Vec<(ColumnRole, String)>,
}

fn parse_column(typed: &str) -> Result<(ColumnRole, String)> {
    let (role, heading) = typed.split_once('=').context("write it like price=RRP")?;
    Ok((serde_json::from_value(role.trim().to_lowercase().replace('-', "_").into())?, heading.to_owned()))
}

impl Hints {
    pub fn are_given(&self) -> bool {
        self.shop_url.is_some() || self.choices() != FileChoices::default()
    }

    fn choices(&self) -> FileChoices {
        let classes = self.tax_rate.iter().filter_map(|rate| rate.rsplit_once('='));
        FileChoices {
            currency: self.currency.clone().unwrap_or_default(),
            encoding: self.encoding.clone().unwrap_or_default(),
            tax_rate: self.tax_rate.iter().rfind(|rate| !rate.contains('=')).cloned().unwrap_or_default(),
            tax_classes: classes.map(|(class, rate)| (class.to_owned(), rate.to_owned())).collect(),
            columns: self.column.iter().cloned().collect(),
        }
    }

    fn shop_url(&self) -> String {
        self.shop_url.clone().map(String::from).unwrap_or_default()
    }

    fn remote(&self, source: &str) -> Result<Remote> {
        let (address, currency) = (parse_address(source)?, self.currency.clone());
        Ok(Remote { address, currency, shop_url: self.shop_url(), is_operators: true })
    }

    fn read_file(&self, source: &str, reader: &FileReader) -> Result<FileImport> {
        let read = reader.read_file(Path::new(source))?;
        Ok(FileImport { import: read.import.described(|source| source.shop_url = self.shop_url()), ..read })
    }
}

pub async fn run(flags: Flags) -> Result<()> {
    let (store, import) = match flags.site.open_existing().await? {
        Some(store) => {
            let import = read_for_site(&store, &flags).await;
            (store, import)
        }
        None => read_for_new_site(&flags).await?,
    };
    let outcome = match import {
        Ok(import) => store_and_report(&store, import, flags.accept, flags.time_zone, flags.json).await,
        Err(error) => Err(error),
    };
    store.close().await?;
    outcome.map_err(super::with_advice_on_hold)
}

async fn read_for_site(store: &Store, Flags { source, hints, accept, site, .. }: &Flags) -> Result<Import> {
    if is_address(source) {
        let (key, guard, remote) = (site.database.secret_key()?, Guard::new(Vec::new()), hints.remote(source)?);
        let asked = (hints.choices(), Request { is_accepted: *accept, is_refresh: false });
        let read = shop_reading::read(store, &key, &guard, &remote, asked, &progress("Reading")).await;
        return read.with_context(|| format!("cannot import {source}"));
    }
    let reader = shop_reading::file_reader(store, hints.choices(), &hints.shop_url()).await?;
    let read = hints.read_file(source, &reader)?;
    if read.choices.as_ref().is_some_and(|used| used.choices != reader.given) {
        eprintln!("Where no flag says otherwise, it is read as the last file with these headings was.");
    }
    shop_reading::remember(store, read).await
}

/// A source that cannot be read makes no database, unless there are pages to keep.
async fn read_for_new_site(Flags { source, hints, accept, site, .. }: &Flags) -> Result<(Store, Result<Import>)> {
    let began_at = now();
    let read = match read_alone(source, hints, &Guard::new(Vec::new())).await {
        Err(error) if !error.is::<Throttled>() => return Err(error),
        read => read,
    };
    let (store, request) = (site.open(true).await?, Request { is_accepted: *accept, is_refresh: false });
    let since = (store.catalog_generation().await?, began_at);
    let import = match read {
        Ok(read) => shop_reading::remember(&store, read).await,
        Err(error) => shop_reading::pause(&store, &hints.remote(source)?, request, since, error).await,
    };
    Ok((store, import))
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
    let mut notes = [price_notes(&import), cart_notes(&import.report())].concat();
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

pub async fn read(source: &str, hints: Hints, guard: &Guard) -> Result<Import> {
    Ok(read_alone(source, &hints, guard).await?.import)
}

/// With nothing that a site has stored.
async fn read_alone(source: &str, hints: &Hints, guard: &Guard) -> Result<FileImport> {
    let files = FileReader { given: hints.choices(), shop_url: hints.shop_url(), ..FileReader::default() };
    let progress = progress("Reading");
    if !is_address(source) {
        return hints.read_file(source, &files);
    }
    let read = hints.remote(source)?.read_with(guard, &progress, ShopAccess { files, ..ShopAccess::default() }).await;
    read.with_context(|| format!("cannot import {source}"))
}

pub fn report(import: &Import) {
    let report = import.report();
    say(&[summary(&report), price_notes(import), cart_notes(&report)].concat());
}

fn price_notes(import: &Import) -> Vec<String> {
    let source = import.source();
    let tax = match source.tax_rate {
        Some(rate) => (rate > 0.0).then(|| format!("Tax of {rate}% was added to the prices.")),
        None => source.format.may_lack_tax().then(|| {
            "The file does not say whether its prices include tax, and they are shown as they stand. If the shop adds \
             tax to them, import it again with --tax-rate PERCENT. If not, --tax-rate 0 ends this note."
                .to_owned()
        }),
    };
    let lacks_photos =
        source.format == Format::MagentoCsv && import.contents.products.iter().all(|it| it.media.is_empty());
    let photos = lacks_photos.then(|| "Magento names photos without a host. Pass --shop-url to show them.".to_owned());
    tax.into_iter().chain(photos).collect()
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
        Format::AdobeGraphql | Format::MagentoCsv => "The widget has no adapter for Adobe Commerce's cart",
        Format::WixCsv | Format::PrestashopCsv => "The widget has no adapter for this platform's cart",
        Format::Table => "A table's ids are no cart's",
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
