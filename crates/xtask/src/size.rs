//! The size budget, in bytes after Brotli at its best.

use std::{fs, path::Path};

use crate::{Result, widget};

/// All that a page with the chat closed downloads.
const LOADER_BUDGET: u64 = 6_000;
/// The loader and [`FIRST_REPLY_FILES`].
const FIRST_REPLY_BUDGET: u64 = 173_500;

const FIRST_REPLY_FILES: [&str; 4] = ["widget.js", "widget.wasm", "widget.css", "en.ftl"];

/// Fetched only for `protocol="ag-ui"`.
const AG_UI_BUDGET: u64 = 62_000;
/// Fetched only on Shopify and WooCommerce, once a card or the cart needs it.
const SHOPS_BUDGET: u64 = 35_000;
/// Fetched only once a conversation has been handed over.
const TEAM_BUDGET: u64 = 25_000;

/// Prints what the last build weighs, and fails if that is over budget.
pub fn check() -> Result {
    let release = fs::read_dir(widget::dist().join("aisle")).ok().and_then(|mut folders| folders.next()?.ok());
    let release = release.ok_or("nothing to weigh: run `cargo xtask build --widget`")?;
    let folder = Path::new("aisle").join(release.file_name());

    println!("{:<12} {:>9} {:>9}", "", "raw", "brotli");
    let loader = weigh(Path::new(""), "aisle.js")?;
    let rest = FIRST_REPLY_FILES.iter().map(|name| weigh(&folder, name)).sum::<Result<u64>>()?;
    let ag_ui = weigh(&folder, "agui.js")? + weigh(&folder, "agui.wasm")?;
    let shops = weigh(&folder, "shops.js")? + weigh(&folder, "shops.wasm")?;
    let team = weigh(&folder, "team.js")? + weigh(&folder, "team.wasm")?;

    println!("\n{:<12} {:>9} {:>9}", "", "budget", "brotli");
    let mut over = Vec::new();
    for (name, budget, size) in [
        ("loader", LOADER_BUDGET, loader),
        ("first reply", FIRST_REPLY_BUDGET, loader + rest),
        ("AG-UI codec", AG_UI_BUDGET, ag_ui),
        ("shop carts", SHOPS_BUDGET, shops),
        ("team feed", TEAM_BUDGET, team),
    ] {
        println!("{name:<12} {budget:>9} {size:>9}");
        if size > budget {
            over.push(format!("the {name} is {} bytes over budget", size - budget));
        }
    }
    if over.is_empty() { Ok(()) } else { Err(over.join(", and ").into()) }
}

/// Prints a file's row and returns its compressed size.
fn weigh(folder: &Path, name: &str) -> Result<u64> {
    let raw = size_of(&widget::dist().join(folder).join(name))?;
    let compressed = size_of(&widget::compressed().join(folder).join(format!("{name}.br")))?;
    println!("{name:<12} {raw:>9} {compressed:>9}");
    Ok(compressed)
}

fn size_of(file: &Path) -> Result<u64> {
    Ok(fs::metadata(file).map_err(|error| format!("{}: {error}", file.display()))?.len())
}
