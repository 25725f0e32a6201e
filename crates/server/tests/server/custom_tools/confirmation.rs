//! A tool that writes asks the shopper first.

use super::*;
use crate::support::{
    Database, Reply, assert_contains,
    model::{End, calls, says},
};

fn cancel() -> Answer {
    calls("cancel_order", json!({ "id": "1042" }))
}

fn tool(shop: &Workshop, path: &str) -> Value {
    merged(
        shop.http("cancel_order", json!({ "method": "POST", "path": path })),
        json!({ "writes": true, "timeout_ms": 60_000 }),
    )
}

fn choosing(reply: &Reply, option: usize) -> Value {
    let question = &reply.input("clarifying_questions")["questions"][0];
    json!({ "status": "answered", "answers": [{ "question": question["text"], "choices": [question["options"][option]] }] })
}

#[tokio::test]
async fn a_confirmed_write_runs_once_with_the_arguments_shown_however_often_it_is_sent() {
    for database in Database::each().await {
        let failing = says("").then(End::Refused(400, None));
        let model = ScriptedModel::start(Provider::Anthropic, [cancel(), failing, says("Done for 1042.")]).await;
        let shop = Workshop::on(TestApp::start(&database, None, model.options()).await).await;
        shop.launch(tool(&shop, "cancel")).await;
        let shopper = shop.app.shopper();
        let asked = shopper.say("Cancel it").await;
        let question =
            json!({ "text": "Shall I go ahead? cancel order (id: \"1042\")", "options": ["Confirm", "Decline"] });
        assert_eq!(asked.input("clarifying_questions")["questions"], json!([question]));
        assert!(shop.received().is_empty());

        let altered = asked.with_output(choosing(&asked, 0)).to_string().replace("1042", "9999");
        let follow_up = json!([serde_json::from_str::<Value>(&altered).unwrap()]);
        assert_eq!(shopper.send(follow_up.clone()).await.ending(), "error");
        let replica = Shopper { app: TestApp::start(&database, None, model.options()).await, ..shopper.clone() };
        let (retried, repeated) = tokio::join!(shopper.send(follow_up.clone()), replica.send(follow_up));
        for reply in [retried, repeated] {
            assert_eq!(reply.says("Done for 1042.").output("cancel_order")["body"], json!({ "id": "1042" }));
        }
        assert_eq!(shop.received().len(), 1);
        assert_contains(&model.results()[0], "/api/cancel");
    }
}

#[tokio::test]
async fn anything_but_the_confirming_option_runs_nothing() {
    let written =
        json!({ "status": "answered", "answers": [{ "question": "", "choices": ["Confirmer"], "other": "non" }] });
    let (shop, model) = Workshop::with_model(vec![[cancel(), says("Entendu.")]; 4].concat()).await;
    shop.launch(tool(&shop, "cancel")).await;
    for number in 0..4 {
        let shopper = Shopper { metadata: json!({ "locale": "fr" }), ..shop.app.shopper() };
        let asked = shopper.say("Annulez").await;
        assert_eq!(asked.input("clarifying_questions")["questions"][0]["options"], json!(["Confirmer", "Refuser"]));
        match [choosing(&asked, 1), json!({ "status": "skipped" }), written.clone()].get(number) {
            Some(outcome) => {
                shopper.answer(&asked, outcome.clone()).await.says("Entendu.");
                assert_contains(&model.results()[0], "did not confirm");
            }
            None => _ = shopper.say("Confirmer").await.says("Entendu."),
        }
    }
    assert!(shop.received().is_empty());
}

#[tokio::test]
async fn the_models_own_form_confirms_nothing_and_each_write_is_asked_for_by_itself() {
    let form = json!({ "questions": [{ "text": "Go ahead?", "options": ["Confirm"] }] });
    let both = cancel().and("cancel_order", json!({ "id": "7" })).and("clarifying_questions", &form);
    let (shop, _model) = Workshop::with_model([calls("clarifying_questions", form), both, cancel()]).await;
    shop.launch(tool(&shop, "cancel")).await;
    let shopper = shop.app.shopper();
    let own = shopper.say("Cancel both").await;
    let asked = shopper.answer(&own, choosing(&own, 0)).await;
    assert!(shop.received().is_empty());
    assert_eq!(asked.message.calls().filter(|call| call.is_open()).count(), 1);
    let again = shopper.answer(&asked, choosing(&asked, 0)).await;
    assert_eq!(again.tools().last(), Some(&"clarifying_questions"));
    assert_eq!(shop.received().len(), 1);
}

