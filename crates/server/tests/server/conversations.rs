//! The list of conversations, its search, transcripts, and deleting.

use aisle_common::clock::{DAY, millis, now};
use serde_json::{Value, json};

use crate::support::{Member, Shopper, TestApp};

async fn said(app: &TestApp, id: &str, text: &str) -> Shopper {
    let shopper = Shopper { id: id.to_owned(), ..app.shopper() };
    shopper.say(text).await;
    // The list's order is by the millisecond.
    tokio::time::sleep(std::time::Duration::from_millis(2)).await;
    shopper
}

fn ids_of(page: &Value) -> Vec<String> {
    page["conversations"].as_array().unwrap().iter().map(|row| row["id"].as_str().unwrap().to_owned()).collect()
}

async fn listed(member: &Member, query: &str) -> Vec<String> {
    ids_of(&member.get(&format!("conversations?{query}")).await.ok())
}

async fn found(member: &Member, search: &str) -> Vec<String> {
    listed(member, &url::form_urlencoded::Serializer::new(String::new()).append_pair("search", search).finish()).await
}

#[tokio::test]
async fn a_row_has_its_first_message_counts_language_and_version() {
    for app in TestApp::on_each_database().await {
        let (owner, mut shopper) = (app.owner().await, app.shopper());
        shopper.metadata["locale"] = json!("fr-CA");
        shopper.say("a mug,\n <b>please</b>").await;
        assert_eq!(owner.get("conversations").await.ok()["conversations"][0]["answered_by"]["version_number"], 1);
        app.configure(|_| {}).await;
        shopper.say("jackets").await;
        let page = owner.get("conversations").await.ok();
        let row = &page["conversations"][0];
        assert_eq!((ids_of(&page), &page["next"]), (vec![shopper.id], &Value::Null));
        assert_eq!(
            json!([row["first_message"], row["message_count"], row["cart_requests"], row["language"]]),
            json!(["a mug, <b>please</b>", 4, 0, "fr-CA"])
        );
        assert_eq!(row["answered_by"]["version_number"], 2);
    }
}

#[tokio::test]
async fn pages_run_newest_first_and_hold_still_while_shoppers_write() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        let oldest = said(&app, "a", "zebra").await;
        for id in ["b", "c", "d"] {
            said(&app, id, "zebra").await;
        }
        for filter in ["", "&search=zebra"] {
            let first = owner.get(&format!("conversations?limit=2{filter}")).await.ok();
            assert_eq!(ids_of(&first), ["d", "c"]);
            oldest.say("zebra again").await;
            let next = format!("conversations?limit=2{filter}&cursor={}", first["next"].as_str().unwrap());
            let second = owner.get(&next).await.ok();
            assert_eq!((ids_of(&second), &second["next"]), (vec!["b".to_owned(), "a".to_owned()], &Value::Null));
        }
        for (query, why) in [("cursor=x", "earlier page"), ("limit=0", "1 to 100"), ("limit=101", "1 to 100")] {
            owner.get(&format!("conversations?{query}")).await.refused(400, why);
        }
    }
}

#[tokio::test]
async fn search_folds_case_and_accents_and_takes_the_query_as_text() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        said(&app, "fr", "Une FÈVE brûlée, s’il vous plaît").await;
        said(&app, "sign", "100% wool, code a_b").await;
        said(&app, "ja", "赤い傘を探しています\0Ёлка axb").await;
        said(&app, "mug", "jackets").await.say("zeppelin").await;
        for (search, expected) in [
            ("feve", "fr"),
            ("fe\u{300}ve BRULÉE", "fr"),
            ("s'il", "fr"),
            ("brul", "fr"),
            ("feve wool", ""),
            ("%", "sign"),
            ("a_b", "sign"),
            ("1%l", ""),
            ("' OR 1=1 --", ""),
            ("傘", "ja"),
            ("ёлка\0", "ja"),
            ("jackets zeppelin", "mug"),
            ("toolCallId", ""),
            ("?", ""),
        ] {
            assert_eq!(found(&owner, search).await.join(" "), expected, "{search}");
        }
    }
}

