//! A save that names the value it began from is refused once that has changed.

use serde_json::json;

use crate::support::{Member, TestApp};

async fn tag_of(member: &Member, path: &str) -> String {
    member.get(path).await.headers["etag"].to_str().unwrap().to_owned()
}

#[tokio::test]
async fn of_two_saves_from_one_reading_only_one_is_made_and_a_plain_save_always_is() {
    for app in TestApp::on_each_database().await {
        let (owner, path) = (app.owner().await, "settings/retention");
        let stale = owner.with("if-match", &tag_of(&owner, path).await);
        let (first, second) =
            tokio::join!(stale.put(path, json!({ "days": 1 })), stale.put(path, json!({ "days": 2 })));
        let (made, refused) = if first.status == 200 { (first, second) } else { (second, first) };
        assert_eq!(refused.refused(412, "has changed")["code"], "stale");
        assert_eq!(owner.get(path).await.ok(), made.ok());

        let weak = format!("W/{}", tag_of(&owner, path).await);
        owner.with("if-match", &weak).put(path, json!({ "days": 3 })).await.ok();
        assert_eq!(owner.put(path, json!({ "days": 4 })).await.ok()["days"], 4);
        assert_eq!(app.stranger().with("if-match", "*").put(path, json!({})).await.status, 401);
    }
}

#[tokio::test]
async fn all_that_is_saved_as_a_whole_can_be_read_at_its_path() {
    let document = TestApp::new().await.stranger().get("/api/openapi.json").await.ok();
    // These replace one value, which the caller gives anew.
    let single = ["/password", "/secrets/{name}", "/members/{member}", "/shops/shopify"];
    for (path, item) in document["paths"].as_object().unwrap().iter().filter(|(_, item)| item.get("put").is_some()) {
        assert!(item.get("get").is_some() || single.iter().any(|end| path.ends_with(end)), "{path}");
    }
}
