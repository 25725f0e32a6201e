//! Why a request to a model failed, and whether to send it again.

use std::time::Duration;

use aisle_outbound::retry_after;
use genai::{Error, webc};
use reqwest::{StatusCode, header::HeaderMap};

const RETRIES: u32 = 2;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
/// The longest wait before a retry. It is short because a shopper is waiting.
const LONGEST_PAUSE: Duration = Duration::from_secs(10);

pub(crate) struct Failure {
    /// The explanation shown to the site's owner.
    pub detail: String,
    /// The model never ran, so no tokens were used.
    pub is_unbilled: bool,
    pub is_temporary: bool,
    asked_pause: Option<Duration>,
}

impl Failure {
    pub fn permanent(detail: &str) -> Self {
        Self { detail: detail.to_owned(), is_unbilled: false, is_temporary: false, asked_pause: None }
    }

    pub fn silence() -> Self {
        Self::permanent("The model went silent.")
    }

    /// How long to wait before trying again, if at all.
    pub fn pause(&self, retries_made: u32) -> Option<Duration> {
        let pause = self.asked_pause.unwrap_or(FIRST_PAUSE * 4_u32.pow(retries_made));
        (self.is_temporary && retries_made < RETRIES && pause <= LONGEST_PAUSE).then_some(pause)
    }

    pub fn refusal(status: StatusCode, body: &str, headers: &HeaderMap) -> Self {
        let is_temporary = status.is_server_error() || matches!(status.as_u16(), 408 | 429);
        Self { detail: format!("{status}: {body}"), is_unbilled: true, is_temporary, asked_pause: retry_after(headers) }
    }

    pub fn transport(error: &reqwest::Error) -> Self {
        // The address is left out, since it may hold a password.
        let cause = anyhow::Chain::new(error).skip(1).last().map(ToString::to_string).unwrap_or_default();
        let failure = Self::permanent(&format!("The connection to the model failed: {cause}."));
        Self { is_unbilled: error.is_connect(), is_temporary: error.is_request(), ..failure }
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
                .unwrap_or_else(|| Self::permanent(cause)),
            // After sending status 200, a provider reports an overload as an event in the stream.
            Error::ChatResponse { body, .. } => Self { is_temporary: true, ..Self::permanent(&body.to_string()) },
            // Use only the cause: the error's own text quotes the whole prompt.
            Error::ChatResponseGeneration { cause, .. } => Self::permanent(cause),
            other => Self::permanent(&other.to_string()),
        }
    }
}
