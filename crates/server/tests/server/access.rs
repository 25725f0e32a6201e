//! Roles, keys, and every route of the admin API as those who may not use it.

use aisle_api::access::Role;
use serde_json::{Value, json};

use crate::support::{Member, TestApp};

/// They take no session, or concern only the caller's own account.
const OPEN: &[&str] = &[
    "POST /api/links/recover",
    "POST /api/session",
    "DELETE /api/session",
    "POST /api/links/inspect",
    "POST /api/links/redeem",
];
const PERSONAL: [&str; 4] = ["GET /api/session", "GET /api/account", "PUT /api/account", "PUT /api/account/password"];
/// Even reading these is for owners and admins.
const ADMINISTRATION: &[&str] = &[
    "settings/alerts",
    "settings/mail-server",
    "/model/",
    "shopify-webhooks",
    "notices",
    "custom-tools/",
    "connections",
    "secrets",
    "customer-key",
    "settings/constants",
    "settings/contact",
];

async fn routes(app: &TestApp) -> Vec<(String, String)> {
    let document = app.stranger().get("/api/openapi.json").await.ok();
    let mut routes = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap().iter().filter(|(key, _)| *key != "parameters") {
            let is_open = OPEN.contains(&format!("{} {path}", method.to_uppercase()).as_str());
            assert_eq!(operation["security"] == json!([{}]), is_open, "{method} {path}");
            if !is_open {
                routes.push((method.to_uppercase(), path.replace("{site}", "default").replace(['{', '}'], "")));
            }
        }
    }
    assert!(routes.len() > 30);
    routes
}

async fn with_permissions(owner: &Member, permissions: Value) -> Member {
    owner.app.member(&owner.post("roles", json!({ "name": "Custom", "permissions": permissions })).await.id()).await
}

#[tokio::test]
async fn every_route_refuses_a_stranger_a_viewers_changes_and_a_member_of_another_site() {
    for app in TestApp::on_each_database().await {
        let (mut owner, viewer) = (app.owner().await, app.member(Role::VIEWER).await);
        let powerless = with_permissions(&owner, json!({})).await;
        owner.site = owner.post("/api/sites", json!({ "name": "Second" })).await.id();
        let link = owner.post("invitations", json!({ "email": "o@second.example", "role_id": "owner" })).await.ok();
        let token = link["secret"].as_str().unwrap().split_once('#').unwrap().1;
        let form = json!({ "token": token, "name": "O", "password": "a long password" });
        let outsider = app.stranger().with_cookie_of(app.stranger().post("/api/links/redeem", form).await);

        for (method, path) in routes(&app).await {
            let status = async |member: &Member| member.send(&method, &path, "{}".to_owned()).await.status;
            let route = format!("{method} {path}");
            assert_eq!(status(&app.stranger()).await, 401, "{route}");
            if PERSONAL.contains(&route.as_str()) {
                continue;
            }
            assert_eq!(status(&outsider).await, 403, "{route}");
            assert_eq!(status(&powerless).await == 403, route != "GET /api/sites/default", "{route}");
            let is_reading = method == "GET" || path.contains("/playground/");
            let may_view = is_reading && !ADMINISTRATION.iter().any(|area| path.contains(area));
            let seen = status(&viewer).await;
            assert!(if may_view { [200, 204, 400, 404].contains(&seen) } else { seen == 403 }, "{route}: {seen}");
        }
    }
}

#[tokio::test]
async fn a_bad_body_gets_a_4xx_on_every_route() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    for (method, path) in routes(&app).await.into_iter().filter(|(method, _)| method.starts_with('P')) {
        for body in ["{", "[1]", r#"{"name": 7, "label": 7}"#] {
            let answer = owner.send(&method, &path, body.to_owned()).await;
            assert!(answer.status < 500, "{method} {path} {body}: {answer:?}");
            assert!(answer.status < 300 || answer.body["error"].is_string(), "{method} {path} {body}: {answer:?}");
        }
    }
    assert_eq!(
        owner.post("agents", json!({ "name": "A", "kind": "robot" })).await.refused(400, "robot")["field"],
        "kind"
    );
    assert_eq!(
        owner.post("agents", json!({ "name": "\0", "kind": "custom" })).await.refused(400, "one line")["field"],
        "name"
    );
    owner.get("agents/%00").await.refused(404, "no such");
}

