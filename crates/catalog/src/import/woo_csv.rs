//! Makes products of the rows of WooCommerce's product CSV. A variation's row names its parent by SKU or as `id:12`.

use std::collections::{HashMap, HashSet};

use aisle_api::catalog::Format;
use aisle_protocol::{Media, OptionValue, Variant};
use anyhow::Result;
use iso_currency::Currency;

use super::{
    Import,
    cells::{Priced, flag, gallery, image, last_category, title, unescaped, with_decimal_commas_kept},
    collector::ProductCollector,
    columns::Column,
    dates::{DateReader, put_on_sale},
    header::{Header, OptionColumns},
    html,
    price::PriceReader,
    refusal::settle_currency,
    table::{Row, Table},
    tax::Taxes,
    woo_variations::{self, Attribute, MAX_VARIATION_ATTRIBUTES, slug},
};
use crate::{CartIds, Product, Sale, text};

pub fn convert(table: Table, given: Option<Currency>, taxes: &Taxes) -> Result<Import> {
    let Table { header, rows, skipped, bytes, is_workbook, counts_from_1904 } = table;
    let currency = settle_currency(None, given, "a WooCommerce CSV")?;
    let cells =
        rows.iter().flat_map(|row| [Column::Price, Column::SalePrice].map(|of| (row.place(), header.cell(row, of))));
    let dates = rows.iter().flat_map(|row| [Column::SaleStart, Column::SaleEnd].map(|of| header.cell(row, of)));
    let mut sheet = Sheet {
        prices: PriceReader::settled(currency, cells)?.rounding(is_workbook),
        dates: DateReader::new(dates, counts_from_1904),
        attributes: header.pairs(Column::OptionName, Column::OptionValue),
        taxes,
        header: &header,
        by_name: HashMap::new(),
        variations: HashMap::new(),
    };
    let mut all = ProductCollector::after(skipped, bytes);
    let (variations, products): (Vec<_>, Vec<_>) = rows.iter().partition(|row| sheet.is_a(row, "variation"));
    for &row in &products {
        for name in [format!("id:{}", sheet.cell(row, Column::Id)), sheet.cell(row, Column::Sku).to_owned()] {
            sheet.by_name.entry(name).or_insert(row);
        }
    }
    for row in variations {
        match sheet.named(sheet.cell(row, Column::Parent)) {
            Some(parent) => sheet.variations.entry(parent.line).or_default().push(row),
            None => all.skip(row.place(), format!("no row is the parent \"{}\"", sheet.cell(row, Column::Parent))),
        }
    }
    // A file written for import into WooCommerce, rather than exported from it, has no product ids yet.
    let is_exported = products.iter().any(|row| sheet.has_number(row));
    for row in products {
        sheet.add(row, is_exported, &mut all);
    }
    all.finish(Format::WooCsv, currency, if is_exported { CartIds::WooCommerce } else { CartIds::Custom })
}

struct Sheet<'a> {
    header: &'a Header,
    prices: PriceReader,
    dates: DateReader,
    taxes: &'a Taxes,
    attributes: Vec<OptionColumns>,
    by_name: HashMap<String, &'a Row>,
    /// Variation rows, keyed by their parent's line number.
    variations: HashMap<usize, Vec<&'a Row>>,
}

