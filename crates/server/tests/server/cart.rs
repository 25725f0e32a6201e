//! The built-in assistant and the cart.

use serde_json::{Value, json};

use crate::support::{ORIGIN, Reply, Shopper, TestApp, outfitters};

fn variant_id(handle: &str, place: usize) -> String {
    outfitters().products.into_iter().find(|product| product.id == handle).unwrap().variants.remove(place).id
}

async fn tap(shopper: &Shopper, variant_id: &str) -> Reply {
    let mut message = shopper.message("カートに追加してください。");
    let data = json!({ "product_id": "storm", "variant_id": variant_id });
    message["parts"].as_array_mut().unwrap().push(json!({ "type": "data-add_to_cart_request", "data": data }));
    shopper.send(json!([message])).await
}

fn cart(variant_id: &str, quantity: i64, problems: Value) -> Value {
    let money = |amount| json!({ "amount": amount, "currency": "USD" });
    let line = json!({ "variant_id": variant_id, "title": "Storm", "quantity": quantity, "price": money(12_000) });
    let lines = if quantity > 0 { vec![line] } else { Vec::new() };
    json!({ "lines": lines, "total": money(12_000 * quantity), "problems": problems })
}

#[tokio::test]
async fn a_tap_adds_one_of_its_variant_whatever_the_language() {
    let (shopper, id) = (TestApp::new().await.shopper(), variant_id("storm", 1));
    let asked = tap(&shopper, &id).await;
    assert_eq!(asked.input("update_cart"), json!({ "lines": [{ "variant_id": id, "quantity": 1 }] }));
    assert!(!asked.text().contains("Added"));
    let reply = shopper.answer(&asked, cart(&id, 2, json!([]))).await;
    assert_eq!(reply.text(), "Added **Storm Jacket** (Red / M). Your cart has 2 items.");
}

#[tokio::test]
async fn only_the_carts_own_answer_counts_as_added() {
    let (shopper, id) = (TestApp::new().await.shopper(), variant_id("storm", 0));
    let problem = json!([{ "variant_id": id, "message": "None *left*" }]);
    for (result, expected) in [
        (Ok(cart(&id, 0, problem.clone())), r"The shop says of **Storm Jacket** (Red / S): “None \*left\*”"),
        (Ok(cart(&id, 3, problem)), "3 items"),
        (Ok(cart(&id, 0, json!([]))), "didn't confirm"),
        (Ok(json!("done")), "didn't confirm"),
        (Err("The cart timed out."), "didn't confirm"),
        (Err("The shopper declined this cart change."), "haven't changed anything"),
    ] {
        let asked = tap(&shopper, &id).await;
        let message = result.map_or_else(|error| asked.with_error(error), |output| asked.with_output(output));
        assert!(!shopper.send(json!([message])).await.says(expected).text().contains("Added"));
    }
}

#[tokio::test]
async fn what_is_sold_out_or_gone_is_not_added() {
    let shopper = TestApp::new().await.shopper();
    assert!(tap(&shopper, &variant_id("storm", 2)).await.says("isn't available").tools().is_empty());
    assert!(tap(&shopper, "withdrawn").await.says("no longer").tools().is_empty());
}

#[tokio::test]
async fn the_cart_is_read_without_adding() {
    let shopper = TestApp::new().await.shopper();
    let asked = shopper.say("What's in my cart?").await;
    assert_eq!(asked.input("update_cart"), json!({ "lines": [] }));
    shopper.answer(&asked, cart("", 0, json!([]))).await.says("Your cart is empty.");
}

#[tokio::test]
async fn a_typed_add_names_its_product_and_quantity() {
    let shopper = TestApp::new().await.shopper();
    shopper.say("cheapest jackets").await;
    for (message, handle, place, quantity) in [
        ("add the first one", "breeze", 0, 1),
        ("Please add 2 of the second one to my cart.", "town", 0, 2),
        ("put the storm jacket in my cart in navy", "storm", 3, 1),
    ] {
        let expected = json!([{ "variant_id": variant_id(handle, place), "quantity": quantity }]);
        assert_eq!(shopper.say(message).await.input("update_cart")["lines"], expected, "{message}");
    }
    assert!(shopper.say("add 500 of the first").await.says("1 to 99").tools().is_empty());
}

#[tokio::test]
async fn a_size_is_asked_for_and_can_be_picked_or_typed() {
    let added = |reply: Reply| reply.input("update_cart")["lines"][0]["variant_id"].take();
    let shopper = TestApp::new().await.shopper();
    let asked = shopper.say("add the Comet").await;
    let question = asked.input("clarifying_questions")["questions"][0].take();
    assert_eq!(question["options"], json!(["54 cm", "61 cm"]));
    let output = json!({ "status": "answered", "answers": [{ "question": question["text"], "choices": ["61 cm"] }] });
    assert_eq!(added(shopper.answer(&asked, output).await), variant_id("comet", 1));

    shopper.say("add the Storm").await;
    shopper.say("red").await;
    assert_eq!(added(shopper.say("medium").await), variant_id("storm", 1));
}

#[tokio::test]
async fn a_cart_that_cannot_take_our_ids_is_never_offered_them() {
    let mut shopper = TestApp::new().await.shopper();
    assert_eq!(shopper.say("mug").await.offers()[0].get("can_add_to_cart"), None);
    for cart in [json!("shopify"), json!("woocommerce"), Value::Null] {
        shopper.metadata["cart"] = cart;
        assert_eq!(shopper.say("mug").await.offers()[0]["can_add_to_cart"], false);
        let link = format!("[Storm Jacket](<{ORIGIN}/demo/products/storm>)");
        assert!(tap(&shopper, &variant_id("storm", 0)).await.says(&link).tools().is_empty());
        assert!(shopper.say("show my cart").await.tools().is_empty());
    }
}

#[tokio::test]
async fn being_told_not_to_add_something_adds_nothing() {
    let shopper = TestApp::new().await.shopper();
    for text in ["Don't add the Dash", "I don't want to buy it", "please do not put it in my cart"] {
        assert!(shopper.say(text).await.says("haven't changed anything").tools().is_empty(), "{text}");
    }
}