#[tokio::test]
async fn a_confirmation_lapses_when_the_tool_changes() {
    let (shop, model) = Workshop::with_model([cancel(), says("Sorry.")]).await;
    let (id, shopper) = (shop.launch(tool(&shop, "cancel")).await, shop.app.shopper());
    let asked = shopper.say("Cancel it").await;
    shop.owner.put(&format!("custom-tools/{id}"), tool(&shop, "erase")).await.ok();
    shop.owner.post(&format!("custom-tools/{id}/publish"), json!({})).await.ok();
    shopper.answer(&asked, choosing(&asked, 0)).await;
    assert_contains(&model.results()[0], "out of date");
    assert!(shop.received().is_empty());
}

#[tokio::test]
async fn a_write_that_fails_or_is_cut_off_is_left_to_a_person() {
    let (shop, _model) = Workshop::with_model([cancel()]).await;
    shop.launch(tool(&shop, "broken")).await;
    let shopper = shop.app.shopper();
    let asked = shopper.say("Cancel it").await;
    shopper.answer(&asked, choosing(&asked, 0)).await.says("may have happened");

    let (shop, model) = Workshop::with_model([cancel(), says("I cannot tell.")]).await;
    let id = shop.launch(tool(&shop, "slow")).await;
    let shopper = shop.app.shopper();
    let asked = shopper.say("Cancel it").await;
    let _events = shopper.open(json!([asked.with_output(choosing(&asked, 0))])).await;
    let marked = async {
        let pause = || tokio::time::sleep(std::time::Duration::from_millis(10));
        while shop.received().is_empty() {
            pause().await;
        }
        shopper.stream("DELETE").await;
        while !shop.reason_for_person(&shopper).await.contains("may or may not") {
            pause().await;
        }
        while !shop.calls(&id).await.to_string().contains("was interrupted") {
            pause().await;
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(30), marked).await.unwrap();
    shopper.say("Did it work?").await.says("I cannot tell.");
    assert_contains(&model.requests().pop().unwrap().to_string(), "not known whether this was done");
}

#[tokio::test]
async fn a_confirmation_that_arrives_only_with_the_next_message_runs_nothing_and_cannot_be_called_done() {
    for database in Database::each().await {
        let model =
            ScriptedModel::start(Provider::Compatible, [cancel(), says("It is cancelled."), says("Bye.")]).await;
        let shop = Workshop::on(TestApp::start(&database, None, model.options()).await).await;
        shop.launch(tool(&shop, "cancel")).await;
        let shopper = shop.app.shopper();
        let asked = shopper.say("Cancel it").await;
        shopper
            .send(json!([asked.with_output(choosing(&asked, 0)), shopper.message("Thanks")]))
            .await
            .says(HANDED_OVER);
        shopper.say("Bye").await.says("Bye.");
        for request in &model.requests()[1..] {
            assert_contains(&request.to_string(), "arrived too late");
        }
        assert!(shop.received().is_empty());
    }
}

#[tokio::test]
async fn in_the_playground_a_draft_that_writes_is_offered_to_admins_only() {
    let model = ScriptedModel::start(Provider::Anthropic, [says("One."), says("Two."), says("Three.")]).await;
    let shop = Workshop::on(model.app().await).await;
    let id = shop.add(tool(&shop, "cancel")).await;
    shop.give_to_agent(&id).await;
    let version = shop.app.app.store().answering_agent().await.unwrap().unwrap().live.id;
    let is_offered_to = async |member: &Member| {
        let shopper = shop.app.shopper();
        let body = shopper.body(json!([shopper.message("Cancel my order")]));
        member.post(&format!("playground/{version}/chat"), body).await.ok();
        model.requests().pop().unwrap()["tools"].to_string().contains("cancel_order")
    };
    let editor = shop.app.member("editor").await;
    assert_eq!((is_offered_to(&shop.owner).await, is_offered_to(&editor).await), (true, false));
    shop.owner.post(&format!("custom-tools/{id}/publish"), json!({})).await.ok();
    assert!(is_offered_to(&editor).await);
}

#[tokio::test]
async fn a_write_is_done_refused_or_not_known_as_its_answer_shows() {
    let said = "Order 1042 is cancelled.";
    for (status, body, expected) in [
        (204, "", said),
        (200, "OK\n", said),
        (200, "<h1>Sign in</h1>", "may have happened"),
        (504, "", "may have happened"),
        (202, "Accepted", HANDED_OVER),
        (409, "", HANDED_OVER),
    ] {
        let (shop, _model) = Workshop::with_model([cancel(), says(said)]).await;
        let answer = move || async move { (StatusCode::from_u16(status).unwrap(), body) };
        let api = StandIn::serve(Router::new().fallback(answer)).await;
        let none = json!({ "method": "none" });
        let connection = json!({ "name": "Orders", "kind": "http", "address": api.origin, "authentication": none });
        let mut tool = tool(&shop, "cancel");
        tool["config"]["connection_id"] = shop.owner.post("connections", connection).await.id().into();
        shop.launch(tool).await;
        let shopper = shop.app.shopper();
        let asked = shopper.say("Cancel it").await;
        shopper.answer(&asked, choosing(&asked, 0)).await.says(expected);
    }
}

#[tokio::test]
async fn a_write_that_times_out_may_have_happened_and_one_that_was_declined_can_be_named() {
    for (option, expected) in [(0, "may have happened"), (1, "I won't cancel order 1042.")] {
        let (shop, _model) = Workshop::with_model([cancel(), says("I won't cancel order 1042.")]).await;
        shop.launch(merged(tool(&shop, "slow"), json!({ "timeout_ms": 200 }))).await;
        let shopper = shop.app.shopper();
        let asked = shopper.say("Cancel it").await;
        shopper.answer(&asked, choosing(&asked, option)).await.says(expected);
        assert_eq!(shop.reason_for_person(&shopper).await.contains("may have made its change"), option == 0);
    }
}

#[tokio::test]
async fn the_log_tells_a_proposed_or_declined_write_from_one_that_was_made() {
    let (shop, _model) = Workshop::with_model(vec![[cancel(), says("Noted.")]; 2].concat()).await;
    shop.launch(tool(&shop, "cancel")).await;
    for option in [1, 0] {
        let shopper = shop.app.shopper();
        let asked = shopper.say("Cancel it").await;
        let form = asked.input("clarifying_questions");
        assert_eq!(json!([form["action"], form["details"]]), json!(["cancel order", ["Id: 1042"]]));
        shopper.answer(&asked, choosing(&asked, option)).await;
    }
    let calls = shop.app.owner().await.get("custom-tools/cancel_order/calls").await.ok();
    let mut outcomes = Vec::from_iter(calls.as_array().unwrap().iter().map(|call| call["unmade"].as_str()));
    outcomes.sort();
    assert_eq!(outcomes, [None, Some("declined"), Some("proposed"), Some("proposed")]);
}

#[tokio::test]
async fn a_tools_records_are_no_carousel_for_a_version_that_has_it_off() {
    let (shop, _model) = Workshop::with_model(vec![[calls("wrap", json!({})), says("Here.")]; 2].concat()).await;
    let config = json!({ "kind": "script", "code": "return { name: 'Gift wrap', price: 4.5 }" });
    let display = json!({ "title": "name", "price": "price", "currency": "USD" });
    let names = json!({ "name": "Wrap", "slug": "wrap", "description": "Gift wrap.", "visible_fields": ["*"] });
    shop.launch(merged(names, json!({ "config": config, "display": display }))).await;
    for has_carousel in [true, false] {
        shop.app.configure(|spec| spec.tools.retain(|_| has_carousel)).await;
        let shopper = shop.app.shopper();
        shopper.say("Wrap it").await.says("Here.");
        assert_eq!(json!(shopper.stored().await).to_string().contains("data-product_carousel"), has_carousel);
    }
}
