//! Secrets, the key for customers' tokens, and the other site-wide values of custom tools.

use aisle_api::{
    Problem, at_most, identifier,
    secrets::{Constants, Contact, CustomerKey, MAX_SECRETS, Secret, SecretValue},
};
use aisle_common::token;
use aisle_store::SealedSecret;
use aisle_tools::custom::{
    customer,
    saving::secrets_of,
    secrets::{Vault, is_named_by_merchant},
};
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Administration, Edit, Scope, View},
    settings::setting_routes,
};
use crate::http::{Error, Result};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list))
        .routes(routes!(save, delete))
        .routes(routes!(read_key, make_key, delete_key))
        .merge(setting_routes!(Constants, Administration, "/api/sites/{site}/settings/constants"))
        .merge(setting_routes!(Contact, Administration, "/api/sites/{site}/settings/contact"))
}

/// List the secrets, without their values
#[utoipa::path(get, path = "/api/sites/{site}/secrets", responses((status = 200, body = Vec<Secret>)))]
async fn list(scope: View<Administration>) -> Result<Json<Vec<Secret>>> {
    all(&scope).await.map(Json)
}

/// Add a secret, or replace its value
#[utoipa::path(put, path = "/api/sites/{site}/secrets/{name}", responses((status = 200, body = Secret)))]
async fn save(scope: Edit<Administration>, Json(secret): Json<SecretValue>) -> Result<Json<Secret>> {
    let name = scope.param("name");
    identifier("name", name)?;
    at_most("name", all(&scope).await?.iter().filter(|other| other.name != name).count() + 1, MAX_SECRETS)?;
    seal(&scope, name, &secret.value).await?;
    named(&scope).await.map(Json)
}

/// Delete a secret that no tool names
#[utoipa::path(delete, path = "/api/sites/{site}/secrets/{name}", responses((status = 204)))]
async fn delete(scope: Edit<Administration>) -> Result<StatusCode> {
    let secret = named(&scope).await?;
    if !secret.tool_ids.is_empty() {
        return Err(Error::conflict("secret-in-use", "A custom tool uses this secret."));
    }
    scope.store().delete_secret(&secret.name).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Say whether the site has a key for its customers' tokens
#[utoipa::path(get, path = "/api/sites/{site}/customer-key", responses((status = 200, body = CustomerKey)))]
async fn read_key(scope: View<Administration>) -> Result<Json<CustomerKey>> {
    let found = scope.store().secrets().await?.into_iter().find(|secret| secret.name == customer::KEY_NAME);
    Ok(Json(found.map(|secret| describe_key(secret, None)).unwrap_or_default()))
}

/// Make a new key, which is shown this once. Tokens signed with the old one stop working
#[utoipa::path(post, path = "/api/sites/{site}/customer-key", responses((status = 200, body = CustomerKey)))]
async fn make_key(scope: Edit<Administration>) -> Result<Json<CustomerKey>> {
    let key = token::secret();
    Ok(Json(describe_key(seal(&scope, customer::KEY_NAME, &key).await?, Some(key))))
}

/// Delete the key. Every token is then refused
#[utoipa::path(delete, path = "/api/sites/{site}/customer-key", responses((status = 204)))]
async fn delete_key(scope: Edit<Administration>) -> Result<StatusCode> {
    scope.store().delete_secret(customer::KEY_NAME).await?;
    Ok(StatusCode::NO_CONTENT)
}

fn describe_key(SealedSecret { last_characters, updated_at, .. }: SealedSecret, key: Option<String>) -> CustomerKey {
    CustomerKey { exists: true, last_characters, updated_at, key }
}

pub(super) async fn seal(scope: &Scope, name: &str, value: &str) -> Result<SealedSecret> {
    let saved = Vault::open(&scope.app.options().secret_key, scope.store()).await?.save(name, value).await?;
    Vault::open(&scope.app.options().secret_key, scope.store()).await?.report_missing_key().await?;
    saved.map_err(|problem: Problem| Error::new(StatusCode::CONFLICT, problem))
}

async fn named(scope: &Scope) -> Result<Secret> {
    let found = all(scope).await?.into_iter().find(|secret| secret.name == scope.param("name"));
    found.ok_or_else(|| Error::not_found("secret"))
}

async fn all(scope: &Scope) -> Result<Vec<Secret>> {
    let (vault, tools) =
        tokio::try_join!(Vault::open(&scope.app.options().secret_key, scope.store()), scope.store().custom_tools())?;
    let uses: Vec<_> = tools.iter().map(|tool| (&tool.id, Vec::from_iter(tool.specs().flat_map(secrets_of)))).collect();
    let describe = |(secret, is_readable): (&SealedSecret, bool)| {
        let SealedSecret { name, last_characters, updated_at, .. } = secret.clone();
        let users = uses.iter().filter(|(_, used)| used.iter().any(|(_, used)| *used == name));
        Secret {
            tool_ids: users.map(|(id, _)| (*id).clone()).collect(),
            name,
            last_characters,
            is_readable,
            updated_at,
        }
    };
    Ok(vault.list().filter(|(secret, _)| is_named_by_merchant(&secret.name)).map(describe).collect())
}
