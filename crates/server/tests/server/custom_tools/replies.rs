//! What a model is offered, and what of its reply the shopper gets.

use aisle_api::agents::Capability;
use aisle_protocol::Message;
use aisle_tools::{ReplyCheck, custom::ScriptState};

use super::*;
use crate::support::{
    assert_contains,
    model::{End, calls, says},
};

async fn with_order(answers: impl IntoIterator<Item = Answer>) -> (Workshop, ScriptedModel) {
    let (shop, model) = Workshop::with_model(answers).await;
    let visible = json!({ "visible_fields": ["number", "status", "total", "eta.date"] });
    shop.launch(merged(shop.http("order", json!({ "path": "order" })), visible)).await;
    shop.owner.put("settings/contact", json!({ "link": "mailto:help@shop.example" })).await.ok();
    (shop, model)
}

fn check(result: &Value, reply: &str) -> bool {
    check_after(&[("order", result)], reply)
}

fn check_after(outputs: &[(&str, &Value)], reply: &str) -> bool {
    check_with(script("order", ""), outputs, reply)
}

fn check_with(spec: Value, outputs: &[(&str, &Value)], reply: &str) -> bool {
    let part = |(tool, output): &(&str, &Value)| json!({ "type": format!("tool-{tool}"), "toolCallId": tool, "state": "output-available", "output": output });
    let parts = Vec::from_iter(outputs.iter().map(part));
    let answering =
        serde_json::from_str(&json!({ "id": "a", "role": "assistant", "parts": parts }).to_string()).unwrap();
    let history = [Message::user("u", "Was my 77 € order delivered?"), answering];
    let check = ReplyCheck::default();
    ScriptState::recall(&history, &[&serde_json::from_value(spec).unwrap()], Map::new(), &check);
    check.check(reply, &history, &[]).is_ok()
}

#[test]
fn a_number_must_be_in_the_result_or_the_shoppers_words_however_it_is_written() {
    let result =
        json!({ "total": 1234.5, "fee_cents": 490, "eta": "2027-01-05T14:30:00Z", "code": "ZX-0099", "boxes": 3 });
    for reply in [
        "It is $1,234.50.",
        "1.234,50 €",
        "1\u{202f}234,5 €",
        "1'234.50",
        "١٢٣٤٫٥",
        "１２３４．５円",
        "A fee of $4.90, on 77 €",
        "January 5, 2027 at 2:30 pm",
        "am 05.01.2027",
        "ZX-0099 in three boxes",
        "1. a\n2. b\n3. c\n4. d",
        "1) a\n**2.** b\n### 3. c\n**4. d**",
        "am 5.1. oder am 05.01.",
        "seventy-seven euros",
    ] {
        assert!(check(&result, reply), "{reply}");
    }
    for reply in [
        "$1,234",
        "123450",
        "$12.34",
        "January 6",
        "am 06.01.2027",
        "ZX-0098",
        "in four days",
        "٩",
        "9. a",
        "$3.50",
        "am 6.1.",
        "5.1 kg",
        "in twenty days",
        "thirty-three",
    ] {
        assert!(!check(&result, reply), "{reply}");
    }
}

#[test]
fn the_catalog_proves_a_price_but_not_its_minor_units_an_ids_digits_or_the_models_own_query() {
    let variant = json!({ "id": "dash-9f6a", "price": { "amount": 32_900, "currency": "USD" } });
    let card = json!({ "product": { "id": "8", "variants": [variant] } });
    let (order, search) = (json!({}), json!({ "missing": ["987"] }));
    let outputs = [("order", &order), ("product_detail", &card), ("search_products", &search)];
    assert!(check_after(&outputs, "It is $329."));
    for reply in ["It is $32,900.", "In 9 days.", "In 8 days.", "In 987 days."] {
        assert!(!check_after(&outputs, reply), "{reply}");
    }
}

