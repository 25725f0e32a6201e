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

#[derive(Default)]
pub struct HaltState(Mutex<Option<Halt>>);

impl HaltState {
    pub fn reason(&self) -> Option<Halt> {
        self.lock().clone()
    }

    /// Does nothing if the turn is halted already.
    pub fn set(&self, halt: Halt) {
        self.lock().get_or_insert(halt);
    }

    /// Replaces any halt but an earlier hand-over.
    pub fn hand_over(&self, reason: String) {
        let mut halt = self.lock();
        if !matches!(*halt, Some(Halt::HandOver(_))) {
            *halt = Some(Halt::HandOver(reason));
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Halt>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
