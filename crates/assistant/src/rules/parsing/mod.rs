//! Reads a shopper's message: what they want done, with which products, and within what limits.

mod budget;
mod intent;
mod options;
mod policy;
mod reference;
mod wish;
mod words;

pub use intent::{Intent, Remark};
pub use options::{UNITS, merge_options};
pub use policy::{Policy, StreamPiece};
pub use reference::{Reference, Referent};
pub use wish::ProductRequest;
pub use words::{Words, number};
