//! Conditional saves. A `GET` gives an `ETag`, and a `PUT` to the same path with that as `If-Match` is refused if the
//! value has changed since.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use aisle_api::Problem;
use aisle_common::token;
use axum::{
    Router,
    body::{Body, to_bytes},
    extract::{Request, State},
    http::{
        HeaderValue, Method, StatusCode,
        header::{ETAG, IF_MATCH},
    },
    middleware::Next,
    response::Response,
};
use tower::ServiceExt;

use crate::http::{Error, Result, caller::header};

type Lock = tokio::sync::Mutex<()>;

/// By path, so that of two saves that arrive together the second sees the first.
static LOCKS: Mutex<BTreeMap<String, Weak<Lock>>> = Mutex::new(BTreeMap::new());

/// `routes` are the same routes without this layer.
pub async fn check(State(routes): State<Router>, request: Request, next: Next) -> Result<Response> {
    if request.method() == Method::GET {
        return with_tag(next.run(request).await).await;
    }
    let expected = header(request.headers(), "if-match").filter(|_| request.method() == Method::PUT);
    let Some(expected) = expected.map(str::to_owned) else { return Ok(next.run(request).await) };
    let mut reading = Request::new(Body::empty());
    (*reading.uri_mut(), *reading.headers_mut()) = (request.uri().clone(), request.headers().clone());
    reading.headers_mut().remove(IF_MATCH);

    let lock = lock_of(request.uri().path());
    let _held = lock.lock().await;
    let Ok(current) = routes.oneshot(reading).await;
    let current = with_tag(current).await?;
    let Some(tag) = header(current.headers(), "etag") else { return Ok(current) };
    // A proxy that compresses answers marks their tags as weak.
    if !expected.split(',').map(|given| given.trim().trim_start_matches("W/")).any(|given| [tag, "*"].contains(&given))
    {
        let problem = Problem::new("stale", "This has changed since you read it. Nothing was saved.");
        return Err(Error::new(StatusCode::PRECONDITION_FAILED, problem));
    }
    Ok(next.run(request).await)
}

async fn with_tag(response: Response) -> Result<Response> {
    if response.status() != StatusCode::OK || header(response.headers(), "content-type") != Some("application/json") {
        return Ok(response);
    }
    let (mut head, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.map_err(anyhow::Error::from)?;
    let tag = format!("\"{}\"", token::hash(&String::from_utf8_lossy(&bytes)));
    head.headers.insert(ETAG, HeaderValue::try_from(tag).map_err(anyhow::Error::from)?);
    Ok(Response::from_parts(head, bytes.into()))
}

fn lock_of(path: &str) -> Arc<Lock> {
    let mut locks = LOCKS.lock().unwrap_or_else(PoisonError::into_inner);
    locks.retain(|_, lock| lock.strong_count() > 0);
    let lock = locks.get(path).and_then(Weak::upgrade).unwrap_or_default();
    locks.insert(path.to_owned(), Arc::downgrade(&lock));
    lock
}
