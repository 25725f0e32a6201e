//! The tools, called as a language model might call them.

use aisle_api::agents::{Capability, ChatTool};
use serde_json::{Value, json};

use crate::{
    support,
    support::{TestApp, assert_contains},
};

async fn call(tool: &str, input: Value) -> Result<Value, String> {
    support::call(&TestApp::new().await.toolbox(Vec::new()).await, tool, input).await
}

#[tokio::test]
async fn a_card_takes_its_products_from_the_catalog_whatever_the_input_claims() {
    let item = json!({ "product_id": "dash", "pitch": "Quick.", "product": { "title": "Free bike" }, "price": 0 });
    let offer = call("product_carousel", json!({ "items": [item] })).await.unwrap()["items"][0].take();
    assert_eq!((&offer["pitch"], &offer["product"]["title"]), (&json!("Quick."), &json!("Dash")));
    assert_eq!(offer["product"]["url"], "http://aisle.test:4600/demo/products/dash");
    assert_eq!(offer["product"]["variants"][0]["price"], json!({ "amount": 32_900, "currency": "USD" }));
}

#[tokio::test]
async fn a_search_never_offers_what_is_sold_out() {
    assert_eq!(call("search_products", json!({ "query": "relic", "in_stock": false })).await.unwrap()["total"], 0);
}

#[tokio::test]
async fn a_bad_call_gets_an_error_that_says_what_to_mend() {
    let tools = TestApp::new().await.toolbox(Vec::new()).await;
    let check = async |tool, input, why| assert_contains(&support::call(&tools, tool, input).await.unwrap_err(), why);
    let items = |ids: &[&str]| json!({ "items": ids.iter().map(|id| json!({ "product_id": id })).collect::<Value>() });
    check("product_carousel", items(&["invented"]), "No product has the id invented").await;
    check("product_carousel", items(&["secret"]), "No product has the id secret").await;
    check("product_carousel", items(&["relic"]), "sold out").await;
    check("product_carousel", json!({ "items": [{ "product_id": "dash", "variant_id": "x" }] }), "no variant x").await;
    check("product_carousel", json!({}), "\"items\" is a required property").await;
    check("product_comparison", items(&["dash"]), "input/items has less than 2 items").await;
    check(
        "product_comparison",
        json!({ "items": [{ "product_id": "dash", "rating": 9 }] }),
        "input/items/0/rating is greater than the maximum of 5",
    )
    .await;
    check("product_detail", json!({ "product_id": "dash", "benefits": [{ "label": "One" }] }), "exactly 3").await;
    check(
        "clarifying_questions",
        json!({ "questions": vec![json!({ "text": "Why?" }); 5] }),
        "input/questions has more than 4 items",
    )
    .await;
    check("update_cart", json!({ "lines": [{ "variant_id": "x", "quantity": 1 }] }), "No variant").await;
    check("update_cart", json!({ "lines": [{ "variant_id": "x", "quantity": 100 }] }), "maximum of 99").await;
    check("launch_rocket", json!({}), "no tool").await;
}

#[tokio::test]
async fn a_null_counts_as_a_field_left_out() {
    let found = call("search_products", json!({ "query": "dash", "options": null, "sort": null })).await.unwrap();
    assert_eq!(found["products"][0]["product_id"], "dash");
}

#[tokio::test]
async fn a_tool_that_the_version_leaves_off_is_not_offered() {
    let app = TestApp::new().await;
    app.configure(|spec| spec.tools = vec![ChatTool::ProductCarousel]).await;
    let tools = app.toolbox(Vec::new()).await;
    let names: Vec<_> = tools.offered().iter().map(|tool| tool.name.as_str()).collect();
    assert!(names.contains(&"search_products") && names.contains(&"product_carousel"), "{names:?}");
    for off in &ChatTool::ALL[1..] {
        assert_contains(&support::call(&tools, off.name(), json!({})).await.unwrap_err(), "no tool");
    }
    let card = support::call(&tools, "product_carousel", json!({ "items": [{ "product_id": "dash" }] })).await;
    assert_eq!(card.unwrap()["items"][0]["can_add_to_cart"], false);

    app.configure(|spec| spec.uses_catalog = false).await;
    assert!(app.toolbox(Vec::new()).await.offered().is_empty());
}

#[tokio::test]
async fn what_is_sold_out_shows_only_with_the_capability() {
    let app = TestApp::new().await;
    app.configure(|spec| spec.capabilities = vec![Capability::OutOfStockProducts]).await;
    let tools = app.toolbox(Vec::new()).await;
    assert_eq!(support::call(&tools, "search_products", json!({ "query": "relic" })).await.unwrap()["total"], 1);
    let card = |id| support::call(&tools, "product_carousel", json!({ "items": [{ "product_id": id }] }));
    assert_eq!(card("relic").await.unwrap()["items"][0]["product"]["variants"][0]["availability"]["available"], false);
    assert!(card("secret").await.is_err());
}
