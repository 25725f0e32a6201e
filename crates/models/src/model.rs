//! One completion, streamed or whole: bounded, retried briefly, and counted against the budget.

use std::{collections::HashMap, sync::Arc};

use aisle_api::{models::FailureCause, notices::NoticeKind};
use aisle_store::Store;
use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream::BoxStream};
use genai::chat::{ChatStreamEvent, ContentPart, MessageContent, StopReason, StreamEnd, ToolCall};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::{
    budget::{Spender, Spending, TokenCounter},
    compatible,
    failure::{Failure, ModelError},
    provider::{Adjustment, Connection, Provider},
    request::{ModelRequest, Prompt},
    speech,
};

/// Anthropic requires a limit, and every one of its models allows this one. Reasoning counts towards it.
const MAX_TOKENS: u32 = 4096;

/// An event of a streamed reply, other than its end. Reasoning is left out.
pub enum StreamPiece<'a> {
    Text(&'a str),
    /// A call as far as it has been written.
    Call(&'a ToolCall),
}

#[derive(Clone)]
pub struct Model {
    name: String,
    id: String,
    connection: Arc<Connection>,
    spender: Spender,
}

/// One request to the provider.
struct Attempt {
    counter: TokenCounter,
    adjustments: Vec<Adjustment>,
}

impl Model {
    pub(crate) fn new(name: &str, id: &str, connection: Arc<Connection>, spender: Spender) -> Self {
        Self { name: name.to_owned(), id: id.to_owned(), connection, spender }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn provider(&self) -> Provider {
        self.connection.provider
    }

    /// Whether any of today's budget is left, and any of the visitor's share.
    pub async fn has_budget(&self, store: &Store) -> Result<bool> {
        Spending::allows_more(store, self.spender.visitor.as_ref()).await
    }

    /// Tells the site's owner of a failure.
    pub async fn report(&self, store: &Store, error: &ModelError) -> Result<()> {
        tracing::warn!(site = store.site_id(), model = self.name, "{error}");
        store.notify(NoticeKind::ModelFailed, &self.name, format!("{error} {}", error.0.detail).trim_end()).await
    }

    /// The whole answer: text, and images or audio from a Gemini model that makes them. Fails past the day's budget,
    /// and reports any other failure.
    pub async fn complete(&self, store: &Store, prompt: &Prompt) -> Result<MessageContent> {
        ensure!(self.has_budget(store).await?, "the day's tokens are spent");
        ensure!(!prompt.is_spoken || self.provider().can_speak(), "only Gemini's speech models give audio");
        let mut retries = 0;
        loop {
            let (ask, mut attempt) = self.prepare(store, prompt.ask());
            let answering = timeout(self.connection.silence_limit, self.answer(prompt, ask, &mut attempt));
            let answered = answering.await.unwrap_or_else(|_| Err(FailureCause::Silence.into()));
            match self.settle(answered, attempt, &mut retries).await {
                Ok(Some(end)) => return Ok(end.captured_content.unwrap_or_default()),
                Ok(None) => {}
                Err(error) => return self.report(store, &error).await.and(Err(error.into())),
            }
        }
    }

    /// The caller checks the budget, since a turn that has begun may finish, and reports a failure.
    ///
    /// `ask` is called for each attempt, so that no copy of the request is held while the answer streams.
    pub async fn stream(
        &self,
        store: &Store,
        ask: impl Fn() -> ModelRequest,
        mut on_piece: impl FnMut(StreamPiece<'_>),
    ) -> Result<StreamEnd, ModelError> {
        let mut retries = 0;
        loop {
            let (ask, mut attempt) = self.prepare(store, ask());
            let mut has_begun = false;
            let listening = self.listen(ask, &mut attempt, |piece| {
                has_begun = true;
                on_piece(piece);
            });
            let mut heard = listening.await;
            if let Err(failure) = &mut heard {
                // Do not retry once output has been sent: the shopper would see it twice.
                failure.is_temporary &= !has_begun;
            }
            if let Some(end) = self.settle(heard, attempt, &mut retries).await? {
                return Ok(end);
            }
        }
    }

    fn prepare(&self, store: &Store, mut ask: ModelRequest) -> (ModelRequest, Attempt) {
        // A smart function may ask for fewer tokens, which its provider alone can count exactly.
        let max_tokens = MAX_TOKENS.max(*ask.options.max_tokens.get_or_insert(MAX_TOKENS));
        let counter = TokenCounter::start(store, self.spender.clone(), &ask.request, max_tokens);
        let adjustments = self.connection.adjustments(&self.id);
        ask.options.temperature.take_if(|_| adjustments.contains(&Adjustment::OmitTemperature));
        (ask, Attempt { counter, adjustments })
    }

    async fn answer(
        &self,
        prompt: &Prompt,
        mut ask: ModelRequest,
        attempt: &mut Attempt,
    ) -> Result<StreamEnd, Failure> {
        let connection = &*self.connection;
        let end = if prompt.is_spoken {
            let text = String::from_iter(prompt.parts.iter().filter_map(ContentPart::as_text));
            speech::speak(connection, &self.id, &text).await?
        } else if self.provider().needs_chat_completions(&prompt.parts) {
            compatible::complete(connection, &self.id, ask, &attempt.adjustments).await?
        } else {
            connection.adapt(&mut ask);
            let options = ask.options.with_normalize_reasoning_content(true);
            let response = connection.client.exec_chat(connection.target(&self.id), ask.request, Some(&options)).await;
            let response = response.map_err(|error| Failure::of(&error))?;
            StreamEnd {
                captured_content: Some(response.content),
                captured_usage: Some(response.usage),
                captured_stop_reason: response.stop_reason,
                ..StreamEnd::default()
            }
        };
        let bytes = end.captured_texts().unwrap_or_default().iter().map(|text| text.len()).sum();
        if attempt.counter.add_written(bytes) { Ok(end) } else { Err(FailureCause::TooLong.into()) }
    }

    async fn open(
        &self,
        mut ask: ModelRequest,
        adjustments: &[Adjustment],
    ) -> Result<BoxStream<'static, Result<ChatStreamEvent, Failure>>, Failure> {
        let connection = &*self.connection;
        if self.provider().needs_chat_completions(&[]) {
            return compatible::stream(connection, &self.id, ask, adjustments).await;
        }
        connection.adapt(&mut ask);
        let options = ask.options.with_capture_usage(true).with_capture_tool_calls(true);
        let opened = connection.client.exec_chat_stream(connection.target(&self.id), ask.request, Some(&options)).await;
        Ok(opened.map_err(|error| Failure::of(&error))?.stream.map_err(|error| Failure::of(&error)).boxed())
    }

    async fn listen(
        &self,
        ask: ModelRequest,
        attempt: &mut Attempt,
        mut on_piece: impl FnMut(StreamPiece<'_>),
    ) -> Result<StreamEnd, Failure> {
        let silence = |_| Failure::from(FailureCause::Silence);
        let mut deadline = Instant::now() + self.connection.silence_limit;
        let mut stream =
            timeout_at(deadline, Box::pin(self.open(ask, &attempt.adjustments))).await.map_err(silence)??;
        let mut call_sizes = HashMap::new();
        while let Some(event) = timeout_at(deadline, stream.next()).await.map_err(silence)? {
            let event = event?;
            let (bytes, piece) = match &event {
                ChatStreamEvent::Chunk(text) => (text.content.len(), Some(StreamPiece::Text(&text.content))),
                ChatStreamEvent::ToolCallChunk(chunk) => {
                    let (call, bytes) = (&chunk.tool_call, chunk.tool_call.size());
                    // Each chunk of a streamed call repeats the call so far, so count only the new bytes.
                    let counted =
                        call_sizes.insert(call.call_id.clone(), bytes).filter(|_| call.fn_arguments.is_string());
                    (bytes.saturating_sub(counted.unwrap_or(0)), Some(StreamPiece::Call(call)))
                }
                ChatStreamEvent::ReasoningChunk(thought) => (thought.content.len(), None),
                _ => (0, None),
            };
            if !attempt.counter.add_written(bytes) {
                return Err(FailureCause::TooLong.into());
            }
            if bytes > 0 {
                deadline = Instant::now() + self.connection.silence_limit;
                piece.into_iter().for_each(&mut on_piece);
            }
            if let ChatStreamEvent::End(end) = event {
                return if self.provider().was_cut_off(&end) { Err(FailureCause::CutOff.into()) } else { Ok(end) };
            }
        }
        Err(FailureCause::CutOff.into())
    }

    /// Counts an attempt's tokens. Returns `None` when it is time for another attempt.
    async fn settle(
        &self,
        outcome: Result<StreamEnd, Failure>,
        Attempt { counter, adjustments }: Attempt,
        retries: &mut u32,
    ) -> Result<Option<StreamEnd>, ModelError> {
        let failure = match outcome {
            Ok(end) => {
                counter.record_usage(end.captured_usage.as_ref()).await;
                return match &end.captured_stop_reason {
                    Some(StopReason::MaxTokens(_)) => Err(ModelError::new(FailureCause::TooLong)),
                    Some(stop) if matches!(stop, StopReason::ContentFilter(_)) || stop.raw() == "error" => {
                        Err(self.connection.error(Failure::permanent(FailureCause::CutOff, stop.raw().to_owned())))
                    }
                    _ => Ok(Some(end)),
                };
            }
            Err(failure) => failure,
        };
        if failure.is_unbilled {
            counter.discard();
        } else {
            counter.record_usage(None).await;
        }
        if let Some(asked) = Adjustment::asked_by(&failure).filter(|asked| !adjustments.contains(asked)) {
            self.connection.remember(&self.id, asked);
        } else if let Some(pause) = failure.pause(*retries) {
            *retries += 1;
            sleep(pause).await;
        } else {
            return Err(self.connection.error(failure));
        }
        Ok(None)
    }
}
