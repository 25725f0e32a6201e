//! What each provider, and each kind of compatible server, requires and gets wrong.

use aisle_models::{Access, ModelSettings, Models, Prompt, Provider};
use aisle_server::Options;
use serde_json::{Value, json};

use crate::support::{
    Database, TestApp, assert_contains,
    model::{AZURE, Answer, DEEPSEEK, End, GATEWAY, GROQ, OPENROUTER, ScriptedModel, THOUGHT, calls, says},
    options, outfitters,
};

/// A Chat Completions stream of these deltas.
fn streams(deltas: impl IntoIterator<Item = Value>) -> Answer {
    let events = deltas.into_iter().map(|delta| format!("data: {}\n\n", json!({ "choices": [{ "delta": delta }] })));
    let usage = json!({ "choices": [{ "delta": {}, "finish_reason": "stop" }], "usage": { "total_tokens": 1 } });
    Answer::default().then(End::Recorded(format!("{}data: {usage}\n\ndata: [DONE]\n\n", events.collect::<String>())))
}

async fn tokens_today(app: &TestApp) -> i64 {
    app.owner().await.get("model").await.ok()["tokens_today"].as_i64().unwrap()
}

#[tokio::test]
async fn two_turns_with_tools_work_on_each_kind_of_compatible_server() {
    for (name, refusals) in [(GROQ, 0), (OPENROUTER, 0), (DEEPSEEK, 1), (GATEWAY, 1), (AZURE, 2)] {
        let search = || calls("search_products", json!({ "query": "mug" }));
        let script = [search(), says("One."), search(), says("Two."), says("Three.")];
        let model = ScriptedModel::start(Provider::Compatible, script).await.named(name);
        let shopper = model.app().await.shopper();
        for expected in ["One.", "Two.", "Three."] {
            assert_eq!(shopper.say("a mug").await.text(), expected, "{name}");
        }
        assert_eq!(model.requests().len(), 5 + refusals, "{name} refuses each field only once");
        assert_eq!(shopper.app.owner().await.get("notices").await.ok(), json!([]));
    }
}

#[tokio::test]
async fn openrouters_reasoning_goes_back_as_whole_blocks() {
    let script = [calls("search_products", json!({ "query": "mug" })), says("A mug.")];
    let model = ScriptedModel::start(Provider::Compatible, script).await.named(OPENROUTER);
    model.app().await.shopper().say("a mug").await.says("A mug.");
    let details = model.requests()[1]["messages"][2]["reasoning_details"].take();
    assert_eq!((details.as_array().unwrap().len(), &details[0]["text"]), (2, &json!(THOUGHT)));
}

#[tokio::test]
async fn the_reasoning_effort_reaches_openai_and_compatible_servers() {
    for (provider, place) in [(Provider::OpenAi, "/reasoning/effort"), (Provider::Compatible, "/reasoning_effort")] {
        let model = ScriptedModel::start(provider, [says("Hi.")]).await;
        let mut settings = model.settings();
        let access = Access { reasoning_effort: Some("low".to_owned()), ..settings.access.remove(0) };
        let models = Models::new(ModelSettings { access: vec![access], ..settings }).unwrap();
        let app = TestApp::start(&Database::sqlite(), Some(outfitters()), Options { models, ..options() }).await;
        app.shopper().say("hello").await.says("Hi.");
        assert_eq!(model.requests()[0].pointer(place), Some(&json!("low")));
    }
}

#[tokio::test]
async fn a_temperature_is_left_out_for_a_model_that_refuses_it() {
    let models =
        [(Provider::OpenAi, "gpt-5.6-luna"), (Provider::Anthropic, "claude-opus-5"), (Provider::Compatible, AZURE)];
    for (provider, name) in models {
        let scripted = ScriptedModel::start(provider, [says("Red.")]).await.named(name);
        let TestApp { app, database: _database, .. } = scripted.app().await;
        let prompt = Prompt { parts: vec!["Colour?".into()], temperature: Some(0.25), ..Prompt::default() };
        let model = app.options().models.choose("").unwrap().unwrap();
        assert_eq!(model.complete(app.store(), &prompt).await.unwrap().texts(), ["Red."]);
        assert_eq!(scripted.requests()[0]["temperature"], 0.25);
    }
}

