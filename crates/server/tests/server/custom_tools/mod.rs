//! Custom tools, set up through the admin API against an API on loopback.

mod admin;
mod confirmation;
mod customer;
mod http;
mod kinds;
mod labelled_replies;
mod mcp;
mod replies;
mod script;
mod secrets;

use std::sync::{Arc, Mutex};

use aisle_api::agents::CustomToolUse;
use aisle_models::Provider;
use axum::{
    Json, Router,
    extract::Query,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Redirect, Response},
};
use serde_json::{Map, Value, json};

use crate::support::{
    Member, Shopper, StandIn, TestApp,
    model::{Answer, ScriptedModel},
};

const TOKEN: &str = "sk/live+9f8e7d6c5b4a=\"é?~>";
const HANDED_OVER: &str = "I couldn’t get a reliable answer to that. The shop’s team can help you.";

struct Workshop {
    app: TestApp,
    owner: Member,
    api: StandIn,
    connection: String,
    received: Arc<Mutex<Vec<Value>>>,
}

impl Workshop {
    async fn new() -> Self {
        Self::on(TestApp::new().await).await
    }

    async fn with_model(answers: impl IntoIterator<Item = Answer>) -> (Self, ScriptedModel) {
        let model = ScriptedModel::start(Provider::Compatible, answers).await;
        (Self::on(model.app().await).await, model)
    }

    async fn on(app: TestApp) -> Self {
        let received = Arc::new(Mutex::new(Vec::new()));
        let log = received.clone();
        let serve = move |method: Method,
                          uri: Uri,
                          Query(query): Query<Map<String, Value>>,
                          headers: HeaderMap,
                          body: String| {
            let header = |(name, value): (&axum::http::HeaderName, &axum::http::HeaderValue)| {
                (name.to_string(), json!(String::from_utf8_lossy(value.as_bytes())))
            };
            let (headers, body) =
                (Map::from_iter(headers.iter().map(header)), serde_json::from_str::<Value>(&body).ok());
            let request = json!({ "method": method.as_str(), "path": uri.path(), "query": query, "headers": headers, "body": body });
            let mut log = log.lock().unwrap();
            log.push(request.clone());
            answer(request, log.len())
        };
        let (api, owner) = (StandIn::serve(Router::new().fallback(serve)).await, app.owner().await);
        let connection = json!({
            "name": "Shop", "kind": "http", "address": api.url("/api/").as_str(),
            "authentication": { "method": "bearer" }, "credential": TOKEN,
        });
        let connection = owner.post("connections", connection).await.id();
        Self { app, owner, api, connection, received }
    }

    fn received(&self) -> Vec<Value> {
        self.received.lock().unwrap().clone()
    }

    /// An HTTP tool with one optional parameter, `id`.
    fn http(&self, slug: &str, config: Value) -> Value {
        let config = merged(json!({ "kind": "http", "connection_id": self.connection }), config);
        merged(spec(slug, config), json!({ "parameters": [{ "name": "id" }] }))
    }

    async fn add(&self, spec: Value) -> String {
        self.owner.post("custom-tools", spec).await.id()
    }

    async fn give_to_agent(&self, id: &str) {
        let named = CustomToolUse { id: id.to_owned(), description: String::new() };
        self.app.configure(|version| version.custom_tools.push(named)).await;
    }

    /// Adds it, publishes it and gives it to the live version.
    async fn launch(&self, spec: Value) -> String {
        let id = self.add(spec).await;
        self.owner.post(&format!("custom-tools/{id}/publish"), json!({})).await.ok();
        self.give_to_agent(&id).await;
        id
    }

    async fn test(&self, id: &str, input: Value) -> Value {
        self.owner
            .post(&format!("custom-tools/{id}/test"), json!({ "input": input, "confirms_write": true }))
            .await
            .ok()
    }

    async fn calls(&self, id: &str) -> Value {
        self.owner.get(&format!("custom-tools/{id}/calls")).await.ok()
    }

    /// Both the test panel and the log give the error.
    async fn fails(&self, id: &str, input: Value, saying: &str) -> Value {
        let result = self.test(id, input).await;
        assert!(result["error"].as_str().is_some_and(|error| error.contains(saying)), "{saying}: {}", result["error"]);
        assert!(self.calls(id).await.as_array().unwrap().iter().any(|call| call["error"] == result["error"]));
        assert_eq!(result["visible"], Value::Null);
        result
    }

    async fn offered(&self, message: &str) -> Vec<String> {
        let history = vec![aisle_protocol::Message::user("u", message), aisle_protocol::Message::assistant("a")];
        let toolbox = self.app.toolbox(history).await;
        toolbox.offered().iter().filter(|tool| tool.log_id.is_some()).map(|tool| tool.name.clone()).collect()
    }

    async fn reason_for_person(&self, shopper: &Shopper) -> String {
        let read = self.owner.get(&format!("conversations/{}", shopper.id)).await.ok();
        read.get("conversation").unwrap_or(&read)["needs_person"].as_str().unwrap().to_owned()
    }
}

fn order() -> Value {
    json!({
        "number": "1042", "status": "in_transit", "total": 1234.5, "eta": { "date": "2027-01-05", "depot": "hidden-depot" },
        "items": [{ "name": "Jacket", "cost": "hidden-cost" }], "note": "hidden-note",
    })
}

async fn answer(request: Value, count: usize) -> Response {
    match request["path"].as_str().unwrap().trim_start_matches("/api/") {
        "order" => Json(order()).into_response(),
        "slow" => std::future::pending().await,
        "huge" => Json("x".repeat(2 << 20)).into_response(),
        "page" => "<html>hidden-note</html>".into_response(),
        "moved" => Redirect::temporary("/api/order").into_response(),
        "missing" => (StatusCode::NOT_FOUND, Json(json!({ "found": false }))).into_response(),
        "broken" => (StatusCode::INTERNAL_SERVER_ERROR, Json(order())).into_response(),
        "flaky" if count < 3 => StatusCode::SERVICE_UNAVAILABLE.into_response(),
        "repeat" => request["body"]["id"].as_str().unwrap().to_owned().into_response(),
        _ => Json(request).into_response(),
    }
}

fn spec(slug: &str, config: Value) -> Value {
    json!({ "name": slug.replace('_', " "), "slug": slug, "description": "For a test.", "config": config, "visible_fields": ["*"] })
}

fn script(slug: &str, code: &str) -> Value {
    spec(slug, json!({ "kind": "script", "code": code }))
}

fn merged(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}
