//! Makes products of the rows of Shopify's product CSV.
//!
//! Rows that share a handle are one product. The one with a title describes it and names its options; any of them
//! can add a variant, an image, or both.

use std::collections::HashSet;

use aisle_api::catalog::Format;
use aisle_protocol::{Media, OptionValue, Variant};
use anyhow::Result;
use iso_currency::Currency;
use sha2::{Digest, Sha256};

use super::{
    Import,
    cells::{Priced, flag, gallery, image, is_negative, labels, last_category, one_line},
    collector::ProductCollector,
    columns::Column,
    header::{Header, OptionColumns},
    html,
    metafields::Metafields,
    outcome::UNPUBLISHED,
    price::PriceReader,
    refusal::settle_currency,
    table::{Row, Table, grouped},
    tax::Taxes,
};
use crate::{CartIds, Product, text::is_listed};

pub fn convert(table: Table, given: Option<Currency>, taxes: &Taxes) -> Result<Import> {
    let Table { header, rows, skipped, bytes, is_workbook, .. } = table;
    let currency = settle_currency(None, given, "a Shopify CSV")?;
    let cells = rows
        .iter()
        .flat_map(|row| [Column::Price, Column::CompareAtPrice].map(|of| (row.place(), header.cell(row, of))));
    let mut converter = Converter {
        prices: PriceReader::settled(currency, cells)?.rounding(is_workbook),
        options: header.pairs(Column::OptionName, Column::OptionValue),
        taxes,
        metafields: Metafields::of(&header),
        header: &header,
        all: ProductCollector::after(skipped, bytes),
    };
    for group in grouped(&rows, |row| header.cell(row, Column::Handle).to_lowercase()) {
        converter.add(&group);
    }
    // The file has no variant ids, so ours mean nothing to Shopify's cart.
    converter.all.finish(Format::ShopifyCsv, currency, CartIds::Custom)
}

struct Converter<'a> {
    header: &'a Header,
    metafields: Metafields,
    prices: PriceReader,
    options: Vec<OptionColumns>,
    taxes: &'a Taxes,
    all: ProductCollector,
}

