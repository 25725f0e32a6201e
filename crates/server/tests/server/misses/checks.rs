//! Checks: against drafts, after imports, and within the budget.

use std::time::Duration;

use aisle_models::Provider;
use aisle_server::mending::check_if_due;
use serde_json::{Value, json};

use crate::support::{
    Database, Member, TestApp,
    model::{ScriptedModel, TOKENS, says},
    options, outfitters, replace_catalog,
};

async fn live(owner: &Member) -> Value {
    owner.get("agents").await.ok()[0]["live"].take()
}

/// The outcomes of a version's latest run, once it has ended.
async fn outcomes(owner: &Member, version: &Value) -> Vec<String> {
    loop {
        let run = owner.get(&format!("insights/check-runs/{}", version["id"].as_str().unwrap())).await.ok();
        if !run["is_running"].as_bool().unwrap() {
            return run["results"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["outcome"].as_str().unwrap().into())
                .collect();
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

async fn add(owner: &Member, check: Value) -> String {
    let id = owner.post("insights/checks", check).await.id();
    outcomes(owner, &live(owner).await).await;
    id
}

async fn notices(owner: &Member) -> Vec<String> {
    let notices = owner.get("notices").await.ok();
    let line = |notice: &Value| format!("{} {}", notice["kind"].as_str().unwrap(), notice["detail"].as_str().unwrap());
    notices.as_array().unwrap().iter().map(line).collect()
}

#[tokio::test]
async fn an_import_that_breaks_a_check_is_a_notice_until_another_mends_it() {
    for database in Database::each().await {
        replace_catalog(&database.open().await, &outfitters()).await.unwrap();
        let app = TestApp::start(&database, None, options()).await;
        let owner = app.owner().await;
        add(&owner, json!({ "visit": { "messages": ["mug"] }, "shows": { "id": "mug" } })).await;
        let messages = ["Tell me about the Storm Jacket", "How heavy is it?"];
        add(&owner, json!({ "visit": { "messages": messages }, "says": "WEIGHS 340 g" })).await;
        let version = live(&owner).await;
        assert_eq!(outcomes(&owner, &version).await, ["passed", "passed"]);

        let mut spoilt = outfitters();
        spoilt.products[0].description = spoilt.products[0].description.replace("340", "1340");
        for (contents, second, told) in [(spoilt, "failed", vec!["checks_failed 1"]), (outfitters(), "passed", vec![])]
        {
            replace_catalog(app.app.store(), &contents).await.unwrap();
            check_if_due(&app.app, app.app.first_site()).await.unwrap();
            assert_eq!(outcomes(&owner, &version).await, ["passed", second]);
            assert_eq!(notices(&owner).await, told);
        }
        assert_eq!(database.count("conversations").await, 0);
        assert_eq!(live(&owner).await["is_locked"], false);
    }
}

#[tokio::test]
async fn a_check_that_no_request_began_still_reads_the_shops_pages() {
    let owner = TestApp::start(&Database::usual().await, None, options()).await.owner().await;
    add(&owner, json!({ "visit": { "messages": ["What is your return policy?"] }, "says": "60 days" })).await;
    assert_eq!(outcomes(&owner, &live(&owner).await).await, ["passed"]);
}

#[tokio::test]
async fn a_version_is_checked_before_it_is_live_and_its_failure_is_a_notice_only_once_it_is() {
    let owner = TestApp::new().await.owner().await;
    owner.post("insights/checks", json!({ "visit": { "messages": ["mug"] } })).await.refused(400, "Give words");
    let check = add(&owner, json!({ "visit": { "messages": ["mug"] }, "shows": { "id": "mug" } })).await;
    let first = live(&owner).await;
    let (agent, mut spec) = (format!("agents/{}", first["agent_id"].as_str().unwrap()), first["spec"].clone());
    spec["uses_catalog"] = json!(false);
    let mut version = Value::Null;
    for kind in ["drafts", "versions"] {
        version = owner.post(&format!("{agent}/{kind}"), spec.clone()).await.ok();
        owner.post("insights/check-runs", json!({ "version_id": version["id"] })).await.ok();
        assert_eq!((outcomes(&owner, &version).await, notices(&owner).await), (vec!["failed".to_owned()], vec![]));
    }
    owner.patch(&agent, json!({ "live_version_id": version["id"] })).await.ok();
    assert_eq!(notices(&owner).await, ["checks_failed 1"]);
    owner.delete(&format!("insights/checks/{check}")).await.ok();
    assert_eq!(notices(&owner).await, [""; 0]);
}

#[tokio::test]
async fn checks_are_not_repeated_without_cause_and_stop_at_a_tenth_of_the_budget() {
    let model = ScriptedModel::start(Provider::Compatible, vec![says("Hello there."); 9]).await;
    let app = model.app().await;
    let owner = app.owner().await;
    let check = json!({ "visit": { "messages": ["hi"] }, "says": "hello" });
    add(&owner, check.clone()).await;
    add(&owner, check.clone()).await;
    check_if_due(&app.app, app.app.first_site()).await.unwrap();
    assert_eq!((outcomes(&owner, &live(&owner).await).await.len(), model.requests().len()), (2, 2));

    let spent = owner.get("model").await.ok()["tokens_today"].as_i64().unwrap();
    assert!(spent >= 2 * TOKENS);
    owner.put("settings/budget", json!({ "daily_tokens": spent * 10 })).await.ok();
    add(&owner, check).await;
    assert_eq!(outcomes(&owner, &live(&owner).await).await, ["passed", "passed", "skipped"]);
    assert_eq!((notices(&owner).await, model.requests().len()), (vec!["checks_skipped 1".to_owned()], 2));
}
