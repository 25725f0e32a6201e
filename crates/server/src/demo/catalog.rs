//! The demo shop's own products. `public/demo/catalog.json` lists each one's colours and sizes, and this multiplies
//! them into variants.

use std::{collections::HashMap, sync::LazyLock};

use aisle_catalog::{CartIds, Catalog, Contents, Product};
use aisle_protocol::{Availability, Media, Money, OptionValue, Variant};
use serde::Deserialize;

pub(crate) static DEMO_CATALOG: LazyLock<DemoCatalog> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../../public/demo/catalog.json")).expect("the demo catalog is valid")
});

/// The catalog that is served until another is imported.
pub fn catalog() -> Contents {
    let products = DEMO_CATALOG.products.iter().map(DemoProduct::product).collect();
    Contents { currency: DEMO_CATALOG.currency.clone(), ids: CartIds::Custom, source: None, products }
}

/// Whether `catalog` is the demo shop's own, so that pages can show the demo brand.
pub fn is_built_in(catalog: &Catalog) -> bool {
    catalog.products().iter().map(|product| &product.id).eq(DEMO_CATALOG.products.iter().map(|entry| &entry.id))
}

#[derive(Deserialize)]
pub(crate) struct DemoCatalog {
    currency: String,
    /// Each colour's name and its `#rrggbb`.
    pub colours: HashMap<String, String>,
    /// Named lists of sizes.
    sizes: HashMap<String, Vec<String>>,
    pub products: Vec<DemoProduct>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DemoProduct {
    /// Also the handle, and the name of the drawing.
    pub id: String,
    title: String,
    product_type: String,
    vendor: String,
    tags: Vec<String>,
    description: String,
    price: i64,
    list_price: Option<i64>,
    /// Prices of the sizes that differ from `price`.
    #[serde(default)]
    size_prices: HashMap<String, i64>,
    /// At least one. The close-up and the scene show the first.
    pub colours: Vec<String>,
    sizes: Option<String>,
    /// The titles of sold-out variants. `not_made` lists titles too.
    #[serde(default)]
    pub sold_out: Vec<String>,
    #[serde(default)]
    not_made: Vec<String>,
    can_add_to_cart: Option<bool>,
    /// What the close-up shows, for its alternative text.
    close_up: String,
    pub scene: String,
}

impl DemoProduct {
    fn product(&self) -> Product {
        let mut media: Vec<_> = self.colours.iter().map(|colour| self.picture_in(colour)).collect();
        media.push(self.picture("close-up", format!("A close look at {}", self.close_up)));
        media.push(self.picture("scene", format!("{}, outdoors", self.title)));
        Product {
            default_variant_id: None,
            id: self.id.clone(),
            handle: self.id.clone(),
            title: self.title.clone(),
            description: self.description.clone(),
            product_type: self.product_type.clone(),
            vendor: self.vendor.clone(),
            tags: self.tags.clone(),
            url: format!("/demo/products/{}", self.id),
            media,
            variants: self.variants(),
            can_add_to_cart: self.can_add_to_cart.unwrap_or(true),
            ..Product::default()
        }
    }

    fn variants(&self) -> Vec<Variant> {
        let sizes = match &self.sizes {
            Some(run) => DEMO_CATALOG.sizes[run].iter().map(Some).collect(),
            None => vec![None],
        };
        let all = self.colours.iter().flat_map(|colour| sizes.iter().map(|size| self.variant(colour, *size)));
        all.filter(|variant| !self.not_made.contains(&variant.title)).collect()
    }

    fn variant(&self, colour: &str, size: Option<&String>) -> Variant {
        let option = |name: &str, label: &str| OptionValue { name: name.into(), label: label.into() };
        let money = |amount| Money { amount, currency: DEMO_CATALOG.currency.clone() };
        let colour_option = (self.colours.len() > 1).then(|| option("Colour", colour));
        let title = size.map_or_else(|| colour.to_owned(), |size| format!("{colour} / {size}"));
        Variant {
            id: format!("{}-{}", self.id, slug(&title)),
            price: money(*size.and_then(|size| self.size_prices.get(size)).unwrap_or(&self.price)),
            list_price: self.list_price.map(money),
            url: None,
            media: vec![self.picture_in(colour)],
            options: colour_option.into_iter().chain(size.map(|size| option("Size", size))).collect(),
            availability: Some(Availability { available: !self.sold_out.contains(&title) }),
            title,
        }
    }

    fn picture_in(&self, colour: &str) -> Media {
        self.picture(&slug(colour), format!("{} in {colour}", self.title))
    }

    fn picture(&self, name: &str, alt_text: String) -> Media {
        Media { kind: None, url: format!("/demo/pictures/{}/{name}.svg", self.id), alt_text: Some(alt_text) }
    }
}

pub(crate) fn slug(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}
