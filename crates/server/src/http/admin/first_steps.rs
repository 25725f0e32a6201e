//! The steps of the set-up checklist that no other route shows.

use aisle_store::FirstStep;
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Agents, Edit, Settings, View},
};
use crate::http::Result;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(playground_tried)).routes(routes!(install_opened, note_install_opened))
}

/// When a member first wrote in the playground, or null
#[utoipa::path(get, path = "/api/sites/{site}/first-steps/playground", responses((status = 200, body = Option<i64>)))]
async fn playground_tried(scope: View<Agents>) -> Result<Json<Option<i64>>> {
    Ok(Json(scope.store().first_step(FirstStep::PlaygroundTried).await?))
}

/// When a member first opened the Install page, or null
#[utoipa::path(get, path = "/api/sites/{site}/first-steps/install", responses((status = 200, body = Option<i64>)))]
async fn install_opened(scope: View<Settings>) -> Result<Json<Option<i64>>> {
    Ok(Json(scope.store().first_step(FirstStep::InstallOpened).await?))
}

/// Note that a member has opened the Install page
#[utoipa::path(post, path = "/api/sites/{site}/first-steps/install", responses((status = 204)))]
async fn note_install_opened(scope: Edit<Settings>) -> Result<StatusCode> {
    scope.store().note_first_step(FirstStep::InstallOpened).await?;
    Ok(StatusCode::NO_CONTENT)
}
