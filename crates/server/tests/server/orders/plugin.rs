//! The plugin's download and its announcements, and a stand-in that answers as the plugin does on WooCommerce 11.

use std::sync::{Arc, Mutex};

use aisle_api::jobs::{JobKind, JobState};
use aisle_common::{clock::now, signature};
use aisle_server::jobs::wordpress::refresh_if_changed;
use axum::{
    Json, Router,
    extract::Query,
    http::{HeaderMap, StatusCode},
    routing::get,
};

use super::*;
use crate::support::{Database, Member, StandIn, TestApp, assert_contains, options, text_of};

pub struct WordPress {
    pub app: TestApp,
    pub owner: Member,
    pub key: String,
    pub orders: Arc<Mutex<Vec<Value>>>,
    price: Arc<Mutex<&'static str>>,
    pub server: StandIn,
}

impl WordPress {
    pub async fn connected_to(app: TestApp) -> Self {
        let owner = app.owner().await;
        let key = owner.post("shop-key", json!({})).await.ok()["key"].as_str().unwrap().to_owned();
        let (orders, price) = (Arc::new(Mutex::new(Vec::<Value>::new())), Arc::new(Mutex::new("1800")));
        let (own_key, own_orders, own_price) = (key.clone(), orders.clone(), price.clone());
        let products = async move |Query(query): Query<Value>| {
            let prices =
                json!({ "price": *own_price.lock().unwrap(), "currency_code": "GBP", "currency_minor_unit": 2 });
            let cap = json!({
                "id": 7, "name": "Cap", "type": "simple", "permalink": "https://shop.example/?product=cap",
                "prices": prices, "is_purchasable": true, "is_in_stock": true,
            });
            let is_listed = query["page"] == "1" && query["catalog_visibility"].is_null();
            Json(Vec::from_iter(is_listed.then_some(cap)))
        };
        let find = async move |Query(query): Query<Value>, headers: HeaderMap, body: String| {
            let given = headers[signature::HEADER].to_str().unwrap();
            if query["rest_route"] != "/aisle-chat/v1/orders"
                || !signature::verify(&own_key, body.as_bytes(), given, now())
            {
                return Err(StatusCode::UNAUTHORIZED);
            }
            let asked: Value = serde_json::from_str(&body).unwrap();
            // PHP reads a number up to its first letter.
            let number = asked["number"].as_str().unwrap_or_default().split(char::is_alphabetic).next();
            let mut found = own_orders.lock().unwrap().clone();
            found.retain(|order| order["number"].as_str() == number || order["customer_id"] == asked["customer_id"]);
            Ok(Json(json!({ "orders": found })))
        };
        let server = StandIn::serve(Router::new().route("/", get(products).post(find))).await;
        let shop = Self { app, owner, key, orders, price, server };
        assert_eq!(shop.announce("connected", &shop.server.origin, &shop.key).await, 204);
        shop
    }

    async fn announce(&self, event: &str, home: &str, key: &str) -> u16 {
        let body = json!({ "event": event, "home": home, "version": "0.2.0" }).to_string();
        let signed = signature::sign(key, body.as_bytes(), now());
        self.app.request("POST", "/api/wordpress", &[(signature::HEADER, &signed)], body).await.status().as_u16()
    }

    async fn imported_price(&self) -> i64 {
        while self.app.app.store().job(JobKind::Import).await.unwrap().unwrap().state == JobState::Running {
            tokio::time::sleep(std::time::Duration::from_millis(10)).await;
        }
        self.app.app.first_site().catalog().by_variant_id("7").unwrap().1.price.amount
    }
}

#[tokio::test]
async fn the_download_is_set_up_for_its_site_and_has_every_file_that_it_requires() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    let headers = Vec::from_iter(owner.headers.iter().map(|(name, value)| (*name, value.as_str())));
    let response = app.request("POST", "/api/sites/default/shops/wordpress/plugin", &headers, String::new()).await;
    assert_eq!(response.headers()["content-type"], "application/zip");
    let zip = text_of(response).await;
    let key = owner.post("shop-key", json!({})).await.ok()["key"].take();
    assert_contains(&zip, &format!("'key' => '{}'", key.as_str().unwrap()));
    assert_contains(&zip, "'api' => 'http://aisle.test:4600/api'");
    assert_contains(&zip, &format!("Version: {}", env!("CARGO_PKG_VERSION")));
    let required = Vec::from_iter(zip.split("__DIR__ . '").skip(1).map(|rest| rest.split('\'').next().unwrap()));
    assert!(required.len() > 5);
    required.iter().for_each(|path| assert_contains(&zip, &format!("aisle-chat{}", path.trim_start_matches("/.."))));
}

#[tokio::test]
async fn a_shop_that_connects_is_imported_and_imported_again_after_a_product_changes() {
    for database in Database::each().await {
        let shop = WordPress::connected_to(TestApp::start(&database, None, options()).await).await;
        assert_eq!(shop.imported_price().await, 1800);
        assert_eq!(shop.owner.get("/api/sites/default").await.ok()["address"], shop.server.origin);
        let (app, later) = (&shop.app.app, now() + 60_000);
        let refreshes = async |time| refresh_if_changed(app, app.first_site(), time).await.unwrap().is_some();
        assert!(!refreshes(later).await);

        *shop.price.lock().unwrap() = "1700";
        assert_eq!(shop.announce("products_changed", &shop.server.origin, &shop.key).await, 204);
        let started_at = app.store().job(JobKind::Import).await.unwrap().unwrap().started_at;
        assert!(!refreshes(started_at + 1000).await);
        assert!(refreshes(later).await);
        assert_eq!(shop.imported_price().await, 1700);
    }
}

#[tokio::test]
async fn only_the_shop_itself_with_the_key_can_connect_or_disconnect() {
    let shop = WordPress::connected_to(TestApp::new().await).await;
    let (home, copy) = (&shop.server.origin, format!("{}/staging", shop.server.origin));
    assert_eq!(shop.announce("disconnected", home, "another key").await, 401);
    assert_eq!(shop.announce("connected", &copy, &shop.key).await, 409);
    assert_eq!(shop.announce("disconnected", &copy, &shop.key).await, 409);
    assert_eq!(shop.owner.get("shops").await.ok()["wordpress"]["home"], format!("{home}/"));
    assert_eq!(shop.announce("disconnected", home, &shop.key).await, 204);
    assert_eq!(shop.owner.get("shops").await.ok()["wordpress"], Value::Null);
    shop.app.shopper().say("where is my order?").await.says("I can't look up orders myself.");
}
