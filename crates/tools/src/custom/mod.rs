//! A merchant's own tools: how they are saved, offered and called.
//!
//! They are called only through the `Toolbox`, like any tool. What leaves a call is scrubbed of secrets, and what the
//! model or a browser gets is filtered to the visible fields.

mod call;
mod cards;
mod choice;
mod confirmation;
pub mod connections;
pub mod customer;
mod fields;
mod kinds;
mod offer;
mod runner;
pub mod saving;
mod schema;
pub mod secrets;
mod services;
pub mod shop_key;
mod state;
mod template;

pub use call::{ActiveTool, CallError, sentence};
pub use kinds::{data_source::generated as generated_data_sources, mcp};
pub(crate) use offer::{offer, offer_one};
pub use schema::input_schema;
pub use services::CustomToolServices;
pub use state::ScriptState;