#[tokio::test]
async fn filters_find_who_needs_a_person_and_who_asked_for_the_cart() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        said(&app, "adds", "mug").await.say("add the first one").await;
        said(&app, "reads", "what's in my cart?").await;
        said(&app, "stuck", "where is my mug order").await;
        app.app.store().mark_for_person("stuck", "The order lookup failed.").await.unwrap();
        assert_eq!(listed(&owner, "asked_for_cart=true").await, ["adds"]);
        assert_eq!(listed(&owner, "asked_for_cart=true&search=mug").await, ["adds"]);
        assert_eq!(listed(&owner, "needs_person=true&search=mug").await, ["stuck"]);
        assert!(listed(&owner, "needs_person=true&asked_for_cart=true").await.is_empty());
        let marked = owner.get("conversations?needs_person=true").await.ok();
        assert_eq!(marked["conversations"][0]["needs_person"], "The order lookup failed.");
        assert_eq!(owner.patch("conversations/stuck", json!({ "needs_person": "" })).await.ok()["needs_person"], "");
        assert!(listed(&owner, "needs_person=true").await.is_empty());
    }
}

#[tokio::test]
async fn an_add_to_cart_message_is_its_sentence_and_then_the_request() {
    for app in TestApp::on_each_database().await {
        let (owner, shopper) = (app.owner().await, app.shopper());
        let offer = shopper.say("mug").await.offers().remove(0);
        let request =
            json!({ "product_id": offer["product"]["id"], "variant_id": offer["variant_id"], "variant_label": "Blue" });
        let mut tap = shopper.message("Add the mug to my cart");
        tap["parts"].as_array_mut().unwrap().push(json!({ "type": "data-add_to_cart_request", "data": request }));
        shopper.send(json!([tap])).await;

        let path = format!("conversations/{}", shopper.id);
        let (transcript, mut block) = (owner.get(&path).await.ok(), request);
        block["type"] = json!("add_to_cart_request");
        assert_eq!(
            transcript["messages"][2]["blocks"],
            json!([{ "type": "text", "text": "Add the mug to my cart" }, block])
        );
        assert_eq!(transcript["cart_requests"], 1);
        assert_eq!(owner.get(&format!("{path}/messages")).await.ok(), json!(shopper.stored().await));
    }
}

#[tokio::test]
async fn the_team_or_the_shopper_with_the_key_can_delete_a_conversation() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        let (mine, theirs) = (said(&app, "mine", "zebra").await, said(&app, "a/b", "zebra").await);
        assert_eq!(found(&owner, "zebra").await, ["a/b", "mine"]);
        app.stranger().with("x-aisle-key", "guess").delete("/api/chat/mine").await.refused(403, "needs the key");
        app.stranger().with("x-aisle-key", mine.key.as_ref().unwrap()).delete("/api/chat/mine").await.ok();
        assert_eq!(found(&owner, "zebra").await, ["a/b"]);
        owner.delete("conversations/a%2Fb").await.ok();
        owner.get("conversations/a%2Fb").await.refused(404, "no such conversation");
        assert!(mine.stored().await.is_empty() && theirs.stored().await.is_empty());
        mine.say("hello").await;
        assert!(found(&owner, "zebra").await.is_empty());
    }
}

#[tokio::test]
async fn an_ended_conversation_is_closed_to_its_key_and_kept_for_the_team() {
    for app in TestApp::on_each_database().await {
        let mine = said(&app, "mine", "zebra").await;
        app.stranger().with("x-aisle-key", "guess").delete("/api/chat/mine/key").await.refused(403, "needs the key");
        let browser = app.stranger().with("x-aisle-key", mine.key.as_ref().unwrap());
        browser.delete("/api/chat/mine/key").await.ok();
        browser.get("/api/chat/mine/stream").await.refused(403, "needs the key");
        browser.post("/api/chat", mine.body(json!([mine.message("and?")]))).await.refused(403, "needs the key");
        app.stranger().with("x-aisle-key", "revoked").get("/api/chat/mine/stream").await.refused(403, "needs the key");
        assert_eq!(found(&app.owner().await, "zebra").await, ["mine"]);
    }
}

