//! The mail server, and who is alerted when a shopper waits.

use aisle_api::{Problem, access::Role, inbox::Alerts, mail::MailServer};
use axum::http::StatusCode;
use utoipa_axum::routes;

use super::{
    Routes,
    json::Json,
    scope::{Administration, Edit, View},
};
use crate::http::{Error, Result, caller::Caller};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(read_alerts, save_alerts))
        .routes(routes!(test_webhook))
        .routes(routes!(read_mail_server, save_mail_server))
        .routes(routes!(test_mail_server))
}

/// Read who is alerted, with the webhook's address and key
#[utoipa::path(get, path = "/api/sites/{site}/settings/alerts", responses((status = 200, body = Alerts)))]
async fn read_alerts(scope: Edit<Administration>) -> Result<Json<Alerts>> {
    Ok(Json(scope.app.courier(&scope.site).alerts().await?))
}

/// Replace who is alerted
#[utoipa::path(put, path = "/api/sites/{site}/settings/alerts", responses((status = 200, body = Alerts)))]
async fn save_alerts(scope: Edit<Administration>, caller: Caller, Json(alerts): Json<Alerts>) -> Result<Json<Alerts>> {
    Ok(Json(scope.app.courier(&scope.site).save_alerts(alerts, &caller.origin).await?))
}

/// Send a test alert to the saved webhook
#[utoipa::path(post, path = "/api/sites/{site}/settings/alerts/test", responses((status = 204)))]
async fn test_webhook(scope: Edit<Administration>) -> Result<StatusCode> {
    outcome(scope.app.courier(&scope.site).test_webhook().await)
}

/// Read the mail server's settings, without its password
#[utoipa::path(get, path = "/api/sites/{site}/settings/mail-server", responses((status = 200, body = MailServer)))]
async fn read_mail_server(scope: View<Administration>) -> Result<Json<MailServer>> {
    Ok(Json(scope.store().setting().await?))
}

/// Replace the mail server. Only an owner may, since links for new passwords pass through it
#[utoipa::path(put, path = "/api/sites/{site}/settings/mail-server", responses((status = 200, body = MailServer)))]
async fn save_mail_server(
    scope: Edit<Administration>,
    caller: Caller,
    Json(server): Json<MailServer>,
) -> Result<Json<MailServer>> {
    if scope.role.id != Role::OWNER || scope.account.email.is_empty() {
        return Err(Error::forbidden("restricted", "Only a person who owns the site can change its mail server."));
    }
    Ok(Json(scope.app.courier(&scope.site).save_mail_server(server, &caller.origin).await?))
}

/// Send a test email to yourself through the saved mail server
#[utoipa::path(post, path = "/api/sites/{site}/settings/mail-server/test", responses((status = 204)))]
async fn test_mail_server(scope: Edit<Administration>) -> Result<StatusCode> {
    outcome(scope.app.courier(&scope.site).test_mail(&scope.account.email).await)
}

fn outcome(sent: anyhow::Result<bool>) -> Result<StatusCode> {
    let (status, why) = match sent {
        Ok(true) => return Ok(StatusCode::NO_CONTENT),
        Ok(false) => (StatusCode::CONFLICT, "nothing is saved to test".to_owned()),
        Err(error) => (StatusCode::BAD_GATEWAY, format!("{error:#}")),
    };
    Err(Error::new(status, Problem::new("not-delivered", format!("It was not sent: {why}.")).quoting(why)))
}
