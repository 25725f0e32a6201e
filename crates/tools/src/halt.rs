//! Whether the assistant must stop speaking in this turn, and why.

use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone)]
pub enum Halt {
    /// A person must take over. The reason is for the shop's team.
    HandOver(String),
    /// A script asked for no reply.
    Suppressed,
    /// A script has ended the conversation.
    Ended,
}

#[derive(Clone, Default)]
pub(crate) struct HaltDetails {
    pub halt: Option<Halt>,
    /// Every reason for a hand-over, in order.
    pub reasons: Vec<String>,
    /// What the shopper was not shown.
    pub withheld: Vec<String>,
    /// A write may or may not have made its change.
    pub has_unsure_write: bool,
    /// Why the assistant asked for a person, and went on speaking.
    pub asked_for_person: Option<String>,
}

#[derive(Default)]
pub struct HaltState(Mutex<HaltDetails>);

impl HaltState {
    pub fn reason(&self) -> Option<Halt> {
        self.lock().halt.clone()
    }

    /// Does nothing if the turn is halted already.
    pub fn set(&self, halt: Halt) {
        self.lock().halt.get_or_insert(halt);
    }

    /// Replaces any halt but an earlier hand-over.
    pub fn hand_over(&self, reason: String) {
        let mut details = self.lock();
        if details.reasons.is_empty() {
            details.halt = Some(Halt::HandOver(reason.clone()));
        }
        if !details.reasons.contains(&reason) {
            details.reasons.push(reason);
        }
    }

    /// Keeps what the shopper was not shown, for the shop's team.
    pub fn withhold(&self, text: String) {
        self.lock().withheld.push(text);
    }

    /// Why a person should join once the turn has ended, if one should.
    pub fn person_wanted(&self) -> Option<String> {
        let details = self.lock();
        details.reasons.first().or(details.asked_for_person.as_ref()).cloned()
    }

    pub(crate) fn note_person_wanted(&self, reason: &str) {
        self.lock().asked_for_person = Some(reason.to_owned());
    }

    pub(crate) fn note_unsure_write(&self) {
        self.lock().has_unsure_write = true;
    }

    pub(crate) fn details(&self) -> HaltDetails {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, HaltDetails> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
