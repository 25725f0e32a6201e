//! A person takes over a chat.

mod alerts;
mod mail;
mod taking_over;

use std::{collections::VecDeque, time::Duration};

use aisle_protocol::sse::Decoder;
use aisle_server::Options;
use axum::{body::BodyDataStream, response::Response};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::support::{Database, Reply, Shopper, TestApp, options, outfitters};

/// Nothing waits: an unseen reply is due at once, and so is a second attempt.
fn quick() -> Options {
    let (poll, heartbeat) = (Duration::from_millis(10), Duration::from_millis(50));
    let timing =
        aisle_inbox::Timing { poll, heartbeat, unseen: Duration::ZERO, retry: Duration::ZERO, ..Default::default() };
    Options { inbox_timing: timing, ..options() }
}

/// Two servers on one database, for each kind of database.
async fn replicas() -> Vec<[TestApp; 2]> {
    let mut pairs = Vec::new();
    for database in Database::each().await {
        let first = TestApp::start(&database, Some(outfitters()), quick()).await;
        let options = Options { secret_key: first.app.options().secret_key.clone(), ..quick() };
        pairs.push([first, TestApp::start(&database, Some(outfitters()), options).await]);
    }
    pairs
}

async fn app_with(options: Options) -> TestApp {
    TestApp::start(&Database::usual().await, Some(outfitters()), options).await
}

/// What the server's chore does each second.
async fn deliver(app: &TestApp) {
    let site = app.app.first_site();
    site.inbox().deliver(&app.app.courier(site)).await.unwrap();
}

impl Shopper {
    async fn press_person(&self) -> Reply {
        let mut message = self.message("Talk to a person");
        message["parts"].as_array_mut().unwrap().push(json!({ "type": "data-person_request", "data": {} }));
        self.send(json!([message])).await
    }

    fn admin_path(&self, rest: &str) -> String {
        format!("conversations/{}/{rest}", self.id)
    }

    async fn events(&self, method: &str, query: &str, body: String) -> Response {
        let key = [("x-aisle-key", self.key.as_deref().unwrap())];
        self.app.request(method, &format!("/api/chat/{}/events{query}", self.id), &key, body).await
    }

    async fn signal(&self, signal: Value) -> u16 {
        self.events("POST", "", signal.to_string()).await.status().as_u16()
    }

    async fn feed(&self, after: u32) -> Feed {
        let response = self.events("GET", &format!("?after={after}"), String::new()).await;
        assert_eq!(response.status(), 200);
        let (decoder, unread, all) = Default::default();
        Feed { body: response.into_body().into_data_stream(), decoder, unread, all }
    }
}

impl Reply {
    fn points_to_feed(&self) -> bool {
        self.chunks.iter().any(|chunk| chunk.kind == "data-hand_over")
    }
}

struct Feed {
    body: BodyDataStream,
    decoder: Decoder,
    unread: VecDeque<Value>,
    all: Vec<Value>,
}

impl Feed {
    /// `None` once the feed has ended.
    async fn next(&mut self) -> Option<Value> {
        let reading = async {
            while self.unread.is_empty() {
                let bytes = self.body.next().await?.unwrap();
                self.decoder.push(&bytes, &mut |data| self.unread.push_back(data.parse().unwrap())).unwrap();
            }
            self.unread.pop_front()
        };
        let event = timeout(Duration::from_secs(30), reading).await.unwrap_or_else(|_| panic!("{:?}", self.all));
        self.all.extend(event.clone());
        event
    }

    /// The next event that has these fields.
    async fn until(&mut self, fields: Value) -> Value {
        while let Some(event) = self.next().await {
            if fields.as_object().unwrap().iter().all(|(name, value)| event[name] == *value) {
                return event;
            }
        }
        panic!("no {fields} in {:?}", self.all)
    }

    fn texts(&self) -> Vec<&str> {
        self.all.iter().filter_map(|event| event["message"]["parts"][0]["text"].as_str()).collect()
    }
}
