//! The signed route for orders.

use futures_util::future::join_all;

use super::*;

#[tokio::test]
async fn an_order_counts_once_in_whatever_order_its_states_arrive() {
    for app in TestApp::on_each_database().await {
        let (shop, shopper, time) = (Shop::of(&app).await, app.shopper(), now());
        add(&shopper, "storm", true).await;
        let placed = order("", &shopper, time, "130.00", &[("storm", "120.00")]);
        let states = [
            placed.clone(),
            changed(&placed, json!({ "refunded": "5.00" })),
            changed(&placed, json!({ "refunded": "30.00", "updated_at": written(time + 1000) })),
        ];
        let arrivals = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        for (id, arrival) in arrivals.into_iter().enumerate() {
            for state in arrival {
                shop.report(&changed(&states[state], json!({ "id": id }))).await;
            }
        }
        let at_once = Vec::from_iter(states.iter().cycle().take(9).map(|state| changed(state, json!({ "id": "x" }))));
        join_all(at_once.iter().map(|state| shop.report(state))).await;
        assert_eq!(sales(&shop.owner).await, json!([7, { "USD": 70_000 }, 7, { "USD": 70_000 }]));
    }
}

#[tokio::test]
async fn a_refund_is_taken_off_after_the_conversation_is_deleted() {
    let app = TestApp::new().await;
    let (shop, shopper, time) = (Shop::of(&app).await, app.shopper(), now());
    add(&shopper, "storm", true).await;
    let mut placed = order("1", &shopper, time, "360.00", &[("storm", "360.00")]);
    placed["lines"][0]["quantity"] = json!(3);
    shop.report(&placed).await;
    shop.owner.delete(&format!("conversations/{}", shopper.id)).await.ok();
    assert_eq!(sales(&shop.owner).await, json!([1, { "USD": 36_000 }, 1, { "USD": 12_000 }]), "the chat added one");
    assert!(!shop.report(&changed(&placed, json!({ "refunded": "360", "updated_at": written(time + DAY) }))).await);
    assert!(!shop.report(&placed).await);
    assert_eq!(sales(&shop.owner).await, json!([0, {}, 0, {}]));
}

#[tokio::test]
async fn only_the_seven_days_after_a_conversation_count_and_nothing_else_is_kept() {
    let app = TestApp::new().await;
    let (shop, shopper, time) = (Shop::of(&app).await, app.shopper(), now() - 9 * DAY);
    shopper.say("jackets").await;
    backdate(&shopper, time).await;
    let last = order("1", &shopper, time + 7 * DAY, "10", &[]);
    for uncounted in [
        order("2", &shopper, time + 7 * DAY + 1000, "10", &[]),
        order("3", &shopper, time - HOUR, "10", &[]),
        order("4", &app.shopper(), time, "10", &[]),
        changed(&last, json!({ "conversation_id": null })),
        changed(&last, json!({ "conversation_id": "\0" })),
    ] {
        assert!(!shop.report(&uncounted).await, "{uncounted}");
    }
    assert_eq!(app.database.count("insight_orders").await, 0);
    assert!(shop.report(&last).await);
}

#[tokio::test]
async fn only_the_sites_own_key_can_report_revenue() {
    let app = TestApp::new().await;
    let (shop, shopper) = (Shop::of(&app).await, app.shopper());
    shopper.say("jackets").await;
    let placed = order("1", &shopper, now(), "10", &[]);
    let stale = signature::sign(&shop.key, placed.to_string().as_bytes(), now() - HOUR);
    let second = shop.owner.post("/api/sites", json!({ "name": "Second" })).await.id();
    for sender in [
        app.stranger().with("x-aisle-key", shopper.key.as_ref().unwrap()),
        shop.owner.clone(),
        app.stranger().with(signature::HEADER, &stale),
        shop.signer(&changed(&placed, json!({ "total": "11" }))),
        Member { site: second, ..shop.signer(&placed) },
    ] {
        sender.post("orders", placed.clone()).await.refused(401, "shop key");
    }
    for (change, saying) in [
        (json!({ "total": "-10" }), "total must be an amount"),
        (json!({ "total": 10 }), "expected a string"),
        (json!({ "currency": "dollars" }), "three letters"),
        (json!({ "created_at": "2027-01-31 09:30" }), "created_at must be a time"),
        (json!({ "id": "" }), "empty"),
    ] {
        let bad = changed(&placed, change);
        shop.signer(&bad).post("orders", bad.clone()).await.refused(400, saying);
    }
    assert_eq!(shop.owner.post("shop-key", json!({})).await.ok()["key"], shop.key);
    shop.owner.delete("shop-key").await.ok();
    shop.signer(&placed).post("orders", placed.clone()).await.refused(401, "shop key");
    assert_eq!(sales(&shop.owner).await, json!([0, {}, 0, {}]));
}
