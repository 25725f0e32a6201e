//! What the holder of a one-time link can do with it.

use aisle_api::{
    Problem,
    accounts::{Link, LinkToken, Purpose, Redemption, Session, email, new_password},
    line,
    mail::RecoveryRequest,
};
use aisle_common::clock::HOUR;
use aisle_store::{Redeemer, StoredLink};
use axum::{extract::State, http::StatusCode};
use utoipa_axum::routes;

use super::{Routes, json::Json, session, session::SignedInResponse};
use crate::{
    accounts,
    app::App,
    http::{Error, Result, caller::Caller},
};

const RECOVERIES_PER_VISITOR_AND_HOUR: i64 = 10;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(inspect)).routes(routes!(redeem)).routes(routes!(recover))
}

/// What a one-time link is for
#[utoipa::path(post, path = "/api/links/inspect", security(()), responses((status = 200, body = Link)))]
async fn inspect(State(app): State<App>, Json(body): Json<LinkToken>) -> Result<Json<Link>> {
    let link = find(&app, &body.token).await?;
    let site_name = app.store().for_site(&link.site_id).site().await?.map(|site| site.name).unwrap_or_default();
    let has_account = app.store().members_credentials(&link.email).await?.is_some();
    Ok(Json(Link { purpose: link.purpose, email: link.email, site_id: link.site_id, site_name, has_account }))
}

/// Use a one-time link, and sign in
#[utoipa::path(post, path = "/api/links/redeem", security(()), responses((status = 200, body = Session)))]
async fn redeem(State(app): State<App>, caller: Caller, Json(mut form): Json<Redemption>) -> Result<SignedInResponse> {
    let link = find(&app, &form.token).await?;
    match link.purpose {
        Purpose::Setup => email(&mut form.email)?,
        _ => form.email.clone_from(&link.email),
    }
    let redeemer = match app.store().members_credentials(&form.email).await? {
        // Ask for an existing account's password, since the person who sent the invitation has seen the link too.
        Some(_) if link.purpose != Purpose::Recovery => Redeemer::Known {
            account_id: session::verify(&app, &caller, &form.email, form.password, "password").await?,
            new_password_hash: None,
        },
        Some(known) => {
            Redeemer::Known { account_id: known.account_id, new_password_hash: Some(hash(form.password).await?) }
        }
        None => {
            line("name", &mut form.name, 100)?;
            Redeemer::New { email: form.email, name: form.name, password_hash: hash(form.password).await? }
        }
    };
    let account_id = app.store().redeem(&link, redeemer).await?.ok_or_else(spent)?;
    session::begin(&app, &caller, &account_id).await
}

/// Email a link for a new password. The answer is the same whether or not one is sent
#[utoipa::path(post, path = "/api/links/recover", security(()), responses((status = 202)))]
async fn recover(State(app): State<App>, caller: Caller, Json(form): Json<RecoveryRequest>) -> Result<StatusCode> {
    let counter = format!("recovery by {}", caller.visitor);
    if app.store().count_up(&counter, 1, HOUR).await? > RECOVERIES_PER_VISITOR_AND_HOUR {
        return Err(Error::too_many(
            "rate-limit",
            "Too many requests. Try again later.",
            aisle_store::period_left(HOUR),
        ));
    }
    let courier = app.courier(app.first_site());
    // Apart from the request, whose duration would otherwise show that the account exists.
    tokio::spawn(async move {
        if let Err(error) = courier.send_recovery(&form.email, accounts::link).await {
            tracing::warn!("cannot email a link for a new password: {error:#}");
        }
    });
    Ok(StatusCode::ACCEPTED)
}

async fn hash(password: String) -> Result<String> {
    new_password(&password)?;
    Ok(accounts::hash_password(password).await?)
}

async fn find(app: &App, token: &str) -> Result<StoredLink> {
    let link = app.store().link(token).await?.ok_or_else(spent)?;
    // The setup link stays in the server's output, so refuse it once there is an owner, even one made by `aisle recover
    // --owner`.
    if link.purpose == Purpose::Setup && app.store().for_site(&link.site_id).has_owner().await? {
        return Err(spent());
    }
    Ok(link)
}

fn spent() -> Error {
    Error::new(StatusCode::NOT_FOUND, Problem::new("link-spent", "This link has been used or has expired."))
}
