//! The entry point of the module for Shopify and WooCommerce. It shares no memory with the widget, so what passes
//! between them is JavaScript values.

mod html;
mod http;
mod listings;
mod platform;
mod reading;
mod shopify;
mod tagging;
mod themes;
mod woocommerce;
mod writing;

use std::rc::Rc;

use aisle_js::{get_number, get_text, invoke, items};
use aisle_protocol::Json;
use aisle_protocol::cart::VariantQuantity;
use js_sys::{JSON, Promise};
use wasm_bindgen::prelude::*;

use self::listings::{Listings, Lookup};
use self::platform::Platform;
use self::writing::Job;

/// One conversation's dealings with the shop.
#[wasm_bindgen]
pub struct Shop {
    listings: Rc<Listings>,
}

/// `show_listings` is called with a `Map` of all that is known, each time that the shop has said more.
#[wasm_bindgen]
pub fn start(platform: &str, show_listings: JsValue) -> Shop {
    let platform: &Platform =
        if platform == shopify::PLATFORM.name { &shopify::PLATFORM } else { &woocommerce::PLATFORM };
    Shop { listings: Rc::new(Listings::new(platform, show_listings)) }
}

#[wasm_bindgen]
impl Shop {
    /// Makes the writes and resolves to the cart. `may_write(variant_id, held)` is asked before each.
    pub fn run(&self, is_change: bool, lines: &JsValue, interrupted: &JsValue, may_write: JsValue) -> Promise {
        let (job, listings) =
            (Job { is_change, lines: quantities(lines), interrupted: quantities(interrupted) }, self.listings.clone());
        wasm_bindgen_futures::future_to_promise(async move {
            let may_write =
                |id: &str, held: u32| invoke(&may_write, "call", &[JsValue::NULL, id.into(), held.into()]).is_truthy();
            let cart = listings.platform.run(&job, &may_write).await;
            listings.look_up_again(&job.lines);
            JSON::parse(Json::of(&cart?).as_str())
        })
    }

    /// Marks a Shopify cart as this conversation's.
    pub fn tag(&self, conversation_id: String) {
        tagging::tag_cart(conversation_id);
    }

    /// Asks about `cards`, each a card's payload or a variant's id. With no cards, it asks about those last shown.
    pub fn check(&self, cards: &JsValue, is_pages_cart: bool) {
        let mut lookups = Vec::new();
        items(cards).iter().for_each(|card| Lookup::read(card, is_pages_cart, &mut lookups));
        self.listings.look_up(if lookups.is_empty() { self.listings.recent() } else { lookups });
    }
}

fn quantities(lines: &JsValue) -> Vec<VariantQuantity> {
    let read = |line| VariantQuantity {
        variant_id: get_text(line, "variant_id"),
        quantity: get_number(line, "quantity") as u32,
    };
    items(lines).iter().map(read).collect()
}

fn main() {}
