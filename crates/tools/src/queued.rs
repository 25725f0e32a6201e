//! What tools want shown to the shopper beside their results.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use aisle_protocol::{Json, ToolCall};

pub enum QueuedPart {
    /// A confirmed or declined write, handled before the assistant began this turn.
    Call(ToolCall),
    Cards(Json),
    /// A `data:` address.
    File(String),
    /// An open `clarifying_questions` call.
    Confirmation(ToolCall),
}

#[derive(Default)]
pub struct QueuedOutput {
    parts: Mutex<Vec<QueuedPart>>,
    has_form: AtomicBool,
}

impl QueuedOutput {
    pub fn add(&self, part: QueuedPart) {
        let mut parts = self.parts.lock().unwrap_or_else(PoisonError::into_inner);
        // A call comes before the cards that it made.
        let at = if matches!(part, QueuedPart::Call(_)) { 0 } else { parts.len() };
        parts.insert(at, part);
    }

    pub fn take(&self) -> Vec<QueuedPart> {
        std::mem::take(&mut self.parts.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// True for the first caller only: one form is open at a time.
    pub fn reserve_form(&self) -> bool {
        !self.has_form.swap(true, Relaxed)
    }

    pub fn has_form(&self) -> bool {
        self.has_form.load(Relaxed)
    }
}
