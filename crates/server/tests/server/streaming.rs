//! A reply reaches its shopper ahead of the store, and the two still agree.

use std::{sync::Arc, time::Duration};

use aisle_assistant::{Assistant, Responder};
use aisle_protocol::Json;
use aisle_server::{
    Options,
    chat::{Timing, holder},
};
use aisle_store::{NewTurn, StoredMessage, TurnState};
use futures_util::future::{BoxFuture, join_all};
use serde_json::json;

use crate::support::{Database, Events, Shopper, TestApp, options, outfitters};

/// Counts aloud without end, or asks a question when told to.
struct Counter;

impl Assistant for Counter {
    fn reply<'a>(&'a self, out: &'a mut Responder<'_>) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move {
            if out.turn().history[0].text() == "ask" {
                out.call("clarifying_questions", Json::of(&json!({ "questions": [{ "text": "Why?" }] }))).await.ok();
                tokio::time::sleep(Duration::from_millis(50)).await;
                return Ok(());
            }
            for number in 0_u64.. {
                out.write(&format!("é{number} "));
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            Ok(())
        })
    }
}

async fn server(database: &Database, poll: Duration) -> TestApp {
    let timing = Timing { poll, lease: Duration::from_secs(120), ..options().timing };
    TestApp::start(database, Some(outfitters()), Options { assistant: Some(Arc::new(Counter)), timing, ..options() })
        .await
}

async fn counting(shopper: &Shopper, until: &str) -> Events {
    let mut events = shopper.open(json!([shopper.message("count")])).await;
    events.until(until).await;
    events
}

#[tokio::test]
async fn words_wait_for_no_write_and_a_stop_stores_them() {
    let shopper = server(&Database::sqlite(), Duration::from_secs(3600)).await.shopper();
    let events = counting(&shopper, "é5 ").await;
    let store = shopper.app.app.store();
    let turn = store.latest_turn(&shopper.id).await.unwrap().unwrap();
    assert_eq!(store.batches(&turn.id, 0).await.unwrap().len(), 1);
    shopper.stream("DELETE").await;
    let reply = events.finish().await;
    assert_eq!((&shopper.stored().await[1], &shopper.resume().await), (&reply.message, &reply));
}

#[tokio::test]
async fn what_a_shopper_saw_is_what_is_stored_when_another_server_stops_the_reply() {
    for database in Database::each().await {
        let (app, other) =
            (server(&database, options().timing.poll).await, server(&database, options().timing.poll).await);
        join_all((0..6).map(async |number| {
            let shopper = app.shopper();
            let elsewhere = Shopper { app: other.clone(), ..shopper.clone() };
            let events = counting(&shopper, "é0 ").await;
            let mut resumed = Events::of(elsewhere.stream("GET").await);
            resumed.until("é12 ").await;
            if number % 2 == 1 {
                drop(counting(&elsewhere, "é0 ").await);
            }
            elsewhere.stream("DELETE").await;
            let reply = events.finish().await;
            assert_eq!((reply.ending(), &shopper.stored().await[1]), ("abort", &reply.message));
            assert_eq!(resumed.finish().await, reply);
        }))
        .await;
    }
}

#[tokio::test]
async fn a_call_is_on_record_before_the_browser_can_answer_it() {
    let shopper = server(&Database::sqlite(), options().timing.poll).await.shopper();
    let mut events = shopper.open(json!([shopper.message("ask")])).await;
    events.until("tool-input-available").await;
    assert_eq!(shopper.stored().await[1].calls().filter(|call| call.is_open()).count(), 1);
}

#[tokio::test]
async fn a_server_that_was_taken_for_dead_lets_its_reply_go() {
    for database in Database::each().await {
        let shopper = server(&database, options().timing.poll).await.shopper();
        let events = counting(&shopper, "é0 ").await;
        let store = shopper.app.app.store();
        let turn = store.latest_turn(&shopper.id).await.unwrap().unwrap();
        assert!(store.end_turn(&turn.id, TurnState::Failed, "").await.unwrap());
        assert_eq!(events.finish().await.ending(), "error");
    }
}

#[tokio::test]
async fn a_stop_does_not_wait_out_the_lease_of_a_dead_server() {
    let timing = Timing { lease: Duration::from_millis(400), ..options().timing };
    let shopper = TestApp::start(&Database::sqlite(), None, Options { timing, ..options() }).await.shopper();
    let mut conversation =
        shopper.app.app.store().lock_conversation(&shopper.id, &holder(None, None, false), "").await.unwrap();
    let message = &StoredMessage { position: 1, message: aisle_protocol::Message::assistant("a") };
    conversation.begin_turn(NewTurn { cause: "message m", message, lease: Duration::from_secs(3600) }).await.unwrap();
    conversation.commit().await.unwrap();
    assert_eq!(shopper.stream("DELETE").await.status(), 204);
    assert_eq!(shopper.resume().await.ending(), "abort");
}

#[tokio::test]
async fn a_repeat_joins_a_reply_that_runs_here_even_if_its_lease_has_lapsed() {
    let timing = Timing { lease: Duration::ZERO, poll: Duration::from_secs(3600), ..options().timing };
    let options = Options { assistant: Some(Arc::new(Counter)), timing, ..options() };
    let shopper = TestApp::start(&Database::sqlite(), None, options).await.shopper();
    let messages = json!([shopper.message("count")]);
    let mut first = shopper.open(messages.clone()).await;
    first.until("é3 ").await;
    let repeated = shopper.open(messages).await;
    assert_eq!(shopper.app.app.running_replies(), 1);
    shopper.stream("DELETE").await;
    assert_eq!(first.finish().await, repeated.finish().await);
}
