//! What the assistant could not answer, and the means to mend it.
//!
//! Misses are read from stored replies and grouped in the background, so they add no work to a reply.

mod answers;
pub mod checks;
mod grouping;
pub mod mending;
mod ranking;
mod recording;

pub use answers::Answers;
pub use grouping::group_some;
pub use ranking::rank;
pub use recording::{record, record_rating};
