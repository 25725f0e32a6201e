//! The body of the signed route through which any shop reports an order.

use aisle_api::{Problem, at_most, insights::currency_code, line, within};
use serde::Deserialize;
use serde_json::Value;

use super::{
    Order, OrderLine,
    amounts::{MAX_QUANTITY, amount, time},
};

const MAX_LINES: usize = 1000;
const MAX_ID_LENGTH: usize = 500;

#[derive(Deserialize)]
struct Reported {
    id: Value,
    conversation_id: Option<String>,
    created_at: String,
    updated_at: String,
    #[serde(default)]
    cancelled: bool,
    #[serde(default)]
    test: bool,
    currency: String,
    total: String,
    refunded: Option<String>,
    #[serde(default)]
    lines: Vec<ReportedLine>,
}

#[derive(Deserialize)]
struct ReportedLine {
    variant_id: Value,
    quantity: i64,
    total: String,
    #[serde(default)]
    refunded_quantity: i64,
    refunded: Option<String>,
}

/// An id may be a text or a number.
fn read_id(field: &str, id: Value) -> Result<String, Problem> {
    let mut id = match id {
        Value::String(text) => text,
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    line(field, &mut id, MAX_ID_LENGTH).map(|()| id)
}

pub fn read(body: &[u8]) -> Result<Order, Problem> {
    let mut order: Reported =
        serde_json::from_slice(body).map_err(|why| Problem::new("body", format!("The body is invalid: {why}.")))?;
    currency_code(&mut order.currency)?;
    at_most("lines", order.lines.len(), MAX_LINES)?;
    let currency = order.currency;
    let mut lines = Vec::new();
    for (index, line) in order.lines.into_iter().enumerate() {
        let field = |name| format!("lines[{index}].{name}");
        within(&field("quantity"), line.quantity, 0..=MAX_QUANTITY)?;
        within(&field("refunded_quantity"), line.refunded_quantity, 0..=line.quantity)?;
        lines.push(OrderLine {
            variant_id: read_id(&field("variant_id"), line.variant_id)?,
            quantity: line.quantity,
            total: amount(&field("total"), &line.total, &currency)?,
            refunded_quantity: line.refunded_quantity,
            refunded: amount(&field("refunded"), line.refunded.as_deref().unwrap_or("0"), &currency)?,
            id: String::new(),
        });
    }
    Ok(Order {
        id: read_id("id", order.id)?,
        conversation_id: order.conversation_id.unwrap_or_default(),
        created_at: time("created_at", &order.created_at)?,
        updated_at: time("updated_at", &order.updated_at)?,
        is_cancelled: order.cancelled,
        is_test: order.test,
        total: amount("total", &order.total, &currency)?,
        refunded: amount("refunded", order.refunded.as_deref().unwrap_or("0"), &currency)?,
        currency,
        lines,
        presented_total: None,
    })
}
