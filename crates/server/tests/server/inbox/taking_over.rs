//! Asking, taking, replying and handing back.

use std::time::Duration;

use aisle_api::access::Role;
use aisle_models::Provider;
use aisle_server::Options;
use futures_util::future::join_all;
use serde_json::{Value, json};

use super::{app_with, quick, replicas};
use crate::support::{
    Shopper, assert_contains,
    model::{ScriptedModel, calls, says},
};

#[tokio::test]
async fn a_person_on_another_replica_answers_once_and_in_order_and_hands_back() {
    for [here, there] in replicas().await {
        let (shopper, staff) = (here.shopper(), there.owner().await);
        assert!(!shopper.say("rain jacket").await.points_to_feed());
        assert_eq!(staff.get("inbox").await.ok()["waiting_count"], 0);
        let waiting = staff.get("inbox?after=0");
        let (inbox, asked) = tokio::join!(waiting, shopper.say("talk to a human"));
        assert!(asked.points_to_feed());
        assert_eq!(inbox.ok()["conversations"][0]["latest_text"], "talk to a human");
        let mut feed = shopper.feed(0).await;
        feed.until(json!({ "state": "waiting", "is_anyone_here": true, "offers_email": false })).await;
        assert!(!shopper.say("a mug").await.product_ids().is_empty(), "the assistant helps while the shopper waits");

        staff.put(&shopper.admin_path("take-over"), json!({ "state": "taken" })).await.ok();
        staff.post(&shopper.admin_path("typing"), json!(null)).await.ok();
        feed.until(json!({ "state": "taken", "name": "owner", "is_typing": true })).await;
        for (id, text) in [("a", "One"), ("b", "Two"), ("a", "One")] {
            staff.post(&shopper.admin_path("replies"), json!({ "id": id, "text": text })).await.ok();
        }
        assert_eq!(feed.until(json!({ "number": 2 })).await["message"]["metadata"], json!({ "person": "owner" }));
        assert_eq!(feed.texts(), ["One", "Two"]);

        assert_eq!(shopper.signal(json!({ "typing": true })).await, 204);
        assert_eq!(staff.get(&shopper.admin_path("take-over")).await.ok()["is_shopper_typing"], true);
        let silent = shopper.say("show me a tent").await;
        assert!(silent.message.parts.is_empty() && silent.points_to_feed());
        staff.post(&shopper.admin_path("replies"), json!({ "text": "Three" })).await.ok();
        let transcript = staff.get(&format!("conversations/{}", shopper.id)).await.ok();
        let line = |message: &Value| json!([message["person"], message["blocks"][0]["text"]]);
        let lines = Vec::from_iter(transcript["messages"].as_array().unwrap()[6..].iter().map(line));
        let expected =
            json!([["owner", "One"], ["owner", "Two"], [null, "show me a tent"], [null, null], ["owner", "Three"]]);
        assert_eq!(json!(lines), expected);

        // The shopper's server stops, and the browser comes back to the other with the last number that it has.
        here.app.first_site().inbox().close();
        while feed.next().await.is_some() {}
        staff.put(&shopper.admin_path("take-over"), json!({ "state": "handed_back" })).await.ok();
        let shopper = Shopper { app: there.clone(), ..shopper };
        let mut feed = shopper.feed(2).await;
        feed.until(json!({ "state": "handed_back", "unread": 3 })).await;
        assert_eq!(feed.texts(), ["Three"]);
        shopper.signal(json!({ "read": 3 })).await;
        feed.until(json!({ "unread": 0 })).await;
        assert_eq!(feed.next().await, None);
        let reply = shopper.say("a mug").await;
        assert!(!reply.product_ids().is_empty() && !reply.points_to_feed());
        assert_eq!(staff.get("inbox").await.ok()["conversations"], json!([]));
    }
}

#[tokio::test]
async fn of_two_who_take_at_once_one_wins_and_the_other_is_told_who() {
    for [here, there] in replicas().await {
        let (shopper, team) = (here.shopper(), [here.owner().await, there.member(Role::ADMIN).await]);
        shopper.press_person().await;
        let path = shopper.admin_path("take-over");
        let mut answers = join_all(team.iter().map(|member| member.put(&path, json!({ "state": "taken" })))).await;
        let loser = answers.iter().position(|answer| answer.status != 200).unwrap();
        let (refused, taken) = (answers.remove(loser), answers.remove(0).ok());
        refused.refused(409, &format!("{} has this conversation", taken["person"]["name"].as_str().unwrap()));
        team[loser].post(&shopper.admin_path("replies"), json!({ "text": "Me too" })).await.refused(409, "has this");
        team[loser].put(&path, json!({ "state": "closed" })).await.refused(409, "has this");

        team[loser].put(&path, json!({ "state": "taken", "overrides": true })).await.ok();
        let replies = shopper.admin_path("replies");
        join_all((0..10).map(|number| team[loser].post(&replies, json!({ "text": number.to_string() })))).await;
        let mut feed = shopper.feed(0).await;
        for number in 1..=10 {
            assert_eq!(feed.next().await.unwrap()["number"], number);
        }
    }
}

