//! The `cargo xtask` command line.

use std::{env, process::ExitCode, thread};

use xtask::{Result, browser, checks, dashboard, examples, fuzz, package, server, size, widget};

const USAGE: &str = "\
Usage: cargo xtask <command>

  demo [-- FLAGS]          Build quickly, then run target/debug/aisle serve FLAGS
  test [STEP]...           Run every check, or only:
                           format js php layers licences widget dashboard clippy rust browser engines size
  build                    Build dist/ and the dashboard, and target/release/aisle with them inside
  build --widget           Build only dist/
  build --widget --assets  Redo only the scripts, styles and locales, around the last wasm
  build --dashboard        Build only the dashboard; with --quick, unoptimised; with --assets, all but its wasm
  build --npm              Build dist/, and lib/ for the npm package
  package                  Build the npm tarball and the binary into target/package/
  watch                    Serve the dashboard and the widget with live reload; /api goes to `aisle serve` on port 4600
  examples                 Install what the backends in docs/examples/ need
  bench [WORD...]          Build the widget, then time it; WORD picks scenarios by name
  bench server [WORD...]   Build, then time the server
  fuzz TARGET [SECONDS]    Fuzz a parser, for ten minutes by default: streams markdown stored importers pages
  screenshots              Build, then redo the pictures in docs/images/
  size                     Print what dist/ weighs, against its budget

Each command installs the tools it lacks into .tools/.";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    match run(&args.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[&str]) -> Result {
    match args {
        ["demo", "--", flags @ ..] | ["demo", flags @ ..] => build_for_demo().and_then(|()| server::serve(flags)),
        ["test", steps @ ..] => checks::run(steps),
        ["build"] => build(),
        ["build", "--widget"] => widget::build(),
        ["build", "--widget", "--assets"] => widget::rebuild_assets(),
        ["build", "--dashboard"] => dashboard::build(),
        ["build", "--dashboard", "--quick"] => dashboard::build_quickly(),
        ["build", "--dashboard", "--assets"] => dashboard::rebuild_assets(),
        ["build", "--npm"] => package::build_npm_files(),
        ["package"] => package::build(),
        ["watch"] => widget::watch(),
        ["examples"] => examples::install(),
        ["bench", "server", words @ ..] => {
            build().and_then(|()| browser::run_script("tests/bench/server/main.js", words))
        }
        ["bench", words @ ..] => widget::build().and_then(|()| browser::run_script("tests/bench/main.js", words)),
        ["fuzz", target] => fuzz::run(target, None),
        ["fuzz", target, seconds] => fuzz::run(target, Some(seconds)),
        ["screenshots"] => build().and_then(|()| browser::run_script("tests/screenshots.js", &[])),
        ["size"] => size::check(),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(format!("no such command: {}\n\n{USAGE}", args.join(" ")).into()),
    }
}

fn build() -> Result {
    widget::build()?;
    dashboard::build()?;
    server::build()
}

/// The two builds run side by side, since each has long stretches that keep only one core busy.
fn build_for_demo() -> Result {
    thread::scope(|scope| {
        let server = scope.spawn(|| server::build_for_demo().map_err(|error| error.to_string()));
        widget::build().and_then(|()| dashboard::build_for_demo())?;
        Ok(server.join().map_err(|_| "the server's build panicked")??)
    })
}
