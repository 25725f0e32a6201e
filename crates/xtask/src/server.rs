//! Builds and runs the `aisle` binary.

use std::fs;
use std::{env, path::PathBuf, process::Command};

use crate::{
    Result, root,
    shell::{self, Run, step},
};

/// Builds the server around whatever `dist/` holds.
pub fn build() -> Result {
    step("Build the server", || cargo("build").arg("--release").run())
}

/// Optimises only the crates that search spends its time in, and reads the widget and the dashboard from disk.
pub fn build_for_demo() -> Result {
    step("Build the server", || cargo("build").run())
}

/// Runs the demo's `aisle serve` in the caller's folder, so that relative paths among the flags mean what they say.
pub fn serve(flags: &[&str]) -> Result {
    let mut serve = Command::new(binary("debug"));
    serve.arg("serve").args(flags);
    // Become the server, so that a signal meant for it reaches it.
    #[cfg(unix)]
    return Err(format!("cannot start the server: {}", std::os::unix::process::CommandExt::exec(&mut serve)).into());
    #[cfg(not(unix))]
    serve.run()
}

/// The folders in `crates/` that only the server is built from.
pub(crate) fn crates() -> Vec<String> {
    let manifest = fs::read_to_string(root().join("crates/server/Cargo.toml")).unwrap_or_default();
    let ours = manifest.lines().filter_map(|line| line.strip_prefix("aisle-")?.split(['.', ' ']).next());
    ours.filter(|name| !["api", "protocol"].contains(name)).chain(["server"]).map(str::to_owned).collect()
}

/// Cargo picks features by the packages selected. One selection for building, linting and testing
/// means that the server's dependencies compile once.
pub(crate) fn cargo(subcommand: &str) -> Command {
    let mut cargo = shell::command("cargo");
    cargo.arg(subcommand).args(crates().iter().map(|name| format!("--package=aisle-{name}")));
    cargo
}

pub(crate) fn binary(profile_folder: &str) -> PathBuf {
    let target = env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
    root().join(target).join(profile_folder).join("aisle").with_extension(env::consts::EXE_EXTENSION)
}