#[test]
fn an_amount_in_minor_units_or_with_spaces_proves_only_its_true_price() {
    let roles =
        json!({ "records": "[]", "title": "n", "price": "p", "currency": "c", "is_price_in_minor_units": true });
    let (spec, result) = (merged(script("order", ""), json!({ "display": roles })), json!([{ "p": 1990, "c": "USD" }]));
    let says = |reply| check_with(spec.clone(), &[("order", &result)], reply);
    assert_eq!((says("$19.90"), says("$1,990")), (true, false));
    for (result, right, wrong) in [
        (json!({ "total_cents": 1990 }), "$19.90", "$1,990"),
        (json!({ "totalCents": "1990" }), "$19.90", "$1990"),
        (json!({ "total": "1\u{a0}299,00 €" }), "1.299 €", "299 €"),
        (json!({ "quantity": 1, "total": 299 }), "1 at 299 €", "1 299 €"),
        (json!({ "quantity": 1, "total": 299 }), "299 €", "1'299"),
        (json!({ "total": "1 299 kr" }), "1299 kr", "299 kr"),
        (json!({ "item": "Phone 15 128GB" }), "Your Phone 15, with 128 GB", "Phone 16"),
        (json!({ "model": "Phone 15", "storage": "128 GB" }), "Phone 15 128 GB", "15 128 EUR"),
        (json!({ "total_cents": 1990, "currency": "jpy" }), "¥1,990", "19.90"),
        (json!({ "total_price": "1990", "currency_minor_unit": 2 }), "$19.90", "$1,990"),
        (json!({ "size": "1.5 300 ml" }), "300 ml", "15300 ml"),
    ] {
        assert_eq!((check(&result, right), check(&result, wrong)), (true, false), "{result}");
    }
}

#[test]
fn a_data_source_proves_stock_as_the_catalog_does() {
    let source = spec("order", json!({ "kind": "data_source", "operation": "lookup" }));
    let says = |product| check_with(source.clone(), &[("order", &json!({ "products": [product] }))], "It is in stock.");
    assert!(says(json!({ "price": "9.00 USD" })) && !says(json!({ "price": "9.00 USD", "sold_out": true })));
    let prices = merged(source, json!({ "visible_fields": ["products[].price"] }));
    assert!(!check_with(prices, &[("order", &json!({ "products": [{ "price": "9.00 USD" }] }))], "It is in stock."));
}

#[test]
fn a_status_must_be_in_the_result() {
    let (transit, packed) = (json!({ "status": "inTransit" }), json!({ "status": "UNFULFILLED", "shipped_at": null }));
    for (result, reply, is_founded) in [
        (&transit, "It has shipped, and is on its way.", true),
        (&transit, "It will be delivered soon. Once it is delivered, tell us.", true),
        (&transit, "Votre commande a été expédiée.", true),
        (&transit, "It was delivered.", false),
        (&transit, "It is being delivered.", true),
        (&transit, "Your order is being refunded.", false),
        (&transit, "Items being returned must be unused.", true),
        (&transit, "Sie wurde zugestellt.", false),
        (&transit, "ご注文は配達済みです。", false),
        (&transit, "It hasn't shipped.", false),
        (&transit, "Would you like it cancelled?", true),
        (&transit, "Do you know it was cancelled?", false),
        (&transit, "It is delivered - anything else?", false),
        (&transit, "The order from before Easter was delivered.", false),
        (&transit, "Tell us if it was delivered elsewhere.", true),
        (&json!({ "status": "out_for_delivery" }), "It is on its way.", true),
        (&json!({ "total_refunded": "0.00" }), "It was refunded.", false),
        (&json!({ "total_refunded": "0.50" }), "It was refunded.", true),
        (&packed, "It is being prepared, and has not shipped yet.", true),
        (&packed, "It has **shipped**!", false),
        (&json!({ "in_stock": false }), "It is sold out. It is not in stock.", true),
        (&json!({ "in_stock": false }), "It is in stock.", false),
        (&json!({ "stock": 4 }), "It is in stock.", true),
        (&json!({ "status": "not_shipped", "refunded": false }), "It was refunded.", false),
    ] {
        assert_eq!(check(result, reply), is_founded, "{result}: {reply}");
    }
}

#[tokio::test]
async fn a_founded_reply_is_sent_whole_and_no_hidden_field_reaches_the_model_or_the_browser() {
    let text = "Order 1042 is on its way, for $1,234.50.";
    let (shop, model) = with_order([calls("order", json!({})), says(text)]).await;
    let shopper = shop.app.shopper();
    let reply = shopper.say("Where is my order?").await;
    assert_eq!(reply.text(), text);
    assert_eq!(reply.chunks.iter().filter(|chunk| chunk.kind == "text-delta").count(), 1);
    assert!(!json!([reply.message, model.requests()]).to_string().contains("hidden-"));
    assert_eq!(shop.reason_for_person(&shopper).await, "");
}

#[tokio::test]
async fn the_stream_has_heartbeats_and_no_text_while_the_reply_is_held() {
    let (shop, _model) = with_order([calls("order", json!({})), says("It comes on the 9th. ").then(End::Silent)]).await;
    let shopper = shop.app.shopper();
    let mut events = shopper.open(json!([shopper.message("Where is it?")])).await;
    events.until("\"start-step\"}\n\n:").await;
    shopper.stream("DELETE").await;
    assert_eq!(events.finish().await.text(), "");
}

