//! Turns what an assistant says and calls into well-formed chunks.

mod checks;
mod partial_carousel;

use aisle_common::token;
use aisle_protocol::{Chunk, Json, Object, ToolCall, ToolState, cards::Suggestions, questions::Questions, tools};
use aisle_store::Store;
use aisle_tools::{Outcome, ToolResult, Toolbox, TurnContext};
use futures_util::future::join_all;
use tokio::sync::mpsc::UnboundedSender;

/// One text part is open at a time, so they can all share an id.
const TEXT_ID: &str = "0";

/// A tool call that has been announced to the client. If it gets no input, it fails as malformed.
pub struct Call {
    id: String,
    pub name: String,
    input: Option<Json>,
    /// How many bytes of its input have been shown while it was being written.
    previewed: usize,
}

impl Call {
    #[must_use]
    pub fn with_input(self, input: Json) -> Self {
        Self { input: Some(input), ..self }
    }

    fn input(&self) -> Json {
        self.input.clone().unwrap_or_else(|| Json::of(&Object::default()))
    }
}

pub struct Responder<'a> {
    tools: &'a Toolbox,
    chunks: UnboundedSender<Chunk>,
    is_writing: bool,
    /// Text that follows a custom tool's call waits here until it has been checked.
    held: String,
    said: String,
    calls: Vec<ToolCall>,
    calls_begun: usize,
    is_muted: bool,
}

impl<'a> Responder<'a> {
    pub fn new(tools: &'a Toolbox, chunks: UnboundedSender<Chunk>) -> Self {
        let (held, said, calls) = Default::default();
        let mut responder =
            Self { tools, chunks, is_writing: false, held, said, calls, calls_begun: 0, is_muted: false };
        responder.send(Chunk::new("start-step"));
        responder.show_queued_parts();
        responder
    }

    /// Drops all words and suggestions from here on. Calls still run.
    pub fn muted(&mut self) -> &mut Self {
        self.is_muted = true;
        self
    }