impl<'a> Sheet<'a> {
    fn add(&self, row: &'a Row, is_exported: bool, all: &mut ProductCollector) {
        let (id, title, cell) = (self.id(row), title(self.cell(row, Column::Title)), |of| self.cell(row, of));
        let Some(is_published) = all.ok(row.place(), self.is_published(row)) else { return };
        if !is_published || cell(Column::Status).eq_ignore_ascii_case("hidden") {
            return all.skip_unpublished(row.place(), &title);
        }
        let (is_variable, is_grouped) = (self.is_a(row, "variable"), self.is_a(row, "grouped"));
        let mut parts = match (is_variable, is_grouped) {
            (true, _) => self.variations.get(&row.line).cloned().unwrap_or_default(),
            (_, true) => {
                // Count each mention against the size limit, since a member's row is read again for each.
                let members = list(cell(Column::Members)).filter_map(|name| self.named(&name));
                members.take_while(|member| all.spend(member.bytes())).collect()
            }
            _ => vec![row],
        };
        parts.retain(|part| all.ok(part.place(), self.is_published(part)) == Some(true));
        parts.sort_by_key(|part| self.cell(part, Column::Position).parse::<i64>().ok().filter(|_| is_variable));
        if parts.is_empty() {
            return all.skip(row.place(), format!("\"{title}\" has no published variations or members in the file"));
        }
        let named = parts.iter().copied().chain([row]);
        if !all.check_name_lengths(
            row.place(),
            named.flat_map(|of| [Column::Id, Column::Sku, Column::Title].map(|name| self.cell(of, name))),
        ) {
            return;
        }

        let mut product = Product::new(id, title);
        let attributes = if is_variable { self.variation_attributes(row, parts[0]) } else { Vec::new() };
        let fits_cart = |part: &&Row| self.has_number(part) || !is_exported;
        let is_simple = cell(Column::Type).is_empty() || self.is_a(row, "simple");
        product.can_add_to_cart = (is_variable || is_simple) && parts.iter().all(fits_cart);
        let mut ids = HashSet::new();
        for part in parts {
            let id = if is_grouped { format!("{}-{}", product.id, self.id(part)) } else { self.id(part) };
            if !ids.insert(id.clone()) {
                all.skip(part.place(), format!("an earlier variant has the id \"{id}\""));
            } else if let Some((variant, sale)) = all.ok(part.place(), self.variant(id, part, row))
                && all.has_room_for(&variant)
            {
                product.details.add_codes(&variant.id, [Column::Sku, Column::Barcode].map(|of| self.cell(part, of)));
                product.variants.push(variant);
                product.sales.extend(sale);
            }
        }
        woo_variations::complete(&mut product, &attributes, all);
        if is_variable || is_grouped {
            product.details.add_codes("", [cell(Column::Sku), cell(Column::Barcode)]);
        }
        let is_choice =
            |name: &str| product.variants[..].iter().take(1).flat_map(|it| &it.options).any(|it| it.name == name);
        for (name, values) in self.attributes(row).map(|(name, values)| (unescaped(name), values)) {
            if !is_choice(&name) {
                product.details.add_attribute(&name, &Vec::from_iter(list(values)).join(", "));
            }
        }
        let mut categories =
            list(cell(Column::Category)).map(|path| last_category(&path)).filter(|name| !name.is_empty());
        let fixed = self.attributes(row).filter(|_| !is_variable).flat_map(|(_, values)| list(values));
        let prose = |of| cell(of).replace("\\n", "\n").replace('\n', "<br>");
        product.handle = text::words(&product.title).join("-");
        product.description = html::summary_and_text(&prose(Column::Summary), &prose(Column::Description));
        product.product_type = categories.next().unwrap_or_default();
        product.vendor = list(cell(Column::Vendor)).next().map(|path| last_category(&path)).unwrap_or_default();
        product.tags = list(cell(Column::Tags)).chain(categories).chain(fixed).collect();
        product.media = gallery(self.images(row));
        all.add(row.place(), product);
    }

    fn variant(&self, id: String, row: &'a Row, parent: &Row) -> Result<(Variant, Option<Sale>), String> {
        let cell = |column| self.cell(row, column);
        let is_available = match cell(Column::Availability) {
            "" => true,
            stock if stock.eq_ignore_ascii_case("backorder") => true,
            stock => {
                flag(stock).ok_or_else(|| format!("\"In stock?\" is \"{stock}\", and must be 1, 0 or backorder"))?
            }
        };
        let chosen = self.attributes(row).filter(|_| self.is_a(row, "variation"));
        let options =
            chosen.filter_map(|(name, value)| Some(OptionValue { name: unescaped(name), label: term(value)? }));
        let tax = self.taxes.rate(self.header, row, if self.is_a(row, "variation") { parent } else { row });
        let price = self.prices.taxed(cell(Column::Price), "price", tax)?;
        let priced = Priced { price, list_price: None, is_available };
        let photo = self.images(row).next().filter(|_| row.line != parent.line);
        let mut variant = priced.variant(id, &title(cell(Column::Title)), options.collect(), photo);
        if cell(Column::SalePrice).is_empty() {
            return Ok((variant, None));
        }
        let reduced = self.prices.taxed(cell(Column::SalePrice), "sale price", tax)?;
        let [from, to] = [Column::SaleStart, Column::SaleEnd].map(|of| self.dates.iso(cell(of)));
        let sale = put_on_sale(&mut variant, &reduced, &from?, &to?)?;
        Ok((variant, sale))
    }

