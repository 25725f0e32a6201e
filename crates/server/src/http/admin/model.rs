//! Which assistant answers, the site's own model, and the daily budget.

use std::time::Instant;

use aisle_api::{
    agents::{ChatTool, VersionSpec},
    line,
    models::{Budget, ModelConnection, ModelList, ModelStatus, ModelTrial},
    notices::{Notice, NoticeKind},
};
use aisle_common::clock::DAY;
use aisle_models::{Model, Models, Spending};
use aisle_protocol::{Message, tools::ProductCard};
use aisle_store::period_left;
use aisle_tools::{
    TurnSetup,
    site_model::{KEY_NAME, RECORD_ID},
};
use anyhow::Context;
use axum::http::StatusCode;
use serde_json::json;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Administration, Agents, Edit, Scope, View},
    secrets::seal,
    settings::setting_routes,
};
use crate::http::{Error, Result, caller::Caller};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(status))
        .routes(routes!(read_connection, save_connection, delete_connection))
        .routes(routes!(list_models))
        .routes(routes!(test_connection))
        .merge(setting_routes!(Budget, Settings, "/api/sites/{site}/settings/budget"))
}

/// Read which model answers, and the tokens spent today
#[utoipa::path(get, path = "/api/sites/{site}/model", responses((status = 200, body = ModelStatus)))]
async fn status(scope: View<Agents>) -> Result<Json<ModelStatus>> {
    let (models, spending) = (scope.site_model().models().await?, Spending::today(scope.store()).await?);
    let live = scope.store().answering_agent().await?.and_then(|agent| models.choose(&agent.live.spec.model).ok()?);
    Ok(Json(ModelStatus {
        default_model: models.default_model().map(str::to_owned),
        answering_model: live.filter(|_| !spending.is_over()).map(|model| model.name().to_owned()),
        providers: models.providers().into_iter().map(str::to_owned).collect(),
        tokens_today: spending.tokens,
        cached_tokens_today: Spending::cached_today(scope.store()).await?,
        daily_tokens: spending.budget,
    }))
}

/// Read the site's own model, without its key. It is null if there is none
#[utoipa::path(get, path = "/api/sites/{site}/model/connection", responses((status = 200, body = Option<ModelConnection>)))]
async fn read_connection(scope: View<Administration>) -> Result<Json<Option<ModelConnection>>> {
    Ok(Json(scope.site_model().saved().await?))
}

/// Connect a model. It answers in place of the server's default
#[utoipa::path(put, path = "/api/sites/{site}/model/connection", responses((status = 200, body = ModelConnection)))]
async fn save_connection(
    scope: Edit<Administration>,
    Json(connection): Json<ModelConnection>,
) -> Result<Json<ModelConnection>> {
    let (mut connection, _) = open_model(&scope, connection).await?;
    let (store, key) = (scope.store(), std::mem::take(&mut connection.key));
    // Delete the old connection first, so that no turn sends the new key to the old address.
    let saved = scope.site_model().saved().await?;
    if saved.is_some_and(|saved| (saved.provider, &saved.address) != (connection.provider, &connection.address)) {
        store.delete_record::<ModelConnection>(RECORD_ID).await?;
    }
    connection.key_ending = if key.is_empty() {
        store.delete_secret(KEY_NAME).await.map(|_| None)?
    } else {
        Some(seal(&scope, KEY_NAME, &key).await?.last_characters)
    };
    store.put_record(RECORD_ID, &connection).await?;
    for notice in store.records::<Notice>().await?.iter().filter(|notice| notice.kind == NoticeKind::ModelFailed) {
        store.delete_record::<Notice>(&notice.id).await?;
    }
    Ok(Json(connection))
}

/// Disconnect the site's own model, and delete its key
#[utoipa::path(delete, path = "/api/sites/{site}/model/connection", responses((status = 204)))]
async fn delete_connection(scope: Edit<Administration>) -> Result<StatusCode> {
    scope.store().delete_record::<ModelConnection>(RECORD_ID).await?;
    scope.store().delete_secret(KEY_NAME).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Ask a provider for its models. Nothing is saved
#[utoipa::path(post, path = "/api/sites/{site}/model/list", responses((status = 200, body = ModelList)))]
async fn list_models(scope: Edit<Administration>, Json(connection): Json<ModelConnection>) -> Result<Json<ModelList>> {
    Ok(Json(match open(&scope, connection).await?.1.list().await {
        Ok(models) => ModelList { models, failure: None },
        Err(error) => ModelList { models: Vec::new(), failure: Some(error.0) },
    }))
}

/// Ask a model to show some of the catalog's products. Nothing is saved, and its tokens count against the budget
#[utoipa::path(post, path = "/api/sites/{site}/model/test", responses((status = 200, body = ModelTrial)))]
async fn test_connection(
    scope: Edit<Administration>,
    caller: Caller,
    Json(connection): Json<ModelConnection>,
) -> Result<Json<ModelTrial>> {
    let (_, model) = open_model(&scope, connection).await?;
    if !model.has_budget(scope.store()).await? {
        return Err(Error::too_many("budget-spent", "Today's token budget is spent.", period_left(DAY)));
    }
    let resources = scope.app.tool_resources(&scope.site);
    let product = resources.catalog.products().iter().find(|product| product.is_available());
    let question = product.map(|product| format!("Show me something like {}", product.title));
    let asked = Message::user("question", question.as_deref().unwrap_or("Hello! How can you help me?"));

    // Only the search and the carousel are offered, so that the test changes nothing and waits for no browser.
    let mut version = scope.store().answering_agent().await?.context("the site has no agent")?.live;
    let (blocks, tools) = (version.spec.blocks, vec![ChatTool::ProductCarousel]);
    version.spec = VersionSpec { blocks, tools, uses_catalog: true, ..VersionSpec::default() };
    let setup = TurnSetup { version, origin: caller.origin, is_playground: false, customer: None, visitor: None };
    let history = vec![asked.clone(), Message::assistant("reply")];
    let (toolbox, began) = (aisle_tools::offer(resources, setup, String::new(), history).await?, Instant::now());
    let (reply, failure) = aisle_assistant::try_model(&model, &toolbox).await?;
    let shows_card = reply.calls().any(|call| ProductCard::named(&call.name).is_some() && call.output.is_some());
    Ok(Json(ModelTrial {
        messages: vec![json!(asked), json!(reply)],
        shows_card: question.map(|_| shows_card),
        milliseconds: began.elapsed().as_millis() as i64,
        failure: failure.map(|error| error.0),
    }))
}

/// The connection with its key, and the models that it gives.
async fn open(scope: &Scope, connection: ModelConnection) -> Result<(ModelConnection, Models)> {
    let site = scope.site_model();
    let connection = site.with_saved_key(connection, &site.saved().await?.unwrap_or_default()).await??;
    let models = site.connect(&connection)?;
    Ok((connection, models))
}

async fn open_model(scope: &Scope, connection: ModelConnection) -> Result<(ModelConnection, Model)> {
    let (mut connection, models) = open(scope, connection).await?;
    line("model", &mut connection.model, usize::MAX)?;
    Ok((connection, models.choose("")?.context("a named model is always chosen")?))
}
