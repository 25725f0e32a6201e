//! Random interleavings of everything that can happen, watched by an observer that keeps its own books.

use std::collections::{HashMap, HashSet, VecDeque};

use aisle_conversation::{Action, CartJob, Effect, Event, Failure, Phase, SendStatus};
use aisle_protocol::cart::VariantQuantity;
use aisle_protocol::questions::Status;
use aisle_protocol::{ChatRequest, Chunk, Message, Object, ToolState};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::shop::Shop;

const VARIANTS: [&str; 4] = ["a", "b", "c", "d"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    Tap(usize),
    Withdraw(usize),
    Type,
    Text,
    Ask,
    CallCart(usize, u32),
    CallRequestedCart,
    CallChange(usize, u32),
    Change(usize, u32),
    CartWrites,
    CartSeen,
    RemoveElsewhere(usize),
    CallUnknown,
    HalfCall,
    Finish,
    Error,
    Cut,
    Abort,
    LateChunk,
    Stop,
    Retry,
    CartAnswers(bool),
    CartThrows,
    Settle(Status),
    Decide(bool),
    Reset,
    Reload,
    PersonWrites,
    /// A tab brings the feed, from this many messages before its end.
    FeedBrings(usize),
    FeedOfEarlierConversation,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    use Move::*;
    let status = prop::sample::select(&[Status::Answered, Status::Skipped, Status::Closed]);
    let plain = [Type, Text, Ask, Ask, CallUnknown, HalfCall, Error, Cut, Abort, LateChunk, Stop, Retry, Retry, Reload];
    let one = prop_oneof![
        8 => (0..12usize).prop_map(Tap),
        2 => (0..3usize).prop_map(Withdraw),
        20 => prop::sample::select(plain.to_vec()),
        2 => (0..4usize, 0..3u32).prop_map(|(variant, quantity)| CallCart(variant, quantity)),
        2 => (0..4usize, 0..3u32).prop_map(|(variant, quantity)| CallChange(variant, quantity)),
        5 => (0..2usize, 0..3u32).prop_map(|(variant, quantity)| Change(variant, quantity)),
        1 => (0..4usize).prop_map(RemoveElsewhere),
        4 => prop::sample::select(vec![CartWrites, CartWrites, CartSeen, Reload]),
        6 => Just(CallRequestedCart),
        4 => Just(PersonWrites),
        4 => (0..4usize).prop_map(FeedBrings),
        1 => Just(FeedOfEarlierConversation),
        12 => Just(Finish),
        6 => any::<bool>().prop_map(CartAnswers),
        4 => status.prop_map(Settle),
        2 => any::<bool>().prop_map(Decide),
        1 => prop::sample::select(vec![CartThrows, Reset]),
    ];
    prop::collection::vec(one, 0..80)
}

#[derive(Default)]
struct Observer {
    /// Messages taken and not yet sent or withdrawn, in the order in which they must leave.
    owed: VecDeque<String>,
    /// Those of them that are changes from the cart card.
    changes: HashMap<String, VariantQuantity>,
    /// The running job's lines that have yet to be written.
    due: Vec<VariantQuantity>,
    current: Option<Message>,
    last_request: Option<ChatRequest>,
    written: HashSet<(String, String)>,
    /// The buttons that read "Added", and the message that each sent.
    tapped: HashMap<usize, String>,
    /// The calls that the backend has made and no request has answered since.
    unanswered: HashSet<String>,
    request_is_open: bool,
    request_is_accepted: bool,
    cart_is_running: bool,
    is_held: bool,
    reply_asks: bool,
    /// The ids of what a person has written, and how many of those the feed has brought.
    person_wrote: Vec<String>,
    person_heard: usize,
    announced: Vec<String>,
    retries_unasked: bool,
}

