//! A database that refuses writes or goes silent, and the key that its secrets need.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use aisle_api::accounts::Purpose;
use aisle_catalog::Contents;
use aisle_server::Options;
use aisle_tools::custom::secrets::SecretKey;
use futures_util::future::join_all;
use serde_json::json;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    time::sleep,
};

use crate::support::{Database, PASSWORD, TestApp, options, outfitters, replace_catalog, tell_of_skip};

#[tokio::test]
async fn an_import_that_fails_halfway_or_whose_process_died_leaves_no_rows() {
    let database = Database::sqlite();
    let store = database.open().await;
    replace_catalog(&store, &outfitters()).await.unwrap();
    let served = database.count("products").await;
    database.run("CREATE TRIGGER full BEFORE INSERT ON products WHEN NEW.position = 500 BEGIN SELECT RAISE(ABORT, 'full'); END").await;
    let large = Contents { products: vec![outfitters().products.remove(1); 600], ..outfitters() };
    replace_catalog(&store, &large).await.unwrap_err();
    assert_eq!(database.count("products").await, served);

    let abandoned = "INSERT INTO catalogs (site_id, generation, currency, cart_ids, imported_at, state)
        VALUES ('default', 9, 'USD', '', 1, 'writing'); INSERT INTO products VALUES ('default', 9, 0, '')";
    database.run(abandoned).await;
    store.delete_discarded_catalogs().await.unwrap();
    assert_eq!((database.count("products").await, database.count("catalogs").await), (served, 1));
}

#[tokio::test]
async fn the_health_check_fails_while_the_database_can_be_read_but_not_written() {
    let app = TestApp::start(&Database::sqlite(), None, options()).await;
    let mut other_process = app.database.connect().await;
    sqlx::raw_sql("BEGIN IMMEDIATE").execute(&mut other_process).await.unwrap();
    assert_eq!(app.get("/healthz").await.status(), 503);
    sqlx::raw_sql("ROLLBACK").execute(&mut other_process).await.unwrap();
    becomes_healthy(&app).await;
}

async fn becomes_healthy(app: &TestApp) {
    let healthy = async {
        while app.get("/healthz").await.status() != 200 {
            sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), healthy).await.unwrap();
}

/// Returns its address, and a number: once that is raised, the connections made so far stay open and pass nothing on.
async fn relay_to(database: String) -> (std::net::SocketAddr, Arc<AtomicUsize>) {
    let (listener, outages) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::<AtomicUsize>::default());
    let result = (listener.local_addr().unwrap(), outages.clone());
    tokio::spawn(async move {
        while let Ok((mut client, _)) = listener.accept().await {
            let (mut server, outages) = (TcpStream::connect(&database).await.unwrap(), outages.clone());
            let before = outages.load(SeqCst);
            tokio::spawn(async move {
                let outage = async {
                    while outages.load(SeqCst) == before {
                        sleep(Duration::from_millis(5)).await;
                    }
                };
                tokio::select! {
                    _ = copy_bidirectional(&mut client, &mut server) => {}
                    () = outage => { drop(server); std::future::pending::<()>().await }
                }
            });
        }
    });
    result
}

#[tokio::test]
async fn the_chat_recovers_by_itself_when_every_open_connection_goes_silent() {
    let Some(Database::Postgres(url)) = Database::each().await.into_iter().nth(1) else {
        return tell_of_skip("there is no PostgreSQL");
    };
    let mut url: url::Url = url.parse().unwrap();
    let (relay, outages) = relay_to(format!("{}:{}", url.host_str().unwrap(), url.port().unwrap_or(5432))).await;
    url.set_ip_host(relay.ip()).and_then(|()| url.set_port(Some(relay.port()))).unwrap();
    let app = TestApp::start(&Database::Postgres(url.into()), Some(outfitters()), options()).await;
    let send = async || app.post(&app.shopper().body(json!([app.shopper().message("hello")]))).await.status();
    join_all((0..10).map(|_| send())).await;

    let silence = async {
        sleep(Duration::from_millis(20)).await;
        outages.fetch_add(1, SeqCst);
    };
    let during = async { tokio::join!(join_all((0..10).map(|_| send())), silence).0 };
    let statuses = tokio::time::timeout(Duration::from_secs(120), during).await.unwrap();
    assert!(statuses.iter().all(|status| [200, 503].contains(&status.as_u16())), "{statuses:?}");
    becomes_healthy(&app).await;
    assert_eq!(send().await, 200);
}

#[tokio::test]
async fn with_the_key_lost_customers_chat_as_guests_the_owner_is_told_and_no_site_makes_a_new_key() {
    let (database, folder) = (Database::sqlite(), tempfile::tempdir().unwrap());
    let start = async || {
        TestApp::start(&database, None, Options { secret_key: SecretKey::in_folder(folder.path()), ..options() }).await
    };
    start().await.owner().await.post("customer-key", json!({})).await.ok();
    std::fs::remove_file(folder.path().join("secret.key")).unwrap();

    let app = start().await;
    let (owner, body) = (app.owner().await, app.shopper().body(json!([app.shopper().message("hello")])));
    assert_eq!(
        app.request("POST", "/api/chat", &[("x-aisle-customer", "a.b.c")], body.to_string()).await.status(),
        200
    );
    assert_eq!(owner.get("notices").await.ok()[0]["kind"], "secret_key_missing");

    let other = owner.post("/api/sites", json!({ "name": "Other" })).await.id();
    owner
        .put(&format!("/api/sites/{other}/secrets/token"), json!({ "value": "long enough" }))
        .await
        .refused(409, "lacks the key");
    assert!(!folder.path().join("secret.key").exists());

    owner.post("customer-key", json!({})).await.ok();
    assert_eq!(owner.get("notices").await.ok(), json!([]));
}

#[tokio::test]
async fn a_recovery_link_ends_when_the_password_changes() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    let email = owner.get("/api/session").await.ok()["account"]["email"].take();
    let link = app.app.store().create_link(Purpose::Recovery, email.as_str().unwrap(), "").await.unwrap();
    owner
        .put("/api/account/password", json!({ "current_password": PASSWORD, "password": "another long password" }))
        .await
        .ok();
    app.stranger()
        .post("/api/links/inspect", json!({ "token": link.secret }))
        .await
        .refused(404, "used or has expired");
}
