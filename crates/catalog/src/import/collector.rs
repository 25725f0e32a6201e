//! Collects a source's products, keeping their ids and handles unique and limiting the memory used.

use std::collections::HashSet;

use aisle_api::catalog::Format;
use aisle_protocol::Variant;
use anyhow::{Result, ensure};
use iso_currency::Currency;

use super::{Import, Place, Skipped, file_source, outcome::UNPUBLISHED};
use crate::{CartIds, Contents, Product};

pub const MAX_NAME_CHARS: usize = 1_000;
/// Variants and the report copy text that appears once in the source. The copies may total this many times its size,
/// plus `SPARE_BYTES`.
const MAX_GROWTH: usize = 20;
const SPARE_BYTES: usize = 16_000_000;

#[derive(Default)]
pub struct ProductCollector {
    products: Vec<Product>,
    skipped: Vec<Skipped>,
    ids: HashSet<String>,
    handles: HashSet<String>,
    variant_ids: HashSet<String>,
    /// The bytes of text that may still be copied.
    room: usize,
}

impl ProductCollector {
    pub fn after(skipped: Vec<Skipped>, source_bytes: usize) -> Self {
        Self { skipped, room: SPARE_BYTES + MAX_GROWTH * source_bytes, ..Self::default() }
    }

    /// Counts `bytes` against the limit. Returns false once it is reached, which fails the import.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.room = self.room.saturating_sub(bytes);
        self.room > 0
    }

    pub fn has_room_for(&mut self, Variant { id, title, options, media, .. }: &Variant) -> bool {
        let options = options.iter().map(|option| option.name.len() + option.label.len());
        let media = media.iter().map(|media| media.url.len() + media.alt_text.as_ref().map_or(0, String::len));
        self.spend(id.len() + title.len() + options.chain(media).sum::<usize>())
    }

    /// Builds a variant unless the size limit is reached. If building fails, records the reason as a skipped row.
    pub fn variant(&mut self, place: Place, make: impl FnOnce() -> Result<Variant, String>) -> Option<Variant> {
        let made = (self.room > 0).then(make)?;
        self.ok(place, made).filter(|variant| self.has_room_for(variant))
    }

    pub fn skip(&mut self, place: Place, why: String) {
        if self.spend(why.len()) {
            self.skipped.push(Skipped { place, why });
        }
    }

    pub fn skip_unpublished(&mut self, place: Place, name: &str) {
        self.skip(place, format!("\"{name}\" {UNPUBLISHED}"));
    }

    /// Returns the value, or records the error as a skipped row.
    pub fn ok<T>(&mut self, place: Place, outcome: Result<T, String>) -> Option<T> {
        outcome.map_err(|why| self.skip(place, why)).ok()
    }

    /// Skips a product with an overlong name or id. Call it before building variants: each copies the names, so a small
    /// file could fill the memory.
    pub fn check_name_lengths<'a>(&mut self, place: Place, names: impl IntoIterator<Item = &'a str>) -> bool {
        let Some(long) = names.into_iter().find(|name| name.chars().nth(MAX_NAME_CHARS).is_some()) else { return true };
        self.skip(place, format!("the name or id \"{long:.40}…\" has more than {MAX_NAME_CHARS} characters"));
        false
    }

    /// Adds a product. One with no variants is dropped silently, since each variant's error is already recorded.
    pub fn add(&mut self, place: Place, mut product: Product) {
        if product.title.is_empty() {
            return self.skip(place, format!("\"{}\" has no title", product.id));
        }
        if product.id.is_empty() {
            return self.skip(place, format!("\"{}\" has no id", product.title));
        }
        if self.ids.contains(&product.id) {
            return self.skip(place, format!("an earlier product has the id \"{}\"", product.id));
        }
        let is_unusable = |variant: &mut Variant| variant.id.is_empty() || !self.variant_ids.insert(variant.id.clone());
        let unusable: Vec<_> = product.variants.extract_if(.., is_unusable).collect();
        let dropped: HashSet<_> = unusable.iter().map(|variant| &variant.id).collect();
        product.sales.retain(|sale| !dropped.contains(&sale.variant_id));
        for variant in &unusable {
            let why = match &*variant.id {
                "" => format!("a variant of \"{}\" has no id", product.title),
                id => format!("an earlier variant has the id \"{id}\""),
            };
            self.skip(place, why);
        }
        if product.variants.is_empty() {
            return;
        }
        while product.handle.is_empty() || !self.handles.insert(product.handle.clone()) {
            let joint = if product.handle.is_empty() { "" } else { "-" };
            product.handle.extend([joint, &product.id]);
        }
        self.ids.insert(product.id.clone());
        self.products.push(product);
    }

    pub fn finish(self, format: Format, currency: Currency, ids: CartIds) -> Result<Import> {
        ensure!(
            self.room > 0,
            "its variants and bad rows repeat so much text that they would take over {MAX_GROWTH} times its size"
        );
        let (currency, source) = (currency.code().to_owned(), Some(file_source(format)));
        Import { contents: Contents { currency, ids, source, products: self.products }, skipped: self.skipped }
            .checked()
    }
}
