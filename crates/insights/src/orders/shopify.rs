//! Shopify's order and refund webhooks. Only amounts, ids and the cart's attribute are read from them.

use aisle_api::{Problem, insights::currency_code};
use aisle_catalog::Catalog;
use aisle_store::Count;
use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use sha2::Sha256;

use super::{
    Order, OrderLine, Refund, Refunds,
    amounts::{MAX_QUANTITY, amount, time},
};
use crate::Insights;

/// The name of the site's secret that Shopify signs with.
pub const KEY_NAME: &str = "shopify:webhooks";
pub const SIGNATURE_HEADER: &str = "x-shopify-hmac-sha256";
pub const TOPIC_HEADER: &str = "x-shopify-topic";

/// The topics whose body is a whole order.
const ORDER_TOPICS: [&str; 6] = [
    "orders/create",
    "orders/paid",
    "orders/updated",
    "orders/cancelled",
    "orders/fulfilled",
    "orders/partially_fulfilled",
];

pub fn is_signed(key: &str, body: &[u8], signature: &str) -> bool {
    let (Ok(mac), Ok(digest)) = (Hmac::<Sha256>::new_from_slice(key.as_bytes()), BASE64_STANDARD.decode(signature))
    else {
        return false;
    };
    mac.chain_update(body).verify_slice(&digest).is_ok()
}

impl Insights<'_> {
    /// Takes a webhook whose signature was checked, and returns whether its order now counts.
    pub async fn record_webhook(self, catalog: &Catalog, topic: &str, body: &[u8]) -> Result<Result<bool, Problem>> {
        let Ok(body) = serde_json::from_slice::<Value>(body) else {
            return Ok(Err(Problem::new("body", "The body is not JSON. Choose JSON as the webhook's format.")));
        };
        Ok(match topic {
            "refunds/create" => match read_refunds(std::slice::from_ref(&body)) {
                Ok(refunds) => Ok(self.record_refunds(&order_id(&body["order_id"]), refunds).await?),
                Err(problem) => Err(problem),
            },
            _ if ORDER_TOPICS.contains(&topic) => match (read_order(&body), read_refunds(list(&body["refunds"]))) {
                (Ok(order), Ok(refunds)) => Ok(self.record_with_refunds(catalog, order, refunds).await?),
                (Err(problem), _) | (_, Err(problem)) => Err(problem),
            },
            _ => Ok(false),
        })
    }
}

/// Ids and amounts come as texts or as numbers.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn quantity(holder: &Value) -> i64 {
    holder["quantity"].as_i64().unwrap_or(0).clamp(0, MAX_QUANTITY)
}

fn order_id(id: &Value) -> String {
    format!("shopify {}", text(id))
}

/// A field in the shop's currency, which Shopify gives both plainly and in a set.
fn shop_amount(holder: &Value, field: &str, currency: &str) -> Result<Option<i64>, Problem> {
    let given = [&holder[format!("{field}_set")]["shop_money"]["amount"], &holder[field]];
    given.into_iter().find(|value| !value.is_null()).map(|value| amount(field, &text(value), currency)).transpose()
}

fn sum(holders: &Value, field: &str, currency: &str) -> Result<i64, Problem> {
    let mut amounts = list(holders).iter().map(|holder| shop_amount(holder, field, currency));
    amounts.try_fold(0_i64, |sum, amount| Ok(sum.saturating_add(amount?.unwrap_or(0))))
}

fn read_order(order: &Value) -> Result<Order, Problem> {
    let totals = &order["total_price_set"];
    let code = Some(&totals["shop_money"]["currency_code"]).filter(|code| code.is_string());
    let mut currency = text(code.unwrap_or(&order["currency"]));
    currency_code(&mut currency)?;
    let total = shop_amount(order, "total_price", &currency)?;
    let total = total.ok_or_else(|| Problem::new("body", "The order has no total_price.").at("total_price"))?;
    let current = match order["financial_status"] == "refunded" {
        true => 0,
        false => shop_amount(order, "current_total_price", &currency)?.unwrap_or(total),
    };
    let (presented, presented_in) = (&totals["presentment_money"], text(&totals["presentment_money"]["currency_code"]));
    let is_converted = !presented_in.is_empty() && presented_in != currency;
    let presented_total = is_converted.then(|| amount("total_price_set", &text(&presented["amount"]), &presented_in));
    let mut lines = Vec::new();
    for line in list(&order["line_items"]) {
        let price = shop_amount(line, "price", &currency)?.unwrap_or(0).saturating_mul(quantity(line));
        let discount = sum(&line["discount_allocations"], "amount", &currency)?;
        let tax = if order["taxes_included"] == true { 0 } else { sum(&line["tax_lines"], "price", &currency)? };
        let current_quantity = line["current_quantity"].as_i64().unwrap_or(MAX_QUANTITY).clamp(0, quantity(line));
        lines.push(OrderLine {
            variant_id: text(&line["variant_id"]),
            quantity: quantity(line),
            total: (price - discount).saturating_add(tax).max(0),
            refunded_quantity: quantity(line) - current_quantity,
            refunded: 0,
            id: Count::cause_from(&text(&line["id"])),
        });
    }
    let tag = list(&order["note_attributes"]).iter().find(|tag| tag["name"] == aisle_protocol::cart::SHOPIFY_ATTRIBUTE);
    Ok(Order {
        id: order_id(&order["id"]),
        conversation_id: tag.map(|tag| text(&tag["value"])).unwrap_or_default(),
        created_at: time("created_at", &text(&order["created_at"]))?,
        updated_at: time("updated_at", &text(&order["updated_at"]))?,
        is_cancelled: order["cancelled_at"].is_string() || order["financial_status"] == "voided",
        is_test: order["test"] == true,
        currency,
        total,
        refunded: (total - current).max(0),
        lines,
        presented_total: presented_total.transpose()?,
    })
}

/// A refund has no total of its own: its transactions have the amounts, in the shopper's currency.
fn read_refunds(refunds: &[Value]) -> Result<Refunds, Problem> {
    let mut all = Refunds::new();
    for given in refunds {
        let mut refund = Refund::default();
        for payment in list(&given["transactions"]).iter().filter(|payment| payment["kind"] == "refund") {
            if payment["status"] != "failure" && payment["status"] != "error" {
                refund.currency = text(&payment["currency"]);
                let paid = amount("amount", &text(&payment["amount"]), &refund.currency)?;
                refund.amount = refund.amount.saturating_add(paid);
            }
        }
        for line in list(&given["refund_line_items"]) {
            *refund.quantities.entry(Count::cause_from(&text(&line["line_item_id"]))).or_default() += quantity(line);
        }
        all.insert(Count::cause_from(&text(&given["id"])), refund);
    }
    Ok(all)
}
