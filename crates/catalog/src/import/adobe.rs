//! Makes products of what Adobe Commerce's GraphQL `products` query lists. A variant's id is its SKU.

use std::collections::HashMap;

use aisle_api::catalog::Format;
use aisle_common::money;
use aisle_protocol::{Availability, Media, Money, OptionValue, Variant};
use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use iso_currency::Currency;
use serde::Deserialize;
use url::Url;

use super::{
    Import,
    cells::{Priced, gallery, image, unescaped},
    collector::ProductCollector,
    html,
    json::{Entries, Text, or_default},
    refusal::common_currency,
};
use crate::{CartIds, Product};

/// Limited because every variant holds a copy of each option's name.
const MAX_OPTIONS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Item {
    #[serde(rename = "__typename")]
    kind: Text,
    uid: Text,
    pub sku: Text,
    name: Text,
    url_key: Text,
    url_suffix: Option<String>,
    stock_status: Text,
    /// In percent.
    rating_summary: Text,
    review_count: Text,
    short_description: Option<Html>,
    description: Option<Html>,
    image: Option<Image>,
    #[serde(deserialize_with = "or_default")]
    media_gallery: Vec<Image>,
    #[serde(deserialize_with = "or_default")]
    categories: Vec<Category>,
    #[serde(deserialize_with = "or_default")]
    price_range: PriceRange,
    #[serde(deserialize_with = "or_default")]
    configurable_options: Vec<Attribute>,
    #[serde(deserialize_with = "or_default")]
    variants: Vec<Part>,
    /// A grouped product's members. A bundle lists its choices in this field too, but without `product`.
    #[serde(deserialize_with = "or_default")]
    items: Vec<Part>,
}

