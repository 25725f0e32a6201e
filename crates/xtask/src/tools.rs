//! Set-up: uses the tools that are there, and installs the rest into `.tools/`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{Mutex, OnceLock},
};

use crate::{
    Result, root,
    shell::{self, Run, step, which},
};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The only releases that may build the wasm, whose size tricks rest on unstable flags and on the names of functions.
/// The first is installed unless the machine's own Rust is one of them. Add a release once the browser tests pass on it.
const WASM_RUSTS: [&str; 2] = ["1.96.0", "1.95.0"];
const INSTALLED_RUST: &str = WASM_RUSTS[0];
const TRUNK: &str = "0.21.14";
/// Older releases cannot read what current Rust emits.
const BINARYEN: u32 = 121;

pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Set where rustup's default is none of [`WASM_RUSTS`].
static RUSTUP_TOOLCHAIN: OnceLock<&str> = OnceLock::new();

/// A command that prefers the programs in `.tools/`, as do the programs it starts.
pub fn command(program: &str) -> Command {
    let ours = ["cargo/bin", "npm/node_modules/.bin", "conda/bin"].map(folder);
    let mut command = shell::command(program);
    if let Ok(path) = env::join_paths(ours.into_iter().chain(shell::path())) {
        command.env("PATH", path);
    }
    command.envs(RUSTUP_TOOLCHAIN.get().map(|toolchain| ("RUSTUP_TOOLCHAIN", toolchain)));
    command
}

/// A program from `package.json`.
pub fn npm_program(program: &str) -> Command {
    let mut command = shell::command(NPM);
    command.args(["exec", "--no", "--", program]);
    command
}

/// The folder of the Rust that builds the widget.
pub fn sysroot() -> Result<PathBuf> {
    Ok(command("rustc").args(["--print", "sysroot"]).read()?.into())
}

pub fn ensure_wasm_target() -> Result {
    let is_pinned = || version_of("rustc").is_some_and(|version| WASM_RUSTS.contains(&version.as_str()));
    let from_rustup = || {
        if !is_pinned() {
            let options = ["--profile", "minimal", "--component", "clippy", "--no-self-update"];
            shell::command("rustup").args(["toolchain", "install", INSTALLED_RUST]).args(options).run()?;
            RUSTUP_TOOLCHAIN.get_or_init(|| INSTALLED_RUST);
        }
        command("rustup").args(["target", "add", WASM_TARGET]).run()
    };
    let from_conda =
        || conda_install(&[&format!("rust={INSTALLED_RUST}"), &format!("rust-std-{WASM_TARGET}={INSTALLED_RUST}")]);
    let has_toolchain = |list: String| list.lines().any(|name| name.starts_with(INSTALLED_RUST));
    if !is_pinned() && shell::command("rustup").args(["toolchain", "list"]).read().is_ok_and(has_toolchain) {
        RUSTUP_TOOLCHAIN.get_or_init(|| INSTALLED_RUST);
    }
    ensure(
        &format!("Rust {} for {WASM_TARGET}", WASM_RUSTS.join(" or ")),
        || is_pinned() && sysroot().is_ok_and(|sysroot| sysroot.join("lib/rustlib").join(WASM_TARGET).is_dir()),
        &[&from_rustup, &from_conda],
    )
}

pub fn ensure_rust_source() -> Result {
    let sysroot = sysroot()?;
    let install = || match sysroot.starts_with(folder("conda").canonicalize().unwrap_or_else(|_| folder("conda"))) {
        true => conda_install(&[&format!("rust-src={INSTALLED_RUST}")]),
        false => command("rustup").args(["component", "add", "rust-src"]).run(),
    };
    ensure("the standard library's source", || sysroot.join("lib/rustlib/src/rust/library").is_dir(), &[&install])
}

pub fn ensure_trunk() -> Result {
    let at_least = |version: &str| numbers(version) >= numbers(TRUNK);
    ensure(
        &format!("trunk {TRUNK}"),
        || version_of("trunk").is_some_and(|version| at_least(&version)),
        &[&|| conda_install(&[&format!("trunk={TRUNK}")]), &|| cargo_install(&["trunk", "--version", TRUNK])],
    )
}

pub fn ensure_wasm_opt() -> Result {
    let from_npm = || {
        let package = format!("binaryen@{BINARYEN}.0.0");
        shell::command(NPM).args(["install", "--no-audit", "--no-fund", &package, "--prefix"]).arg(folder("npm")).run()
    };
    ensure(
        &format!("wasm-opt {BINARYEN}"),
        || version_of("wasm-opt").is_some_and(|version| numbers(&version) >= vec![BINARYEN]),
        &[&|| conda_install(&[&format!("binaryen={BINARYEN}")]), &from_npm],
    )
}

