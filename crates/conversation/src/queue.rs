//! Which user message leaves next, and when.

use aisle_protocol::cart::VariantQuantity;
use aisle_protocol::{Message, Object};

use crate::state::STALE_AFTER_MS;
use crate::{Effect, Failure, HistoryEntry, Phase, QueuedMessage, SendStatus, Transition};

impl Transition<'_> {
    /// A typed message goes before the waiting ones, unless a reply is under way.
    pub(crate) fn say(&mut self, message: Message) {
        let place = if self.state.is_busy() { self.state.head.queue.len() } else { 0 };
        self.enqueue(place, QueuedMessage::new(message));
    }

    pub(crate) fn tap(&mut self, card: String, message: Message, prices: Object) {
        if message.add_to_cart_request().is_some_and(|request| !self.state.is_added(&card, &request.variant_id)) {
            self.effects.push(Effect::Tapped(message.clone()));
            let tap = QueuedMessage { card: Some(card), shown_prices: prices, ..QueuedMessage::new(message) };
            self.enqueue(self.state.head.queue.len(), tap);
        }
    }

    /// Replaces a change of the same line that waits just before it.
    pub(crate) fn change(&mut self, change: VariantQuantity, message: Message) {
        if self.state.entries.is_empty() || !self.state.policy.can_change_cart {
            return;
        }
        let queue = &mut self.state.head.queue;
        queue.pop_if(|last| last.change.as_ref().is_some_and(|earlier| earlier.variant_id == change.variant_id));
        self.enqueue(
            self.state.head.queue.len(),
            QueuedMessage { change: Some(change), ..QueuedMessage::new(message) },
        );
    }

    /// The shopper acted, which releases whatever was holding the queue.
    fn enqueue(&mut self, place: usize, waiting: QueuedMessage) {
        let queue = &mut self.state.head.queue;
        queue.insert(place, waiting);
        queue.iter_mut().for_each(|waiting| waiting.since = self.now);
        self.send_next_unless_busy();
    }

    /// Moves on from open questions, a confirmation or a failure.
    pub(crate) fn send_next_unless_busy(&mut self) {
        match self.state.head.phase {
            Phase::Streaming | Phase::Cart => return,
            Phase::Asking | Phase::Confirming => {
                self.set_calls_aside();
                self.reset_unwritten_add(false);
            }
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
        self.show_team_messages();
        let head = &mut self.state.head;
        head.phase = Phase::Idle;
        if head.queue.first().is_some_and(|next| self.now.saturating_sub(next.since) < STALE_AFTER_MS) {
            let next = head.queue.remove(0);
            head.change = next.change;
            if head.change.is_some() {
                return self.run_next_cart_job();
            }
            self.begin_turn(HistoryEntry {
                shown_prices: next.shown_prices,
                ..HistoryEntry::new(next.message, next.card)
            });
        }
    }
}
