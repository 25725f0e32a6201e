//! WooCommerce's orders, through the plugin.

use aisle_api::shops::WordPress;
use aisle_common::{clock::now, signature};
use aisle_outbound::Outbound;
use anyhow::{Context, Result, ensure};
use html_escape::decode_html_entities;
use reqwest::{Method, header::CONTENT_TYPE};
use serde::Deserialize;
use serde_json::json;

use super::{Found, Item, Order, Parcel, Query, RECENT_ORDERS, Status, order::line, send};
use crate::plugin::rest_address;

#[derive(Deserialize)]
struct Answer {
    orders: Vec<WooOrder>,
}

#[derive(Deserialize)]
struct WooOrder {
    number: String,
    email: String,
    customer_id: u64,
    placed_on: String,
    status: String,
    status_name: String,
    /// Empty unless the shop uses WooCommerce's fulfillments.
    fulfillment: String,
    items: Vec<Item>,
    tracking: Vec<Parcel>,
}

pub(super) async fn find(outbound: &Outbound, shop: &WordPress, key: &str, query: Query<'_>) -> Result<Vec<Found>> {
    let body = match query {
        Query::Number(number) => json!({ "number": number }),
        Query::Customer(id) => json!({ "customer_id": id, "limit": RECENT_ORDERS }),
    };
    let body = body.to_string();
    let request = outbound.request(Method::POST, &rest_address(&shop.home.parse()?, "aisle-chat/v1/orders"))?;
    let request = request.header(signature::HEADER, signature::sign(key, body.as_bytes(), now()));
    let (status, answer) = send(request.header(CONTENT_TYPE, "application/json").body(body)).await?;
    ensure!(status.is_success(), "the plugin at {} answered {status}", shop.home);
    // Other plugins can print a warning or a byte order mark first.
    let answer = String::from_utf8_lossy(&answer);
    let start = answer.find(r#"{"orders":"#).unwrap_or_default();
    let Answer { mut orders } =
        serde_json::from_str(&answer[start..]).ok().context("the plugin's answer is unreadable")?;
    if let Query::Customer(id) = query {
        orders.retain(|order| order.customer_id == id);
    }
    Ok(orders.into_iter().filter_map(convert).collect())
}

fn convert(woo: WooOrder) -> Option<Found> {
    let parcel = |parcel: &Parcel| Parcel::checked(&parcel.carrier, &parcel.number, &parcel.url);
    let tracking = Vec::from_iter(woo.tracking.iter().filter_map(parcel));
    let status = match (woo.status.as_str(), woo.fulfillment.as_str()) {
        ("auto-draft" | "checkout-draft" | "draft" | "trash", _) => return None,
        ("pending", _) => Status::AwaitingPayment,
        ("failed", _) => Status::PaymentFailed,
        ("on-hold", _) => Status::OnHold,
        ("cancelled", _) => Status::Cancelled,
        ("refunded", _) => Status::Refunded,
        ("processing" | "completed", "fulfilled") => Status::Shipped,
        ("processing", "partially_fulfilled") => Status::PartlyShipped,
        ("processing", _) => Status::Preparing,
        ("completed", _) if tracking.is_empty() => Status::Completed,
        ("completed", _) => Status::Shipped,
        _ => Status::Other(line(&woo.status_name)),
    };
    let items = woo.items.into_iter().map(|item| Item { title: line(&decode_html_entities(&item.title)), ..item });
    let number = format!("#{}", line(woo.number.trim_start_matches('#')));
    let order = Order { number, placed_on: woo.placed_on, status, items: items.collect(), tracking };
    Some(Found { order, other_number: String::new(), email: woo.email, customer_id: Some(woo.customer_id) })
}
