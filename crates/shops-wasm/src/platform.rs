//! Where Shopify and WooCommerce differ.

use std::rc::Rc;

use aisle_protocol::Money;
use aisle_protocol::cart::{CartLine, VariantQuantity};
use wasm_bindgen::JsValue;

use crate::listings::{Listings, Lookup};

pub struct Platform {
    pub name: &'static str,
    /// A route's address.
    pub address: fn(&str) -> String,
    pub read_route: &'static str,
    pub add_route: &'static str,
    /// Completes an id and a quantity, given the id's query.
    pub add_body: fn(line: JsValue, query: &str) -> JsValue,
    /// The page's own way to add, if it has one. It takes all the lines, redraws the theme, and gives a promise.
    pub page_action: fn() -> Option<PageAction>,
    pub change_route: &'static str,
    pub remove_route: &'static str,
    /// The field that holds an item's key in a change.
    pub key_field: &'static str,
    /// The shop's own words, from the answer to a write. Empty if it had nothing to object.
    pub complaint: fn(&JsValue) -> String,
    pub line: fn(item: &JsValue, cart: &JsValue) -> CartLine,
    /// What the items come to after discounts, given their sum in the minor unit.
    pub total: fn(cart: &JsValue, sum: i64) -> Money,
    pub checkout_url: fn() -> Option<String>,
    pub redraw_theme: fn(cart: &JsValue),
    /// Asks the shop about products, and shows its answers as they come.
    pub look_up: fn(Vec<Lookup>, Rc<Listings>),
}

pub type PageAction = fn(&[VariantQuantity]) -> JsValue;

/// Both platforms' ids are numbers. WooCommerce would read "12-blue" as product 12.
pub fn is_number(id: &str) -> bool {
    !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit())
}

/// An amount that has `decimals` decimals, in its currency's ISO minor unit.
pub fn money(amount: f64, decimals: u32, currency: String) -> Money {
    let power = |exponent| f64::from(10_u32.saturating_pow(exponent));
    Money { amount: (amount * power(Money::decimals(&currency)) / power(decimals) + 0.5) as i64, currency }
}
