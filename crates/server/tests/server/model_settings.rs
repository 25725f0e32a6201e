//! Choosing a model, and the daily budget.

use aisle_models::{ModelSettings, Models, Prompt, Provider};
use aisle_server::Options;
use futures_util::future::join_all;
use genai::chat::ContentPart;
use serde_json::json;

use crate::support::{
    Database, TestApp, assert_contains,
    model::{ScriptedModel, TOKENS, says},
    options, outfitters,
};

fn models(variables: &[(&str, &str)]) -> anyhow::Result<Models> {
    let variable = |name: &str| variables.iter().find(|(set, _)| *set == name).map(|(_, value)| (*value).to_owned());
    Models::new(ModelSettings::read(variable)?)
}

#[test]
fn a_name_picks_among_the_operators_providers_and_never_an_address() {
    let keys = [("OPENAI_API_KEY", "a"), ("ANTHROPIC_API_KEY", "b"), ("GEMINI_API_KEY", "c")];
    let chosen = |models: &Models, name| {
        models.choose(name).map(|model| model.map(|model| model.provider())).map_err(|problem| problem.code)
    };
    let hosted = models(&keys).unwrap();
    assert_eq!(chosen(&hosted, ""), Ok(None));
    for (name, provider) in [
        ("gpt-5-mini", Provider::OpenAi),
        ("openai::ft:gpt-4.1:shop:v2", Provider::OpenAi),
        ("claude-haiku-4-5", Provider::Anthropic),
        ("gemini-3.5-flash", Provider::Gemini),
    ] {
        assert_eq!(chosen(&hosted, name), Ok(Some(provider)));
    }
    for name in ["llama3.2", "ollama::llama3.2", "omlx-small", "genai_1::x", "http://shop.example/v1"] {
        assert_eq!(chosen(&hosted, name), Err("unknown-provider".to_owned()), "{name}");
    }
    for name in ["gemini::../files", "gemini-2?alt=x", "openai::", "openai::ollama::x", "claude haiku"] {
        assert_eq!(chosen(&hosted, name), Err("model-name".to_owned()), "{name}");
    }

    let own = [("AISLE_MODEL", "qwen3:8b"), ("AISLE_MODEL_URL", "http://models.example/v1"), keys[1]];
    let own = models(&own).unwrap();
    assert_eq!(
        [chosen(&own, ""), chosen(&own, "claude-x")],
        [Ok(Some(Provider::Compatible)), Ok(Some(Provider::Compatible))]
    );
    assert_eq!(chosen(&own, "anthropic::claude-x"), Ok(Some(Provider::Anthropic)));
    assert_eq!(chosen(&own, "gemini::gemini-x"), Err("missing-key".to_owned()));
}

#[test]
fn a_default_model_that_cannot_work_stops_the_start() {
    let error = |variables| models(variables).err().unwrap().to_string();
    assert_contains(&error(&[("AISLE_MODEL", "claude-haiku-4-5"), ("ANTHROPIC_API_KEY", " ")]), "ANTHROPIC_API_KEY");
    assert_contains(&error(&[("AISLE_MODEL", "llama3.2")]), "AISLE_MODEL_URL");
    assert_contains(&error(&[("AISLE_MODEL", "m"), ("AISLE_MODEL_URL", "localhost:11434")]), "http or https");
    assert_contains(&error(&[("AISLE_MODEL_URL", "http://models.example/v1")]), "name a model in AISLE_MODEL");
    assert_contains(&error(&[("AISLE_MODEL_REASONING_EFFORT", "little")]), "none, minimal, low");
}

#[tokio::test]
async fn a_version_overrides_the_default_with_a_model_that_can_work() {
    let model = ScriptedModel::start(Provider::Anthropic, [says("Hi.")]).await;
    let app = model.app().await;
    let owner = app.owner().await;
    let agent = owner.get("agents").await.ok()[0].take();
    let (id, live) = (agent["id"].as_str().unwrap(), agent["live"]["id"].as_str().unwrap());
    let unusable = json!({ "model": "gemini-3.5-flash" });
    for answer in [
        owner.post(&format!("agents/{id}/versions"), unusable.clone()).await,
        owner.post(&format!("agents/{id}/drafts"), unusable.clone()).await,
        owner.put(&format!("agents/{id}/versions/{live}"), unusable).await,
    ] {
        assert_eq!(answer.refused(400, "GEMINI_API_KEY")["field"], "model");
    }
    owner.put(&format!("agents/{id}/versions/{live}"), json!({ "model": "claude-opus-4-5" })).await.ok();
    app.shopper().say("hello").await.says("Hi.");
    assert_eq!((&model.requests()[0]["model"], model.requests()[0].get("tools")), (&json!("claude-opus-4-5"), None));
    assert_eq!(
        owner.get("model").await.ok(),
        json!({
            "default_model": "claude-haiku-4-5", "answering_model": "claude-opus-4-5", "providers": ["anthropic"],
            "tokens_today": TOKENS, "cached_tokens_today": 40, "daily_tokens": 5_000_000,
        })
    );
}

