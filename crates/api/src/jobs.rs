//! Work that takes a while. A site runs one job of each kind at a time.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum JobKind {
    Import,
    Crawl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum JobState {
    Running,
    Done,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Job {
    pub kind: JobKind,
    pub state: JobState,
    pub done: u64,
    /// Absent while it is unknown.
    pub total: Option<u64>,
    pub started_at: i64,
    /// Why it failed.
    pub error: Option<String>,
    /// What it has to tell once it is done, which depends on its kind.
    pub report: Option<serde_json::Value>,
}

impl Job {
    /// The error of a job that a member stopped.
    pub const STOPPED: &str = "it was stopped. Nothing was changed";
}
