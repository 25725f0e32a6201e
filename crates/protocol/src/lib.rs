//! What travels between the widget and a backend: messages, cards, and the streams that carry them.
//!
//! The model is the AI SDK's UI message. All but `agui` is compiled into the widget, so it avoids
//! serde's `flatten`, `tag` and `untagged` when reading, and `serde_json::Value` altogether.

#[cfg(feature = "ag-ui")]
pub mod agui;
pub mod cards;
pub mod cart;
mod chunk;
mod json;
mod message;
mod product;
pub mod questions;
mod reply;
mod request;
pub mod sse;
pub mod tools;

pub use chunk::{Chunk, Ending};
pub use json::{Invalid, Json, Object};
pub use message::{Data, Message, Part, Prose, Role, ToolCall, ToolState};
pub use product::{Availability, Media, Money, Offer, OptionValue, Product, Rating, Variant};
pub use reply::Reply;
pub use request::{AddToCartRequest, ChatRequest, Metadata, Page};

/// The longest message that a shopper can send, in UTF-16 code units as a text box counts them.
pub const MAX_MESSAGE_LENGTH: usize = 8_000;
