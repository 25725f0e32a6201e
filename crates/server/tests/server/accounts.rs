//! One-time links, signing in, and what protects a session.

use aisle_api::{access::Role, accounts::Purpose};
use aisle_server::accounts::ATTEMPT_PERIOD;
use serde_json::{Value, json};

use crate::support::{Member, ORIGIN, PASSWORD, TestApp, assert_contains};

async fn token(app: &TestApp, purpose: Purpose, email: &str, role: &str) -> String {
    app.app.store().create_link(purpose, email, role).await.unwrap().secret
}

async fn email_of(member: &Member) -> Value {
    member.get("/api/session").await.ok()["account"]["email"].take()
}

#[tokio::test]
async fn the_first_link_creates_the_owner_once() {
    for app in TestApp::on_each_database().await {
        let (first, second) =
            (token(&app, Purpose::Setup, "", "owner").await, token(&app, Purpose::Setup, "", "owner").await);
        let redeem = async |token: &str, password| {
            let form = json!({ "token": token, "email": " Owner@Shop.example", "name": "Owner", "password": password });
            app.stranger().post("/api/links/redeem", form).await
        };
        assert_eq!(redeem(&first, "short").await.refused(400, "10 to")["field"], "password");
        let answer = redeem(&first, PASSWORD).await;
        let cookie = answer.headers["set-cookie"].to_str().unwrap().to_owned();
        assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Strict"), "{cookie}");
        let session = app.stranger().with_cookie_of(answer).get("/api/session").await.ok();
        assert_eq!(session["account"]["email"], "owner@shop.example");
        assert_eq!(session["sites"][0]["role"]["id"], "owner");
        redeem(&first, PASSWORD).await.refused(404, "has been used");
        redeem(&second, PASSWORD).await.refused(404, "has been used");
        let stored = app.app.store().credentials("owner@shop.example").await.unwrap().unwrap();
        assert_contains(&stored.password_hash, "$argon2id$");
    }
}

#[tokio::test]
async fn signing_out_or_changing_the_password_ends_sessions() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        let form = json!({ "email": email_of(&owner).await, "password": PASSWORD });
        let sign_in = async || app.stranger().with_cookie_of(app.stranger().post("/api/session", form.clone()).await);
        let (laptop, phone) = (sign_in().await, sign_in().await);
        laptop.delete("/api/session").await.ok();
        laptop.get("/api/session").await.refused(401, "Sign in");

        let change = |current| json!({ "current_password": current, "password": "another long password" });
        owner.put("/api/account/password", change("a guess")).await.refused(400, "wrong");
        let owner = owner.with_cookie_of(owner.put("/api/account/password", change(PASSWORD)).await);
        phone.get("/api/session").await.refused(401, "Sign in");
        assert_eq!(
            owner.put("/api/account", json!({ "name": "A", "language": "de" })).await.ok()["account"]["language"],
            "de"
        );
    }
}

#[tokio::test]
async fn guessing_a_password_is_cut_short() {
    let app = TestApp::new().await;
    let email = email_of(&app.owner().await).await;
    let sign_in =
        async |password| app.stranger().post("/api/session", json!({ "email": email, "password": password })).await;
    // Twice the limit, in case the period ends in between.
    let mut wrong = 0;
    while sign_in("a guess").await.status == 400 {
        wrong += 1;
        assert!(wrong <= 16);
    }
    let answer = sign_in(PASSWORD).await;
    assert!(wrong >= 8 && answer.headers.contains_key("retry-after"));
    answer.refused(429, "Too many attempts");
}

#[tokio::test]
async fn a_page_of_another_origin_cannot_use_a_session() {
    let owner = TestApp::new().await.owner().await;
    let agent = || json!({ "name": "Forged", "kind": "custom" });
    for (name, value) in [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "https://evil.example"),
        ("origin", "null"),
    ] {
        owner.with(name, value).post("agents", agent()).await.refused(403, "another origin");
    }
    owner.with("origin", ORIGIN).post("agents", agent()).await.ok();
    assert!(
        !owner
            .with("origin", "https://evil.example")
            .get("agents")
            .await
            .headers
            .contains_key("access-control-allow-origin")
    );
}

#[tokio::test]
async fn an_invitation_does_not_open_an_account_that_exists() {
    let app = TestApp::new().await;
    let (mut owner, editor) = (app.owner().await, app.member(Role::EDITOR).await);
    owner.site = owner.post("/api/sites", json!({ "name": "Second" })).await.id();
    let invitation = json!({ "email": email_of(&editor).await, "role_id": "viewer" });
    let link = owner.post("invitations", invitation).await.ok()["secret"].take();
    let token = link.as_str().unwrap().split_once('#').unwrap().1;
    assert_eq!(owner.post("/api/links/inspect", json!({ "token": token })).await.ok()["has_account"], true);
    let redeem = async |password| {
        app.stranger().post("/api/links/redeem", json!({ "token": token, "password": password })).await
    };
    redeem("the inviter's choice").await.refused(400, "wrong");
    assert_eq!(redeem(PASSWORD).await.ok()["sites"][1]["role"]["id"], "viewer");
}

#[tokio::test]
async fn a_recovery_link_sets_a_new_password_and_keeps_the_role() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    let email = email_of(&owner).await;
    let token = token(&app, Purpose::Recovery, email.as_str().unwrap(), "").await;
    app.stranger().post("/api/links/redeem", json!({ "token": token, "password": "a fresh password" })).await.ok();
    owner.get("/api/session").await.refused(401, "Sign in");
    let session = app.stranger().post("/api/session", json!({ "email": email, "password": "a fresh password" })).await;
    assert_eq!(session.ok()["sites"][0]["role"]["id"], "owner");
}

#[tokio::test]
async fn a_visitor_past_the_limit_on_guesses_writes_nothing_more() {
    let app = TestApp::new().await;
    // The counts must not start afresh in between.
    let left = aisle_store::period_left(ATTEMPT_PERIOD);
    if left.as_secs() < 10 {
        tokio::time::sleep(left).await;
    }
    let store = app.app.store();
    store.count_up("sign-in 0.0.0.0", 40, ATTEMPT_PERIOD).await.unwrap();
    let form = json!({ "email": "made-up@shop.example", "password": "a guess" });
    app.stranger().post("/api/session", form).await.refused(429, "Too many attempts");
    assert_eq!(store.counted("sign-in 0.0.0.0 made-up@shop.example", ATTEMPT_PERIOD).await.unwrap(), 0);
}

#[tokio::test]
async fn the_first_owners_link_is_spent_once_there_is_an_owner_by_any_means() {
    let app = TestApp::new().await;
    let token = token(&app, Purpose::Setup, "", "owner").await;
    app.owner().await;
    let form = json!({ "token": token, "email": "late@shop.example", "name": "Late", "password": PASSWORD });
    app.stranger().post("/api/links/redeem", form).await.refused(404, "has been used");
}
