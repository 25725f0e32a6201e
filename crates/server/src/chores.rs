//! Work that a server repeats for each site.

use std::{panic::AssertUnwindSafe, time::Duration};

use aisle_api::search::MeaningState;
use aisle_common::clock::{HOUR, now};
use aisle_tools::custom::mcp;
use anyhow::{Result, anyhow};
use futures_util::{
    FutureExt,
    future::{BoxFuture, join_all},
};
use tokio::time::sleep;

use crate::{app::App, http::demo_shop::crawl_source, jobs, jobs::crawler_signature, mending, site::Site};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

struct Chore {
    /// Completes "cannot …" in the log.
    name: &'static str,
    pause: Duration,
    /// Work that one replica should do for all begins with `Store::claim`.
    work: for<'a> fn(&'a App, &'a Site) -> BoxFuture<'a, Result<()>>,
}

const CHORES: &[Chore] = &[
    Chore { name: "load what was imported", pause: SECOND, work: |_, site| Box::pin(site.refresh()) },
    Chore {
        name: "refresh the catalog",
        pause: MINUTE,
        work: |app, site| Box::pin(jobs::import::refresh_on_schedule(app, site)),
    },
    Chore {
        name: "import changed products",
        pause: Duration::from_secs(5),
        work: |app, site| Box::pin(async { jobs::wordpress::refresh_if_changed(app, site, now()).await.map(drop) }),
    },
    Chore { name: "index by meaning", pause: SECOND, work: |app, site| Box::pin(index_meaning(app, site)) },
    Chore { name: "load the answers", pause: SECOND, work: |app, site| Box::pin(mending::refresh_answers(app, site)) },
    Chore {
        name: "group the misses",
        pause: Duration::from_secs(10),
        work: |app, site| Box::pin(mending::group_misses(app, site)),
    },
    Chore {
        name: "run the checks",
        pause: Duration::from_secs(5),
        work: |app, site| Box::pin(mending::check_if_due(app, site)),
    },
    Chore { name: "send alerts and emails", pause: SECOND, work: |app, site| Box::pin(deliver(app, site)) },
    Chore { name: "delete what has expired", pause: MINUTE, work: |_, site| Box::pin(delete_expired(site)) },
    Chore {
        name: "delete unwanted catalogs",
        pause: Duration::from_secs(10),
        work: |_, site| Box::pin(site.store().delete_discarded_catalogs()),
    },
    Chore { name: "list new conversations", pause: SECOND, work: |_, site| Box::pin(site.conversations().catch_up()) },
    Chore { name: "read the shop's pages again", pause: MINUTE, work: |app, site| Box::pin(crawl_if_due(app, site)) },
    Chore {
        name: "count new events",
        pause: SECOND,
        work: |_, site| Box::pin(async move { site.insights().catch_up(&site.catalog(), usize::MAX).await }),
    },
    Chore {
        name: "check the crawler signature",
        pause: MINUTE,
        work: |_, site| Box::pin(crawler_signature::warn_if_due(site.store(), aisle_common::clock::now())),
    },
    Chore {
        name: "check the MCP tools",
        pause: MINUTE,
        work: |app, site| Box::pin(async move { mcp::check_daily(&app.custom_tool_services(site)).await }),
    },
];

/// Never returns. Each chore has its own loop, so a slow one holds up no other.
pub async fn run(app: App) {
    join_all(CHORES.iter().map(|chore| repeat(&app, chore))).await;
}

async fn crawl_if_due(app: &App, site: &Site) -> Result<()> {
    let headers = crawler_signature::headers(site.store(), &app.options().secret_key).await?;
    jobs::crawl::start_if_due(site, |url| crawler_signature::signed(crawl_source(app, url, None), headers)).await
}

async fn repeat(app: &App, Chore { name, pause, work }: &Chore) {
    loop {
        sleep(*pause).await;
        let sites = app.sites().await.inspect_err(|error| tracing::error!("cannot open the sites: {error:#}"));
        for site in sites.unwrap_or_default() {
            // The chores share one task, which a panic would end for good.
            let outcome = AssertUnwindSafe(work(app, &site)).catch_unwind().await;
            if let Err(error) = outcome.unwrap_or_else(|_| Err(anyhow!("it panicked"))) {
                tracing::error!(site = site.id(), "cannot {name}: {error:#}");
            }
        }
    }
}

/// Each site has its own task, so that a slow mail server holds up no other site's.
async fn deliver(app: &App, site: &Site) -> Result<()> {
    let (courier, site) = (app.courier(site), site.clone());
    tokio::spawn(async move {
        if let Err(error) = site.inbox().deliver(&courier).await {
            tracing::error!(site = site.id(), "cannot send alerts and emails: {error:#}");
        }
    });
    Ok(())
}

async fn delete_expired(site: &Site) -> Result<()> {
    site.chat().limiter().tidy();
    if site.store().claim("expiry", HOUR).await? {
        site.store().delete_expired().await?;
        site.conversations().delete_old().await?;
    }
    Ok(())
}

/// Each site has its own task, so that a large catalog holds up no other site's.
async fn index_meaning(app: &App, site: &Site) -> Result<()> {
    let (model, site) = (&app.options().search_model, site.clone());
    if let (MeaningState::Indexing, Ok(model)) = (site.meaning_state(model), model.get()) {
        tokio::spawn(async move {
            if let Err(error) = site.index_meaning(model).await {
                tracing::error!(site = site.id(), "cannot index by meaning: {error:#}");
            }
        });
    }
    Ok(())
}
