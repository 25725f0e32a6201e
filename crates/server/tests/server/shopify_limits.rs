//! What Shopify does to a program that reads a shop: throttling, the crawler signature, passwords and long products.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use aisle_common::clock::{DAY, HOUR, millis, now};
use aisle_server::jobs::{crawler_signature, import::resume_if_due};
use axum::{
    Json, Router,
    extract::Query,
    http::{HeaderMap, StatusCode},
    response::{Html, IntoResponse, Redirect},
    routing::get,
};
use serde_json::{Value, json};

use crate::{
    live_catalogs::{import, settled, shopify},
    support::{Database, Member, StandIn, TestApp, assert_contains, options},
};

#[derive(Default)]
struct Shop {
    ids: Vec<usize>,
    /// Unsigned requests for this page and later ones are refused.
    throttled_from: Option<usize>,
    pages_given: Vec<usize>,
}

/// Lists two products a page.
async fn serve(shop: &Arc<Mutex<Shop>>) -> StandIn {
    let shop = shop.clone();
    let list = move |Query(asked): Query<HashMap<String, usize>>, headers: HeaderMap| async move {
        let (mut shop, size, page) = (shop.lock().unwrap(), asked["limit"].min(2), *asked.get("page").unwrap_or(&1));
        let is_signed = headers.get("signature").is_some_and(|value| value == "sig1=:c2ln:")
            && headers["signature-agent"] == "\"https://shopify.com\""
            && headers["signature-input"].as_bytes().starts_with(b"sig1=(");
        if size == 2 && !is_signed && shop.throttled_from.is_some_and(|first| page >= first) {
            return (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "600")]).into_response();
        }
        shop.pages_given.extend((size == 2).then_some(page));
        let product = |id| json!({ "id": id, "handle": format!("p{id}"), "title": "Mug", "variants": [{ "id": id, "price": "9" }] });
        Json(json!({ "products": Vec::from_iter(shop.ids.iter().skip((page - 1) * size).take(size).map(product)) }))
            .into_response()
    };
    StandIn::serve(Router::new().route("/products.json", get(list)).route("/cart.js", get(r#"{"currency":"USD"}"#)))
        .await
}

fn throttled_shop() -> Arc<Mutex<Shop>> {
    Arc::new(Mutex::new(Shop { ids: (1..=7).collect(), throttled_from: Some(3), ..Shop::default() }))
}

async fn sign(owner: &Member, address: &str, days: i64) -> crate::support::Answer {
    let input =
        format!("Signature-Input: sig1=(\"@authority\");keyid=\"k\";expires={}", (now() + days * millis(DAY)) / 1000);
    owner
        .put(
            "catalog/crawler-signature",
            json!({ "address": address, "signature_input": input, "signature": "sig1=:c2ln:" }),
        )
        .await
}

#[tokio::test]
async fn a_throttled_import_carries_on_from_its_page_on_any_replica() {
    for database in Database::each().await {
        let (one, other) =
            (TestApp::start(&database, None, options()).await, TestApp::start(&database, None, options()).await);
        let (shop, owner) = (throttled_shop(), one.owner().await);
        let server = serve(&shop).await;
        let failure = import(&owner, &server.origin).await["failure"].take();
        assert_eq!([&failure["code"], &failure["value"]], ["throttled", "4"]);
        shop.lock().unwrap().throttled_from = None;
        let resumes = async |time| resume_if_due(&other.app, other.app.first_site(), time).await.unwrap().is_some();
        assert!(!resumes(now() + 300_000).await, "the shop asked for ten minutes");
        assert!(resumes(now() + millis(HOUR)).await);
        assert_eq!(settled(&owner).await["products"], 7);
        assert_eq!(shop.lock().unwrap().pages_given, [1, 2, 3, 4, 5]);
        assert!(!resumes(now() + millis(HOUR)).await);
    }
}

#[tokio::test]
async fn a_list_that_shifted_during_the_pause_is_read_again_so_that_nothing_is_missed() {
    let (shop, owner) = (throttled_shop(), TestApp::new().await.owner().await);
    let server = serve(&shop).await;
    import(&owner, &server.origin).await;
    *shop.lock().unwrap() = Shop { ids: (2..=7).collect(), ..Shop::default() };
    assert_eq!(import(&owner, &server.origin).await["products"], 6);
    owner.get("catalog/products/5").await.ok();
}

#[tokio::test]
async fn a_file_ends_a_paused_import() {
    let app = TestApp::new().await;
    let (owner, server) = (app.owner().await, serve(&throttled_shop()).await);
    import(&owner, &server.origin).await;
    owner.send("POST", "catalog/upload?currency=USD", "Name,Price\nJug,9".to_owned()).await.ok();
    settled(&owner).await;
    assert!(resume_if_due(&app.app, app.app.first_site(), now() + millis(HOUR)).await.unwrap().is_none());
}

#[tokio::test]
async fn the_signature_goes_to_its_own_shop_alone_and_is_never_shown_again() {
    let owner = TestApp::new().await.owner().await;
    let (own, other) = (serve(&throttled_shop()).await, serve(&throttled_shop()).await);
    sign(&owner, &own.origin, -1).await.refused(400, "has lapsed");
    sign(&owner, &own.origin, 60).await.ok();
    assert!(!owner.get("catalog/crawler-signature").await.ok().to_string().contains("c2ln"));
    assert_eq!(import(&owner, &own.origin).await["products"], 7);
    assert_eq!(import(&owner, &other.origin).await["failure"]["code"], "throttled");
    owner.delete("catalog/crawler-signature").await.ok();
    assert_eq!(import(&owner, &own.origin).await["failure"]["code"], "throttled");
}

#[tokio::test]
async fn a_crawl_is_signed_too() {
    let page = |headers: HeaderMap| async move {
        let status = if headers.contains_key("signature") { StatusCode::OK } else { StatusCode::FORBIDDEN };
        (status, Html("<h1>Returns</h1><p>Send anything back within thirty days, and we refund it in full.</p>"))
    };
    let (owner, shop) = (TestApp::new().await.owner().await, StandIn::serve(Router::new().route("/", get(page))).await);
    sign(&owner, &shop.origin, 60).await.ok();
    owner.post("pages/crawl", json!({ "address": shop.origin })).await.ok();
    let job = loop {
        let job = owner.get("pages/status").await.ok()["job"].take();
        if job["state"] != "running" {
            break job;
        }
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
    };
    assert_eq!(job["state"], "done", "{job}");
}

#[tokio::test]
async fn the_owner_is_told_once_before_the_signature_lapses_and_once_after() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    sign(&owner, "shop.example", 60).await.ok();
    for (day, is_told) in [(40, false), (50, true), (51, false), (61, true)] {
        crawler_signature::warn_if_due(app.app.store(), now() + day * millis(DAY)).await.unwrap();
        let notice = owner.get("notices").await.ok().get(0).cloned().unwrap_or_default();
        assert_eq!(notice["kind"] == "signature_lapsing", is_told, "day {day}");
        if day == 50 {
            owner.delete(&format!("notices/{}", notice["id"].as_str().unwrap())).await.ok();
        }
    }
    sign(&owner, "shop.example", 90).await.ok();
    assert_eq!(owner.get("notices").await.ok(), json!([]));
}

#[tokio::test]
async fn a_shop_behind_a_password_is_said_to_be() {
    let owner = TestApp::new().await.owner().await;
    let locked =
        Router::new().route("/password", get(Html("<html>Opening soon"))).fallback(Redirect::temporary("/password"));
    let (locked, refusing) =
        (StandIn::serve(locked).await, shopify(|_| StatusCode::UNAUTHORIZED.into_response()).await);
    for address in [locked.url("/"), locked.url("/products.json"), refusing.url("/products.json")] {
        assert_eq!(import(&owner, address.as_str()).await["failure"]["code"], "shop-password", "{address}");
    }
}

#[test]
fn a_product_that_may_have_more_variants_than_shopify_lists_is_reported() {
    let skipped = |sizes: usize| {
        let variants = Vec::from_iter((1..=250).map(|id| json!({ "id": id, "price": "9", "option1": id })));
        let options = json!([{ "name": "Size", "values": Value::from_iter(1..=sizes) }]);
        let file = json!([{ "id": 1, "handle": "ring", "title": "Ring", "variants": variants, "options": options }]);
        aisle_catalog::import::read(file.to_string().as_bytes(), Some("USD")).unwrap().skipped
    };
    assert_eq!(skipped(250), []);
    assert_contains(&skipped(300)[0].why, "kept with 250 variants");
}