impl Observer {
    fn play(&mut self, shop: &mut Shop, played: Move) {
        use Move::*;
        let from_backend = matches!(
            played,
            Text | Ask
                | CallCart(..)
                | CallChange(..)
                | CallRequestedCart
                | CallUnknown
                | HalfCall
                | Finish
                | Error
                | Abort
        );
        if from_backend && !self.request_is_open {
            return;
        }
        if from_backend && !std::mem::replace(&mut self.request_is_accepted, true) {
            shop.accept();
            self.reply_asks = false;
        }
        let was_busy = self.request_is_open || self.cart_is_running;
        shop.effects.clear();
        self.perform(shop, played, was_busy);
        for effect in shop.effects.clone() {
            self.observe(shop, played, &effect);
        }
        self.is_held |= matches!(played, Error | Cut) && was_busy && !self.cart_is_running;
        let waiting: Vec<_> = shop.chat.head.queue.iter().map(|waiting| &waiting.message.id).collect();
        assert_eq!(waiting, Vec::from_iter(&self.owed), "a message was lost or doubled");
        assert_eq!(shop.chat.is_busy(), self.request_is_open || self.cart_is_running);
        self.check_persons_messages(shop);
        assert!(shop.chat.head.phase != Phase::Idle || self.owed.is_empty(), "the queue is stuck");
    }

    /// Each shows once and in order. It waits only for a turn that runs or can be retried.
    fn check_persons_messages(&self, shop: &Shop) {
        let of_person =
            shop.chat.entries().iter().map(|entry| &entry.message).filter(|message| message.metadata.is_some());
        let shown = Vec::from_iter(of_person.map(|message| message.id.clone()));
        assert!(self.person_wrote[..self.person_heard].starts_with(&shown), "a person's message is out of order");
        assert_eq!(shown, self.announced, "a person's message was announced wrongly");
        let may_wait = shop.chat.is_busy() || matches!(shop.chat.head.phase, Phase::Failed(_));
        assert!(may_wait || shown.len() == self.person_heard, "a person's message is stuck");
    }

    fn bring_feed(&mut self, shop: &mut Shop, repeated: usize) {
        let has_news = self.person_heard < self.person_wrote.len();
        self.is_held &= !has_news;
        self.retries_unasked = has_news && shop.chat.head.phase == Phase::Failed(Failure::Connection);
        for at in self.person_heard.saturating_sub(repeated)..self.person_wrote.len() {
            shop.person_says(&shop.chat.head.id.clone(), at as u32 + 1, &self.person_wrote[at]);
        }
        self.person_heard = self.person_wrote.len();
    }

