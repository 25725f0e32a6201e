//! Sets up, builds and tests Aisle. A library, so that the server's build script can build its assets.

pub mod browser;
pub mod checks;
pub mod dashboard;
mod engines;
pub mod examples;
pub mod fuzz;
mod layers;
pub mod package;
mod php;
mod postgres;
pub mod server;
mod shell;
pub mod size;
mod tools;
pub mod widget;

use std::path::Path;

/// Errors here are only ever printed, so they are plain messages.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The repository's top folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask lives in crates/xtask")
}