#[tokio::test]
async fn a_persons_cards_go_to_the_cart_without_a_word_and_the_assistant_recalls_them() {
    let app = app_with(quick()).await;
    let (shopper, staff) = (app.shopper(), app.owner().await);
    shopper.press_person().await;
    assert_eq!(staff.get("inbox/products?search=mug").await.ok()[0]["id"], "mug");
    let path = shopper.admin_path("replies");
    staff.post(&path, json!({ "product_ids": ["none"] })).await.refused(400, "No product has the id none");
    staff.post(&path, json!({ "text": " " })).await.refused(400, "empty");
    let sent = staff.post(&path, json!({ "product_ids": ["mug"] })).await.ok();
    let variant_id = &sent["parts"][0]["data"]["items"][0]["product"]["variants"][0]["id"];

    let mut tap = shopper.message("Please add the mug to my cart.");
    let request =
        json!({ "type": "data-add_to_cart_request", "data": { "product_id": "mug", "variant_id": variant_id } });
    tap["parts"].as_array_mut().unwrap().push(request);
    let adding = shopper.send(json!([tap])).await;
    assert_eq!(adding.input("update_cart")["lines"], json!([{ "variant_id": variant_id, "quantity": 1 }]));
    staff.post(&path, json!({ "text": "Good choice", "product_ids": ["mug"] })).await.ok();
    let price = json!({ "amount": 1200, "currency": "USD" });
    let cart = json!({ "lines": [{ "variant_id": variant_id, "title": "Mug", "quantity": 1, "price": price }], "total": price });
    assert_eq!(adding.text() + &shopper.answer(&adding, cart).await.text(), "");
    assert_eq!(staff.get(&shopper.admin_path("take-over")).await.ok()["take_over"]["cart"]["total"], price);

    let other = app.shopper();
    other.press_person().await;
    staff.post(&other.admin_path("replies"), json!({ "product_ids": ["mug"] })).await.ok();
    staff.put(&other.admin_path("take-over"), json!({ "state": "handed_back" })).await.ok();
    assert_eq!(other.say("tell me more about it").await.product_ids(), ["mug"]);
}

#[tokio::test]
async fn a_model_hands_over_and_later_reads_what_the_person_said_but_no_note() {
    let script =
        [calls("ask_for_person", json!({ "reason": "The parcel is late." })), says("I have asked."), says("Bye.")];
    let model = ScriptedModel::start(Provider::Anthropic, script).await;
    let app = model.app().await;
    let (shopper, staff) = (app.shopper(), app.owner().await);
    assert!(shopper.say("my parcel is two weeks late").await.points_to_feed());
    assert_eq!(staff.get("inbox").await.ok()["conversations"][0]["reason"], "The parcel is late.");
    let mut feed = shopper.feed(0).await;
    staff.post(&shopper.admin_path("notes"), json!({ "text": "Third complaint" })).await.ok();
    staff.post(&shopper.admin_path("replies"), json!({ "text": "A new one leaves today" })).await.ok();
    shopper.say("thank you so much").await;
    assert_eq!(model.requests().len(), 2, "the model is not asked while a person is in");

    staff.put(&shopper.admin_path("take-over"), json!({ "state": "closed" })).await.ok();
    feed.until(json!({ "state": "closed" })).await;
    shopper.say("when does it leave?").await;
    let prompt = model.requests()[2].to_string();
    assert_contains(&prompt, "a person of the shop's team, wrote:] A new one leaves today");
    assert_contains(&prompt, "thank you so much");
    let transcript = staff.get(&format!("conversations/{}", shopper.id)).await.ok();
    assert!(!format!("{prompt} {:?} {transcript}", feed.all).contains("Third complaint"));
    assert_eq!(staff.get(&shopper.admin_path("take-over")).await.ok()["notes"][0]["text"], "Third complaint");
}

