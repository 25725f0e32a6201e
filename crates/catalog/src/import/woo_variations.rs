//! What WooCommerce's two formats share about variations: "Any" attributes, the default one, and links.

use std::collections::{HashMap, HashSet};

use aisle_protocol::{OptionValue, Variant};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use url::form_urlencoded::Serializer;

use super::{cells::labels, collector::ProductCollector};
use crate::{Product, Sale};

/// A product whose "Any" attributes would make more variants than this is bought on its own page.
const MAX_EXPANDED_VARIANTS: usize = 1_000;
/// No product has more, and each one costs every variant time.
pub const MAX_VARIATION_ATTRIBUTES: usize = 20;

/// One that a product's variations are chosen by.
pub struct Attribute {
    pub name: String,
    /// How the product page's address names it, such as `pa_size`.
    pub key: String,
    /// Each term's label and slug, in the shop's order.
    pub terms: Vec<(String, String)>,
    pub default_label: Option<String>,
}

/// Gives each choice of an "Any" attribute a variant, links each variant to its page, and finds the default one.
pub fn complete(product: &mut Product, attributes: &[Attribute], all: &mut ProductCollector) {
    if attributes.is_empty() {
        return;
    }
    let choices = |variant: &Variant| {
        let open = attributes.iter().filter(|attribute| label(variant, attribute).is_none());
        open.fold(1, |count: usize, attribute| count.saturating_mul(attribute.terms.len()))
    };
    let counts = || product.variants.iter().map(choices);
    if product.variants.iter().any(|variant| is_open(variant, attributes)) {
        if counts().any(|count| count == 0) || counts().fold(0, usize::saturating_add) > MAX_EXPANDED_VARIANTS {
            product.can_add_to_cart = false;
        } else {
            expand(product, attributes, all);
        }
    }
    let slugs: Vec<HashMap<_, _>> =
        attributes.iter().map(|of| of.terms.iter().map(|(label, slug)| (label, slug)).collect()).collect();
    for variant in &mut product.variants {
        let mut query = Serializer::for_suffix("?".to_owned(), 1);
        for (attribute, slugs) in attributes.iter().zip(&slugs) {
            if let Some(slug) = label(variant, attribute).and_then(|label| slugs.get(label)) {
                query.append_pair(&format!("attribute_{}", attribute.key), slug);
            }
        }
        variant.url = Some(query.finish()).filter(|query| query.len() > 1 && all.spend(query.len()));
    }
    if attributes.iter().any(|attribute| attribute.default_label.is_some()) {
        let has_default =
            |variant, of: &Attribute| of.default_label.is_none() || label(variant, of) == of.default_label.as_ref();
        let matching = product.variants.iter().filter(|variant| attributes.iter().all(|of| has_default(*variant, of)));
        product.default_variant_id =
            matching.min_by_key(|variant| !variant.is_available()).map(|variant| variant.id.clone());
    }
}

fn label<'a>(variant: &'a Variant, attribute: &Attribute) -> Option<&'a String> {
    variant.options.iter().find(|option| option.name == attribute.name).map(|option| &option.label)
}

fn is_open(variant: &Variant, attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| label(variant, attribute).is_none())
}

/// The new variants' ids carry their choices, as in `23?Size=Large`, which is what the widget sends to the cart.
fn expand(product: &mut Product, attributes: &[Attribute], all: &mut ProductCollector) {
    let (variations, sales) = (std::mem::take(&mut product.variants), std::mem::take(&mut product.sales));
    let fixed = variations.iter().filter(|variant| !is_open(variant, attributes));
    let mut taken: HashSet<Vec<_>> =
        fixed.map(|variant| attributes.iter().filter_map(|of| label(variant, of).cloned()).collect()).collect();
    for variation in &variations {
        let sale = sales.iter().find(|sale| sale.variant_id == variation.id);
        for chosen in combinations(variation, attributes) {
            if is_open(variation, attributes) && !taken.insert(chosen.iter().map(|label| (*label).clone()).collect()) {
                continue;
            }
            let pairs = || attributes.iter().zip(&chosen);
            let open = pairs().filter(|(attribute, _)| label(variation, attribute).is_none());
            let query = Serializer::new(String::new()).extend_pairs(open.map(|(of, label)| (&of.name, label))).finish();
            let id = if query.is_empty() { variation.id.clone() } else { format!("{}?{query}", variation.id) };
            let option =
                |(of, label): (&Attribute, &&String)| OptionValue { name: of.name.clone(), label: (*label).clone() };
            let options: Vec<_> = pairs().map(option).collect();
            let variant = Variant { id, title: labels(&options), options, ..variation.clone() };
            if !all.has_room_for(&variant) {
                return;
            }
            product.sales.extend(sale.map(|sale| Sale { variant_id: variant.id.clone(), ..sale.clone() }));
            product.variants.push(variant);
        }
    }
}

/// Each set of labels that a variation stands for, in the order of `attributes`.
fn combinations<'a>(variation: &'a Variant, attributes: &'a [Attribute]) -> Vec<Vec<&'a String>> {
    attributes.iter().fold(vec![Vec::new()], |earlier, attribute| {
        let any = || attribute.terms.iter().map(|(label, _)| label).collect();
        let choices: Vec<_> = label(variation, attribute).map_or_else(any, |label| vec![label]);
        earlier.iter().flat_map(|start| choices.iter().map(move |label| [start, &[*label][..]].concat())).collect()
    })
}

/// The slug that WordPress gives a name, unless it has accents or the merchant chose another.
pub fn slug(name: &str) -> String {
    let kept: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric() || " -._/".contains(*c)).collect();
    let words = kept.split([' ', '-', '.', '/']).filter(|word| !word.is_empty());
    let encode = |word| utf8_percent_encode(word, NON_ALPHANUMERIC).to_string().to_lowercase().replace("%5f", "_");
    words.map(encode).collect::<Vec<_>>().join("-")
}
