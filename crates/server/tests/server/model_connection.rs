//! A model that the site's owner connects.

use aisle_models::Provider;
use serde_json::{Value, json};

use crate::support::{
    TestApp, assert_contains,
    model::{Answer, End, KEY, ScriptedModel, says},
};

fn connection(model: &ScriptedModel, key: &str) -> Value {
    let address = model.settings().access.remove(0).url.unwrap();
    json!({ "provider": "compatible", "address": address.as_str(), "key": key, "model": "small" })
}

#[tokio::test]
async fn an_owners_model_answers_in_place_of_the_servers_until_it_is_disconnected() {
    let operators = ScriptedModel::start(Provider::Anthropic, vec![says("From the server's."); 2]).await;
    let own = ScriptedModel::start(Provider::Compatible, vec![says("From our own."); 2]).await;
    let app = operators.app().await;
    let owner = app.owner().await;
    assert_eq!(owner.get("model/connection").await.ok(), Value::Null);
    assert_eq!(owner.post("model/list", connection(&own, KEY)).await.ok()["models"], json!(["large", "small"]));

    let saved = owner.put("model/connection", connection(&own, KEY)).await.ok();
    assert_eq!((&saved["key"], &saved["key_ending"]), (&json!(""), &json!("-key")));
    let secrets = app.app.store().secrets().await.unwrap();
    assert!(!secrets[0].sealed.contains(KEY) && owner.get("secrets").await.ok() == json!([]));
    assert_eq!(owner.get("model").await.ok()["answering_model"], "small");
    app.shopper().say("hello").await.says("From our own.");
    assert_eq!(owner.put("model/connection", saved.clone()).await.ok(), saved);
    app.shopper().say("hello").await.says("From our own.");

    app.configure(|spec| spec.model = "anthropic::claude-haiku-4-5".to_owned()).await;
    app.shopper().say("hello").await.says("From the server's.");
    app.configure(|spec| spec.model.clear()).await;
    owner.delete("model/connection").await.ok();
    app.shopper().say("hello").await.says("From the server's.");
    assert!(app.app.store().secrets().await.unwrap().is_empty());
}

#[tokio::test]
async fn the_saved_key_goes_to_no_other_address_and_an_address_must_pass_the_guard() {
    let [own, other] = [(); 2].map(|()| ScriptedModel::start(Provider::Compatible, []));
    let (own, other, app) = (own.await, other.await, TestApp::new().await);
    let owner = app.owner().await;
    owner.put("model/connection", connection(&own, KEY)).await.ok();
    assert_eq!(owner.post("model/list", connection(&own, "")).await.ok()["failure"], Value::Null);
    assert_eq!(owner.post("model/list", connection(&other, "")).await.ok()["failure"]["cause"], "key");

    // Saving sends no request.
    for (refused, field) in [
        (json!({ "provider": "compatible", "address": "https://10.0.0.1/v1", "model": "m" }), "address"),
        (json!({ "provider": "compatible", "address": "http://models.example/v1", "model": "m" }), "address"),
        (json!({ "provider": "groq", "model": "m" }), "key"),
        (json!({ "provider": "groq", "key": "two words", "model": "m" }), "key"),
        (json!({ "provider": "gemini", "key": "k", "model": "../files" }), "model"),
        (json!({ "provider": "gemini", "key": "k" }), "model"),
    ] {
        assert_eq!(owner.put("model/connection", refused).await.refused(400, "")["field"], field);
    }
}

#[tokio::test]
async fn the_test_shows_the_reply_or_the_cause_and_leaves_nothing_behind() {
    let refused = |status| Answer::default().then(End::Refused(status, Some("3600")));
    let card = says("Try this.").and("product_carousel", json!({ "items": [{ "product_id": "mug" }] }));
    let script = [card, says("I use no tools."), refused(401), refused(402), refused(404), refused(429)];
    let (model, app) = (ScriptedModel::start(Provider::Compatible, script).await, TestApp::new().await);
    let owner = app.owner().await;
    let test = async || owner.post("model/test", connection(&model, KEY)).await.ok();
    let trial = test().await;
    assert_eq!((&trial["shows_card"], &trial["failure"]), (&json!(true), &Value::Null));
    assert_contains(&trial["messages"][1].to_string(), "Try this.");
    assert_contains(&model.requests()[0].to_string(), "A search for the message's words");
    assert_eq!(test().await["shows_card"], false);
    for cause in ["key", "credit", "model", "rate_limit"] {
        let failure = test().await["failure"].take();
        assert_eq!(failure["cause"], cause);
        assert_contains(failure["detail"].as_str().unwrap(), "No, not with [key].");
    }
    assert_eq!(owner.get("notices").await.ok(), json!([]));
    assert_eq!(owner.get("conversations").await.ok()["conversations"], json!([]));
    assert_eq!(owner.get("model/connection").await.ok(), Value::Null);
}
