//! The latest job of each kind. Its lease tells a running job from one whose server has died.

use std::time::Duration;

use aisle_api::jobs::{Job, JobKind, JobState};
use aisle_common::clock::{millis, now};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::{query, query_as};

use crate::{Record, Store, name_of};

const LEASE: Duration = Duration::from_secs(30);

/// Holds the start time of the run that is to stop.
#[derive(Serialize, Deserialize)]
struct StopRequest(i64);

impl Record for StopRequest {
    const KIND: &str = "stop request";
}

impl Store {
    /// Asks the running job of this kind to stop, on whichever replica it runs.
    pub async fn ask_job_to_stop(&self, kind: JobKind) -> Result<()> {
        match self.job(kind).await?.filter(|job| job.state == JobState::Running) {
            Some(job) => self.put_record(&name_of(kind), &StopRequest(job.started_at)).await,
            None => Ok(()),
        }
    }

    pub async fn is_job_asked_to_stop(&self, kind: JobKind) -> Result<bool> {
        let Some(StopRequest(started_at)) = self.record(&name_of(kind)).await? else { return Ok(false) };
        Ok(self.job(kind).await?.is_some_and(|job| job.state == JobState::Running && job.started_at == started_at))
    }

    /// Stores a run's progress. False if another run of its kind holds the lease.
    pub async fn put_job(&self, run_id: &str, job: &Job) -> Result<bool> {
        let put = query(
            "INSERT INTO jobs (site_id, kind, run_id, lease_until, body) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (site_id, kind) DO UPDATE SET run_id = $3, lease_until = $4, body = $5
             WHERE jobs.run_id = $3 OR jobs.lease_until < $6",
        )
        .bind(&self.site)
        .bind(name_of(job.kind))
        .bind(run_id)
        .bind(if job.state == JobState::Running { now() + millis(LEASE) } else { 0 })
        .bind(serde_json::to_string(job)?)
        .bind(now());
        Ok(put.execute(&self.writers).await?.rows_affected() > 0)
    }

    pub async fn job(&self, kind: JobKind) -> Result<Option<Job>> {
        let row = query_as("SELECT lease_until, body FROM jobs WHERE site_id = $1 AND kind = $2");
        let row: Option<(i64, String)> = row.bind(&self.site).bind(name_of(kind)).fetch_optional(&self.readers).await?;
        let Some((lease_until, body)) = row else { return Ok(None) };
        let mut job: Job = serde_json::from_str(&body)?;
        if job.state == JobState::Running && lease_until < now() {
            job.state = JobState::Failed;
            job.error = Some("the server stopped before it was done. Nothing was changed".to_owned());
        }
        Ok(Some(job))
    }
}
