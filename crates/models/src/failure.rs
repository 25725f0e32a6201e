//! Why a request to a model failed, and whether to send it again.

use std::{fmt, time::Duration};

use aisle_api::models::{FailureCause, ModelFailure};
use aisle_outbound::{read_body, retry_after};
use genai::{Error, webc};
use reqwest::{RequestBuilder, Response, StatusCode, header::HeaderMap};
use serde_json::Value;

const RETRIES: u32 = 2;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// The longest wait before a retry. It is short because a shopper is waiting.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
const MAX_ERROR_BYTES: usize = 256 * 1024;

/// A model's failure. It is printed without the provider's own words, which can quote the shopper's.
pub struct ModelError(pub ModelFailure);

impl ModelError {
    pub fn new(cause: FailureCause) -> Self {
        Self(ModelFailure { cause, detail: String::new() })
    }
}

impl fmt::Display for ModelError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self.0.cause {
            FailureCause::Key => "The provider did not accept the key.",
            FailureCause::Model => "The provider has no such model, or the address is wrong.",
            FailureCause::Credit => "The account at the provider has no credit left.",
            FailureCause::RateLimit => "The provider's rate limit was reached.",
            FailureCause::Outage => "The provider has a fault of its own.",
            FailureCause::Unreachable => "The provider could not be reached.",
            FailureCause::Silence => "The model went silent.",
            FailureCause::CutOff => "The model's reply was cut off.",
            FailureCause::TooLong => "The model's reply reached its limit of tokens.",
            FailureCause::NoAnswer => "The model gave no answer.",
            FailureCause::Refused => "The provider refused the request.",
        })
    }
}

impl fmt::Debug for ModelError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for ModelError {}

/// One attempt's failure.
pub(crate) struct Failure {
    pub cause: FailureCause,
    /// The provider's own words, for the site's owner.
    pub detail: String,
    /// The model never ran, so no tokens were used.
    pub is_unbilled: bool,
    pub is_temporary: bool,
    asked_pause: Option<Duration>,
}

impl From<FailureCause> for Failure {
    fn from(cause: FailureCause) -> Self {
        Self::permanent(cause, String::new())
    }
}

impl Failure {
    pub fn permanent(cause: FailureCause, detail: String) -> Self {
        Self { cause, detail, is_unbilled: false, is_temporary: false, asked_pause: None }
    }

    /// How long to wait before trying again, if at all.
    pub fn pause(&self, retries_made: u32) -> Option<Duration> {
        let pause = self.asked_pause.unwrap_or(FIRST_PAUSE * 4_u32.pow(retries_made));
        (self.is_temporary && retries_made < RETRIES && pause <= LONGEST_PAUSE).then_some(pause)
    }

    fn refusal(status: StatusCode, body: &str, headers: &HeaderMap) -> Self {
        let says = |words: [&str; 2]| words.iter().any(|word| body.contains(word));
        let cause = match status.as_u16() {
            // OpenAI reports an empty account as 429, and Anthropic as 400.
            400 | 429 if says(["insufficient_quota", "credit balance"]) => FailureCause::Credit,
            // Gemini reports a wrong key as 400.
            400 if says(["API_KEY_INVALID", "API key not valid"]) => FailureCause::Key,
            401 | 403 => FailureCause::Key,
            402 => FailureCause::Credit,
            300..400 | 404 | 405 => FailureCause::Model,
            429 => FailureCause::RateLimit,
            408 | 500.. => FailureCause::Outage,
            _ => FailureCause::Refused,
        };
        let words = serde_json::from_str(body).map_or_else(|_| body.to_owned(), |body| message_of(&body));
        let is_temporary = matches!(cause, FailureCause::RateLimit | FailureCause::Outage);
        let (detail, asked_pause) = (format!("{status}: {words}"), retry_after(headers));
        Self { cause, detail, is_unbilled: true, is_temporary, asked_pause }
    }

    /// After sending status 200, a provider reports an overload as an event in the stream.
    pub fn in_stream(event: &Value) -> Self {
        Self { is_temporary: true, ..Self::permanent(FailureCause::Outage, message_of(event)) }
    }

    pub fn transport(error: &reqwest::Error) -> Self {
        // The address is left out, since it may hold a password.
        let detail = anyhow::Chain::new(error).skip(1).last().map(ToString::to_string).unwrap_or_default();
        let cause = if error.is_request() { FailureCause::Unreachable } else { FailureCause::CutOff };
        Self { is_unbilled: error.is_connect(), is_temporary: error.is_request(), ..Self::permanent(cause, detail) }
    }

    pub fn of(error: &Error) -> Self {
        match error {
            Error::HttpError { status, body, headers, .. }
            | Error::WebModelCall { webc_error: webc::Error::ResponseFailedStatus { status, body, headers }, .. } => {
                Self::refusal(*status, body, headers)
            }
            Error::WebModelCall { webc_error: webc::Error::Reqwest(error), .. } => Self::transport(error),
            Error::WebStream { error, cause, .. } => (error.downcast_ref().map(Self::of))
                .or_else(|| error.downcast_ref().map(Self::transport))
                .unwrap_or_else(|| Self::permanent(FailureCause::CutOff, cause.clone())),
            Error::ChatResponse { body, .. } => Self::in_stream(body),
            // Use only the cause: the error's own text quotes the whole prompt.
            Error::ChatResponseGeneration { cause, .. } => Self::permanent(FailureCause::Refused, cause.clone()),
            other => Self::permanent(FailureCause::Refused, other.to_string()),
        }
    }
}

/// The sentence in an error's body. OpenRouter puts that of the provider behind it in `metadata.raw`.
fn message_of(body: &Value) -> String {
    let places = ["/error/metadata/raw", "/error/message", "/message", "/error"];
    places.iter().find_map(|place| body.pointer(place)?.as_str()).map_or_else(|| body.to_string(), str::to_owned)
}

/// Sends a request, and fails unless its status is a success.
pub(crate) async fn send(request: RequestBuilder) -> Result<Response, Failure> {
    let response = request.send().await.map_err(|error| Failure::transport(&error))?;
    if response.status().is_success() {
        return Ok(response);
    }
    let (status, headers) = (response.status(), response.headers().clone());
    let body = read_body(response, MAX_ERROR_BYTES).await.unwrap_or_default();
    Err(Failure::refusal(status, &String::from_utf8_lossy(&body), &headers))
}

pub(crate) async fn read_json(response: Response, max_bytes: usize) -> Result<Value, Failure> {
    let body = read_body(response, max_bytes).await.map_err(|error| match error.downcast_ref() {
        Some(broken) => Failure::transport(broken),
        None => FailureCause::TooLong.into(),
    })?;
    serde_json::from_slice(&body).map_err(|_| Failure::permanent(FailureCause::Model, "It sent no JSON.".to_owned()))
}
