//! Runs the checks against a version, within their share of the day's tokens, and tells the owner of a failure.

mod verdict;

use std::time::Duration;

use aisle_api::{
    agents::Version,
    checks::{CheckOutcome, CheckResult, CheckRun, ReplyCheck, Visit},
    notices::NoticeKind,
};
use aisle_common::{
    clock::{DAY, HOUR, day, millis, now},
    token,
};
use aisle_models::Spending;
use aisle_protocol::Message;
use aisle_store::{Record, Store};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;

const TOKENS: &str = "tokens of checks";
/// Checks stop once they have spent this share of the day's budget, so that shoppers keep the rest.
const BUDGET_PERCENT: i64 = 10;
/// A run that has stored no result for this long is taken to have died with its server.
const LEASE: Duration = Duration::from_secs(5 * 60);
const KEPT_RUNS: usize = 20;

/// The chat, as one version answers in it.
pub trait Trial: Send + Sync + 'static {
    /// The visit's messages and their replies.
    fn visit(&self, visit: &Visit) -> impl Future<Output = Result<Vec<Message>>> + Send;
}

#[derive(Serialize, Deserialize)]
struct StoredRun {
    run: CheckRun,
    /// Of the version, the catalog and the pages that it ran against.
    fingerprint: String,
    /// As they were when it began.
    checks: Vec<ReplyCheck>,
    updated_at: i64,
}

impl Record for StoredRun {
    const KIND: &str = "check run";
}

pub async fn latest_run(store: &Store, version_id: &str) -> Result<Option<CheckRun>> {
    Ok(stored_run(store, version_id).await?.map(|stored| stored.run))
}

async fn stored_run(store: &Store, version_id: &str) -> Result<Option<StoredRun>> {
    Ok(store.record::<StoredRun>(version_id).await?.map(|mut stored| {
        stored.run.is_running &= now() < stored.updated_at + millis(LEASE);
        stored
    }))
}

/// Whether the live version must be checked: it, the catalog, the pages or the checks have changed since its last run,
/// or that run was cut short. It is true for one replica only.
pub async fn is_due(store: &Store, version: &Version) -> Result<bool> {
    let checks: Vec<ReplyCheck> = store.records().await?;
    if checks.is_empty() {
        return Ok(false);
    }
    let (last, fingerprint) = tokio::try_join!(stored_run(store, &version.id), fingerprint(store, version))?;
    let is_settled = |last: &StoredRun| {
        let waits_for_tokens = last.run.count(CheckOutcome::Skipped) > 0 && day(last.run.started_at) != day(now());
        let is_complete = last.run.results.len() == last.run.total && !waits_for_tokens;
        last.run.is_running || (last.fingerprint == fingerprint && last.checks == checks && is_complete)
    };
    if last.as_ref().is_some_and(is_settled) {
        return Ok(false);
    }
    store.claim(&format!("checks {fingerprint} after {}", last.map_or(0, |last| last.run.started_at)), HOUR).await
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    All,
    /// Keeps the results that still hold, so that a new check costs only its own tokens.
    Outdated,
}

/// Starts a run in the background, unless the version has one under way. `uses_model` says whether it spends tokens.
pub async fn start(
    store: &Store,
    version: &Version,
    extent: Extent,
    uses_model: bool,
    trial: impl Trial,
) -> Result<CheckRun> {
    let (last, fingerprint) = tokio::try_join!(stored_run(store, &version.id), fingerprint(store, version))?;
    if let Some(last) = last.as_ref().filter(|last| last.run.is_running && last.fingerprint == fingerprint) {
        return Ok(last.run.clone());
    }
    let checks: Vec<ReplyCheck> = store.records().await?;
    let mut results = Vec::new();
    if let Some(last) = last.filter(|last| extent == Extent::Outdated && last.fingerprint == fingerprint) {
        let is_unchanged = |id: &str| checks.iter().any(|check| check.id == id && last.checks.contains(check));
        results = last.run.results;
        results.retain(|result| result.outcome != CheckOutcome::Skipped && is_unchanged(&result.check_id));
    }
    let run =
        CheckRun { version_id: version.id.clone(), started_at: now(), is_running: true, total: checks.len(), results };
    let stored = StoredRun { run: run.clone(), fingerprint, checks, updated_at: now() };
    store.put_record(&version.id, &stored).await?;
    let store = store.clone();
    tokio::spawn(async move {
        if let Err(error) = run_all(&store, stored, uses_model, trial).await {
            tracing::error!(site = store.site_id(), "cannot run the checks: {error:#}");
        }
    });
    Ok(run)
}

