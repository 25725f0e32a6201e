//! Reads a catalog from a source. Nothing here writes to the database, so a failed import leaves the old catalog
//! unchanged.

mod adobe;
mod bytes;
mod cells;
mod collector;
mod columns;
mod dates;
mod feed;
mod feed_xml;
mod html;
mod json;
mod limits;
mod live;
mod metafields;
mod outcome;
pub mod price;
mod refusal;
mod shopify_csv;
mod shopify_json;
mod table;
mod woo_api;
mod woo_csv;
mod woo_variations;

use std::{fs::File, path::Path};

use aisle_api::catalog::{Format, MAX_FILE_BYTES, Source};
use anyhow::{Context, Result, bail, ensure};
use collector::ProductCollector;
pub use live::Remote;
pub use outcome::{Import, Place, Skipped};
pub use price::PriceReader;
pub use refusal::{Refusal, parse_currency, problem};

pub fn read_file(path: &Path, currency: Option<&str>) -> Result<Import> {
    let bytes = contents_of(path).with_context(|| format!("cannot read {}", path.display()))?;
    let import = read(&bytes, currency).with_context(|| format!("cannot import {}", path.display()))?;
    Ok(import.described(|source| source.name = path.file_name().unwrap_or_default().display().to_string()))
}

fn contents_of(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= MAX_FILE_BYTES as u64, Refusal::TooLarge);
    bytes::read_limited(file)
}

/// Tells the format from the content.
pub fn read(bytes: &[u8], currency: Option<&str>) -> Result<Import> {
    let given = currency.map(parse_currency).transpose()?;
    let bytes = bytes::unpacked(bytes)?;
    let text = bytes::text(&bytes)?;
    match text.trim_start().chars().next() {
        None => bail!("it is empty"),
        Some('<') => feed::convert(feed_xml::read(&text)?, ProductCollector::after(Vec::new(), text.len()), given),
        Some(_) if json::begins(&text) => json::read(&text, given),
        Some(_) => {
            let table = table::read(&text)?;
            match table.format {
                Format::WooCsv => woo_csv::convert(table, given),
                Format::GoogleFeed => feed::convert_table(table, given),
                _ => shopify_csv::convert(table, given),
            }
        }
    }
}

pub fn file_source(format: Format) -> Source {
    Source { format, name: String::new(), is_live: false, is_operators: false, shop_url: String::new() }
}
