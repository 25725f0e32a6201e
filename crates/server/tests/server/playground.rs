//! The playground's endpoint.

use aisle_api::custom_tools::SAMPLE_CUSTOMER_HEADER;
use aisle_models::Provider;
use futures_util::future::join_all;
use serde_json::json;

use crate::support::{
    Member, Shopper, TestApp, assert_contains,
    model::{ScriptedModel, TOKENS, says},
};

async fn try_out(member: &Member, version: &str, shopper: &Shopper, text: &str) -> String {
    let body = shopper.body(json!([shopper.message(text)]));
    let answer = member.post(&format!("playground/{version}/chat"), body).await;
    assert_eq!(answer.headers["x-aisle-server"], "1");
    answer.ok().as_str().unwrap().to_owned()
}

#[tokio::test]
async fn a_viewer_tries_a_version_or_a_draft_of_an_offline_agent_and_locks_nothing() {
    for app in TestApp::on_each_database().await {
        let (owner, viewer, shopper) = (app.owner().await, app.member("viewer").await, app.shopper());
        let agent = app.app.store().answering_agent().await.unwrap().unwrap();
        let path = format!("agents/{}", agent.id);
        owner.patch(&path, json!({ "is_online": false })).await.ok();
        let reply = try_out(&viewer, &agent.live.id, &shopper, "mug").await;
        assert_contains(&reply, "search_products");
        assert_eq!(owner.get(&path).await.ok()["live"]["is_locked"], false);

        let stream = format!("playground/{}/chat/{}/stream", agent.live.id, shopper.id);
        let replayed = viewer.with("x-aisle-key", shopper.key.as_ref().unwrap()).get(&stream).await.ok();
        assert_contains(replayed.as_str().unwrap(), "search_products");
        viewer.delete(&stream).await.refused(403, "needs the key");
        let calls = viewer.get(&format!("playground/conversations/{}/calls", shopper.id)).await.ok();
        assert_eq!(calls.as_array().unwrap().last().unwrap()["tool"], "search_products");

        let draft = owner.post(&format!("{path}/drafts"), json!({})).await.id();
        assert_contains(&reply, "Crème");
        assert!(!try_out(&viewer, &draft, &app.shopper(), "mug").await.contains("Crème"));
    }
}

#[tokio::test]
async fn the_playgrounds_conversations_and_the_shoppers_never_meet() {
    let app = TestApp::new().await;
    let (owner, tester, shopper) = (app.owner().await, app.shopper(), app.shopper());
    let version = app.app.store().answering_agent().await.unwrap().unwrap().live.id;
    try_out(&owner, &version, &tester, "mug").await;
    assert_eq!(owner.get("conversations").await.ok()["conversations"], json!([]));
    for path in ["", "/messages"] {
        owner.get(&format!("conversations/{}{path}", tester.id)).await.refused(404, "no such");
    }
    assert_eq!(tester.stream("GET").await.status(), 403);
    assert_eq!(app.post(&tester.body(json!([tester.message("hi")]))).await.status(), 403);

    shopper.say("mug").await;
    let owner = owner.with("x-aisle-key", shopper.key.as_ref().unwrap());
    assert_eq!(owner.get(&format!("playground/{version}/chat/{}/stream", shopper.id)).await.status, 403);
    let body = shopper.body(json!([shopper.message("hi")]));
    assert_eq!(owner.post(&format!("playground/{version}/chat"), body).await.status, 403);
}

#[tokio::test]
async fn a_viewer_leaves_half_of_the_days_tokens_to_shoppers() {
    let model = ScriptedModel::start(Provider::Compatible, vec![says("From the model."); 2]).await;
    let app = model.app().await;
    let (owner, viewer, tester) = (app.owner().await, app.member("viewer").await, app.shopper());
    owner.put("settings/budget", json!({ "daily_tokens": TOKENS * 2 })).await.ok();
    let version = app.turn_setup().await.version.id;
    try_out(&viewer, &version, &tester, "mug").await;
    let again = tester.body(json!([tester.message("mug")]));
    viewer.post(&format!("playground/{version}/chat"), again).await.refused(429, "kept for shoppers");
    app.shopper().say("mug").await.says("From the model.");
    assert_contains(&try_out(&viewer, &version, &tester, "mug").await, "search_products");
}

#[tokio::test]
async fn a_viewer_has_a_rate_limit_and_an_editor_has_none() {
    let app = TestApp::new().await;
    let path = format!("playground/{}/chat", app.turn_setup().await.version.id);
    for (role, is_limited) in [("viewer", true), ("editor", false)] {
        let member = app.member(role).await;
        // Past twice the limit, in case the minute ends in between.
        let answers = join_all((0..61).map(|_| member.post(&path, json!({})))).await;
        let refused = answers.iter().filter(|answer| answer.status == 429).count();
        assert!((refused > 0) == is_limited && refused <= 31, "{role}: {refused}");
    }
}

#[tokio::test]
async fn only_admins_see_the_calls_made_for_a_sample_customer() {
    let app = TestApp::new().await;
    let (owner, tester) = (app.owner().await, app.shopper());
    let as_ann = owner.with(SAMPLE_CUSTOMER_HEADER, r#"{"sub":"ann"}"#);
    try_out(&as_ann, &app.turn_setup().await.version.id, &tester, "mug").await;
    let path = format!("playground/conversations/{}/calls", tester.id);
    assert_ne!(owner.get(&path).await.ok(), json!([]));
    assert_eq!(app.member("editor").await.get(&path).await.ok(), json!([]));
}
