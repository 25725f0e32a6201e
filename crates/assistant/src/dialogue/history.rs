//! The conversation as a model reads it: bounded, starting with the shopper, and with a result after every call.
//!
//! Within a turn it only grows, since a provider may refuse its own reasoning once anything before it has changed.

use aisle_api::agents::Capability;
use aisle_common::{text::clip, token};
use aisle_models::{Model, Provider, declare_tool, portable_call_id, untrusted};
use aisle_protocol::{Message, Metadata, Part, Role, ToolCall, tools::ProductCard};
use aisle_store::Files;
use aisle_tools::{MAX_RESULT_LENGTH, Toolbox, server_calls};
use anyhow::Result;
use genai::chat::{ChatMessage, ChatRequest, ChatRole, ContentPart, ToolResponse};
use serde_json::{Value, json};

use super::{first_search, replay::ReplayData, results};

/// The latest exchange, and the latest that showed products, are sent whole if each is within this.
const MAX_EXCHANGE_BYTES: usize = 32_000;
/// The room for other recent exchanges with their calls.
const WHOLE_EXCHANGES_BYTES: usize = 2000;
/// The room for older ones, of which only the words are sent.
const OLDER_WORDS_BYTES: usize = 3500;
const MAX_OLDER_MESSAGE_CHARS: usize = 600;
const MAX_EARLIER_RESULT_LENGTH: usize = 3000;
const MAX_DETAIL_LENGTH: usize = 1000;

#[derive(Default)]
pub struct Step {
    pub text: String,
    pub calls: Vec<ToolCall>,
}

pub struct History<'a> {
    toolbox: &'a Toolbox,
    provider: Provider,
    instructions: Vec<ChatMessage>,
    files: Files,
    first_search: Vec<String>,
    /// Each reminder, with the number of steps that came before it.
    reminders: Vec<(usize, &'static str)>,
    /// The steps of the assistant message being written.
    pub steps: Vec<Step>,
    pub replay: ReplayData,
}

impl<'a> History<'a> {
    pub async fn load(model: &Model, toolbox: &'a Toolbox, instructions: Vec<ChatMessage>) -> Result<Self> {
        let turn = toolbox.turn();
        let asked = turn.history.iter().rfind(|message| message.role == Role::User);
        let has_files = asked.is_some_and(|asked| asked.parts.iter().any(|part| part.other("file").is_some()));
        let files = match has_files && turn.can(Capability::FileUpload) {
            true => toolbox.store().turn_data(&turn.conversation_id).await?.unwrap_or_default(),
            false => Files::default(),
        };
        let first_search = match asked {
            Some(asked) => first_search::notes(toolbox, asked).await,
            None => Vec::new(),
        };
        let steps = turn.history.last().map(steps_of).unwrap_or_default();
        let (provider, replay) = (model.provider(), ReplayData::load(model, toolbox).await?);
        let mut history =
            Self { toolbox, provider, instructions, files, first_search, reminders: Vec::new(), steps, replay };
        if provider.binds_reasoning_to_prompt()
            && !history.steps.is_empty()
            && history.replay.opening != history.opening()
        {
            history.replay.forget_reasoning();
        }
        Ok(history)
    }

    /// Stores the provider's data for the follow-up request. Reminders are not stored, so reasoning is not reusable if
    /// there were any.
    pub async fn save(mut self) -> Result<()> {
        self.replay.opening = if self.reminders.is_empty() { self.opening() } else { String::new() };
        self.replay.save(self.toolbox).await
    }

    /// Adds a line to the last message.
    pub fn remind(&mut self, reminder: &'static str) {
        self.reminders.push((self.steps.len(), reminder));
    }

    pub fn request(&self) -> ChatRequest {
        self.request_after(&self.steps)
    }

    fn opening(&self) -> String {
        token::hash(&json!(self.request_after(&[])).to_string())
    }

