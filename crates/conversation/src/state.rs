use aisle_protocol::cart::{Addition, CartUpdate};
use aisle_protocol::{Message, Part, Reply, Role, ToolCall, tools};
use serde::{Deserialize, Serialize};

/// A message that has waited this long no longer leaves by itself.
pub(crate) const STALE_AFTER_MS: u64 = 30 * 60 * 1000;

#[derive(Clone, Debug, Default)]
pub struct Conversation {
    pub head: ConversationHead,
    pub policy: Policy,
    pub(crate) entries: Vec<HistoryEntry>,
    pub(crate) reply: Reply,
    /// The entries from here on have changed since [`Conversation::take_first_change`].
    first_change: usize,
}

/// What the integrator chose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Policy {
    /// The backend keeps the history, so only what is new is sent.
    pub sends_last_only: bool,
    /// Card tools are the widget's to answer.
    pub declares_cards: bool,
    pub has_cart: bool,
}

/// Everything but the history, so that it can be stored by itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ConversationHead {
    pub id: String,
    pub key: String,
    /// Counts the times that the history was replaced. In between, entries are only appended.
    pub epoch: u32,
    pub phase: Phase,
    pub queue: Vec<QueuedMessage>,
    pub ticket: u32,
    pub backend_is_aisle: bool,
    /// How many parts the reply had when the current request left.
    pub(crate) checkpoint: usize,
    /// How many of the reply's parts have been reported as replied.
    pub(crate) reported: usize,
    pub(crate) accepted: bool,
    pub(crate) finished: bool,
    pub(crate) stopping: bool,
    pub(crate) owes_follow_up: bool,
    pub(crate) follow_ups: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Idle,
    Streaming,
    Cart,
    Confirming,
    Asking,
    Failed(Failure),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Connection,
    Offline,
    Unauthorized,
    /// With the seconds to wait, or 0 if the backend did not say.
    Busy(u32),
    TooLarge,
    Backend,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueuedMessage {
    pub message: Message,
    pub card: Option<String>,
    pub since: u64,
}

/// Why the waiting messages are not leaving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WaitReason {
    Reply,
    Answer,
    Failure,
    Stale,
}

/// A message, and what the widget knows about it but never sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryEntry {
    pub message: Message,
    /// The card whose button sent it.
    pub card: Option<String>,
    #[serde(rename = "standing")]
    pub send_status: SendStatus,
    /// The variants that the cart has been asked to add under this user message.
    pub(crate) writes: Vec<String>,
    /// It holds outputs that the backend may not have.
    pub(crate) undelivered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SendStatus {
    Sent,
    NotSent,
    RefusedByCart,
}

impl HistoryEntry {
    pub fn new(message: Message, card: Option<String>) -> Self {
        Self { message, card, send_status: SendStatus::Sent, writes: Vec::new(), undelivered: false }
    }

    /// Whether the cart has been asked for anything under this user message.
    pub fn has_written(&self) -> bool {
        !self.writes.is_empty()
    }

    /// Each user message gets its reply's entry at once, and nothing may ever arrive in it.
    pub fn is_blank(&self) -> bool {
        self.message.role == Role::Assistant
            && self.message.parts.iter().all(|part| match part {
                Part::Text(prose) => prose.text.is_empty(),
                other => other.other("step-start").is_some(),
            })
    }
}

impl Conversation {
    pub fn new(id: String, key: String) -> Self {
        Self { head: ConversationHead { id, key, ..ConversationHead::default() }, ..Self::default() }
    }

    /// Adopts stored state: keeps the first `kept` entries, and puts `rest` after them.
    pub fn restore(&mut self, head: ConversationHead, kept: usize, rest: Vec<HistoryEntry>) {
        self.head = head;
        self.entries.truncate(kept);
        self.entries.extend(rest);
        self.first_change = self.first_change.min(kept);
        if self.entries.last().is_none_or(|last| last.message.role != Role::Assistant) {
            self.head.phase = Phase::Idle;
        }
    }

    pub fn entries(&self) -> &[HistoryEntry] {
        &self.entries
    }

    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.entries.iter().filter(|entry| !entry.is_blank()).map(|entry| &entry.message)
    }

    /// The first entry that may have changed since the last call; those before it have not.
    pub fn take_first_change(&mut self) -> usize {
        std::mem::replace(&mut self.first_change, self.entries.len())
    }

    /// Names the latest turn.
    pub fn turn(&self) -> u32 {
        self.entries.len() as u32
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.head.phase, Phase::Streaming | Phase::Cart)
    }

    pub fn wait_reason(&self) -> WaitReason {
        match self.head.phase {
            Phase::Streaming | Phase::Cart => WaitReason::Reply,
            Phase::Asking | Phase::Confirming => WaitReason::Answer,
            Phase::Failed(_) => WaitReason::Failure,
            Phase::Idle => WaitReason::Stale,
        }
    }

    /// Each card and variant whose button reads "Added".
    pub fn added(&self) -> Vec<(String, String)> {
        let sent = self.entries.iter().filter(|entry| entry.send_status == SendStatus::Sent);
        let waiting = self.head.queue.iter().map(|waiting| (&waiting.card, &waiting.message));
        let taps = sent.map(|entry| (&entry.card, &entry.message)).chain(waiting);
        taps.filter_map(|(card, message)| Some((card.clone()?, message.add_to_cart_request()?.variant_id))).collect()
    }

    pub fn is_added(&self, card: &str, variant_id: &str) -> bool {
        self.added().iter().any(|(origin, variant)| origin == card && variant == variant_id)
    }

    /// The call that the cart or the shopper is answering.
    pub fn pending_call(&self) -> Option<&ToolCall> {
        match self.head.phase {
            Phase::Cart | Phase::Confirming => self.open_call(tools::UPDATE_CART),
            Phase::Asking => self.open_call(tools::CLARIFYING_QUESTIONS),
            _ => None,
        }
    }

    /// The next cart call's lines, less those that this turn's message has already written.
    pub fn unwritten_lines(&self) -> Option<Vec<Addition>> {
        let mut lines = CartUpdate::read(self.open_call(tools::UPDATE_CART)?.input.as_ref())?.lines;
        let written = &self.entries[self.entries.len().saturating_sub(2)].writes;
        lines.retain(|line| !written.contains(&line.variant_id));
        Some(lines)
    }

    pub(crate) fn open_call(&self, name: &str) -> Option<&ToolCall> {
        self.entries.last()?.message.calls().find(|call| call.name == name && is_ours_to_answer(call))
    }

    pub(crate) fn edit(&mut self, index: usize) -> &mut HistoryEntry {
        self.first_change = self.first_change.min(index);
        &mut self.entries[index]
    }

    /// The latest reply. Only to be called once a turn has begun.
    pub(crate) fn edit_reply(&mut self) -> &mut HistoryEntry {
        self.edit(self.entries.len() - 1)
    }

    /// The user message that the latest reply answers.
    pub(crate) fn edit_prompt(&mut self) -> &mut HistoryEntry {
        self.edit(self.entries.len().saturating_sub(2))
    }

    pub(crate) fn append(&mut self, entry: HistoryEntry) {
        self.first_change = self.first_change.min(self.entries.len());
        self.entries.push(entry);
    }
}

pub(crate) fn is_ours_to_answer(call: &ToolCall) -> bool {
    call.is_open() && !call.extra.is_true("providerExecuted")
}
