//! The WordPress plugin's download, and the credentials of a Shopify app.

use aisle_api::{
    Problem,
    notices::NoticeKind,
    shops::{ShopConnections, ShopifyApp, ShopifyCredentials},
};
use aisle_common::clock::now;
use aisle_shops::{
    Connection,
    orders::shopify,
    plugin::{self, Download},
};
use aisle_tools::custom::shop_key;
use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Administration, Edit, Settings, View},
    secrets::seal,
};
use crate::{
    http::{Error, Result, caller::Caller},
    install,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list))
        .routes(routes!(download))
        .routes(routes!(forget_wordpress))
        .routes(routes!(connect_shopify, forget_shopify))
}

/// Say which shops are connected
#[utoipa::path(get, path = "/api/sites/{site}/shops", responses((status = 200, body = ShopConnections)))]
async fn list(scope: View<Settings>) -> Result<Json<ShopConnections>> {
    let (wordpress, shopify) =
        tokio::try_join!(Connection::wordpress(scope.store()), Connection::shopify(scope.store()))?;
    Ok(Json(ShopConnections { wordpress, shopify }))
}

/// Download the WordPress plugin, set up for this site. It holds the shop key
#[utoipa::path(
    post,
    path = "/api/sites/{site}/shops/wordpress/plugin",
    responses((status = 200, body = String, content_type = "application/zip"))
)]
async fn download(scope: Edit<Administration>, caller: Caller) -> Result<Response> {
    let key = shop_key::get_or_make(&scope.app.options().secret_key, scope.store()).await?;
    let key = key.map_err(|problem| Error::new(StatusCode::CONFLICT, problem))?;
    let (site, origin) = (scope.site.id(), &caller.origin);
    let (api, tag, dashboard) =
        (install::base(site, origin), install::tag(site, origin), format!("{origin}/dashboard"));
    let zip = Download { api: &api, dashboard: &dashboard, key: &key, tag: &tag }.zip()?;
    let disposition = format!("attachment; filename=\"{}.zip\"", plugin::NAME);
    Ok(([(header::CONTENT_TYPE, "application/zip"), (header::CONTENT_DISPOSITION, &disposition)], zip).into_response())
}

/// Forget a WordPress shop whose plugin was removed without saying so
#[utoipa::path(delete, path = "/api/sites/{site}/shops/wordpress", responses((status = 204)))]
async fn forget_wordpress(scope: Edit<Administration>) -> Result<StatusCode> {
    scope.store().delete_record::<Connection>(Connection::WORDPRESS).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Try a Shopify app's credentials on the shop's orders, and keep them if they work
#[utoipa::path(put, path = "/api/sites/{site}/shops/shopify", responses((status = 200, body = ShopifyApp)))]
async fn connect_shopify(
    scope: Edit<Administration>,
    Json(given): Json<ShopifyCredentials>,
) -> Result<Json<ShopifyApp>> {
    let not_shopify = || Problem::new("shopify-address", "Give the shop's myshopify.com address.").at("address");
    let address = shopify::shop_address(&given.address).ok_or_else(not_shopify)?.into();
    let app = ShopifyApp { address, client_id: given.client_id, connected_at: now() };
    if let Err(error) = shopify::check(scope.app.outbound(), &app, &given.secret).await {
        let why = format!("{error:#}");
        return Err(Problem::new("shopify-refused", format!("The orders could not be read: {why}"))
            .quoting(why)
            .into());
    }
    seal(&scope, shopify::SECRET_NAME, &given.secret).await?;
    Connection::Shopify(app.clone()).save(scope.store()).await?;
    scope.store().withdraw_notice(NoticeKind::OrdersUnavailable, "").await?;
    Ok(Json(app))
}

/// Forget the Shopify app and its secret
#[utoipa::path(delete, path = "/api/sites/{site}/shops/shopify", responses((status = 204)))]
async fn forget_shopify(scope: Edit<Administration>) -> Result<StatusCode> {
    scope.store().delete_record::<Connection>(Connection::SHOPIFY).await?;
    scope.store().delete_secret(shopify::SECRET_NAME).await?;
    Ok(StatusCode::NO_CONTENT)
}
