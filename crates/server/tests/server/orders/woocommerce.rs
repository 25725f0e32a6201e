//! Looking up orders, by either assistant, through the plugin.

use super::{plugin::WordPress, *};
use crate::support::{
    TestApp, assert_contains,
    model::{ScriptedModel, calls, says},
};

async fn shop_of(app: TestApp) -> WordPress {
    let shop = WordPress::connected_to(app).await;
    let order = json!({
        "number": "1042", "email": "Ana@mail.example", "customer_id": 0, "placed_on": "2027-01-03",
        "status": "completed", "status_name": "Completed", "fulfillment": "",
        "items": [{ "title": "Cap &amp; *scarf*", "quantity": 2 }],
        "tracking": [
            { "carrier": "DHL", "number": "JD01", "url": "https://parcels.example/JD01" },
            { "carrier": "Odd", "number": "X2", "url": "javascript:alert(1)" },
        ],
    });
    let of_customer = |number: &str, id: u64, status: &str| {
        let changes = json!({ "number": number, "customer_id": id, "status": status, "status_name": "At the printer" });
        merged(merged(order.clone(), changes), json!({ "email": "bo@mail.example", "tracking": [] }))
    };
    let others = [("1050", 7, "printing"), ("1049", 7, "processing"), ("1048", 8, "processing"), ("1047", 0, "trash")];
    shop.orders.lock().unwrap().extend(others.map(|(number, id, status)| of_customer(number, id, status)));
    shop.orders.lock().unwrap().push(order);
    shop
}

#[tokio::test]
async fn a_guest_is_shown_status_items_and_tracking_for_the_right_number_and_email() {
    let shop = shop_of(TestApp::new().await).await;
    let reply = look_up(&shop.app.shopper(), " #1042", "ana@MAIL.example ").await;
    let expected = "**Order #1042: Shipped**  \nPlaced on 3 January 2027\n\n- 2 × Cap \\& \\*scarf\\*\n\n\
                    Tracking: [DHL JD01](<https://parcels.example/JD01>)\n\nTracking: **Odd X2**";
    assert_eq!(reply.text(), expected);
    assert!(!reply.output("find_shop_orders").to_string().contains('@'));
}

#[tokio::test]
async fn details_can_be_typed_in_place_of_the_form() {
    let shop = shop_of(TestApp::new().await).await;
    for text in ["where is my order 1042? ana@mail.example", "ana@mail.example 1042", "order 1042, ana@mail.example"] {
        shop.app.shopper().say(text).await.says("Order #1042");
    }
    let shopper = shop.app.shopper();
    let form = shopper.say("wo ist meine Bestellung 1042?").await.input(FORM);
    assert_eq!(form["questions"][0], json!({ "text": "Bestellnummer", "options": ["1042"] }));
    shopper.say("ana@mail.example").await.says("Bestellung #1042: Versandt");
}

#[tokio::test]
async fn every_mismatch_is_answered_alike() {
    let shop = shop_of(TestApp::new().await).await;
    let (ana, bo) = ("ana@mail.example", "bo@mail.example");
    for (number, email) in [("1042", bo), ("9999", ana), ("1042x", ana), ("10*", ana), ("1047", bo)] {
        let reply = look_up(&shop.app.shopper(), number, email).await;
        assert_eq!(reply.output("find_shop_orders"), json!({ "result": "no_match" }), "{number}");
        assert_eq!(reply.says(NO_MATCH).tools(), ["find_shop_orders", FORM]);
    }
}

#[tokio::test]
async fn five_mismatches_stop_guessing_at_a_number_or_an_email_in_any_conversation_and_matches_do_not_count() {
    for app in TestApp::on_each_database().await {
        let shop = shop_of(app).await;
        let ask = async |number: &str, email: &str| {
            shop.app.shopper().say(&format!("where is my order {number} {email}")).await
        };
        for guess in 0..5 {
            ask("1042", "ana@mail.example").await.says("Order #1042");
            ask("1042", &format!("guess{guess}@mail.example")).await.says(NO_MATCH);
            ask(&format!("200{guess}"), "bo@mail.example").await.says(NO_MATCH);
        }
        ask("#1042", "ana@mail.example").await.says("too many tries");
        ask("1049", "bo@mail.example").await.says("too many tries");
    }
}

#[tokio::test]
async fn a_customer_gets_their_own_orders_and_only_by_the_plugins_token() {
    let shop = shop_of(TestApp::new().await).await;
    let ask = async |token: &str, text| say_as(&shop.app.shopper(), token, text).await;
    let own = token(&shop.key, Some("shop"), "woocommerce", "7");
    let reply = ask(&own, "show my orders").await;
    assert!(!reply.says("#1050: At the printer").says("#1049: Being prepared").text().contains("1048"));
    assert!(!ask(&own, "where is order 1049?").await.says("#1049").text().contains("1050"));
    ask(&own, "where is order 1048?").await.says("Which order is it?");
    ask(&token(&shop.key, Some("shop"), "woocommerce", "9"), "where is my order?").await.says("has no orders");

    let customer_key = shop.owner.post("customer-key", json!({})).await.ok()["key"].take();
    let of_another_system = token(customer_key.as_str().unwrap(), None, "loyalty", "7");
    let others = [of_another_system, token("revoked", Some("shop"), "woocommerce", "7")];
    for token in others.into_iter().chain([token(&shop.key, Some("shop"), "woocommerce", "0")]) {
        ask(&token, "where is my order?").await.says("Which order is it?");
    }
}

#[tokio::test]
async fn a_cancellation_a_complaint_and_a_skipped_form_lead_to_a_person() {
    let shop = shop_of(TestApp::new().await).await;
    for text in [
        "please cancel order 1042",
        "I was charged twice",
        "cancel order 1042, ana@mail.example",
        "my order arrived broken",
    ] {
        let shopper = shop.app.shopper();
        assert!(!shopper.say(text).await.tools().contains(&"find_shop_orders"), "{text}");
        assert!(needs_person(&shopper).await, "{text}");
    }
    let shopper = shop.app.shopper();
    shopper.answer(&shopper.say("where is my order?").await, json!({ "status": "skipped" })).await;
    assert!(!needs_person(&shopper).await);
    shopper.say("yes").await;
    assert!(needs_person(&shopper).await);
}

#[tokio::test]
async fn a_shop_that_refuses_is_a_notice_for_the_owner_and_no_detail_for_the_shopper() {
    let shop = shop_of(TestApp::new().await).await;
    shop.owner.delete("shop-key").await.ok();
    shop.owner.post("shop-key", json!({})).await.ok();
    let reply = look_up(&shop.app.shopper(), "1042", "ana@mail.example").await;
    assert_eq!(reply.says("can't reach").output("find_shop_orders"), json!({ "result": "shop_unavailable" }));
    assert_contains(&shop.owner.get("notices").await.ok().to_string(), "answered 401");
}

#[tokio::test]
async fn a_model_starts_the_look_up_with_one_request_and_can_speak_of_the_order_later() {
    for model in ScriptedModel::each(&[calls("find_shop_orders", json!({})), says("Two caps.")]).await {
        let shop = shop_of(model.app().await).await;
        let shopper = shop.app.shopper();
        let mismatch = look_up(&shopper, "1042", "typo@mail.example").await;
        fill(&shopper, mismatch.says(NO_MATCH), "1042", "ana@mail.example").await.says("Order #1042: Shipped");
        assert_eq!(model.requests().len(), 1);
        shopper.say("what was in it?").await.says("Two caps.");
        assert_contains(model.results().last().unwrap(), "JD01");
    }
}