    pub fn tools(&self) -> &'a Toolbox {
        self.tools
    }

    pub fn turn(&self) -> &'a TurnContext {
        self.tools.turn()
    }

    pub fn store(&self) -> &'a Store {
        self.tools.store()
    }

    /// Whether a text part is open, so that the next words continue it.
    pub fn is_writing(&self) -> bool {
        self.is_writing || !self.held.is_empty()
    }

    /// The text of this response so far.
    pub fn said(&self) -> &str {
        &self.said
    }

    /// The calls of this response so far.
    pub fn calls(&self) -> &[ToolCall] {
        &self.calls
    }

    pub fn awaits_client(&self) -> bool {
        self.calls.iter().any(ToolCall::is_open)
    }

    /// Whether another assistant can answer instead: nothing has been said, shown or left half written, and none of the
    /// shop's own systems has been called.
    pub(crate) fn can_start_again(&self) -> bool {
        let is_unseen = |call: &ToolCall| call.output.is_none() || tools::ProductCard::named(&call.name).is_none();
        let has_no_card = self.calls.len() == self.calls_begun && self.calls.iter().all(is_unseen);
        self.said.is_empty() && has_no_card && !self.turn().reply_check.is_on()
    }

    /// Adds Markdown to the reply.
    pub fn write(&mut self, delta: &str) {
        if self.turn().reply_check.is_on() { self.held += delta } else { self.pass_on(delta) }
    }

    fn pass_on(&mut self, delta: &str) {
        if self.is_muted {
            return;
        }
        if !std::mem::replace(&mut self.is_writing, true) {
            self.send(Chunk::text_start(TEXT_ID));
            self.said += if self.said.is_empty() { "" } else { "\n\n" };
        }
        self.said += delta;
        self.send(Chunk::text_delta(TEXT_ID, delta));
    }

    /// Runs a tool, and shows the call and its result to the client.
    pub async fn call(&mut self, name: &str, input: Json) -> Outcome {
        let call = self.begin_call(name).with_input(input);
        let ToolCall { output, error, .. } = self.run_calls(vec![call]).await.remove(0);
        error.map_or(Ok(output.map_or(ToolResult::AwaitsClient, ToolResult::Output)), Err)
    }

    /// Opens a form of the server's own, even in a version without `clarifying_questions`, unless another is open.
    pub(crate) fn open_form(&mut self, id: String, form: &Questions) {
        self.end_text();
        if !self.awaits_client() && self.turn().queued.reserve_form() {
            let (name, input) = (tools::CLARIFYING_QUESTIONS.to_owned(), Some(Json::of(form)));
            let (state, extra) = (ToolState::InputAvailable, Object::default());
            self.send(Chunk::tool_start(&id, &name));
            self.calls.push(ToolCall { name, id, dynamic: false, state, input, output: None, error: None, extra });
        }
    }

    pub fn begin_call(&mut self, name: &str) -> Call {
        self.end_text();
        let call = Call { id: format!("call_{}", token::id()), name: name.to_owned(), input: None, previewed: 0 };
        self.calls_begun += 1;
        self.send(Chunk::tool_start(&call.id, name));
        call
    }

    /// Runs a step's calls at once. Those that await the client come back open.
    pub async fn run_calls(&mut self, mut calls: Vec<Call>) -> Vec<ToolCall> {
        self.end_text();
        self.check_calls(&mut calls);
        let mut ran = join_all(calls.into_iter().map(|call| self.run(call))).await;
        let is_form = |call: &&mut ToolCall| call.name == tools::CLARIFYING_QUESTIONS && call.is_open();
        for call in ran.iter_mut().filter(is_form).skip(usize::from(!self.turn().queued.has_form())) {
            call.settle(Err("One form can be open at a time. Ask these later, if you still need to.".to_owned()));
            self.refuse(call);
        }
        self.calls.extend(ran.iter().cloned());
        self.show_queued_parts();
        if !self.awaits_client() {
            self.next_step();
        }
        ran
    }

    /// Starts a new step. The AI SDK's client sends a follow-up by itself if a reply's last step holds only completed
    /// calls.
    fn next_step(&self) {
        self.send(Chunk::new("finish-step"));
        self.send(Chunk::new("start-step"));
    }

    async fn run(&self, call: Call) -> ToolCall {
        // A client runs its tools as soon as it receives their input, so those inputs are validated before they are
        // sent.
        let is_shown = call.input.is_some()
            && self.tools.has(&call.name)
            && !matches!(call.name.as_str(), tools::CLARIFYING_QUESTIONS | tools::UPDATE_CART | tools::CHANGE_CART);
        if is_shown {
            self.send(Chunk::tool_input(&call.id, &call.name, call.input()));
        }
        let outcome = match &call.input {
            Some(input) => self.tools.call(&call.name, input).await,
            None if self.is_halted() => Err("The reply was withheld.".to_owned()),
            None => Err("The arguments were not a valid JSON object. Write the call again.".to_owned()),
        };
        let (input, state, extra) = (Some(call.input()), ToolState::InputAvailable, Object::default());
        let Call { id, name, .. } = call;
        let mut call = ToolCall { name, id, dynamic: false, state, input, output: None, error: None, extra };
        match outcome {
            Ok(ToolResult::AwaitsClient) => {}
            Ok(ToolResult::Output(output)) => {
                self.send(Chunk::tool_output(&call.id, output.clone()));
                call.settle(Ok(output));
            }
            Err(error) if is_shown => {
                self.send(Chunk::tool_error(&call.id, &error));
                call.settle(Err(error));
            }
            Err(error) => {
                call.settle(Err(error));
                self.refuse(&call);
            }
        }
        call
    }

    fn refuse(&self, call: &ToolCall) {
        let refusal = Chunk { kind: "tool-input-error".to_owned(), ..input_of(call) };
        self.send(refusal.with_text("errorText", call.error.as_deref().unwrap_or_default()));
    }

    /// Merges an object into the reply's metadata.
    pub(crate) fn describe(&self, metadata: Json) {
        self.send(Chunk::new("message-metadata").with("messageMetadata", metadata));
    }

    pub(crate) fn suggest(&mut self, replies: Vec<String>) {
        if !self.is_muted {
            self.send(Chunk::data(tools::SUGGESTIONS, Json::of(&Suggestions { replies })));
        }
    }

    /// Ends the reply. Calls that await the client are sent last, among the chunks that are stored before they are
    /// sent.
    pub async fn finish(mut self) -> anyhow::Result<()> {
        self.end_reply().await?;
        for call in self.calls.iter().filter(|call| call.is_open()) {
            if let Some(products) = aisle_tools::built_in::client::products_to_confirm(call, self.turn()) {
                self.send(Chunk::data(tools::CART_PRODUCTS, Json::of(&products)));
            }
            self.send(input_of(call));
        }
        if !self.calls.is_empty() && !self.awaits_client() {
            // The AI SDK's client does not notice an empty last step until something changes, and so would follow up.
            self.send(Chunk::new("message-metadata").with("messageMetadata", Json::of(&Object::default())));
        }
        self.send(Chunk::new("finish-step"));
        Ok(())
    }

    /// A model follows a shopper who writes in another language than the page's, and screen readers need to know.
    pub(crate) fn mark_language(&mut self) {
        self.end_text();
        let locale = self.turn().page.as_ref().map_or("", |page| &page.locale);
        if let Some(language) = aisle_language::unexpected_language(&self.said, locale) {
            let metadata = Object::default().with_text("language", language);
            self.describe(Json::of(&metadata));
        }
    }

    pub(crate) fn end_text(&mut self) {
        self.send_held_text();
        if std::mem::take(&mut self.is_writing) {
            self.send(Chunk::text_end(TEXT_ID));
        }
    }

    fn send(&self, chunk: Chunk) {
        // Sending fails only if the turn was stopped, and then the chunk is not needed.
        self.chunks.send(chunk).ok();
    }
}

fn input_of(call: &ToolCall) -> Chunk {
    Chunk::tool_input(&call.id, &call.name, call.input.clone().unwrap_or_else(|| Json::of(&())))
}
