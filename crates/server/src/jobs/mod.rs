//! Runs an import or a crawl in the background, and stores its progress in the database.

pub mod crawl;
pub mod crawler_signature;
pub mod import;
pub mod replacement;
pub mod shop_reading;
pub mod wordpress;

use std::time::Duration;

use aisle_api::jobs::{Job, JobKind, JobState};
use aisle_common::{clock::now, token};
use aisle_store::Store;
use anyhow::{Result, anyhow};
use futures_util::future::BoxFuture;
use indicatif::ProgressBar;
use serde_json::Value;
use tokio::time::sleep;

const REPORT_EVERY: Duration = Duration::from_millis(300);
const TRIES_FOR_THE_END: usize = 20;

/// Starts a job. `work` reports progress on a hidden bar and returns its report. `None` if a job of this kind is
/// already running.
pub async fn start(
    store: &Store,
    kind: JobKind,
    work: impl FnOnce(ProgressBar) -> BoxFuture<'static, Result<Value>>,
) -> Result<Option<Job>> {
    let job =
        Job { kind, state: JobState::Running, done: 0, total: None, started_at: now(), error: None, report: None };
    let (run_id, progress) = (token::id(), ProgressBar::hidden());
    if !store.put_job(&run_id, &job).await? {
        return Ok(None);
    }
    tokio::spawn(run(store.clone(), run_id, job.clone(), progress.clone(), work(progress)));
    Ok(Some(job))
}

/// Drops `work` once a member stops the job, however long a shop takes to answer. So `work` must not be what changes
/// the data that is served.
pub async fn unless_stopped<T>(store: &Store, kind: JobKind, work: impl Future<Output = Result<T>>) -> Result<T> {
    let stop = async {
        while !store.is_job_asked_to_stop(kind).await.unwrap_or(false) {
            sleep(REPORT_EVERY).await;
        }
    };
    tokio::select! {
        outcome = Box::pin(work) => outcome,
        () = stop => Err(anyhow!(Job::STOPPED)),
    }
}

async fn run(store: Store, id: String, mut job: Job, progress: ProgressBar, work: BoxFuture<'static, Result<Value>>) {
    // A task of its own, so that the work goes on while its progress waits for the database.
    let mut work = tokio::spawn(work);
    while job.state == JobState::Running {
        tokio::select! {
            outcome = &mut work => match outcome.unwrap_or_else(|_| Err(anyhow!("it failed unexpectedly"))) {
                Ok(report) => (job.state, job.report) = (JobState::Done, Some(report)),
                Err(error) => (job.state, job.error) = (JobState::Failed, Some(format!("{error:#}"))),
            },
            () = sleep(REPORT_EVERY) => {}
        }
        (job.done, job.total) = (progress.position(), progress.length());
        // Retry only the final write. Progress is written again anyway, but a job whose end is not stored looks as if
        // its server died.
        for _ in 0..if job.state == JobState::Running { 1 } else { TRIES_FOR_THE_END } {
            let Err(error) = store.put_job(&id, &job).await else { break };
            if matches!(store.site().await, Ok(None)) {
                return work.abort();
            }
            tracing::error!("cannot store a job's progress: {error:#}");
            sleep(REPORT_EVERY).await;
        }
    }
}
