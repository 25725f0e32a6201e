//! Looking up orders through a stand-in for Shopify's Admin API, written from its documentation.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use axum::{
    Form, Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};

use super::*;
use crate::support::{StandIn, TestApp};

const SECRET: &str = "the app's secret";

/// The number of the one access token that is valid.
type LatestToken = Arc<AtomicUsize>;

async fn grant(
    State(latest): State<LatestToken>,
    Form(form): Form<HashMap<String, String>>,
) -> (StatusCode, Json<Value>) {
    if form["grant_type"] != "client_credentials" || form["client_secret"] != SECRET {
        return (StatusCode::BAD_REQUEST, Json(json!({ "error": "invalid_client" })));
    }
    let access_token = format!("{} {}", form["client_id"], latest.fetch_add(1, Relaxed) + 1);
    (StatusCode::OK, Json(json!({ "access_token": access_token, "scope": "read_orders", "expires_in": 86399 })))
}

async fn graphql(
    State(latest): State<LatestToken>,
    headers: HeaderMap,
    Json(body): Json<Value>,
) -> (StatusCode, Json<Value>) {
    let given = headers["x-shopify-access-token"].to_str().unwrap();
    if given.starts_with("unapproved") {
        return (
            StatusCode::OK,
            Json(json!({ "errors": [{ "message": "This app is not approved to use the email field." }] })),
        );
    }
    if given != format!("app {}", latest.load(Relaxed)) && given != "shpat_older" {
        return (StatusCode::UNAUTHORIZED, Json(json!({ "errors": "Invalid API key or access token" })));
    }
    let parcel = json!({ "company": "UPS", "number": "1Z9", "url": "https://parcels.example/1Z9" });
    let order = json!({
        "name": "#1001", "confirmationNumber": "XPAV284CT", "email": "ana@mail.example",
        "createdAt": "2027-01-03T02:00:00Z", "cancelledAt": null,
        "displayFinancialStatus": "PAID", "displayFulfillmentStatus": "FULFILLED",
        "lineItems": { "nodes": [
            { "name": "Cap - Red", "quantity": 2, "currentQuantity": 1 },
            { "name": "Removed scarf", "quantity": 1, "currentQuantity": 0 },
        ] },
        "fulfillments": [
            { "status": "CANCELLED", "displayStatus": "CANCELED", "trackingInfo": [{ "number": "VOID" }] },
            { "status": "SUCCESS", "displayStatus": "DELIVERED", "trackingInfo": [parcel] },
        ],
    });
    // A search by name also gives orders whose names are only alike.
    let alike =
        merged(order.clone(), json!({ "name": "#1001-B", "confirmationNumber": "Q", "email": "bo@mail.example" }));
    let nodes = match body["variables"]["search"].as_str() {
        Some("customer_id:55") => vec![order],
        Some(search) if search.starts_with("customer_id:") => vec![],
        _ => vec![alike, order],
    };
    let data = json!({ "shop": { "ianaTimezone": "America/Toronto" }, "orders": { "nodes": nodes } });
    (StatusCode::OK, Json(json!({ "data": data })))
}

async fn shopify() -> (StandIn, LatestToken) {
    let (latest, routes) = (LatestToken::default(), Router::new().route("/admin/oauth/access_token", post(grant)));
    let routes = routes.route("/admin/api/{version}/graphql.json", post(graphql));
    (StandIn::serve(routes.with_state(latest.clone())).await, latest)
}

fn credentials(shop: &StandIn, client_id: &str, secret: &str) -> Value {
    json!({ "address": shop.origin, "client_id": client_id, "secret": secret })
}

#[tokio::test]
async fn credentials_are_kept_only_if_they_can_read_orders_and_are_never_shown() {
    let ((shop, _), owner) = (shopify().await, TestApp::new().await.owner().await);
    owner.put("shops/shopify", credentials(&shop, "app", "mistyped")).await.refused(400, "invalid_client");
    owner.put("shops/shopify", credentials(&shop, "unapproved", SECRET)).await.refused(400, "email field");
    owner
        .put("shops/shopify", json!({ "address": "shop.example", "secret": SECRET }))
        .await
        .refused(400, "myshopify.com");
    assert_eq!(owner.get("shops").await.ok()["shopify"], Value::Null);

    owner.put("shops/shopify", credentials(&shop, "", "shpat_older")).await.ok();
    let shown = format!("{} {}", owner.get("shops").await.ok(), owner.get("secrets").await.ok());
    assert!(shown.contains(&shop.origin) && !shown.contains("shpat"), "{shown}");
    owner.delete("shops/shopify").await.ok();
    assert!(owner.app.app.store().secrets().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_guest_finds_an_order_by_either_number_and_an_expired_token_is_replaced() {
    let ((shop, latest), app) = (shopify().await, TestApp::new().await);
    app.owner().await.put("shops/shopify", credentials(&shop, "app", SECRET)).await.ok();
    let expected = "**Order #1001: Delivered**  \nPlaced on 2 January 2027\n\n- 1 × Cap - Red\n\n\
                    Tracking: [UPS 1Z9](<https://parcels.example/1Z9>)";
    assert_eq!(look_up(&app.shopper(), "1001", "ana@mail.example").await.text(), expected);
    assert_eq!(latest.fetch_add(1, Relaxed), 1);
    assert_eq!(look_up(&app.shopper(), "#xpav284ct", "ana@mail.example").await.text(), expected);
    look_up(&app.shopper(), "1001", "bo@mail.example").await.says(NO_MATCH);
    assert_eq!(latest.load(Relaxed), 3);
}

#[tokio::test]
async fn a_token_with_its_signature_in_hexadecimal_as_liquid_writes_it_gives_the_customers_orders() {
    let ((shop, _), app) = (shopify().await, TestApp::new().await);
    let owner = app.owner().await;
    owner.put("shops/shopify", credentials(&shop, "app", SECRET)).await.ok();
    let key = owner.post("customer-key", json!({})).await.ok()["key"].take();
    for (id, expected) in [("55", "Order #1001"), ("56", "has no orders")] {
        let token = token(key.as_str().unwrap(), None, "shopify", id);
        let (signed, signature) = token.rsplit_once('.').unwrap();
        let hex =
            String::from_iter(BASE64_URL_SAFE_NO_PAD.decode(signature).unwrap().iter().map(|it| format!("{it:02x}")));
        say_as(&app.shopper(), &format!("{signed}.{hex}"), "where is my order?").await.says(expected);
    }
}
