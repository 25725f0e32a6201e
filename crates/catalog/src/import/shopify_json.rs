//! Makes products of what Shopify's `/products.json` lists.

use aisle_api::catalog::Format;
use aisle_protocol::{Media, OptionValue, Variant};
use anyhow::Result;
use iso_currency::Currency;
use serde::Deserialize;

use super::{
    Import,
    cells::{Priced, gallery, image, one_line},
    collector::ProductCollector,
    html,
    json::{Entries, Text, or_default},
    price::PriceReader,
    refusal::settle_currency,
};
use crate::{CartIds, Details, Product};

/// A product can have 2,048 variants, and Shopify's storefront gives no more than these.
const MAX_LISTED_VARIANTS: usize = 250;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Item {
    pub id: Text,
    title: Text,
    handle: Text,
    body_html: Text,
    vendor: Text,
    product_type: Text,
    tags: Option<Tags>,
    /// A `null` value means that the product is not in the online store. A missing field does not.
    #[serde(deserialize_with = "present")]
    published_at: Option<Text>,
    created_at: Text,
    status: Text,
    #[serde(deserialize_with = "or_default")]
    variants: Vec<ItemVariant>,
    #[serde(deserialize_with = "or_default")]
    images: Vec<Image>,
    #[serde(deserialize_with = "or_default")]
    options: Vec<Named>,
}

/// A single product's JSON, and the Admin API's, join them with commas.
#[derive(Deserialize)]
#[serde(untagged)]
enum Tags {
    Listed(Vec<Text>),
    Joined(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ItemVariant {
    id: Text,
    sku: Text,
    barcode: Text,
    option1: Text,
    option2: Text,
    option3: Text,
    title: Text,
    price: Text,
    compare_at_price: Text,
    featured_image: Option<Image>,
    available: Option<bool>,
    inventory_management: Text,
    inventory_policy: Text,
    inventory_quantity: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Image {
    src: Text,
    alt: Text,
}

#[derive(Deserialize)]
struct Named {
    name: Text,
    #[serde(default, deserialize_with = "or_default")]
    values: Vec<Text>,
}

fn present<'de, D: serde::Deserializer<'de>>(value: D) -> Result<Option<Text>, D::Error> {
    Text::deserialize(value).map(Some)
}

pub fn convert(entries: Entries<Item>, named: Option<Currency>, given: Option<Currency>) -> Result<Import> {
    let currency = settle_currency(named, given, "Shopify's list of products")?;
    let (prices, mut all) =
        (PriceReader::with_decimal_point(currency), ProductCollector::after(entries.skipped, entries.bytes));
    for (place, item) in entries.items {
        let title = one_line(&item.title);
        if item.published_at.as_ref().is_some_and(|time| time.is_empty()) || !matches!(&*item.status, "" | "active") {
            all.skip_unpublished(place, &title);
            continue;
        }
        if item.id.is_empty() || item.variants.is_empty() {
            all.skip(place, format!("\"{title}\" has no id or no variants"));
            continue;
        }
        if !all.check_name_lengths(place, item.options.iter().map(|option| &*option.name).chain([&*item.title])) {
            continue;
        }
        if item.may_be_cut_off() {
            let why = format!(
                "\"{title}\" is kept with {MAX_LISTED_VARIANTS} variants, which is the most that Shopify lists. Any \
                 others can be bought only on its page, and the shop's CSV export has them all"
            );
            all.skip(place, why);
        }
        let read = |of: &ItemVariant| of.read(&item, &title, &prices).map_err(|why| format!("in \"{title}\", {why}"));
        let variants = item.variants.iter().filter_map(|variant| all.variant(place, || read(variant)));
        let tags: Vec<_> = match &item.tags {
            Some(Tags::Listed(tags)) => tags.iter().map(|tag| one_line(tag)).collect(),
            Some(Tags::Joined(tags)) => tags.split(',').map(one_line).collect(),
            None => Vec::new(),
        };
        let product = Product {
            variants: variants.collect(),
            details: item.details(),
            handle: item.handle.to_string(),
            description: html::to_text(&item.body_html),
            product_type: one_line(&item.product_type),
            vendor: one_line(&item.vendor),
            tags: tags.into_iter().filter(|tag| !tag.is_empty()).collect(),
            media: gallery(item.images.iter().filter_map(Image::media)),
            ..Product::new(item.id.to_string(), title.clone())
        };
        all.add(place, product);
    }
    all.finish(Format::ShopifyJson, currency, CartIds::Shopify)
}

impl Item {
    fn may_be_cut_off(&self) -> bool {
        let combinations =
            self.options.iter().fold(1, |count: usize, option| count.saturating_mul(option.values.len()));
        self.variants.len() == MAX_LISTED_VARIANTS && combinations != MAX_LISTED_VARIANTS
    }

    fn details(&self) -> Details {
        let mut details = Details::default();
        details.added_at = self.created_at.parse().ok().map(jiff::Timestamp::as_millisecond);
        self.variants.iter().for_each(|variant| details.add_codes(&variant.id, [&*variant.sku, &*variant.barcode]));
        details
    }
}

impl ItemVariant {
    fn read(&self, item: &Item, title: &str, prices: &PriceReader) -> Result<Variant, String> {
        if self.id.is_empty() {
            return Err("a variant has no id".to_owned());
        }
        let options = item.options.iter().zip([&self.option1, &self.option2, &self.option3]);
        let options =
            options.map(|(option, label)| OptionValue { name: one_line(&option.name), label: one_line(label) });
        // "Title" is what Shopify calls the option of a product that has none.
        let options = options.filter(|option| !option.label.is_empty() && option.name != "Title").collect();
        let own_title = one_line(&self.title);
        let title = if matches!(&*own_title, "" | "Default Title") { title } else { &own_title };
        let is_counted = !self.inventory_management.is_empty() && &*self.inventory_policy != "continue";
        let priced = Priced {
            price: prices.price(&self.price, "price")?,
            list_price: prices.price(&self.compare_at_price, "compare-at price").ok(),
            is_available: self.available.unwrap_or(!is_counted || self.inventory_quantity.is_none_or(|left| left > 0)),
        };
        Ok(priced.variant(self.id.to_string(), title, options, self.featured_image.as_ref().and_then(Image::media)))
    }
}

impl Image {
    fn media(&self) -> Option<Media> {
        image(&self.src, &self.alt)
    }
}
