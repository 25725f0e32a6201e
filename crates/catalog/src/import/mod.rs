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
mod file;
mod header;
mod html;
mod json;
mod limits;
mod live;
mod metafields;
mod outcome;
mod platforms;
pub mod price;
mod proposal;
mod refusal;
mod sheet;
mod shopify_csv;
mod shopify_json;
mod stray_commas;
mod table;
mod tax;
mod woo_api;
mod woo_csv;
mod woo_order;
mod woo_variations;
mod workbook;

use std::{fs::File, path::Path};

use aisle_api::catalog::{Format, MAX_FILE_BYTES, Source};
use anyhow::{Context, Result, ensure};
pub use file::{FileImport, FileReader, SavedChoices};
pub use live::{PagesRead, Remote, ShopAccess, Throttled};
pub use outcome::{Import, Place, Skipped};
pub use price::PriceReader;
pub use refusal::{Refusal, parse_currency, problem};

pub fn read_file(path: &Path, currency: Option<&str>) -> Result<Import> {
    Ok(FileReader::in_currency(currency).read_file(path)?.import)
}

impl FileReader {
    pub fn read_file(&self, path: &Path) -> Result<FileImport> {
        let bytes = contents_of(path).with_context(|| format!("cannot read {}", path.display()))?;
        let read = self.read(&bytes).with_context(|| format!("cannot import {}", path.display()))?;
        let name = path.file_name().unwrap_or_default().display().to_string();
        Ok(FileImport { import: read.import.described(|source| source.name = name), ..read })
    }
}

fn contents_of(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= MAX_FILE_BYTES as u64, Refusal::TooLarge);
    bytes::read_limited(file)
}

/// Tells the format from the content.
pub fn read(bytes: &[u8], currency: Option<&str>) -> Result<Import> {
    Ok(FileReader::in_currency(currency).read(bytes)?.import)
}

pub fn file_source(format: Format) -> Source {
    Source { format, name: String::new(), is_live: false, is_operators: false, shop_url: String::new(), tax_rate: None }
}
