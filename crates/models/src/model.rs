//! One completion, streamed or whole: retried briefly, counted against the budget, and reported if it fails.

use std::sync::Arc;

use aisle_api::notices::NoticeKind;
use aisle_store::Store;
use anyhow::{Result, bail, ensure};
use futures_util::StreamExt;
use genai::chat::{ChatStreamEvent, ContentPart, MessageContent, StreamEnd, ToolCall, Usage};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::{
    Provider, Spending,
    budget::TokenCounter,
    failure::Failure,
    provider::Connection,
    request::{ModelRequest, Prompt},
    speech,
};

/// Anthropic requires a limit, and every one of its models allows this one. Reasoning counts towards it.
const MAX_TOKENS: u32 = 4096;
const MAX_DETAIL_LENGTH: usize = 500;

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
}

impl Model {
    pub(crate) fn new(name: &str, id: &str, connection: Arc<Connection>) -> Self {
        Self { name: name.to_owned(), id: id.to_owned(), connection }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn provider(&self) -> Provider {
        self.connection.provider
    }

    /// The whole answer: text, and images or audio from a Gemini model that makes them. Fails past the day's budget.
    pub async fn complete(&self, store: &Store, prompt: &Prompt) -> Result<MessageContent> {
        ensure!(Spending::allows_more(store).await?, "the day's tokens are spent");
        ensure!(!prompt.is_spoken || self.provider().can_speak(), "only Gemini's speech models give audio");
        let mut retries = 0;
        loop {
            let (ask, mut counter) = self.prepare(store, prompt.ask());
            let failure = match timeout(self.connection.silence_limit, self.answer(prompt, ask)).await {
                Ok(Ok((content, usage))) => {
                    counter.add(content.texts().iter().map(|text| text.len()).sum());
                    counter.record_usage(Some(&usage)).await;
                    return Ok(content);
                }
                Ok(Err(failure)) => failure,
                Err(_) => Failure::silence(),
            };
            self.recover(store, failure, counter, &mut retries).await?;
        }
    }

    /// The caller checks the budget, since a turn that has begun may finish.
    ///
    /// `ask` is called for each attempt, so that no copy of the request is held while the answer streams.
    pub async fn stream(
        &self,
        store: &Store,
        ask: impl Fn() -> ModelRequest,
        mut on_piece: impl FnMut(StreamPiece<'_>),
    ) -> Result<StreamEnd> {
        let mut retries = 0;
        loop {
            let (ask, mut counter) = self.prepare(store, ask());
            let mut has_begun = false;
            let listening = self.listen(ask, &mut counter, |piece| {
                has_begun = true;
                on_piece(piece);
            });
            match listening.await {
                Ok(end) => {
                    counter.record_usage(end.captured_usage.as_ref()).await;
                    return Ok(end);
                }
                Err(mut failure) => {
                    // Do not retry once output has been sent: the shopper would see it twice.
                    failure.is_temporary &= !has_begun;
                    self.recover(store, failure, counter, &mut retries).await?;
                }
            }
        }
    }

    fn prepare(&self, store: &Store, mut ask: ModelRequest) -> (ModelRequest, TokenCounter) {
        let counter = TokenCounter::start(store, &ask.request);
        ask.options.max_tokens.get_or_insert(MAX_TOKENS);
        self.connection.adapt(&mut ask);
        (ask, counter)
    }

    async fn answer(&self, prompt: &Prompt, ask: ModelRequest) -> Result<(MessageContent, Usage), Failure> {
        if prompt.is_spoken {
            let text = String::from_iter(prompt.parts.iter().filter_map(ContentPart::as_text));
            return speech::speak(&self.connection, &self.id, &text).await;
        }
        let (target, options) = (self.connection.target(&self.id), ask.options.with_normalize_reasoning_content(true));
        let response = self.connection.client.exec_chat(target, ask.request, Some(&options)).await;
        response.map(|response| (response.content, response.usage)).map_err(|error| Failure::of(&error))
    }

    async fn listen(
        &self,
        ask: ModelRequest,
        counter: &mut TokenCounter,
        mut on_piece: impl FnMut(StreamPiece<'_>),
    ) -> Result<StreamEnd, Failure> {
        let Connection { client, silence_limit, provider, .. } = &*self.connection;
        let mut stream = {
            let ModelRequest { request, options } = ask;
            let options = options.with_capture_usage(true).with_capture_tool_calls(true);
            let options = options.with_capture_reasoning_content(provider.has_useful_reasoning_text());
            let opening = Box::pin(client.exec_chat_stream(self.connection.target(&self.id), request, Some(&options)));
            opening.await.map_err(|error| Failure::of(&error))?.stream
        };
        let (mut deadline, mut call_bytes) = (Instant::now() + *silence_limit, 0);
        while let Some(event) = timeout_at(deadline, stream.next()).await.map_err(|_| Failure::silence())? {
            match event.map_err(|error| Failure::of(&error))? {
                ChatStreamEvent::Chunk(text) => {
                    counter.add(text.content.len());
                    on_piece(StreamPiece::Text(&text.content));
                }
                ChatStreamEvent::ToolCallChunk(chunk) => {
                    // Each chunk repeats the whole call so far, so count only the new bytes.
                    let bytes = chunk.tool_call.size();
                    counter.add(bytes.checked_sub(call_bytes).unwrap_or(bytes));
                    call_bytes = bytes;
                    on_piece(StreamPiece::Call(&chunk.tool_call));
                }
                ChatStreamEvent::ReasoningChunk(thought) => counter.add(thought.content.len()),
                ChatStreamEvent::End(end) if provider.was_cut_off(&end) => {
                    break;
                }
                ChatStreamEvent::End(end) => return Ok(end),
                ChatStreamEvent::Start | ChatStreamEvent::Heartbeat | ChatStreamEvent::ThoughtSignatureChunk(_) => {
                    continue;
                }
            }
            deadline = Instant::now() + *silence_limit;
        }
        Err(Failure::permanent("The model's reply was cut off."))
    }

    /// Waits before the next attempt. If there will be none, notifies the owner and returns an error.
    async fn recover(&self, store: &Store, failure: Failure, counter: TokenCounter, retries: &mut u32) -> Result<()> {
        if failure.is_unbilled {
            counter.discard()
        } else {
            counter.record_usage(None).await
        }
        if let Some(pause) = failure.pause(*retries) {
            *retries += 1;
            sleep(pause).await;
            return Ok(());
        }
        let detail: String = self.connection.without_key(failure.detail).chars().take(MAX_DETAIL_LENGTH).collect();
        store.notify(NoticeKind::ModelFailed, &self.name, &detail).await?;
        bail!("{} failed: {detail}", self.name)
    }
}
