//! A stand-in for the page: it plays the shopper, the backend and the cart, and records what leaves.

use std::collections::BTreeMap;

use aisle_conversation::{Action, CartJob, Conversation, Effect, Event, Failure, Phase, Policy, update};
use aisle_protocol::cart::{Cart, CartLine, Problem, VariantQuantity};
use aisle_protocol::questions::Status;
use aisle_protocol::{AddToCartRequest, ChatRequest, Chunk, Json, Message, Money, Object, Part, tools};
use serde_json::json;

pub struct Shop {
    pub chat: Conversation,
    pub requests: Vec<ChatRequest>,
    pub cart_calls: Vec<CartJob>,
    /// The running job's lines that have yet to be written.
    pub unwritten: Vec<VariantQuantity>,
    /// Every write so far, and what the cart holds.
    pub writes: Vec<VariantQuantity>,
    pub held: BTreeMap<String, u32>,
    pub effects: Vec<Effect>,
    pub now: u64,
    serial: u32,
}

impl Shop {
    pub fn new() -> Self {
        let mut chat = Conversation::new("chat".into(), "secret".into());
        chat.policy = Policy { has_cart: true, can_change_cart: true, ..Policy::default() };
        let (requests, cart_calls, unwritten, writes, held, effects) = Default::default();
        Self { chat, requests, cart_calls, unwritten, writes, held, effects, now: 1, serial: 0 }
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        for effect in update(&mut self.chat, event, self.now) {
            match &effect {
                Effect::Post { .. } => self.requests.push(self.chat.request()),
                Effect::UseCart { job, .. } => {
                    self.unwritten = job.lines.clone();
                    self.cart_calls.push(job.clone());
                }
                _ => {}
            }
            self.effects.push(effect);
        }
        self
    }

    pub fn act(&mut self, action: Action) -> &mut Self {
        self.send(Event::Shopper(action))
    }

    pub fn fresh_id(&mut self) -> String {
        self.serial += 1;
        format!("id{}", self.serial)
    }

    pub fn say(&mut self, text: &str) -> &mut Self {
        let message = Message::user(&self.fresh_id(), text);
        self.act(Action::Say(message))
    }

    pub fn add_message(&mut self, variant: &str) -> Message {
        let mut message = Message::user(&self.fresh_id(), &format!("add {variant}"));
        let request = AddToCartRequest { product_id: "p".into(), variant_id: variant.into(), variant_label: None };
        message.parts.push(Part::data(tools::ADD_TO_CART_REQUEST, Json::of(&request)));
        message
    }

    pub fn tap(&mut self, variant: &str) -> &mut Self {
        let message = self.add_message(variant);
        self.act(Action::Tap { card: "card".into(), message, prices: Object::default() })
    }

    /// Presses a control of the cart card.
    pub fn change(&mut self, variant: &str, quantity: u32) -> &mut Self {
        let message = Message::user(&self.fresh_id(), "change");
        self.act(Action::Change { change: VariantQuantity { variant_id: variant.into(), quantity }, message })
    }

    pub fn person_says(&mut self, conversation: &str, number: u32, id: &str) -> &mut Self {
        let metadata = Some(Json::of(&json!({ "person": "Support" })));
        let message = Message { metadata, parts: vec![Part::text("Hello")], ..Message::assistant(id) };
        self.act(Action::TeamSaid { conversation: conversation.into(), number, message })
    }

    pub fn stop(&mut self) -> &mut Self {
        self.act(Action::Stop { turn: self.chat.turn() })
    }

    pub fn pending_id(&self) -> String {
        self.chat.pending_call().map(|call| call.id.clone()).unwrap_or_default()
    }

    pub fn settle(&mut self, status: Status) -> &mut Self {
        self.act(Action::Settle { call_id: self.pending_id(), outcome: status.into() })
    }

    pub fn decide(&mut self, confirmed: bool) -> &mut Self {
        self.act(Action::Decide { call_id: self.pending_id(), confirmed, prices: Object::default() })
    }

    pub fn accept(&mut self) -> &mut Self {
        self.send(Event::Accepted { ticket: self.chat.head.ticket, by_aisle: false })
    }

    pub fn chunk(&mut self, chunk: Chunk) -> &mut Self {
        self.send(Event::Chunk { ticket: self.chat.head.ticket, chunk })
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.chunk(Chunk::text_start("t")).chunk(Chunk::text_delta("t", text))
    }

    pub fn call(&mut self, tool: &str, input: serde_json::Value) -> &mut Self {
        let id = self.fresh_id();
        self.chunk(Chunk::tool_input(&id, tool, Json::of(&input)))
    }

    pub fn ask(&mut self) -> &mut Self {
        self.call(tools::CLARIFYING_QUESTIONS, json!({ "questions": [{ "text": "Size?", "options": ["S", "M"] }] }))
    }

