//! Stop ends an import or a crawl at once, even while the shop does not answer.

use std::{future::pending, sync::Arc, time::Duration};

use axum::Router;
use serde_json::json;
use tokio::{sync::Notify, time::sleep};

use crate::support::{Database, StandIn, TestApp, assert_contains, options};

#[tokio::test]
async fn a_job_stops_while_the_shop_hangs_and_changes_nothing() {
    let asked = Arc::new(Notify::new());
    let hang = {
        let asked = asked.clone();
        move || async move {
            asked.notify_one();
            pending::<()>().await
        }
    };
    let shop = StandIn::serve(Router::new().fallback(hang)).await;
    for database in Database::each().await {
        let owner = TestApp::start(&database, None, options()).await.owner().await;
        for (job, status) in [("catalog/import", "catalog"), ("pages/crawl", "pages/status")] {
            owner.post(job, json!({ "address": shop.origin })).await.ok();
            asked.notified().await;
            owner.delete(job).await.ok();
            while owner.get(status).await.ok()["job"]["state"] == "running" {
                sleep(Duration::from_millis(20)).await;
            }
            let ended = owner.get(status).await.ok();
            assert_contains(ended["job"]["error"].as_str().unwrap(), "it was stopped");
            assert!(ended["source"].is_null() && ended["stored"].is_null());
        }
    }
}
