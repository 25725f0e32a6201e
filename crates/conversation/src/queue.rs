//! Which user message leaves next, and when.

use aisle_protocol::Message;

use crate::state::STALE_AFTER_MS;
use crate::{Effect, Failure, Phase, QueuedMessage, SendStatus, Transition};

impl Transition<'_> {
    /// A typed message goes before the waiting ones, unless a reply is under way.
    pub(crate) fn say(&mut self, message: Message) {
        let place = if self.state.is_busy() { self.state.head.queue.len() } else { 0 };
        self.enqueue(place, message, None);
    }

    pub(crate) fn tap(&mut self, card: String, message: Message) {
        if message.add_to_cart_request().is_some_and(|request| !self.state.is_added(&card, &request.variant_id)) {
            self.effects.push(Effect::Tapped(message.clone()));
            self.enqueue(self.state.head.queue.len(), message, Some(card));
        }
    }

    /// The shopper acted, which releases whatever was holding the queue.
    fn enqueue(&mut self, place: usize, message: Message, card: Option<String>) {
        let queue = &mut self.state.head.queue;
        queue.insert(place, QueuedMessage { message, card, since: 0 });
        queue.iter_mut().for_each(|waiting| waiting.since = self.now);
        match self.state.head.phase {
            Phase::Streaming | Phase::Cart => return,
            Phase::Asking | Phase::Confirming => self.set_calls_aside(),
            Phase::Failed(_) => self.give_up(),
            Phase::Idle => {}
        }
        self.send_next();
    }

    fn give_up(&mut self) {
        // A backend that keeps its own history will never see a message that it did not accept, and one
        // that found it too large would refuse every later request that held it.
        let head = &self.state.head;
        let stays_out = self.state.policy.sends_last_only || head.phase == Phase::Failed(Failure::TooLarge);
        let never_arrived = stays_out && !head.accepted && head.checkpoint == 0;
        let prompt = self.state.edit_prompt();
        if prompt.writes.is_empty() && (prompt.card.is_some() || never_arrived) {
            prompt.send_status = SendStatus::NotSent;
        }
    }

    pub(crate) fn send_next(&mut self) {
        let head = &mut self.state.head;
        head.phase = Phase::Idle;
        if head.queue.first().is_some_and(|next| self.now.saturating_sub(next.since) < STALE_AFTER_MS) {
            let next = head.queue.remove(0);
            self.begin_turn(next.message, next.card);
        }
    }
}
