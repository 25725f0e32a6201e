//! Built-in and custom roles.

use aisle_api::{
    Problem,
    access::{Role, RoleEdit},
};
use aisle_common::token;
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Edit, Members, Scope, View},
};
use crate::http::{Error, Result};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list, create)).routes(routes!(read, update, delete))
}

pub fn within_reach(scope: &Scope, role: &Role) -> Result<()> {
    let refusal = || Error::forbidden("beyond-your-role", "You cannot give or change more access than you have.");
    scope.role.covers(role).then_some(()).ok_or_else(refusal)
}

/// List the roles
#[utoipa::path(get, path = "/api/sites/{site}/roles", responses((status = 200, body = Vec<Role>)))]
async fn list(scope: View<Members>) -> Result<Json<Vec<Role>>> {
    Ok(Json(scope.store().roles().await?))
}

/// Add a custom role
#[utoipa::path(post, path = "/api/sites/{site}/roles", responses((status = 201, body = Role)))]
async fn create(scope: Edit<Members>, Json(edit): Json<RoleEdit>) -> Result<(StatusCode, Json<Role>)> {
    Ok((StatusCode::CREATED, save(&scope, token::id(), edit).await?))
}

/// Read a role
#[utoipa::path(get, path = "/api/sites/{site}/roles/{role}", responses((status = 200, body = Role)))]
async fn read(scope: View<Members>) -> Result<Json<Role>> {
    scope.store().role(scope.param("role")).await?.map(Json).ok_or_else(|| Error::not_found("role"))
}

/// Change a custom role
#[utoipa::path(put, path = "/api/sites/{site}/roles/{role}", responses((status = 200, body = Role)))]
async fn update(scope: Edit<Members>, Json(edit): Json<RoleEdit>) -> Result<Json<Role>> {
    let Json(role) = save(&scope, changeable(&scope).await?.id, edit).await?;
    // Revoke the keys and invitations of the role's members that now grant more than the role does.
    for holder in scope.store().members().await?.iter().filter(|member| member.role_id == role.id) {
        scope.store().revoke_grants_beyond(&holder.id, &role).await?;
    }
    Ok(Json(role))
}

/// Delete a custom role that nobody has
#[utoipa::path(delete, path = "/api/sites/{site}/roles/{role}", responses((status = 204)))]
async fn delete(scope: Edit<Members>) -> Result<StatusCode> {
    let (role, store) = (changeable(&scope).await?, scope.store());
    let holders = [store.members().await?, store.invitations().await?].concat();
    if holders.iter().any(|member| member.role_id == role.id) {
        return Err(Error::conflict("role-in-use", "Someone has this role. Give them another first."));
    }
    store.delete_record::<Role>(&role.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn changeable(scope: &Scope) -> Result<Role> {
    let role = scope.store().role(scope.param("role")).await?.ok_or_else(|| Error::not_found("role"))?;
    if role.is_built_in() {
        return Err(Error::conflict("built-in-role", "A built-in role cannot be changed."));
    }
    within_reach(scope, &role).map(|()| role)
}

async fn save(scope: &Scope, id: String, RoleEdit { name, permissions }: RoleEdit) -> Result<Json<Role>> {
    let role = Role { id, name, permissions };
    within_reach(scope, &role)?;
    if role.takes_a_name_in(&scope.store().roles().await?) {
        let problem = Problem::new("name-taken", format!("Another role is called {}.", role.name));
        return Err(Error::new(StatusCode::CONFLICT, problem.at("name").quoting(role.name)));
    }
    scope.store().put_record(&role.id, &role).await?;
    Ok(Json(role))
}
