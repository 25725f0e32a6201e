//! Who may use the public endpoint, and how much.

use aisle_server::{
    Options, chat,
    chat::{Refusal, Request},
};
use aisle_tools::{Customer, TurnSetup};
use serde_json::{Value, json};

use crate::support::{Database, Shopper, TestApp, options, outfitters};

async fn started(options: Options) -> TestApp {
    TestApp::start(&Database::usual().await, Some(outfitters()), options).await
}

fn hello(shopper: &Shopper) -> Value {
    shopper.body(json!([shopper.message("hello")]))
}

async fn is_allowed(app: &TestApp, origin: &str) -> bool {
    let shopper = app.shopper();
    let answer = app.stranger().with("origin", origin).post("/api/chat", hello(&shopper)).await;
    if answer.status == 200 {
        return true;
    }
    assert_eq!(answer.headers["access-control-allow-origin"], "*");
    answer.refused(403, &format!("--allow-origin {origin}"));
    assert!(shopper.stored().await.is_empty());
    false
}

#[tokio::test]
async fn only_the_shops_pages_the_servers_own_and_listed_ones_may_chat() {
    let allowed_origins = vec!["https://operator.example".to_owned()];
    let app = started(Options { allowed_origins, ..options() }).await;
    let owner = app.owner().await;
    owner.put("/api/sites/default", json!({ "name": "Shop", "address": "https://www.shop.example/en" })).await.ok();
    let typed =
        json!({ "allowed": [" Blog.example/post ", "https://blog.example:443", "", "https://*.preview.example"] });
    let saved = owner.put("settings/origins", typed).await.ok();
    assert_eq!(saved["allowed"], json!(["https://blog.example", "https://*.preview.example"]));
    for origin in [
        "http://aisle.test:4600",
        "http://localhost:3000",
        "http://[::1]:8080",
        "https://shop.example",
        "https://www.shop.example",
        "https://blog.example",
        "https://a.b.preview.example",
        "https://operator.example",
    ] {
        assert!(is_allowed(&app, origin).await, "{origin}");
    }
    for origin in [
        "null",
        "http://shop.example",
        "https://shop.example.other.example",
        "https://notpreview.example",
        "https://blog.example:8443",
        "http://localhost.other.example",
    ] {
        assert!(!is_allowed(&app, origin).await, "{origin}");
    }
    for entry in ["https://*", "shop example", "https://me@shop.example", "https://shop.example:port"] {
        assert_eq!(
            owner.put("settings/origins", json!({ "allowed": [entry] })).await.refused(400, entry)["value"],
            entry
        );
    }
    owner.put("settings/origins", json!({ "allowed": ["*"] })).await.ok();
    assert!(is_allowed(&app, "https://any.example").await);
}

#[tokio::test]
async fn a_public_server_no_longer_allows_localhost() {
    let app = started(Options { public_url: "https://chat.shop.example".parse().ok(), ..options() }).await;
    assert!(is_allowed(&app, "https://chat.shop.example").await);
    assert!(!is_allowed(&app, "http://localhost:3000").await);
}

#[tokio::test]
async fn an_offline_agent_refuses_messages_and_still_replays() {
    let shopper = TestApp::new().await.shopper();
    let (app, reply) = (&shopper.app, shopper.say("mug").await);
    let agent = app.app.store().answering_agent().await.unwrap().unwrap();
    app.owner().await.patch(&format!("agents/{}", agent.id), json!({ "is_online": false })).await.ok();
    app.stranger().post("/api/chat", hello(&shopper)).await.refused(503, "offline");
    app.stranger().get("/api/widget.json").await.refused(503, "offline");
    assert_eq!(shopper.resume().await, reply);
}

/// The tests' requests have no peer, so this trusts them all as a proxy's.
async fn limited() -> TestApp {
    started(Options { has_rate_limits: true, trusted_proxies: vec!["0.0.0.0/32".parse().unwrap()], ..options() }).await
}

#[tokio::test]
async fn a_visitor_past_a_limit_is_told_how_long_to_wait_and_others_are_not_held_up() {
    let app = limited().await;
    let owner = app.owner().await;
    for (limits, longest) in [(json!({ "per_minute": 1 }), 60), (json!({ "per_minute": 0, "per_day": 1 }), 86_400)] {
        owner.put("settings/rate-limits", limits).await.ok();
        let from = |address| app.stranger().with("x-forwarded-for", address);
        let (first, second) = (hello(&app.shopper()), app.shopper());
        from("2001:db8::1").post("/api/chat", first.clone()).await.ok();
        let refused = from("2001:db8::2").post("/api/chat", hello(&second)).await;
        let wait: u32 = refused.headers["retry-after"].to_str().unwrap().parse().unwrap();
        assert!(wait <= longest && wait > longest / 100, "{wait}");
        refused.refused(429, "Too many");
        assert!(second.stored().await.is_empty());
        // It is not even JSON, so it was never read.
        from("2001:db8::1").send("POST", "/api/chat", "x".repeat(2_000_000)).await.refused(429, "Too many");
        from("2001:db8::1").post("/api/chat", first).await.ok();
        from("192.0.2.7").post("/api/chat", hello(&second)).await.ok();
    }
}

