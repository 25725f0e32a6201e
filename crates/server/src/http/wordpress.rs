//! The signed route through which the WordPress plugin introduces its shop, and tells of changed products.

use aisle_api::Problem;
use aisle_common::{clock::now, signature};
use aisle_shops::plugin::{Announcement, Event};
use aisle_tools::custom::shop_key;
use axum::{
    Router,
    body::Body,
    extract::State,
    http::{HeaderMap, StatusCode},
    routing::post,
};

use super::{
    Error, Result, body,
    caller::{Caller, header},
    chat::ChatAddress,
};
use crate::{app::App, jobs};

const MAX_BODY_BYTES: usize = 4096;

pub fn router() -> Router<App> {
    Router::new().route("/api/wordpress", post(announce)).route("/api/sites/{site}/wordpress", post(announce))
}

async fn announce(
    State(app): State<App>,
    ChatAddress { site, .. }: ChatAddress,
    caller: Caller,
    headers: HeaderMap,
    body: Body,
) -> Result<StatusCode> {
    let (bytes, _share) = body::read(&app, &caller, body, MAX_BODY_BYTES).await?;
    let key = shop_key::get(&app.options().secret_key, site.store()).await?;
    let given = header(&headers, signature::HEADER).unwrap_or_default();
    if !key.is_some_and(|key| signature::verify(&key, &bytes, given, now())) {
        let why = "Its key is out of date, or the shop's clock is over five minutes off. \
                   Download the plugin again from Aisle's Install page.";
        return Err(Error::new(StatusCode::UNAUTHORIZED, Problem::new("signature", why)));
    }
    let said: Announcement = serde_json::from_slice(&bytes).map_err(|why| Problem::new("body", format!("{why}.")))?;
    let home = said.home()?;
    app.outbound().guard().check(&home).map_err(|why| Problem::new("private-address", format!("{why}.")))?;
    said.take(&home, site.store()).await?.map_err(|problem| Error::new(StatusCode::CONFLICT, problem))?;
    if said.event == Event::Connected {
        jobs::wordpress::read_new_shop(&app, &site, &home).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}
