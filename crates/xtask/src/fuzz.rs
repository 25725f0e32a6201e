//! `cargo xtask fuzz`: runs one of the targets in tests/fuzz under libFuzzer.

use std::{collections::BTreeSet, fs};

use crate::{
    Result, root,
    shell::{self, Run, step},
};

pub const MANIFEST: &str = "tests/fuzz/Cargo.toml";
const DEFAULT_SECONDS: &str = "600";

/// Each target, and the code whose string literals are its dictionary.
const TARGETS: [(&str, &str); 5] = [
    ("streams", "crates/protocol/src"),
    ("markdown", "src/chat/markdown"),
    ("stored", "crates/protocol/src"),
    ("importers", "crates/catalog/src/import"),
    ("pages", "crates/pages/src/extract"),
];

pub fn run(target: &str, seconds: Option<&str>) -> Result {
    let Some((_, code)) = TARGETS.iter().find(|(name, _)| *name == target) else {
        let known = TARGETS.map(|(name, _)| name).join(" ");
        return Err(format!("no fuzz target is called {target}; there are: {known}").into());
    };
    let seconds: u32 = seconds.unwrap_or(DEFAULT_SECONDS).parse().map_err(|_| "SECONDS must be a whole number")?;
    let mut cargo = shell::command("cargo");
    cargo.args(["build", "--manifest-path", MANIFEST, "--target-dir", "target/fuzz", "--bin", target]);
    cargo.args(matches!(target, "importers" | "pages").then_some("--features=server"));
    step("Build the target", || cargo.env("RUSTC_WRAPPER", root().join("tests/fuzz/instrument")).run())?;

    let folder = format!("target/fuzz/{target}");
    fs::create_dir_all(root().join(&folder).join("corpus"))?;
    fs::write(root().join(&folder).join("dictionary"), dictionary(code)?)?;
    let mut fuzzer = shell::command(root().join("target/fuzz/debug").join(target));
    fuzzer.args([format!("-max_total_time={seconds}"), "-max_len=4096".into(), "-timeout=60".into()]);
    // No input is long enough to need more.
    fuzzer.arg("-rss_limit_mb=400");
    fuzzer.args([format!("-dict={folder}/dictionary"), format!("-artifact_prefix={folder}/")]);
    step("Fuzz", || fuzzer.args([format!("{folder}/corpus"), format!("tests/fuzz/seeds/{target}")]).run())
}

fn dictionary(code: &str) -> Result<String> {
    // libFuzzer takes printable ASCII, and would read a backslash as an escape.
    let literals = shell::command("git").args(["grep", "-ohE", r#""[] !#-[^-~]{2,40}""#, "--", code]).read()?;
    Ok(Vec::from_iter(BTreeSet::from_iter(literals.lines())).join("\n"))
}
