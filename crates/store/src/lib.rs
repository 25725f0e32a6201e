//! The database, and all the SQL: one dialect that SQLite and PostgreSQL both run.

mod accounts;
mod agents;
mod attachments;
mod backup;
mod calls;
mod catalog_changes;
mod catalogs;
mod connections;
mod conversations;
mod counters;
mod custom_tools;
mod data_migrations;
mod deliveries;
mod expiry;
mod first_steps;
mod hand_overs;
mod health;
mod imports;
mod insights;
mod jobs;
mod links;
mod members;
mod misses;
mod opening;
mod pages;
mod records;
mod secrets;
mod sites;
mod summaries;
mod take_overs;
mod tool_state;
mod turn_data;
mod turns;
mod vectors;
mod versions;

use std::{path::Path, sync::Arc};

use anyhow::Result;
pub use attachments::{File, Files};
pub use backup::back_up;
pub use calls::CallsOf;
pub use catalog_changes::{NewCatalog, fingerprint};
pub use catalogs::StoredCatalog;
use connections::{Connection, Pool};
pub use conversations::{ConversationOwner, LockedConversation, StoredMessage};
pub use counters::period_left;
pub use custom_tools::StoredTool;
pub use deliveries::Delivery;
pub use first_steps::FirstStep;
pub use health::is_overload;
pub use imports::PausedImport;
pub use insights::{ConversationToCount, Count, Counting, EventFilter, InsightEvent, TopProduct, Total, TotalsBy};
pub use links::{Redeemer, StoredLink};
pub use misses::{Miss, RankedGroup};
pub use pages::{HeldCrawl, PageGeneration};
pub use records::Record;
pub use secrets::SealedSecret;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
pub use summaries::{NewSummary, Places, first_place_at};
pub use take_overs::{LockedTakeOver, TeamMessage};
pub use tool_state::WriteState;
pub use turn_data::TurnData;
pub use turns::{Batch, NewTurn, Turn, TurnState, lines_of};
pub use vectors::{VECTORS_AT_ONCE, VectorSource};

/// One site's rows.
#[derive(Clone)]
pub struct Store {
    readers: Pool,
    /// For SQLite this is one connection, since several would wait for the write lock by sleeping and retrying.
    writers: Pool,
    /// `None` for PostgreSQL.
    sqlite_file: Option<Arc<Path>>,
    site: String,
    unsaved_tokens: insights::UnsavedTokens,
}

/// An enum's variant, as a column holds it.
fn name_of(variant: impl Serialize) -> String {
    json!(variant).as_str().unwrap_or_default().to_owned()
}

fn named<Variant: DeserializeOwned>(name: String) -> Result<Variant> {
    Ok(serde_json::from_value(Value::String(name))?)
}
