//! `wasm-bindgen`, as Trunk and xtask call it. The real command is the same library, but it is published together with
//! a test runner and an HTTP stack, which take most of its time to compile.

use std::env;

use anyhow::{Context, Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let (mut bindgen, mut out_dir) = (Bindgen::new(), None);
    // The library's default differs from the command's.
    bindgen.omit_default_module_path(false);
    for argument in env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--version", _) => {
                println!("wasm-bindgen {}", wasm_bindgen_shared::version());
                return Ok(());
            }
            ("--out-dir", folder) => out_dir = Some(folder.to_owned()),
            ("--out-name", name) => _ = bindgen.out_name(name),
            ("--target", "web") => _ = bindgen.web(true)?,
            ("--no-typescript", _) => _ = bindgen.typescript(false),
            ("--no-demangle", _) => _ = bindgen.demangle(false),
            ("--keep-debug", _) => _ = bindgen.keep_debug(true),
            ("--remove-name-section", _) => _ = bindgen.remove_name_section(true),
            _ if argument.starts_with('-') => bail!("{argument} is not supported. Add it to crates/bindgen"),
            _ => _ = bindgen.input_path(&argument),
        }
    }
    bindgen.generate(out_dir.context("give --out-dir=FOLDER")?)
}
