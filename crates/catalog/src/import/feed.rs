//! Makes products of a Google Merchant feed's items. Those that share an `item_group_id` are one product.

use std::{borrow::Cow, collections::HashSet};

use aisle_api::catalog::Format;
use aisle_protocol::{OptionValue, Variant};
use anyhow::Result;
use iso_currency::Currency;
use percent_encoding::percent_decode_str;

use super::{
    Import, Place,
    cells::{Priced, gallery, image, labels, last_category, one_line, title, unescaped, web_address},
    collector::ProductCollector,
    columns::Column,
    dates::put_on_sale,
    html,
    platforms::FEED,
    price::{PriceReader, named_code},
    refusal::common_currency,
    table::{Table, grouped},
};
use crate::{CartIds, Product, Sale};

const OPTIONS: [(Column, &str); 6] = [
    (Column::Colour, "Color"),
    (Column::Size, "Size"),
    (Column::Material, "Material"),
    (Column::Pattern, "Pattern"),
    (Column::Gender, "Gender"),
    (Column::AgeGroup, "Age group"),
];

pub struct Item {
    pub place: Place,
    pub fields: Vec<(Column, String)>,
}

impl Item {
    fn all(&self, column: Column) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |(of, _)| *of == column).map(|(_, text)| text.trim())
    }

    fn get(&self, column: Column) -> &str {
        self.all(column).find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// Text that a model wrote has an attribute of its own, as in `trained_algorithmic_media:"Blue Mug"`.
    fn text(&self, plain: Column, structured: Column) -> Cow<'_, str> {
        let cell = self.get(structured);
        let is_source = |source: &str| matches!(source.trim(), "" | "default" | "trained_algorithmic_media");
        match (self.get(plain), cell.split_once(':').filter(|(source, _)| is_source(source))) {
            ("", Some((_, content))) => {
                let quoted = content.trim().strip_prefix('"').and_then(|content| content.strip_suffix('"'));
                quoted.map_or(content.into(), |content| content.replace("\"\"", "\"").into())
            }
            ("", None) => cell.into(),
            (text, _) => text.into(),
        }
    }
}

pub fn convert_table(Table { header, rows, skipped, bytes, .. }: Table, given: Option<Currency>) -> Result<Import> {
    let items = rows.into_iter().map(|row| {
        let cells = FEED.names.iter().map(|(column, _)| (*column, header.cell(&row, *column)));
        let cells = cells.chain(header.series(Column::MoreImages).map(|place| (Column::MoreImages, row.cell(place))));
        let fields = cells.filter(|(_, cell)| !cell.is_empty()).map(|(column, cell)| (column, cell.to_owned()));
        Item { place: row.place(), fields: fields.collect() }
    });
    convert(items.collect(), ProductCollector::after(skipped, bytes), given)
}

pub fn convert(items: Vec<Item>, mut all: ProductCollector, given: Option<Currency>) -> Result<Import> {
    let cells = items.iter().flat_map(|item| [Column::Price, Column::SalePrice].map(|of| (item.place, item.get(of))));
    let currency = common_currency(cells.clone().map(|(place, cell)| (place, named_code(cell))), given, "this feed")?;
    let (prices, mut ids) = (PriceReader::settled(currency, cells)?, HashSet::new());
    let mut offers = Vec::new();
    for item in &items {
        let read = offer(item, &prices).and_then(|offer| match ids.insert(item.get(Column::Id)) {
            true => Ok(offer),
            false => Err(format!("an earlier item has the id \"{}\"", item.get(Column::Id))),
        });
        offers.extend(all.ok(item.place, read));
    }
    for group in grouped(offers, |offer| product_id(offer.item)) {
        all.add(group[0].item.place, product(group));
    }
    // A feed's ids are arbitrary, so they cannot be assumed to fit a platform's cart.
    all.finish(Format::GoogleFeed, currency, CartIds::Custom)
}

struct Offer<'a> {
    item: &'a Item,
    variant: Variant,
    sale: Option<Sale>,
}

fn product_id(item: &Item) -> &str {
    Some(item.get(Column::Parent)).filter(|group| !group.is_empty()).unwrap_or(item.get(Column::Id))
}

fn offer<'a>(item: &'a Item, prices: &PriceReader) -> Result<Offer<'a>, String> {
    let (id, stock) = (item.get(Column::Id), item.get(Column::Availability));
    let title = title(&item.text(Column::Title, Column::StructuredTitle));
    if id.is_empty() || title.is_empty() {
        return Err(format!("the item has no {}", if id.is_empty() { "id" } else { "title" }));
    }
    let is_available = match &*stock.to_lowercase().replace(|c: char| !c.is_alphabetic(), "") {
        "" | "instock" | "preorder" | "backorder" | "limitedavailability" | "availablefororder" | "buildtoorder" => {
            true
        }
        "outofstock" | "discontinued" => false,
        _ => {
            return Err(format!(
                "the availability \"{stock}\" is none of in_stock, out_of_stock, preorder and backorder"
            ));
        }
    };
    let priced = Priced { price: prices.price(item.get(Column::Price), "price")?, list_price: None, is_available };
    let mut variant = priced.variant(id.to_owned(), &title, Vec::new(), image(item.get(Column::Image), ""));
    variant.url = web_address(item.get(Column::Link));
    let mut sale = None;
    // Feed tools write 0 for an item that is not on sale.
    if item.get(Column::SalePrice).contains(|c: char| c.is_numeric() && c != '0') {
        let reduced = prices.price(item.get(Column::SalePrice), "sale price")?;
        let (from, to) = match item.get(Column::SaleDates) {
            "" => ("", ""),
            dates => dates
                .split_once('/')
                .ok_or_else(|| format!("the sale's dates \"{dates}\" need a start, / and an end"))?,
        };
        sale = put_on_sale(&mut variant, &reduced, from, to)?;
    }
    Ok(Offer { item, variant, sale })
}

