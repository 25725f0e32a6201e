//! What the shop says of the products on cards, and when it was last asked.

use std::cell::RefCell;
use std::rc::Rc;

use aisle_js::{construct, describe, get, get_text, invoke, items, object, set};
use aisle_protocol::Money;
use aisle_protocol::cart::VariantQuantity;
use js_sys::Date;
use wasm_bindgen::JsValue;

use crate::platform::Platform;

const LISTINGS_LAST_MS: f64 = 60_000.0;
/// So many of the products last shown are looked up again when the shopper comes back.
const RECENT_PRODUCTS: usize = 12;
/// A card shows no more products than this.
const MAX_OFFERS: usize = 24;

/// A product to ask the shop about.
#[derive(Clone, Default, PartialEq)]
pub struct Lookup {
    pub product_id: String,
    pub title: String,
    pub url: String,
    /// Each one's id and title.
    pub variants: Vec<(String, String)>,
    /// Its ids are meant for this shop's cart. Otherwise they could be anything, and names must match.
    pub has_cart_ids: bool,
}

impl Lookup {
    /// Adds the products of a card's payload, or a variant of which only the id is known.
    pub fn read(card: &JsValue, is_pages_cart: bool, lookups: &mut Vec<Self>) {
        if let Some(id) = card.as_string() {
            return lookups.push(Self {
                variants: vec![(id, String::new())],
                has_cart_ids: is_pages_cart,
                ..Self::default()
            });
        }
        let offers = if get(card, "product").is_object() { vec![card.clone()] } else { items(&get(card, "items")) };
        for offer in offers.iter().take(MAX_OFFERS) {
            let product = get(offer, "product");
            let variant = |variant: &JsValue| (describe(&get(variant, "id")), get_text(variant, "title"));
            lookups.push(Self {
                product_id: describe(&get(&product, "id")),
                title: get_text(&product, "title"),
                url: get(&product, "url").as_string().unwrap_or_else(|| get_text(&product, "variants.0.url")),
                variants: items(&get(&product, "variants")).iter().map(variant).collect(),
                has_cart_ids: is_pages_cart && get(offer, "can_add_to_cart") != false,
            });
        }
    }
}

/// A variant as the shop lists it. The widget's `listing.rs` reads these fields.
pub struct Listing {
    pub price: Money,
    pub list_price: Money,
    pub in_stock: bool,
    pub on_backorder: bool,
    pub title: JsValue,
    pub image: JsValue,
    pub url: JsValue,
}

pub struct Listings {
    pub platform: &'static Platform,
    /// The products looked up, and when, oldest first.
    looked_up: RefCell<Vec<(Lookup, f64)>>,
    /// A `Map`, by a product's id and a variant's on two lines. The first line is empty for any product.
    known: JsValue,
    show: JsValue,
}

impl Listings {
    pub fn new(platform: &'static Platform, show: JsValue) -> Self {
        Self { platform, looked_up: RefCell::default(), known: construct("Map", &[]).unwrap_or_default(), show }
    }

    pub fn recent(&self) -> Vec<Lookup> {
        self.looked_up.borrow().iter().rev().take(RECENT_PRODUCTS).map(|(lookup, _)| lookup.clone()).collect()
    }

    pub fn look_up(self: &Rc<Self>, mut lookups: Vec<Lookup>) {
        let mut looked_up = self.looked_up.borrow_mut();
        lookups.retain(|lookup| {
            let is_due =
                !looked_up.iter().any(|(earlier, time)| earlier == lookup && Date::now() < time + LISTINGS_LAST_MS);
            if is_due {
                looked_up.retain(|(earlier, _)| earlier != lookup);
                looked_up.push((lookup.clone(), Date::now()));
            }
            is_due
        });
        (self.platform.look_up)(lookups, self.clone());
    }

    /// The cart may just have refused these, or named another price.
    pub fn look_up_again(self: &Rc<Self>, lines: &[VariantQuantity]) {
        let mut due = Vec::new();
        for (lookup, time) in self.looked_up.borrow_mut().iter_mut() {
            if lookup.variants.iter().any(|(id, _)| lines.iter().any(|line| line.variant_id == *id)) {
                *time = 0.0;
                due.push(lookup.clone());
            }
        }
        self.look_up(due);
    }

    /// `None` says that the shop does not have the variant.
    pub fn note(&self, lookup: &Lookup, variant_id: &str, listing: Option<Listing>) {
        let entry = object(&[]);
        if let Some(Listing { price, list_price, in_stock, on_backorder, title, image, url }) = listing {
            if !price.is_valid() {
                return;
            }
            let fields = [
                ("currency", price.currency.into()),
                ("price", (price.amount as f64).into()),
                ("list_price", (list_price.amount as f64).into()),
                ("in_stock", in_stock.into()),
                ("on_backorder", on_backorder.into()),
                ("title", title),
                ("image", image),
                ("url", url),
            ];
            fields.iter().for_each(|(name, value)| set(&entry, name, value));
        }
        for product_id in [lookup.product_id.as_str(), ""] {
            invoke(&self.known, "set", &[format!("{product_id}\n{variant_id}").into(), entry.clone()]);
        }
    }

    /// Passes what has been noted to the widget.
    pub fn show(&self) {
        invoke(&self.show, "call", &[JsValue::NULL, self.known.clone()]);
    }
}
