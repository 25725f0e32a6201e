//! The shop's pages, and the crawls that read them.

use aisle_api::{
    Problem,
    jobs::{Job, JobKind, JobState},
    pages::{CrawlSettings, NewCrawl, Page, PageChoice, PageFilter, PageList, PagesStatus},
};
use aisle_outbound::parse_address;
use aisle_pages::{address, crawl::Source};
use aisle_store::HeldCrawl;
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    catalog::visible_address,
    json::{Json, Query},
    scope::{Catalog, Edit, View},
    settings::setting_routes,
};
use crate::{
    http::{Error, Result, caller::Caller},
    jobs::crawler_signature,
    jobs::{crawl, crawl::StartedBy},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list, forget))
        .routes(routes!(status))
        .routes(routes!(read))
        .routes(routes!(start, stop))
        .routes(routes!(accept, discard))
        .merge(setting_routes!(CrawlSettings, Catalog, "/api/sites/{site}/settings/crawl"))
}

/// Say what is stored, and how the latest crawl is going
#[utoipa::path(get, path = "/api/sites/{site}/pages/status", responses((status = 200, body = PagesStatus)))]
async fn status(scope: View<Catalog>, caller: Caller) -> Result<Json<PagesStatus>> {
    let store = scope.store();
    let job = store.job(JobKind::Crawl).await?;
    let (mut stored, settings) = (store.stored_pages().await?, store.setting().await?);
    stored.iter_mut().for_each(|stored| stored.address = visible_address(&scope, &stored.address));
    let uses_demo_pages = scope.site.pages().is_built_in();
    let addresses = [
        stored.as_ref().map(|stored| stored.address.clone()),
        store.site().await?.map(|site| site.address),
        uses_demo_pages.then(|| format!("{}/demo", caller.origin)),
    ];
    Ok(Json(PagesStatus {
        suggested_address: addresses.into_iter().flatten().find(|address| !address.is_empty()).unwrap_or_default(),
        next_read_at: stored.as_ref().and_then(|stored| crawl::next_read_at(stored, &settings)),
        stored,
        uses_demo_pages,
        settings,
        job,
        held: store.held_crawl().await?.map(|held| held.hold),
    }))
}

/// List the stored pages
#[utoipa::path(get, path = "/api/sites/{site}/pages", params(PageFilter), responses((status = 200, body = PageList)))]
async fn list(scope: View<Catalog>, Query(filter): Query<PageFilter>) -> Result<Json<PageList>> {
    Ok(Json(scope.store().list_pages(&filter).await?))
}

/// Read all that the tools can see of one page
#[utoipa::path(get, path = "/api/sites/{site}/pages/content", params(PageChoice), responses((status = 200, body = Page)))]
async fn read(scope: View<Catalog>, caller: Caller, Query(choice): Query<PageChoice>) -> Result<Json<Page>> {
    let pages = scope.site.pages();
    let entry = pages.locate(&choice.url, &caller.origin).ok_or_else(|| Error::not_found("page"))?;
    pages.read(&[entry]).await?.pop().flatten().map(Json).ok_or_else(|| Error::not_found("page"))
}

/// Forget every page, and stop reading them again
#[utoipa::path(delete, path = "/api/sites/{site}/pages", responses((status = 204)))]
async fn forget(scope: Edit<Catalog>) -> Result<StatusCode> {
    scope.store().forget_pages().await?;
    scope.site.refresh().await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Start reading the shop's pages. They replace the stored ones when it is done
#[utoipa::path(post, path = "/api/sites/{site}/pages/crawl", responses((status = 202, body = Job)))]
async fn start(scope: Edit<Catalog>, caller: Caller, Json(asked): Json<NewCrawl>) -> Result<(StatusCode, Json<Job>)> {
    let refusal =
        |code, error: anyhow::Error| Problem::new(code, format!("{error}.")).at("address").quoting(&asked.address);
    let url = address::clean(&parse_address(&asked.address).map_err(|error| refusal("address", error))?);
    let source = crate::http::demo_shop::crawl_source(
        &scope.app,
        &url,
        Some(&caller.origin.parse().unwrap_or_else(|_| url.clone())),
    );
    if let Source::Web(outbound) = &source {
        outbound.guard().check(&url).map_err(|error| refusal("private-address", error))?;
    }
    let headers = crawler_signature::headers(scope.store(), &scope.app.options().secret_key).await?;
    let source = crawler_signature::signed(source, headers);
    let job = crawl::start(&scope.site, source, url, StartedBy::Member { accepts_losses: asked.accept }).await?;
    let job = job.ok_or_else(|| Error::conflict("job-running", "The pages are already being read."))?;
    Ok((StatusCode::ACCEPTED, Json(job)))
}

/// Stop the running crawl. The stored pages stay
#[utoipa::path(delete, path = "/api/sites/{site}/pages/crawl", responses((status = 204)))]
async fn stop(scope: Edit<Catalog>) -> Result<StatusCode> {
    if scope.store().job(JobKind::Crawl).await?.is_some_and(|job| job.state == JobState::Running) {
        scope.store().ask_job_to_stop(JobKind::Crawl).await?;
        scope.store().claim_pages().await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

/// Serve the pages of the crawl that is held
#[utoipa::path(post, path = "/api/sites/{site}/pages/held", responses((status = 204)))]
async fn accept(scope: Edit<Catalog>) -> Result<StatusCode> {
    let HeldCrawl { generation, summary, .. } =
        scope.store().held_crawl().await?.ok_or_else(|| Error::not_found("held crawl"))?;
    crawl::serve(scope.store(), generation, &summary).await?;
    scope.site.refresh().await?;
    scope.store().delete_unserved_pages(generation).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Discard the crawl that is held, and keep the live pages
#[utoipa::path(delete, path = "/api/sites/{site}/pages/held", responses((status = 204)))]
async fn discard(scope: Edit<Catalog>) -> Result<StatusCode> {
    let store = scope.store();
    store.held_crawl().await?.ok_or_else(|| Error::not_found("held crawl"))?;
    store.delete_unserved_pages(store.claim_pages().await?).await?;
    store.withdraw_refresh_failure(JobKind::Crawl).await?;
    Ok(StatusCode::NO_CONTENT)
}
