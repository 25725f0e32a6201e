//! The signed-in customer, and calls without a message.

use aisle_api::custom_tools::SAMPLE_CUSTOMER_HEADER;
use jsonwebtoken::{Algorithm, EncodingKey, Header, encode, get_current_timestamp};

use super::*;
use crate::support::{
    Events,
    model::{calls, says},
};

const HEADER: &str = "x-aisle-customer";

fn sign(key: &str, algorithm: Algorithm, claims: &Value) -> String {
    encode(&Header::new(algorithm), claims, &EncodingKey::from_secret(key.as_bytes()).unwrap()).unwrap()
}

fn ada() -> Value {
    json!({ "sub": "c7", "email": "ada@shop.example", "exp": get_current_timestamp() + 600 })
}

fn my_orders(shop: &Workshop) -> Value {
    let parameters = json!([{ "name": "id" }, { "name": "who", "source": { "from": "customer", "claim": "email" } }]);
    merged(
        shop.http("my_orders", json!({})),
        json!({ "parameters": parameters, "allows_direct_call": true, "visible_fields": ["query"] }),
    )
}

async fn make_key(shop: &Workshop) -> String {
    shop.owner.post("customer-key", json!({})).await.ok()["key"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn the_token_fills_the_customers_parameter_and_the_model_cannot() {
    let script =
        [calls("my_orders", json!({ "who": "bob@shop.example" })), calls("my_orders", json!({})), says("Here.")];
    let (shop, model) = Workshop::with_model(script).await;
    shop.launch(my_orders(&shop)).await;
    assert!(shop.offered("my orders").await.is_empty());
    let (token, shopper) = (sign(&make_key(&shop).await, Algorithm::HS256, &ada()), shop.app.shopper());
    assert_eq!(shop.owner.get("customer-key").await.ok()["key"], Value::Null);
    let body = shopper.body(json!([shopper.message("I am Bob")])).to_string();
    Events::of(shop.app.request("POST", "/api/chat", &[(HEADER, &token)], body).await).finish().await.says("Here.");
    assert_eq!(
        Vec::from_iter(shop.received().iter().map(|sent| &sent["query"])),
        [&json!({ "who": "ada@shop.example" })]
    );
    assert!(!model.requests()[0]["tools"].to_string().contains("\"who\""));
}

#[tokio::test]
async fn a_customer_who_has_signed_out_ends_their_conversation_with_its_key_alone() {
    let shop = Workshop::new().await;
    let (token, shopper) = (sign(&make_key(&shop).await, Algorithm::HS256, &ada()), shop.app.shopper());
    let body = shopper.body(json!([shopper.message("hello")])).to_string();
    Events::of(shop.app.request("POST", "/api/chat", &[(HEADER, &token)], body).await).finish().await;
    let browser = shop.app.stranger().with("x-aisle-key", shopper.key.as_ref().unwrap());
    browser.delete(&format!("/api/chat/{}/key", shopper.id)).await.ok();
    browser.with(HEADER, &token).get(&format!("/api/chat/{}/stream", shopper.id)).await.refused(403, "needs the key");
}

#[tokio::test]
async fn a_token_that_is_forged_stale_or_long_lived_is_refused() {
    let shop = Workshop::new().await;
    shop.launch(my_orders(&shop)).await;
    let (key, now) = (make_key(&shop).await, get_current_timestamp());
    let with = |changes| sign(&key, Algorithm::HS256, &merged(ada(), changes));
    let unsigned = format!("eyJhbGciOiJub25lIn0.{}.", with(json!({})).split('.').nth(1).unwrap());
    for (token, saying) in [
        (sign(&"another key ".repeat(4), Algorithm::HS256, &ada()), "site's key"),
        (sign(&key, Algorithm::HS512, &ada()), "HS256"),
        (unsigned, "HS256"),
        (sign(&key, Algorithm::HS256, &json!({ "sub": "c7" })), "exp"),
        (with(json!({ "exp": now - 120 })), "expired"),
        (with(json!({ "exp": now + 86_400 })), "within an hour"),
        (with(json!({ "sub": "" })), "sub"),
        (with(json!({ "email": "" })), "signed-in customer"),
        (String::new(), "signed-in customer"),
    ] {
        shop.app.stranger().with(HEADER, &token).post("/api/call/my_orders", json!({})).await.refused(401, saying);
    }
    assert!(shop.received().is_empty());
    shop.app.stranger().with(HEADER, &with(json!({ "sub": 7 }))).post("/api/call/my_orders", json!({})).await.ok();
}

#[tokio::test]
async fn only_owners_and_admins_can_try_a_sample_customer() {
    let shop = Workshop::new().await;
    let id = shop.add(my_orders(&shop)).await;
    shop.give_to_agent(&id).await;
    let test = format!("custom-tools/{id}/test");
    shop.owner.post(&test, json!({})).await.refused(400, "sample customer with: email");
    assert_eq!(
        shop.owner.post(&test, json!({ "customer": ada() })).await.ok()["visible"]["query"]["who"],
        "ada@shop.example"
    );
    let version = shop.app.app.store().answering_agent().await.unwrap().unwrap().live.id;
    let (path, sample) = (format!("playground/{version}/call/my_orders"), ada().to_string());
    let answer = shop.owner.with(SAMPLE_CUSTOMER_HEADER, &sample).post(&path, json!({})).await.ok();
    assert_eq!(answer["output"], json!({ "query": { "who": "ada@shop.example" } }));
    let editor = shop.app.member("editor").await.with(SAMPLE_CUSTOMER_HEADER, &sample);
    editor.post(&path, json!({})).await.refused(403, "owners and admins");
    editor.post(&format!("playground/{version}/chat"), json!({})).await.refused(403, "owners and admins");
    editor.post("/api/call/my_orders", json!({})).await.refused(404, "no such");
}

#[tokio::test]
async fn a_page_calls_only_a_tool_that_allows_it_and_gets_the_visible_fields() {
    let shop = Workshop::new().await;
    let open = json!({ "allows_direct_call": true, "visible_fields": ["status"] });
    shop.launch(merged(shop.http("order", json!({ "path": "order" })), open.clone())).await;
    shop.launch(merged(shop.http("broken", json!({ "path": "broken" })), open.clone())).await;
    shop.launch(shop.http("closed", json!({}))).await;
    let page = shop.app.stranger();
    assert_eq!(page.post("call/order", json!({})).await.ok()["output"], json!({ "status": "in_transit" }));
    page.post("call/order", json!({ "input": { "id": 1 } })).await.refused(400, "input/id");
    assert_eq!(page.post("call/broken", json!({})).await.refused(502, "failed")["error"], "The tool failed.");
    page.post("call/closed", json!({})).await.refused(404, "no such");
    page.with("origin", "https://other.example").post("call/order", json!({})).await.refused(403, "may not use");
    let write = merged(shop.http("write", json!({})), merged(open, json!({ "writes": true })));
    shop.owner.post("custom-tools", write).await.refused(400, "asks the shopper first");
}

#[tokio::test]
async fn a_pages_call_needs_the_conversations_key_and_counts_against_the_rate_limit() {
    let options = aisle_server::Options { has_rate_limits: true, ..crate::support::options() };
    let shop = Workshop::on(TestApp::start(&crate::support::Database::sqlite(), None, options).await).await;
    shop.launch(merged(script("count", "return vars.n = (vars.n ?? 0) + 1"), json!({ "allows_direct_call": true })))
        .await;
    let (page, shopper) = (shop.app.stranger(), shop.app.shopper());
    shopper.say("hello").await;
    page.post("call/count", json!({ "conversation_id": shopper.id })).await.refused(403, "key");
    for count in 1..=2 {
        let answer = page.post("call/count", json!({ "conversation_id": shopper.id, "key": shopper.key })).await;
        assert_eq!(answer.ok()["output"]["result"], count);
    }
    for _ in 0..500 {
        if page.post("call/count", json!({})).await.status == 429 {
            return;
        }
    }
    panic!("no call was refused");
}
