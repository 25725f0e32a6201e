//! The conversation as a pure state machine: turns, questions and the add-to-cart queue.
//!
//! [`update`] takes an event and returns effects as data. It touches no DOM, clock or network, and
//! every rule about what is sent when is decided here.

mod calls;
mod cart;
mod event;
mod queue;
mod request;
mod state;
mod team;
mod turn;

pub use calls::SET_ASIDE;
pub use event::{Action, CartJob, Effect, Event, ReplyEnd};
pub use state::{
    Conversation, ConversationHead, Failure, HistoryEntry, Phase, Policy, QueuedMessage, SendStatus, WaitReason,
};

/// `now` is in milliseconds since the Unix epoch.
pub fn update(conversation: &mut Conversation, event: Event, now: u64) -> Vec<Effect> {
    let mut step = Transition { state: conversation, effects: Vec::new(), now };
    match event {
        Event::Shopper(action) => step.act(action),
        Event::TookOver => step.take_over(),
        Event::Accepted { ticket, by_aisle } if step.awaits(ticket, Phase::Streaming) => step.accept(by_aisle),
        Event::Chunk { ticket, chunk } if step.awaits(ticket, Phase::Streaming) => step.receive(chunk),
        Event::Closed { ticket, failure } if step.awaits(ticket, Phase::Streaming) => step.close(failure),
        Event::CartWriting { ticket, held } if step.awaits(ticket, Phase::Cart) => step.note_write(held),
        Event::CartAnswered { ticket, result } if step.awaits(ticket, Phase::Cart) => step.finish_cart_job(result),
        _ => {}
    }
    step.effects
}

/// One event being handled.
struct Transition<'a> {
    state: &'a mut Conversation,
    effects: Vec<Effect>,
    now: u64,
}

impl Transition<'_> {
    /// Whatever answers an earlier request or cart call falls away.
    fn awaits(&self, ticket: u32, phase: Phase) -> bool {
        self.state.head.ticket == ticket && self.state.head.phase == phase
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Say(message) => self.say(message),
            Action::Tap { card, message, prices } => self.tap(card, message, prices),
            Action::Change { change, message } => self.change(change, message),
            Action::CartSeen { cart_ticket, cart } => self.note_reading(cart_ticket, cart),
            Action::Choose { control, choice } => self.state.head.choices.set(&control, Some(choice)),
            Action::Withdraw(id) => self.state.head.queue.retain(|waiting| waiting.message.id != id),
            Action::Settle { call_id, outcome } => self.settle_questions(&call_id, &outcome),
            Action::Decide { call_id, confirmed, prices } => self.decide_cart_call(&call_id, confirmed, &prices),
            Action::Stop { turn } if turn == self.state.turn() => self.stop(),
            Action::Stop { .. } => {}
            Action::Retry => self.retry(),
            Action::Reset { id, key } => self.reset(id, key),
            Action::Load(messages) => self.load(messages),
            Action::TeamSaid { conversation, number, message } => self.hear_team(&conversation, number, message),
            Action::TeamLeft { hand_over } if hand_over == self.state.head.hand_over => self.state.head.hand_over = 0,
            Action::TeamLeft { .. } => {}
        }
    }
}
