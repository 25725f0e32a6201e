//! Builds the dashboard into `target/dashboard/site`, apart from `dist/`, which is the widget alone.
//!
//! It has a cargo run of its own, so that the features it asks for never reach the widget.

use crate::{
    Result,
    shell::{self, Run, step},
    tools,
    widget::{self, Flags},
};

pub(crate) const PACKAGE: &str = "aisle-dashboard";

/// With the widget's flags and folder, so that the two share the standard library and the macros.
pub fn build() -> Result {
    step("Build the dashboard", || {
        compile(Flags::Smallest, &["--profile", "wasm"], "wasm")?;
        bundle(&[])
    })
}

/// For this machine alone, where its size does not matter. It shares the widget's compiled libraries, but its own code
/// is not optimised, which is most of the time that `build` takes.
pub fn build_for_demo() -> Result {
    step("Build the dashboard", || {
        let unoptimised = format!("profile.wasm.package.{PACKAGE}.opt-level=0");
        compile(Flags::Smallest, &["--profile", "wasm", "--config", &unoptimised], "wasm")?;
        bundle(&["--quick"])
    })
}

/// Unoptimised and incremental.
pub fn build_quickly() -> Result {
    step("Build the dashboard, quickly", || {
        compile(Flags::Traceable, &[], "debug")?;
        bundle(&["--quick"])
    })
}

/// Redoes the page, styles and locales around the wasm of the last build.
pub fn rebuild_assets() -> Result {
    step("Bundle the dashboard's assets", || bundle(&["--quick"]))
}

fn compile(flags: Flags, options: &[&str], folder: &str) -> Result {
    let mut cargo = widget::compiler("cargo", flags)?;
    tools::ensure_wasm_bindgen()?;
    cargo.args(["build", "--package", PACKAGE, "--target", tools::WASM_TARGET]).args(options).run()?;
    let wasm = widget::target_dir().join(tools::WASM_TARGET).join(folder).join("dashboard.wasm");
    let mut bindgen = tools::command("wasm-bindgen");
    bindgen.args(["--target=web", "--no-typescript", "--remove-name-section", &format!("--out-name={PACKAGE}")]);
    bindgen.arg("--out-dir=target/dashboard/module").arg(wasm).run()
}

fn bundle(flags: &[&str]) -> Result {
    tools::ensure_node_modules()?;
    shell::command("node").args(["crates/xtask/bundle/main.js", "--dashboard"]).args(flags).run()
}
