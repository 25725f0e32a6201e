//! Sends an HTTP tool's request to its connection, and reads the answer.

use std::time::Duration;

use aisle_api::custom_tools::{HttpConfig, HttpMethod, TrialResult};
use aisle_outbound::read_body;
use anyhow::{Result, anyhow, ensure};
use reqwest::{Method, Response};
use serde_json::{Value, json};
use tokio::time::sleep;

use super::request::{Parts, Templates};
use crate::custom::{
    CallError,
    call::{Call, MAX_ANSWER_BYTES, is_acknowledgement},
    connections::{StoredConnection, admit},
};

/// The pause before the first retry, doubled for each later one. The tool's timeout covers all attempts.
const FIRST_PAUSE: Duration = Duration::from_millis(100);

pub(super) async fn run(config: &HttpConfig, call: &Call<'_>, trace: &mut TrialResult) -> Result<(), CallError> {
    let connection = StoredConnection::load(&call.services.store, &config.connection_id).await?;
    let address = admit(&connection.address, call.services.outbound.guard())?;
    let mut parts = Templates::parse(config).map_err(|(_, error)| error)?.fill(address, call)?;
    if let Some((name, value)) = connection.credential(call.vault)? {
        parts.headers.insert(name, value);
    }
    Ok(read(send(config, &parts, call).await?, config, call.tool.spec.writes, trace).await?)
}

async fn send(config: &HttpConfig, parts: &Parts, call: &Call<'_>) -> Result<Response> {
    let method = match config.method {
        HttpMethod::Get => Method::GET,
        HttpMethod::Post => Method::POST,
        HttpMethod::Put => Method::PUT,
        HttpMethod::Patch => Method::PATCH,
        HttpMethod::Delete => Method::DELETE,
    };
    let mut retries = 0;
    loop {
        let mut request = call.services.outbound.request(method.clone(), &parts.url)?;
        if let Some(body) = &parts.body {
            request = request.json(body);
        }
        let sent = request.headers(parts.headers.clone()).send().await;
        let may_pass = sent.as_ref().map_or(true, |answer| matches!(answer.status().as_u16(), 408 | 429 | 500..));
        if !may_pass || retries == config.retries {
            // The address can hold a secret, or a customer's details.
            return sent.map_err(|error| anyhow!(error.without_url()).context("The service could not be reached"));
        }
        sleep(FIRST_PAUSE * (1 << retries)).await;
        retries += 1;
    }
}

/// Reads the response. Errors never quote the body, since it may hold hidden fields.
async fn read(response: Response, config: &HttpConfig, writes: bool, trace: &mut TrialResult) -> Result<()> {
    let status = response.status();
    trace.http_status = Some(status.as_u16());
    ensure!(!status.is_redirection(), "The service answered {status}, and a redirect is never followed");
    let body =
        read_body(response, MAX_ANSWER_BYTES).await.map_err(|error| match error.downcast::<reqwest::Error>() {
            Ok(broken) => anyhow!(broken.without_url()).context("The answer broke off"),
            Err(too_large) => too_large,
        })?;
    let body = String::from_utf8_lossy(&body);
    let json = match body.trim_start_matches('\u{feff}').trim() {
        "" if status != 200 || config.method != HttpMethod::Get || writes => Ok(json!({})),
        text => serde_json::from_str::<Value>(text),
    };
    let is_json = json.is_ok();
    trace.raw = Some(json.unwrap_or_else(|_| body.into()));
    ensure!(status.is_success() || config.answer_statuses.contains(&status.as_u16()), "The service answered {status}");
    ensure!(is_json || (writes && trace.raw.as_ref().is_some_and(is_acknowledgement)), "The answer is not JSON");
    Ok(())
}
