use std::{sync::Arc, time::Duration};

use aisle_api::pages::StoredPages;
use aisle_outbound::{Guard, Lookup};
use aisle_pages::crawl::Source;
use aisle_server::{Options, http::demo_shop::crawl_source, jobs::crawl};
use axum::{Router, response::Html, routing::get};
use serde_json::{Value, json};

use super::crawler::Shop;
use crate::support::{Database, Member, ORIGIN, StandIn, TestApp, assert_contains, options};

async fn finished(member: &Member) -> Value {
    loop {
        let status = member.get("pages/status").await.ok();
        if status["job"]["state"] != "running" {
            return status;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

#[tokio::test]
async fn a_member_reads_the_demo_shop_then_lists_opens_and_forgets_its_pages() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        assert_eq!(owner.post("pages/crawl", json!({ "address": format!("{ORIGIN}/demo") })).await.status, 202);
        let status = finished(&owner).await;
        assert_eq!((&status["job"]["state"], &status["job"]["report"]), (&json!("done"), &status["stored"]["report"]));
        assert_eq!(status["stored"]["languages"], json!([{ "language": "en", "count": status["stored"]["count"] }]));
        assert!(status["next_read_at"].as_i64() > status["stored"]["read_at"].as_i64());

        let products = app.app.first_site().catalog().products().len();
        assert_eq!(owner.get("pages?kind=product").await.ok()["total"], products);
        assert_eq!(
            owner.get("pages?kind=product&offset=2").await.ok()["pages"].as_array().unwrap().len(),
            products - 2
        );
        assert_eq!(owner.get("pages?language=fr").await.ok()["total"], 0);
        assert_eq!(owner.get("pages?search=R%C3%89TURN%00").await.ok()["pages"][0]["title"], "Returns");
        let dash = owner.get("pages/content?url=/demo/products/dash").await.ok();
        assert_eq!(dash["product"]["price"], json!({ "amount": 32_900, "currency": "USD" }));
        assert_eq!(owner.get("pages/content?url=/demo/faq").await.ok()["faq"].as_array().unwrap().len(), 5);

        owner.delete("pages").await.ok();
        let status = owner.get("pages/status").await.ok();
        assert!(status["stored"].is_null() && status["next_read_at"].is_null());
        owner.get("pages/content?url=/demo/faq").await.refused(404, "no such page");
    }
}

#[tokio::test]
async fn of_private_addresses_only_the_demo_shop_is_read_and_without_a_connection() {
    let no_dns: Lookup = Arc::new(|_| Box::pin(async { Err(std::io::ErrorKind::NotFound.into()) }) as _);
    let guarded =
        |public_url| Options { guard: Guard::with_lookup(Vec::new(), no_dns.clone()), public_url, ..options() };
    let demo = TestApp::start(&Database::sqlite(), None, guarded(None)).await.app;
    let live = TestApp::start(&Database::sqlite(), None, guarded("https://chat.example".parse().ok())).await.app;
    let server = "http://127.0.0.1:4600".parse().unwrap();
    let verdict = |app, address: &str| match crawl_source(app, &address.parse().unwrap(), Some(&server)) {
        Source::Local(_) => "in process",
        Source::Web(outbound) if outbound.guard().check(&address.parse().unwrap()).is_err() => "refused",
        Source::Web(_) => "allowed",
    };
    assert_eq!(verdict(&demo, "http://localhost:4600/demo/"), "in process");
    assert_eq!(verdict(&live, "http://127.0.0.1:4600/demo"), "refused");
    for path in [":4600/", ":4600/demos", ":4600/demo/../healthz", ":4601/demo"] {
        assert_eq!(verdict(&demo, &format!("http://127.0.0.1{path}")), "refused", "{path}");
    }
}

#[tokio::test]
async fn one_crawl_runs_at_a_time_and_can_be_stopped() {
    let owner = TestApp::new().await.owner().await;
    assert_eq!(
        owner.post("pages/crawl", json!({ "address": "a b" })).await.refused(400, "web address")["field"],
        "address"
    );
    owner.put("settings/crawl", json!({ "max_pages": 0 })).await.refused(400, "from 1 to");
    let (reached, home) = (Arc::new(tokio::sync::Notify::new()), get(Html("<a href=/slow>Slow</a>")));
    let signal = reached.clone();
    let slow = get(async move || {
        signal.notify_one();
        std::future::pending::<()>().await;
    });
    let shop = StandIn::serve(Router::new().route("/", home).route("/slow", slow)).await;
    owner.post("pages/crawl", json!({ "address": shop.origin })).await.ok();
    reached.notified().await;
    owner.post("pages/crawl", json!({ "address": shop.origin })).await.refused(409, "already");
    owner.delete("pages/crawl").await.ok();
    let status = finished(&owner).await;
    assert_contains(status["job"]["error"].as_str().unwrap(), "stopped");
    assert!(status["stored"].is_null());
}

#[tokio::test]
async fn pages_are_read_again_when_due_and_the_owner_hears_of_a_failure() {
    for is_up in [true, false] {
        let (app, shop) = (TestApp::new().await, Shop::open().await);
        let (owner, store) = (app.owner().await, app.app.store());
        let chore =
            async || crawl::start_if_due(app.app.first_site(), |url| crawl_source(&app.app, url, None)).await.unwrap();
        shop.page("/", "", "/new");
        let stored = shop.crawl(&app, "/").await.unwrap();
        chore().await;
        assert!(finished(&owner).await["job"].is_null());
        store.serve_pages(1, Some(&StoredPages { read_at: 0, ..stored })).await.unwrap();
        shop.page("/new", "", "");
        shop.status("/robots.txt", if is_up { 404 } else { 500 });
        chore().await;
        assert_eq!(finished(&owner).await["stored"]["count"], if is_up { 2 } else { 1 });
        assert_eq!(owner.get("notices").await.ok()[0]["kind"] == "refresh_failed", !is_up);
        shop.status("/robots.txt", 404);
        shop.crawl(&app, "/").await.unwrap();
        assert_eq!(owner.get("notices").await.ok(), json!([]));
    }
}
