//! Makes products of any table whose layout is data: a merchant's own, Magento's, Wix's and PrestaShop's.

mod grouping;
mod offers;
pub mod values;

use std::collections::HashSet;

use aisle_protocol::Media;
use anyhow::Result;
use grouping::{Group, Part};
use iso_currency::Currency;
use offers::OfferReader;
use url::Url;

use super::{
    Import, Place,
    cells::{gallery, image, labels, last_category, title, unescaped},
    collector::ProductCollector,
    columns::{Column, currency_in},
    dates::DateReader,
    header::{Header, OptionColumns},
    html,
    price::{PriceReader, named_code},
    refusal::common_currency,
    shopify_csv::variant_id,
    table::{Row, Table},
    tax::Taxes,
};
use crate::{CartIds, Product, text};

pub fn convert(table: Table, given: Option<Currency>, taxes: &Taxes, shop_url: &str) -> Result<Import> {
    let Table { header, rows, skipped, bytes, is_workbook, counts_from_1904 } = table;
    let header = &header;
    let cells = |columns: &'static [Column]| {
        rows.iter().flat_map(move |row| columns.iter().map(move |of| (row.place(), header.cell(row, *of))))
    };
    let codes = cells(&Column::PRICES).map(|(place, cell)| (place, named_code(cell)));
    let in_heading = (Place::Line(header.rows_above + 1), currency_in(header.heading(Column::Price)));
    let codes = [in_heading].into_iter().chain(codes).chain(cells(&[Column::CurrencyCode]));
    let currency = common_currency(codes, given, header.layout.name)?;
    let offers = OfferReader {
        // Platforms keep more decimals than a currency has, and so do a workbook's formulas.
        prices: PriceReader::settled(currency, cells(&Column::PRICES))?
            .rounding(is_workbook || !header.layout.is_plain()),
        dates: DateReader::new(
            cells(&[Column::SaleStart, Column::SaleEnd, Column::Created]).map(|(_, cell)| cell),
            counts_from_1904,
        ),
        header,
        taxes,
    };
    let mut sheet = Sheet {
        shop: Url::parse(shop_url).ok(),
        notes: header.pairs(Column::InfoName, Column::InfoText),
        variant_ids: HashSet::new(),
        all: ProductCollector::after(skipped, bytes),
        header,
        offers,
    };
    for group in grouping::groups(header, &rows, &mut sheet.all) {
        sheet.add(group);
    }
    // The widget has no adapter for these platforms' carts.
    sheet.all.finish(header.layout.format, currency, CartIds::Custom)
}

struct Sheet<'a> {
    header: &'a Header,
    offers: OfferReader<'a>,
    shop: Option<Url>,
    /// Titled sections that follow the description.
    notes: Vec<OptionColumns>,
    variant_ids: HashSet<String>,
    all: ProductCollector,
}

