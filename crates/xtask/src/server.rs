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

/// Runs `aisle serve` in the caller's folder, so that relative paths among the flags mean what they say.
pub fn serve(flags: &[&str]) -> Result {
    let mut serve = Command::new(binary("release"));
    serve.arg("serve").args(flags);
    // Become the server, so that a signal meant for it reaches it.
    #[cfg(unix)]
    return Err(format!("cannot start the server: {}", std::os::unix::process::CommandExt::exec(&mut serve)).into());
    #[cfg(not(unix))]
    serve.run()
}

/// The crates that the widget or the dashboard also use, and the build's own.
const NOT_ONLY_SERVER: [&str; 7] = ["agui-wasm", "api", "conversation", "dashboard", "html", "protocol", "xtask"];

/// The folders in `crates/` that only the server is built from.
pub(crate) fn crates() -> Vec<String> {
    let folders = fs::read_dir(root().join("crates")).into_iter().flatten().flatten();
    let folders = folders.filter(|folder| folder.path().join("Cargo.toml").exists());
    folders
        .flat_map(|folder| folder.file_name().into_string())
        .filter(|name| !NOT_ONLY_SERVER.contains(&&**name))
        .collect()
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
