//! One reading of a platform's cart.

use aisle_protocol::Money;
use aisle_protocol::cart::{Cart, split_id};
use wasm_bindgen::JsValue;

use crate::http::Client;
use crate::platform::Platform;
use aisle_js::{get, get_text, items};

pub struct Reading {
    pub cart: Cart,
    /// As the platform sent it. Its items are in the order of the cart's lines.
    pub answer: JsValue,
}

impl Reading {
    pub async fn take(platform: &Platform, client: &mut Client) -> Result<Self, String> {
        let answer = client.read_cart(&(platform.address)(platform.read_route)).await?;
        let total = Money { amount: 0, currency: String::new() };
        let mut cart = Cart { lines: Vec::new(), total, checkout_url: (platform.checkout_url)(), problems: Vec::new() };
        for item in &items(&get(&answer, "items")) {
            let mut line = (platform.line)(item, &answer);
            // A discount or an engraving can split a variant over several lines, and a change must name one.
            if cart.lines.iter().any(|earlier| earlier.variant_id == line.variant_id) {
                line.variant_id += if line.variant_id.contains('?') { "&line=" } else { "?line=" };
                line.variant_id += &get_text(item, "key");
            }
            cart.lines.push(line);
        }
        cart.total = (platform.total)(&answer, cart.sum_of_lines());
        Ok(Self { cart, answer })
    }

    /// How many the cart has of a variant, over all its lines.
    pub fn held(&self, variant_id: &str) -> u32 {
        let id = split_id(variant_id).0;
        self.cart.lines.iter().filter(|line| line.is_of(id)).map(|line| line.quantity).sum()
    }

    /// The position of the line that `variant_id` names.
    pub fn position(&self, variant_id: &str) -> Option<usize> {
        let named = self.cart.line(variant_id)?;
        self.cart.lines.iter().position(|line| line.variant_id == named.variant_id)
    }

    pub fn key(&self, position: usize) -> JsValue {
        get(&self.answer, &format!("items.{position}.key"))
    }
}