impl Sheet<'_> {
    fn add(&mut self, Group { head, rows, parts, is_view_only }: Group) {
        let header = self.header;
        let (cell, name) = (|column| header.cell(head, column), title(header.cell(head, Column::Title)));
        if name.is_empty() {
            return self.all.skip(head.place(), "the row has no name".to_owned());
        }
        match self.all.ok(head.place(), values::is_published(header, head)) {
            Some(true) if !values::is_unlisted(cell(Column::Status)) => {}
            Some(_) => return self.all.skip_unpublished(head.place(), &name),
            None => return,
        }
        let names = [Column::Title, Column::Id, Column::Sku, Column::Parent].map(cell);
        if !self.all.check_name_lengths(head.place(), names) {
            return;
        }
        let slug = text::words(&name).join("-");
        // A code names the product only if it is not just one of its variants'.
        let is_shared = |of| rows.iter().all(|row| ["", cell(of)].contains(&header.cell(row, of)));
        let is_a_variant = parts.len() > 1 && parts.iter().any(|part| part.row.line == head.line);
        let codes = [Column::Parent, Column::Id, Column::Sku].into_iter().filter(|of| !is_a_variant || is_shared(*of));
        let id = codes.map(cell).chain([&*slug]).find(|code| !code.is_empty()).unwrap_or(&name).to_owned();
        let mut product = self.describe(Product::new(id, name), slug, head, &rows);
        product.can_add_to_cart = !is_view_only;
        let (mut seen, is_single, mut has_fault) = (HashSet::new(), parts.len() == 1, false);
        for part in parts {
            let is_shown = self.all.ok(part.row.place(), values::is_published(header, part.row));
            has_fault |= is_shown != Some(false);
            if is_shown == Some(true) {
                self.add_variant(&mut product, head, part, is_single, &mut seen);
            }
        }
        if !has_fault {
            return self.all.skip(head.place(), format!("\"{}\" has no published variants in the file", product.title));
        }
        self.all.add(head.place(), product);
    }

    fn add_variant(
        &mut self,
        product: &mut Product,
        head: &Row,
        part: Part,
        is_single: bool,
        seen: &mut HashSet<String>,
    ) {
        let (header, Part { row, options }) = (self.header, part);
        let own_name = Some(title(header.cell(row, Column::Title))).filter(|name| !name.is_empty());
        let name = own_name.unwrap_or_else(|| product.title.clone());
        let label = if options.is_empty() { name.clone() } else { labels(&options) };
        if !seen.insert(label.to_lowercase()) {
            return self.all.skip(row.place(), format!("\"{}\" already has the variant \"{label}\"", product.title));
        }
        let own_codes = [Column::Id, Column::Sku].map(|of| header.cell(row, of));
        let is_free =
            |code: &&str| !code.is_empty() && (is_single || *code != product.id) && !self.variant_ids.contains(*code);
        let code = own_codes.into_iter().chain(is_single.then_some(&*product.id)).find(is_free);
        let id = code.map_or_else(|| variant_id(&product.id, &label), str::to_owned);
        let photo = self.images(row).into_iter().next().filter(|_| !is_single && !options.is_empty());
        let offer = self.offers.read(row, head).and_then(|offer| offer.variant(id, &name, options, photo));
        let Some((mut variant, sale)) = self.all.ok(row.place(), offer) else { return };
        variant.url = self.address(header.cell(row, Column::Link), "").filter(|url| *url != product.url);
        if self.all.has_room_for(&variant) {
            self.variant_ids.insert(variant.id.clone());
            product.details.add_codes(&variant.id, [Column::Sku, Column::Barcode].map(|of| header.cell(row, of)));
            product.variants.push(variant);
            product.sales.extend(sale);
        }
    }

    fn describe(&self, mut product: Product, slug: String, head: &Row, rows: &[&Row]) -> Product {
        let (layout, cell) = (self.header.layout, |column| self.header.cell(head, column));
        let prose = |text: &str| if text.contains("</") { text.to_owned() } else { text.replace('\n', "<br>") };
        let notes = self.notes.iter().filter(|of| !head.cell(of.value).is_empty());
        let notes: String = notes.map(|of| format!("<p>{}</p>{}", head.cell(of.name), head.cell(of.value))).collect();
        product.description =
            html::summary_and_text(&prose(cell(Column::Summary)), &(prose(cell(Column::Description)) + &notes));
        // The deepest category says most, and Magento lists its ancestors first.
        let mut paths = values::list(cell(Column::Category), layout.separators);
        paths.sort_by_key(|path| usize::MAX - path.matches(layout.path_separator).count());
        let categories = paths.iter().map(|path| last_category(&path.replace(layout.path_separator, ">")));
        let is_telling =
            |name: &String| name.contains(char::is_alphabetic) && !matches!(&**name, "Default Category" | "Home");
        let mut categories = categories.filter(|name| is_telling(name) || (layout.is_plain() && !name.is_empty()));
        product.product_type = categories.next().unwrap_or_default();
        product.tags = values::list(cell(Column::Tags), layout.separators).into_iter().chain(categories).collect();
        product.vendor = unescaped(cell(Column::Vendor));
        product.details.add_attribute(self.header.heading(Column::Material), &unescaped(cell(Column::Material)));
        product.media = gallery([head].iter().chain(rows).flat_map(|row| self.images(row)));
        product.url = self.address(cell(Column::Link), "").unwrap_or_default();
        let page = Url::parse(&product.url).ok();
        let last_segment = page.as_ref().and_then(|page| page.path_segments()?.rfind(|part| !part.is_empty()));
        let last_segment = percent_encoding::percent_decode_str(last_segment.unwrap_or_default()).decode_utf8_lossy();
        let handles = [cell(Column::Handle), &last_segment, &slug];
        product.handle = handles.into_iter().find(|handle| !handle.is_empty()).unwrap_or_default().to_owned();
        product
    }

    fn images(&self, row: &Row) -> Vec<Media> {
        let (layout, more) = (self.header.layout, self.header.series(Column::MoreImages));
        let cells = self.header.place(Column::Image).into_iter().chain(more).map(|place| row.cell(place));
        let names = cells.flat_map(|cell| values::addresses(cell, layout.separators));
        names.filter_map(|name| image(&self.address(name, layout.image_folder)?, "")).collect()
    }

    /// A whole web address, from one that may lack its scheme or its host.
    fn address(&self, cell: &str, folder: &str) -> Option<String> {
        let whole = match cell {
            "" => return None,
            _ if cell.starts_with("https://") => return Some(cell.to_owned()),
            _ if cell.contains("://") => cell.to_owned(),
            _ if cell.starts_with("//") => format!("https:{cell}"),
            _ if cell.starts_with("www.") => format!("https://{cell}"),
            _ if !folder.is_empty() => format!("{folder}{}", cell.trim_start_matches('/')),
            _ if cell.starts_with('/') => cell.to_owned(),
            _ => return None,
        };
        let url = Url::options().base_url(self.shop.as_ref()).parse(&whole).ok()?;
        matches!(url.scheme(), "http" | "https").then(|| url.into())
    }
}