    fn perform(&mut self, shop: &mut Shop, played: Move, was_busy: bool) {
        let ticket = shop.chat.head.ticket;
        match played {
            Move::Tap(button) => {
                let (card, variant) = (format!("card{}", button / 4), VARIANTS[button % 4]);
                let message = shop.add_message(variant);
                assert_eq!(shop.chat.is_added(&card, variant), self.is_spent(shop, button), "a button is wrong");
                if !self.is_spent(shop, button) {
                    self.tapped.insert(button, message.id.clone());
                    self.owed.push_back(message.id.clone());
                    self.is_held &= was_busy;
                }
                let is_added = shop
                    .act(Action::Tap { card: card.clone(), message, prices: Object::default() })
                    .chat
                    .is_added(&card, variant);
                assert!(is_added);
            }
            Move::Type => {
                let message = Message::user(&shop.fresh_id(), "typed");
                self.owed.insert(if was_busy { self.owed.len() } else { 0 }, message.id.clone());
                self.is_held &= was_busy;
                shop.act(Action::Say(message));
            }
            Move::Change(variant, quantity) if !shop.chat.entries().is_empty() => {
                let change = VariantQuantity { variant_id: VARIANTS[variant].into(), quantity };
                let message = Message::user(&shop.fresh_id(), "change");
                self.owed
                    .pop_back_if(|last| self.changes.get(last).is_some_and(|it| it.variant_id == change.variant_id));
                self.owed.push_back(message.id.clone());
                self.changes.insert(message.id.clone(), change.clone());
                self.is_held &= was_busy;
                shop.act(Action::Change { change, message });
            }
            Move::Change(..) => {}
            Move::PersonWrites => self.person_wrote.push(shop.fresh_id()),
            Move::FeedBrings(repeated) => self.bring_feed(shop, repeated),
            Move::FeedOfEarlierConversation => _ = shop.person_says("earlier", 99, "stray"),
            Move::CallChange(variant, quantity) => _ = shop.call_change(VARIANTS[variant], quantity),
            Move::CartWrites => self.write(shop, None),
            Move::RemoveElsewhere(variant) => _ = shop.held.remove(VARIANTS[variant]),
            Move::CartSeen => {
                if shop.cart_seen().chat.head.phase == Phase::Idle {
                    let mut added = shop.chat.added().into_iter();
                    assert!(added.all(|(_, variant)| shop.held.contains_key(&variant)), "\"Added\" is not in the cart");
                }
            }
            Move::Withdraw(place) => drop(self.owed.remove(place).map(|id| shop.act(Action::Withdraw(id)))),
            Move::Text => _ = shop.text("words"),
            Move::Ask => {
                self.reply_asks = true;
                shop.ask();
            }
            Move::CallCart(variant, quantity) => _ = shop.call_cart(VARIANTS[variant], quantity),
            Move::CallRequestedCart => drop(self.requested().map(|variant| shop.call_cart(&variant, 1))),
            Move::CallUnknown => _ = shop.call("mystery", json!({})),
            Move::HalfCall => {
                let id = shop.fresh_id();
                shop.chunk(Chunk::tool_start(&id, "search"));
            }
            Move::Finish => {
                // A person's message sets the questions aside.
                let has_person_spoken = self.announced.len() < self.person_heard;
                (self.request_is_open, self.is_held) = (false, self.reply_asks && !has_person_spoken);
                let calls = shop.chat.messages().flat_map(Message::calls);
                let waits = calls.filter(|call| call.state == ToolState::InputAvailable);
                self.unanswered = waits.map(|call| call.id.clone()).collect();
                shop.finish();
            }
            Move::Error => _ = shop.chunk(Chunk::error("boom")),
            Move::Cut => {
                self.request_is_open = false;
                shop.send(Event::Closed { ticket, failure: Some(Failure::Connection) });
            }
            Move::Abort => _ = shop.chunk(Chunk::new("abort")),
            Move::LateChunk => {
                let before = shop.chat.entries().to_vec();
                shop.send(Event::Chunk { ticket: ticket.wrapping_sub(1), chunk: Chunk::text_delta("t", "late") });
                assert_eq!(shop.chat.entries(), before);
            }
            Move::Stop => {
                self.is_held &= !was_busy;
                shop.stop();
            }
            Move::Retry => {
                self.is_held &= !matches!(shop.chat.head.phase, Phase::Failed(_));
                shop.act(Action::Retry);
            }
            Move::CartAnswers(refuses) => {
                let refused = self.requested().filter(|_| refuses);
                self.write(shop, refused.as_deref());
                self.cart_is_running = false;
                shop.cart_answers(refused.as_deref());
            }
            Move::CartThrows => {
                self.cart_is_running = false;
                shop.cart_throws();
            }
            Move::Settle(status) => {
                self.is_held &= shop.chat.head.phase != Phase::Asking;
                shop.settle(status);
            }
            Move::Decide(confirmed) => _ = shop.decide(confirmed),
            Move::Reset => {
                self.owed.clear();
                self.unanswered.clear();
                (self.person_wrote, self.person_heard, self.announced) = Default::default();
                (self.cart_is_running, self.is_held) = (false, false);
                let id = shop.fresh_id();
                shop.act(Action::Reset { id, key: "key".into() });
            }
            Move::Reload => {
                (self.request_is_open, self.cart_is_running) = (false, false);
                shop.reload();
            }
        }
    }

