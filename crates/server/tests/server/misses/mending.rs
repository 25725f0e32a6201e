//! Answers, synonyms and promotions, and the replies that follow from them.

use aisle_models::Provider;
use aisle_server::{demo, mending::refresh_answers};
use serde_json::json;

use super::outline;
use crate::support::{
    TestApp, assert_contains,
    model::{ScriptedModel, says},
    options, outfitters,
};

#[tokio::test]
async fn an_answer_is_given_at_once_on_every_replica_until_it_is_deleted() {
    for app in TestApp::on_each_database().await {
        let (owner, replica) = (app.owner().await, TestApp::start(&app.database, Some(outfitters()), options()).await);
        let answer = json!({ "questions": ["Do you sell umbrellas?"], "text": "No, but **this** keeps you dry.",
            "shows": [{ "id": "storm" }, { "id": "relic" }] });
        let path = format!("insights/answers/{}", owner.post("insights/answers", answer).await.id());
        refresh_answers(&replica.app, replica.app.first_site()).await.unwrap();
        for (app, text) in [(&app, "do you sell umbrellas"), (&replica, "Do you have an umbrella?")] {
            assert_eq!(app.shopper().say(text).await.says("No, but **this** keeps").product_ids(), ["storm"]);
        }
        let seen = owner.post("insights/replies", json!({ "messages": ["Do you sell umbrellas?"] })).await.ok();
        assert_contains(&seen[1].to_string(), "keeps you dry");
        assert_eq!((outline(&owner, "").await.len(), app.database.count("conversations").await), (0, 2));
        app.shopper().say("Do you sell kayaks?").await.says("found nothing");

        owner.put(&path, json!({ "questions": ["umbrella"], "text": "Soon." })).await.ok();
        app.shopper().say("umbrellas").await.says("Soon.");
        owner.delete(&path).await.ok();
        app.shopper().say("umbrellas").await.says("found nothing");
    }
}

#[tokio::test]
async fn an_answer_needs_a_question_something_to_say_and_products_that_exist() {
    let owner = TestApp::new().await.owner().await;
    for (answer, field) in [
        (json!({ "text": "Yes." }), "questions"),
        (json!({ "questions": ["Why?"] }), "text"),
        (json!({ "questions": ["Why?"], "text": "y".repeat(2001) }), "text"),
        (json!({ "questions": ["Why?"], "shows": [{ "id": "unicorn" }] }), "shows"),
    ] {
        assert_eq!(owner.post("insights/answers", answer).await.refused(400, "")["field"], field);
    }
}

#[tokio::test]
async fn an_answer_about_one_product_is_not_given_of_another() {
    let app = TestApp::new().await;
    let answer = json!({ "questions": ["Is it vegan?"], "text": "Wholly.", "about": { "id": "storm" } });
    app.owner().await.post("insights/answers", answer).await.ok();
    for (product, is_given) in [("Storm Jacket", true), ("Summit Jacket", false)] {
        let shopper = app.shopper();
        shopper.say(&format!("Tell me about the {product}")).await;
        assert_eq!(shopper.say("is it vegan").await.text().contains("Wholly."), is_given, "{product}");
        let named = app.shopper().say(&format!("Is the {product} vegan?")).await;
        assert_eq!(named.text().contains("Wholly."), is_given, "{product}");
    }
}

#[tokio::test]
async fn an_answer_outranks_the_pages_in_other_words_and_languages_and_leaves_other_questions_alone() {
    let app = TestApp::with_meaning(demo::catalog()).await;
    let owner = app.owner().await;
    for (question, text) in [
        ("Do you ship to Canada?", "Maple"),
        ("Do you offer gift wrapping?", "Ribbon"),
        ("Do you have a student discount?", "Campus"),
        ("Do you repair jackets?", "Needle"),
        ("Can I rent a bike?", "Hourly"),
    ] {
        owner.post("insights/answers", json!({ "questions": [question], "text": text })).await.ok();
    }
    let mut wrong = Vec::new();
    for (question, expected) in [
        ("Can I get delivery to Canada?", Some("Maple")),
        ("Livrez-vous au Canada ?", Some("Maple")),
        ("Liefern Sie nach Kanada?", Some("Maple")),
        ("can you gift wrap it", Some("Ribbon")),
        ("Faites-vous des emballages cadeaux ?", Some("Ribbon")),
        ("any discount for students?", Some("Campus")),
        ("Reparieren Sie Jacken?", Some("Needle")),
        ("do you rent out bikes", Some("Hourly")),
        ("I want to buy a bike", None),
        ("Do you ship to Australia?", None),
        ("Do you ship to Japan?", None),
        ("Do you ship to Germany?", None),
        ("Do you have a military discount?", None),
        ("Do you sell jackets?", None),
        ("How long does shipping take?", None),
        ("I need a gift", None),
    ] {
        let text = app.shopper().say(question).await.text();
        if ["Maple", "Ribbon", "Campus", "Needle", "Hourly"].into_iter().find(|word| text.contains(word)) != expected {
            wrong.push(format!("{question} {text}"));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[tokio::test]
async fn a_model_is_told_only_of_the_answers_that_may_fit() {
    for model in ScriptedModel::each(&[says("Yes."), says("Hello.")]).await {
        let app = model.app().await;
        let answer = json!({ "questions": ["Do you engrave?"], "text": "For 5 dollars." });
        app.owner().await.post("insights/answers", answer).await.ok();
        app.shopper().say("do you engrave").await;
        app.shopper().say("hello").await;
        let told = Vec::from_iter(model.requests().iter().map(|it| it.to_string().contains("For 5 dollars.")));
        assert_eq!(told, [true, false], "{:?}", model.provider);
    }
    let model = ScriptedModel::start(Provider::Compatible, [says("Yes.")]).await;
    let owner = model.app().await.owner().await;
    assert_contains(&owner.post("insights/replies", json!({ "messages": ["Hi"] })).await.ok().to_string(), "Yes.");
}

#[tokio::test]
async fn a_synonym_and_a_promotion_change_the_next_reply() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    owner.post("insights/synonyms", json!({ "asked": "tankard", "listed": "mug" })).await.ok();
    assert_eq!(app.shopper().say("Do you sell tankards?").await.product_ids(), ["mug"]);

    let last = app.shopper().say("show me jackets").await.product_ids().pop().unwrap();
    owner.post("insights/promotions", json!({ "questions": ["show me jackets"], "product_id": last })).await.ok();
    let after = app.shopper().say("show me jackets").await.product_ids();
    assert!(after[0] == last && after.len() > 1, "{after:?}");

    owner.post("insights/promotions", json!({ "questions": ["umbrella"], "product_id": "storm" })).await.ok();
    assert_eq!(app.shopper().say("I need an umbrella").await.product_ids(), ["storm"]);
}
