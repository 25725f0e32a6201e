//! The cart's work: the assistant's calls, the cart card's own changes, and what each reading says of earlier taps.

use aisle_protocol::cart::{self, Cart, DECLINED, Problem, UNCONFIRMED, VariantQuantity};
use aisle_protocol::{Json, Object, Part, ToolCall, ToolState, tools};

use crate::state::is_ours_to_answer;
use crate::{CartJob, Conversation, Effect, Phase, SendStatus, Transition};

impl Conversation {
    /// The next call to either cart tool.
    pub(crate) fn open_cart_call(&self) -> Option<&ToolCall> {
        self.entries.last()?.message.calls().find(|call| tools::is_cart(&call.name) && is_ours_to_answer(call))
    }

    /// What the cart is to do next: the card's change, else the next call, less the writes that have started.
    pub fn cart_job(&self) -> Option<CartJob> {
        let (is_change, mut lines) = match &self.head.change {
            Some(change) => (true, vec![change.clone()]),
            None => {
                let call = self.open_cart_call()?;
                (call.name == tools::CHANGE_CART, cart::requested_lines(&call.name, call.input.as_ref())?)
            }
        };
        let (started, added) = (&self.head.started_writes, &self.entries[self.entries.len().saturating_sub(2)].writes);
        lines.retain(|line| {
            started.iter().all(|write| write.variant_id != line.variant_id)
                && (is_change || !added.contains(&line.variant_id))
        });
        Some(CartJob { is_change, lines, interrupted: started.clone() })
    }

    /// The entry that holds the latest cart card, its part, and its payload.
    pub fn latest_cart_card(&self) -> Option<(usize, &Part, &Json)> {
        self.entries.iter().enumerate().rev().find_map(|(index, entry)| {
            entry.message.parts.iter().rev().find_map(|part| {
                let (name, payload) = part.named()?;
                Some((index, part, payload.filter(|_| tools::is_cart(name))?))
            })
        })
    }

    /// The cart as it was last read.
    pub fn cart(&self) -> Option<Cart> {
        self.head.newer_cart.as_ref().or_else(|| Some(self.latest_cart_card()?.2))?.read().ok()
    }

    /// The quantity that the cart card's controls last asked for, until the cart has answered.
    pub fn pending_quantity(&self, variant_id: &str) -> Option<u32> {
        let waiting = self.head.queue.iter().rev().filter_map(|waiting| waiting.change.as_ref());
        waiting.chain(&self.head.change).find(|change| change.variant_id == variant_id).map(|change| change.quantity)
    }
}

