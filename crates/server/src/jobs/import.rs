//! Imports that a server runs: those that a member asks for, and a live source's on its schedule.

use std::time::Duration;

use aisle_api::{
    Problem,
    catalog::{Refresh, Source},
    catalog_files::FileChoices,
    holds::Hold,
    jobs::{Job, JobKind},
};
use aisle_catalog::{
    comparison::Comparison,
    import,
    import::{Import, Remote, Throttled},
};
use aisle_common::clock::{HOUR, millis, now};
use aisle_store::{PausedImport, Record};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::{
    replacement::{Prepared, Replacement},
    shop_reading::{self, Request},
};
use crate::{app::App, jobs, site::Site};

const CHECK_EVERY: Duration = Duration::from_secs(60);

pub enum Task {
    /// A file that has been read.
    File {
        import: Box<Import>,
        is_accepted: bool,
    },
    Fetch {
        remote: Remote,
        is_accepted: bool,
    },
    /// Read the live source again.
    Refresh {
        is_scheduled: bool,
    },
}

/// Why the latest import failed. It has an error code, which the job's own error text lacks.
#[derive(Serialize, Deserialize)]
pub struct Failure(pub Problem);

impl Record for Failure {
    const KIND: &str = "import-failure";
}

/// `None` if an import is running.
pub async fn start(app: &App, site: &Site, task: Task) -> Result<Option<Job>> {
    let (app, owned_site) = (app.clone(), site.clone());
    jobs::start(site.store(), JobKind::Import, |progress| Box::pin(run(app, owned_site, task, progress))).await
}

async fn run(app: App, site: Site, task: Task, progress: ProgressBar) -> Result<Value> {
    let (store, is_scheduled) = (site.store(), matches!(task, Task::Refresh { is_scheduled: true }));
    store.delete_record::<Failure>("").await?;
    // Read the generation before a refresh looks up its source, since an import from the command line may be about to
    // replace that source.
    let served = store.catalog_generation().await?;
    let outcome = perform(&app, &site, task, served, &progress).await;
    if let Err(error) = &outcome {
        store.put_record("", &Failure(import::problem(error))).await?;
        // A hold has a notice of its own, and a throttled import is not over.
        if is_scheduled
            && !error.is::<Hold>()
            && !error.is::<Throttled>()
            && store.catalog_generation().await? == served
            && let Some(remote) = live_source(&site).await?
        {
            store.notify_refresh_failure(JobKind::Import, &remote.address, error).await?;
        }
    }
    outcome
}

async fn perform(app: &App, site: &Site, task: Task, served: i64, progress: &ProgressBar) -> Result<Value> {
    // Claim a generation before reading a slow shop, so that a file imported meanwhile is not overwritten.
    let generation = site.store().claim_generation().await?;
    let is_refresh = matches!(task, Task::Refresh { .. });
    let is_accepted = matches!(task, Task::File { is_accepted: true, .. } | Task::Fetch { is_accepted: true, .. });
    let is_previewing = site.catalog_loader().previewed_at().is_some();
    let reading = async {
        let remote = match task {
            Task::File { import, .. } => return Ok(*import),
            Task::Fetch { remote, .. } => remote,
            Task::Refresh { .. } => live_source(site).await?.context("the catalog has no live source")?,
        };
        let (key, asked) = (&app.options().secret_key, (FileChoices::default(), Request { is_accepted, is_refresh }));
        shop_reading::read(site.store(), key, app.outbound().guard(), &remote, asked, progress).await
    };
    let import = jobs::unless_stopped(site.store(), JobKind::Import, reading).await?;
    if is_refresh && is_previewing {
        return renew_preview(site, import).await;
    }
    let expected_generation = is_refresh.then_some(served);
    let replacement = Replacement {
        store: site.store(),
        generation,
        expected_generation,
        is_accepted,
        may_skip_unchanged: !is_previewing,
    };
    let Prepared { import, is_new } =
        jobs::unless_stopped(site.store(), JobKind::Import, replacement.prepare(import, progress)).await?;
    let report = json!(import.report());
    if is_new {
        let serving = replacement.serve(import.shop_address());
        site.catalog_loader().switch_to(generation, import.contents, serving).await?;
        site.store().delete_discarded_catalogs().await?;
    } else {
        tokio::task::spawn_blocking(|| drop(import));
    }
    Ok(report)
}

