//! The Chat Completions API, for any server that speaks it.
//!
//! genai's own client is not used here. It takes a call's `index` as a position in a list, so a large one aborts the
//! process. It also drops streamed `reasoning_details`, and reads a body of any size.

mod answer;
mod body;

use std::collections::VecDeque;

use aisle_api::models::FailureCause;
use aisle_protocol::sse::Decoder;
use answer::Answer;
use futures_util::{
    StreamExt, TryStreamExt,
    stream::{self, BoxStream},
};
use genai::chat::{ChatStreamEvent, StreamEnd};
use reqwest::{Method, Response};
use serde_json::json;

use crate::{
    failure::{Failure, read_json, send},
    provider::{Adjustment, Connection},
    request::ModelRequest,
};

const PATH: &str = "chat/completions";
/// A stream wraps each token in a few hundred bytes.
const MAX_RESPONSE_BYTES: usize = 16 * 1024 * 1024;

pub(crate) async fn complete(
    connection: &Connection,
    model: &str,
    ask: ModelRequest,
    adjustments: &[Adjustment],
) -> Result<StreamEnd, Failure> {
    let request = connection.request(Method::POST, PATH).json(&body::write(connection, model, ask, adjustments));
    let whole = read_json(send(request).await?, MAX_RESPONSE_BYTES).await?;
    let mut answer = Answer::default();
    answer.read(&whole)?;
    Ok(answer.end())
}

pub(crate) async fn stream(
    connection: &Connection,
    model: &str,
    ask: ModelRequest,
    adjustments: &[Adjustment],
) -> Result<BoxStream<'static, Result<ChatStreamEvent, Failure>>, Failure> {
    let request = {
        let mut body = body::write(connection, model, ask, adjustments);
        (body["stream"], body["stream_options"]) = (json!(true), json!({ "include_usage": true }));
        connection.request(Method::POST, PATH).json(&body)
    };
    let (decoder, unread, answer, bytes_read) = Default::default();
    let reader = Reader { response: send(request).await?, decoder, unread, answer, bytes_read };
    let batches = stream::try_unfold(reader, |mut reader| async move {
        Ok::<_, Failure>(reader.next().await?.map(|events| (stream::iter(events).map(Ok), reader)))
    });
    Ok(batches.try_flatten().boxed())
}

struct Reader {
    response: Response,
    decoder: Decoder,
    unread: VecDeque<String>,
    answer: Answer,
    bytes_read: usize,
}

impl Reader {
    /// What the next event holds. `None` if the body ends before the answer has.
    async fn next(&mut self) -> Result<Option<Vec<ChatStreamEvent>>, Failure> {
        loop {
            match self.unread.pop_front().as_deref().map(str::trim) {
                Some("") => continue,
                Some("[DONE]") => return Ok(Some(self.end())),
                Some(event) => {
                    let event = serde_json::from_str(event).map_err(|_| FailureCause::CutOff)?;
                    return self.answer.read(&event).map(Some);
                }
                None => {}
            }
            let Some(bytes) = self.response.chunk().await.map_err(|error| Failure::transport(&error))? else {
                return Ok(self.answer.has_stopped().then(|| self.end()));
            };
            self.bytes_read += bytes.len();
            let decoded = self.decoder.push(&bytes, &mut |event| self.unread.push_back(event.to_owned()));
            if decoded.is_err() || self.bytes_read > MAX_RESPONSE_BYTES {
                return Err(FailureCause::TooLong.into());
            }
        }
    }

    fn end(&mut self) -> Vec<ChatStreamEvent> {
        vec![ChatStreamEvent::End(std::mem::take(&mut self.answer).end())]
    }
}
