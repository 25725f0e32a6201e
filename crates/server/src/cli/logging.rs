//! The log, which goes to standard error.

use std::io;

use clap::{Args, ValueEnum};
use tracing::{Level, level_filters::LevelFilter};
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

#[derive(Args)]
#[group(id = "logging")]
pub struct Flags {
    /// The log's format
    #[arg(long, global = true, value_name = "FORMAT", env = "AISLE_LOG", default_value = "text")]
    log: Format,
    /// error, warn, info, or debug, which adds a line for each request
    #[arg(long, global = true, value_name = "LEVEL", env = "AISLE_LOG_LEVEL", default_value = "info")]
    log_level: Level,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Flags {
    /// Of our libraries, only errors are logged: their other lines can hold requests and keys.
    pub fn start(self) {
        let lines = fmt::layer().with_writer(io::stderr);
        let lines = match self.log {
            Format::Text => lines.boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        // These two libraries log what an MCP server or a model's provider sent, which can hold a secret.
        let levels = Targets::new()
            .with_default(Level::ERROR)
            .with_targets([("rmcp", LevelFilter::OFF), ("genai", LevelFilter::OFF)]);
        // A target is a prefix, so this one covers each of our crates.
        tracing_subscriber::registry().with(lines).with(levels.with_target("aisle", self.log_level)).init();
    }
}
