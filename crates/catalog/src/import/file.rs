//! Reads a file of any format, with the merchant's answers about it: those given now, and those given before.

use std::borrow::Cow;

use aisle_api::{
    catalog::Format,
    catalog_files::{FileChoices, FilePreview},
};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::{
    Import, Place, Skipped, bytes,
    collector::ProductCollector,
    feed, feed_xml,
    header::Header,
    json, parse_currency, problem, proposal, sheet, shopify_csv,
    table::{self, Table},
    tax::{self, Taxes},
    woo_csv, workbook,
};

const ROWS_PREVIEWED: usize = 5;

/// The answers that a table was last imported with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedChoices {
    /// A fingerprint of the table's headings.
    pub headings: String,
    pub choices: FileChoices,
}

#[derive(Clone, Default)]
pub struct FileReader {
    pub given: FileChoices,
    pub saved: Vec<SavedChoices>,
    /// The shop's home page, for links and photos that the file gives without a host. It may be empty.
    pub shop_url: String,
    /// Whether to refuse a file that may lack tax until a rate is given. One that says so is always refused.
    pub asks_about_tax: bool,
}

pub struct FileImport {
    pub import: Import,
    /// What to save for the next file with these headings.
    pub choices: Option<SavedChoices>,
}

enum Content<'a> {
    /// XML or JSON.
    Document(Cow<'a, str>),
    Table(Box<Table>, SavedChoices),
}

impl FileReader {
    pub fn in_currency(currency: Option<&str>) -> Self {
        let given = FileChoices { currency: currency.unwrap_or_default().to_owned(), ..FileChoices::default() };
        Self { given, ..Self::default() }
    }

    /// Tells the format from the content.
    pub fn read(&self, bytes: &[u8]) -> Result<FileImport> {
        match self.open(&bytes::unpacked(bytes)?)? {
            Content::Document(text) => Ok(FileImport { import: self.read_document(&text)?, choices: None }),
            Content::Table(table, saved) => {
                let import = self.convert(*table, &saved.choices)?;
                Ok(FileImport { import, choices: Some(saved).filter(|saved| saved.choices != FileChoices::default()) })
            }
        }
    }

    /// What the file holds, and what importing it would give with the columns that are proposed.
    pub fn preview(&self, bytes: &[u8]) -> FilePreview {
        let mut preview = FilePreview { choices: self.given.clone(), ..FilePreview::default() };
        match self.look_at(bytes, &mut preview) {
            Ok(import) => {
                preview.format = Some(import.source().format);
                preview.product = import.contents.products.first().map(|product| product.for_card(""));
                preview.report = Some(import.report());
            }
            Err(error) => preview.problem = Some(problem(&error)),
        }
        preview
    }

    fn look_at(&self, bytes: &[u8], preview: &mut FilePreview) -> Result<Import> {
        let bytes = bytes::unpacked(bytes)?;
        let (mut table, mut choices) = match self.open(&bytes)? {
            Content::Document(text) => return self.read_document(&text),
            Content::Table(table, saved) => (table, saved.choices),
        };
        if table.header.layout.is_plain() {
            let proposed = proposal::columns(&table, &choices.columns);
            if proposed != choices.columns {
                choices.columns = proposed;
                let content = Self { given: choices.clone(), ..self.clone() }.open(&bytes)?;
                if let Content::Table(mapped, _) = content {
                    table = mapped;
                }
            }
        }
        preview.headings = table.header.labels();
        let cells = |row: &table::Row| (0..preview.headings.len()).map(|at| format!("{:.80}", row.cell(at))).collect();
        preview.rows = table.rows.iter().take(ROWS_PREVIEWED).map(cells).collect();
        (preview.format, preview.choices) = (Some(table.header.layout.format), choices);
        (preview.may_lack_tax, preview.tax_classes) = (tax::may_lack_tax(&table.header), tax::classes(&table));
        self.convert(*table, &preview.choices)
    }