#[tokio::test]
async fn old_conversations_are_deleted_and_older_replays_go_sooner() {
    for app in TestApp::on_each_database().await {
        let (owner, conversations) = (app.owner().await, app.app.first_site().conversations());
        let mut shoppers = Vec::new();
        for days in [91, 89, 6] {
            shoppers.push(said(&app, &days.to_string(), "mug").await);
            let then = now() - millis(DAY * days);
            app.database.run(&format!("UPDATE conversations SET updated_at = {then} WHERE id = '{days}'")).await;
        }
        owner.put("settings/retention", json!({ "days": 0 })).await.ok();
        conversations.delete_old().await.unwrap();
        assert_eq!(listed(&owner, "").await, ["6", "89", "91"]);
        owner.put("settings/retention", json!({})).await.ok();
        conversations.delete_old().await.unwrap();
        assert_eq!(listed(&owner, "").await, ["6", "89"]);
        assert_eq!(shoppers[2].resume().await.ending(), "finish");
        assert_eq!(shoppers[1].stream("GET").await.status(), 204);
        assert_eq!(shoppers[1].say("the first one").await.tools(), ["product_detail"]);
    }
}

#[tokio::test]
async fn each_replica_finds_what_the_other_has_listed() {
    for one in TestApp::on_each_database().await {
        let other = TestApp::start(&one.database, None, crate::support::options()).await;
        for number in 0..45 {
            said(&one, &number.to_string(), "zebra").await;
        }
        let lists = [&one, &other].map(|app| app.app.first_site().conversations());
        tokio::try_join!(lists[0].catch_up(), lists[1].catch_up()).unwrap();
        let owner = one.owner().await;
        for app in [one, other] {
            assert_eq!(listed(&Member { app, ..owner.clone() }, "search=zebra&limit=100").await.len(), 45);
        }
    }
}

#[tokio::test]
async fn a_huge_word_is_kept_out_of_the_search_index() {
    let shopper = TestApp::new().await.shopper();
    let file = json!({ "type": "file", "mediaType": "image/png", "filename": "zebra".repeat(20_000), "url": "data:," });
    let mut message = shopper.message("okapi");
    message["parts"].as_array_mut().unwrap().insert(0, file);
    shopper.send(json!([message])).await;
    let owner = shopper.app.owner().await;
    assert_eq!((found(&owner, "okapi").await.len(), found(&owner, "zebra").await.len()), (1, 0));
}

#[tokio::test]
async fn search_finds_products_on_cards_and_the_end_of_a_long_conversation() {
    let app = TestApp::new().await;
    let (owner, shopper) = (app.owner().await, app.shopper());
    let reply = shopper.say("show me mugs").await;
    let offers = reply.offers();
    let title = offers.last().unwrap()["product"]["title"].as_str().unwrap();
    assert!(title.contains("Crème") && !reply.text().contains("Crème"), "{title}: {}", reply.text());
    assert_eq!(found(&owner, "creme").await, [shopper.id.as_str()]);
    for message in 0..11 {
        shopper.say(&Vec::from_iter((0..500).map(|word| format!("{message}x{word}"))).join(" ")).await;
    }
    shopper.say("zebra").await;
    assert_eq!(found(&owner, "zebra").await, [shopper.id]);
}

#[tokio::test]
async fn dates_narrow_the_list_and_its_search() {
    for app in TestApp::on_each_database().await {
        let owner = app.owner().await;
        for id in ["a", "b", "c"] {
            said(&app, id, "zebra").await;
        }
        let began = owner.get("conversations/b").await.ok()["created_at"].as_i64().unwrap();
        for search in ["", "zebra"] {
            assert_eq!(listed(&owner, &format!("search={search}&began_from={began}")).await, ["c", "b"]);
            assert_eq!(listed(&owner, &format!("search={search}&began_before={began}")).await, ["a"]);
            let query = format!("conversations?search={search}&limit=1&began_from={began}&began_before={}", began + 1);
            let page = owner.get(&query).await.ok();
            assert_eq!((ids_of(&page), &page["next"]), (vec!["b".to_owned()], &Value::Null));
        }
    }
}