async fn run_all(store: &Store, mut stored: StoredRun, uses_model: bool, trial: impl Trial) -> Result<()> {
    let mut pending = stored.checks.clone();
    pending.retain(|check| stored.run.results.iter().all(|result| result.check_id != check.id));
    for check in &pending {
        stored.run.results.push(run_one(store, check, uses_model, &trial).await?);
        let latest = latest_run(store, &stored.run.version_id).await?;
        if latest.is_none_or(|latest| latest.started_at != stored.run.started_at) {
            // The version was saved again, and a newer run has taken over.
            return Ok(());
        }
        stored.updated_at = now();
        store.put_record(&stored.run.version_id, &stored).await?;
    }
    report(store, &stored.run).await?;
    stored.run.is_running = false;
    store.put_record(&stored.run.version_id, &stored).await?;
    let mut runs: Vec<StoredRun> = store.records().await?;
    runs.sort_by_key(|stored| -stored.updated_at);
    for old in runs.into_iter().skip(KEPT_RUNS) {
        store.delete_record::<StoredRun>(&old.run.version_id).await?;
    }
    Ok(())
}

async fn run_one(store: &Store, check: &ReplyCheck, uses_model: bool, trial: &impl Trial) -> Result<CheckResult> {
    let before = Spending::today(store).await?;
    if uses_model && (before.is_over() || store.counted(TOKENS, DAY).await? >= before.budget / 100 * BUDGET_PERCENT) {
        let (said, shown) = Default::default();
        return Ok(CheckResult { check_id: check.id.clone(), outcome: CheckOutcome::Skipped, said, shown });
    }
    // A reply that cannot be had is one that a shopper would not get either.
    let messages = trial.visit(&check.visit).await.inspect_err(|error| tracing::error!("a check failed: {error:#}"));
    if uses_model {
        // What shoppers spent meanwhile is counted too, which only makes the checks stop sooner.
        store.count_up(TOKENS, (Spending::today(store).await?.tokens - before.tokens).max(0), DAY).await?;
    }
    Ok(verdict::judge(check, &messages.unwrap_or_default().pop().unwrap_or_else(|| Message::assistant(""))))
}

/// Keeps the notice in step with the live version's latest run, which may have been made before it went live.
pub async fn report_on_live(store: &Store) -> Result<()> {
    let Some(agent) = store.answering_agent().await? else { return Ok(()) };
    match latest_run(store, &agent.live.id).await?.filter(|run| !run.is_running) {
        Some(run) => report(store, &run).await,
        None => Ok(()),
    }
}

/// Only the live version's failures are a notice: whoever tries another sees its results.
async fn report(store: &Store, run: &CheckRun) -> Result<()> {
    if store.answering_agent().await?.is_none_or(|agent| agent.live.id != run.version_id) {
        return Ok(());
    }
    let checks: Vec<ReplyCheck> = store.records().await?;
    let current = Vec::from_iter(run.results.iter().filter(|result| checks.iter().any(|it| it.id == result.check_id)));
    for (kind, outcome) in
        [(NoticeKind::ChecksFailed, CheckOutcome::Failed), (NoticeKind::ChecksSkipped, CheckOutcome::Skipped)]
    {
        match current.iter().filter(|result| result.outcome == outcome).count() {
            0 => store.withdraw_notice(kind, "").await?,
            count => store.notify(kind, "", &count.to_string()).await?,
        }
    }
    Ok(())
}

async fn fingerprint(store: &Store, version: &Version) -> Result<String> {
    let generations = tokio::try_join!(store.catalog_generation(), store.pages_generation())?;
    Ok(token::hash(&json!([version.id, version.spec, generations]).to_string()))
}
