//! What the widget posts.

use serde::{Deserialize, Serialize};

use crate::Message;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ChatRequest {
    /// The conversation's id.
    pub id: String,
    /// The AI SDK's UI messages.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<serde_json::Value>"))]
    pub messages: Vec<Message>,
    /// "submit-message" or "regenerate-message".
    #[serde(default)]
    pub trigger: String,
    /// The assistant message that this request continues.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message_id: Option<String>,
    /// The conversation's secret, since ids end up in logs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

/// A user message's `data-add_to_cart_request` part. It proves a request, never a cart change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddToCartRequest {
    pub product_id: String,
    pub variant_id: String,
    /// Present when the product has several variants.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant_label: Option<String>,
}

/// A user message's `metadata`: what the widget found on the page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Metadata {
    #[serde(default)]
    pub locale: String,
    /// "shopify", "woocommerce" or "custom"; absent when the page has no cart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cart: Option<String>,
    /// True when `change_cart` can run on this page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub can_change_cart: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<String>,
    /// The variants that the shopper has picked on cards, one for each product.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chosen_variants: Vec<String>,
    /// Only with the `page-signal` attribute, and only on a public page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Page>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Page {
    pub url: String,
    pub title: String,
}
