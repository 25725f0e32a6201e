//! Which cart the page has.

use wasm_bindgen::JsValue;

use crate::browser::{find, get, global, wordpress};
use crate::host::element::Element;

pub const ADD_HANDLER: &str = "cartHandler";
pub const CHANGE_HANDLER: &str = "cartChangeHandler";

#[derive(Clone, Copy, PartialEq)]
pub enum Adapter {
    /// The element has a `cartHandler`.
    Handler,
    Shopify,
    WooCommerce,
}

impl Adapter {
    pub fn find(element: &Element) -> Option<Self> {
        if element.is("cart", "none") {
            return None;
        }
        get(&element.node, ADD_HANDLER).is_function().then_some(Self::Handler).or_else(|| Self::platform(element))
    }

    /// The platform that the element names, else the one that runs the page.
    pub fn platform(element: &Element) -> Option<Self> {
        let named = [Self::Shopify, Self::WooCommerce].into_iter().find(|platform| element.is("cart", platform.name()));
        named
            .or_else(|| global("Shopify.routes.root").is_string().then_some(Self::Shopify))
            .or_else(|| has_woocommerce().then_some(Self::WooCommerce))
    }

    /// As a message's metadata names it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Handler => "custom",
            Self::Shopify => "shopify",
            Self::WooCommerce => "woocommerce",
        }
    }

    /// The currency that the page shows, where the platform says.
    pub fn currency(self) -> Option<String> {
        let currency = match self {
            Self::Handler => JsValue::UNDEFINED,
            Self::Shopify => global("Shopify.currency.active"),
            Self::WooCommerce => global("wcSettings.currency.code"),
        };
        currency.as_string()
    }

    pub fn can_change(element: &Element) -> bool {
        Self::find(element)
            .is_some_and(|adapter| adapter != Self::Handler || get(&element.node, CHANGE_HANDLER).is_function())
    }
}

fn has_woocommerce() -> bool {
    find(&global("document"), ".woocommerce-js,.woocommerce-no-js").is_truthy()
}

/// The Store API's cart, if the page is WooCommerce's. Its answer also names the signed-in user.
pub fn woocommerce_cart_address() -> Option<String> {
    has_woocommerce().then(|| wordpress::rest_address("wc/store/v1/cart"))
}
