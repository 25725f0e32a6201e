//! Lints the WordPress plugin, and checks its types.

use std::process::Command;

use crate::{
    Result, root,
    shell::{self, Run, step, which},
    tools,
};

const FOLDER: &str = "crates/shops/wordpress";
const ANALYSER: &str = "devsense-php-ls@1.0.19274";
/// The analyser's package takes any version of its binary, and a newer one may report more.
const BINARY_ON_LINUX: &str = "devsense-php-ls-linux-x64@1.0.19329";

pub fn check() -> Result {
    tools::ensure("PHP_CodeSniffer", || which("phpcs").is_some(), &[&install_code_sniffer])?;
    step("PHP_CodeSniffer", || in_folder("phpcs").run())?;
    let analyser = tools::folder(ANALYSER);
    tools::ensure(ANALYSER, || analyser.join("package-lock.json").is_file(), &[&install_analyser])?;
    step("PHP types", || in_folder("node").arg(root().join("crates/xtask/php-types.js")).arg(&analyser).run())
}

fn install_code_sniffer() -> Result {
    tools::apt_install("php-cli").and_then(|()| tools::apt_install("php-codesniffer"))
}

fn install_analyser() -> Result {
    let binary = cfg!(all(target_os = "linux", target_arch = "x86_64")).then_some(BINARY_ON_LINUX);
    let install = ["install", "--ignore-scripts", "--no-audit", "--no-fund", ANALYSER, "vscode-jsonrpc@8.2.1"];
    shell::command(tools::NPM).args(install).args(binary).arg("--prefix").arg(tools::folder(ANALYSER)).run()
}

fn in_folder(program: &str) -> Command {
    let mut command = shell::command(program);
    command.current_dir(root().join(FOLDER));
    command
}
