//! Agents, versions and instruction blocks, through the admin API.

use serde_json::{Value, json};

use crate::support::{Member, TestApp};

async fn first_agent(owner: &Member) -> (String, Value) {
    let mut agent = owner.get("agents").await.ok()[0].take();
    (format!("agents/{}", agent["id"].as_str().unwrap()), agent["live"].take())
}

#[tokio::test]
async fn a_shopping_assistant_starts_with_cards_and_pages_and_a_custom_agent_with_nothing() {
    let owner = TestApp::new().await.owner().await;
    let (_, live) = first_agent(&owner).await;
    let cards = ["product_carousel", "product_comparison", "product_detail", "clarifying_questions", "update_cart"];
    assert_eq!(live["spec"]["tools"], json!([&cards[..], &["site_page_content", "site_page_search"]].concat()));
    assert_eq!((&live["spec"]["capabilities"], &live["spec"]["blocks"][0]["kind"]), (&json!([]), &json!("persona")));

    let custom = owner.post("agents", json!({ "name": "Blank", "kind": "custom" })).await.ok();
    let spec = &custom["live"]["spec"];
    assert_eq!([&spec["tools"], &spec["blocks"], &spec["uses_catalog"]], [&json!([]), &json!([]), &json!(false)]);
    assert_eq!(custom["answers_site"], false);
}

#[tokio::test]
async fn a_version_saves_in_place_until_it_has_answered_a_shopper() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        let (agent, mut live) = first_agent(&owner).await;
        let version = format!("{agent}/versions/{}", live["id"].as_str().unwrap());
        live["spec"]["label"] = json!("Edited");
        owner.put(&version, live["spec"].clone()).await.ok();
        app.shopper().say("hello").await;
        owner.put(&version, live["spec"].clone()).await.refused(409, "answered a shopper");

        let second = owner.post(&format!("{agent}/versions"), live["spec"].clone()).await.ok();
        let draft = owner.post(&format!("{agent}/drafts"), json!({})).await.id();
        owner.patch(&agent, json!({ "live_version_id": draft })).await.refused(400, "no such version");
        assert_eq!(owner.get(&agent).await.ok()["live"]["number"], 1);
        assert_eq!(owner.patch(&agent, json!({ "live_version_id": second["id"] })).await.ok()["live"]["number"], 2);
        let versions = owner.get(&format!("{agent}/versions")).await.ok();
        let locks: Vec<_> = versions.as_array().unwrap().iter().map(|version| &version["is_locked"]).collect();
        assert_eq!(locks, [false, true]);
    }
}

#[tokio::test]
async fn a_changed_block_reaches_every_version_but_the_locked() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    let (agent, _) = first_agent(&owner).await;
    let mut block = owner.post("blocks", json!({ "kind": "tone", "name": "Voice", "text": "Plain." })).await.ok();
    app.configure(|spec| spec.blocks = vec![serde_json::from_value(block.clone()).unwrap()]).await;
    app.shopper().say("hello").await;
    app.configure(|_| ()).await;
    block["text"] = json!("Playful.");
    owner.put(&format!("blocks/{}", block["id"].as_str().unwrap()), block).await.ok();
    let versions = owner.get(&format!("{agent}/versions")).await.ok();
    assert_eq!([0, 1].map(|at| &versions[at]["spec"]["blocks"][0]["text"]), ["Playful.", "Plain."]);
}

#[tokio::test]
async fn a_tools_use_counts_live_versions_even_of_offline_agents() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        let (first, _) = first_agent(&owner).await;
        let second = owner.post("agents", json!({ "name": "Second", "kind": "shopping_assistant" })).await.id();
        let second = format!("agents/{second}");
        owner.patch(&second, json!({ "is_online": false })).await.ok();
        owner.post(&format!("{first}/versions"), json!({ "tools": ["web_search"] })).await.ok();
        let usage = owner.get("tools").await.ok();
        let counts: Vec<_> =
            usage.as_array().unwrap().iter().map(|tool| tool["agent_ids"].as_array().unwrap().len()).collect();
        assert_eq!(counts, [2, 2, 2, 2, 2, 2, 2, 0, 0]);

        owner.delete(&first).await.refused(409, "answers with this agent");
        owner.patch(&second, json!({ "answers_site": true })).await.ok();
        owner.delete(&first).await.ok();
    }
}

#[tokio::test]
async fn a_copy_of_a_locked_version_gets_a_shared_blocks_current_text() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    let mut block = owner.post("blocks", json!({ "kind": "rule", "name": "Returns", "text": "30 days" })).await.ok();
    app.configure(|spec| spec.blocks = vec![serde_json::from_value(block.clone()).unwrap()]).await;
    app.shopper().say("hello").await;
    block["text"] = json!("14 days");
    owner.put(&format!("blocks/{}", block["id"].as_str().unwrap()), block).await.ok();
    let (agent, locked) = first_agent(&owner).await;
    for copies in ["versions", "drafts"] {
        let copy = owner.post(&format!("{agent}/{copies}"), locked["spec"].clone()).await.ok();
        assert_eq!(copy["spec"]["blocks"][0]["text"], "14 days");
    }
}

#[tokio::test]
async fn an_abandoned_version_lets_its_tool_go_and_can_go_itself() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        let (agent, live) = first_agent(&owner).await;
        let config = json!({ "kind": "script", "code": "return 1" });
        let tool = json!({ "name": "One", "slug": "one", "description": "One.", "config": config });
        let tool = owner.post("custom-tools", tool).await.id();
        let version = owner.post(&format!("{agent}/versions"), json!({ "custom_tools": [{ "id": tool }] })).await.id();
        let version = format!("{agent}/versions/{version}");
        owner.delete(&format!("custom-tools/{tool}")).await.ok();
        assert_eq!(owner.get(&version).await.ok()["spec"]["custom_tools"], json!([]));
        owner.delete(&version).await.ok();
        owner.get(&version).await.refused(404, "no such version");
        owner.delete(&format!("{agent}/versions/{}", live["id"].as_str().unwrap())).await.refused(409, "is live");
    }
}
