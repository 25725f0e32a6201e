//! A refusal: a status, and a `Problem` as its body.

use std::time::Duration;

use aisle_api::Problem;
use aisle_tools::custom::saving::SaveError;
use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

const OVERLOAD_PAUSE: Duration = Duration::from_secs(5);

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error {
    status: StatusCode,
    problem: Box<Problem>,
    retry_after: Option<Duration>,
}

impl Error {
    pub fn new(status: StatusCode, problem: Problem) -> Self {
        Self { status, problem: Box::new(problem), retry_after: None }
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, Problem::new("not-found", format!("There is no such {what}.")))
    }

    pub fn forbidden(code: &str, why: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, Problem::new(code, why))
    }

    pub fn conflict(code: &str, why: impl Into<String>) -> Self {
        Self::new(StatusCode::CONFLICT, Problem::new(code, why))
    }

    pub fn too_many(code: &str, why: &str, retry_after: Duration) -> Self {
        Self { retry_after: Some(retry_after), ..Self::new(StatusCode::TOO_MANY_REQUESTS, Problem::new(code, why)) }
    }

    pub fn overloaded() -> Self {
        let problem = Problem::new("overloaded", "The server is too busy. Try again shortly.");
        Self { retry_after: Some(OVERLOAD_PAUSE), ..Self::new(StatusCode::SERVICE_UNAVAILABLE, problem) }
    }

    pub fn into_sentence(self) -> String {
        self.problem.error
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::new(StatusCode::BAD_REQUEST, problem)
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError::Refused(problem) => (*problem).into(),
            SaveError::Failed(error) => error.into(),
        }
    }
}

/// The cause goes to the log, and never to the client.
impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        tracing::error!("a request failed: {error:#}");
        if aisle_store::is_overload(&error) {
            return Self::overloaded();
        }
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, Problem::new("server", "The server failed. Try again."))
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let retry = self.retry_after.map(|wait| [(header::RETRY_AFTER, wait.as_millis().div_ceil(1000).to_string())]);
        let challenge = (self.status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.status, retry, challenge, Json(self.problem)).into_response()
    }
}
