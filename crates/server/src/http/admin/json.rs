//! JSON bodies and query strings, refused with the field at fault.

use aisle_api::{Check, Problem};
use axum::{
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
    response::{IntoResponse, Response},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    app::App,
    http::{Error, Result, body, caller::Caller},
};

/// As an extractor, a JSON body that has passed its `Check`.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned + Check> FromRequest<App> for Json<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let (mut head, body) = request.into_parts();
        let Ok(caller) = Caller::from_request_parts(&mut head, app).await;
        let (bytes, _share) = body::read(app, &caller, body, body::MAX_JSON_BYTES).await?;
        let mut body: T =
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(&bytes)).map_err(|error| {
                let problem = Problem::new("body", format!("The body is invalid: {error}."));
                problem.at(error.path().to_string().trim_matches(['.', '?']))
            })?;
        body.check()?;
        Ok(Self(body))
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        axum::Json(self.0).into_response()
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Error;

    async fn from_request_parts(request: &mut Parts, _: &App) -> Result<Self> {
        let query = axum::extract::Query::try_from_uri(&request.uri);
        Ok(Self(query.map_err(|why| Problem::new("query", why.body_text()))?.0))
    }
}
