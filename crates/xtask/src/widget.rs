//! Builds `dist/`. Trunk makes the wasm, and its post-build hook, `bundle/main.js`, does the rest.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Result, root,
    shell::{self, Run, step},
    tools,
};

/// The files to serve.
pub fn dist() -> PathBuf {
    root().join("dist")
}

/// The same files, compressed, with `.br` after each name.
pub fn compressed() -> PathBuf {
    target_dir().join("br")
}

/// Installs what is missing, and builds the widget.
pub fn build() -> Result {
    let mut trunk = trunk(Flags::Smallest)?;
    step("Build the widget", || trunk.args(["build", "crates/xtask/widget.html", "--release"]).run())
}

/// Redoes the scripts, styles and locales around the wasm of the last build.
pub fn rebuild_assets() -> Result {
    tools::ensure_node_modules()?;
    step("Bundle the widget's assets", || shell::command("node").arg("crates/xtask/bundle/main.js").run())
}

/// Serves `index.html`, which is the dashboard with the widget, and rebuilds on every change.
pub fn watch() -> Result {
    trunk(Flags::Traceable)?.arg("serve").run()
}

#[derive(PartialEq)]
pub(crate) enum Flags {
    Smallest,
    /// Panics name their file and line.
    Traceable,
}

/// Leptos then erases its view types, so it compiles one copy of its code per tag and not per view.
const ERASE_VIEWS: [&str; 2] = ["--cfg", "erase_components"];
const SMALL_STACK: &str = "-Clink-arg=-zstack-size=262144";
/// With a standard library built for size, these take a twelfth off the download. Panics keep their message.
const UNSTABLE_FLAGS: [&str; 2] = ["-Zlocation-detail=none", "-Zfmt-debug=none"];

/// A program that compiles for wasm, with the same compiler, flags and folder as the build.
pub(crate) fn compiler(program: &str, wanted: Flags) -> Result<Command> {
    tools::ensure_wasm_target()?;
    let (mut command, mut flags) = (tools::command(program), ERASE_VIEWS.map(String::from).to_vec());
    if wanted == Flags::Smallest {
        flags = [remap_flags()?, flags, vec![SMALL_STACK.to_owned()]].concat();
    }
    if wanted == Flags::Smallest && can_build_smallest() {
        flags.extend(UNSTABLE_FLAGS.map(String::from));
        command.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_STD", "std,panic_abort");
        command.env("CARGO_UNSTABLE_BUILD_STD_FEATURES", "optimize_for_size");
    }
    command.env("CARGO_TARGET_DIR", target_dir()).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    Ok(command)
}

/// The widget works the same without, so a Rust that lacks its source or these flags still builds it.
fn can_build_smallest() -> bool {
    let mut probe = tools::command("rustc");
    probe.env("RUSTC_BOOTSTRAP", "1").args(UNSTABLE_FLAGS).args(["--print", "sysroot"]);
    let outcome = probe.read().and_then(|_| tools::ensure_rust_source());
    outcome.inspect_err(|error| eprintln!("note: the widget will be larger than it could be: {error}")).is_ok()
}

fn trunk(flags: Flags) -> Result<Command> {
    let mut trunk = compiler("trunk", flags)?;
    tools::ensure_trunk()?;
    tools::ensure_wasm_opt()?;
    tools::ensure_wasm_bindgen()?;
    tools::ensure_node_modules()?;
    trunk.env("TRUNK_SKIP_VERSION_CHECK", "true");
    // Trunk refuses to start on the usual NO_COLOR=1.
    if env::var_os("NO_COLOR").is_some() {
        trunk.env("NO_COLOR", "true");
    }
    Ok(trunk)
}

/// Apart from the host's, so that neither build waits for the other, or a build script for its own cargo.
pub(crate) fn target_dir() -> PathBuf {
    root().join("target/widget")
}

/// Panic messages carry source paths; these flags keep the builder's folders out of them. The last match wins.
/// Cargo already gives the workspace's own files by relative paths.
fn remap_flags() -> Result<Vec<String>> {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let cargo_home = cargo_home.ok_or("cannot find cargo's home folder: set CARGO_HOME")?;
    let remap = |from: &Path, to| format!("--remap-path-prefix={}={to}", from.display());
    Ok(vec![remap(&cargo_home, "cargo"), remap(&tools::sysroot()?, "rust")])
}
