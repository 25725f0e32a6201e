//! The demo shop's checkout.

use super::*;
use crate::support::{TestApp, assert_contains, text_of};

#[tokio::test]
async fn a_demo_order_can_be_looked_up_and_counts_in_insights_until_it_is_refunded() {
    for app in TestApp::on_each_database().await {
        let (shopper, owner, catalog) = (app.shopper(), app.owner().await, app.app.first_site().catalog());
        shopper.say("hello").await;
        let variant = &catalog.by_id("mug").unwrap().variants[0];
        let cookie = format!("demo_cart={}:02; aisle_conversation={}", variant.id, shopper.id);
        let headers = [("cookie", cookie.as_str()), ("content-type", "application/x-www-form-urlencoded")];
        let post = async |path: &str, body: &str| app.request("POST", path, &headers, body.to_owned()).await;
        let revenue = async || owner.get("insights").await.ok()["totals"]["revenue"]["USD"].as_i64();

        assert_contains(&text_of(post("/demo/checkout", "email=ana").await).await, "not an email address");
        let placed = post("/demo/checkout", "email=ana%40mail.example").await;
        assert!(placed.headers()["set-cookie"].to_str().unwrap().starts_with("demo_cart=;"));
        let page = placed.headers()["location"].to_str().unwrap();
        assert_contains(&text_of(app.get(page).await).await, "Order #1001");
        look_up(&shopper, "1001", "ana@mail.example").await.says("Being prepared").says("2 × ");
        assert_eq!(revenue().await, Some(2 * variant.price.amount));

        post(page, "status=shipped").await;
        post(page, "status=cancelled").await;
        look_up(&shopper, "1001", "ana@mail.example").await.says("Shipped").says("Demo Post");
        post(page, "status=refunded").await;
        assert_eq!(revenue().await.unwrap_or_default(), 0);
    }
}
