//! Makes products of what WooCommerce's Store API lists.
//!
//! A variable product names its variations but not their prices or stock. Those are items of their own, which a live
//! import asks for and a saved file usually lacks.

use std::collections::HashMap;

use aisle_api::catalog::Format;
use aisle_protocol::{Media, Money, OptionValue, Variant};
use anyhow::Result;
use iso_currency::Currency;
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::{
    Import, Place,
    cells::{Priced, gallery, image, unescaped, web_address},
    collector::{MAX_NAME_CHARS, ProductCollector},
    html,
    json::{Entries, Text},
    refusal::common_currency,
    woo_variations::{self, MAX_VARIATION_ATTRIBUTES},
};
use crate::{CartIds, Details, Product};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Item {
    pub id: Text,
    name: Text,
    slug: Text,
    #[serde(rename = "type")]
    kind: Text,
    parent: u64,
    sku: Text,
    average_rating: Text,
    review_count: Text,
    permalink: Text,
    short_description: Text,
    description: Text,
    prices: Prices,
    price_html: Text,
    images: Vec<Image>,
    categories: Vec<Term>,
    tags: Vec<Term>,
    brands: Vec<Term>,
    attributes: Vec<Attribute>,
    pub variations: Vec<Variation>,
    grouped_products: Vec<Text>,
    has_options: bool,
    is_purchasable: Option<bool>,
    is_in_stock: Option<bool>,
    is_password_protected: bool,
    /// A live import learns this from another request.
    #[serde(skip)]
    pub is_hidden: bool,
    /// And this from a third.
    #[serde(skip)]
    pub sales_rank: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Prices {
    price: Text,
    regular_price: Text,
    /// Set only when the variations or members differ in price.
    price_range: Option<serde::de::IgnoredAny>,
    currency_code: Text,
    /// The decimals that the shop shows, which need not be its currency's.
    currency_minor_unit: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Image {
    src: Text,
    alt: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Term {
    name: Text,
    slug: Text,
    /// Only in an attribute: the product page starts on it.
    default: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Attribute {
    name: Text,
    /// Empty for an attribute of this product alone.
    taxonomy: Text,
    has_variations: bool,
    terms: Vec<Term>,
    /// Only in a variation: a term's slug, or empty for "Any".
    value: Text,
}

#[derive(Deserialize)]
pub struct Variation {
    pub id: Text,
    #[serde(default)]
    attributes: Vec<Attribute>,
}

pub fn convert(Entries { items, skipped, bytes }: Entries<Item>, given: Option<Currency>) -> Result<Import> {
    let codes = items.iter().map(|(place, item)| (*place, &*item.prices.currency_code));
    let currency = common_currency(codes, given, "this list of WooCommerce products")?;
    let by_id = items.iter().map(|(_, item)| (&*item.id, item)).collect();
    let (converter, mut all) = (Converter { by_id, currency }, ProductCollector::after(skipped, bytes));
    for (place, item) in items.iter().filter(|(_, item)| &*item.kind != "variation" && item.parent == 0) {
        converter.add(*place, item, &mut all);
    }
    all.finish(Format::WooStoreApi, currency, CartIds::WooCommerce)
}

struct Converter<'a> {
    by_id: HashMap<&'a str, &'a Item>,
    currency: Currency,
}

impl Converter<'_> {
    fn add(&self, place: Place, item: &Item, all: &mut ProductCollector) {
        let title = unescaped(&item.name);
        if item.is_hidden || item.is_password_protected {
            return all.skip_unpublished(place, &title);
        }
        let members = item.grouped_products.iter().filter_map(|id| self.by_id.get(&**id).copied());
        if !all.check_name_lengths(place, members.chain([item]).flat_map(|of| [&*of.id, &*of.name])) {
            return;
        }
        let (variants, can_add_to_cart) = self.variants(place, item, &title, all);
        let names = |terms: &[Term]| terms.iter().map(|term| unescaped(&term.name)).collect::<Vec<_>>();
        let mut categories = names(&item.categories).into_iter().filter(|name| name != "Uncategorized");
        let fixed = item.attributes.iter().filter(|attribute| !attribute.has_variations);
        let mut product = Product {
            variants,
            details: self.details(item),
            handle: percent_decode_str(&item.slug).decode_utf8_lossy().into_owned(),
            description: html::summary_and_text(&item.short_description, &item.description),
            product_type: categories.next().unwrap_or_default(),
            vendor: names(&item.brands).into_iter().next().unwrap_or_default(),
            tags: names(&item.tags)
                .into_iter()
                .chain(categories)
                .chain(fixed.flat_map(|of| names(&of.terms)))
                .collect(),
            url: web_address(&item.permalink).unwrap_or_default(),
            media: gallery(item.images.iter().filter_map(Image::media)),
            can_add_to_cart,
            ..Product::new(item.id.to_string(), title.clone())
        };
        if product.variants.first().is_some_and(|variant| variant.id != product.id) {
            woo_variations::complete(&mut product, &item.variation_attributes(), all);
        }
        all.add(place, product);
    }

    /// A product's variants, and whether they can be added to the cart.
    fn variants(&self, place: Place, item: &Item, title: &str, all: &mut ProductCollector) -> (Vec<Variant>, bool) {
        let in_product = |why: String| format!("in \"{title}\", {why}");
        let members: Vec<_> = item.grouped_products.iter().filter_map(|id| self.by_id.get(&**id)).collect();
        if !members.is_empty() {
            let variant = |member: &Item| {
                let id = format!("{}-{}", &*item.id, &*member.id);
                Ok(self.priced(member)?.variant(id, &unescaped(&member.name), Vec::new(), member.photo()))
            };
            let variants = members.into_iter().filter_map(|of| all.variant(place, || variant(of).map_err(in_product)));
            return (variants.collect(), false);
        }
        let is_known = |variation: &Variation| self.by_id.contains_key(&*variation.id);
        let has_own_prices = item.variations.iter().any(is_known);
        if has_own_prices || (!item.variations.is_empty() && item.prices.price_range.is_none()) {
            let labels = item.labels();
            let read = |listed| self.variation(item, &labels, listed, title, has_own_prices).map_err(in_product);
            let variants = item.variations.iter().filter_map(|listed| all.variant(place, || read(listed)));
            return (variants.collect(), item.is_purchasable != Some(false));
        }
        if !item.variations.is_empty() {
            let why = "differ in price, and the source does not say how. It is kept at its lowest price, with \"View product\"";
            all.skip(place, format!("the {} variations of \"{title}\" {why}", item.variations.len()));
        }
        let is_plain = matches!(&*item.kind, "simple" | "") && !item.has_options && item.variations.is_empty();
        let only = self.priced(item).map(|priced| priced.variant(item.id.to_string(), title, Vec::new(), None));
        (Vec::from_iter(all.ok(place, only.map_err(in_product))), is_plain && item.is_purchasable != Some(false))
    }

    fn variation(
        &self,
        parent: &Item,
        labels: &HashMap<(&str, &str), &str>,
        listed: &Variation,
        title: &str,
        has_own_prices: bool,
    ) -> Result<Variant, String> {
        let own = self.by_id.get(&*listed.id);
        let priced = match own {
            Some(own) => self.priced(own)?,
            None if has_own_prices => return Err(format!("the variation {} has no price", &*listed.id)),
            None => {
                // Without a price range, all variations cost the same. The shop shows a struck-through price only if
                // they share the regular price too.
                let shared = self.priced(parent)?;
                Priced { list_price: shared.list_price.filter(|_| parent.price_html.contains("<del")), ..shared }
            }
        };
        let options = listed.attributes.iter().filter(|choice| !choice.value.is_empty()).map(|choice| {
            let label = labels.get(&(&*choice.name, &*choice.value)).copied().unwrap_or(&choice.value);
            OptionValue { name: unescaped(&choice.name), label: unescaped(label) }
        });
        Ok(priced.variant(listed.id.to_string(), title, options.collect(), own.and_then(|own| own.photo())))
    }

    fn details(&self, item: &Item) -> Details {
        let mut details = Details::default();
        details.sales_rank = item.sales_rank;
        details.set_rating(item.average_rating.parse().ok(), 5.0, item.review_count.parse().ok());
        details.add_codes("", [&*item.sku]);
        // A variation with no SKU of its own has its parent's.
        let variations = item.variations.iter().filter_map(|listed| self.by_id.get(&*listed.id));
        variations.filter(|own| *own.sku != *item.sku).for_each(|own| details.add_codes(&own.id, [&*own.sku]));
        for attribute in item.attributes.iter().filter(|attribute| !attribute.has_variations) {
            let values: Vec<_> = attribute.terms.iter().map(|term| unescaped(&term.name)).collect();
            details.add_attribute(&unescaped(&attribute.name), &values.join(", "));
        }
        details
    }

    fn priced(&self, item: &Item) -> Result<Priced, String> {
        let Prices { price, regular_price, currency_minor_unit, .. } = &item.prices;
        // The API writes a price that was never set as 0.
        if price.is_empty() || (&**price == "0" && item.is_purchasable == Some(false)) {
            return Err("there is no price".to_owned());
        }
        let code = self.currency.code();
        let money = |written: &str| {
            let scaled = written.parse::<u64>().ok()?.checked_mul(10_u64.pow(Money::decimals(code)))?;
            let divisor = 10_u64.checked_pow((*currency_minor_unit)?)?;
            let amount = (scaled % divisor == 0 && scaled / divisor < 1 << 53).then_some(scaled / divisor)?;
            Some(Money { amount: amount as i64, currency: code.to_owned() })
        };
        Ok(Priced {
            price: money(price).ok_or_else(|| format!("the price \"{}\" is not an amount in {code}", &**price))?,
            list_price: money(regular_price),
            is_available: item.is_in_stock != Some(false),
        })
    }
}

impl Item {
    /// Each term's name, by its attribute and its slug.
    fn labels(&self) -> HashMap<(&str, &str), &str> {
        let terms = self.attributes.iter().flat_map(|of| of.terms.iter().map(move |term| (&*of.name, term)));
        let terms = terms.filter(|(_, term)| term.name.len() <= MAX_NAME_CHARS);
        terms.map(|(attribute, term)| ((attribute, &*term.slug), &*term.name)).collect()
    }

    fn variation_attributes(&self) -> Vec<woo_variations::Attribute> {
        let (named, unknown) =
            (self.variations.first().into_iter().flat_map(|of| &of.attributes), Attribute::default());
        let read = |choice: &Attribute| {
            let attribute = self.attributes.iter().find(|of| *of.name == *choice.name).unwrap_or(&unknown);
            let name = unescaped(&choice.name);
            woo_variations::Attribute {
                key: if attribute.taxonomy.is_empty() {
                    woo_variations::slug(&name)
                } else {
                    attribute.taxonomy.to_string()
                },
                terms: attribute.terms.iter().map(|term| (unescaped(&term.name), term.slug.to_string())).collect(),
                default_label: attribute.terms.iter().find(|term| term.default).map(|term| unescaped(&term.name)),
                name,
            }
        };
        named.take(MAX_VARIATION_ATTRIBUTES).map(read).collect()
    }

    fn photo(&self) -> Option<Media> {
        self.images.first()?.media()
    }
}

impl Image {
    fn media(&self) -> Option<Media> {
        image(&self.src, &self.alt)
    }
}