fn product(mut group: Vec<Offer>) -> Product {
    let first = group[0].item;
    let varies = |column| group.iter().any(|offer| offer.item.get(column) != first.get(column));
    let is_complete = |column| group.iter().all(|offer| !offer.item.get(column).is_empty());
    let is_choice = |column| is_complete(column) && (varies(column) || matches!(column, Column::Colour | Column::Size));
    let (choices, fixed): (Vec<_>, Vec<_>) = OPTIONS.into_iter().partition(|(column, _)| is_choice(*column));
    let tags = fixed.iter().filter(|(column, _)| !varies(*column)).map(|(column, _)| one_line(first.get(*column)));
    let tags = tags.filter(|tag| !tag.is_empty()).collect();
    let options_of = |item: &Item| -> Vec<_> {
        choices
            .iter()
            .map(|(of, name)| OptionValue { name: (*name).to_owned(), label: unescaped(item.get(*of)) })
            .collect()
    };
    let title = match first.get(Column::GroupTitle) {
        "" => shared_title(&group),
        name => title(name),
    };
    let mut seen = HashSet::new();
    // Use the options only if they distinguish all the items. Otherwise the variants keep their own titles.
    if !choices.is_empty() && group.iter().all(|offer| seen.insert(labels(&options_of(offer.item)))) {
        for Offer { item, variant, .. } in &mut group {
            variant.options = options_of(item);
            variant.title = labels(&variant.options);
        }
    }
    let url = group.iter().find_map(|offer| offer.variant.url.clone()).unwrap_or_default();
    let images = group.iter().flat_map(|offer| offer.item.all(Column::Image));
    // A text feed lists extra images in one cell, separated by commas, but an address may contain a comma too.
    let more = group.iter().flat_map(|offer| offer.item.all(Column::MoreImages));
    let more: Vec<_> = more.map(|cell| cell.replace(", http", "\nhttp").replace(",http", "\nhttp")).collect();
    let kinds = [first.get(Column::Type), first.get(Column::Category)].map(last_category);
    let last_segment =
        url.split(['?', '#']).next().and_then(|path| path.split('/').skip(3).filter(|part| !part.is_empty()).last());
    let mut product = Product {
        handle: percent_decode_str(last_segment.unwrap_or_default()).decode_utf8_lossy().into_owned(),
        description: html::to_text(
            &first.text(Column::Description, Column::StructuredDescription).replace('\n', "<br>"),
        ),
        // Google's category may be a bare number.
        product_type: kinds.into_iter().find(|kind| kind.contains(char::is_alphabetic)).unwrap_or_default(),
        vendor: unescaped(first.get(Column::Vendor)),
        media: gallery(
            images.chain(more.iter().flat_map(|cell| cell.lines())).filter_map(|address| image(address, "")),
        ),
        tags,
        url,
        ..Product::new(product_id(first).to_owned(), title)
    };
    first.all(Column::Highlight).for_each(|text| product.details.add_attribute("Highlight", &unescaped(text)));
    for Offer { mut variant, sale, item } in group {
        let barcodes = item.all(Column::Barcode).flat_map(|cell| cell.split(','));
        product.details.add_codes(&variant.id, [&*variant.id, item.get(Column::Sku)].into_iter().chain(barcodes));
        variant.url.take_if(|url| *url == product.url);
        product.variants.push(variant);
        product.sales.extend(sale);
    }
    product
}

/// "Trail Tee" for "Trail Tee - Red, S" and "Trail Tee - Red, M".
fn shared_title(group: &[Offer]) -> String {
    let first = &group[0].variant.title;
    if group.iter().all(|offer| offer.variant.title == *first) {
        return first.clone();
    }
    let in_common =
        |offer: &Offer| first.split(' ').zip(offer.variant.title.split(' ')).take_while(|(a, b)| a == b).count();
    let words = group.iter().map(in_common).min().unwrap_or_default();
    let shared = first.split(' ').take(words).collect::<Vec<_>>().join(" ");
    let is_cut_in_a_part = shared.ends_with([',', '/']);
    let shared = shared.rsplit_once(" - ").filter(|_| is_cut_in_a_part).map_or(&*shared, |(name, _)| name);
    let shared = shared.trim_end_matches([' ', '-', '–', '—', ',', '/', '|', ':', '(']);
    if shared.is_empty() { first.clone() } else { shared.to_owned() }
}
