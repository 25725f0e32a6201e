//! A product as the catalog knows it: what a card shows, and what search and the assistant read besides.

use aisle_protocol::{Media, Variant};
use serde::{Deserialize, Serialize};
use url::form_urlencoded::Serializer;

use crate::{Details, Sale};

pub(crate) const DEMO_PAGES: &str = "/demo/products/";

/// Addresses here may start with `/`. They are then this server's own, and are made absolute as they leave in a card.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Product {
    /// The same after every import, so that open conversations and carts stay valid.
    pub id: String,
    /// The last segment of the product page's address.
    pub handle: String,
    pub title: String,
    /// Plain text, with a paragraph or a list item on each line.
    pub description: String,
    /// Empty when the source gives none, as is `vendor`.
    pub product_type: String,
    pub vendor: String,
    pub tags: Vec<String>,
    /// Empty when the product has no page that a shopper could open.
    pub url: String,
    pub media: Vec<Media>,
    /// At least one. Their ids are unique in the whole catalog. An address that starts with `?` is a query for `url`.
    pub variants: Vec<Variant>,
    /// The variant that the merchant has the product's page start on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default_variant_id: Option<String>,
    /// False for what must be put together on its own page, such as a bundle.
    pub can_add_to_cart: bool,
    /// The sales that have dates, in the order of their variants.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sales: Vec<Sale>,
    #[serde(default, skip_serializing_if = "Details::is_empty")]
    pub details: Details,
}

impl Product {
    /// A product with no variants yet. Add at least one before use.
    pub fn new(id: String, title: String) -> Self {
        Self { id, title, can_add_to_cart: true, ..Self::default() }
    }

    /// The product as a card needs it. `origin` is this server's, and makes relative addresses absolute.
    pub fn for_card(&self, origin: &str) -> aisle_protocol::Product {
        let mut product = aisle_protocol::Product {
            id: self.id.clone(),
            title: self.title.clone(),
            url: Some(self.url.clone()).filter(|url| !url.is_empty()),
            media: self.media.clone(),
            variants: self
                .variants
                .iter()
                .map(|variant| Variant { url: self.variant_url(variant), ..variant.clone() })
                .collect(),
            rating: self.details.rating,
        };
        let of_variants = product.variants.iter_mut().map(|variant| (&mut variant.url, &mut variant.media));
        for (page, media) in of_variants.chain([(&mut product.url, &mut product.media)]) {
            let addresses = page.iter_mut().chain(media.iter_mut().map(|media| &mut media.url));
            addresses.filter(|address| address.starts_with('/')).for_each(|address| address.insert_str(0, origin));
        }
        product
    }

    /// The page that opens on `variant`. Shopify and the demo shop take its id as `variant`.
    fn variant_url(&self, variant: &Variant) -> Option<String> {
        let is_in_demo = self.url.starts_with(DEMO_PAGES);
        let is_on_shopify = self.url.contains("/products/") && variant.id.parse::<u64>().is_ok();
        let query = match variant.url.as_deref() {
            Some(url) if !url.starts_with('?') => return Some(url.to_owned()),
            _ if self.url.is_empty() || self.variants.len() == 1 => return None,
            Some(query) if !is_in_demo => query[1..].to_owned(),
            _ if is_in_demo || is_on_shopify => {
                Serializer::new(String::new()).append_pair("variant", &variant.id).finish()
            }
            _ => return None,
        };
        Some(format!("{}{}{query}", self.url, if self.url.contains('?') { '&' } else { '?' }))
    }

    pub fn is_available(&self) -> bool {
        self.variants.iter().any(Variant::is_available)
    }

    /// The merchant's default if it is in stock, else the first variant in stock, else the first.
    pub fn default_variant(&self) -> &Variant {
        let chosen = self.default_variant_id.as_ref().and_then(|id| self.in_stock().find(|variant| variant.id == *id));
        chosen.or_else(|| self.in_stock().next()).unwrap_or(&self.variants[0])
    }

    pub fn variant(&self, id: &str) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.id == id)
    }

    pub fn in_stock(&self) -> impl Iterator<Item = &Variant> + Clone {
        self.variants.iter().filter(|variant| variant.is_available())
    }
}

/// A product, and the variant of it that is meant.
#[derive(Clone, Copy, Debug)]
pub struct Hit<'a> {
    pub product: &'a Product,
    pub variant: &'a Variant,
}

impl<'a> Hit<'a> {
    /// Falls back to the default variant, since an import or a sale may have taken the named one away.
    pub fn new(product: &'a Product, variant_id: Option<&str>) -> Self {
        let named = variant_id.and_then(|id| product.variant(id)).filter(|variant| variant.is_available());
        Self { product, variant: named.unwrap_or_else(|| product.default_variant()) }
    }

    pub fn price(&self) -> i64 {
        self.variant.price.amount
    }
}
