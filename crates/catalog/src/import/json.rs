//! Finds a platform's products in a JSON file: a reply as it came, a list of replies, or either inside a wrapper.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail};
use iso_currency::Currency;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::value::RawValue;

use super::{Import, Place, Skipped, adobe, limits::check_rows, shopify_json, woo_api};

const MAX_DEPTH: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Platform {
    Shopify,
    Woo,
    Adobe,
}

/// A source's products with their positions in it, and those that could not be read.
pub struct Entries<T> {
    pub items: Vec<(Place, T)>,
    pub skipped: Vec<Skipped>,
    /// Their size in the source.
    pub bytes: usize,
}

impl<T: DeserializeOwned> Entries<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), skipped: Vec::new(), bytes: 0 }
    }

    pub fn count(&self) -> usize {
        self.items.len() + self.skipped.len()
    }

    pub fn push(&mut self, raw: &RawValue) {
        let place = Place::Product(self.count() + 1);
        self.bytes += raw.get().len();
        match serde_json::from_str(raw.get()) {
            Ok(item) => self.items.push((place, item)),
            Err(error) => {
                let error = error.to_string();
                let why = format!("the product cannot be read: {}", error.split(" at line ").next().unwrap_or(&error));
                self.skipped.push(Skipped { place, why });
            }
        }
    }

    fn of(found: &[&RawValue]) -> Self {
        let mut entries = Self::new();
        found.iter().for_each(|raw| entries.push(raw));
        entries
    }
}

/// Whether the text starts like JSON. A leading `[` is not enough, since a spreadsheet's title row can begin with one.
pub fn begins(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), None | Some('{' | '[' | ']')))
}

pub fn read(text: &str, given: Option<Currency>) -> Result<Import> {
    let document: &RawValue = serde_json::from_str(text).map_err(|error| anyhow!("it is not valid JSON: {error}"))?;
    let mut finds = FoundProducts::default();
    finds.search(document, 0)?;
    let mut import = match finds.platform {
        Some(Platform::Shopify) => shopify_json::convert(Entries::of(&finds.products), None, given),
        Some(Platform::Woo) => woo_api::convert(Entries::of(&finds.products), given),
        Some(Platform::Adobe) => adobe::convert(Entries::of(&finds.products), None, given),
        None => bail!("it is JSON, but holds no products as Shopify, WooCommerce or Adobe Commerce lists them"),
    }?;
    if finds.pages < finds.total_pages {
        let why = format!(
            "the file ends, with {} of {} pages. Import the shop's address for all",
            finds.pages, finds.total_pages
        );
        import.skipped.push(Skipped { place: Place::Product(finds.products.len()), why });
    }
    Ok(import)
}

#[derive(Default)]
struct FoundProducts<'a> {
    platform: Option<Platform>,
    products: Vec<&'a RawValue>,
    pages: usize,
    total_pages: usize,
}

impl<'a> FoundProducts<'a> {
    fn search(&mut self, value: &'a RawValue, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Ok(());
        }
        if let Some(fields) = fields_of(value) {
            if let Some(platform) = platform_of(&fields) {
                return self.take(platform, vec![value]);
            }
            if let Some(errors) = fields.get("errors").filter(|errors| !matches!(errors.get(), "null" | "[]")) {
                bail!("it is a reply with errors, so products may be missing: {:.300}", errors.get());
            }
            if let Some(total) =
                fields.get("total_pages").and_then(|total| total.get().trim_end_matches(".0").parse().ok())
            {
                (self.pages, self.total_pages) = (self.pages + 1, total);
            }
            fields.values().try_for_each(|inner| self.search(inner, depth + 1))
        } else if let Ok(counted) = serde_json::from_str::<Vec<IgnoredAny>>(value.get()) {
            check_rows(counted.len(), value.get().len())?;
            let list: Vec<&RawValue> = serde_json::from_str(value.get())?;
            match list.iter().find_map(|entry| platform_of(&fields_of(entry)?)) {
                Some(platform) => self.take(platform, list),
                None => list.into_iter().try_for_each(|inner| self.search(inner, depth + 1)),
            }
        } else {
            Ok(())
        }
    }

    fn take(&mut self, platform: Platform, products: Vec<&'a RawValue>) -> Result<()> {
        if *self.platform.get_or_insert(platform) != platform {
            bail!("it holds products of two platforms");
        }
        self.products.extend(products);
        Ok(())
    }
}

fn fields_of(value: &RawValue) -> Option<BTreeMap<String, &RawValue>> {
    serde_json::from_str(value.get()).ok()
}

fn platform_of(fields: &BTreeMap<String, &RawValue>) -> Option<Platform> {
    let marks = [
        (Platform::Shopify, ["handle", "variants"]),
        (Platform::Woo, ["prices", "permalink"]),
        (Platform::Adobe, ["sku", "price_range"]),
    ];
    marks.into_iter().find(|(_, keys)| keys.iter().all(|key| fields.contains_key(*key))).map(|(platform, _)| platform)
}

/// For a field that a platform may leave out or set to `null`.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(value: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(value)?.unwrap_or_default())
}

/// A string or a number, as it is written. Empty for `null`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(value: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(value)? {
            serde_json::Value::String(text) => Ok(Self(text)),
            serde_json::Value::Number(number) => Ok(Self(number.to_string().trim_end_matches(".0").to_owned())),
            serde_json::Value::Null => Ok(Self::default()),
            _ => Err(serde::de::Error::custom("a field that should be text or a number is neither")),
        }
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.0.trim()
    }
}
