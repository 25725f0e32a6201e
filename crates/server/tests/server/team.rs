//! What members are told, and what may be typed about them.

use aisle_api::{access::Role, accounts::ACCOUNT_HEADER};
use serde_json::json;

use crate::support::{PASSWORD, TestApp};

#[tokio::test]
async fn a_removed_member_signs_in_to_no_site_and_an_invitation_starts_them_anew() {
    for app in TestApp::on_each_database().await {
        let (owner, editor) = (app.owner().await, app.member(Role::EDITOR).await);
        let account = editor.get("/api/account").await.ok();
        owner.delete(&format!("members/{}", account["id"].as_str().unwrap())).await.ok();
        editor.get("agents").await.refused(403, "not a member");
        let sign_in = json!({ "email": account["email"], "password": PASSWORD });
        assert_eq!(app.stranger().post("/api/session", sign_in).await.ok()["sites"], json!([]));

        let link = owner.post("invitations", json!({ "email": account["email"], "role_id": "viewer" })).await.ok();
        let token = link["secret"].as_str().unwrap().split_once('#').unwrap().1;
        let found = app.stranger().post("/api/links/inspect", json!({ "token": token })).await.ok();
        assert_eq!(json!([found["has_account"], found["site_id"]]), json!([false, "default"]));
        let form = json!({ "token": token, "name": "Back", "password": "another long password" });
        app.stranger().post("/api/links/redeem", form).await.ok();
        assert_eq!(editor.get("agents").await.status, 401);
    }
}

#[tokio::test]
async fn a_tab_whose_cookie_was_replaced_changes_nothing() {
    let app = TestApp::new().await;
    let (owner, editor) = (app.owner().await, app.member(Role::EDITOR).await);
    let tab = editor.with(ACCOUNT_HEADER, &owner.get("/api/account").await.id());
    tab.put("/api/account", json!({ "name": "Owner" })).await.refused(409, "Someone else");
    assert_eq!(editor.get("/api/account").await.ok()["name"], "editor");
}

#[tokio::test]
async fn a_role_needs_a_name_of_its_own_and_an_invitation_one_address() {
    let owner = TestApp::new().await.owner().await;
    let role = |name| json!({ "name": name, "permissions": {} });
    let id = owner.post("roles", role("Help desk")).await.id();
    for name in ["help  DESK", "Owner", "admin.", "Propriétaire"] {
        assert_eq!(owner.post("roles", role(name)).await.refused(409, "Another role")["field"], "name");
    }
    owner.put(&format!("roles/{id}"), role("Help Desk")).await.ok();

    let invite = async |email| owner.post("invitations", json!({ "email": email, "role_id": "viewer" })).await;
    for email in ["a@x.example,b@x.example", "a@x.example;b", "<a@x.example>", "a@@x.example", "a@x..example", "a@x."] {
        invite(email).await.refused(400, "not an email");
    }
    for email in ["o'neil+shop@mail.x-y.example", "zoë@bücher.example"] {
        invite(email).await.ok();
    }
}
