//! What the chat sells: the figures, the orders that shops report, and the exports.

mod exports;
mod orders;
mod shopify;
mod week;

use aisle_common::{clock::now, signature};
use jiff::Timestamp;
use serde_json::{Value, json};

use crate::support::{Member, Shopper, TestApp, outfitters};

const HOUR: i64 = 3_600_000;
const DAY: i64 = 24 * HOUR;

fn variant_id(handle: &str) -> String {
    outfitters().products.into_iter().find(|product| product.id == handle).unwrap().variants.remove(0).id
}

fn written(time: i64) -> String {
    Timestamp::from_millisecond(time).unwrap().to_string()
}

/// Taps "Add to cart" on a product, and answers as a cart that took it or refused it.
async fn add(shopper: &Shopper, handle: &str, is_taken: bool) {
    let (id, price) = (variant_id(handle), json!({ "amount": 100, "currency": "USD" }));
    let mut message = shopper.message("Please add it.");
    let data = json!({ "product_id": handle, "variant_id": id });
    message["parts"].as_array_mut().unwrap().push(json!({ "type": "data-add_to_cart_request", "data": data }));
    let asked = shopper.send(json!([message])).await;
    let line = json!({ "variant_id": id, "title": handle, "quantity": 1, "price": price });
    let problems = Vec::from_iter((!is_taken).then(|| json!({ "variant_id": id, "message": "No more." })));
    shopper.answer(&asked, json!({ "lines": [line], "total": price, "problems": problems })).await;
}

/// Makes a conversation that has not been counted yet look as if it took place at `time`.
async fn backdate(shopper: &Shopper, time: i64) {
    let sql = format!("UPDATE conversations SET created_at = {time}, updated_at = {time} WHERE id = '{}'", shopper.id);
    shopper.app.database.run(&sql).await;
}

/// An order in dollars, with one of each product at its price.
fn order(id: &str, shopper: &Shopper, time: i64, total: &str, lines: &[(&str, &str)]) -> Value {
    let line =
        |(handle, total): &(&str, &str)| json!({ "variant_id": variant_id(handle), "quantity": 1, "total": total });
    json!({
        "id": id, "conversation_id": shopper.id, "created_at": written(time), "updated_at": written(time),
        "currency": "USD", "total": total, "lines": Vec::from_iter(lines.iter().map(line)),
    })
}

fn changed(order: &Value, changes: Value) -> Value {
    let mut order = order.clone();
    order.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    order
}

/// A shop's server, and its owner.
struct Shop {
    owner: Member,
    key: String,
}

impl Shop {
    async fn of(app: &TestApp) -> Self {
        let owner = app.owner().await;
        Self { key: owner.post("shop-key", json!({})).await.ok()["key"].as_str().unwrap().to_owned(), owner }
    }

    fn signer(&self, order: &Value) -> Member {
        let signed = signature::sign(&self.key, order.to_string().as_bytes(), now());
        self.owner.app.stranger().with(signature::HEADER, &signed)
    }

    /// Whether the order counts.
    async fn report(&self, order: &Value) -> bool {
        self.signer(order).post("orders", order.clone()).await.ok()["counted"].as_bool().unwrap()
    }
}

/// The orders, revenue, items and chat revenue of the last 7 days, and of tomorrow in case midnight passes.
async fn sales(owner: &Member) -> Value {
    let (from, to) = (aisle_common::clock::day(now() - 7 * DAY), aisle_common::clock::day(now() + DAY));
    let totals = owner.get(&format!("insights?from={from}&to={to}")).await.ok()["totals"].take();
    json!([totals["orders"], totals["revenue"], totals["chat_items"], totals["chat_revenue"]])
}
