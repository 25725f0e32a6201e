use aisle_protocol::cart::{Cart, VariantQuantity};
use aisle_protocol::questions::Outcome;
use aisle_protocol::{Chunk, Json, Message, Object};
use serde::{Deserialize, Serialize};

use crate::Failure;

/// Requests and cart calls carry a ticket, which their answers bring back.
#[derive(Clone, Debug)]
pub enum Event {
    Shopper(Action),
    /// This page is now in charge of a conversation that another page, or an earlier one, was running.
    TookOver,
    /// The backend answered with a stream.
    Accepted {
        ticket: u32,
        by_aisle: bool,
    },
    Chunk {
        ticket: u32,
        chunk: Chunk,
    },
    /// The response is over. `failure` says why if it ended without its closing event.
    Closed {
        ticket: u32,
        failure: Option<Failure>,
    },
    /// A write is about to be sent. `held` is what the cart has of its variant until then.
    CartWriting {
        ticket: u32,
        held: VariantQuantity,
    },
    CartAnswered {
        ticket: u32,
        result: Result<Cart, String>,
    },
}

/// What a shopper or the page asks for. It can be passed to the tab that runs the turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Action {
    Say(Message),
    /// "Add to cart". `card` tells this card from others with the same product.
    Tap {
        card: String,
        message: Message,
        /// The price that the card showed, by variant id.
        #[serde(default)]
        prices: Object,
    },
    /// A control of the cart card. `message` stands for it while it waits, and is never sent.
    Change {
        change: VariantQuantity,
        message: Message,
    },
    /// The cart was read outside any job, at a time when the head had this `cart_ticket`.
    CartSeen {
        cart_ticket: u32,
        cart: Json,
    },
    /// Keeps what a picker or an open form shows.
    Choose {
        control: String,
        choice: Json,
    },
    /// Takes back the waiting message with this id.
    Withdraw(String),
    Settle {
        call_id: String,
        outcome: Outcome,
    },
    /// Confirms or declines a cart change that the shopper had not asked for.
    Decide {
        call_id: String,
        confirmed: bool,
        /// The prices that the confirmation showed, by variant id.
        #[serde(default)]
        prices: Object,
    },
    /// Names its turn, so that a second Stop from another tab spares the next one.
    Stop {
        turn: u32,
    },
    Retry,
    Reset {
        id: String,
        key: String,
    },
    Load(Vec<Message>),
    /// A person's message from the feed. Any tab may bring it, any number of times, but each brings them in order.
    TeamSaid {
        conversation: String,
        number: u32,
        message: Message,
    },
    /// The feed has ended. It names the hand-over that it was opened for, so that a later one stands.
    TeamLeft {
        hand_over: u32,
    },
}

/// Writes to make, and then a reading of the cart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CartJob {
    /// The quantities are those to end with, and not those to add.
    pub is_change: bool,
    pub lines: Vec<VariantQuantity>,
    /// Writes that an earlier page started and that may still arrive, each with the quantity held before it.
    pub interrupted: Vec<VariantQuantity>,
}

/// To be carried out in order, after the state has been stored.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Posts [`crate::Conversation::request`].
    Post { ticket: u32 },
    /// Asks the backend to replay the reply under way.
    Resume { ticket: u32 },
    /// Drops the connection.
    Disconnect,
    /// Tells an Aisle server to stop writing.
    StopBackend { id: String, key: String },
    /// Tells an Aisle server that this key opens the conversation no longer.
    EndOnBackend { id: String, key: String },
    /// Each write is to be announced by [`Event::CartWriting`] first.
    UseCart { ticket: u32, job: CartJob },
    /// The cart has answered a change from the cart card.
    CartChanged,
    /// A user message left for the first time.
    Sent { entry: usize },
    /// A tap was taken.
    Tapped(Message),
    /// The assistant is done for now. Parts before `first_part` were reported earlier.
    Replied { entry: usize, first_part: usize, ended: ReplyEnd },
    /// For the integrator, never the shopper.
    Error(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplyEnd {
    Finished,
    /// On questions or a cart change to confirm.
    Waiting,
    Stopped,
}