    /// 1 is published, 0 private, -1 a draft and 2 pending.
    fn is_published(&self, row: &'a Row) -> Result<bool, String> {
        match self.cell(row, Column::Published) {
            "" => Ok(true),
            "-1" | "−1" | "(1)" | "1-" | "2" => Ok(false),
            cell => flag(cell).ok_or_else(|| format!("\"Published\" is \"{cell}\", and must be 1, 0 or -1")),
        }
    }

    /// The export puts an apostrophe before what a spreadsheet would take for a formula.
    fn cell(&self, row: &'a Row, column: Column) -> &'a str {
        let cell = self.header.cell(row, column);
        if matches!(column, Column::Id | Column::Published | Column::Position) {
            // Data tools write 12 as 12.0 in a column that has gaps.
            return cell.trim_start_matches('\'').trim_end_matches(".0");
        }
        cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
    }

    fn id(&self, row: &'a Row) -> String {
        let names = [Column::Id, Column::Sku, Column::Title].map(|column| self.cell(row, column));
        names.into_iter().find(|name| !name.is_empty()).unwrap_or_default().to_owned()
    }

    fn has_number(&self, row: &'a Row) -> bool {
        self.cell(row, Column::Id).parse::<u64>().is_ok()
    }

    fn is_a(&self, row: &'a Row, kind: &str) -> bool {
        self.cell(row, Column::Type).split(',').any(|word| word.trim().eq_ignore_ascii_case(kind))
    }

    fn named(&self, name: &str) -> Option<&'a Row> {
        self.by_name.get(name).copied().filter(|_| !name.is_empty())
    }

    fn attributes<'r>(&self, row: &'r Row) -> impl Iterator<Item = (&'r str, &'r str)> {
        self.attributes
            .iter()
            .map(|columns| (row.cell(columns.name), row.cell(columns.value)))
            .filter(|(name, _)| !name.is_empty())
    }

    /// A variation's row names the attributes that it is chosen by, and its parent's has their terms.
    fn variation_attributes(&self, parent: &Row, variation: &Row) -> Vec<Attribute> {
        let read = |(name, _): (&str, &str)| {
            let columns = self.attributes.iter().find(|columns| parent.cell(columns.name) == name);
            let cell = |column: Option<usize>| column.map_or("", |column| parent.cell(column));
            let is_global = flag(cell(columns.and_then(|of| of.global))) == Some(true);
            let with_slug = |label: String| (label.clone(), if is_global { slug(&label) } else { label });
            let name = unescaped(name);
            Attribute {
                key: format!("{}{}", if is_global { "pa_" } else { "" }, slug(&name)),
                terms: list(cell(columns.map(|of| of.value))).map(with_slug).collect(),
                default_label: term(cell(columns.and_then(|of| of.default))),
                name,
            }
        };
        self.attributes(variation).take(MAX_VARIATION_ATTRIBUTES).map(read).collect()
    }

    fn images(&self, row: &'a Row) -> impl Iterator<Item = Media> {
        list(self.cell(row, Column::Image)).filter_map(|address| image(&address, ""))
    }
}

/// A cell that holds one value. The export does not escape its commas.
fn term(cell: &str) -> Option<String> {
    Some(unescaped(&cell.replace("\\,", ","))).filter(|term| !term.is_empty())
}

/// A comma inside a value is written `\,`.
fn list(cell: &str) -> impl Iterator<Item = String> + use<> {
    let values: Vec<_> = with_decimal_commas_kept(&cell.replace("\\,", "\0"))
        .split(',')
        .map(|value| unescaped(&value.replace('\0', ",")))
        .collect();
    values.into_iter().filter(|value| !value.is_empty())
}