#[tokio::test]
async fn made_up_words_in_text_on_a_card_or_in_a_form_give_the_contact_link_and_mark_the_conversation() {
    let card = json!({ "items": [{ "product_id": "any", "pitch": "Yours arrives in 987 days" }] });
    let form = json!({ "questions": [{ "text": "It was refunded. Anything else?" }] });
    for (answer, invented) in [
        (says("It arrives in 987 days."), "987"),
        (says("It was refunded.").and("order", "{}"), "refunded"),
        (calls("product_carousel", card), "987"),
        (calls("clarifying_questions", form), "refunded"),
    ] {
        let (shop, model) = with_order([calls("order", json!({})), answer]).await;
        let shopper = shop.app.shopper();
        let reply = shopper.say("Where is my order?").await;
        assert_eq!(reply.text(), format!("{HANDED_OVER} [Contact us](<mailto:help@shop.example>)"));
        let mut shown = reply.message.calls().filter_map(|call| call.input.as_ref());
        assert!(
            shown.all(|input| !input.as_str().contains(invented)) && reply.message.calls().all(|call| !call.is_open())
        );
        assert_contains(&shop.reason_for_person(&shopper).await, invented);
        assert_eq!((model.requests().len(), shop.received().len()), (2, 1));
    }
}

#[tokio::test]
async fn the_catalogs_numbers_pass_and_a_made_up_suggestion_is_dropped() {
    let suggestions = "<replies>Thanks | Where is my 987 refund?</replies>";
    let search = calls("order", json!({})).and("search_products", json!({ "query": "jacket" }));
    let catalog = crate::support::call(
        &TestApp::new().await.toolbox(Vec::new()).await,
        "search_products",
        json!({ "query": "jacket" }),
    )
    .await;
    let text = format!("Another is {}.", catalog.unwrap()["products"][0]["price"].as_str().unwrap());
    let (shop, _model) = with_order([search, says(&format!("{text} {suggestions}"))]).await;
    shop.app.configure(|version| version.capabilities.push(Capability::SuggestedReplies)).await;
    let reply = shop.app.shopper().say("Where is my order?").await;
    assert_eq!(reply.text(), text);
    assert_eq!(json!(reply.message.data("suggestions")), json!({ "replies": ["Thanks"] }));
}

#[tokio::test]
async fn a_failed_call_hands_over_in_the_shoppers_language_and_bad_input_does_not() {
    let (shop, model) =
        with_order([calls("order", json!({ "id": 5 })), says("Which order?"), calls("broken", json!({}))]).await;
    shop.launch(shop.http("broken", json!({ "path": "broken" }))).await;
    let mut shopper = shop.app.shopper();
    shopper.say("Where is it?").await.says("Which order?");
    assert_eq!(shop.reason_for_person(&shopper).await, "");
    shopper.metadata = json!({ "locale": "fr-CA" });
    let reply = shopper.say("La dernière").await;
    reply.says("[Nous contacter](<mailto:help@shop.example>)");
    assert!(!json!(reply.message).to_string().contains("500 Internal"));
    assert_contains(&shop.reason_for_person(&shopper).await, "broken failed. The service answered 500");
    assert_eq!(model.requests().len(), 3);
}

#[tokio::test]
async fn a_turn_makes_three_custom_calls_at_most() {
    let four = (0..3).fold(calls("order", json!({})), |answer, _| answer.and("order", "{}"));
    let (shop, model) = with_order([four, says("On its way.")]).await;
    shop.app.shopper().say("Where is it?").await.says("On its way.");
    assert_eq!(shop.received().len(), 3);
    assert_contains(&model.results()[3], "Answer from what you have");
}

#[tokio::test]
async fn a_reply_is_offered_eight_tools_by_kind_of_question_and_relevance() {
    let shop = Workshop::new().await;
    shop.launch(merged(script("parcel", "return 1"), json!({ "question_kinds": ["orders"] }))).await;
    assert!(shop.offered("Do you have boots?").await.is_empty());
    for message in ["Where is my order?", "Où est ma commande ?", "Wo ist meine Bestellung?", "我的订单在哪里"]
    {
        assert_eq!(shop.offered(message).await, ["parcel"], "{message}");
    }
    for slug in "aa bb cc dd ee ff gg hh ii loyalty_points".split(' ') {
        shop.launch(script(slug, "return 1")).await;
    }
    let offered = shop.offered("How many points do I have?").await;
    assert_eq!((offered.len(), offered[7].as_str()), (8, "loyalty_points"));
}

