//! Aisle's companion server: the chat endpoint, the admin API, imports and crawls, and a demo shop.

pub mod accounts;
mod app;
pub mod body_memory;
pub mod chat;
pub mod chores;
pub mod conversations;
pub mod demo;
pub mod http;
pub mod install;
pub mod jobs;
pub mod mending;
mod options;
pub mod search_model;
mod site;

pub use app::App;
pub use options::Options;
pub use site::Site;
