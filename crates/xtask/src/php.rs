//! Lints the WordPress plugin, and checks its types.

use std::{path::PathBuf, process::Command};

use crate::{
    Result, root,
    shell::{self, Run, step, which},
    tools,
};

const FOLDER: &str = "crates/shops/wordpress";
const PHPY: &str = "phpy@1.0.19274";
/// phpy takes any version of this, and a newer one may report more.
const ANALYSER_ON_LINUX: &str = "devsense-php-ls-linux-x64@1.0.19329";
/// phpy runs for a few seconds, but can wait for ever for its language server to say that it is ready.
const TIME_LIMIT_SECONDS: &str = "60";

pub fn check() -> Result {
    tools::ensure("PHP_CodeSniffer", || which("phpcs").is_some(), &[&install_code_sniffer])?;
    step("PHP_CodeSniffer", || in_folder("phpcs").run())?;
    tools::ensure(PHPY, || phpy().is_file(), &[&install_phpy])?;
    step("phpy", check_types)
}

fn install_code_sniffer() -> Result {
    tools::apt_install("php-cli").and_then(|()| tools::apt_install("php-codesniffer"))
}

fn phpy() -> PathBuf {
    tools::folder(PHPY).join("node_modules/.bin/phpy")
}

fn install_phpy() -> Result {
    let analyser = cfg!(all(target_os = "linux", target_arch = "x86_64")).then_some(ANALYSER_ON_LINUX);
    let install = ["install", "--ignore-scripts", "--no-audit", "--no-fund", PHPY];
    shell::command(tools::NPM).args(install).args(analyser).arg("--prefix").arg(tools::folder(PHPY)).run()?;
    // This is all that its install script does.
    let mark = "chmod +x node_modules/devsense-php-ls-*/dist/devsense.php.ls";
    shell::command("sh").args(["-c", mark]).current_dir(tools::folder(PHPY)).run()
}

fn in_folder(program: &str) -> Command {
    let mut command = shell::command(program);
    command.current_dir(root().join(FOLDER));
    command
}

/// phpy succeeds whatever it finds, so its report is read.
fn check_types() -> Result {
    let analyse = || {
        let options = ["--parallelism", "1", "--check", "aisle-chat", "types"];
        in_folder("timeout").arg(TIME_LIMIT_SECONDS).arg(phpy()).args(options).read()
    };
    let report = analyse().or_else(|_| analyse())?;
    if !report.contains("/types/mistake.php") {
        return Err(format!("phpy missed the mistake in types/mistake.php:\n{report}").into());
    }
    let is_fault = |line: &&str| line.contains("/aisle-chat/") && !line.contains("to allow compiler optimization");
    let faults = Vec::from_iter(report.lines().filter(is_fault));
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}