/// A preview is never stored, so a refresh that would lose much of it fails instead of being held.
async fn renew_preview(site: &Site, mut import: Import) -> Result<Value> {
    let (live, mut comparison) = (site.catalog(), Comparison::new(&import));
    live.products().iter().for_each(|product| comparison.add_live(product));
    let findings = comparison.finish(live.currency(), true);
    ensure!(findings.losses.is_empty(), "it would lose or spoil much of the catalog. Restart the server to serve it");
    findings.withhold_zero_prices(&mut import);
    let report = json!(import.report());
    site.catalog_loader().renew_preview(import.contents).await?;
    site.store().withdraw_refresh_failure(JobKind::Import).await?;
    Ok(report)
}

/// Serves a held or a previous catalog, as a person has chosen.
pub async fn serve_stored(site: &Site, generation: i64) -> Result<()> {
    let store = site.store();
    store.serve_catalog(generation, Some(store.catalog_generation().await?)).await?;
    store.withdraw_refresh_failure(JobKind::Import).await?;
    // Its rows that are no longer wanted are deleted later, by a chore.
    site.catalog_loader().refresh().await
}

/// Where the catalog being served can be read again.
pub async fn live_source(site: &Site) -> Result<Option<Remote>> {
    let remote = |source: &Source, currency: &str| {
        let address = Url::parse(&source.name).ok().filter(|_| source.is_live)?;
        let (currency, shop_url) = (Some(currency.to_owned()), source.shop_url.clone());
        Some(Remote { address, currency, shop_url, is_operators: source.is_operators })
    };
    if site.catalog_loader().previewed_at().is_some() {
        let catalog = site.catalog();
        return Ok(catalog.source().and_then(|source| remote(source, catalog.currency())));
    }
    Ok(site.store().stored_catalog().await?.and_then(|stored| remote(stored.source.as_ref()?, &stored.currency)))
}

/// Starts an import if one is due at `time`. After a failure, the next try is an hour later.
pub async fn refresh_if_due(app: &App, site: &Site, time: i64) -> Result<Option<Job>> {
    let store = site.store();
    let hours = store.setting::<Refresh>().await?.hours;
    // A refresh would discard the pages of an import that is paused.
    if hours == 0 || store.record::<PausedImport>("").await?.is_some() || live_source(site).await?.is_none() {
        return Ok(None);
    }
    let stored_at = store.stored_catalog().await?.map(|stored| stored.checked_at);
    let read_at = site.catalog_loader().previewed_at().or(stored_at).unwrap_or_default();
    let tried_at = store.job(JobKind::Import).await?.map_or(0, |job| job.started_at);
    let is_due = time >= read_at + millis(HOUR * hours) && time >= tried_at + millis(HOUR);
    if !is_due || !store.claim("catalog-refresh", CHECK_EVERY).await? {
        return Ok(None);
    }
    start(app, site, Task::Refresh { is_scheduled: true }).await
}

/// Carries on with an import that the shop throttled, once its pause is over at `time`.
pub async fn resume_if_due(app: &App, site: &Site, time: i64) -> Result<Option<Job>> {
    let store = site.store();
    let Some(paused) = store.record::<PausedImport>("").await?.filter(|paused| paused.resumes_at <= time) else {
        return Ok(None);
    };
    if paused.generation != store.catalog_generation().await? {
        return store.forget_paused_import().await.map(|()| None);
    }
    let PausedImport { address, currency, shop_url, is_operators, is_accepted, is_refresh, .. } = paused;
    let remote = Remote { address: address.parse()?, currency, shop_url, is_operators };
    let task = if is_refresh { Task::Refresh { is_scheduled: true } } else { Task::Fetch { remote, is_accepted } };
    start(app, site, task).await
}

pub async fn refresh_on_schedule(app: &App, site: &Site) -> Result<()> {
    resume_if_due(app, site, now()).await?;
    refresh_if_due(app, site, now()).await.map(drop)
}
