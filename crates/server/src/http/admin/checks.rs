//! Checks on the assistant's replies, and their runs.

use aisle_api::{
    Problem, at_most,
    checks::{CheckRun, MAX_CHECKS, NewCheckRun, ReplyCheck},
};
use aisle_common::token;
use aisle_misses::{checks, mending};
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Agents, Edit, Scope, View},
};
use crate::{
    http::{Error, Result, caller::Caller},
    mending::{VersionTrial, check_if_due},
};

pub fn routes() -> Routes {
    let runs = Routes::new().routes(routes!(start_run)).routes(routes!(latest_run));
    runs.routes(routes!(list, add)).routes(routes!(read, replace, delete))
}

/// List the checks, oldest first
#[utoipa::path(get, path = "/api/sites/{site}/insights/checks", responses((status = 200, body = Vec<ReplyCheck>)))]
async fn list(scope: View<Agents>) -> Result<Json<Vec<ReplyCheck>>> {
    Ok(Json(mending::checks(scope.store(), &scope.site.catalog()).await?))
}

/// Add a check
#[utoipa::path(post, path = "/api/sites/{site}/insights/checks", responses((status = 201, body = ReplyCheck)))]
async fn add(scope: Edit<Agents>, Json(check): Json<ReplyCheck>) -> Result<(StatusCode, Json<ReplyCheck>)> {
    at_most("", scope.store().records::<ReplyCheck>().await?.len() + 1, MAX_CHECKS)?;
    Ok((StatusCode::CREATED, save(&scope, ReplyCheck { id: token::id(), ..check }).await?))
}

/// Read a check
#[utoipa::path(get, path = "/api/sites/{site}/insights/checks/{check}", responses((status = 200, body = ReplyCheck)))]
async fn read(scope: View<Agents>) -> Result<Json<ReplyCheck>> {
    let all = mending::checks(scope.store(), &scope.site.catalog()).await?;
    all.into_iter().find(|check| check.id == scope.param("check")).map(Json).ok_or_else(|| Error::not_found("check"))
}

/// Replace a check
#[utoipa::path(put, path = "/api/sites/{site}/insights/checks/{check}", responses((status = 200, body = ReplyCheck)))]
async fn replace(scope: Edit<Agents>, Json(check): Json<ReplyCheck>) -> Result<Json<ReplyCheck>> {
    let saved = scope.store().record::<ReplyCheck>(scope.param("check")).await?;
    save(&scope, ReplyCheck { id: saved.ok_or_else(|| Error::not_found("check"))?.id, ..check }).await
}

/// Delete a check
#[utoipa::path(delete, path = "/api/sites/{site}/insights/checks/{check}", responses((status = 204)))]
async fn delete(scope: Edit<Agents>) -> Result<StatusCode> {
    if !scope.store().delete_record::<ReplyCheck>(scope.param("check")).await? {
        return Err(Error::not_found("check"));
    }
    checks::report_on_live(scope.store()).await?;
    check_if_due(&scope.app, &scope.site).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Start running every check against a version or a draft
#[utoipa::path(post, path = "/api/sites/{site}/insights/check-runs", responses((status = 202, body = CheckRun)))]
async fn start_run(
    scope: Edit<Agents>,
    caller: Caller,
    Json(run): Json<NewCheckRun>,
) -> Result<(StatusCode, Json<CheckRun>)> {
    let version = scope.store().version(&run.version_id).await?;
    let version = version.ok_or_else(|| Problem::new("not-found", "There is no such version.").at("version_id"))?;
    let trial = VersionTrial { app: scope.app.clone(), site: scope.site.clone(), version, origin: caller.origin };
    Ok((StatusCode::ACCEPTED, Json(trial.start_checks(checks::Extent::All).await?)))
}

/// Read a version's latest run, or null if it has none
#[utoipa::path(
    get,
    path = "/api/sites/{site}/insights/check-runs/{version}",
    responses((status = 200, body = Option<CheckRun>))
)]
async fn latest_run(scope: View<Agents>) -> Result<Json<Option<CheckRun>>> {
    Ok(Json(checks::latest_run(scope.store(), scope.param("version")).await?))
}

async fn save(scope: &Scope, mut check: ReplyCheck) -> Result<Json<ReplyCheck>> {
    let catalog = scope.site.catalog();
    check.shows.iter_mut().try_for_each(|product| mending::require(product, &catalog, "shows"))?;
    scope.store().put_record(&check.id, &check).await?;
    check_if_due(&scope.app, &scope.site).await?;
    Ok(Json(check))
}