/// The program and the crate share a private format, so their versions must be the same.
pub fn ensure_wasm_bindgen() -> Result {
    let lock = fs::read_to_string(root().join("Cargo.lock"))?;
    let wanted = locked_version(&lock, "wasm-bindgen").ok_or("Cargo.lock has no wasm-bindgen")?;
    ensure(
        &format!("wasm-bindgen {wanted}"),
        || version_of("wasm-bindgen").is_some_and(|version| version == wanted),
        &[&|| {
            cargo_install(&["--path", "crates/bindgen"])?;
            let program = |name| folder("cargo/bin").join(name).with_extension(env::consts::EXE_EXTENSION);
            Ok(fs::rename(program("aisle-bindgen"), program("wasm-bindgen"))?)
        }],
    )
}

/// Takes rustup's name for a component, and the cargo subcommand that it provides.
pub fn ensure_component(component: &str, subcommand: &str) -> Result {
    ensure(
        component,
        || shell::command("cargo").args([subcommand, "--version"]).read().is_ok(),
        &[&|| shell::command("rustup").args(["component", "add", component]).run()],
    )
}

pub fn ensure_node_modules() -> Result {
    ensure_npm_packages(root())
}

/// Installs what the lock file in `project` names.
pub fn ensure_npm_packages(project: &Path) -> Result {
    if which("node").is_none() {
        return Err("Node.js 20 or later must be on PATH: see https://nodejs.org/en/download".into());
    }
    let lock = fs::read(project.join("package-lock.json"))?;
    let installed = project.join("node_modules/.installed-lock.json");
    ensure(
        "the npm packages",
        || fs::read(&installed).is_ok_and(|installed| installed == lock),
        &[&|| {
            let install = ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
            shell::command(NPM).args(install).current_dir(project).run()?;
            Ok(fs::write(&installed, &lock)?)
        }],
    )
}

/// Installs a Debian package, where that needs no password.
pub fn apt_install(package: &str) -> Result {
    apt(package, "--no-install-recommends")
}

/// With the packages that it recommends, such as a browser's graphics drivers.
pub fn apt_install_whole(package: &str) -> Result {
    apt(package, "--install-recommends")
}

fn apt(package: &str, recommends: &str) -> Result {
    if which("apt-get").is_none() || !shell::is_root() {
        return Err(format!("on Debian, run `sudo apt-get install {package}`").into());
    }
    // A second apt-get fails where it could wait.
    static APT: Mutex<()> = Mutex::new(());
    let _turn = APT.lock();
    shell::command("apt-get").args(["update", "-qq"]).run()?;
    let install = ["install", "-qq", "--yes", recommends, package];
    shell::command("apt-get").args(install).env("DEBIAN_FRONTEND", "noninteractive").run()
}

/// Unless `present`, tries each installer in turn until it is.
pub fn ensure(what: &str, present: impl Fn() -> bool, installers: &[&dyn Fn() -> Result]) -> Result {
    if present() {
        return Ok(());
    }
    step(&format!("Install {what}"), || {
        let mut message = format!("cannot install {what}:");
        for install in installers {
            match install() {
                Ok(()) if present() => return Ok(()),
                Ok(()) => message += "\n  it was installed, but does not run",
                Err(error) => message += &format!("\n  {error}"),
            }
        }
        Err(message.into())
    })
}

fn conda_install(packages: &[&str]) -> Result {
    conda_install_into(&folder("conda"), packages)
}

pub fn conda_install_into(prefix: &Path, packages: &[&str]) -> Result {
    let verb = if prefix.join("conda-meta").is_dir() { "install" } else { "create" };
    let options = [verb, "--yes", "--quiet", "--channel", "conda-forge", "--prefix"];
    shell::command("micromamba").args(options).arg(prefix).args(packages).run()
}

/// Unoptimised, since compiling a tool takes far longer than running it.
fn cargo_install(package: &[&str]) -> Result {
    shell::command("cargo")
        .arg("install")
        .args(package)
        .args(["--target-dir", "target/tools", "--locked", "--force", "--debug", "--root"])
        .arg(folder("cargo"))
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .run()
}

pub fn folder(name: impl AsRef<Path>) -> PathBuf {
    root().join(env::var_os("AISLE_TOOLS_DIR").unwrap_or_else(|| ".tools".into())).join(name)
}

/// The first word of `program --version` that starts with a digit.
fn version_of(program: &str) -> Option<String> {
    let output = command(program).arg("--version").env_remove("NO_COLOR").read().ok()?;
    output.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit())).map(str::to_owned)
}

/// A version in a form that sorts.
fn numbers(version: &str) -> Vec<u32> {
    version.split('.').map_while(|part| part.parse().ok()).collect()
}

fn locked_version<'a>(lock: &'a str, package: &str) -> Option<&'a str> {
    let name = format!("name = \"{package}\"");
    lock.lines().skip_while(|line| *line != name).nth(1)?.strip_prefix("version = \"")?.strip_suffix('"')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_locked_version_of_exactly_that_package() {
        let lock = "name = \"a-macro\"\nversion = \"1.0.0\"\n\nname = \"a\"\nversion = \"0.2.5\"\n";
        assert_eq!(locked_version(lock, "a"), Some("0.2.5"));
        assert_eq!(locked_version(lock, "b"), None);
    }

    #[test]
    fn versions_sort_by_number() {
        assert!(numbers("0.21.14") > numbers("0.21.9"));
    }
}
