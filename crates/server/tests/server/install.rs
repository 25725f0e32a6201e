//! The script tag, and the config that it names.

use serde_json::json;

use crate::support::{ORIGIN, TestApp, assert_contains};

#[tokio::test]
async fn the_tag_opts_out_of_optimisers_and_stays_the_same_whatever_the_look() {
    let owner = TestApp::new().await.owner().await;
    let expected = format!(
        "<script async data-cfasync=\"false\" nowprocket data-no-minify=\"1\" data-noptimize=\"1\" \
         data-no-optimize=\"1\" data-no-defer=\"1\" src=\"{ORIGIN}/api/aisle.js\"></script>"
    );
    assert_eq!(owner.get("install").await.ok()["tag"], expected);
    let accent = json!({ "light": "#7A1FA2", "dark": "#e1bee7" });
    owner.put("settings/look", json!({ "accent": accent, "launcher": "left", "fallback_url": "/help" })).await.ok();
    assert_eq!(owner.get("install").await.ok()["tag"], expected);
}

#[tokio::test]
async fn the_look_and_the_live_versions_capabilities_reach_shoppers_through_the_config() {
    let app = TestApp::new().await;
    assert_eq!(
        app.stranger().get("/api/widget.json").await.ok(),
        json!({ "page-signal": true, "starters-url": "starters", "hand-over": true })
    );
    let look = json!({ "greeting": "Hello", "starters": ["A | B", " "], "radius": 4 });
    app.owner().await.put("settings/look", look).await.ok();
    app.configure(|spec| spec.capabilities = vec![aisle_api::agents::Capability::FileUpload]).await;
    let answer = app.stranger().with("origin", "https://any.example").get("/api/widget.json").await;
    assert_eq!(answer.headers["access-control-allow-origin"], "*");
    assert_eq!(answer.headers["cache-control"], "public, max-age=60");
    let expected = json!({ "greeting": "Hello", "starters": ["A | B"], "uploads": true, "tokens": { "radius": "4px" }, "hand-over": true });
    assert_eq!(answer.ok(), expected);
}

#[tokio::test]
async fn a_look_that_is_not_plain_values_is_refused_at_its_field() {
    let owner = TestApp::new().await.owner().await;
    for (field, value) in [
        ("accent", json!({ "light": "red;x:y", "dark": "#000000" })),
        ("font", json!("Inter; position: fixed")),
        ("font", json!("\"Inter, serif")),
        ("fallback_url", json!("javascript:alert(1)")),
        ("starters", json!(["a", "b", "c", "d", "e", "f", "g", "h", "i"])),
        ("radius", json!(41)),
    ] {
        assert_eq!(owner.put("settings/look", json!({ field: value })).await.refused(400, "")["field"], field);
    }
    owner.put("settings/look", json!({ "font": "\"Source Sans 3\", sans-serif" })).await.ok();
}

#[tokio::test]
async fn each_site_has_its_own_endpoint_and_its_own_conversations() {
    let app = TestApp::new().await;
    let (first, shopper) = (app.owner().await, app.shopper());
    let mut second = first.clone();
    second.site = first.post("/api/sites", json!({ "name": "Second" })).await.id();
    let endpoint = format!("/api/sites/{}/chat", second.site);
    assert_contains(second.get("install").await.ok()["tag"].as_str().unwrap(), &endpoint.replace("chat", "aisle.js"));

    shopper.say("mug").await;
    let stranger = app.stranger().with("x-aisle-key", shopper.key.as_ref().unwrap());
    assert_eq!(stranger.get(&format!("{endpoint}/{}/stream", shopper.id)).await.status, 204);
    stranger.post(&endpoint, shopper.body(json!([shopper.message("zebra")]))).await.ok();
    for (member, text) in [(first, "mug"), (second, "zebra")] {
        let row = member.get("conversations").await.ok()["conversations"][0].take();
        assert_eq!(json!([row["first_message"], row["message_count"]]), json!([text, 2]));
    }
    stranger.post("/api/sites/nowhere/chat", json!({})).await.refused(404, "no such site");
}
