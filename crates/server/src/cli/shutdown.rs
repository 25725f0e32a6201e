//! Graceful shutdown, which lets running replies finish.

use std::{io, time::Duration};

use aisle_server::{App, http::Connections};
use anyhow::Result;
use tokio::time::{sleep, timeout};

/// How long to wait for a reply's last event to reach its shopper.
const LAST_EVENT_TIMEOUT: Duration = Duration::from_secs(2);

/// SIGTERM and Ctrl-C, which no longer end the process once this exists.
#[cfg(unix)]
pub struct Signals([tokio::signal::unix::Signal; 2]);
#[cfg(windows)]
pub struct Signals([tokio::signal::windows::CtrlC; 1]);

impl Signals {
    #[cfg(unix)]
    pub fn catch() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?]))
    }

    #[cfg(windows)]
    pub fn catch() -> io::Result<Self> {
        Ok(Self([tokio::signal::windows::ctrl_c()?]))
    }

    pub async fn next(&mut self) {
        futures_util::future::select_all(self.0.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    }
}

/// Lets requests and replies run for `grace`, or until a second signal, and then fails the replies that are left.
pub async fn shut_down(app: &App, connections: Connections, grace: Duration, mut signals: Signals) -> Result<()> {
    tracing::info!(running_replies = app.running_replies(), "stopping");
    app.open_sites().iter().for_each(|site| site.inbox().close());
    let finishing = async {
        connections.closed().await;
        // A reply keeps running after its connection closes, so wait for replies too.
        while app.running_replies() > 0 {
            sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::select! {
        _ = timeout(grace, finishing) => {}
        () = signals.next() => {}
    }
    for site in app.open_sites() {
        site.chat().fail_running_turns().await?;
    }
    timeout(LAST_EVENT_TIMEOUT, connections.closed()).await.ok();
    Ok(())
}
