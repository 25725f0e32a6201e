//! Which assistant answers, and its daily budget.

use aisle_api::models::{Budget, ModelStatus};
use aisle_models::Spending;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Agents, View},
    settings::setting_routes,
};
use crate::http::Result;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(status)).merge(setting_routes!(Budget, Settings, "/api/sites/{site}/settings/budget"))
}

/// Read which model answers, and the tokens spent today
#[utoipa::path(get, path = "/api/sites/{site}/model", responses((status = 200, body = ModelStatus)))]
async fn status(scope: View<Agents>) -> Result<Json<ModelStatus>> {
    let (models, spending) = (&scope.app.options().models, Spending::today(scope.store()).await?);
    let live = scope.store().answering_agent().await?.and_then(|agent| models.choose(&agent.live.spec.model).ok()?);
    Ok(Json(ModelStatus {
        default_model: models.default_model().map(str::to_owned),
        answering_model: live.filter(|_| !spending.is_over()).map(|model| model.name().to_owned()),
        providers: models.providers().map(|provider| provider.name().to_owned()).collect(),
        tokens_today: spending.tokens,
        daily_tokens: spending.budget,
    }))
}
