//! Small helpers that every server-side crate uses.

pub mod clock;
pub mod days;
pub mod metrics;
pub mod money;
pub mod signature;
pub mod text;
pub mod token;
