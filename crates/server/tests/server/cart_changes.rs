//! `change_cart`, and the products that come with a cart call for the shopper to confirm.

use aisle_catalog::CartIds;
use aisle_models::Provider;
use aisle_protocol::{Json, Message, Part, cards::CartProducts};
use serde_json::{Value, json};

use crate::support::{
    TestApp,
    model::{ScriptedModel, calls, says},
    outfitters,
};

fn storm_jacket() -> String {
    outfitters().products.into_iter().find(|product| product.id == "storm").unwrap().variants.remove(1).id
}

fn lines(variant_id: &str, quantity: u32) -> Value {
    json!({ "lines": [{ "variant_id": variant_id, "quantity": quantity }] })
}

#[tokio::test]
async fn a_change_goes_to_the_browser_with_its_product_and_its_result_to_the_model() {
    let id = storm_jacket();
    let model = ScriptedModel::start(Provider::OpenAi, [calls("change_cart", lines(&id, 0)), says("Removed.")]).await;
    let mut shopper = model.app().await.shopper();
    shopper.metadata["can_change_cart"] = json!(true);
    let asked = shopper.say("Take the jacket out").await;
    assert!(asked.message.calls().all(|call| call.name == "change_cart" && call.is_open()));
    let products: CartProducts = asked.message.data("cart_products").unwrap().read().unwrap();
    assert_eq!((&*products.items[0].product.title, products.items[0].variant_id.as_ref()), ("Storm Jacket", Some(&id)));

    shopper
        .answer(&asked, json!({ "lines": [], "total": { "amount": 1234, "currency": "USD" } }))
        .await
        .says("Removed.");
    assert!(model.requests()[1].to_string().contains("12.34"));
}

#[tokio::test]
async fn a_page_that_cannot_change_its_cart_is_never_asked_to() {
    let script = [calls("change_cart", lines(&storm_jacket(), 0)), says("I cannot.")];
    let model = ScriptedModel::start(Provider::OpenAi, script).await;
    let reply = model.app().await.shopper().say("Take the jacket out").await;
    assert!(reply.says("I cannot.").message.calls().all(|call| !call.is_open()));
    assert!(!model.requests()[0].to_string().contains("change_cart"));
}

#[tokio::test]
async fn only_a_line_that_the_cart_has_shown_may_be_unknown_to_the_catalog() {
    let change = || calls("change_cart", lines("gift-wrap", 2));
    let model = ScriptedModel::start(Provider::OpenAi, [change(), calls("update_cart", json!({})), change()]).await;
    let mut shopper = model.app().await.shopper();
    shopper.metadata["can_change_cart"] = json!(true);
    let read = shopper.say("Two gift wraps").await;
    assert!(model.requests()[1].to_string().contains("No variant has the id gift-wrap."));

    let price = json!({ "amount": 100, "currency": "USD" });
    let line = json!({ "variant_id": "gift-wrap", "title": "Gift wrap", "quantity": 1, "price": price });
    let asked = shopper.answer(&read, json!({ "lines": [line], "total": price })).await;
    assert!(asked.message.calls().next_back().is_some_and(|call| call.name == "change_cart" && call.is_open()));
}

#[tokio::test]
async fn a_tap_on_a_shop_that_shows_its_own_stock_is_not_refused_by_the_catalogs() {
    let mut contents = outfitters();
    contents.ids = CartIds::WooCommerce;
    let storm = contents.products.iter().find(|product| product.id == "storm").unwrap();
    let sold_out = storm.variants.iter().find(|variant| !variant.is_available()).unwrap().id.clone();
    let app = TestApp::selling(contents).await;
    for (cart, is_accepted) in [("woocommerce", true), ("custom", false)] {
        let mut tap = Message::user("tap", "Please add it.");
        let request = json!({ "product_id": "storm", "variant_id": sold_out });
        tap.parts.push(Part::data("add_to_cart_request", Json::of(&request)));
        tap.metadata = Some(Json::of(&json!({ "cart": cart })));
        let tools = app.toolbox(vec![tap]).await;
        assert_eq!(tools.call("update_cart", &Json::of(&lines(&sold_out, 1))).await.is_ok(), is_accepted, "{cart}");
    }
}
