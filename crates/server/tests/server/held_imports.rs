//! An import that would lose or spoil much of the live catalog waits for a person.

use std::{
    ops::Range,
    sync::{Arc, Mutex},
};

use axum::{Router, routing::get};
use serde_json::{Value, json};

use crate::{
    live_catalogs::{import, settled},
    support::{Database, Member, StandIn, TestApp, assert_contains, options},
};

fn feed(name: &str, numbers: Range<usize>, price: impl Fn(usize) -> &'static str) -> String {
    let row = |number| format!("{name}-{number}\t{name} {number}\t{} USD\n", price(number));
    format!("id\ttitle\tprice\n{}", String::from_iter(numbers.map(row)))
}

fn mugs(numbers: Range<usize>) -> String {
    feed("Mug", numbers, |_| "12.00")
}

async fn upload(owner: &Member, query: &str, file: String) -> Value {
    owner.send("POST", &format!("catalog/upload?name=feed.tsv{query}"), file).await.ok();
    settled(owner).await
}

async fn shop_of_mugs(database: &Database) -> Member {
    let owner = TestApp::start(database, None, options()).await.owner().await;
    assert_eq!(upload(&owner, "", mugs(0..20)).await["products"], 20);
    owner
}

async fn first_variant(owner: &Member) -> Value {
    owner.get("catalog/products/Mug-0").await.ok()["product"]["variants"][0].take()
}

#[tokio::test]
async fn each_way_of_spoiling_the_catalog_is_held_and_named() {
    let owner = shop_of_mugs(&Database::sqlite()).await;
    for (file, kinds, said) in [
        (mugs(0..10), json!(["products"]), "10 of 20 products would be removed"),
        (
            feed("Mug", 0..20, |at| if at == 0 { "12.00" } else { "soon" }),
            json!(["products", "rejected_rows"]),
            "19 of 20 rows",
        ),
        (feed("Mug", 0..20, |_| "0.00"), json!(["zero_prices"]), "20 of 20 prices would become 0"),
        (feed("Mug", 0..20, |_| "1200.00"), json!(["far_prices"]), "factor of 5"),
        (mugs(0..20).replace("USD", "EUR"), json!(["currency"]), "another currency"),
        (feed("Hat", 0..20, |at| if at == 0 { "9.00" } else { "?" }), json!(["rejected_rows"]), "cannot be read"),
    ] {
        let status = upload(&owner, "", file).await;
        let losses = status["held"]["losses"].as_array().unwrap_or_else(|| panic!("{said}: {status}"));
        assert_eq!(Value::from_iter(losses.iter().map(|loss| loss["kind"].clone())), kinds);
        assert_eq!(
            json!([status["products"], status["job"]["state"], status["failure"]["code"]]),
            json!([20, "failed", "held"])
        );
        let notices = owner.get("notices").await.ok();
        assert_eq!(json!([notices[0]["kind"], notices[1]]), json!(["import_held", null]));
        assert_contains(notices[0]["detail"].as_str().unwrap(), said);
        assert_eq!(first_variant(&owner).await["price"], json!({ "amount": 1200, "currency": "USD" }));
    }
}

#[tokio::test]
async fn a_person_discards_or_accepts_a_held_import_and_brings_the_previous_catalog_back() {
    for database in Database::each().await {
        let owner = shop_of_mugs(&database).await;
        let products = async || owner.get("catalog").await.ok()["products"].take();
        upload(&owner, "", mugs(0..5)).await;
        owner.delete("catalog/held").await.ok();
        assert_eq!((products().await, database.count("products").await), (json!(20), 20));
        owner.post("catalog/held", json!({})).await.refused(404, "held import");

        upload(&owner, "", mugs(0..6)).await;
        owner.post("catalog/held", json!({})).await.ok();
        let status = owner.get("catalog").await.ok();
        assert_eq!(
            json!([status["products"], status["previous"]["products"], status["held"], status["failure"]]),
            json!([6, 20, null, null])
        );
        assert_eq!(owner.get("notices").await.ok(), json!([]));

        let replica = TestApp::start(&database, None, options()).await;
        owner.post("catalog/restore", json!({})).await.ok();
        replica.app.first_site().refresh().await.unwrap();
        assert_eq!((products().await, replica.app.first_site().catalog().products().len()), (json!(20), 20));
        assert_eq!(upload(&owner, "&accept=true", mugs(0..2)).await["products"], 2);
        assert_eq!(database.count("products").await, 22);
    }
}

