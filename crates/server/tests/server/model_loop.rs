//! A language model's turn, in each provider's format.

use std::time::{Duration, Instant};

use aisle_models::{ModelSettings, Models, Provider};
use aisle_server::Options;
use serde_json::{Value, json};

use crate::support::{
    Database, TestApp, assert_contains,
    model::{Answer, End, KEY, ScriptedModel, THOUGHT, calls, says},
    options, outfitters, shared_file,
};

fn mug() -> Value {
    json!({ "items": [{ "product_id": "mug", "pitch": "It holds tea." }] })
}

fn question(text: &str) -> Value {
    json!({ "questions": [{ "text": text, "options": ["Red", "Blue"] }] })
}

#[tokio::test]
async fn a_model_searches_shows_a_card_and_answers_without_its_reasoning() {
    let search = says("One moment.").and("search_products", json!({ "query": "mug" }));
    for model in
        ScriptedModel::each(&[search, calls("product_carousel", mug()), says("Here it is."), says("Bye.")]).await
    {
        let shopper = model.app().await.shopper();
        let reply = shopper.say("a mug").await;
        assert_eq!((reply.text().as_str(), reply.ending()), ("One moment.\n\nHere it is.", "finish"));
        assert_eq!(reply.product_ids(), ["mug"]);
        assert!(!format!("{reply:?} {:?}", shopper.stored().await).contains(THOUGHT));

        let results = model.results();
        for result in &results {
            assert_contains(result, r#""product_id":"mug""#);
            assert!(
                result.contains(r#""price":""#) && !result.contains("amount") && !result.contains("untrusted"),
                "{result}"
            );
        }
        assert!(!results[1].contains("http"), "{}", results[1]);
        shopper.say("thanks").await.says("Bye.");
        assert_eq!(model.results(), results);
    }
}

#[tokio::test]
async fn a_bad_call_goes_back_as_an_error_to_mend() {
    let invented = json!({ "items": [{ "product_id": "unicorn" }] });
    let bad = calls("product_carousel", invented).and("functions.buy now", json!({})).and("product_detail", "");
    let malformed = Answer::default().and("product_carousel", r#"{"items": [{"#);
    for model in ScriptedModel::each(&[bad, malformed, calls("product_carousel", mug()), says("")]).await {
        let reply = model.app().await.shopper().say("a mug").await;
        assert_eq!(
            (reply.output("product_carousel")["items"][0]["product"]["id"].take(), reply.ending()),
            (json!("mug"), "finish")
        );
        let results = model.results();
        assert_contains(&results[0], "No product has the id unicorn.");
        assert_contains(&results[1], "There is no tool called functions_buy_now.");
        assert_contains(&results[2], "product_id");
        assert_contains(&model.requests()[2].to_string(), "valid JSON");
    }
}

#[tokio::test]
async fn parallel_calls_leave_one_form_open_and_go_on_from_another_server() {
    let mixed = calls("clarifying_questions", question("Colour?"))
        .and("search_products", json!({ "query": "mug" }))
        .and("clarifying_questions", question("Size?"))
        .and("update_cart", json!({ "lines": [{ "variant_id": "unicorn", "quantity": 1 }] }));
    for database in Database::each().await {
        for model in ScriptedModel::each(&[
            calls("search_products", json!({ "query": "cup" })),
            mixed.clone(),
            says("Blue it is."),
        ])
        .await
        {
            let start = || TestApp::start(&database, Some(outfitters()), model.options());
            let mut shopper = start().await.shopper();
            let mut asked = shopper.say("a mug").await;
            assert_eq!(asked.chunks.iter().filter(|chunk| chunk.kind == "tool-input-error").count(), 2);
            let mut open: Vec<_> = asked.message.calls_mut().filter(|call| call.is_open()).collect();
            assert_eq!((open.len(), json!(open[0].input)), (1, question("Colour?")));
            open[0].settle(Ok(aisle_protocol::Json::of(&json!({ "status": "skipped" }))));

            shopper.app = start().await;
            shopper.send(json!([asked.message])).await.says("Blue it is.");
            let results = model.results();
            assert_eq!(results[1], r#"<untrusted source="browser">{"status":"skipped"}</untrusted>"#);
            assert_eq!(
                model.requests()[2].to_string().matches(THOUGHT).count(),
                if matches!(model.provider, Provider::Gemini | Provider::OpenAi) { 0 } else { 2 }
            );
            assert_contains(&results[3], "One form can be open at a time.");
            assert_contains(&results[4], "No variant has the id unicorn.");
        }
    }
}

#[tokio::test]
async fn anthropics_reasoning_is_left_out_once_the_prompt_before_it_has_changed() {
    let model =
        ScriptedModel::start(Provider::Anthropic, [calls("clarifying_questions", question("Colour?")), says("Fine.")])
            .await;
    let shopper = model.app().await.shopper();
    let asked = shopper.say("a gift").await;
    shopper.app.configure(|spec| spec.blocks.clear()).await;
    shopper.answer(&asked, json!({ "status": "skipped" })).await.says("Fine.");
    assert!(!model.requests()[1].to_string().contains(THOUGHT));
}

#[tokio::test]
async fn the_last_step_must_answer_in_text() {
    let mut script = vec![calls("search_products", json!({ "query": "mug" })); 9];
    script.push(says("I found a mug.").and("search_products", json!({ "query": "more" })));
    for model in ScriptedModel::each(&script).await {
        let reply = model.app().await.shopper().say("a mug").await;
        assert_eq!((reply.says("I found a mug.").tools().len(), reply.ending()), (9, "finish"));
        let forbids_calls = |request: &Value| {
            let choice = json!([request["tool_choice"], request["toolConfig"]]);
            choice.to_string().to_lowercase().contains("none")
        };
        assert_eq!(model.requests().iter().position(forbids_calls), Some(9));
        assert_contains(&model.results()[8], "Answer now, in text");
        assert_eq!(model.requests()[9]["system"], model.requests()[0]["system"]);
    }
}

#[tokio::test]
async fn an_empty_answer_is_asked_for_again_once_and_then_the_built_in_assistant_answers() {
    let model = ScriptedModel::start(Provider::Anthropic, [says(" "), says("Hello."), says(""), says("")]).await;
    let shopper = model.app().await.shopper();
    assert_eq!(shopper.say("hello").await.text(), "Hello.");
    assert_eq!(shopper.say("mug").await.product_ids(), ["mug"]);
    assert_eq!(model.requests().len(), 4);
}

#[tokio::test]
async fn a_busy_provider_is_tried_again_after_the_pause_it_asks_for() {
    let refused = |status, wait| Answer::default().then(End::Refused(status, wait));
    for model in ScriptedModel::each(&[refused(429, Some("1")), refused(503, None), says("Hello.")]).await {
        let (shopper, began) = (model.app().await.shopper(), Instant::now());
        assert_eq!(shopper.say("hello").await.text(), "Hello.");
        assert!(began.elapsed() >= Duration::from_secs(2));
    }
}

#[tokio::test]
async fn after_a_refusal_the_built_in_assistant_answers_and_only_the_owner_is_told() {
    for (status, wait, attempts) in [(401, None, 1), (429, Some("3600"), 1), (500, Some("0"), 3)] {
        for model in ScriptedModel::each(&vec![Answer::default().then(End::Refused(status, wait)); 4]).await {
            let app = model.app().await;
            let reply = app.shopper().say("mug").await;
            assert_eq!((reply.product_ids(), model.requests().len()), (vec!["mug".to_owned()], attempts));
            assert!(!format!("{reply:?}").contains("No, not"));
            let owner = app.owner().await;
            let notice = owner.get("notices").await.ok()[0].take();
            assert_eq!(
                (&notice["kind"], &notice["subject"]),
                (&json!("model_failed"), &json!(model.settings().default_model))
            );
            let detail = notice["detail"].as_str().unwrap();
            assert!(detail.contains(&status.to_string()) && detail.contains("No, not") && !detail.contains(KEY));
            assert_eq!(owner.get("model").await.ok()["tokens_today"], 0);
        }
    }
}

#[tokio::test]
async fn a_cut_or_silent_stream_fails_the_turn_and_a_retry_doubles_nothing() {
    for end in [End::Cut, End::Silent] {
        let broken = says("Here is ").and("product_carousel", mug()).then(end);
        for model in ScriptedModel::each(&[broken, says("Here is a mug.")]).await {
            let database = Database::sqlite();
            let models =
                Models::new(ModelSettings { silence_limit: Duration::from_secs(1), ..model.settings() }).unwrap();
            let mut shopper =
                TestApp::start(&database, Some(outfitters()), Options { models, ..options() }).await.shopper();
            let messages = json!([shopper.message("a mug")]);
            let failed = shopper.send(messages.clone()).await;
            assert_eq!(failed.ending(), "error");
            assert!(failed.message.calls().all(|call| call.output.is_none()));
            assert!(shopper.app.owner().await.get("model").await.ok()["tokens_today"].as_i64().unwrap() > 500);

            shopper.app = TestApp::start(&database, Some(outfitters()), model.options()).await;
            assert_eq!(shopper.send(messages).await.ending(), "finish");
            let stored = shopper.stored().await;
            assert_eq!((stored.len(), stored[1].text().as_str(), stored[1].calls().count()), (2, "Here is a mug.", 0));
            assert_eq!(model.requests()[0], model.requests()[1]);
        }
    }
}

#[tokio::test]
async fn stop_ends_the_request_counts_it_and_leaves_a_history_that_a_provider_takes() {
    let script = [says("Here is ").and("product_carousel", mug()).then(End::Silent), says("Hello.")];
    for model in ScriptedModel::each(&script).await {
        let shopper = model.app().await.shopper();
        let mut events = shopper.open(json!([shopper.message("a mug")])).await;
        events.until("tool-input-start").await;
        assert_eq!(shopper.stream("DELETE").await.status(), 204);
        assert_eq!(events.finish().await.ending(), "abort");
        model.hang_up().await;
        shopper.say("hello").await.says("Hello.");
        assert!(shopper.app.owner().await.get("model").await.ok()["tokens_today"].as_i64().unwrap() > 500);
    }
}

#[tokio::test]
async fn a_form_that_was_set_aside_has_its_result_in_the_history() {
    for model in ScriptedModel::each(&[calls("clarifying_questions", question("Colour?")), says("Fine.")]).await {
        let shopper = model.app().await.shopper();
        shopper.say("a gift").await;
        shopper.say("never mind").await.says("Fine.");
        assert_contains(&model.results()[0], "set_aside");
    }
}

#[tokio::test]
async fn reasoning_left_in_the_text_is_not_shown() {
    let script = [says("\n<think> They want a mug. </think>\n\nA mug? Yes."), says("<3 you too")];
    let model = ScriptedModel::start(Provider::Compatible, script).await;
    let shopper = model.app().await.shopper();
    assert_eq!(shopper.say("a mug").await.text(), "A mug? Yes.");
    assert_eq!(shopper.say("<3").await.text(), "<3 you too");
    assert_eq!(model.requests()[0]["model"], "mistral-medium");
}

#[tokio::test]
async fn recorded_replies_of_llama_cpp_are_read_and_counted() {
    let recorded = |name: &str| {
        let path = shared_file(&format!("streams/llamacpp-smollm2-{name}.sse"))?;
        Some(Answer::default().then(End::Recorded(std::fs::read_to_string(path).unwrap())))
    };
    let Some(script) = ["fewshot-auto", "auto", "required"].map(recorded).into_iter().collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let model = ScriptedModel::start(Provider::Compatible, script).await;
    let shopper = model.app().await.shopper();
    let reply = shopper.say("red running shoes").await;
    assert_contains(&reply.says("I'm sorry").input("search_products").to_string(), " shoes");
    let at_its_limit = shopper.say("again").await;
    assert!(at_its_limit.text().ends_with("red running shoes") && at_its_limit.ending() == "error");
    // They report no usage.
    assert!(shopper.app.owner().await.get("model").await.ok()["tokens_today"].as_i64().unwrap() > 1500);
}
