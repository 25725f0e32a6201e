//! A site's people, invitations and API keys.

use aisle_api::{
    Problem,
    access::{Issued, IssuedInvitation, MemberEdit, NewInvitation, NewKey, Role, Team},
    accounts::{Account, Purpose},
};
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    roles::within_reach,
    scope::{Edit, Members, Scope, View},
};
use crate::{
    accounts,
    http::{Error, Result, caller::Caller},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list))
        .routes(routes!(change_role, remove))
        .routes(routes!(invite))
        .routes(routes!(withdraw))
        .routes(routes!(create_key))
}

/// List the people, open invitations and API keys
#[utoipa::path(get, path = "/api/sites/{site}/members", responses((status = 200, body = Team)))]
async fn list(scope: View<Members>) -> Result<Json<Team>> {
    let (keys, people) = scope.store().members().await?.into_iter().partition(|member| member.email.is_empty());
    Ok(Json(Team { people, invitations: scope.store().invitations().await?, keys }))
}

/// Give a person or a key another role
#[utoipa::path(put, path = "/api/sites/{site}/members/{member}", responses((status = 204)))]
async fn change_role(scope: Edit<Members>, Json(edit): Json<MemberEdit>) -> Result<StatusCode> {
    let role = check_grant(&scope, &edit.role_id).await?;
    let maker = scope.store().role_of(&maker_of(&scope, scope.param("member")).await?).await?;
    if maker.is_some_and(|maker| !maker.covers(&role)) {
        let why = "Whoever made this key has seen it, and has less access. Make a new key.";
        return Err(Problem::new("beyond-its-maker", why).at("role_id").into());
    }
    change(&scope, Some(&role)).await
}

/// Remove a person with the keys and invitations that they made, or revoke a key
#[utoipa::path(delete, path = "/api/sites/{site}/members/{member}", responses((status = 204)))]
async fn remove(scope: Edit<Members>) -> Result<StatusCode> {
    change(&scope, None).await
}

/// Make a link that lets someone join. It lasts 7 days, and is emailed if the site has a mail server
#[utoipa::path(post, path = "/api/sites/{site}/invitations", responses((status = 201, body = IssuedInvitation)))]
async fn invite(
    scope: Edit<Members>,
    caller: Caller,
    Json(invitation): Json<NewInvitation>,
) -> Result<(StatusCode, Json<IssuedInvitation>)> {
    check_grant(&scope, &invitation.role_id).await?;
    if scope.store().members().await?.iter().any(|member| member.email == invitation.email) {
        return Err(Problem::new("already-member", "This person is already a member.").at("email").into());
    }
    // It replaces any earlier invitation of this person.
    for earlier in scope.store().invitations().await?.iter().filter(|earlier| earlier.email == invitation.email) {
        check_grant(&scope, &earlier.role_id).await?;
    }
    let (NewInvitation { email, role_id }, issuer_id) = (&invitation, issuer_id(&scope).await?);
    let link = scope.store().issue_link(Purpose::Invitation, email, role_id, &issuer_id).await?;
    let link = Issued { secret: accounts::link(&caller.origin, &link.secret), ..link };
    let sent = scope.app.courier(&scope.site).send_invitation(email, &scope.account.name, &link.secret).await;
    let is_emailed = sent.inspect_err(|error| tracing::warn!("cannot email an invitation: {error:#}")).unwrap_or(false);
    Ok((StatusCode::CREATED, Json(IssuedInvitation { link, is_emailed })))
}

/// Withdraw an invitation
#[utoipa::path(delete, path = "/api/sites/{site}/invitations/{invitation}", responses((status = 204)))]
async fn withdraw(scope: Edit<Members>) -> Result<StatusCode> {
    let invitations = scope.store().invitations().await?;
    let found = invitations.iter().find(|invitation| invitation.id == scope.param("invitation"));
    let invitation = found.ok_or_else(|| Error::not_found("invitation"))?;
    check_grant(&scope, &invitation.role_id).await?;
    scope.store().delete_link(&invitation.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Make an API key
#[utoipa::path(post, path = "/api/sites/{site}/keys", responses((status = 201, body = Issued)))]
async fn create_key(scope: Edit<Members>, Json(key): Json<NewKey>) -> Result<(StatusCode, Json<Issued>)> {
    check_grant(&scope, &key.role_id).await?;
    Ok((StatusCode::CREATED, Json(scope.store().create_key(&key, &issuer_id(&scope).await?).await?)))
}

/// The person responsible for a new key or invitation. For a request by an API key it is that key's creator, so that a
/// key can replace itself.
async fn issuer_id(scope: &Scope) -> Result<String> {
    let Account { id, email, .. } = &scope.account;
    if email.is_empty() { maker_of(scope, id).await } else { Ok(id.clone()) }
}

/// The id of the person who created an API key. Empty if the member is a person.
async fn maker_of(scope: &Scope, member_id: &str) -> Result<String> {
    let member = scope.store().members().await?.into_iter().find(|member| member.id == member_id);
    Ok(member.ok_or_else(|| Error::not_found("member"))?.issuer_id)
}

async fn check_grant(scope: &Scope, role_id: &str) -> Result<Role> {
    let unknown = || Problem::new("not-found", "There is no such role.").at("role_id");
    let role = scope.store().role(role_id).await?.ok_or_else(unknown)?;
    within_reach(scope, &role).map(|()| role)
}

async fn change(scope: &Scope, role: Option<&Role>) -> Result<StatusCode> {
    let id = scope.param("member");
    within_reach(scope, &scope.store().role_of(id).await?.ok_or_else(|| Error::not_found("member"))?)?;
    if !scope.store().change_member(id, role).await? {
        return Err(Error::conflict("last-owner", "A site needs an owner. Make someone else one first."));
    }
    Ok(StatusCode::NO_CONTENT)
}
