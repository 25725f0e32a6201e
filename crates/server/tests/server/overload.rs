//! Too much at once, or too slowly.

use std::{io, time::Duration};

use aisle_server::{
    Options,
    body_memory::BodyMemory,
    chat::{Timing, holder},
    http,
};
use axum::{body::Body, http::Request, response::IntoResponse};
use futures_util::{StreamExt, stream, stream::FuturesUnordered};
use serde_json::json;
use tower::ServiceExt;

use crate::support::{Database, Events, TestApp, options, outfitters};

async fn started(options: Options) -> TestApp {
    TestApp::start(&Database::sqlite(), Some(outfitters()), options).await
}

#[tokio::test]
async fn a_message_that_cannot_be_admitted_in_time_is_told_to_come_back_and_is_not_kept() {
    let timing = Timing { queue: Duration::from_millis(50), ..options().timing };
    let app = started(Options { timing, ..options() }).await;
    let only_writer = app.app.store().lock_conversation("other", &holder(None, None, false), "").await.unwrap();
    let mut answers = FuturesUnordered::from_iter((0..9).map(async |_| {
        let shopper = app.shopper();
        let body = shopper.body(json!([shopper.message("hello")]));
        (app.post(&body).await, shopper, body)
    }));
    let (refused, shopper, body) = answers.next().await.unwrap();
    assert_eq!((refused.status().as_u16(), refused.headers()["retry-after"].to_str().unwrap()), (503, "5"));
    assert!(shopper.stored().await.is_empty());

    drop(only_writer);
    for (accepted, ..) in answers.collect::<Vec<_>>().await {
        assert_eq!(Events::of(accepted).finish().await.ending(), "finish");
    }
    Events::of(app.post(&body).await).finish().await.says("Hello");
    assert_eq!(shopper.stored().await.len(), 2);
}

#[test]
fn a_database_with_no_free_connection_is_an_overload_and_not_a_failure() {
    let answer = |error| http::Error::from(anyhow::Error::new(error).context("cannot read")).into_response();
    let overloaded = answer(sqlx::Error::PoolTimedOut);
    assert!(overloaded.status() == 503 && overloaded.headers().contains_key("retry-after"));
    assert_eq!(answer(sqlx::Error::RowNotFound).status(), 500);
}

#[tokio::test]
async fn a_body_that_never_ends_is_given_up() {
    let timing = Timing { body: Duration::from_millis(20), ..options().timing };
    let app = started(Options { timing, ..options() }).await;
    let key = app.owner().await.post("keys", json!({ "name": "A program", "role_id": "editor" })).await.ok();
    for path in ["/api/chat", "/api/session", "/api/sites/default/catalog/upload?name=a&currency=USD", "/mcp"] {
        let request =
            Request::post(path).header("authorization", format!("Bearer {}", key["secret"].as_str().unwrap()));
        let request = request.body(Body::from_stream(stream::pending::<io::Result<String>>())).unwrap();
        assert_eq!(http::router(app.app.clone()).oneshot(request).await.unwrap().status(), 408, "{path}");
    }
}

#[tokio::test]
async fn large_bodies_share_a_fixed_room_that_small_ones_do_not_need_and_no_visitor_can_fill() {
    let body_memory = BodyMemory::new(300_000, 100_000);
    let app = started(Options { body_memory: body_memory.clone(), has_rate_limits: true, ..options() }).await;
    let shopper = app.shopper();
    let large = shopper.body(json!([shopper.message("hello")])).to_string() + &" ".repeat(150_000);

    for (visitor, bytes) in [(None, 300_000), (Some([0, 0, 0, 0].into()), 100_000)] {
        let mut other = body_memory.share(visitor);
        assert!(other.resize(bytes));
        for path in ["/api/chat", "/api/session"] {
            app.stranger().send("POST", path, large.clone()).await.refused(503, "too busy");
        }
        shopper.say("hello").await.says("Hello");
    }
    let mut neighbour = body_memory.share(Some([203, 0, 113, 1].into()));
    assert!(neighbour.resize(100_000) && !neighbour.resize(100_001));
    app.stranger().send("POST", "/api/chat", large).await.ok();
    assert!(body_memory.share(None).resize(200_000));
}

#[tokio::test]
async fn a_full_conversation_takes_no_more_messages_and_keeps_its_own() {
    let app = started(options()).await;
    let shopper = app.shopper();
    shopper.say("hello").await;
    app.database.run("UPDATE messages SET position = position + 1996").await;
    shopper.say("hello").await.says("Hello");
    let body = shopper.body(json!([shopper.message("hello")]));
    app.stranger().post("/api/chat", body).await.refused(413, "Start a new one");
    assert_eq!(shopper.stored().await.len(), 4);
}

#[tokio::test]
async fn a_body_of_countless_empty_parts_or_fields_is_refused_and_a_long_text_of_commas_is_not() {
    let app = TestApp::new().await;
    let status = async |parts: String| {
        let asked = r#"{"id":"m","role":"user","parts":[{"type":"text","text":"hello"}]}"#;
        let body = format!(r#"{{"id":"c","messages":[{{"id":"a","role":"assistant","parts":[{parts}]}},{asked}]}}"#);
        app.request("POST", "/api/chat", &[], body).await.status()
    };
    assert_eq!(status("{},".repeat(300_000) + "{}").await, 413);
    assert_eq!(status(format!(r#"{{{}"a":1}}"#, r#""a":1,"#.repeat(300_000))).await, 413);
    assert_eq!(status(format!(r#"{{"type":"text","text":"\"{}"}}"#, ",".repeat(300_000))).await, 200);
}
