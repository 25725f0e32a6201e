//! Reads a request's body, within limits on its size, its time, and the memory that all bodies take together.

use std::time::Duration;

use aisle_api::Problem;
use axum::{
    body::{Body, HttpBody},
    http::StatusCode,
};
use futures_util::StreamExt;
use tokio::time::{Instant, timeout_at};

use super::{Error, Result, caller::Caller};
use crate::{app::App, body_memory::BodyReservation};

pub const MAX_JSON_BYTES: usize = 2 * 1024 * 1024;
/// This much of each body is not counted against the memory limit, so that large uploads cannot block a typed message
/// or a sign-in.
const FREE_BYTES: usize = 64 * 1024;
/// A catalog upload's timeout, as a multiple of the timeout for other bodies.
const FILE_TIME_FACTOR: u32 = 6;

pub async fn read(app: &App, caller: &Caller, body: Body, max_bytes: usize) -> Result<(Vec<u8>, BodyReservation)> {
    let options = app.options();
    let mut share = options.body_memory.share(options.has_rate_limits.then_some(caller.visitor));
    let grow = |size: usize| share.resize(size.saturating_sub(FREE_BYTES)).then_some(()).ok_or_else(Error::overloaded);
    let bytes = collect(body, max_bytes, options.timing.body, grow).await?;
    Ok((bytes, share))
}

/// Reads a member's upload. It is not counted against the memory limit, since one file can exceed that limit.
pub async fn read_file(app: &App, body: Body, max_bytes: usize) -> Result<Vec<u8>> {
    collect(body, max_bytes, app.options().timing.body * FILE_TIME_FACTOR, |_| Ok(())).await
}

/// Reads a body, calling `grow` with each new size. An error from `grow` stops the read.
async fn collect(
    body: Body,
    max_bytes: usize,
    time_limit: Duration,
    mut grow: impl FnMut(usize) -> Result<()>,
) -> Result<Vec<u8>> {
    let too_large = || {
        let problem = Problem::new("too-large", format!("A body can have {max_bytes} bytes at most."));
        Error::new(StatusCode::PAYLOAD_TOO_LARGE, problem)
    };
    let too_slow = |_| Error::new(StatusCode::REQUEST_TIMEOUT, Problem::new("slow", "The body took too long."));
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large());
    }
    let (mut pieces, mut bytes, deadline) = (body.into_data_stream(), Vec::new(), Instant::now() + time_limit);
    while let Some(piece) = timeout_at(deadline, pieces.next()).await.map_err(too_slow)? {
        let piece = piece.map_err(|_| Problem::new("body", "The body was cut short."))?;
        if bytes.len() + piece.len() > max_bytes {
            return Err(too_large());
        }
        grow(bytes.len() + piece.len())?;
        bytes.extend_from_slice(&piece);
    }
    Ok(bytes)
}