    fn open<'a>(&self, bytes: &'a [u8]) -> Result<Content<'a>> {
        if workbook::begins(bytes) {
            return self.open_workbook(bytes);
        }
        let (text, encoding) = self.decode(bytes)?;
        match text.trim_start().chars().next() {
            None => bail!("it is empty"),
            Some('<') => Ok(Content::Document(text)),
            Some(_) if json::begins(&text) => Ok(Content::Document(text)),
            Some(_) => {
                let (header, mut saved) = self.map(Header::find(&text)?)?;
                let used = encoding_rs::Encoding::for_label(encoding.as_bytes());
                saved.choices.encoding = used.map(|used| used.name().to_lowercase()).unwrap_or_default();
                Ok(Content::Table(table::read(&text, header, false)?.into(), saved))
            }
        }
    }

    /// A saved encoding is used only for a file that is not UTF-8, and that then has the headings it was saved for.
    fn decode<'a>(&self, bytes: &'a [u8]) -> Result<(Cow<'a, str>, String)> {
        let given = self.given.encoding.trim();
        let error = match bytes::text(bytes, given) {
            Ok(text) => return Ok((text, given.to_owned())),
            Err(error) => error,
        };
        let encodings = self.saved.iter().map(|saved| &saved.choices.encoding);
        let mut encodings = Vec::from_iter(encodings.filter(|name| given.is_empty() && !name.is_empty()));
        encodings.sort();
        encodings.dedup();
        let decoded = encodings.into_iter().find_map(|encoding| {
            let text = bytes::text(bytes, encoding).ok()?;
            let saved = self.saved_for(&Header::find(&text).ok()?.fingerprint())?;
            (saved.encoding == *encoding).then(|| (text, encoding.clone()))
        });
        decoded.ok_or(error)
    }

    /// Reads the first sheet that is known to hold products, or else the largest.
    fn open_workbook<'a>(&self, bytes: &[u8]) -> Result<Content<'a>> {
        let mut tables = Vec::new();
        let mut refusal = None;
        for sheet in workbook::read(bytes)? {
            match Header::find(&sheet.text).and_then(|header| self.map(header)) {
                Ok((header, saved)) => tables.push((header.check().is_ok(), sheet, header, saved)),
                Err(error) => _ = refusal.get_or_insert(error),
            }
        }
        tables.sort_by_key(|(is_known, sheet, ..)| if *is_known { 0 } else { usize::MAX - sheet.text.len() });
        let mut tables = tables.into_iter();
        let Some((_, sheet, header, saved)) = tables.next() else { return Err(refusal.context("it has no sheet")?) };
        let mut table = Table { counts_from_1904: sheet.counts_from_1904, ..table::read(&sheet.text, header, true)? };
        for (_, other, ..) in tables.filter(|(is_known, ..)| *is_known) {
            let why = format!("the sheet \"{}\" is not read. Move its products to \"{}\"", other.name, sheet.name);
            table.skipped.push(Skipped { place: Place::Line(1), why });
        }
        Ok(Content::Table(table.into(), saved))
    }

    fn map(&self, header: Header) -> Result<(Header, SavedChoices)> {
        let headings = header.fingerprint();
        let choices = self.saved_for(&headings).map_or_else(|| self.given.clone(), |saved| self.given.or(saved));
        Ok((header.with_columns(&choices.columns)?, SavedChoices { headings, choices }))
    }

    fn saved_for(&self, headings: &str) -> Option<&FileChoices> {
        self.saved.iter().find(|saved| saved.headings == headings).map(|saved| &saved.choices)
    }

    fn read_document(&self, text: &str) -> Result<Import> {
        let given = given_currency(&self.given)?;
        if self.given.tax_rate.contains(|c| ('1'..='9').contains(&c)) || !self.given.columns.is_empty() {
            bail!("it is not a table, so it takes no columns and no tax rate");
        }
        match json::begins(text) {
            true => json::read(text, given),
            false => feed::convert(feed_xml::read(text)?, ProductCollector::after(Vec::new(), text.len()), given),
        }
    }

    fn convert(&self, table: Table, choices: &FileChoices) -> Result<Import> {
        table.header.check()?;
        let (given, taxes) = (given_currency(choices)?, Taxes::settle(&table, choices, self.asks_about_tax)?);
        let import = match table.header.layout.format {
            Format::GoogleFeed if taxes.are_added() => bail!("a feed's prices are final, so it takes no tax rate"),
            Format::GoogleFeed => feed::convert_table(table, given),
            Format::ShopifyCsv => shopify_csv::convert(table, given, &taxes),
            Format::WooCsv => woo_csv::convert(table, given, &taxes),
            _ => sheet::convert(table, given, &taxes, &self.shop_url),
        };
        let tax_rate = tax::Percentage::parse(&choices.tax_rate).map(|rate| f64::from(rate.0) / 10_000.0);
        Ok(import?.described(|source| source.tax_rate = tax_rate))
    }
}

fn given_currency(choices: &FileChoices) -> Result<Option<iso_currency::Currency>> {
    let code = Some(choices.currency.trim()).filter(|code| !code.is_empty());
    Ok(code.map(parse_currency).transpose()?)
}
