//! The chat protocol over HTTP, which the public endpoint and the playground share.

use std::time::Instant;

use aisle_api::Problem;
use aisle_store::ConversationOwner;
use aisle_tools::TurnSetup;
use axum::{
    body::Body,
    http::{HeaderName, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};

use super::{Error, Result, body, caller::Caller, events};
use crate::{
    app::App,
    chat::{Accepted, Refusal, Request, VisitorQuota},
    site::Site,
};

/// Large enough for a message's files as base64, plus the history.
const MAX_BODY_BYTES: usize = 24 * 1024 * 1024;
pub const SERVER_MARK: HeaderName = HeaderName::from_static("x-aisle-server");
pub const KEY: &str = "x-aisle-key";

/// Handles a chat request. A new message counts against `allowance`.
pub async fn send(
    app: &App,
    site: &Site,
    caller: &Caller,
    body: Body,
    setup: TurnSetup,
    quota: Option<VisitorQuota>,
) -> Result<Response> {
    let (bytes, _share) = body::read(app, caller, body, MAX_BODY_BYTES).await?;
    let (asked_at, request) = (Instant::now(), Request::parse(&bytes)?);
    drop(bytes);
    Ok(match site.chat().accept(request, setup, app.tool_resources(site), quota).await? {
        Accepted::Turn(reader) => events::follow(*reader, Some(asked_at)),
        Accepted::NothingNew => events::fixed_reply(None),
        Accepted::UnknownConversation => {
            events::fixed_reply(Some("I no longer have our earlier messages. What can I find you?"))
        }
    })
}

pub async fn resume(site: &Site, conversation_id: &str, requester: &ConversationOwner) -> Result<Response> {
    let reader = site.chat().resume(conversation_id, requester).await?;
    Ok(reader.map_or(StatusCode::NO_CONTENT.into_response(), |reader| events::follow(reader, None)))
}

pub async fn mark(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(SERVER_MARK, HeaderValue::from_static("1"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store, no-transform"));
    response
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid(why) => Problem::new("invalid", why).into(),
            Refusal::TooLarge(why) => Self::new(StatusCode::PAYLOAD_TOO_LARGE, Problem::new("too-large", why)),
            Refusal::WrongKey => Self::forbidden("key", "This conversation needs the key that began it."),
            Refusal::SignedOut => {
                let why = "This conversation belongs to a customer. Sign in, or start a new one.";
                Self::new(StatusCode::UNAUTHORIZED, Problem::new("customer", why))
            }
            Refusal::OtherCustomer => Self::forbidden("customer", "This conversation belongs to another customer."),
            Refusal::TooMany(wait) => Self::too_many("rate-limit", "Too many messages. Try again later.", wait),
            Refusal::Overloaded => Self::overloaded(),
            Refusal::Internal(error) => error.into(),
        }
    }
}