#[tokio::test]
async fn the_shopper_is_told_whether_anyone_is_here_and_when_someone_will_be() {
    let mut options = quick();
    options.inbox_timing.unanswered = Duration::from_millis(300);
    let app = app_with(options).await;
    let (shopper, owner) = (app.shopper(), app.owner().await);
    shopper.press_person().await;
    // Neither a viewer nor a program can answer.
    app.member(Role::VIEWER).await.get("inbox").await.ok();
    let key = owner.post("keys", json!({ "name": "Bot", "role_id": "admin" })).await.ok();
    app.stranger()
        .with("authorization", &format!("Bearer {}", key["secret"].as_str().unwrap()))
        .get("inbox")
        .await
        .ok();
    let mut feed = shopper.feed(0).await;
    let status = feed.next().await.unwrap();
    assert_eq!(
        json!([status["is_anyone_here"], status["offers_email"], status["opens_at"]]),
        json!([false, true, null])
    );
    owner.get("inbox").await.ok();
    feed.until(json!({ "is_anyone_here": true, "offers_email": true })).await;

    let zone = jiff::tz::TimeZone::get("Asia/Tokyo").unwrap();
    let day = zone.to_datetime(jiff::Timestamp::now()).date().tomorrow().unwrap().tomorrow().unwrap();
    let period = json!({ "days": [day.weekday().to_monday_one_offset()], "from": "09:30", "until": "17:00" });
    owner.put("settings/time-zone", json!({ "name": "Asia/Tokyo" })).await.ok();
    owner.put("settings/team-hours", json!({ "periods": [period] })).await.ok();
    let opens_at = zone.to_timestamp(day.at(9, 30, 0, 0)).unwrap().as_millisecond();
    feed.until(json!({ "is_anyone_here": false, "opens_at": opens_at })).await;
    let late = json!({ "periods": [{ "days": [1], "from": "9", "until": "25:00" }] });
    owner.put("settings/team-hours", late).await.refused(400, "two times");
}

#[tokio::test]
async fn a_conversation_that_its_person_has_left_returns_to_the_queue_and_the_assistant() {
    let mut options = quick();
    options.inbox_timing.abandoned = Duration::ZERO;
    let app = app_with(options).await;
    let (shopper, staff) = (app.shopper(), app.owner().await);
    shopper.press_person().await;
    staff.put(&shopper.admin_path("take-over"), json!({ "state": "taken" })).await.ok();
    assert!(!shopper.say("a mug").await.product_ids().is_empty());
    assert_eq!(staff.get("inbox").await.ok()["waiting_count"], 1);
}

#[tokio::test]
async fn a_shop_that_offers_no_person_only_marks_the_conversation() {
    let app = app_with(Options { has_rate_limits: true, ..quick() }).await;
    let (shopper, owner) = (app.shopper(), app.owner().await);
    assert_eq!(app.stranger().get("/api/widget.json").await.ok()["hand-over"], true);
    owner.put("settings/team-hours", json!({ "offers_person": false })).await.ok();
    assert_eq!(app.stranger().get("/api/widget.json").await.ok()["hand-over"], Value::Null);
    assert!(!shopper.say("talk to a human").await.points_to_feed());
    assert_eq!(owner.get("inbox").await.ok()["waiting_count"], 0);
    assert_ne!(owner.get(&format!("conversations/{}", shopper.id)).await.ok()["needs_person"], "");
}

#[tokio::test]
async fn the_feed_needs_the_conversations_key_and_ends_when_that_is_given_up() {
    let app = app_with(quick()).await;
    let (shopper, staff) = (app.shopper(), app.owner().await);
    shopper.press_person().await;
    let stranger = Shopper { key: Some("another".to_owned()), ..shopper.clone() };
    assert_eq!(stranger.events("GET", "", String::new()).await.status(), 403);
    assert_eq!(stranger.signal(json!({ "email": "a@example.com" })).await, 403);
    assert_eq!(app.shopper().events("GET", "", String::new()).await.status(), 404);

    let mut feed = shopper.feed(0).await;
    feed.next().await;
    app.request("DELETE", &format!("/api/chat/{}/key", shopper.id), &[("x-aisle-key", "open sesame")], String::new())
        .await;
    assert_eq!(staff.get("inbox").await.ok()["waiting_count"], 0);
    staff.post(&shopper.admin_path("replies"), json!({ "text": "Your order is 1042" })).await.ok();
    while feed.next().await.is_some() {}
    assert_eq!(feed.texts(), [""; 0]);
}
