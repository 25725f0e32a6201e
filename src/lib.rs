//! Aisle's Leptos components, and the host that runs them on someone else's page.
//!
//! [`chat::Panel`] and [`chat::Transcript`] are the roots. Both read a [`Ui`] from context, which holds
//! all that differs between a storefront, a playground and a transcript.

mod browser;
pub mod cards;
pub mod chat;
mod controls;
mod feed;
pub mod host;
mod icon;
mod link;
mod listing;
mod locale;
mod reactive;
mod slots;
mod tag;
mod ui;

pub use feed::Feed;
pub use locale::{Locale, Value};
pub use ui::{Intent, Settings, Ui};

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0xA151E);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
