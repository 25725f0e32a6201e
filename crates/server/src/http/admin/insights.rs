//! What the chat sells, and the keys with which a shop reports its orders.

use aisle_api::{
    Check,
    conversations::ConversationPage,
    insights::{FigureQuery, Insights, InsightsQuery, ShopKey, ShopifyWebhooks, TokenPrice},
    secrets::SecretValue,
    sites::FIRST_SITE,
};
use aisle_insights::{DayRange, export, shopify};
use aisle_tools::custom::shop_key;
use axum::{
    body::Body,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use utoipa_axum::routes;

use super::{
    Routes,
    json::{Json, Query},
    scope::{Administration, Conversations, Edit, Scope, View},
    secrets::seal,
    settings::setting_routes,
};
use crate::{
    http::{Error, Result, caller::Caller},
    site::Site,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(figures))
        .routes(routes!(conversations))
        .routes(routes!(export_figures))
        .routes(routes!(export_conversations))
        .routes(routes!(add_sample, remove_sample))
        .routes(routes!(reveal_shop_key, revoke_shop_key))
        .routes(routes!(read_webhooks, save_webhooks, delete_webhooks))
        .merge(setting_routes!(TokenPrice, Settings, "/api/sites/{site}/settings/token-price"))
}

pub(in crate::http) async fn report(site: &Site, mut query: InsightsQuery) -> Result<Insights> {
    query.check()?;
    let range = site.insights().range(&query.from, &query.to).await??;
    Ok(site.insights().report(&site.catalog(), &range, &query.version).await?)
}

pub(in crate::http) async fn conversations_behind(site: &Site, mut query: FigureQuery) -> Result<ConversationPage> {
    let range = prepare_list(site, &mut query).await?;
    Ok(site.insights().conversations(&site.catalog(), &range, &query).await?)
}

async fn prepare_list(site: &Site, query: &mut FigureQuery) -> Result<DayRange> {
    query.check()?;
    site.conversations().summarize_some().await?;
    Ok(site.insights().range(&query.from, &query.to).await??)
}

fn is_demo(scope: &Scope) -> bool {
    scope.app.options().public_url.is_none() && scope.site.id() == FIRST_SITE
}

fn csv_file(name: String, body: Body) -> Response {
    let disposition = format!("attachment; filename=\"{name}.csv\"");
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, &disposition)], body)
        .into_response()
}

/// Read the figures of a range of days: in all, by day, by version and by product
#[utoipa::path(get, path = "/api/sites/{site}/insights", params(InsightsQuery), responses((status = 200, body = Insights)))]
async fn figures(scope: View<Conversations>, Query(query): Query<InsightsQuery>) -> Result<Json<Insights>> {
    Ok(Json(Insights { can_add_sample: is_demo(&scope), ..report(&scope.site, query).await? }))
}

/// List the conversations behind a figure, newest first
#[utoipa::path(
    get,
    path = "/api/sites/{site}/insights/conversations",
    params(FigureQuery),
    responses((status = 200, body = ConversationPage))
)]
async fn conversations(scope: View<Conversations>, Query(query): Query<FigureQuery>) -> Result<Json<ConversationPage>> {
    conversations_behind(&scope.site, query).await.map(Json)
}

/// Export the figures, with a row for each day
#[utoipa::path(
    get,
    path = "/api/sites/{site}/insights/figures.csv",
    params(InsightsQuery),
    responses((status = 200, body = String, content_type = "text/csv"))
)]
async fn export_figures(scope: View<Conversations>, Query(query): Query<InsightsQuery>) -> Result<Response> {
    let report = report(&scope.site, query).await?;
    Ok(csv_file(format!("figures-{}-{}", report.from, report.to), export::figures(&report)?.into()))
}

/// Export all the conversations behind a figure, with a row for each message
#[utoipa::path(
    get,
    path = "/api/sites/{site}/insights/conversations.csv",
    params(FigureQuery),
    responses((status = 200, body = String, content_type = "text/csv"))
)]
async fn export_conversations(scope: View<Conversations>, Query(mut query): Query<FigureQuery>) -> Result<Response> {
    let range = prepare_list(&scope.site, &mut query).await?;
    let rows = export::conversations(scope.store(), &scope.site.catalog(), &range, &query).await?;
    Ok(csv_file(format!("conversations-{}-{}", range.first_day(), range.last_day()), Body::from_stream(rows)))
}

/// Fill the demo shop's figures with a sample week, and the week before it
#[utoipa::path(post, path = "/api/sites/{site}/insights/sample", responses((status = 204)))]
async fn add_sample(scope: Edit<Conversations>, caller: Caller) -> Result<StatusCode> {
    if !is_demo(&scope) {
        return Err(Error::conflict("not-demo", "Only the demo shop can have sample figures."));
    }
    scope.site.insights().add_sample(&scope.site.catalog(), &caller.origin).await?;
    scope.site.conversations().catch_up().await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Delete the sample figures and their conversations
#[utoipa::path(delete, path = "/api/sites/{site}/insights/sample", responses((status = 204)))]
async fn remove_sample(scope: Edit<Conversations>) -> Result<StatusCode> {
    scope.site.insights().remove_sample().await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Read the key that the shop signs with, making it if there is none
#[utoipa::path(post, path = "/api/sites/{site}/shop-key", responses((status = 200, body = ShopKey)))]
async fn reveal_shop_key(scope: Edit<Administration>) -> Result<Json<ShopKey>> {
    let key = shop_key::get_or_make(&scope.app.options().secret_key, scope.store()).await?;
    key.map(|key| Json(ShopKey { key })).map_err(|problem| Error::new(StatusCode::CONFLICT, problem))
}

/// Delete the shop key. What is signed with it is then refused
#[utoipa::path(delete, path = "/api/sites/{site}/shop-key", responses((status = 204)))]
async fn revoke_shop_key(scope: Edit<Administration>) -> Result<StatusCode> {
    scope.store().delete_secret(shop_key::NAME).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Say whether the key of Shopify's webhooks is saved
#[utoipa::path(get, path = "/api/sites/{site}/shopify-webhooks", responses((status = 200, body = ShopifyWebhooks)))]
async fn read_webhooks(scope: View<Administration>) -> Result<Json<ShopifyWebhooks>> {
    let saved = scope.store().secrets().await?.into_iter().find(|secret| secret.name == shopify::KEY_NAME);
    let has_key = saved.is_some();
    Ok(Json(ShopifyWebhooks { has_key, last_characters: saved.map(|key| key.last_characters).unwrap_or_default() }))
}

/// Save the key that Shopify signs its webhooks with
#[utoipa::path(put, path = "/api/sites/{site}/shopify-webhooks", responses((status = 200, body = ShopifyWebhooks)))]
async fn save_webhooks(scope: Edit<Administration>, Json(key): Json<SecretValue>) -> Result<Json<ShopifyWebhooks>> {
    let saved = seal(&scope, shopify::KEY_NAME, &key.value).await?;
    Ok(Json(ShopifyWebhooks { has_key: true, last_characters: saved.last_characters }))
}

/// Delete that key. Every webhook is then refused
#[utoipa::path(delete, path = "/api/sites/{site}/shopify-webhooks", responses((status = 204)))]
async fn delete_webhooks(scope: Edit<Administration>) -> Result<StatusCode> {
    scope.store().delete_secret(shopify::KEY_NAME).await?;
    Ok(StatusCode::NO_CONTENT)
}