    fn request_after(&self, steps: &[Step]) -> ChatRequest {
        let tools = self.toolbox.offered().iter();
        let tools = tools.map(|tool| declare_tool(&tool.name, &tool.description, tool.input_schema.clone()));
        let mut messages = self.instructions.clone();
        self.before_steps().into_iter().for_each(|message| append(&mut messages, message));
        self.add_reminders(0, &mut messages);
        for (done, step) in (1..).zip(steps) {
            self.step(step, true).into_iter().for_each(|message| append(&mut messages, message));
            self.add_reminders(done, &mut messages);
        }
        ChatRequest {
            tools: Some(Vec::from_iter(tools)).filter(|tools| !tools.is_empty()),
            ..ChatRequest::new(messages)
        }
    }

    /// Appends reminders to the last tool result, since some chat templates allow no user message after one.
    fn add_reminders(&self, steps_done: usize, messages: &mut Vec<ChatMessage>) {
        for (_, reminder) in self.reminders.iter().filter(|(after, _)| *after == steps_done) {
            match messages.last_mut().and_then(|last| last.content.iter_mut().last()) {
                Some(ContentPart::ToolResponse(result)) => result.content += &format!("\n\n[{reminder}]"),
                _ => append(messages, ChatMessage::user(format!("[{reminder}]"))),
            }
        }
    }

    fn before_steps(&self) -> Vec<ChatMessage> {
        let [earlier @ .., asked, _] = &self.toolbox.turn().history[..] else { return Vec::new() };
        let shows_products = |pair: &[Message]| pair[1].calls().any(|call| ProductCard::named(&call.name).is_some());
        let latest_card = earlier.rchunks_exact(2).position(shows_products);
        let size = |exchange: &[ChatMessage]| exchange.iter().map(ChatMessage::size).sum::<usize>();
        let (mut whole_room, mut words_room) = (WHOLE_EXCHANGES_BYTES, OLDER_WORDS_BYTES);
        let mut exchanges = Vec::new();
        for (age, pair) in earlier.rchunks_exact(2).enumerate() {
            let is_needed = age == 0 || Some(age) == latest_card;
            let room = if is_needed { MAX_EXCHANGE_BYTES } else { whole_room };
            let whole = (room > 0).then(|| self.exchange(pair)).filter(|whole| size(whole) <= room);
            if !is_needed {
                whole_room = whole.as_ref().map_or(0, |whole| room - size(whole));
            }
            exchanges.extend(whole.or_else(|| {
                let words = words_of(pair);
                words_room = words_room.saturating_sub(size(&words));
                (words_room > 0).then_some(words)
            }));
        }
        exchanges.into_iter().rev().flatten().chain([self.shopper(asked, &self.files, &self.first_search)]).collect()
    }

    fn exchange(&self, pair: &[Message]) -> Vec<ChatMessage> {
        let mut exchange = vec![self.shopper(&pair[0], &Files::default(), &[])];
        exchange.extend(steps_of(&pair[1]).iter().flat_map(|step| self.step(step, false)));
        exchange
    }

    fn shopper(&self, message: &Message, files: &Files, found: &[String]) -> ChatMessage {
        let mut lines = vec![results::without_tags(&message.text())];
        let mut note = |what: &str, detail: Value| {
            lines.push(format!("[{what}] {}", untrusted("browser", &results::cut(detail, MAX_DETAIL_LENGTH))));
        };
        if let Some(request) = message.add_to_cart_request() {
            note("The shopper pressed a card's Add to cart button", json!(request));
        }
        if let Some(page) = message.metadata.as_ref().and_then(|metadata| metadata.read::<Metadata>().ok()?.page) {
            note("The shopper is on this page", json!({ "title": page.title, "url": page.url }));
        }

        let mut parts = Vec::new();
        for (position, file) in message.parts.iter().filter_map(|part| part.other("file")).enumerate() {
            match files.at(position).filter(|kept| self.provider.reads_file(&kept.media_type)) {
                Some(kept) => {
                    let name = Some(format!("attachment-{}.{}", position + 1, kept.extension()));
                    parts.push(ContentPart::from_binary_base64(&kept.media_type, kept.base64.clone(), name));
                }
                None => note("The shopper attached a file, which you cannot open now", json!(file.text("filename"))),
            }
        }
        lines.extend_from_slice(found);
        let text = lines.join("\n").trim().to_owned();
        if !text.is_empty() || parts.is_empty() {
            parts.push(ContentPart::Text(if text.is_empty() { "[An empty message]".to_owned() } else { text }));
        }
        ChatMessage::user(parts)
    }

