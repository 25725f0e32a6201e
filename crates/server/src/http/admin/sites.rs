//! Sites.

use aisle_api::{
    Problem,
    access::Role,
    accounts::Account,
    sites::{FIRST_SITE, ShopTimeZone, Site, SiteEdit},
};
use aisle_common::clock::time_zone;
use aisle_outbound::parse_address;
use aisle_store::Store;
use axum::{extract::State, http::StatusCode};
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{AnyMember, Edit, Settings, SignedIn, View},
};
use crate::{
    app::App,
    http::{Error, Result},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create))
        .routes(routes!(read, update, delete))
        .routes(routes!(read_time_zone, save_time_zone))
}

/// A site spends the operator's model keys, so only the people who own the first one can add another.
pub async fn can_create(app: &App, account: &Account) -> Result<bool> {
    let role = app.store().role_of(&account.id).await?;
    Ok(!account.email.is_empty() && role.is_some_and(|role| role.id == Role::OWNER))
}

struct SiteCreator(Account);

impl axum::extract::FromRequestParts<App> for SiteCreator {
    type Rejection = Error;

    async fn from_request_parts(request: &mut axum::http::request::Parts, app: &App) -> Result<Self> {
        let SignedIn(account) = SignedIn::from_request_parts(request, app).await?;
        let refusal = || Error::forbidden("restricted", "Only an owner of the first site can add a site.");
        can_create(app, &account).await?.then_some(Self(account)).ok_or_else(refusal)
    }
}

/// Add a site, with a shopping assistant and you as its owner
#[utoipa::path(post, path = "/api/sites", responses((status = 201, body = Site)))]
async fn create(
    SiteCreator(account): SiteCreator,
    State(app): State<App>,
    Json(site): Json<SiteEdit>,
) -> Result<(StatusCode, Json<Site>)> {
    let store = app.store().create_site(&with_full_address(site)?, &account.id).await?;
    store.ensure_agent(&[]).await?;
    Ok((StatusCode::CREATED, describe(&store).await?))
}

/// Read a site
#[utoipa::path(get, path = "/api/sites/{site}", responses((status = 200, body = Site)))]
async fn read(scope: View<AnyMember>) -> Result<Json<Site>> {
    describe(scope.store()).await
}

/// Change a site's name or address
#[utoipa::path(put, path = "/api/sites/{site}", responses((status = 200, body = Site)))]
async fn update(scope: Edit<Settings>, Json(site): Json<SiteEdit>) -> Result<Json<Site>> {
    scope.store().update_site(&with_full_address(site)?).await?;
    scope.site.catalog_loader().refresh().await?;
    describe(scope.store()).await
}

/// Delete a site and all that it holds, for good. Only a person who owns it can, and the first site stays
#[utoipa::path(delete, path = "/api/sites/{site}", responses((status = 204)))]
async fn delete(scope: Edit<Settings>) -> Result<StatusCode> {
    if scope.role.id != Role::OWNER || scope.account.email.is_empty() {
        return Err(Error::forbidden("restricted", "Only an owner, signed in, can delete a site."));
    }
    if scope.site.id() == FIRST_SITE {
        return Err(Error::conflict("first-site", "The first site cannot be deleted."));
    }
    scope.site.chat().fail_running_turns().await?;
    scope.store().delete_site().await?;
    scope.app.close_site(scope.site.id());
    Ok(StatusCode::NO_CONTENT)
}

/// Read the shop's time zone
#[utoipa::path(get, path = "/api/sites/{site}/settings/time-zone", responses((status = 200, body = ShopTimeZone)))]
async fn read_time_zone(scope: View<Settings>) -> Result<Json<ShopTimeZone>> {
    Ok(Json(scope.store().setting().await?))
}

/// Set the shop's time zone
#[utoipa::path(put, path = "/api/sites/{site}/settings/time-zone", responses((status = 200, body = ShopTimeZone)))]
async fn save_time_zone(scope: Edit<Settings>, Json(zone): Json<ShopTimeZone>) -> Result<Json<ShopTimeZone>> {
    let unknown = || Problem::new("time-zone", "Give a zone such as Europe/Paris.").at("name").quoting(&zone.name);
    time_zone(&zone.name).ok_or_else(unknown)?;
    scope.store().save_setting(&zone).await?;
    scope.site.catalog_loader().refresh().await?;
    Ok(Json(zone))
}

async fn describe(store: &Store) -> Result<Json<Site>> {
    store.site().await?.map(Json).ok_or_else(|| Error::not_found("site"))
}

fn with_full_address(mut site: SiteEdit) -> Result<SiteEdit> {
    if !site.address.is_empty() {
        let problem = |why| Problem::new("address", format!("{why}.")).at("address").quoting(&site.address);
        site.address = parse_address(&site.address).map_err(problem)?.into();
    }
    Ok(site)
}