    pub fn call_cart(&mut self, variant: &str, quantity: u32) -> &mut Self {
        self.call(tools::UPDATE_CART, json!({ "lines": [{ "variant_id": variant, "quantity": quantity }] }))
    }

    pub fn call_change(&mut self, variant: &str, quantity: u32) -> &mut Self {
        self.call(tools::CHANGE_CART, json!({ "lines": [{ "variant_id": variant, "quantity": quantity }] }))
    }

    pub fn finish(&mut self) -> &mut Self {
        self.chunk(Chunk::new("finish")).send_closed(None)
    }

    pub fn fail(&mut self) -> &mut Self {
        self.send_closed(Some(Failure::Connection))
    }

    fn send_closed(&mut self, failure: Option<Failure>) -> &mut Self {
        self.send(Event::Closed { ticket: self.chat.head.ticket, failure })
    }

    /// Sends the running job's writes, of which the cart turns down `refused`.
    pub fn cart_writes(&mut self, refused: Option<&str>) -> &mut Self {
        if self.chat.head.phase != Phase::Cart {
            return self;
        }
        for line in std::mem::take(&mut self.unwritten) {
            let quantity = self.held.get(&line.variant_id).copied().unwrap_or(0);
            self.send(Event::CartWriting {
                ticket: self.chat.head.ticket,
                held: VariantQuantity { quantity, ..line.clone() },
            });
            if refused != Some(&line.variant_id) {
                let kept = if self.cart_calls.last().unwrap().is_change { 0 } else { quantity };
                self.held.insert(line.variant_id.clone(), kept + line.quantity);
                self.held.retain(|_, quantity| *quantity > 0);
            }
            self.writes.push(line);
        }
        self
    }

    pub fn cart(&self) -> Cart {
        let price = Money { amount: 0, currency: "USD".into() };
        let line = |(id, quantity): (&String, &u32)| CartLine {
            variant_id: id.clone(),
            title: id.clone(),
            quantity: *quantity,
            price: price.clone(),
            image: None,
            on_backorder: None,
        };
        Cart { lines: self.held.iter().map(line).collect(), total: price, checkout_url: None, problems: Vec::new() }
    }

    pub fn cart_answers(&mut self, refused: Option<&str>) -> &mut Self {
        let problems = refused.iter().map(|variant| Problem::new(variant, "Sold out")).collect();
        let cart = Cart { problems, ..self.cart_writes(refused).cart() };
        self.send(Event::CartAnswered { ticket: self.chat.head.ticket, result: Ok(cart) })
    }

    pub fn cart_throws(&mut self) -> &mut Self {
        self.send(Event::CartAnswered { ticket: self.chat.head.ticket, result: Err("thrown".into()) })
    }

    /// A reading outside any job.
    pub fn cart_seen(&mut self) -> &mut Self {
        self.act(Action::CartSeen { cart_ticket: self.chat.head.cart_ticket, cart: Json::of(&self.cart()) })
    }

    /// A whole turn that adds one of `variant`.
    pub fn add(&mut self, variant: &str) -> &mut Self {
        self.tap(variant).call_cart(variant, 1).finish().cart_answers(None).finish()
    }

    /// Goes through the stored form, as a move to another page does.
    pub fn reload(&mut self) -> &mut Self {
        let (head, entries) = (Json::of(&self.chat.head), Json::of(self.chat.entries()));
        let policy = self.chat.policy;
        self.chat = Conversation::default();
        self.chat.policy = policy;
        self.chat.restore(head.read().unwrap(), 0, entries.read().unwrap());
        self.send(Event::TookOver)
    }

    /// Each request's new user text, or "…" for a follow-up.
    pub fn sent(&self) -> Vec<String> {
        let describe = |request: &ChatRequest| match request.message_id {
            Some(_) => "…".to_owned(),
            None => request.messages.last().unwrap().text(),
        };
        self.requests.iter().map(describe).collect()
    }

    /// The result of each call in the latest request.
    pub fn results(&self) -> Vec<String> {
        let calls = self.requests.last().unwrap().messages.iter().flat_map(Message::calls);
        let describe = |call: &aisle_protocol::ToolCall| match (&call.output, &call.error) {
            (Some(output), _) => output.as_str().to_owned(),
            (_, Some(error)) => error.clone(),
            _ => Json::of(&call.state).as_str().to_owned(),
        };
        calls.map(describe).collect()
    }

    pub fn written(&self) -> Vec<(&str, u32)> {
        self.writes.iter().map(|line| (line.variant_id.as_str(), line.quantity)).collect()
    }

    pub fn is_added(&self, variant: &str) -> bool {
        self.chat.is_added("card", variant)
    }
}