#[tokio::test]
async fn edit_includes_view_and_a_changed_role_applies_at_once() {
    let owner = TestApp::new().await.owner().await;
    let member = with_permissions(&owner, json!({ "agents": "edit" })).await;
    member.get("agents").await.ok();
    member.get("members").await.refused(403, "Members: View");
    let role = member.get("/api/session").await.ok()["sites"][0]["role"]["id"].take();
    let path = format!("roles/{}", role.as_str().unwrap());
    owner.put(&path, json!({ "name": "Reader", "permissions": { "agents": "view" } })).await.ok();
    member.post("agents", json!({ "name": "A", "kind": "custom" })).await.refused(403, "Agents: Edit");
    owner.delete(&path).await.refused(409, "Someone has this role");
    owner.delete("roles/viewer").await.refused(409, "built-in");
}

#[tokio::test]
async fn nobody_hands_out_more_than_they_have() {
    let owner = TestApp::new().await.owner().await;
    let owner_id = owner.get("/api/session").await.ok()["account"]["id"].take();
    let clerk = with_permissions(&owner, json!({ "members": "edit" })).await;
    let beyond = "more access than you have";
    clerk.post("roles", json!({ "name": "More", "permissions": { "agents": "view" } })).await.refused(403, beyond);
    clerk.post("keys", json!({ "name": "Key", "role_id": "admin" })).await.refused(403, beyond);
    let admin = owner.app.member(Role::ADMIN).await;
    admin.post("invitations", json!({ "email": "a@shop.example", "role_id": "owner" })).await.refused(403, beyond);
    admin.delete(&format!("members/{}", owner_id.as_str().unwrap())).await.refused(403, beyond);
    let invitation = |role| json!({ "email": "b@shop.example", "role_id": role });
    owner.post("invitations", invitation("owner")).await.ok();
    admin.post("invitations", invitation("viewer")).await.refused(403, beyond);
    admin.post("/api/sites", json!({ "name": "Mine" })).await.refused(403, "Only an owner");
}

#[tokio::test]
async fn a_site_keeps_an_owner_and_a_revoked_key_stops_working() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        let key = owner.post("keys", json!({ "name": "Reports", "role_id": "owner" })).await.ok();
        let program = app.stranger().with("authorization", &format!("Bearer {}", key["secret"].as_str().unwrap()));
        let team = program.get("members").await.ok();
        assert!(!team.to_string().contains(key["secret"].as_str().unwrap()));
        let path = format!("members/{}", team["people"][0]["id"].as_str().unwrap());
        owner.put(&path, json!({ "role_id": "admin" })).await.refused(409, "needs an owner");
        owner.delete(&path).await.refused(409, "needs an owner");
        owner.delete(&format!("members/{}", key["id"].as_str().unwrap())).await.ok();
        program.get("members").await.refused(401, "API key");
    }
}

#[tokio::test]
async fn keys_and_invitations_go_when_their_maker_loses_the_access_that_they_give() {
    for app in TestApp::on_each_database().await {
        let (owner, admin) = (app.owner().await, app.member(Role::ADMIN).await);
        let key = async |maker: &Member, role: &str| {
            let key = maker.post("keys", json!({ "name": role, "role_id": role })).await.ok();
            app.stranger().with("authorization", &format!("Bearer {}", key["secret"].as_str().unwrap()))
        };
        let (owners, strong) = (key(&owner, "admin").await, key(&admin, "admin").await);
        let weak = key(&strong, "viewer").await;
        for role in ["admin", "viewer"] {
            admin.post("invitations", json!({ "email": format!("{role}@shop.example"), "role_id": role })).await.ok();
        }
        let id = admin.get("/api/session").await.ok()["account"]["id"].take();
        let path = format!("members/{}", id.as_str().unwrap());
        let left = async || {
            let mut statuses = Vec::new();
            for key in [&owners, &strong, &weak] {
                statuses.push(key.get("agents").await.status);
            }
            (statuses, owner.get("members").await.ok()["invitations"].as_array().unwrap().len())
        };
        assert_eq!(left().await, (vec![200, 200, 200], 2));
        let strong_id = strong.get("/api/session").await.ok()["account"]["id"].take();
        let strong_path = format!("members/{}", strong_id.as_str().unwrap());
        owner.put(&strong_path, json!({ "role_id": "owner" })).await.refused(400, "Make a new key");
        owner.put(&path, json!({ "role_id": "editor" })).await.ok();
        assert_eq!(left().await, (vec![200, 401, 200], 1));
        owner.delete(&path).await.ok();
        assert_eq!(left().await, (vec![200, 401, 401], 0));

        let role = |agents| json!({ "name": "Clerk", "permissions": { "members": "edit", "agents": agents } });
        let clerks = owner.post("roles", role("view")).await.id();
        let readers = owner.post("roles", json!({ "name": "Reader", "permissions": { "agents": "view" } })).await.id();
        let reader = key(&app.member(&clerks).await, &readers).await;
        reader.get("agents").await.ok();
        owner.put(&format!("roles/{clerks}"), role("none")).await.ok();
        reader.get("agents").await.refused(401, "API key");
    }
}
