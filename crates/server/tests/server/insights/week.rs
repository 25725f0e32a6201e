//! A worked week of known events, in a zone whose midnight is not on a whole hour of UTC.

use aisle_common::{clock, days};
use aisle_models::Provider;
use aisle_store::InsightEvent;

use super::*;
use crate::support::{
    Database,
    model::{ScriptedModel, TOKENS, says},
    options,
};

const ZONE: &str = "Asia/Kathmandu";

async fn click(shopper: &Shopper, product_id: &str) -> u16 {
    let clicker = shopper.app.stranger().with("x-aisle-key", shopper.key.as_deref().unwrap_or_default());
    clicker.post(&format!("/api/chat/{}/clicks", shopper.id), json!({ "product_id": product_id })).await.status
}

fn column(rows: &Value, pointer: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row.pointer(pointer).unwrap().clone()).collect()
}

/// Returns the week's query and its shoppers. It ends tomorrow, so that what happens now is in it even at midnight.
async fn work_a_week(app: &TestApp, shop: &Shop) -> (String, [Shopper; 6]) {
    let zone = clock::time_zone(ZONE).unwrap();
    let first = days::of(now(), &zone) - 5;
    let day = |number: i64| days::start(first + number, &zone);
    let shoppers = [(); 6].map(|()| app.shopper());
    let [before, browser, buyer, returner, stuck, abroad] = &shoppers;

    // The last moment of the week before: a jacket is added, and ordered on the week's second day.
    add(before, "storm", true).await;
    backdate(before, day(0) - 1).await;
    // The first moment of the week: cards, three clicks on two products, and an add that the cart refuses.
    browser.say("cheapest jackets").await.offers();
    add(browser, "town", false).await;
    backdate(browser, day(0)).await;
    // Day 1: a jacket from the chat, and another from the shop's own pages.
    buyer.say("cheapest jackets").await.offers();
    add(buyer, "storm", true).await;
    backdate(buyer, day(1) + HOUR).await;
    // A new version goes live.
    app.configure(|_| ()).await;
    // Day 2: two jackets from the chat, of which one is sent back.
    add(returner, "breeze", true).await;
    add(returner, "town", true).await;
    backdate(returner, day(2) + HOUR).await;
    // Day 2: a hand-over.
    stuck.say("I want to talk to a person").await;
    backdate(stuck, day(2) + 2 * HOUR).await;
    // Day 3: an order in euros, a cancelled one and a test.
    abroad.say("cheapest jackets").await.offers();
    backdate(abroad, day(3) + HOUR).await;
    let version = app.app.store().answering_agent().await.unwrap().unwrap().live.id;
    let trial = app.shopper();
    let tried = trial.body(json!([trial.message("jackets")]));
    shop.owner.post(&format!("playground/{version}/chat"), tried).await.ok();

    for product_id in ["storm", "town", "storm", "never shown"] {
        assert_eq!(click(browser, product_id).await, 204);
    }
    assert_eq!(click(&Shopper { key: Some("another".to_owned()), ..buyer.clone() }, "storm").await, 403);
    for (shopper, event) in [
        (buyer, InsightEvent::Rating { message_id: "a", is_good: Some(false) }),
        (buyer, InsightEvent::Rating { message_id: "a", is_good: Some(true) }),
        (buyer, InsightEvent::Rating { message_id: "b", is_good: Some(true) }),
        (browser, InsightEvent::Rating { message_id: "a", is_good: Some(true) }),
        (browser, InsightEvent::Rating { message_id: "a", is_good: None }),
        (stuck, InsightEvent::Rating { message_id: "a", is_good: Some(false) }),
        (&trial, InsightEvent::Rating { message_id: "a", is_good: Some(false) }),
        (stuck, InsightEvent::PersonReply { waited_ms: 240_000 }),
        (stuck, InsightEvent::PersonReply { waited_ms: 900_000 }),
    ] {
        app.app.store().record_event(&shopper.id, event).await.unwrap();
    }

    let both = order("3", returner, day(2) + 2 * HOUR, "175.00", &[("breeze", "80.00"), ("town", "90.00")]);
    let mut returned = changed(&both, json!({ "updated_at": written(day(4)), "refunded": "90.00" }));
    returned["lines"][1]["refunded_quantity"] = json!(1);
    let later = order("5", abroad, day(3) + 3 * HOUR, "999.00", &[]);
    for (order, counts) in [
        (order("1", before, day(1), "120.00", &[("storm", "120.00")]), true),
        (order("2", buyer, day(1) + 2 * HOUR, "215.00", &[("storm", "120.00"), ("town", "90.00")]), true),
        (both, true),
        (returned, true),
        (changed(&order("4", abroad, day(3) + 2 * HOUR, "60.50", &[]), json!({ "currency": "eur" })), true),
        (later.clone(), true),
        (changed(&later, json!({ "updated_at": written(day(4)), "cancelled": true })), false),
        (changed(&later, json!({ "id": "6", "test": true })), false),
        (order("7", &trial, now(), "999.00", &[]), false),
    ] {
        assert_eq!(shop.report(&order).await, counts, "{order}");
    }
    (format!("from={}&to={}", days::name(first), days::name(first + 6)), shoppers)
}

