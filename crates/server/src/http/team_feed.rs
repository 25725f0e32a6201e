//! The feed that a shopper's browser follows after a hand-over, and what it posts back.

use std::time::Duration;

use aisle_api::Problem;
use aisle_inbox::{Refusal, Signal};
use axum::{body::Body, http::StatusCode, response::Response};
use futures_util::{TryStreamExt, stream};
use serde::Deserialize;

use super::{
    Error, Result,
    admin::json::{Json, Query},
    chat::ShopperRequest,
    events,
};

#[derive(Deserialize)]
pub struct FeedQuery {
    /// The number of the last message that the browser has.
    #[serde(default)]
    after: u32,
}

/// Not rate limited, since every page and every return to a tab connects. A conversation's open feeds are.
pub async fn follow(shopper: ShopperRequest, Query(query): Query<FeedQuery>) -> Result<Response> {
    check_access(&shopper).await?;
    let feed = shopper.site.inbox().feed(&shopper.conversation_id, query.after)?;
    let frames = stream::try_unfold(feed, |mut feed| async {
        let frame = |events: Vec<String>| match events.is_empty() {
            true => ": heartbeat\n\n".to_owned(),
            false => events.iter().map(|data| events::event(data)).collect(),
        };
        anyhow::Ok(feed.next().await?.map(|events| (frame(events), feed)))
    });
    Ok(events::respond(Body::from_stream(frames.inspect_err(|error| tracing::error!("a feed failed: {error:#}")))))
}

pub async fn signal(shopper: ShopperRequest, Json(signal): Json<Signal>) -> Result<StatusCode> {
    if signal.counts_as_request() {
        shopper.count_request().await?;
    }
    check_access(&shopper).await?;
    shopper.site.inbox().signal(&shopper.conversation_id, &signal).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn check_access(shopper: &ShopperRequest) -> Result<()> {
    let exists = shopper.site.chat().reaches(&shopper.conversation_id, &shopper.requester).await?;
    exists.then_some(()).ok_or_else(|| Error::not_found("conversation"))
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::NoConversation => Self::not_found("conversation"),
            Refusal::Invalid(problem) => (*problem).into(),
            Refusal::Taken(name) => {
                let problem = Problem::new("already-taken", format!("{name} has this conversation."));
                Self::new(StatusCode::CONFLICT, problem.quoting(name))
            }
            Refusal::TooManyFeeds => {
                Self::too_many("rate-limit", "This conversation has too many open feeds.", Duration::from_secs(15))
            }
            Refusal::Failed(error) => error.into(),
        }
    }
}
