//! The site's library of instruction blocks.

use aisle_api::agents::Block;
use aisle_common::token;
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Agents, Edit, View},
};
use crate::http::{Error, Result};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list, create)).routes(routes!(read, update, delete))
}

/// List the instruction blocks
#[utoipa::path(get, path = "/api/sites/{site}/blocks", responses((status = 200, body = Vec<Block>)))]
async fn list(scope: View<Agents>) -> Result<Json<Vec<Block>>> {
    Ok(Json(scope.store().records().await?))
}

/// Add an instruction block
#[utoipa::path(post, path = "/api/sites/{site}/blocks", responses((status = 201, body = Block)))]
async fn create(scope: Edit<Agents>, Json(block): Json<Block>) -> Result<(StatusCode, Json<Block>)> {
    let block = Block { id: token::id(), ..block };
    scope.store().save_block(&block).await?;
    Ok((StatusCode::CREATED, Json(block)))
}

/// Read a block
#[utoipa::path(get, path = "/api/sites/{site}/blocks/{block}", responses((status = 200, body = Block)))]
async fn read(scope: View<Agents>) -> Result<Json<Block>> {
    scope.store().record(scope.param("block")).await?.map(Json).ok_or_else(|| Error::not_found("block"))
}

/// Change a block, here and in every version that uses it and is not locked
#[utoipa::path(put, path = "/api/sites/{site}/blocks/{block}", responses((status = 200, body = Block)))]
async fn update(scope: Edit<Agents>, Json(block): Json<Block>) -> Result<Json<Block>> {
    let found: Block = scope.store().record(scope.param("block")).await?.ok_or_else(|| Error::not_found("block"))?;
    let block = Block { id: found.id, ..block };
    scope.store().save_block(&block).await?;
    Ok(Json(block))
}

/// Take a block out of the library. Versions that use it keep its text
#[utoipa::path(delete, path = "/api/sites/{site}/blocks/{block}", responses((status = 204)))]
async fn delete(scope: Edit<Agents>) -> Result<StatusCode> {
    let was_there = scope.store().delete_record::<Block>(scope.param("block")).await?;
    was_there.then_some(StatusCode::NO_CONTENT).ok_or_else(|| Error::not_found("block"))
}
