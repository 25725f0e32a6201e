use aisle_protocol::cart::VariantQuantity;
use aisle_protocol::{Json, Message, Object, Part, Reply, Role, ToolCall, tools};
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
    pub can_change_cart: bool,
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
    /// The change from the cart card that the cart is making.
    pub change: Option<VariantQuantity>,
    /// The writes that the cart's current job has started, each with the quantity held before it.
    #[serde(default)]
    pub(crate) started_writes: Vec<VariantQuantity>,
    /// The ticket of the cart's latest job.
    #[serde(default)]
    pub cart_ticket: u32,
    /// A reading of the cart that is later than the latest cart card's own.
    pub newer_cart: Option<Json>,
    /// What pickers and open forms show, by control.
    #[serde(default)]
    pub choices: Object,
    /// The ticket of the latest reply that pointed to the team's feed, or 0 while there is none to follow.
    #[serde(default)]
    pub hand_over: u32,
    /// The number of the last message that came from the feed.
    #[serde(default)]
    pub team_number: u32,
    /// The team's messages that wait for a turn to end, since a turn's reply must stay the last entry.
    #[serde(default)]
    pub(crate) team_messages: Vec<Message>,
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
    #[serde(default)]
    pub(crate) shown_prices: Object,
    /// With one, this goes to the cart and the message goes nowhere.
    pub change: Option<VariantQuantity>,
}

impl QueuedMessage {
    pub(crate) fn new(message: Message) -> Self {
        Self { message, card: None, since: 0, shown_prices: Object::default(), change: None }
    }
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
    /// The prices at which the shopper tapped or confirmed under this user message, by variant id.
    #[serde(default)]
    pub shown_prices: Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SendStatus {
    Sent,
    NotSent,
    /// It was sent, but its add failed or has since left the cart.
    #[serde(rename = "RefusedByCart")]
    NotInCart,
}

impl HistoryEntry {
    pub fn new(message: Message, card: Option<String>) -> Self {
        let (writes, shown_prices) = Default::default();
        Self { message, card, send_status: SendStatus::Sent, writes, undelivered: false, shown_prices }
    }

    pub(crate) fn is_unwritten_add(&self) -> bool {
        self.card.is_some() && self.send_status == SendStatus::Sent && self.writes.is_empty()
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
            (self.head.phase, self.head.change) = (Phase::Idle, None);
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

    /// The phase of the latest turn, which is over while the cart makes a change from the cart card.
    pub fn turn_phase(&self) -> Phase {
        if self.head.change.is_some() { Phase::Idle } else { self.head.phase }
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
        // A failed turn's add stands again if it is retried.
        let has_failed = |index: usize| matches!(self.head.phase, Phase::Failed(_)) && index + 2 == self.entries.len();
        let sent = self.entries.iter().enumerate().filter_map(|(index, entry)| {
            (entry.send_status == SendStatus::Sent && !(has_failed(index) && entry.is_unwritten_add())).then_some(entry)
        });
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
            Phase::Cart | Phase::Confirming => self.open_cart_call(),
            Phase::Asking => self.open_call(tools::CLARIFYING_QUESTIONS),
            _ => None,
        }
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
