//! Lints the WordPress plugin.

use crate::{
    Result, root,
    shell::{self, Run, step, which},
    tools,
};

pub fn check() -> Result {
    let install = || tools::apt_install("php-cli").and_then(|()| tools::apt_install("php-codesniffer"));
    tools::ensure("PHP_CodeSniffer", || which("phpcs").is_some(), &[&install])?;
    step("PHP_CodeSniffer", || shell::command("phpcs").current_dir(root().join("crates/shops/wordpress")).run())
}
