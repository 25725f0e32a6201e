//! A model on loopback that follows a script, in a provider's own format, and refuses what that provider would.
//!
//! ```ignore
//! let model = ScriptedModel::start(Provider::Compatible, [calls("search_products", json!({})), says("Hi.")]).await;
//! model.app().await.shopper().say("hello").await.says("Hi.");
//! assert_contains(&model.results()[0], "products");
//! ```

mod formats;
mod rules;

use std::{
    collections::VecDeque,
    io,
    sync::{Arc, Mutex},
    time::Duration,
};

use aisle_models::{Access, ModelSettings, Models, Provider};
use aisle_server::Options;
use axum::{
    Json, Router,
    body::Body,
    extract::{DefaultBodyLimit, State},
    http::{HeaderMap, StatusCode, Uri},
    response::{IntoResponse, Response},
    routing::get,
};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::{sync::Semaphore, time::timeout};

use super::{Database, StandIn, TestApp, options, outfitters};

pub const KEY: &str = "sk-not-a-real-key";
pub const THOUGHT: &str = "Let me think this over privately.";
/// What each whole answer counts for: 136 tokens read, 40 of them from the cache, and 20 written.
pub const TOKENS: i64 = 120;

// A compatible server behaves as the provider of the model that it is asked for.
pub const AZURE: &str = "shop-deployment";
pub const DEEPSEEK: &str = "deepseek-v4-flash";
/// It renames Groq's reasoning to `reasoning_content`, and passes on what it is sent back.
pub const GATEWAY: &str = "groq/gpt-oss-120b";
/// Cerebras behaves the same.
pub const GROQ: &str = "openai/gpt-oss-120b";
pub const OPENROUTER: &str = "google/gemini-3.5-flash";

/// The answer to one request.
#[derive(Clone, Default)]
pub struct Answer {
    pub text: String,
    /// Each with its arguments as text, which need not be JSON.
    pub calls: Vec<(String, String)>,
    pub end: End,
}

#[derive(Clone, Default)]
pub enum End {
    #[default]
    Whole,
    /// The provider says that the limit of tokens was reached.
    Length,
    /// The body ends tidily, before the provider's last events.
    Cut,
    /// Nothing more comes, until the client hangs up.
    Silent,
    /// In place of an answer: a status, and perhaps `Retry-After`.
    Refused(u16, Option<&'static str>),
    /// In place of an answer: these bytes.
    Recorded(String),
}

pub fn says(text: &str) -> Answer {
    Answer { text: text.to_owned(), ..Answer::default() }
}

pub fn calls(name: &str, input: Value) -> Answer {
    Answer::default().and(name, input)
}

impl Answer {
    pub fn and(mut self, name: &str, arguments: impl ToString) -> Self {
        self.calls.push((name.to_owned(), arguments.to_string()));
        self
    }

    pub fn then(self, end: End) -> Self {
        Self { end, ..self }
    }
}

pub struct ScriptedModel {
    pub provider: Provider,
    name: &'static str,
    server: StandIn,
    script: Arc<Script>,
}

struct Script {
    provider: Provider,
    answers: Mutex<VecDeque<Answer>>,
    requests: Mutex<Vec<Value>>,
    hang_ups: Semaphore,
}

impl ScriptedModel {
    pub async fn start(provider: Provider, answers: impl IntoIterator<Item = Answer>) -> Self {
        let answers = Mutex::new(answers.into_iter().collect());
        let script = Arc::new(Script { provider, answers, requests: Mutex::default(), hang_ups: Semaphore::new(0) });
        let router = Router::new()
            .route("/v1/models", get(list))
            .fallback(answer)
            .layer(DefaultBodyLimit::disable())
            .with_state(script.clone());
        let name = match provider {
            Provider::Compatible => "mistral-medium",
            Provider::OpenAi => "gpt-5.1-codex-max",
            Provider::Anthropic => "claude-haiku-4-5",
            Provider::Gemini => "gemini-3-flash-preview",
        };
        Self { provider, name, server: StandIn::serve(router).await, script }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// The same script for each provider.
    pub async fn each(answers: &[Answer]) -> Vec<Self> {
        futures_util::future::join_all(Provider::ALL.map(|provider| Self::start(provider, answers.to_vec()))).await
    }

    pub fn settings(&self) -> ModelSettings {
        let (url, key) = (Some(self.server.url("/v1")), Some(KEY.to_owned()));
        let access = Access { provider: self.provider, url, key, reasoning_effort: None };
        ModelSettings { default_model: self.name.to_owned(), access: vec![access], ..ModelSettings::default() }
    }

    /// With this as the default model.
    pub fn options(&self) -> Options {
        Options { models: Models::new(self.settings()).unwrap(), ..options() }
    }

    pub async fn app(&self) -> TestApp {
        TestApp::start(&Database::sqlite(), Some(outfitters()), self.options()).await
    }

    /// The bodies so far.
    pub fn requests(&self) -> Vec<Value> {
        self.script.requests.lock().unwrap().clone()
    }

    /// The tools' results in the latest request, oldest first.
    pub fn results(&self) -> Vec<String> {
        let turns = rules::turns(self.provider, self.requests().last().unwrap());
        turns.into_iter().flat_map(|turn| turn.results).map(|(_, content)| content).collect()
    }

    /// Waits until the client has left an answer that went silent.
    pub async fn hang_up(&self) {
        timeout(Duration::from_secs(30), self.script.hang_ups.acquire()).await.unwrap().unwrap().forget();
    }
}

struct Line(Arc<Script>);

impl Drop for Line {
    fn drop(&mut self) {
        self.0.hang_ups.add_permits(1);
    }
}

async fn list(State(script): State<Arc<Script>>, headers: HeaderMap) -> Response {
    if !rules::has_key(script.provider, &headers) {
        return StatusCode::UNAUTHORIZED.into_response();
    }
    Json(formats::list(script.provider)).into_response()
}

async fn answer(State(script): State<Arc<Script>>, uri: Uri, headers: HeaderMap, Json(body): Json<Value>) -> Response {
    let refuse = |status, why: &str| (status, Json(json!({ "error": { "message": why } }))).into_response();
    let number = {
        let mut requests = script.requests.lock().unwrap();
        requests.push(body.clone());
        requests.len()
    };
    if let Err(why) = rules::check(script.provider, &uri, &headers, &body) {
        eprintln!("{:?} refuses: {why}\n{body}", script.provider);
        return refuse(StatusCode::BAD_REQUEST, why);
    }
    let Some(answer) = script.answers.lock().unwrap().pop_front() else {
        return refuse(StatusCode::BAD_REQUEST, "the script has ended");
    };
    let events = match &answer.end {
        End::Refused(status, retry_after) => {
            let refusal = refuse(StatusCode::from_u16(*status).unwrap(), &format!("No, not with {KEY}."));
            return (retry_after.map(|wait| [("retry-after", wait)]), refusal).into_response();
        }
        End::Recorded(bytes) => vec![bytes.clone()],
        _ if body["stream"] != true && !uri.path().ends_with(":streamGenerateContent") => {
            return Json(formats::whole(script.provider, &answer.text)).into_response();
        }
        _ => formats::events(script.provider, body["model"].as_str().unwrap_or_default(), &answer, number),
    };
    let line = matches!(answer.end, End::Silent).then(|| Line(script));
    let silence = stream::unfold(line, |line| async {
        let _open = line?;
        std::future::pending().await
    });
    let body = Body::from_stream(stream::iter(events).chain(silence).map(io::Result::Ok));
    ([("content-type", "text/event-stream")], body).into_response()
}
