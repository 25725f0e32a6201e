//! Holds each server-side crate to a size, and to top-level modules that never import each other in a circle.
//! Cargo itself refuses a circle between crates.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use crate::{Result, root, server, shell::step};

const MAX_LINES: usize = 12_000;

/// For each top-level module, the others that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

pub fn check() -> Result {
    step("Layers", || server::crates().iter().try_for_each(|name| check_crate(name)))
}

fn check_crate(name: &str) -> Result {
    let source = root().join("crates").join(name).join("src");
    let exports = exports(&fs::read_to_string(source.join("lib.rs"))?);
    let (mut imports, mut lines) = (Imports::new(), 0);
    for file in rust_files(&source)? {
        let text = fs::read_to_string(&file)?;
        lines += text.lines().count();
        let path = file.strip_prefix(&source)?.with_extension("");
        let module = path.iter().next().unwrap_or_default().to_string_lossy().into_owned();
        let code = text.split("#[cfg(test)]\nmod tests {").next().filter(|_| !path.ends_with("tests"));
        let named = first_segments(code.unwrap_or_default(), "crate::").into_iter();
        let named = named.map(|item| exports.get(&item).cloned().unwrap_or(item)).filter(|other| *other != module);
        imports.entry(module.clone()).or_default().extend(named);
    }
    if lines > MAX_LINES {
        return Err(format!("crates/{name} has {lines} lines of source, and {MAX_LINES} is the most").into());
    }
    match imports.keys().find_map(|module| circle(&imports, &mut vec![module])) {
        Some(circle) => Err(format!("in crates/{name}, modules import each other: {circle}").into()),
        None => Ok(()),
    }
}

fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(rust_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(files)
}

/// The module of each item that `lib.rs` imports or re-exports.
fn exports(lib: &str) -> BTreeMap<String, String> {
    let paths = lib.split("use ").skip(1).filter_map(|rest| rest.split(';').next()?.split_once("::"));
    let items = paths.flat_map(|(module, items)| {
        let names = items.split(|c| !is_in_name(c)).filter(|name| name.starts_with(char::is_uppercase));
        names.map(move |name| (name.to_owned(), module.to_owned()))
    });
    items.collect()
}

/// `a` and `c` for `crate::{a::b, c::{d, e}}`.
fn first_segments(code: &str, prefix: &str) -> Vec<String> {
    let name = |text: &str| text.trim_start().chars().take_while(|c| is_in_name(*c)).collect::<String>();
    let mut segments = Vec::new();
    for rest in code.split(prefix).skip(1) {
        segments.push(name(rest));
        let mut depth = 0;
        for (at, c) in rest.char_indices() {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (..=0, _) => break,
                (1, '{' | ',') => segments.push(name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    segments.retain(|segment| !segment.is_empty());
    segments
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A way from the last module of `path` back to its first.
fn circle<'a>(imports: &'a Imports, path: &mut Vec<&'a String>) -> Option<String> {
    for next in imports.get(*path.last()?)? {
        if next == path[0] {
            return Some(path.iter().map(|module| format!("{module} → ")).collect::<String>() + next);
        }
        if !path.contains(&next) {
            path.push(next);
            if let Some(found) = circle(imports, path) {
                return Some(found);
            }
            path.pop();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_modules_of_nested_and_inline_paths() {
        assert_eq!(
            first_segments("use crate::{a::b, c::{d, e},\n F};\ncrate::g::h({ i, j })", "crate::"),
            ["a", "c", "F", "g"]
        );
    }

    #[test]
    fn finds_a_circle_through_a_third_module_and_none_in_a_diamond() {
        let find = |pairs: &[(&str, &str)]| {
            let imports = pairs.iter().map(|(from, to)| (from.to_string(), to.chars().map(String::from).collect()));
            circle(&imports.collect(), &mut vec![&"a".to_owned()])
        };
        assert_eq!(find(&[("a", "b"), ("b", "c"), ("c", "a")]).as_deref(), Some("a → b → c → a"));
        assert_eq!(find(&[("a", "bc"), ("b", "d"), ("c", "d")]), None);
    }
}
