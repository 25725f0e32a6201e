//! Lints the WordPress plugin, and checks its types.

use std::process::Command;

use crate::{
    Result, root,
    shell::{self, Run, step, which},
    tools,
};

const FOLDER: &str = "crates/shops/wordpress";
/// phpy takes a few seconds, but can wait for ever for its language server to say that it is ready.
const TIME_LIMIT_SECONDS: &str = "60";

pub fn check() -> Result {
    tools::ensure("PHP_CodeSniffer", || which("phpcs").is_some(), &[&install_code_sniffer])?;
    step("PHP_CodeSniffer", || in_folder("phpcs").run())?;
    tools::ensure_npm_packages(&root().join(FOLDER))?;
    // The one install script marks the checker's binary as executable.
    in_folder("sh").args(["-c", "chmod +x node_modules/devsense-php-ls-*/dist/devsense.php.ls"]).run()?;
    step("phpy", check_types)
}

fn install_code_sniffer() -> Result {
    tools::apt_install("php-cli").and_then(|()| tools::apt_install("php-codesniffer"))
}

fn in_folder(program: &str) -> Command {
    let mut command = shell::command(program);
    command.current_dir(root().join(FOLDER));
    command
}

/// phpy succeeds whatever it finds, so its report is read.
fn check_types() -> Result {
    let analyse = || {
        let phpy = ["node_modules/.bin/phpy", "--parallelism", "1", "--check", "aisle-chat", "types"];
        in_folder("timeout").arg(TIME_LIMIT_SECONDS).args(phpy).read()
    };
    let report = analyse().or_else(|_| analyse())?;
    if !report.contains("/types/mistake.php") {
        return Err(format!("phpy missed the mistake in types/mistake.php:\n{report}").into());
    }
    let is_fault = |line: &&str| line.contains("/aisle-chat/") && !line.contains("to allow compiler optimization");
    let faults = Vec::from_iter(report.lines().filter(is_fault));
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}
