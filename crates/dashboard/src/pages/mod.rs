//! A module for each page. `routes.rs` gives it an address.

pub mod account;
pub mod agents;
pub mod catalog;
pub mod conversations;
pub mod custom_tools;
mod held;
pub mod inbox;
pub mod insights;
pub mod install;
pub mod members;
pub mod misses;
pub mod model;
pub mod overview;
pub mod playground;
pub mod previews;
pub mod settings;
pub mod site_pages;
mod time_zone;
pub mod tools;
