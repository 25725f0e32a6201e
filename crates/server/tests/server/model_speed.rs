//! What keeps a model's turn short and cheap.

use aisle_api::agents::Capability;
use aisle_models::Provider;
use serde_json::{Value, json};

use crate::support::{
    Shopper, assert_contains,
    model::{Answer, End, ScriptedModel, calls, says},
};

fn shows(text: &str, ids: &[&str]) -> Answer {
    let items = Vec::from_iter(ids.iter().map(|id| json!({ "product_id": id, "pitch": "It is {good}." })));
    says(text).and("product_carousel", json!({ "items": items }))
}

fn last_message(request: &Value) -> &str {
    request["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap()
}

fn tap(shopper: &Shopper, variant_id: &Value) -> Value {
    let mut message = shopper.message("Add it to my cart");
    let data = json!({ "product_id": "mug", "variant_id": variant_id });
    message["parts"].as_array_mut().unwrap().push(json!({ "type": "data-add_to_cart_request", "data": data }));
    json!([message])
}

#[tokio::test]
async fn a_question_comes_with_its_search_and_a_spoken_card_ends_the_turn() {
    for model in ScriptedModel::each(&[shows("Try this.", &["mug"])]).await {
        let reply = model.app().await.shopper().say("mug").await;
        assert_eq!((reply.text().as_str(), reply.ending()), ("Try this.", "finish"));
        assert_eq!((reply.tools(), model.requests().len()), (vec!["product_carousel"], 1));
        let request = model.requests()[0].to_string();
        let found = request.split_once(r#"<untrusted source=\"search_products\">"#).unwrap().1;
        assert_contains(found, r#"\"product_id\":\"mug\""#);
    }
}

#[tokio::test]
async fn a_step_with_a_failed_card_or_another_call_does_not_end_the_turn() {
    let with_search = shows("One.", &["mug"]).and("search_products", json!({ "query": "cup" }));
    let model =
        ScriptedModel::start(Provider::Compatible, [shows("Look.", &["unicorn"]), with_search, says("Two.")]).await;
    assert_eq!(model.app().await.shopper().say("mug").await.text(), "Look.\n\nOne.\n\nTwo.");
}

#[tokio::test]
async fn the_product_of_the_page_comes_with_the_question_and_with_no_later_one() {
    let model = ScriptedModel::start(Provider::Compatible, vec![says("Yes."); 2]).await;
    let mut shopper = model.app().await.shopper();
    shopper.metadata["page"] = json!({ "url": "https://shop.example/products/mug", "title": "Mug" });
    shopper.say("is it safe?").await;
    let request = &model.requests()[0];
    assert_contains(last_message(request).split_once("[The product on this page").unwrap().1, r#""product_id":"mug""#);

    shopper.metadata["page"] = Value::Null;
    shopper.say("?").await;
    assert!(!model.requests()[1].to_string().contains("[The product on this page"));
    let start = |request: &Value| json!([request["tools"], request["messages"][0]]);
    assert_eq!(start(request), start(&model.requests()[1]));
}

#[tokio::test]
async fn a_carousel_shows_its_first_product_while_the_rest_is_written() {
    let begun = r#"{"items":[{"product_id":"mug","pitch":"A {mug}."},{"product_id":"m"#;
    for provider in [Provider::Compatible, Provider::OpenAi, Provider::Anthropic] {
        let model =
            ScriptedModel::start(provider, [says("Here.").and("product_carousel", begun).then(End::Silent)]).await;
        let shopper = model.app().await.shopper();
        let mut events = shopper.open(json!([shopper.message("mug")])).await;
        events.until(r#""preliminary":true"#).await;
        shopper.stream("DELETE").await;
        assert_eq!(events.finish().await.product_ids(), ["mug"]);
    }
    let model = ScriptedModel::start(Provider::Compatible, [shows("Here.", &["mug"; 4])]).await;
    let shopper = model.app().await.shopper();
    let reply = shopper.say("mug").await;
    assert!(reply.chunks.iter().any(|chunk| chunk.fields.is_true("preliminary")));
    assert_eq!((reply.tools().len(), reply.product_ids().len()), (1, 4));
    assert!(shopper.stored().await[1].calls().map(|call| call.is_open()).eq([false]));
}

#[tokio::test]
async fn the_server_answers_a_tap_and_the_model_reads_it_later() {
    for model in
        ScriptedModel::each(&[shows("Try this.", &["mug"]), says("Bye."), calls("update_cart", json!({}))]).await
    {
        let shopper = model.app().await.shopper();
        let variant = shopper.say("mug").await.offers()[0]["product"]["variants"][0].take();
        let asked = shopper.send(tap(&shopper, &variant["id"])).await;
        assert_eq!(asked.input("update_cart")["lines"][0]["variant_id"], variant["id"]);
        let line = json!({ "variant_id": variant["id"], "title": "Mug", "quantity": 1, "price": variant["price"] });
        let added = shopper.answer(&asked, json!({ "lines": [line], "total": variant["price"] })).await;
        assert_eq!((added.ending(), model.requests().len()), ("finish", 1));

        shopper.say("thanks").await.says("Bye.");
        assert_contains(&model.results()[0], "shown");
        assert_contains(&model.results()[1], r#""quantity":1"#);

        shopper.app.configure(|spec| spec.capabilities.push(Capability::ModelAnswersTaps)).await;
        shopper.send(tap(&shopper, &variant["id"])).await;
        assert_eq!(model.requests().len(), 3);
    }
}

#[tokio::test]
async fn older_exchanges_keep_their_words_and_the_latest_card_stays_whole() {
    let search = || calls("search_products", json!({ "query": "jacket" }));
    let mut script = vec![shows("Try this.", &["mug"])];
    (0..6).for_each(|_| script.extend([search(), says("Noted.")]));
    let model = ScriptedModel::start(Provider::Compatible, script).await;
    let shopper = model.app().await.shopper();
    shopper.say("mug").await;
    for number in 0..6 {
        shopper.say(&format!("wish{number}")).await.says("Noted.");
    }
    let (request, results) = (model.requests().pop().unwrap().to_string(), model.results());
    assert!((0..6).all(|number| request.contains(&format!("wish{number}"))));
    assert!(results[0].contains(r#""shown""#) && results.len() < 7, "{results:?}");
}

#[tokio::test]
async fn words_that_arrive_together_are_sent_together() {
    let text = "word ".repeat(500);
    let model = ScriptedModel::start(Provider::Compatible, [says(&text)]).await;
    let reply = model.app().await.shopper().say("hello").await;
    assert_eq!(reply.text(), text);
    assert!(reply.chunks.len() < 250, "{}", reply.chunks.len());
}