impl Converter<'_> {
    fn add(&mut self, rows: &[&Row]) {
        let header = self.header;
        let handle = header.cell(rows[0], Column::Handle).to_lowercase();
        if handle.is_empty() {
            return rows.iter().for_each(|row| self.all.skip(row.place(), "the row has no handle".to_owned()));
        }
        let Some(&head) = rows.iter().find(|row| !header.cell(row, Column::Title).is_empty()) else {
            return self.all.skip(rows[0].place(), format!("\"{handle}\" has no title"));
        };
        let cell = |column| header.cell(head, column);
        if let Err(why) = check_shown(cell(Column::Published), cell(Column::Status)) {
            return self.all.skip(head.place(), format!("\"{handle}\" {why}"));
        }
        let names = [Column::Handle, Column::Title]
            .map(cell)
            .into_iter()
            .chain(self.options.iter().map(|of| head.cell(of.name)));
        if !self.all.check_name_lengths(head.place(), names) {
            return;
        }
        let mut product = Product {
            handle: handle.clone(),
            description: html::to_text(cell(Column::Description)),
            product_type: match cell(Column::Type) {
                "" => last_category(cell(Column::Category)),
                name => one_line(name),
            },
            vendor: one_line(cell(Column::Vendor)),
            tags: cell(Column::Tags).split(',').map(one_line).filter(|tag| !tag.is_empty()).collect(),
            media: self.gallery(rows),
            details: self.metafields.read(head),
            ..Product::new(handle, one_line(cell(Column::Title)))
        };
        let mut ids = HashSet::new();
        for &row in rows {
            let variant = self.variant(&product, head, row);
            match self.all.ok(row.place(), variant).flatten() {
                Some(variant) if !self.all.has_room_for(&variant) => return,
                Some(variant) if ids.insert(variant.id.clone()) => {
                    product
                        .details
                        .add_codes(&variant.id, [Column::Sku, Column::Barcode].map(|of| header.cell(row, of)));
                    product.variants.push(variant);
                }
                Some(_) => {
                    self.all.skip(row.place(), format!("\"{}\" already has a variant with these options", product.id))
                }
                None => {}
            }
        }
        self.all.add(head.place(), product);
    }

    /// `None` for a row that only adds an image.
    fn variant(&mut self, product: &Product, head: &Row, row: &Row) -> Result<Option<Variant>, String> {
        let header = self.header;
        let cell = |column| header.cell(row, column);
        let options = self.options.iter().filter(|of| !row.cell(of.value).is_empty());
        let options =
            options.map(|of| OptionValue { name: one_line(head.cell(of.name)), label: one_line(row.cell(of.value)) });
        let mut options: Vec<_> = options.filter(|option| !option.label.is_empty()).collect();
        if options.is_empty() && cell(Column::Price).is_empty() && row.line != head.line {
            let has_image = !cell(Column::Image).is_empty();
            return if has_image { Ok(None) } else { Err("the row has neither a variant nor an image".to_owned()) };
        }
        let tax = self.taxes.rate(header, row, row);
        let price = self.prices.taxed(cell(Column::Price), "price", tax)?;
        let list_price = match cell(Column::CompareAtPrice) {
            "" => None,
            list => self.all.ok(row.place(), self.prices.taxed(list, "variant is kept, but its compare-at price", tax)),
        };
        options.retain(|option| !option.label.eq_ignore_ascii_case("Default Title"));
        let id = variant_id(&product.handle, &labels(&options));
        let priced = Priced { price, list_price, is_available: self.is_available(row)? };
        let mut variant = priced.variant(id, &product.title, options, image(cell(Column::VariantImage), ""));
        // "Title" is what Shopify calls the option of a product that has none.
        variant.options.retain(|option| !option.name.is_empty() && !option.name.eq_ignore_ascii_case("Title"));
        Ok(Some(variant))
    }

    /// Stock counts only where Shopify tracks it and stops selling at zero. An export from a shop with several
    /// locations has no quantities.
    fn is_available(&self, row: &Row) -> Result<bool, String> {
        let header = self.header;
        let is_untracked = header.has(Column::Tracker) && header.cell(row, Column::Tracker).is_empty();
        let policy = header.cell(row, Column::Policy).to_lowercase();
        let quantity = header.cell(row, Column::Quantity).trim_start_matches('\'');
        if is_untracked || policy == "continue" || flag(&policy) == Some(true) || quantity.is_empty() {
            return Ok(true);
        }
        if quantity.contains(char::is_alphabetic) {
            return Err(format!("the inventory quantity \"{quantity}\" is not a number"));
        }
        Ok(!is_negative(quantity) && quantity.contains(|c| ('1'..='9').contains(&c)))
    }

    fn gallery(&self, rows: &[&Row]) -> Vec<Media> {
        let cell = |row, column| self.header.cell(row, column);
        let mut rows = rows.to_vec();
        rows.sort_by_key(|row| cell(row, Column::ImagePosition).parse().unwrap_or(u32::MAX));
        gallery(rows.iter().filter_map(|row| image(cell(row, Column::Image), cell(row, Column::ImageAlt))))
    }
}

/// Fails unless the product is published. An unknown value counts as unpublished. The error continues a sentence that
/// begins with the product's name.
fn check_shown(published: &str, status: &str) -> Result<(), String> {
    let state = status.to_lowercase();
    if flag(published) == Some(false) || is_listed("draft archived unlisted", &state) {
        Err(UNPUBLISHED.to_owned())
    } else if !published.is_empty() && flag(published).is_none() {
        Err(format!("has \"{published}\" under Published, which must be true or false"))
    } else if !state.is_empty() && state != "active" {
        Err(format!("has the status \"{status}\", which must be active, draft or archived"))
    } else {
        Ok(())
    }
}

/// Made from what identifies a variant in Shopify, so that it survives a new order of rows, a new price or a new SKU.
pub fn variant_id(handle: &str, labels: &str) -> String {
    let digest = Sha256::digest(labels.to_lowercase());
    let short = digest[..6].iter().fold(0_u64, |number, &byte| number << 8 | u64::from(byte));
    format!("{handle}-{short:012x}")
}
