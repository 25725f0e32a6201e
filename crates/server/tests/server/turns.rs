//! One turn for each request, whatever happens to the connection or the server. These run on every database.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use aisle_assistant::{Assistant, BuiltIn, Responder};
use aisle_protocol::Message;
use aisle_server::Options;
use aisle_store::{NewTurn, StoredMessage};
use futures_util::future::{BoxFuture, join_all};
use serde_json::json;
use tokio::{sync::Semaphore, time::timeout};

use crate::support::{Database, Events, Shopper, TestApp, options, outfitters};

/// The built-in assistant, after a word and a pause that the test controls.
struct Slow {
    gate: Semaphore,
    runs: AtomicUsize,
    fails_next: AtomicBool,
    /// Gains a permit whenever a run is over, however it ended.
    over: Semaphore,
}

struct Over<'a>(&'a Semaphore);

impl Drop for Over<'_> {
    fn drop(&mut self) {
        self.0.add_permits(1);
    }
}

impl Assistant for Slow {
    fn reply<'a>(&'a self, out: &'a mut Responder<'_>) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move {
            let _over = Over(&self.over);
            self.runs.fetch_add(1, SeqCst);
            out.write("Hmm.");
            self.gate.acquire().await?.forget();
            anyhow::ensure!(!self.fails_next.swap(false, SeqCst), "a secret cause");
            BuiltIn.reply(out).await
        })
    }
}

impl Slow {
    async fn wait_until_over(&self) {
        timeout(Duration::from_secs(30), self.over.acquire()).await.unwrap().unwrap().forget();
    }
}

struct Fixture {
    assistant: Arc<Slow>,
    shopper: Shopper,
    /// The same shopper, served by a second process.
    elsewhere: Shopper,
}

/// `free_runs` turns go through without a pause.
async fn fixtures(free_runs: usize) -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for database in Database::each().await {
        let (gate, over) = (Semaphore::new(free_runs), Semaphore::new(0));
        let assistant = Arc::new(Slow { gate, over, runs: AtomicUsize::new(0), fails_next: AtomicBool::new(false) });
        let start = || {
            TestApp::start(&database, Some(outfitters()), Options { assistant: Some(assistant.clone()), ..options() })
        };
        let shopper = start().await.shopper();
        let elsewhere = Shopper { app: start().await, ..shopper.clone() };
        fixtures.push(Fixture { assistant, shopper, elsewhere });
    }
    fixtures
}

async fn paused_reply(shopper: &Shopper) -> Events {
    let mut events = shopper.open(json!([shopper.message("hello")])).await;
    events.until("Hmm.").await;
    events
}

#[tokio::test]
async fn a_message_is_committed_before_the_response_begins() {
    for Fixture { shopper, elsewhere, .. } in fixtures(0).await {
        let _unread = shopper.open(json!([shopper.message("hello")])).await;
        assert_eq!(elsewhere.stored().await[0].text(), "hello");
    }
}

#[tokio::test]
async fn a_silent_reply_has_heartbeats() {
    for Fixture { shopper, .. } in fixtures(0).await {
        paused_reply(&shopper).await.until("\n\n: heartbeat\n\n").await;
    }
}

#[tokio::test]
async fn a_reply_outlives_its_connection_and_replays_from_its_start() {
    for Fixture { assistant, shopper, elsewhere } in fixtures(0).await {
        assert_eq!(shopper.stream("GET").await.status(), 204);
        drop(paused_reply(&shopper).await);
        let mut resumed = Events::of(elsewhere.stream("GET").await);
        resumed.until("Hmm.").await;
        assistant.gate.add_permits(1);
        let reply = resumed.finish().await;
        assert_eq!(reply.says("Hmm. Hello!").ending(), "finish");
        assert_eq!(shopper.resume().await, reply);
        assert_eq!(shopper.stored().await[1], reply.message);
    }
}

#[tokio::test]
async fn the_same_request_many_times_at_once_runs_one_turn() {
    for Fixture { assistant, shopper, elsewhere } in fixtures(9).await {
        let messages = json!([shopper.message("mug")]);
        let senders = [&shopper, &elsewhere].repeat(3);
        let replies = join_all(senders.iter().map(|sender| sender.send(messages.clone()))).await;
        assert!(replies.iter().all(|reply| *reply == replies[0]));
        assert_eq!((assistant.runs.load(SeqCst), shopper.stored().await.len()), (1, 2));

        shopper.say("thanks").await;
        assert_eq!(shopper.send(messages).await, replies[0]);
    }
}

#[tokio::test]
async fn a_follow_up_continues_its_message_and_a_repeat_replays_it() {
    for Fixture { assistant, shopper, .. } in fixtures(9).await {
        let asked = shopper.say("add the Comet").await;
        let answers = json!([{ "question": "Which size for Comet?", "choices": ["54 cm"] }]);
        let reply = shopper.answer(&asked, json!({ "status": "answered", "answers": answers })).await;
        assert_eq!((&reply.message.id, reply.tools()), (&asked.message.id, vec!["update_cart"]));
        assert_eq!(shopper.answer(&asked, json!({ "status": "closed" })).await, reply);
        assert_eq!(shopper.resume().await, reply);
        let stored = shopper.stored().await;
        assert_eq!((assistant.runs.load(SeqCst), stored.len(), stored[1].calls().count()), (2, 2, 2));
    }
}

