//! `cargo xtask test`: every check, the quick ones first.

use crate::layers;
use std::{env, path::Path, process::Command, thread};

use crate::{
    Result, browser, dashboard, engines, examples, fuzz, package, php,
    postgres::Cluster,
    server,
    shell::{self, Run, step},
    size, tools, widget,
};

type Check = (&'static str, fn() -> Result);

const FIRST: &[Check] = &[
    ("format", format),
    ("js", javascript),
    ("php", php::check),
    ("layers", layers::check),
    ("licences", package::check_licences),
];
/// These three lanes run side by side. Each has long stretches that keep only one core busy.
const FOR_WASM: &[Check] = &[
    ("widget", widget::build),
    ("size", || step("Size budget", size::check)),
    ("dashboard", dashboard::build),
    ("clippy", clippy_for_wasm),
];
/// The server is tested unoptimised, which takes a fraction of the time to compile.
const FOR_HOST: &[Check] = &[("clippy", clippy_for_host), ("rust", rust_tests)];
const SET_UP: &[Check] = &[("browser", install_for_browser_tests), ("engines", engines::install)];
const LAST: &[Check] = &[("browser", browser_tests), ("engines", engines::test)];

const DATABASE_URL: &str = "AISLE_TEST_DATABASE_URL";
const DENY: [&str; 3] = ["--", "--deny", "warnings"];

/// Runs the named checks, or all of them. Each lane stops at its first failure.
pub fn run(names: &[&str]) -> Result {
    let mut known: Vec<_> = [FIRST, FOR_WASM, FOR_HOST, LAST].concat().into_iter().map(|(name, _)| name).collect();
    known.dedup();
    if let Some(unknown) = names.iter().find(|name| !known.contains(name)) {
        return Err(format!("no step is called {unknown}; there are: {}", known.join(" ")).into());
    }
    let is_chosen = |name: &str| names.is_empty() || names.contains(&name);
    let run = |lane: &[Check]| lane.iter().filter(|(name, _)| is_chosen(name)).try_for_each(|(_, check)| check());
    step("Checks", || {
        run(FIRST)?;
        if is_chosen("clippy") {
            tools::ensure_component("clippy", "clippy")?;
        }
        thread::scope(|scope| -> Result {
            let lanes =
                [FOR_WASM, FOR_HOST, SET_UP].map(|lane| scope.spawn(|| run(lane).map_err(|why| why.to_string())));
            lanes.into_iter().try_for_each(|lane| Ok(lane.join().map_err(|_| "a check panicked")??))
        })?;
        run(LAST)
    })
}

fn format() -> Result {
    tools::ensure_component("rustfmt", "fmt")?;
    let check = |packages: &[&str]| shell::command("cargo").args(["fmt", "--check"]).args(packages).run();
    step("rustfmt", || check(&["--all"]).and_then(|()| check(&["--manifest-path", fuzz::MANIFEST])))
}

fn javascript() -> Result {
    tools::ensure_node_modules()?;
    step("ESLint", || tools::npm_program("eslint").arg("--max-warnings=0").run())?;
    let check = |project| tools::npm_program("tsc").args(["--project", project]).run();
    step("tsc", || check(".").and_then(|()| check("crates/xtask")))
}

fn clippy_for_wasm() -> Result {
    let mut wasm = widget::compiler("cargo", widget::Flags::Smallest)?;
    wasm.args(["clippy", "--package", "aisle", "--package", "aisle-agui-wasm", "--package", dashboard::PACKAGE]);
    wasm.args(["--package", "aisle-shops-wasm", "--package", "aisle-team-wasm"]);
    wasm.args(["--profile", "wasm", "--target", tools::WASM_TARGET]);
    step("Clippy, wasm", || wasm.args(DENY).run())
}

fn clippy_for_host() -> Result {
    step("Clippy, libraries", || libraries("clippy").arg("--all-targets").args(DENY).run())?;
    step("Clippy, server", || server::cargo("clippy").arg("--all-targets").args(DENY).run())
}

fn rust_tests() -> Result {
    // For the SMTP server.
    tools::ensure_node_modules()?;
    // The CommonMark examples are an npm package.
    tools::ensure_node_modules()?;
    step("Rust tests, libraries", || libraries("test").run())?;
    // The server runs web pages' JavaScript in it.
    browser::chromium()?;
    build_server()?;
    step("Rust tests, server", || run_with_postgres(server::cargo("test").arg("--no-fail-fast")))
}

fn run_with_postgres(tests: &mut Command) -> Result {
    if env::var_os(DATABASE_URL).is_some() {
        return tests.run();
    }
    let cluster = Cluster::start()?;
    tests.env(DATABASE_URL, cluster.url()).run()
}

fn install_for_browser_tests() -> Result {
    browser::chromium()?;
    examples::install()?;
    for (program, package) in [("nginx", "nginx"), ("openssl", "openssl"), ("psql", "postgresql-client")] {
        let is_there = || shell::which(program).is_some() || Path::new("/usr/sbin").join(program).exists();
        tools::ensure(program, is_there, &[&|| tools::apt_install(package)])?;
    }
    Ok(())
}

fn browser_tests() -> Result {
    tools::ensure_node_modules()?;
    let chromium = browser::chromium()?;
    build_server()?;
    step("Browser tests", || {
        let mut tests = tools::npm_program("playwright");
        run_with_postgres(tests.arg("test").env("CHROMIUM", chromium).env("AISLE_BIN", server::binary("debug")))
    })
}

/// With its tests, because their dependencies add features, and a build without those would share less.
fn build_server() -> Result {
    step("Build the server and its tests", || server::cargo("build").args(["--bins", "--tests"]).run())
}

/// Everything but the server, and the dashboard, which is linted for wasm and tested in a browser.
fn libraries(subcommand: &str) -> Command {
    let mut cargo = shell::command("cargo");
    cargo.args([subcommand, "--workspace", "--exclude", dashboard::PACKAGE]);
    cargo.args(server::crates().iter().map(|name| format!("--exclude=aisle-{name}")));
    cargo
}
