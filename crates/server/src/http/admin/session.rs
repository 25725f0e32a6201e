//! Signing in and out, and a person's own account.

use aisle_api::{
    Problem,
    accounts::{Account, AccountEdit, Membership, PasswordChange, Session, SignIn},
};
use aisle_common::clock::{DAY, millis, now};
use anyhow::Context;
use axum::{
    extract::State,
    http::{HeaderMap, HeaderName, StatusCode, header::SET_COOKIE},
};
use cookie::{Cookie, SameSite, time};
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{SESSION_COOKIE, SignedIn, session_token},
    sites,
};
use crate::{
    accounts,
    accounts::{ATTEMPT_PERIOD, Attempt},
    app::App,
    http::{Error, Result, caller::Caller},
};

const SESSION_DAYS: u32 = 30;

pub type SignedInResponse = ([(HeaderName, String); 1], Json<Session>);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(read, sign_in, sign_out))
        .routes(routes!(read_account, edit))
        .routes(routes!(change_password))
}

/// Who is signed in
#[utoipa::path(get, path = "/api/session", responses((status = 200, body = Session)))]
async fn read(SignedIn(account): SignedIn, State(app): State<App>) -> Result<Json<Session>> {
    describe(&app, account).await
}

/// Sign in
#[utoipa::path(post, path = "/api/session", security(()), responses((status = 200, body = Session)))]
async fn sign_in(State(app): State<App>, caller: Caller, Json(form): Json<SignIn>) -> Result<SignedInResponse> {
    let account_id = verify(&app, &caller, &form.email, form.password, "password").await?;
    begin(&app, &caller, &account_id).await
}

/// Sign out
#[utoipa::path(delete, path = "/api/session", security(()), responses((status = 204)))]
async fn sign_out(
    State(app): State<App>,
    caller: Caller,
    headers: HeaderMap,
) -> Result<(StatusCode, [(HeaderName, String); 1])> {
    app.store().end_session(&session_token(&headers).unwrap_or_default()).await?;
    Ok((StatusCode::NO_CONTENT, cookie(&caller, "", 0)))
}

/// Read your name and language
#[utoipa::path(get, path = "/api/account", responses((status = 200, body = Account)))]
async fn read_account(SignedIn(account): SignedIn) -> Json<Account> {
    Json(account)
}

/// Change your name or language
#[utoipa::path(put, path = "/api/account", responses((status = 200, body = Session)))]
async fn edit(signed_in: SignedIn, State(app): State<App>, Json(edit): Json<AccountEdit>) -> Result<Json<Session>> {
    let account = person(signed_in)?;
    app.store().update_account(&account.id, &edit).await?;
    describe(&app, Account { name: edit.name, language: edit.language, ..account }).await
}

/// Change your password, which ends your other sessions
#[utoipa::path(put, path = "/api/account/password", responses((status = 200, body = Session)))]
async fn change_password(
    signed_in: SignedIn,
    State(app): State<App>,
    caller: Caller,
    Json(change): Json<PasswordChange>,
) -> Result<SignedInResponse> {
    let account = person(signed_in)?;
    verify(&app, &caller, &account.email, change.current_password, "current_password").await?;
    app.store().set_password(&account.id, &accounts::hash_password(change.password).await?).await?;
    begin(&app, &caller, &account.id).await
}

pub fn person(SignedIn(account): SignedIn) -> Result<Account> {
    if account.email.is_empty() {
        Err(Error::forbidden("restricted", "An API key cannot do this."))
    } else {
        Ok(account)
    }
}

/// Returns the account's id.
pub async fn verify(app: &App, caller: &Caller, email: &str, password: String, field: &str) -> Result<String> {
    caller.report_hiding_proxy(app).await?;
    match accounts::attempt(app.store(), caller.visitor, email, password).await? {
        Attempt::Right { account_id } => Ok(account_id),
        Attempt::Wrong => Err(Problem::new("wrong-password", "The email or the password is wrong.").at(field).into()),
        Attempt::TooMany => {
            Err(Error::too_many("too-many-attempts", "Too many attempts. Try again in 15 minutes.", ATTEMPT_PERIOD))
        }
    }
}

pub async fn begin(app: &App, caller: &Caller, account_id: &str) -> Result<SignedInResponse> {
    let token = app.store().begin_session(account_id, now() + millis(DAY * SESSION_DAYS)).await?;
    let account = app.store().account_of(&token).await?.context("the account has been deleted")?;
    Ok((cookie(caller, &token, SESSION_DAYS), describe(app, account).await?))
}

fn cookie(caller: &Caller, token: &str, days: u32) -> [(HeaderName, String); 1] {
    let cookie = Cookie::build((SESSION_COOKIE, token)).path("/api").http_only(true).same_site(SameSite::Strict);
    let cookie = cookie.secure(caller.origin.starts_with("https:")).max_age(time::Duration::days(days.into()));
    [(SET_COOKIE, cookie.to_string())]
}

async fn describe(app: &App, account: Account) -> Result<Json<Session>> {
    let mut memberships = Vec::new();
    for id in app.store().sites_of(&account.id).await? {
        let store = app.store().for_site(&id);
        if let (Some(site), Some(role)) = (store.site().await?, store.role_of(&account.id).await?) {
            memberships.push(Membership { site, role });
        }
    }
    let can_create_sites = sites::can_create(app, &account).await?;
    Ok(Json(Session { account, sites: memberships, can_create_sites }))
}
