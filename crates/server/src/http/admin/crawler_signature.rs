//! The site's Shopify crawler signature.

use aisle_api::crawler_signature::{CrawlerSignature, SignatureStatus};
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Catalog, Edit, View},
};
use crate::{http::Result, jobs::crawler_signature};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(read, save, delete))
}

/// Say which shop has a crawler signature, and until when
#[utoipa::path(get, path = "/api/sites/{site}/catalog/crawler-signature", responses((status = 200, body = Option<SignatureStatus>)))]
async fn read(scope: View<Catalog>) -> Result<Json<Option<SignatureStatus>>> {
    Ok(Json(crawler_signature::status(scope.store()).await?))
}

/// Save the signature that imports and crawls send to a Shopify shop
#[utoipa::path(put, path = "/api/sites/{site}/catalog/crawler-signature", responses((status = 200, body = SignatureStatus)))]
async fn save(scope: Edit<Catalog>, Json(given): Json<CrawlerSignature>) -> Result<Json<SignatureStatus>> {
    Ok(Json(crawler_signature::save(scope.store(), &scope.app.options().secret_key, &given).await??))
}

/// Delete the signature
#[utoipa::path(delete, path = "/api/sites/{site}/catalog/crawler-signature", responses((status = 204)))]
async fn delete(scope: Edit<Catalog>) -> Result<StatusCode> {
    crawler_signature::delete(scope.store()).await?;
    Ok(StatusCode::NO_CONTENT)
}
