//! Runs a page's JavaScript in a headless Chromium, which lives for that one page.

use std::{
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use aisle_outbound::{Guard, USER_AGENT};
use aisle_pages::MAX_HTML_BYTES;
use anyhow::{Context, Result, ensure};
use tokio::{io::AsyncReadExt, process::Command, sync::Semaphore, time::timeout};
use url::Url;

use super::{AllowedDomains, proxy::FilteringProxy};

const PROGRAMS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];
const TIMEOUT: Duration = Duration::from_secs(45);

const FLAGS: [&str; 15] = [
    "--headless",
    "--dump-dom",
    // Fast-forwards the page's timers, up to this many milliseconds.
    "--virtual-time-budget=8000",
    "--blink-settings=imagesEnabled=false",
    "--disable-gpu",
    "--no-first-run",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // These leave the proxy as the only way out: no exception for loopback, no lookups, and no UDP.
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/// Each takes a few hundred megabytes.
static BROWSERS: Semaphore = Semaphore::const_new(2);

pub fn find_chromium() -> Option<PathBuf> {
    PROGRAMS.into_iter().find_map(|program| which::which(program).ok())
}

/// The page's HTML once its scripts have run.
pub async fn render(chromium: &Path, url: &Url, guard: &Guard, domains: &AllowedDomains) -> Result<String> {
    let rendering = async {
        let _turn = BROWSERS.acquire().await?;
        let proxy_server = FilteringProxy::open(guard.clone(), domains.clone()).await?;
        let proxy = format!("--proxy-server=socks5://{}", proxy_server.address()?);
        tokio::select! {
            html = dump(chromium, url, &proxy) => html,
            Err(error) = proxy_server.serve() => Err(error),
        }
    };
    timeout(TIMEOUT, rendering).await.ok().context("its JavaScript took too long")?
}

async fn dump(chromium: &Path, url: &Url, proxy: &str) -> Result<String> {
    let profile = tempfile::Builder::new().prefix("aisle-chromium-").tempdir()?;
    let mut command = Command::new(chromium);
    // The server's own environment holds keys.
    command.env_clear().envs(std::env::vars_os().filter(|(name, _)| name == "PATH" || name == "SystemRoot"));
    command.env("HOME", profile.path()).env("TMPDIR", profile.path()).current_dir(profile.path());
    command.args(FLAGS).arg(proxy).arg(format!("--user-agent={USER_AGENT}"));
    command.arg(format!("--user-data-dir={}", profile.path().display()));
    #[cfg(unix)]
    leave_root(&mut command, profile.path())?;
    command.arg(url.as_str()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);

    let mut browser = command.spawn().context("Chromium did not start")?;
    let mut html = Vec::new();
    browser.stdout.take().context("Chromium has no output")?.take(MAX_HTML_BYTES as u64).read_to_end(&mut html).await?;
    ensure!(html.len() < MAX_HTML_BYTES, "the page is larger than the limit of {MAX_HTML_BYTES} bytes");
    ensure!(browser.wait().await?.success(), "Chromium failed");
    let html = String::from_utf8(html)?;
    // Chromium's own error page, which it prints as it would any other.
    ensure!(!html.is_empty() && !html.contains(r#"id="main-frame-error""#), "the page could not be loaded");
    Ok(html)
}

/// Runs Chromium as `nobody` if this process is root, since Chromium's sandbox does not work under root.
#[cfg(unix)]
fn leave_root(command: &mut Command, profile: &Path) -> Result<()> {
    use std::os::unix::fs::{MetadataExt, chown};
    const NOBODY: u32 = 65534;

    if profile.metadata()?.uid() == 0 {
        chown(profile, Some(NOBODY), Some(NOBODY))?;
        command.uid(NOBODY).gid(NOBODY).arg("--no-sandbox");
    }
    Ok(())
}