#[tokio::test]
async fn small_changes_and_another_shops_catalog_go_straight_through() {
    let owner = shop_of_mugs(&Database::sqlite()).await;
    assert_eq!(upload(&owner, "", feed("Mug", 4..30, |_| "6.00")).await["products"], 26);
    assert_eq!(upload(&owner, "", feed("Hat", 0..3, |_| "9.00")).await["products"], 3);
}

#[tokio::test]
async fn a_price_that_falls_to_zero_is_not_offered_until_it_is_real_again() {
    let owner = shop_of_mugs(&Database::sqlite()).await;
    for count in [20, 21] {
        let status = upload(&owner, "", feed("Mug", 0..count, |at| if at == 0 { "0.00" } else { "12.00" })).await;
        assert_contains(status["report"]["skipped"][0]["why"].as_str().unwrap(), "now has 0");
        let variant = first_variant(&owner).await;
        assert_eq!(json!([variant["price"]["amount"], variant["availability"]["available"]]), json!([1200, false]));
    }
    upload(&owner, "", mugs(0..20)).await;
    assert_eq!(first_variant(&owner).await["availability"], Value::Null);
}

#[tokio::test]
async fn a_refresh_rebuilds_nothing_if_nothing_changed_and_is_held_if_every_id_did() {
    let text = Arc::new(Mutex::new(mugs(0..20)));
    let served = text.clone();
    let shop =
        StandIn::serve(Router::new().route("/feed.tsv", get(async move || served.lock().unwrap().clone()))).await;
    let app = TestApp::start(&Database::sqlite(), None, options()).await;
    let owner = app.owner().await;
    assert_contains(
        import(&owner, shop.url("/feed.tsv?token=hush").as_str()).await["source"]["name"].as_str().unwrap(),
        "hush",
    );
    let refresh = async || {
        owner.post("catalog/refresh", json!({})).await.ok();
        settled(&owner).await
    };
    let before = app.app.first_site().catalog();
    assert_eq!(refresh().await["job"]["state"], "done");
    assert!(Arc::ptr_eq(&before, &app.app.first_site().catalog()));

    *text.lock().unwrap() = feed("Hat", 0..20, |_| "9.00");
    assert_eq!(refresh().await["held"]["losses"][0]["count"], 20);
    for seen in [app.member("viewer").await.get("catalog").await.ok(), owner.get("notices").await.ok()] {
        assert!(!seen.to_string().contains("hush"), "{seen}");
    }
    *text.lock().unwrap() = mugs(0..20);
    assert_eq!(refresh().await["held"], Value::Null);
    assert_eq!(owner.get("notices").await.ok(), json!([]));
}

#[tokio::test]
async fn a_site_with_a_real_address_has_none_of_the_demo_shops_products_or_terms() {
    let app = TestApp::start(&Database::sqlite(), None, options()).await;
    let (owner, site) = (app.owner().await, app.app.first_site());
    assert!(!site.catalog().products().is_empty() && !site.pages().is_empty());
    owner.put("/api/sites/default", json!({ "name": "Shop", "address": "shop.example" })).await.ok();
    assert!(site.catalog().products().is_empty() && site.pages().is_empty());
    assert_eq!(app.get("/demo").await.status(), 200);
    assert!(TestApp::start(&app.database, None, options()).await.app.first_site().catalog().products().is_empty());
}
