//! A site's connection to its shop: the WordPress plugin, and the orders that shoppers ask about.

mod connection;
pub mod orders;
pub mod plugin;

pub use connection::Connection;