#[tokio::test]
async fn records_become_view_only_cards_and_one_without_a_readable_price_gets_none() {
    let records = json!([
        { "name": "Kettle", "price": 19.9, "money": "USD", "url": "https://shop.example/kettle", "photo": "javascript:x" },
        { "name": "Cup", "price": "1.234,50 €", "money": "eur" },
        { "name": "Fan", "price": 1200, "money": "JPY" },
        { "name": "Lamp", "price": 1.25, "money": "KWD" },
        { "name": "Doubt", "price": "1,200", "money": "USD" }, { "name": "Foreign", "price": "€5", "money": "USD" },
        { "name": "Ask", "price": "on request", "money": "USD" }, { "name": "Null", "price": null, "money": "USD" },
        { "name": "Owed", "price": -5, "money": "USD" }, { "name": "Coin", "price": 5, "money": "points" },
    ]);
    let (shop, _model) = Workshop::with_model([calls("gifts", json!({})), says("The kettle is $19.90.")]).await;
    let roles = json!({ "records": "[]", "title": "name", "price": "price", "currency": "money", "link": "url", "image": "photo" });
    shop.launch(merged(script("gifts", &format!("return {records}")), json!({ "display": roles }))).await;
    let reply = shop.app.shopper().say("Gifts?").await;
    let items = json!(reply.says("kettle").message.data("product_carousel"))["items"].take();
    let prices = items.as_array().unwrap().iter().map(|item| item["product"]["variants"][0]["price"]["amount"].clone());
    assert_eq!(Vec::from_iter(prices), [1990, 123_450, 1200, 1250]);
    assert_eq!((&items[0]["can_add_to_cart"], &items[0]["product"]["media"]), (&json!(false), &Value::Null));
    assert_eq!(items[0]["product"]["url"], "https://shop.example/kettle");

    let roles = json!({ "title": "name", "price": "cents", "currency": "EUR", "is_price_in_minor_units": true });
    let tool = merged(script("one", "return { name: 'Cup', cents: 1990 }"), json!({ "display": roles }));
    shop.owner
        .post("custom-tools", merged(tool.clone(), json!({ "visible_fields": ["name"] })))
        .await
        .refused(400, "not visible");
    let cards = shop.test(&shop.add(tool).await, json!({})).await["cards"].take();
    assert_eq!(cards["items"][0]["product"]["variants"][0]["price"], json!({ "amount": 1990, "currency": "EUR" }));
}

#[tokio::test]
async fn the_merchants_instructions_prove_a_number() {
    let text = "Your order is shipped. You can return it within 30 days.";
    let (shop, _model) = with_order([calls("order", json!({})), says(text)]).await;
    shop.app.configure(|version| version.blocks[0].text += " Returns are free for 30 days.").await;
    assert_eq!(shop.app.shopper().say("Where is my order?").await.text(), text);
}

#[tokio::test]
async fn only_the_team_sees_what_was_withheld_and_every_reason_is_kept() {
    for database in crate::support::Database::each().await {
        let order = || calls("order", json!({}));
        let script = [order(), says("It comes in 987 days."), order(), says("It was refunded.")];
        let model = ScriptedModel::start(Provider::Compatible, script).await;
        let shop = Workshop::on(TestApp::start(&database, None, model.options()).await).await;
        shop.launch(shop.http("order", json!({ "path": "order" }))).await;
        let shopper = shop.app.shopper();
        shopper.say("Where is my order?").await.says(HANDED_OVER);
        shopper.say("And now?").await.says(HANDED_OVER);
        assert!(!json!([shopper.stored().await]).to_string().contains("987 days"));

        let path = format!("conversations/{}", shopper.id);
        shop.owner.patch(&path, json!({ "needs_person": "" })).await.ok();
        let transcript = shop.owner.get(&path).await.ok();
        let [first, second] = &transcript["hand_overs"].as_array().unwrap()[..] else { panic!("{transcript}") };
        assert_eq!(
            (&first["withheld"], &first["message_id"]),
            (&json!("It comes in 987 days."), &transcript["messages"][1]["id"])
        );
        assert_contains(&second["reason"].to_string(), "refunded");
        shop.owner.delete(&path).await.ok();
        assert_eq!(shop.app.app.store().hand_overs(&shopper.id).await.unwrap(), []);
    }
}
