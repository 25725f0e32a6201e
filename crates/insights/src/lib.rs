//! What the chat sells: events read from conversations, the orders that shops report, and the figures of both.

mod events;
pub mod export;
mod orders;
mod range;
mod report;
mod sample;

use aisle_store::Store;
pub use orders::{Order, OrderLine, reported::read as read_order, shopify};
pub use range::DayRange;

/// One site's figures.
#[derive(Clone, Copy)]
pub struct Insights<'a> {
    store: &'a Store,
}

impl<'a> Insights<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store }
    }
}
