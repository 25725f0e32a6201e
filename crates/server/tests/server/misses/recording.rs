//! What counts as a miss, how misses are grouped, and when they go.

use aisle_common::clock::now;
use aisle_models::Provider;
use aisle_server::demo;
use serde_json::{Value, json};

use super::{groups, outline, rate};
use crate::support::{
    TestApp,
    model::{ScriptedModel, calls, says},
};

#[tokio::test]
async fn the_built_in_assistants_dead_ends_are_ranked_by_their_conversations() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        for text in ["Do you sell umbrellas?", "umbrella", "I need an umbrella", "relic jacket", "relic jacket", "mug"]
        {
            app.shopper().say(text).await;
        }
        let insistent = app.shopper();
        for _ in 0..4 {
            insistent.say("What is your\0 return policy?").await;
        }
        let expected = ["no_match umbrella ×3", "sold_out relic ×2", "unanswered What is your return policy? ×1"];
        assert_eq!(outline(&owner, "").await, expected);
        assert_eq!(outline(&owner, "?kind=sold_out&days=1").await, expected[1..2]);
        assert_eq!(outline(&owner, "?offset=2").await, expected[2..]);
        assert_eq!(groups(&owner, "").await[0]["examples"].as_array().unwrap().len(), 3);
        owner.get("insights/misses?kind=other").await.refused(400, "kind");

        app.database.run("UPDATE misses SET created_at = 1 WHERE kind = 'no_match'").await;
        assert_eq!(outline(&owner, "?days=30").await, expected[1..]);
    }
}

#[tokio::test]
async fn a_budget_that_nothing_meets_is_not_taken_for_a_thing_that_is_not_sold() {
    let app = TestApp::new().await;
    app.shopper().say("mug under $3").await;
    app.shopper().say("Do you have the Storm Jacket in navy S?").await;
    let mut found = outline(&app.owner().await, "").await;
    found.sort();
    assert_eq!(found, ["no_match mug under $3 ×1", "sold_out storm ×1"]);
}

#[tokio::test]
async fn a_models_empty_searches_and_admissions_are_misses_and_a_second_try_that_works_is_none() {
    let search = |query: &str| calls("search_products", json!({ "query": query, "max_price": null }));
    let script = [
        vec![search("kayak"), says("We have none.")],
        vec![search("relic jacket"), says("It is gone.")],
        vec![search("beaker"), search("mug"), says("We have one.")],
        vec![says("I do not know.<no-answer>")],
    ];
    let model = ScriptedModel::start(Provider::Compatible, script.concat()).await;
    let app = model.app().await;
    for text in ["Got any boats?", "The old jacket?", "A beaker?"] {
        app.shopper().say(text).await;
    }
    assert_eq!(app.shopper().say("Are you open on Sundays?").await.text(), "I do not know.");
    let mut found = outline(&app.owner().await, "").await;
    found.sort();
    assert_eq!(found, ["no_match kayak ×1", "sold_out relic ×1", "unanswered Are you open on Sundays? ×1"]);
}

#[tokio::test]
async fn only_a_conversations_own_shopper_rates_its_replies_and_can_think_again() {
    for app in TestApp::on_each_database().await {
        let (owner, shopper, mut stranger) = (app.owner().await, app.shopper(), app.shopper());
        let (reply, other_reply) = (shopper.say("mug").await, stranger.say("mug").await);
        assert_eq!(rate(&shopper, &other_reply, "bad").await, 404);
        assert_eq!(rate(&shopper, &reply, "awful").await, 400);
        (stranger.id, stranger.key) = (shopper.id.clone(), Some("another key".to_owned()));
        assert_eq!(rate(&stranger, &reply, "bad").await, 403);

        for (rating, listed) in [("bad", 1), ("bad", 1), ("good", 0), ("bad", 1), ("none", 0)] {
            assert_eq!(rate(&shopper, &reply, rating).await, 204);
            assert_eq!(outline(&owner, "").await, vec!["bad_rating mug ×1"; listed], "{rating}");
            let totals = owner.get("insights").await.ok()["totals"].take();
            assert_eq!([&totals["good_ratings"], &totals["bad_ratings"]], [usize::from(rating == "good"), listed]);
        }
    }
}

#[tokio::test]
async fn a_shoppers_words_go_with_their_conversation() {
    for app in TestApp::on_each_database().await {
        let (owner, first, second) = (app.owner().await, app.shopper(), app.shopper());
        let reply = first.say("Do you sell umbrellas?").await;
        rate(&first, &reply, "bad").await;
        second.say("umbrella").await;
        assert_eq!(outline(&owner, "").await.len(), 2);

        owner.delete(&format!("conversations/{}", first.id)).await.ok();
        assert_eq!(outline(&owner, "").await, ["no_match umbrella ×1"]);
        app.app.store().delete_idle_conversations(now() + 1, 10).await.unwrap();
        assert_eq!(app.database.count("misses").await, 0);
    }
}

#[tokio::test]
async fn what_is_dismissed_stays_so_and_what_was_mended_returns_if_it_is_missed_again() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        for (text, state) in [("umbrella", "dismissed"), ("kayak", "mended")] {
            app.shopper().say(text).await;
            let id = groups(&owner, "").await[0]["id"].take();
            owner.patch(&format!("insights/misses/{}", id.as_str().unwrap()), json!({ "state": state })).await.ok();
        }
        assert_eq!(outline(&owner, "").await, [""; 0]);
        app.shopper().say("umbrella").await;
        app.shopper().say("kayak").await;
        assert_eq!(outline(&owner, "").await, ["no_match kayak ×1"]);
        assert_eq!(outline(&owner, "?state=dismissed").await, ["no_match umbrella ×2"]);
        owner.patch("insights/misses/other", json!({ "state": "open" })).await.refused(404, "no such");
    }
}

#[tokio::test]
async fn misses_that_mean_the_same_are_one_group_in_any_language() {
    let app = TestApp::with_meaning(demo::catalog()).await;
    let wordings = [
        vec![("en", "Do you sell washing machines?"), ("de", "Haben Sie eine Waschmaschine?"), ("es", "lavadora")],
        vec![("en", "I need a guitar"), ("fr", "Je cherche une guitare"), ("ja", "ギター")],
        vec![("en", "Do you sell pianos?")],
    ];
    for (locale, text) in wordings.concat() {
        let mut shopper = app.shopper();
        shopper.metadata["locale"] = json!(locale);
        shopper.say(text).await;
    }
    expect_groups(&app, "no_match", &wordings.map(|group| group.into_iter().map(|(_, text)| text).collect())).await;

    let questions = [
        vec!["Do you ship to Canada?", "Livrez-vous au Canada ?", "Liefern Sie nach Kanada?"],
        vec!["Do you ship to Australia?"],
        vec!["Do you ship to Japan?"],
    ];
    for text in questions.concat() {
        let shopper = app.shopper();
        rate(&shopper, &shopper.say(text).await, "bad").await;
    }
    expect_groups(&app, "bad_rating", &questions).await;
}

async fn expect_groups(app: &TestApp, kind: &str, expected: &[Vec<&str>]) {
    let asked = |group: &Value| {
        Vec::from_iter(group["examples"].as_array().unwrap().iter().rev().map(|example| example["question"].clone()))
    };
    let found = Vec::from_iter(groups(&app.owner().await, &format!("?kind={kind}")).await.iter().map(asked));
    let has_each = expected.iter().all(|group| found.iter().any(|questions| questions == group));
    assert!(has_each && found.len() == expected.len(), "{found:?}");
}