#[tokio::test]
async fn a_worked_week_adds_up_and_outlives_its_conversations() {
    for app in TestApp::on_each_database().await {
        let shop = Shop::of(&app).await;
        let owner = &shop.owner;
        owner.put("settings/time-zone", json!({ "name": ZONE })).await.ok();
        let (week, [before, browser, buyer, returner, stuck, abroad]) = work_a_week(&app, &shop).await;

        let report = owner.get(&format!("insights?{week}")).await.ok();
        let totals = json!({
            "conversations": 5, "shown": 3, "clicks": 2, "adds": 3, "orders": 4,
            "revenue": { "USD": 12_000 + 21_500 + 8500, "EUR": 6050 },
            "chat_items": 3, "chat_revenue": { "USD": 12_000 + 12_000 + 8000 },
            "hand_overs": 1, "person_replies": 1, "waited_ms": 240_000,
            "good_ratings": 2, "bad_ratings": 1, "tokens": 0, "cost": null,
        });
        assert_eq!(report["totals"], totals);
        assert_eq!(["conversations", "adds", "orders"].map(|name| report["previous"][name].clone()), [1, 1, 0]);
        assert_eq!(column(&report["days"], "/figures/conversations"), json!([1, 1, 2, 1, 0, 0, 0]));
        assert_eq!(column(&report["days"], "/figures/orders"), json!([0, 2, 1, 1, 0, 0, 0]));
        assert_eq!(column(&report["products"], "/product_id"), json!(["storm", "breeze", "town"]));
        let storm = json!({
            "product_id": "storm", "title": "Storm Jacket", "clicks": 1, "adds": 1, "chat_items": 2,
            "chat_revenue": { "USD": 24_000 },
        });
        assert_eq!(report["products"][0], storm);
        assert_eq!(column(&report["versions"], "/version_number"), json!([2, 1]));
        assert_eq!(column(&report["versions"], "/figures/revenue/USD"), json!([8500, 33_500]));
        let second = report["versions"][0]["version_id"].as_str().unwrap();
        let split = owner.get(&format!("insights?{week}&version={second}")).await.ok();
        assert_eq!(split["totals"], report["versions"][0]["figures"]);
        assert_eq!(column(&split["products"], "/product_id"), json!(["breeze", "town"]));

        for (filter, expected) in [
            ("figure=orders", vec![&abroad, &returner, &buyer, &before]),
            ("figure=revenue&currency=EUR", vec![&abroad]),
            ("figure=adds&product=storm", vec![&buyer]),
            ("figure=clicks", vec![&browser]),
            ("figure=hand_overs", vec![&stuck]),
            ("figure=good_ratings", vec![&buyer]),
            (&format!("version={second}"), vec![&abroad, &stuck, &returner]),
        ] {
            let page = owner.get(&format!("insights/conversations?{week}&{filter}")).await.ok();
            let expected = Vec::from_iter(expected.iter().map(|shopper| &shopper.id));
            assert_eq!(column(&page["conversations"], "/id"), json!(expected), "{filter}");
        }
        let first = owner.get(&format!("insights/conversations?{week}&limit=3")).await.ok();
        let rest = format!("insights/conversations?{week}&limit=3&cursor={}", first["next"].as_str().unwrap());
        assert_eq!(column(&owner.get(&rest).await.ok()["conversations"], "/id"), json!([buyer.id, browser.id]));

        // A long range reads its products from blocks of days.
        let long = format!("insights?from={}&to={}", clock::day(now() - 90 * DAY), clock::day(now() + 90 * DAY));
        assert_eq!(owner.get(&long).await.ok()["products"][0], changed(&storm, json!({ "adds": 2 })));

        // In UTC, the week's first moment is in the day before.
        owner.put("settings/time-zone", json!({ "name": "" })).await.ok();
        assert_eq!(owner.get(&format!("insights?{week}")).await.ok()["previous"]["conversations"], 2);
        owner.put("settings/time-zone", json!({ "name": ZONE })).await.ok();
        while app.app.store().delete_idle_conversations(i64::MAX, 100).await.unwrap() {}
        assert_eq!(app.database.count("insight_events").await, 0);
        assert_eq!(owner.get(&format!("insights?{week}")).await.ok(), report);
        assert_eq!(owner.get(&format!("insights/conversations?{week}")).await.ok()["conversations"], json!([]));
    }
}