#[tokio::test]
async fn a_calls_index_is_only_a_label() {
    let piece = |index: &Value, id: Option<&str>, arguments: &str| {
        let function = json!({ "name": id.map(|_| "search_products"), "arguments": arguments });
        json!({ "tool_calls": [{ "index": index, "id": id, "function": function }] })
    };
    for index in [json!(0), json!(1), json!(u32::MAX), json!(u64::MAX), json!(-1), Value::Null] {
        let one = [piece(&index, Some("a"), r#"{"query":"#), piece(&index, None, r#""mug"}"#)];
        let two = one.iter().cloned().chain([piece(&index, Some("b"), r#"{"query":"cup"}"#)]);
        let script = [streams(one.clone()), says("One."), streams(two), says("Two.")];
        let model = ScriptedModel::start(Provider::Compatible, script).await;
        let shopper = model.app().await.shopper();
        for expected in [json!([{ "query": "mug" }]), json!([{ "query": "mug" }, { "query": "cup" }])] {
            let reply = shopper.say("a mug").await;
            assert_eq!(json!(Vec::from_iter(reply.message.calls().map(|call| &call.input))), expected, "{index}");
        }
    }
}

#[tokio::test]
async fn a_model_that_ignores_its_limit_is_stopped_and_counted() {
    let page = "word".repeat(1000) + " ";
    for model in ScriptedModel::each(&[says(&page.repeat(100))]).await {
        let shopper = model.app().await.shopper();
        assert_eq!(shopper.say("hello").await.ending(), "error");
        assert!(json!(shopper.stored().await).to_string().len() < 70_000);
        assert!(tokens_today(&shopper.app).await > 16_000);
    }
    let endless_call = json!({ "tool_calls": [{ "index": 0, "function": { "name": "x", "arguments": page } }] });
    for delta in [json!({ "reasoning": page }), endless_call] {
        let model = ScriptedModel::start(Provider::Compatible, [streams(vec![delta; 100])]).await;
        let app = model.app().await;
        app.shopper().say("hello").await;
        assert_contains(&app.owner().await.get("notices").await.ok().to_string(), "limit of tokens");
        assert!(tokens_today(&app).await > 16_000);
    }
}

#[tokio::test]
async fn a_reply_that_reaches_the_limit_of_tokens_fails_and_can_be_retried() {
    for model in ScriptedModel::each(&[says("The price is $1").then(End::Length), says("The price is $19.")]).await {
        let shopper = model.app().await.shopper();
        let messages = json!([shopper.message("How much?")]);
        assert_eq!(shopper.send(messages.clone()).await.ending(), "error");
        assert_eq!(shopper.send(messages).await.ending(), "finish");
        assert_eq!(shopper.stored().await[1].text(), "The price is $19.");
    }
}

#[tokio::test]
async fn a_providers_words_are_not_in_an_error_that_is_logged() {
    for scripted in ScriptedModel::each(&[Answer::default().then(End::Refused(400, None))]).await {
        let TestApp { app, database: _database, .. } = scripted.app().await;
        let prompt = Prompt { parts: vec!["hello".into()], ..Prompt::default() };
        let error = app.options().models.choose("").unwrap().unwrap().complete(app.store(), &prompt).await.unwrap_err();
        assert_eq!(format!("{error:#}"), "The provider refused the request.");
    }
}

#[tokio::test]
async fn each_provider_lists_its_models_for_chat() {
    for model in ScriptedModel::each(&[]).await {
        assert_eq!(Models::new(model.settings()).unwrap().list().await.unwrap(), ["large", "small"]);
    }
}
