//! Writes replies as server-sent events.

use std::time::Instant;

use aisle_common::metrics;
use aisle_protocol::Chunk;
use axum::{
    body::Body,
    http::{HeaderName, header},
    response::{IntoResponse, Response},
};
use futures_util::{TryStreamExt, stream};

use crate::chat::{Progress, TurnReader};

pub const PROTOCOL: HeaderName = HeaderName::from_static("x-vercel-ai-ui-message-stream");

/// Streams a turn. Pass `asked_at` for the response to a message, to measure the time to its first chunk.
pub fn follow(reader: TurnReader, mut asked_at: Option<Instant>) -> Response {
    let frames = stream::try_unfold(reader, |mut reader| async {
        anyhow::Ok(reader.next().await?.map(|progress| (frame(progress), reader)))
    });
    let frames = frames.inspect_ok(move |frame| {
        if let Some(asked_at) =
            asked_at.take_if(|_| frame.contains("\"text-delta\"") || frame.contains("\"tool-input-"))
        {
            metrics::first_chunk(asked_at.elapsed());
        }
    });
    respond(Body::from_stream(frames.inspect_err(|error| tracing::error!("cannot read a reply: {error:#}"))))
}

/// A reply that belongs to no turn. It has a step, or the AI SDK's client would send the same outputs again.
pub fn fixed_reply(text: Option<&str>) -> Response {
    let mut chunks = vec![Chunk::new("start"), Chunk::new("start-step")];
    if let Some(text) = text {
        chunks.extend([Chunk::text_start("0"), Chunk::text_delta("0", text), Chunk::text_end("0")]);
    }
    chunks.extend([Chunk::new("finish-step"), Chunk::new("finish")]);
    let events: String = chunks.iter().map(|chunk| event(chunk.to_json().as_str())).collect();
    respond(Body::from(events + &event(Chunk::DONE)))
}

fn frame(progress: Progress) -> String {
    let Progress::Batches(batches) = progress else { return ": heartbeat\n\n".to_owned() };
    let data = batches.iter().flat_map(|batch| batch.chunks.lines().chain(batch.is_last.then_some(Chunk::DONE)));
    data.map(event).collect()
}

pub fn event(data: &str) -> String {
    format!("data: {data}\n\n")
}

pub fn respond(body: Body) -> Response {
    let no_proxy_buffer = (HeaderName::from_static("x-accel-buffering"), "no");
    ([(header::CONTENT_TYPE, "text/event-stream"), (PROTOCOL, "v1"), no_proxy_buffer], body).into_response()
}