#[derive(Deserialize)]
struct Html {
    html: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Image {
    url: Text,
    label: Text,
    disabled: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Category {
    name: Text,
    #[serde(deserialize_with = "or_default")]
    breadcrumbs: Vec<serde::de::IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PriceRange {
    minimum_price: Prices,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Prices {
    regular_price: Amount,
    final_price: Amount,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Amount {
    value: Option<f64>,
    currency: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attribute {
    #[serde(alias = "attribute_code")]
    code: Text,
    label: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Part {
    product: Option<Item>,
    #[serde(deserialize_with = "or_default")]
    attributes: Vec<Attribute>,
}

pub fn convert(
    Entries { items, skipped, bytes }: Entries<Item>,
    shop: Option<&Url>,
    given: Option<Currency>,
) -> Result<Import> {
    let codes = items.iter().map(|(place, item)| (*place, &*item.price_range.minimum_price.final_price.currency));
    let currency = common_currency(codes, given, "this Adobe Commerce reply")?;
    // A simple product can be listed alone and inside several others, but each variant id may belong to only one
    // product.
    let mut owners: HashMap<&str, &str> = items.iter().map(|(_, item)| (&*item.sku, &*item.sku)).collect();
    let mut all = ProductCollector::after(skipped, bytes);
    for (place, item) in &items {
        if !all.check_name_lengths(
            *place,
            item.configurable_options.iter().map(|option| &*option.label).chain([&*item.sku]),
        ) {
            continue;
        }
        let mut product = item.describe(shop);
        product.details.set_rating(item.rating_summary.parse().ok(), 100.0, item.review_count.parse().ok());
        product.details.add_codes("", [&*item.sku]);
        for (part, attributes) in item.parts() {
            let is_owner = **owners.entry(&part.sku).or_insert(&item.sku) == *item.sku;
            product.can_add_to_cart &= is_owner;
            product.details.add_codes(&part.sku, [&*part.sku]);
            product.variants.extend(all.variant(*place, || {
                let id = if is_owner { part.sku.to_string() } else { format!("{}/{}", &*item.sku, &*part.sku) };
                let mut variant = part.variant(id, item.options(attributes), currency)?;
                variant.media.extend(part.image.as_ref().and_then(Image::media));
                // If a product is marked out of stock, the shop sells none of its variants.
                if !item.is_in_stock() {
                    variant.availability = Some(Availability { available: false });
                }
                Ok(variant)
            }));
        }
        if item.parts().next().is_none() {
            // A bundle, a gift card, or a product whose parts are not listed: one variant at its starting price.
            product.can_add_to_cart = item.items.is_empty()
                && matches!(&*item.kind, "" | "SimpleProduct" | "VirtualProduct" | "DownloadableProduct");
            product.variants.extend(all.ok(*place, item.variant(item.sku.to_string(), Vec::new(), currency)));
        }
        all.add(*place, product);
    }
    all.finish(Format::AdobeGraphql, currency, CartIds::Custom)
}

impl Item {
    fn describe(&self, shop: Option<&Url>) -> Product {
        let number =
            BASE64_STANDARD.decode(&*self.uid).ok().and_then(|uid| String::from_utf8(uid).ok()?.parse::<u64>().ok());
        let id = number.map_or_else(|| format!("sku:{}", &*self.sku), |number| number.to_string());
        let page = shop.zip(self.url_suffix.as_ref()).filter(|_| !self.url_key.is_empty());
        let page = page.and_then(|(shop, suffix)| shop.join(&format!("./{}{suffix}", &*self.url_key)).ok());
        let deepest = self.categories.iter().rev().max_by_key(|category| category.breadcrumbs.len());
        let product_type = deepest.map(|category| unescaped(&category.name)).unwrap_or_default();
        let [summary, text] =
            [&self.short_description, &self.description].map(|of| of.as_ref().map_or("", |of| &of.html));
        Product {
            handle: self.url_key.to_string(),
            description: html::summary_and_text(summary, text),
            tags: self.categories.iter().map(|of| unescaped(&of.name)).filter(|name| *name != product_type).collect(),
            product_type,
            url: page.map(String::from).unwrap_or_default(),
            media: gallery(self.image.iter().chain(&self.media_gallery).filter_map(Image::media)),
            ..Product::new(id, unescaped(&self.name))
        }
    }

    fn is_in_stock(&self) -> bool {
        &*self.stock_status != "OUT_OF_STOCK"
    }

    fn parts(&self) -> impl Iterator<Item = (&Self, &[Attribute])> {
        self.variants.iter().chain(&self.items).filter_map(|part| Some((part.product.as_ref()?, &*part.attributes)))
    }

    fn options(&self, attributes: &[Attribute]) -> Vec<OptionValue> {
        let option = |chosen: &Attribute| {
            let known = self.configurable_options.iter().take(MAX_OPTIONS).find(|option| option.code == chosen.code);
            let name = known.map_or_else(|| chosen.code.replace('_', " "), |option| unescaped(&option.label));
            OptionValue { name, label: unescaped(&chosen.label) }
        };
        attributes.iter().take(MAX_OPTIONS).map(option).collect()
    }

    fn variant(&self, id: String, options: Vec<OptionValue>, currency: Currency) -> Result<Variant, String> {
        let Prices { regular_price, final_price } = &self.price_range.minimum_price;
        let (code, title) = (currency.code(), unescaped(&self.name));
        // Prices with tax come with more decimals than the shop's pages show.
        let money = |price: &Amount| {
            let amount = (price.value? * money::unit(code) as f64 + 1e-6).round();
            (0.0..9e15).contains(&amount).then(|| Money { amount: amount as i64, currency: code.to_owned() })
        };
        // Adobe gives a composite product the price 0 when none of its parts can be bought.
        let is_made_up =
            matches!(&*self.kind, "ConfigurableProduct" | "GroupedProduct" | "BundleProduct" | "GiftCardProduct");
        let price = money(final_price).filter(|price| !self.sku.is_empty() && (price.amount > 0 || !is_made_up));
        let price = price.ok_or_else(|| format!("\"{title}\" has no price or no SKU"))?;
        let priced = Priced { price, list_price: money(regular_price), is_available: self.is_in_stock() };
        Ok(priced.variant(id, &title, options, None))
    }
}

impl Image {
    fn media(&self) -> Option<Media> {
        image(&self.url, &self.label).filter(|_| self.disabled != Some(true) && !self.url.contains("/placeholder/"))
    }
}
