//! Deleting a site.

use aisle_api::access::Role;
use serde_json::json;

use crate::support::{Member, OUTFITTERS, PASSWORD, TestApp, options};

async fn joined(owner: &Member, email: &str, role: &str) -> Member {
    let link = owner.post("invitations", json!({ "email": email, "role_id": role })).await.ok();
    let token = link["secret"].as_str().unwrap().split_once('#').unwrap().1;
    let stranger = Member { site: owner.site.clone(), ..owner.app.stranger() };
    let form = json!({ "token": token, "name": role, "password": PASSWORD });
    stranger.with_cookie_of(stranger.post("/api/links/redeem", form).await)
}

#[tokio::test]
async fn an_owner_deletes_a_site_with_all_that_it_holds_and_no_other_site_loses_anything() {
    for app in TestApp::on_each_database().await {
        let first = app.owner().await;
        let owner = Member { site: first.post("/api/sites", json!({ "name": "Second" })).await.id(), ..first.clone() };
        let (path, admin) = (format!("/api/sites/{}", owner.site), joined(&owner, "a@shop.example", Role::ADMIN).await);
        let key = owner.post("keys", json!({ "name": "Key", "role_id": "owner" })).await.ok()["secret"].take();
        let program = app.stranger().with("authorization", &format!("Bearer {}", key.as_str().unwrap()));
        owner.post("invitations", json!({ "email": "b@shop.example", "role_id": "viewer" })).await.ok();
        owner.put("settings/retention", json!({ "days": 5 })).await.ok();
        owner.put("secrets/token", json!({ "value": "a long secret value" })).await.ok();
        let config = json!({ "kind": "script", "code": "return 1" });
        let tool = json!({ "name": "One", "slug": "one", "description": "One.", "config": config });
        let tool = owner.post("custom-tools", tool).await.id();
        owner.post(&format!("custom-tools/{tool}/test"), json!({ "input": {} })).await.ok();
        owner.send("POST", "catalog/upload?name=a.csv&currency=USD", OUTFITTERS.to_owned()).await.ok();
        while owner.get("catalog").await.ok()["job"]["state"] == "running" {
            tokio::time::sleep(std::time::Duration::from_millis(10)).await;
        }
        let (shopper, replica) = (app.shopper(), TestApp::start(&app.database, None, options()).await);
        let chat = async |app: &TestApp| {
            let body = shopper.body(json!([shopper.message("hello")]));
            app.stranger().post(&format!("{path}/chat"), body).await
        };
        chat(&replica).await.ok();
        shopper.say("hello").await;

        admin.delete(&path).await.refused(403, "Only an owner");
        program.delete(&path).await.refused(403, "Only an owner");
        owner.delete("/api/sites/default").await.refused(409, "first site");
        owner.delete(&path).await.ok();

        replica.app.sites().await.unwrap();
        for app in [&app, &replica] {
            chat(app).await.refused(404, "no such site");
        }
        program.get("/api/session").await.refused(401, "Sign in");
        assert_eq!(admin.get("/api/session").await.ok()["sites"], json!([]));
        assert_eq!(first.get("/api/session").await.ok()["sites"].as_array().unwrap().len(), 1);
        assert_eq!(shopper.stored().await.len(), 2);
        // A foreign key guards every other table.
        let left = "SELECT COUNT(*) FROM (SELECT site_id FROM tool_calls UNION SELECT site_id FROM counters) AS t
                    WHERE site_id <> 'default'";
        let left: i64 = sqlx::query_scalar(left).fetch_one(&mut app.database.connect().await).await.unwrap();
        assert_eq!(left, 0);
    }
}
