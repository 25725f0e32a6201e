//! The types of the admin API, and the rules for their fields. The server and the dashboard share both.
//!
//! Times are milliseconds since 1970.

pub mod access;
pub mod accounts;
pub mod agents;
pub mod answers;
pub mod calls;
pub mod catalog;
pub mod catalog_files;
pub mod checks;
pub mod connections;
pub mod conversations;
pub mod crawler_signature;
pub mod custom_tools;
pub mod holds;
pub mod inbox;
pub mod insights;
pub mod install;
pub mod jobs;
pub mod mail;
pub mod merge;
pub mod misses;
pub mod models;
pub mod notices;
pub mod pages;
pub mod previews;
mod problem;
pub mod search;
pub mod secrets;
pub mod shops;
pub mod sites;
pub mod web;

pub use problem::{Check, Problem, at_most, identifier, line, paragraphs, within};
use serde::{Serialize, de::DeserializeOwned};

/// A site's settings of one kind, saved as a whole. Until then the default holds.
pub trait Setting: Check + Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// The last segment of `/api/sites/{site}/settings/…`, and its name in the database.
    const NAME: &str;
}