    fn write(&mut self, shop: &mut Shop, refused: Option<&str>) {
        if self.cart_is_running {
            let is_add = !shop.cart_calls.last().unwrap().is_change;
            for line in std::mem::take(&mut self.due).into_iter().filter(|_| is_add) {
                let write = (self.current.as_ref().unwrap().id.clone(), line.variant_id);
                assert!(self.written.insert(write), "one request wrote twice");
            }
            shop.cart_writes(refused);
        }
    }

    fn is_spent(&self, shop: &Shop, button: usize) -> bool {
        let Some(id) = self.tapped.get(&button) else { return false };
        let has_failed_unwritten = matches!(shop.chat.head.phase, Phase::Failed(_))
            && self.current.as_ref().is_some_and(|message| message.id == *id)
            && self.written.iter().all(|(message, _)| message != id);
        let is_sent =
            shop.chat.entries().iter().any(|entry| entry.message.id == *id && entry.send_status == SendStatus::Sent);
        self.owed.contains(id) || (is_sent && !has_failed_unwritten)
    }

    fn requested(&self) -> Option<String> {
        Some(self.current.as_ref()?.add_to_cart_request()?.variant_id)
    }

    fn observe(&mut self, shop: &Shop, played: Move, effect: &Effect) {
        if matches!(effect, Effect::Post { .. } | Effect::Resume { .. } | Effect::UseCart { .. }) {
            assert!(!self.request_is_open && !self.cart_is_running, "two things at once");
        }
        match effect {
            Effect::Disconnect => self.request_is_open = false,
            Effect::Resume { .. } => (self.request_is_open, self.request_is_accepted) = (true, false),
            Effect::Post { .. } => {
                assert!(!self.is_held, "a request left over open questions or a failure");
                (self.request_is_open, self.request_is_accepted) = (true, false);
                self.observe_request(shop.requests.last().unwrap(), played);
            }
            Effect::Replied { entry, .. } => {
                let message = &shop.chat.entries()[*entry].message;
                self.announced.extend(message.person().map(|_| message.id.clone()));
            }
            Effect::UseCart { job, .. } => self.observe_job(shop, job, played),
            _ => {}
        }
    }

    fn observe_job(&mut self, shop: &Shop, job: &CartJob, played: Move) {
        self.cart_is_running = true;
        if played == Move::Reload {
            return assert_eq!(job.lines, self.due, "a reload lost or repeated a write");
        }
        self.due = job.lines.clone();
        if shop.chat.head.change.is_some() {
            assert!(!self.is_held, "a change went over open questions or a failure");
            let next = self.owed.pop_front().and_then(|id| self.changes.remove(&id));
            assert_eq!((job.is_change, &job.lines), (true, &Vec::from_iter(next)), "a change is out of order");
            return;
        }
        for line in &job.lines {
            let was_requested =
                !job.is_change && line.quantity == 1 && self.requested().as_ref() == Some(&line.variant_id);
            assert!(was_requested || played == Move::Decide(true), "the assistant changed the cart alone");
        }
    }

    fn observe_request(&mut self, request: &ChatRequest, played: Move) {
        assert!(request.messages.iter().flat_map(Message::calls).all(|call| !call.is_open()), "an unanswered call");
        for call in request.messages.iter().flat_map(Message::calls) {
            self.unanswered.remove(&call.id);
        }
        assert!(self.unanswered.is_empty(), "a call's answer was left out");
        if played == Move::Retry || std::mem::take(&mut self.retries_unasked) {
            assert_eq!(Some(request), self.last_request.as_ref(), "a retry differs from the failed request");
        } else if request.message_id.is_none() {
            self.current = request.messages.last().cloned();
            assert_eq!(self.current.as_ref().map(|message| message.id.clone()), self.owed.pop_front(), "out of order");
        }
        self.last_request = Some(request.clone());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4_000,
        rng_seed: RngSeed::Fixed(0xA151E),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_queue_keeps_its_promises_under_any_interleaving(moves in moves(), sends_last_only: bool) {
        let (mut shop, mut observer) = (Shop::new(), Observer::default());
        shop.chat.policy.sends_last_only = sends_last_only;
        for played in moves {
            observer.play(&mut shop, played);
        }
    }
}
