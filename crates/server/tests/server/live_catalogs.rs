//! Imports from stand-ins for the platforms, through the admin API.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use aisle_catalog::import::{Import, Remote};
use aisle_common::clock;
use aisle_outbound::Guard;
use axum::{
    Json, Router,
    extract::Query,
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use tokio::sync::Notify;

use crate::{
    import_formats::{adobe, woo, woo_variable},
    support::{Database, Member, OUTFITTERS, StandIn, TestApp, assert_contains, call, options, outfitters},
};

type Params = Query<HashMap<String, String>>;

pub fn shopify_page(page: usize) -> Response {
    let variants = json!([{ "id": page * 10, "price": "1.250", "available": true }]);
    let product = json!({ "id": page, "handle": format!("p{page}"), "title": "Mug", "variants": variants });
    Json(json!({ "products": Vec::from_iter((page <= 3).then_some(product)) })).into_response()
}

pub async fn shopify(page: impl Fn(usize) -> Response + Clone + Send + Sync + 'static) -> StandIn {
    let list =
        move |Query(params): Params| async move { page(params.get("page").map_or(1, |page| page.parse().unwrap())) };
    StandIn::serve(Router::new().route("/products.json", get(list)).route("/cart.js", get(r#"{"currency":"KWD"}"#)))
        .await
}

async fn shopify_with_meta(meta: Value) -> StandIn {
    let list =
        |Query(params): Params| async move { shopify_page(params.get("page").map_or(1, |page| page.parse().unwrap())) };
    let router = Router::new().route("/products.json", get(list)).route("/cart.js", get(r#"{"currency":"KWD"}"#));
    StandIn::serve(router.route("/meta.json", get(meta.to_string()))).await
}

async fn read(shop: &StandIn, currency: Option<&str>, progress: &ProgressBar) -> Result<Import, String> {
    let (address, currency) = (shop.url("/"), currency.map(str::to_owned));
    let remote = Remote { address, currency, shop_url: String::new(), is_operators: false };
    remote.read(&options().guard, progress).await.map_err(|error| format!("{error:#}"))
}

pub async fn settled(owner: &Member) -> Value {
    loop {
        let status = owner.get("catalog").await.ok();
        if status["job"]["state"] != "running" {
            return status;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

pub async fn import(owner: &Member, address: &str) -> Value {
    owner.post("catalog/import", json!({ "address": address })).await.ok();
    settled(owner).await
}

async fn upload(owner: &Member) -> Value {
    owner.send("POST", "catalog/upload?name=products.csv&currency=usd", OUTFITTERS.to_owned()).await.ok();
    settled(owner).await
}

#[tokio::test]
async fn a_shopify_shops_bare_address_is_read_to_its_end_through_a_rate_limit() {
    let requests = Arc::new(AtomicUsize::new(0));
    let shop = shopify(move |page| match requests.fetch_add(1, SeqCst) {
        2 => (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "0.01")]).into_response(),
        _ => shopify_page(page),
    })
    .await;
    let owner = TestApp::new().await.owner().await;
    let status = import(&owner, &shop.origin).await;
    assert_eq!(
        json!([status["products"], status["cart"], status["report"]["currency"]]),
        json!([3, "shopify", "KWD"]),
        "{status}"
    );
    let product = owner.get("catalog/products/20").await.ok()["product"].take();
    assert_eq!(
        json!([product["url"], product["variants"][0]["price"]["amount"]]),
        json!([shop.url("/products/p2").as_str(), 1250])
    );
    assert_eq!(owner.get("/api/sites/default").await.ok()["address"], shop.url("/").as_str());
}

#[tokio::test]
async fn a_page_that_fails_or_repeats_leaves_the_old_catalog() {
    let owner = TestApp::new().await.owner().await;
    let failing =
        shopify(|page| if page == 2 { StatusCode::INTERNAL_SERVER_ERROR.into_response() } else { shopify_page(page) });
    let limited = shopify(|page| match page {
        2 => (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "3600")]).into_response(),
        _ => shopify_page(page),
    });
    for (shop, cause) in
        [(failing.await, "500"), (limited.await, "429"), (shopify(|_| shopify_page(1)).await, "page 2 repeats")]
    {
        let status = import(&owner, &shop.origin).await;
        assert_contains(status["failure"]["error"].as_str().unwrap(), cause);
        assert_eq!(status["products"], 9);
    }
}

#[tokio::test]
async fn woocommerces_variations_get_their_own_prices_and_hidden_products_stay_out() {
    let requests = Arc::new(AtomicUsize::new(0));
    let list = move |Query(params): Params| async move {
        let listed = |total: &'static str, items: Value| ([("x-wp-total", total)], Json(items)).into_response();
        let variation = |id, price| {
            let mut item = woo(id, price);
            (item["type"], item["is_in_stock"]) = (json!("variation"), json!(id == 1001));
            item
        };
        match params.get("page").map(String::as_str) {
            _ if requests.fetch_add(1, SeqCst) == 1 => {
                (StatusCode::BAD_REQUEST, [("ratelimit-retry-after", "0")]).into_response()
            }
            _ if params.contains_key("catalog_visibility") => listed("1", json!([woo(2, "5")])),
            _ if params.contains_key("include") => listed("2", json!([variation(2001, "25"), variation(1001, "20")])),
            Some("2") => listed("2", json!([woo(2, "5")])),
            _ => listed("2", json!([woo_variable(1)])),
        }
    };
    let shop = StandIn::serve(Router::new().route("/wp-json/wc/store/v1/products", get(list))).await;
    let owner = TestApp::new().await.owner().await;
    let status = import(&owner, &shop.origin).await;
    assert_eq!(
        json!([status["products"], status["cart"], status["report"]["unpublished"]]),
        json!([1, "woocommerce", 1]),
        "{status}"
    );
    let large = owner.get("catalog/products/1").await.ok()["product"]["variants"][1].take();
    assert_eq!(
        json!([large["id"], large["price"]["amount"], large["availability"]["available"]]),
        json!(["2001", 2500, false])
    );
}

#[tokio::test]
async fn adobes_pages_must_add_up_and_have_no_errors() {
    for (total, errors, failure) in
        [(2, json!([]), ""), (3, json!([]), "lists only 2"), (2, json!([{ "message": "No index" }]), "No index")]
    {
        let answer = move |Json(body): Json<Value>| async move {
            let items = [adobe("SimpleProduct", &format!("s{}", body["variables"]["currentPage"]), 2.0)];
            let products = json!({ "total_count": total, "page_info": { "total_pages": 2 }, "items": items });
            Json(json!({ "data": { "products": products }, "errors": errors }))
        };
        let shop = StandIn::serve(Router::new().route("/graphql", post(answer))).await;
        let status = import(&TestApp::new().await.owner().await, &shop.origin).await;
        assert_contains(status["failure"]["error"].as_str().unwrap_or_default(), failure);
        assert_eq!(status["products"], if failure.is_empty() { 2 } else { 9 }, "{status}");
    }
}

#[tokio::test]
async fn one_replica_refreshes_a_failure_is_told_and_a_file_ends_the_schedule() {
    for database in Database::each().await {
        let requests = Arc::new(AtomicUsize::new(0));
        let feed = move || async move {
            if requests.fetch_add(1, SeqCst) == 0 { "id\ttitle\tprice\na\tA\t2 EUR" } else { "" }
        };
        let shop = StandIn::serve(Router::new().route("/feed.tsv", get(feed))).await;
        let (one, other) =
            (TestApp::start(&database, None, options()).await, TestApp::start(&database, None, options()).await);
        let owner = one.owner().await;
        import(&owner, shop.url("/feed.tsv?token=t0ken").as_str()).await;
        let starts = async |on: &TestApp, hours| {
            let time = clock::now() + clock::millis(clock::HOUR * hours);
            aisle_server::jobs::import::refresh_if_due(&on.app, on.app.first_site(), time).await.unwrap().is_some()
        };
        assert!(!starts(&one, 5).await);
        let started = tokio::join!(starts(&one, 7), starts(&other, 7));
        assert!(started.0 != started.1);
        assert_eq!(settled(&owner).await["products"], 1);
        let notice = owner.get("notices").await.ok()[0].take();
        assert_eq!(
            json!([notice["kind"], notice["subject"]]),
            json!(["refresh_failed", shop.url("/feed.tsv").as_str()])
        );
        assert_eq!(upload(&owner).await["source"]["name"], "products.csv");
        assert_eq!(owner.get("notices").await.ok(), json!([]));
        owner.post("catalog/refresh", json!({})).await.refused(409, "not imported from an address");
    }
}

#[tokio::test]
async fn a_members_address_goes_through_the_guard_and_the_operators_own_need_not() {
    let (shop, mut options) = (shopify(shopify_page).await, options());
    options.guard = Guard::with_lookup(Vec::new(), Arc::new(|_| Box::pin(async { Ok(Vec::new()) })));
    let remote = Remote { address: shop.url("/"), currency: None, shop_url: String::new(), is_operators: true };
    assert_eq!(remote.read(&options.guard, &ProgressBar::hidden()).await.unwrap().report().products, 3);
    let owner = TestApp::start(&Database::sqlite(), None, options).await.owner().await;
    owner.post("catalog/import", json!({ "address": shop.origin })).await.refused(400, "private network");
}

#[tokio::test]
async fn a_file_with_no_addresses_links_to_the_shop_once_it_is_known_and_never_to_a_demo_that_is_off() {
    let mut options = options();
    options.public_url = "https://chat.shop.example".parse().ok();
    let app = TestApp::start(&Database::sqlite(), None, options).await;
    let owner = app.owner().await;
    let refusal = owner.send("POST", "catalog/upload", OUTFITTERS.to_owned()).await.refused(400, "does not name");
    assert_eq!(refusal["code"], "currency-needed");
    assert_eq!(upload(&owner).await["unlinked"], 9);
    assert_eq!(owner.get("catalog/products/dash").await.ok()["product"]["url"], Value::Null);
    owner.put("/api/sites/default", json!({ "name": "Shop", "address": "shop.example" })).await.ok();
    app.app.first_site().refresh().await.unwrap();
    let page = owner.get("catalog/products?query=bike&sort=price_descending&offset=1&limit=1").await.ok();
    assert_eq!(
        json!([page["total"], page["products"][0]["product"]["url"]]),
        json!([2, "https://shop.example/products/dash"])
    );
    assert_eq!(owner.get("catalog/values?field=Size").await.ok()["values"][0], json!({ "value": "M", "products": 3 }));
    assert_eq!(owner.get("catalog/fields").await.ok()[0]["name"], "product_type");
}

#[tokio::test]
async fn a_model_gives_and_gets_ordinary_prices_and_can_use_all_four_operations() {
    let tools = TestApp::new().await.toolbox(Vec::new()).await;
    let ask = |input| call(&tools, "search_products", input);
    assert_eq!(ask(json!({ "query": "bike", "max_price": 329 })).await.unwrap()["products"][0]["price"], "329.00 USD");
    assert_contains(
        ask(json!({ "query": "bike", "max_price": 328.99 })).await.unwrap()["hint"].as_str().unwrap(),
        "from 329.00 USD",
    );
    let found = ask(json!({ "ids": ["storm", "relic"] })).await.unwrap();
    assert_contains(found["products"][0]["description"].as_str().unwrap(), "Taped seams");
    assert_eq!(found["products"][0]["variants"][3]["sold_out"], true);
    assert_contains(found["problems"][0].as_str().unwrap(), "relic is sold out");
    assert_eq!(ask(json!({ "list_fields": true })).await.unwrap()["product_count"], 8);
    assert_eq!(
        ask(json!({ "values_of": "type" })).await.unwrap()["values"][0],
        json!({ "value": "Jackets", "products": 4 })
    );
}

#[tokio::test]
async fn a_shop_that_fills_shopifys_last_page_is_refused() {
    let full = |page| {
        let products = (0..250).map(|number| json!({ "id": page * 250 + number }));
        Json(json!({ "products": Vec::from_iter(products) })).into_response()
    };
    let refusal = read(&shopify(full).await, None, &ProgressBar::hidden()).await.err().unwrap();
    assert_contains(&refusal, "first 25,000 products");
}

#[tokio::test]
async fn a_shopify_shop_that_names_two_currencies_must_be_told_which() {
    let (shop, bar) = (shopify_with_meta(json!({ "currency": "BHD" })).await, ProgressBar::hidden());
    assert_contains(&read(&shop, None, &bar).await.err().unwrap(), "--currency");
    assert_contains(&read(&shop, Some("USD"), &bar).await.err().unwrap(), "in BHD, not USD");
    for code in ["KWD", "BHD"] {
        assert_eq!(read(&shop, Some(code), &bar).await.unwrap().contents.currency, code);
    }
}

#[tokio::test]
async fn shopifys_own_count_gives_an_import_its_total() {
    let (shop, bar) = (shopify_with_meta(json!({ "published_products_count": 4 })).await, ProgressBar::hidden());
    assert_eq!(read(&shop, None, &bar).await.unwrap().report().products, 3);
    assert_eq!(bar.length(), Some(4));
}

#[tokio::test]
async fn woocommerce_is_found_without_pretty_addresses() {
    let home = |Query(params): Params| async move {
        match params.get("rest_route").map(String::as_str) {
            Some("/wc/store/v1/products") if params.contains_key("catalog_visibility") => {
                Json(json!([])).into_response()
            }
            Some("/wc/store/v1/products") => ([("x-wp-total", "1")], Json(json!([woo_variable(1)]))).into_response(),
            _ => "<html>".into_response(),
        }
    };
    let variations = move |Query(params): Params| async move {
        let variation = |id: &str| {
            let mut item = woo(id.parse().unwrap(), "25");
            item["type"] = json!("variation");
            item
        };
        match params.get("rest_route").and_then(|route| route.strip_prefix("/wc/store/v1/products/")) {
            Some(id) => Json(variation(id)).into_response(),
            None => home(Query(params)).await,
        }
    };
    let shop = StandIn::serve(Router::new().route("/", get(variations))).await;
    let products = read(&shop, None, &ProgressBar::hidden()).await.unwrap().contents.products;
    assert_eq!(Vec::from_iter(products[0].variants.iter().map(|variant| variant.price.amount)), [2500, 2500]);
}

#[tokio::test]
async fn a_refresh_does_not_undo_a_file_that_was_being_stored_when_it_began() {
    for database in Database::each().await {
        let (asked, may_answer) = (Arc::new(Notify::new()), Arc::new(Notify::new()));
        let signals = (asked.clone(), may_answer.clone());
        let feed = move || async move {
            signals.0.notify_one();
            signals.1.notified().await;
            "id\ttitle\tprice\na\tA\t2 EUR"
        };
        let shop = StandIn::serve(Router::new().route("/feed.tsv", get(feed))).await;
        let app = TestApp::start(&database, None, options()).await;
        let (owner, store) = (app.owner().await, app.app.store());
        may_answer.notify_one();
        import(&owner, shop.url("/feed.tsv").as_str()).await;
        asked.notified().await;

        let of_file = store.claim_generation().await.unwrap();
        aisle_server::jobs::import::start(
            &app.app,
            app.app.first_site(),
            aisle_server::jobs::import::Task::Refresh { is_scheduled: true },
        )
        .await
        .unwrap();
        asked.notified().await;
        crate::support::serve_generation(store, of_file, &outfitters()).await.unwrap();
        may_answer.notify_one();
        assert_contains(settled(&owner).await["job"]["error"].as_str().unwrap(), "its catalog stays");
        assert_eq!(store.load_catalog().await.unwrap(), Some((of_file, outfitters())));
        assert_eq!(owner.get("notices").await.ok(), json!([]));
    }
}