#[tokio::test]
async fn the_built_in_assistant_answers_for_a_model_whose_key_is_gone() {
    let app = TestApp::start(&Database::sqlite(), Some(outfitters()), options()).await;
    let owner = app.owner().await;
    assert_eq!(owner.get("model").await.ok()["default_model"], json!(null));
    app.configure(|spec| spec.model = "claude-haiku-4-5".to_owned()).await;
    assert_eq!(app.shopper().say("mug").await.product_ids(), ["mug"]);
    assert_contains(&owner.get("notices").await.ok()[0]["detail"].to_string(), "ANTHROPIC_API_KEY");
}

#[tokio::test]
async fn past_the_budget_of_all_replicas_the_built_in_assistant_answers_and_the_owner_is_told_once() {
    for database in Database::each().await {
        let model = ScriptedModel::start(Provider::Gemini, vec![says("From the model."); 3]).await;
        let start = || TestApp::start(&database, Some(outfitters()), model.options());
        let apps = [start().await, start().await];
        let owner = apps[0].owner().await;
        owner.put("settings/budget", json!({ "daily_tokens": -1 })).await.refused(400, "from 0");
        owner.put("settings/budget", json!({ "daily_tokens": TOKENS * 2 })).await.ok();
        let ask_both = || join_all(apps.iter().map(async |app| app.shopper().say("mug").await));
        assert!(ask_both().await.iter().all(|reply| reply.text() == "From the model."));
        assert!(ask_both().await.iter().all(|reply| reply.product_ids() == ["mug"]));
        let status = owner.get("model").await.ok();
        assert_eq!((&status["tokens_today"], &status["answering_model"]), (&json!(TOKENS * 2), &json!(null)));

        let notices = owner.get("notices").await.ok();
        assert_eq!((notices.as_array().unwrap().len(), &notices[0]["kind"]), (1, &json!("budget_spent")));
        owner.delete(&format!("notices/{}", notices[0]["id"].as_str().unwrap())).await.ok();
        ask_both().await;
        assert_eq!(owner.get("notices").await.ok(), json!([]));

        owner.put("settings/budget", json!({ "daily_tokens": TOKENS * 3 })).await.ok();
        apps[1].shopper().say("mug").await.says("From the model.");
    }
}

#[tokio::test]
async fn a_single_completion_takes_settings_and_media_and_keeps_to_the_budget() {
    for scripted in ScriptedModel::each(&[says("A mug.")]).await {
        let app = scripted.app().await;
        app.owner().await.put("settings/budget", json!({ "daily_tokens": TOKENS })).await.ok();
        let parts = vec!["What is this?".into(), ContentPart::from_binary_base64("image/png", "aW1hZ2U=", None)];
        let prompt =
            Prompt { instructions: "Be brief.".to_owned(), parts, temperature: Some(0.25), ..Prompt::default() };
        let model = app.app.options().models.choose("").unwrap().unwrap();
        assert_eq!(model.complete(app.app.store(), &prompt).await.unwrap().texts(), ["A mug."]);
        for sent in ["Be brief.", "aW1hZ2U=", "0.25"] {
            assert_contains(&scripted.requests()[0].to_string(), sent);
        }
        assert_contains(&model.complete(app.app.store(), &prompt).await.unwrap_err().to_string(), "tokens are spent");
    }
}

#[tokio::test]
async fn past_their_share_of_the_budget_only_that_visitor_gets_the_built_in_assistant() {
    let model = ScriptedModel::start(Provider::Compatible, vec![says("From the model."); 4]).await;
    let options = Options { has_rate_limits: true, ..model.options() };
    let app = TestApp::start(&Database::sqlite(), Some(outfitters()), options).await;
    app.owner().await.put("settings/budget", json!({ "daily_tokens": TOKENS * 40 })).await.ok();
    for _ in 0..2 {
        app.shopper().say("mug").await.says("From the model.");
    }
    assert_eq!(app.shopper().say("mug").await.product_ids(), ["mug"]);

    let another = app.app.options().models.clone().for_visitor(Some([203, 0, 113, 7].into()));
    assert!(another.choose("").unwrap().unwrap().has_budget(app.app.store()).await.unwrap());
    assert_eq!(app.owner().await.get("notices").await.ok(), json!([]));
}