    fn step(&self, step: &Step, is_current: bool) -> Vec<ChatMessage> {
        let replay_of = |call| self.replay.of(call).filter(|_| is_current);
        let mut said =
            step.calls.first().and_then(replay_of).map(|replayed| replayed.reasoning.clone()).unwrap_or_default();
        // Some providers refuse a blank text.
        said.extend(Some(step.text.trim()).filter(|text| !text.is_empty()).map(ContentPart::from_text));
        let mut answers = Vec::new();
        for (position, call) in step.calls.iter().enumerate() {
            let length = if is_current { MAX_RESULT_LENGTH } else { MAX_EARLIER_RESULT_LENGTH };
            let result = results::for_model(call, self.toolbox, length);
            // Providers reject tool calls in a request that declares no tools, so send the result as text.
            if self.toolbox.offered().is_empty() {
                answers.push(ContentPart::Text(format!("[The result of {}] {result}", call.name)));
                continue;
            }
            let (call_id, thought_signatures) = match replay_of(call) {
                Some(replayed) if !replayed.call_id.is_empty() => {
                    (replayed.call_id.clone(), replayed.signatures.clone())
                }
                _ => (
                    portable_call_id(&call.id),
                    self.provider.placeholder_signatures().filter(|_| is_current && position == 0),
                ),
            };
            let input = call.input.as_ref().map(|input| json!(input)).filter(Value::is_object);
            let (fn_name, fn_arguments) = (call.name.clone(), input.unwrap_or_else(|| json!({})));
            let call = genai::chat::ToolCall { call_id, fn_name, fn_arguments, thought_signatures };
            answers.push(ContentPart::ToolResponse(ToolResponse::from_tool_call(&call, result)));
            said.push(ContentPart::ToolCall(call));
        }
        let answerer = if self.toolbox.offered().is_empty() { ChatRole::User } else { ChatRole::Tool };
        let messages = [ChatMessage::assistant(said), ChatMessage::new(answerer, answers)];
        messages.into_iter().filter(|message| !message.content.is_empty()).collect()
    }
}

/// The start of what each side said in an exchange, cut between words. It is empty if the shopper wrote nothing.
fn words_of(pair: &[Message]) -> Vec<ChatMessage> {
    let texts = [results::without_tags(&pair[0].text()), pair[1].text()];
    let said = [ChatRole::User, ChatRole::Assistant].into_iter().zip(texts);
    let shortened = said.take_while(|(_, text)| !text.trim().is_empty()).map(|(role, text)| {
        let start = clip(&text, MAX_OLDER_MESSAGE_CHARS);
        let words = start.rsplit_once(char::is_whitespace).map_or(start, |(words, _)| words);
        ChatMessage::new(role, if start.len() < text.len() { format!("{words}…") } else { text.clone() })
    });
    shortened.collect()
}

/// Merges consecutive messages of one role. Roles must alternate, and a reply stopped before its first word leaves a
/// gap.
fn append(messages: &mut Vec<ChatMessage>, message: ChatMessage) {
    match messages.last_mut().filter(|last| last.role == message.role) {
        Some(last) => last.content.extend(message.content),
        None => messages.push(message),
    }
}

/// The message's non-empty steps. A call whose input was never completed is left out.
fn steps_of(message: &Message) -> Vec<Step> {
    let parts = server_calls::merge_confirmed_results(&message.parts);
    let steps = parts.split(|part| part.other("step-start").is_some()).map(|parts| {
        let mut step = Step::default();
        for part in parts {
            match part {
                Part::Text(prose) => step.text += &format!("{}\n\n", prose.text),
                Part::Tool(call) if call.input.is_some() || call.error.is_some() => step.calls.push(call.clone()),
                _ => {}
            }
        }
        step
    });
    steps.filter(|step| !step.text.is_empty() || !step.calls.is_empty()).collect()
}
