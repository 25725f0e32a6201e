//! What the shop itself says of a variant now, to this shopper. It overrules a card's payload.

use aisle_protocol::Money;
use wasm_bindgen::JsValue;

use crate::browser::{get, get_number};

#[derive(Clone, Copy, PartialEq)]
pub enum Stock {
    Available,
    Backorder,
    SoldOut,
    /// The shop no longer lists it, or never made it.
    NotAvailable,
}

impl Stock {
    pub fn can_be_bought(self) -> bool {
        matches!(self, Self::Available | Self::Backorder)
    }
}

/// A `Listing` of `crates/shops-wasm`. It is `undefined` until the shop has answered, and empty if it has no such variant.
pub struct Listing(pub JsValue);

impl Listing {
    pub fn stock(&self) -> Option<Stock> {
        self.0.is_object().then(|| match get(&self.0, "in_stock").as_bool() {
            Some(true) if get(&self.0, "on_backorder").is_truthy() => Stock::Backorder,
            Some(true) => Stock::Available,
            Some(false) => Stock::SoldOut,
            None => Stock::NotAvailable,
        })
    }

    /// "price" or "list_price".
    pub fn money(&self, field: &str) -> Option<Money> {
        Some(Money { currency: self.text("currency")?, amount: get_number(&self.0, field) as i64 })
    }

    /// "title", "image" or "url".
    pub fn text(&self, field: &str) -> Option<String> {
        get(&self.0, field).as_string()
    }
}
