//! `/healthz`: whether a shopper's message could be taken now.

use std::{sync::Arc, time::Duration};

use axum::{
    extract::State,
    http::StatusCode,
    routing::{MethodRouter, get},
};
use tokio::{
    sync::Mutex,
    time::{Instant, timeout},
};

use crate::app::App;

/// Load balancers commonly wait 2 seconds.
const DEADLINE: Duration = Duration::from_millis(1700);
/// Anyone can ask, and each check is a write.
const SUCCESS_LASTS: Duration = Duration::from_millis(250);

pub fn route() -> MethodRouter<App> {
    let last_success = Arc::<Mutex<Option<Instant>>>::default();
    get(async move |State(app): State<App>| {
        let check = async {
            let mut last_success = last_success.lock().await;
            if last_success.is_none_or(|time| time.elapsed() > SUCCESS_LASTS) {
                app.first_site().chat().check_can_accept().await?;
                *last_success = Some(Instant::now());
            }
            anyhow::Ok(())
        };
        match timeout(DEADLINE, check).await {
            Ok(Ok(())) => (StatusCode::OK, "ok\n"),
            Ok(Err(error)) => {
                tracing::error!("the health check failed: {error:#}");
                (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be written\n")
            }
            Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "the database does not answer\n"),
        }
    })
}
