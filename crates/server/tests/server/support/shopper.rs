//! A client that behaves as the widget does with `history="last"`.

use std::time::Duration;

use aisle_protocol::{Chunk, Message, sse::Decoder};
use axum::{body::BodyDataStream, response::Response};
use futures_util::StreamExt;
use serde_json::{Value, json};
use tokio::time::timeout;
use uuid::Uuid;

use super::{TestApp, assert_contains};

/// Each chunk type that the server may send, and the fields that `ai` 5 requires of it. It refuses unknown ones.
const CHUNK_FIELDS: &[(&str, &str)] = &[
    ("start", "messageId"),
    ("start-step", ""),
    ("finish-step", ""),
    ("text-start", "id"),
    ("text-delta", "delta id"),
    ("text-end", "id"),
    ("tool-input-start", "toolCallId toolName"),
    ("tool-input-available", "input toolCallId toolName"),
    ("tool-input-error", "errorText input toolCallId toolName"),
    ("data-cart_products", "data"),
    ("data-suggestions", "data"),
    ("data-hand_over", "data transient"),
    ("data-product_carousel", "data"),
    ("file", "mediaType url"),
    ("tool-output-available", "output toolCallId"),
    ("tool-output-available", "output preliminary toolCallId"),
    ("tool-output-error", "errorText toolCallId"),
    ("error", "errorText"),
    ("abort", ""),
    ("message-metadata", "messageMetadata"),
    ("finish", ""),
];

#[derive(Clone)]
pub struct Shopper {
    pub app: TestApp,
    pub id: String,
    pub key: Option<String>,
    pub metadata: Value,
}

impl Shopper {
    pub fn new(app: TestApp) -> Self {
        let metadata = json!({ "locale": "en", "cart": "custom" });
        Self { app, id: Uuid::new_v4().to_string(), key: Some("open sesame".to_owned()), metadata }
    }

    pub fn body(&self, messages: Value) -> Value {
        json!({ "id": self.id, "key": self.key, "trigger": "submit-message", "messages": messages })
    }

    pub fn message(&self, text: &str) -> Value {
        let parts = json!([{ "type": "text", "text": text }]);
        json!({ "id": Uuid::new_v4().to_string(), "role": "user", "metadata": self.metadata, "parts": parts })
    }

    pub async fn open(&self, messages: Value) -> Events {
        Events::of(self.app.post(&self.body(messages)).await)
    }

    pub async fn send(&self, messages: Value) -> Reply {
        self.open(messages).await.finish().await
    }

    pub async fn say(&self, text: &str) -> Reply {
        self.send(json!([self.message(text)])).await
    }

    pub async fn answer(&self, reply: &Reply, output: Value) -> Reply {
        self.send(json!([reply.with_output(output)])).await
    }

    pub async fn stream(&self, method: &str) -> Response {
        let key = Vec::from_iter(self.key.as_deref().map(|key| ("x-aisle-key", key)));
        self.app.request(method, &format!("/api/chat/{}/stream", self.id), &key, String::new()).await
    }

    pub async fn resume(&self) -> Reply {
        Events::of(self.stream("GET").await).finish().await
    }

    /// The conversation as the server keeps it.
    pub async fn stored(&self) -> Vec<Message> {
        let stored = self.app.app.store().messages(&self.id, 100).await.unwrap();
        stored.into_iter().map(|stored| stored.message).collect()
    }
}

/// A reply that is still arriving. Dropping it drops the connection.
pub struct Events {
    body: BodyDataStream,
    received: String,
}

impl Events {
    #[track_caller]
    pub fn of(response: Response) -> Self {
        assert_eq!(response.status(), 200);
        Self { body: response.into_body().into_data_stream(), received: String::new() }
    }

    pub async fn until(&mut self, expected: &str) {
        let reading = async {
            while !self.received.contains(expected) {
                let Some(bytes) = self.body.next().await else { break };
                self.received += str::from_utf8(&bytes.unwrap()).unwrap();
            }
        };
        timeout(Duration::from_secs(30), reading).await.ok();
        assert_contains(&self.received, expected);
    }

    pub async fn finish(mut self) -> Reply {
        self.until("data: [DONE]\n\n").await;
        assert!(self.body.next().await.is_none());
        let mut chunks = Vec::new();
        Decoder::default().push(self.received.as_bytes(), &mut |event| chunks.extend(Chunk::parse(event))).unwrap();
        let (mut message, mut builder) = (Message::assistant(""), aisle_protocol::Reply::default());
        for chunk in &chunks {
            let mut fields: Vec<_> = chunk.fields.members().iter().map(|(name, _)| name.as_str()).collect();
            fields.sort_unstable();
            let is_bare_start = chunk.kind == "start" && fields.is_empty();
            assert!(is_bare_start || CHUNK_FIELDS.contains(&(&chunk.kind, &fields.join(" "))), "{chunk:?}");
            builder.apply(&mut message, chunk.clone());
        }
        Reply { chunks, message }
    }
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub chunks: Vec<Chunk>,
    /// What this response alone builds.
    pub message: Message,
}

impl Reply {
    pub fn text(&self) -> String {
        self.message.text()
    }

    #[track_caller]
    pub fn says(&self, expected: &str) -> &Self {
        assert_contains(&self.text(), expected);
        self
    }

    pub fn ending(&self) -> &str {
        &self.chunks.last().unwrap().kind
    }

    pub fn tools(&self) -> Vec<&str> {
        self.message.calls().map(|call| call.name.as_str()).collect()
    }

    #[track_caller]
    pub fn input(&self, tool: &str) -> Value {
        self.call(tool)["input"].take()
    }

    #[track_caller]
    pub fn output(&self, tool: &str) -> Value {
        self.call(tool)["output"].take()
    }

    #[track_caller]
    fn call(&self, tool: &str) -> Value {
        let parts = self.message.parts.iter().map(|part| json!(part));
        let call = parts.rev().find(|part| part["type"] == format!("tool-{tool}"));
        call.unwrap_or_else(|| panic!("no {tool} in {:?}: {}", self.tools(), self.text()))
    }

    /// The offers of the reply's card.
    #[track_caller]
    pub fn offers(&self) -> Vec<Value> {
        let card = self.tools().into_iter().find(|tool| tool.starts_with("product_")).unwrap_or("product card");
        let output = self.output(card);
        output["items"].as_array().cloned().unwrap_or(vec![output])
    }

    #[track_caller]
    pub fn product_ids(&self) -> Vec<String> {
        self.offers().iter().map(|offer| offer["product"]["id"].as_str().unwrap().to_owned()).collect()
    }

    /// The variant that each offer names.
    #[track_caller]
    pub fn variants(&self) -> Vec<Value> {
        let named = |offer: &Value| {
            let mut variants = offer["product"]["variants"].as_array().unwrap().iter();
            variants.find(|variant| variant["id"] == offer["variant_id"]).unwrap().clone()
        };
        self.offers().iter().map(named).collect()
    }

    pub fn with_output(&self, output: Value) -> Value {
        self.settled(Ok(aisle_protocol::Json::of(&output)))
    }

    pub fn with_error(&self, error: &str) -> Value {
        self.settled(Err(error.to_owned()))
    }

    fn settled(&self, result: Result<aisle_protocol::Json, String>) -> Value {
        let mut message = self.message.clone();
        message.calls_mut().next_back().unwrap().settle(result);
        json!(message)
    }
}
