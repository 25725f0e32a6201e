//! The signed routes through which shops report their orders. No other route can add to revenue.

use aisle_api::Problem;
use aisle_common::{clock::now, signature};
use aisle_insights::{read_order, shopify};
use aisle_tools::custom::{secrets::Vault, shop_key};
use axum::{
    Json, Router,
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode},
    routing::post,
};
use serde_json::{Value, json};

use super::{
    Error, Result, body,
    caller::{Caller, header},
    chat::ChatAddress,
};
use crate::app::App;

pub fn router() -> Router<App> {
    ["/api", "/api/sites/{site}"].into_iter().fold(Router::new(), |routes, base| {
        routes
            .route(&format!("{base}/orders"), post(report))
            .route(&format!("{base}/orders/shopify"), post(shopify_webhook))
    })
}

fn unsigned(why: &str) -> Error {
    Error::new(StatusCode::UNAUTHORIZED, Problem::new("signature", why))
}

async fn report(
    State(app): State<App>,
    ChatAddress { site, .. }: ChatAddress,
    caller: Caller,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Value>> {
    let refusal = || unsigned("Sign the body with the site's shop key, at most five minutes before it arrives.");
    let given = header(&headers, signature::HEADER).ok_or_else(refusal)?;
    let key = shop_key::get(&app.options().secret_key, site.store()).await?.ok_or_else(refusal)?;
    let (bytes, _share) = body::read(&app, &caller, body, body::MAX_JSON_BYTES).await?;
    if !signature::verify(&key, &bytes, given, now()) {
        return Err(refusal());
    }
    Ok(Json(json!({ "counted": site.insights().record_order(&site.catalog(), read_order(&bytes)?).await? })))
}

async fn shopify_webhook(
    State(app): State<App>,
    ChatAddress { site, .. }: ChatAddress,
    caller: Caller,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Value>> {
    let refusal = || unsigned("The webhook is not signed with the Shopify key that this site has saved.");
    let given = header(&headers, shopify::SIGNATURE_HEADER).ok_or_else(refusal)?;
    let vault = Vault::open(&app.options().secret_key, site.store()).await?;
    let key = vault.value(shopify::KEY_NAME).map_err(|_| refusal())?;
    let (bytes, _share) = body::read(&app, &caller, body, body::MAX_JSON_BYTES).await?;
    if !shopify::is_signed(key, &bytes, given) {
        return Err(refusal());
    }
    let topic = header(&headers, shopify::TOPIC_HEADER).unwrap_or_default();
    Ok(Json(json!({ "counted": site.insights().record_webhook(&site.catalog(), topic, &bytes).await?? })))
}
