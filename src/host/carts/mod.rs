//! The shopper's own cart, on whichever platform the page runs.

mod html;
mod http;
mod platform;
mod shopify;
mod themes;
mod woocommerce;

use aisle_protocol::Json;
use aisle_protocol::cart::{Cart, CartUpdate};
use wasm_bindgen::JsValue;

use self::platform::Platform;
use super::element::Element;
use crate::browser::{call, describe, from_js, get, resolve, to_js};

pub enum Adapter {
    /// The element, which has a `cartHandler`.
    Handler(JsValue),
    Platform(&'static Platform),
}

impl Adapter {
    pub fn find(element: &Element) -> Option<Self> {
        if element.is("cart", "none") {
            return None;
        }
        if get(&element.node, "cartHandler").is_function() {
            return Some(Self::Handler(element.node.clone().into()));
        }
        let platforms = [&shopify::PLATFORM, &woocommerce::PLATFORM];
        let named = platforms.iter().find(|platform| element.is("cart", platform.name));
        named.or_else(|| platforms.iter().find(|platform| (platform.runs_page)())).copied().map(Self::Platform)
    }

    /// As a message's metadata names it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Handler(_) => "custom",
            Self::Platform(platform) => platform.name,
        }
    }

    /// The currency that the page shows, where the platform says.
    pub fn currency(&self) -> Option<String> {
        match self {
            Self::Handler(_) => None,
            Self::Platform(platform) => platform.currency(),
        }
    }

    /// Adds the lines once, and reads the cart.
    pub async fn update(&self, update: &CartUpdate) -> Result<Cart, String> {
        match self {
            Self::Handler(element) => {
                let answer = async { resolve(call(element, "cartHandler", &[to_js(&Json::of(update))])?).await };
                let cart = from_js(&answer.await.map_err(|error| describe(&error))?).and_then(|json| json.read());
                cart.map_err(|invalid| format!("cartHandler did not return a cart: {invalid}."))
            }
            Self::Platform(platform) => platform.update(&update.lines).await,
        }
    }
}

/// The Store API's cart, if the page is WooCommerce's. Its answer also names the signed-in user.
pub fn woocommerce_cart_address() -> Option<String> {
    let platform = &woocommerce::PLATFORM;
    (platform.runs_page)().then(|| (platform.address)(platform.read_route))
}
