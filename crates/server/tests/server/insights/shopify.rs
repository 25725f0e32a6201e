//! Shopify's webhooks, with bodies written from its documentation.

use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};

use super::*;

const KEY: &str = "a key from the shop's settings";

async fn deliver(app: &TestApp, key: &str, topic: &str, body: &Value) -> u16 {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(key.as_bytes()).unwrap().chain_update(body.to_string());
    let shopify = app.stranger().with("x-shopify-hmac-sha256", &BASE64_STANDARD.encode(mac.finalize().into_bytes()));
    shopify.with("x-shopify-topic", topic).post("orders/shopify", body.clone()).await.status
}

/// Dollars in the shop, and yen for the shopper.
fn amounts(dollars: &str, yen: &str) -> Value {
    json!({
        "shop_money": { "amount": dollars, "currency_code": "USD" },
        "presentment_money": { "amount": yen, "currency_code": "JPY" },
    })
}

/// An owner who has saved the key, and an order of two jackets from the chat with tax on top.
async fn set_up(app: &TestApp) -> (Member, Value) {
    let (owner, shopper) = (app.owner().await, app.shopper());
    owner.put("shopify-webhooks", json!({ "value": KEY })).await.ok();
    add(&shopper, "storm", true).await;
    add(&shopper, "town", true).await;
    let order = json!({
        "id": 6_000_000_000_001_u64, "email": "shopper@mail.example", "test": false, "cancelled_at": null,
        "created_at": written(now()), "updated_at": written(now()), "currency": "USD", "taxes_included": false,
        "note_attributes": [{ "name": "gift", "value": "yes" }, { "name": "__aisle", "value": shopper.id }],
        "total_price_set": amounts("220.00", "33000"), "current_total_price_set": amounts("220.00", "33000"),
        "line_items": [
            {
                "id": 11, "variant_id": variant_id("storm"), "quantity": 1, "price": "120.00",
                "discount_allocations": [{ "amount": "20.00" }], "tax_lines": [{ "price": "10.00" }],
            },
            { "id": 12, "variant_id": variant_id("town"), "quantity": 1, "price": "100.00", "tax_lines": [{ "price": "10.00" }] },
        ],
        "refunds": [],
    });
    (owner, order)
}

#[tokio::test]
async fn a_refund_is_taken_off_once_whichever_webhook_brings_it_first() {
    for arrival in [&[0, 1][..], &[1, 0], &[2, 0], &[0, 2, 1, 0, 1]] {
        let app = TestApp::new().await;
        let (owner, placed) = set_up(&app).await;
        let refund = json!({
            "id": 77, "order_id": placed["id"], "refund_line_items": [{ "line_item_id": 12, "quantity": 1 }],
            "transactions": [
                { "kind": "refund", "status": "failure", "amount": "16500", "currency": "JPY" },
                { "kind": "refund", "status": "success", "amount": "16500", "currency": "JPY" },
            ],
        });
        let changes = json!({
            "updated_at": written(now() + HOUR), "current_total_price_set": amounts("110.00", "16500"), "refunds": [refund],
        });
        let updated = changed(&placed, changes);
        let webhooks = [("orders/create", placed), ("refunds/create", refund), ("orders/updated", updated)];
        for (topic, body) in arrival.iter().map(|index| &webhooks[*index]) {
            assert_eq!(deliver(&app, KEY, topic, body).await, 200);
        }
        assert_eq!(sales(&owner).await, json!([1, { "USD": 11_000 }, 1, { "USD": 11_000 }]), "{arrival:?}");
        assert_eq!(
            app.database.count("insight_orders WHERE body LIKE '%mail.example%' OR body LIKE '%6000000000001%'").await,
            0
        );
    }
}

#[tokio::test]
async fn unsigned_untagged_test_and_cancelled_orders_do_not_count() {
    let app = TestApp::new().await;
    let (owner, placed) = set_up(&app).await;
    assert_eq!(deliver(&app, "another key", "orders/create", &placed).await, 401);
    for (topic, changes) in [
        ("orders/create", json!({ "id": 1, "note_attributes": [] })),
        ("orders/create", json!({ "id": 2, "test": true })),
        ("orders/cancelled", json!({ "id": 3, "cancelled_at": written(now()) })),
        ("orders/paid", json!({ "id": 3 })),
        ("checkouts/create", json!({ "id": 4 })),
    ] {
        assert_eq!(deliver(&app, KEY, topic, &changed(&placed, changes)).await, 200);
    }
    assert_eq!(sales(&owner).await, json!([0, {}, 0, {}]));
    deliver(&app, KEY, "orders/create", &placed).await;
    assert_eq!(sales(&owner).await, json!([1, { "USD": 22_000 }, 2, { "USD": 22_000 }]));
    assert_eq!(owner.get("shopify-webhooks").await.ok(), json!({ "has_key": true, "last_characters": "ings" }));
    owner.delete("shopify-webhooks").await.ok();
    assert_eq!(deliver(&app, KEY, "orders/create", &placed).await, 401);
}