#[tokio::test]
async fn a_failed_turn_runs_again_from_where_it_began() {
    for Fixture { assistant, shopper, .. } in fixtures(9).await {
        let fail_then_retry = async |messages: serde_json::Value| {
            assistant.fails_next.store(true, SeqCst);
            let failed = shopper.send(messages.clone()).await;
            assert_eq!(failed.ending(), "error");
            assert!(!format!("{failed:?}").contains("secret"));
            shopper.send(messages).await
        };
        let asked = fail_then_retry(json!([shopper.message("jacket")])).await;
        let reply = fail_then_retry(json!([asked.with_output(json!({ "status": "skipped" }))])).await;
        assert_eq!(reply.offers().len(), 4);
        let stored = shopper.stored().await;
        assert_eq!((stored.len(), stored[1].text().matches("Hmm.").count()), (2, 2));
    }
}

#[tokio::test]
async fn stop_ends_the_reply_and_the_assistants_work_from_either_server() {
    for Fixture { assistant, shopper, elsewhere } in fixtures(0).await {
        for stopper in [&shopper, &elsewhere] {
            let events = paused_reply(&shopper).await;
            assert_eq!(stopper.stream("DELETE").await.status(), 204);
            assert_eq!(events.finish().await.ending(), "abort");
            assistant.wait_until_over().await;
            assert_eq!(shopper.stored().await.last().unwrap().text(), "Hmm.");
        }
    }
}

#[tokio::test]
async fn stopping_a_reply_that_has_ended_changes_nothing() {
    for Fixture { shopper, .. } in fixtures(1).await {
        assert_eq!(shopper.stream("DELETE").await.status(), 204);
        let reply = shopper.say("hello").await;
        assert_eq!(shopper.stream("DELETE").await.status(), 204);
        assert_eq!(shopper.resume().await, reply);
    }
}

#[tokio::test]
async fn a_new_message_stops_the_running_reply() {
    for Fixture { assistant, shopper, .. } in fixtures(0).await {
        let first = paused_reply(&shopper).await;
        let second = shopper.open(json!([shopper.message("mug")])).await;
        assert_eq!(first.finish().await.ending(), "abort");
        assistant.wait_until_over().await;
        assistant.gate.add_permits(1);
        assert_eq!(second.finish().await.product_ids(), ["mug"]);
        assert_eq!(shopper.stored().await.len(), 4);
    }
}

#[tokio::test]
async fn a_new_message_settles_the_calls_still_waiting() {
    for Fixture { shopper, .. } in fixtures(9).await {
        shopper.say("jacket").await;
        shopper.say("what's in my cart?").await;
        let asked = shopper.say("what's in my cart?").await;
        shopper.send(json!([asked.with_output(json!({ "lines": [] })), shopper.message("thanks")])).await;
        let stored = shopper.stored().await;
        let last_part = |position: usize| json!(stored[position].parts.last());
        assert_eq!(last_part(1)["output"], json!({ "status": "set_aside" }));
        assert_eq!(last_part(3)["state"], "output-error");
        assert_eq!(last_part(5)["output"], json!({ "lines": [] }));
    }
}

#[tokio::test]
async fn a_turn_whose_server_died_fails_and_can_be_run_again() {
    for Fixture { shopper, .. } in fixtures(9).await {
        for is_resumed_first in [true, false] {
            let shopper = shopper.app.shopper();
            let mut conversation = shopper
                .app
                .app
                .store()
                .lock_conversation(&shopper.id, &aisle_server::chat::holder(None, None, false), "")
                .await
                .unwrap();
            conversation.put_message(&StoredMessage { position: 0, message: Message::user("m", "mug") }).await.unwrap();
            let message = &StoredMessage { position: 1, message: Message::assistant("a") };
            conversation.begin_turn(NewTurn { cause: "message m", message, lease: Duration::ZERO }).await.unwrap();
            conversation.commit().await.unwrap();
            tokio::time::sleep(Duration::from_millis(5)).await;

            if is_resumed_first {
                assert_eq!(shopper.resume().await.ending(), "error");
            }
            assert_eq!(shopper.send(json!([Message::user("m", "mug")])).await.product_ids(), ["mug"]);
        }
    }
}

#[tokio::test]
async fn a_conversation_begun_with_a_key_needs_it() {
    for Fixture { shopper, .. } in fixtures(9).await {
        shopper.say("hello").await;
        for key in [None, Some("guess".to_owned())] {
            let stranger = Shopper { key, ..shopper.clone() };
            assert_eq!(stranger.app.post(&stranger.body(json!([stranger.message("hi")]))).await.status(), 403);
            assert_eq!(stranger.stream("GET").await.status(), 403);
            assert_eq!(stranger.stream("DELETE").await.status(), 403);
        }
        assert_eq!(shopper.stored().await.len(), 2);
        let stored = shopper.app.app.store().holder(&shopper.id).await.unwrap().unwrap().key_hash;
        assert!(stored.len() == 64 && !stored.contains("sesame"));

        let keyless = Shopper { key: None, ..shopper.app.shopper() };
        assert_eq!(keyless.say("hello").await, keyless.resume().await);
    }
}
