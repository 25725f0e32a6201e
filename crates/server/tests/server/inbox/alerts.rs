//! The webhook.

use std::sync::{Arc, Mutex};

use aisle_common::{clock::now, signature};
use axum::{
    Router,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use serde_json::{Value, json};

use super::{app_with, deliver, quick, replicas};
use crate::support::{StandIn, assert_contains};

/// Each request's signature and body.
type Requests = Arc<Mutex<Vec<(String, String)>>>;

async fn webhook(failures: usize) -> (StandIn, Requests) {
    let requests = Requests::default();
    let seen = requests.clone();
    let receive = move |headers: HeaderMap, body: String| async move {
        let mut seen = seen.lock().unwrap();
        seen.push((headers[signature::HEADER].to_str().unwrap().to_owned(), body));
        if seen.len() > failures { StatusCode::OK } else { StatusCode::TOO_MANY_REQUESTS }
    };
    (StandIn::serve(Router::new().route("/hook", post(receive))).await, requests)
}

#[tokio::test]
async fn an_alert_is_signed_retried_and_sent_once_by_two_replicas() {
    for [here, there] in replicas().await {
        let ((hook, requests), owner, shopper) = (webhook(1).await, here.owner().await, here.shopper());
        let saved = owner.put("settings/alerts", json!({ "webhook_url": hook.url("/hook").as_str() })).await.ok();
        shopper.say("<!channel> & a mug").await;
        shopper.press_person().await;
        shopper.press_person().await;
        tokio::join!(deliver(&here), deliver(&there));
        deliver(&there).await;

        let [(_, failed), (header, body)] = &requests.lock().unwrap().clone()[..] else { panic!("{requests:?}") };
        assert_eq!(failed, body);
        assert!(signature::verify(saved["webhook_key"].as_str().unwrap(), body.as_bytes(), header, now()));
        let body: Value = body.parse().unwrap();
        let link = format!("http://aisle.test:4600/dashboard/sites/default/inbox/{}", shopper.id);
        assert_contains(body["text"].as_str().unwrap(), &format!("\n> &lt;!channel&gt; &amp; a mug\n{link}"));
        assert_eq!(json!([body["event"], body["conversation_id"]]), json!(["waiting", shopper.id]));
        assert_eq!(here.database.count("deliveries").await, 0);
    }
}

#[tokio::test]
async fn a_webhook_that_keeps_failing_is_given_up_and_the_owner_is_told_without_its_address() {
    let app = app_with(quick()).await;
    let ((hook, requests), owner) = (webhook(usize::MAX).await, app.owner().await);
    owner.put("settings/alerts", json!({ "webhook_url": "ftp://hooks.example" })).await.refused(400, "cannot be used");
    owner.put("settings/alerts", json!({ "webhook_url": hook.url("/hook").as_str() })).await.ok();
    owner.post("settings/alerts/test", json!(null)).await.refused(502, "429");
    app.shopper().press_person().await;
    deliver(&app).await;
    assert_eq!(requests.lock().unwrap().len(), 1 + 32);
    let notice = &owner.get("notices").await.ok()[0];
    assert_eq!(
        json!([notice["kind"], notice["detail"]]),
        json!(["delivery_failed", "the webhook answered 429 Too Many Requests"])
    );
}