fn around_now() -> String {
    format!("insights?from={}&to={}", clock::day(now() - 20 * DAY), clock::day(now() + DAY))
}

#[tokio::test]
async fn shoppers_tokens_are_counted_once_and_priced_as_the_merchant_says() {
    for database in Database::each().await {
        let model = ScriptedModel::start(Provider::Compatible, ["One.", "Two.", "Three."].map(says)).await;
        let app = TestApp::start(&database, Some(outfitters()), model.options()).await;
        let (owner, shopper, trial) = (app.owner().await, app.shopper(), app.shopper());
        shopper.say("hello").await.says("One");
        assert_eq!(owner.get(&around_now()).await.ok()["totals"]["tokens"], TOKENS);
        shopper.say("hello again").await.says("Two");
        let version = app.app.store().answering_agent().await.unwrap().unwrap().live.id;
        owner.post(&format!("playground/{version}/chat"), trial.body(json!([trial.message("hello")]))).await.ok();

        owner.put("settings/token-price", json!({ "per_million": -1 })).await.refused(400, "from 0");
        owner.put("settings/token-price", json!({ "per_million": 2.5, "currency": "eur" })).await.ok();
        let report = owner.get(&around_now()).await.ok();
        assert_eq!((&report["totals"]["tokens"], &report["totals"]["cost"]), (&json!(2 * TOKENS), &json!(0.0006)));
        assert_eq!(report["token_price"]["currency"], "EUR");
    }
}

#[tokio::test]
async fn a_range_that_is_no_range_is_refused() {
    let owner = TestApp::new().await.owner().await;
    for (query, saying) in [
        ("from=2027-02-30", "A day is written"),
        ("to=yesterday", "A day is written"),
        ("from=2027-02-02&to=2027-02-01", "runs forwards"),
        ("from=2000-01-01&to=2027-02-01", "3660 days"),
        ("version=a%00b", "one line"),
    ] {
        owner.get(&format!("insights?{query}")).await.refused(400, saying);
    }
    assert_eq!(owner.get("insights").await.ok()["days"].as_array().unwrap().len(), 7);
}

#[tokio::test]
async fn the_sample_week_is_labelled_and_leaves_no_trace() {
    for database in Database::each().await {
        let app = TestApp::start(&database, None, options()).await;
        let mut owner = app.owner().await;
        app.shopper().say("bikes").await;
        let query = around_now();
        let real = owner.get(&query).await.ok();
        owner.post("insights/sample", json!({})).await.ok();
        let once = owner.get(&query).await.ok();
        assert_eq!((&once["has_sample"], &once["versions"][0]["version_id"]), (&json!(true), &json!("sample")));
        let behind = owner.get("insights/conversations?figure=orders").await.ok();
        assert!(behind["conversations"][0]["first_message"].as_str().unwrap().starts_with("[Sample]"));
        owner.post("insights/sample", json!({})).await.ok();
        assert_eq!(owner.get(&query).await.ok()["totals"], once["totals"]);
        owner.delete("insights/sample").await.ok();
        assert_eq!(owner.get(&query).await.ok()["totals"], real["totals"]);
        assert_eq!(database.count("conversations").await, 1);

        owner.site = owner.post("/api/sites", json!({ "name": "Second" })).await.id();
        owner.post("insights/sample", json!({})).await.refused(409, "Only the demo");
        assert_eq!(owner.get(&query).await.ok()["totals"]["conversations"], 0);
    }
}