impl Transition<'_> {
    /// Runs `job` if it only reads, or adds the one item that this turn's message asked for.
    pub(crate) fn run_or_confirm(&mut self, job: CartJob) {
        let request = self.state.edit_prompt().message.add_to_cart_request();
        match job.lines.as_slice() {
            [] => self.run_cart_job(job),
            [line]
                if !job.is_change
                    && line.quantity == 1
                    && request.is_some_and(|it| it.variant_id == line.variant_id) =>
            {
                self.run_cart_job(job)
            }
            _ => self.wait_for_shopper(Phase::Confirming),
        }
    }

    pub(crate) fn run_cart_job(&mut self, job: CartJob) {
        let ticket = self.enter(Phase::Cart);
        self.state.head.cart_ticket = ticket;
        self.effects.push(Effect::UseCart { ticket, job });
    }

    /// Starts the job, or what an earlier page left of it.
    pub(crate) fn run_next_cart_job(&mut self) {
        self.run_cart_job(self.state.cart_job().unwrap_or_default());
    }

    pub(crate) fn note_write(&mut self, held: VariantQuantity) {
        if self.state.cart_job().is_some_and(|job| !job.is_change) {
            self.state.edit_prompt().writes.push(held.variant_id.clone());
        }
        self.state.head.started_writes.push(held);
    }

    pub(crate) fn finish_cart_job(&mut self, result: Result<Cart, String>) {
        self.state.head.started_writes.clear();
        match &result {
            Ok(cart) => self.reset_missing_adds(cart),
            Err(error) => self.effects.push(Effect::Error(error.clone())),
        }
        match self.state.head.change.take() {
            Some(change) => self.finish_change(&change, result.ok()),
            None => self.finish_call(result),
        }
    }

    fn finish_change(&mut self, change: &VariantQuantity, cart: Option<Cart>) {
        let unconfirmed = |cart| Cart { problems: vec![Problem::new(&change.variant_id, UNCONFIRMED)], ..cart };
        self.state.head.newer_cart = cart.or_else(|| self.state.cart().map(unconfirmed)).as_ref().map(Json::of);
        self.effects.push(Effect::CartChanged);
        self.send_next();
    }

    fn finish_call(&mut self, result: Result<Cart, String>) {
        let call = self.state.open_cart_call();
        let added = call.filter(|call| call.name == tools::UPDATE_CART);
        let added = added.and_then(|call| cart::requested_lines(&call.name, call.input.as_ref())).unwrap_or_default();
        let prompt = self.state.edit_prompt();
        if let Some(request) = prompt.message.add_to_cart_request()
            && added.iter().any(|line| line.variant_id == request.variant_id)
        {
            let id = &request.variant_id;
            let is_in_cart = result.as_ref().is_ok_and(|cart| cart.line(id).is_some() && !cart.refused(id));
            prompt.send_status = if is_in_cart { SendStatus::Sent } else { SendStatus::NotInCart };
        }
        if result.is_ok() {
            self.state.head.newer_cart = None;
        }
        self.answer_cart_call(result.map(|cart| Json::of(&cart)));
        if self.state.head.stopping { self.end_stopped() } else { self.answer_calls() }
    }

    fn answer_cart_call(&mut self, result: Result<Json, String>) {
        let tool = self.state.open_cart_call().map(|call| call.name.clone());
        self.write_output(&tool.unwrap_or_default(), result);
    }

    pub(crate) fn decide_cart_call(&mut self, call_id: &str, confirmed: bool, prices: &Object) {
        if !self.is_pending(Phase::Confirming, call_id) {
            return;
        }
        // The call was reported while it waited, and its outcome is news.
        let parts = &self.state.edit_reply().message.parts;
        let position = parts.iter().rposition(|part| matches!(part, Part::Tool(call) if call.id == call_id));
        self.state.head.reported = position.unwrap_or(self.state.head.reported);
        if confirmed {
            for (variant_id, price) in prices.members() {
                self.state.edit_prompt().shown_prices.set(variant_id, Some(price.clone()));
            }
            self.run_next_cart_job();
        } else {
            self.answer_cart_call(Err(DECLINED.into()));
            self.answer_calls();
        }
    }

    /// Takes a reading that no job made, unless a job has started since it began.
    pub(crate) fn note_reading(&mut self, cart_ticket: u32, cart: Json) {
        if let Ok(read) = cart.read()
            && cart_ticket == self.state.head.cart_ticket
            && self.state.head.phase != Phase::Cart
        {
            self.reset_missing_adds(&read);
            self.state.head.newer_cart = Some(cart);
        }
    }

    /// Spares the tap of the turn under way until its add has been tried.
    fn reset_missing_adds(&mut self, cart: &Cart) {
        let is_turn_over = self.state.turn_phase() == Phase::Idle;
        let count = self.state.entries.len();
        for index in 0..count {
            let entry = &self.state.entries[index];
            if entry.send_status == SendStatus::Sent
                && (is_turn_over || index + 2 < count || !entry.writes.is_empty())
                && entry.message.add_to_cart_request().is_some_and(|request| cart.line(&request.variant_id).is_none())
            {
                self.state.edit(index).send_status = SendStatus::NotInCart;
            }
        }
    }

    /// For a turn that ends. If its reply never tried the cart, a backend other than Aisle's may have added by itself.
    pub(crate) fn reset_unwritten_add(&mut self, was_stopped: bool) {
        let [.., prompt, reply] = self.state.entries.as_slice() else { return };
        let has_failed = |call: &ToolCall| call.name == tools::UPDATE_CART && call.state == ToolState::OutputError;
        let is_known = was_stopped || self.state.head.backend_is_aisle || reply.message.calls().any(has_failed);
        if prompt.is_unwritten_add() && is_known {
            self.state.edit_prompt().send_status = SendStatus::NotInCart;
        }
    }
}
