//! The tools that an assistant calls, by name and with JSON, as a language model does.
//!
//! An assistant passes ids and its own words. Prices, photos and links come from the catalog here, so it cannot
//! invent them.

pub mod answers;
pub mod built_in;
mod call_log;
mod context;
pub mod custom;
mod halt;
mod hand_over;
pub mod lexicon;
mod offer;
pub mod orders;
mod phrases;
mod queued;
mod reply_check;
pub mod server_calls;
pub mod site_model;
mod tool;
mod toolbox;
pub mod web;

pub use context::{Customer, TurnContext, TurnSetup};
pub use halt::Halt;
pub use hand_over::{closing_message, contact_link};
pub use offer::{ToolResources, offer, offer_one};
pub use queued::QueuedPart;
pub use reply_check::ReplyCheck;
pub use tool::{CallLimit, MAX_RESULT_LENGTH, Outcome, Tool, ToolResult, schema_of};
pub use toolbox::Toolbox;
