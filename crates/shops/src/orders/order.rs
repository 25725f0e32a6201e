//! An order, as a shopper is shown it. It has no field for a name, an address or a payment.

use aisle_common::text::clip;
use serde::{Deserialize, Serialize};
use url::Url;

const MAX_TEXT_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// As the shop shows it, such as "#1042".
    pub number: String,
    /// In the shop's time zone, as "2027-01-03".
    pub placed_on: String,
    pub status: Status,
    pub items: Vec<Item>,
    pub tracking: Vec<Parcel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    AwaitingPayment,
    PaymentFailed,
    OnHold,
    Preparing,
    PartlyShipped,
    Shipped,
    Delivered,
    /// The shop has finished with it, and does not say whether anything was sent.
    Completed,
    Cancelled,
    Refunded,
    /// One that the shop has added, by the shop's name for it.
    Other(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub title: String,
    /// Some shops sell by the metre.
    pub quantity: f64,
}

/// Any field may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Parcel {
    pub carrier: String,
    pub number: String,
    pub url: String,
}

impl Parcel {
    /// Keeps the link only if it is on the web. `None` if there is then nothing to follow.
    pub(super) fn checked(carrier: &str, number: &str, url: &str) -> Option<Self> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let parcel =
            Self { carrier: line(carrier), number: line(number), url: url.map(String::from).unwrap_or_default() };
        (!parcel.number.is_empty() || !parcel.url.is_empty()).then_some(parcel)
    }
}

/// An order, with what tells whose it is.
pub(super) struct Found {
    pub order: Order,
    /// Shopify's confirmation number, which its thank-you page shows in place of the order's.
    pub other_number: String,
    pub email: String,
    pub customer_id: Option<u64>,
}

pub(super) fn line(text: &str) -> String {
    clip(text.trim(), MAX_TEXT_CHARS).to_owned()
}