#[tokio::test]
async fn ten_adds_with_their_follow_ups_repeats_and_resumes_fit_the_default_limits() {
    let shopper = limited().await.shopper();
    shopper.say("mug").await;
    for _ in 0..10 {
        let add = json!([shopper.message("add the mug")]);
        shopper.send(add.clone()).await;
        let asked = shopper.send(add).await;
        shopper.answer(&asked, json!({ "lines": [], "total": { "amount": 0, "currency": "USD" } })).await;
        assert_eq!(shopper.resume().await.ending(), "finish");
    }
}

#[tokio::test]
async fn requests_that_are_no_messages_have_a_limit_too_but_stopping_has_none() {
    let shopper = limited().await.shopper();
    shopper.app.owner().await.put("settings/rate-limits", json!({ "per_day": 1 })).await.ok();
    for status in [204, 204, 204, 204, 204, 429] {
        assert_eq!(shopper.stream("GET").await.status(), status);
    }
    assert_eq!(shopper.stream("DELETE").await.status(), 204);
}

#[tokio::test]
async fn a_conversation_belongs_to_the_first_customer_verified_in_it() {
    for app in TestApp::on_each_database().await {
        let (shopper, site) = (app.shopper(), app.app.first_site());
        let send = async |id: Option<&str>| {
            let customer = id.map(|id| Customer { id: id.to_owned(), claims: Default::default() });
            let request = Request::parse(hello(&shopper).to_string().as_bytes()).unwrap();
            site.chat()
                .accept(request, TurnSetup { customer, ..app.turn_setup().await }, app.tool_resources(), None)
                .await
                .err()
        };
        assert!(send(None).await.is_none() && send(Some("ann")).await.is_none() && send(Some("ann")).await.is_none());
        assert!(matches!(send(Some("bob")).await, Some(Refusal::OtherCustomer)));
        assert!(matches!(send(None).await, Some(Refusal::SignedOut)));
        for method in ["GET", "DELETE"] {
            assert_eq!(shopper.stream(method).await.status(), 401);
        }
        let requester = |id| chat::holder(shopper.key.as_deref(), Some(id), false);
        assert!(matches!(site.chat().forget(&shopper.id, &requester("bob")).await, Err(Refusal::OtherCustomer)));
        assert!(site.chat().resume(&shopper.id, &requester("ann")).await.unwrap().is_some());
        assert_eq!(shopper.stored().await.len(), 6);
    }
}

#[tokio::test]
async fn unknown_api_paths_and_methods_are_refused_in_json() {
    let stranger = TestApp::new().await.stranger();
    stranger.get("/api/nothing/here").await.refused(404, "no such route");
    stranger.get("/api/chat").await.refused(405, "method");
    stranger.patch("/api/session", json!({})).await.refused(405, "method");
}

#[tokio::test]
async fn a_proxy_on_loopback_is_believed_and_any_other_gives_the_owner_a_notice() {
    let app = started(Options { has_rate_limits: true, ..options() }).await;
    let owner = app.owner().await;
    owner.put("settings/rate-limits", json!({ "per_minute": 1 })).await.ok();
    let send = async |peer: &str, header, visitor| {
        let request = axum::http::Request::post("/api/chat").header(header, visitor);
        let request =
            request.extension(axum::extract::ConnectInfo(std::net::SocketAddr::new(peer.parse().unwrap(), 1)));
        let request = request.body(axum::body::Body::from(hello(&app.shopper()).to_string())).unwrap();
        tower::ServiceExt::oneshot(aisle_server::http::router(app.app.clone()), request).await.unwrap().status()
    };
    assert_eq!(send("127.0.0.1", "x-forwarded-for", "192.0.2.1").await, 200);
    assert_eq!(send("127.0.0.1", "x-real-ip", "192.0.2.2").await, 200);
    assert_eq!(send("::1", "x-forwarded-for", "192.0.2.3").await, 200);
    assert_eq!(owner.get("notices").await.ok(), json!([]));

    assert_eq!(send("10.0.0.5", "x-forwarded-for", "192.0.2.4").await, 200);
    assert_eq!(send("10.0.0.5", "x-forwarded-for", "192.0.2.5").await, 429);
    let notice = owner.get("notices").await.ok()[0].take();
    assert_eq!(json!([notice["kind"], notice["detail"]]), json!(["proxy_not_trusted", "10.0.0.5"]));
}
