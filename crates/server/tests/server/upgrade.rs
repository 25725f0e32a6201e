//! Opening a database: an older release's, and an empty one that two processes reach at once.

use crate::support::PASSWORD;
use futures_util::future::join_all;
use serde_json::json;
use sqlx::{
    SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

use crate::support::{Database, Shopper, TestApp, options};

const RELEASED: &str = include_str!("../../../store/src/migrations/001_catalogs_and_conversations.sql");

#[tokio::test]
async fn a_database_of_the_first_release_opens_whole_and_loses_nothing() {
    assert_eq!(aisle_common::token::hash(RELEASED), "0eadf64a0db2f5864c82c3cd89baadc0db097e06cc1b7f7426fe33115cad4e42");
    for database in Database::each().await {
        let name = "catalogs and conversations".into();
        let first = Migration::new(1, name, MigrationType::Simple, RELEASED.into_sql_str(), false);
        Migrator::with_migrations(vec![first]).run(&mut database.connect().await).await.unwrap();
        database.run(include_str!("released.sql")).await;

        let app = TestApp::start(&database, None, options()).await;
        let reply = app.app.store().messages("old", 1).await.unwrap().remove(0).message;
        let search = aisle_tools::built_in::search::Input::of(reply.calls().next().unwrap(), "EUR").unwrap().search;
        assert_eq!((search.query.as_str(), search.filter.max_price), ("théière", Some(1999)));

        let shopper = Shopper { id: "old".to_owned(), ..app.shopper() };
        shopper.resume().await.says("No match.");
        assert_eq!(Shopper { key: None, ..shopper.clone() }.stream("GET").await.status(), 403);

        app.app.first_site().conversations().delete_old().await.unwrap();
        let row = app.owner().await.get("conversations?search=theiere").await.ok()["conversations"][0].take();
        assert_eq!(
            json!([row["first_message"], row["message_count"], row["language"], row["answered_by"]]),
            json!(["Une théière", 2, "fr", null])
        );
        assert_eq!(shopper.say("kettle").await.variants()[0]["price"], json!({ "amount": 2400, "currency": "EUR" }));
        assert_eq!(shopper.stored().await.len(), 4);
    }
}

#[tokio::test]
async fn servers_that_start_at_once_on_an_empty_database_all_start_with_one_agent() {
    for database in Database::each().await {
        for app in join_all([(); 3].map(|()| TestApp::start(&database, None, options()))).await {
            assert_eq!(app.app.store().agents().await.unwrap().len(), 1);
        }
    }
}

#[tokio::test]
async fn a_database_of_the_second_release_opens_whole_and_its_catalog_can_be_brought_back() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../store/src/migrations")).unwrap();
    let mut files = Vec::from_iter(folder.map(|file| file.unwrap().path()));
    files.sort();
    for database in Database::each().await {
        let released = (1..=8).zip(&files).map(|(version, file)| {
            let sql = sqlx::AssertSqlSafe(std::fs::read_to_string(file).unwrap()).into_sql_str();
            Migration::new(version, "released".into(), MigrationType::Simple, sql, false)
        });
        Migrator::with_migrations(released.collect()).run(&mut database.connect().await).await.unwrap();
        database.run(include_str!("released-0.2.0.sql")).await;

        let app = TestApp::start(&database, None, options()).await;
        let sign_in = json!({ "email": "owner@shop.example", "password": PASSWORD });
        let owner = app.stranger().with_cookie_of(app.stranger().post("/api/session", sign_in).await);
        assert_eq!(owner.get("conversations?search=kettle").await.ok()["conversations"][0]["message_count"], 2);
        assert_eq!(owner.get("settings/contact").await.ok()["link"], "mailto:help@shop.example");
        Shopper { id: "old".to_owned(), ..app.shopper() }.resume().await.says("at $15.");

        crate::support::replace_catalog(app.app.store(), &crate::support::outfitters()).await.unwrap();
        app.app.first_site().refresh().await.unwrap();
        owner.post("catalog/restore", json!({})).await.ok();
        let variant = owner.get("catalog/products/1").await.ok()["product"]["variants"][0].take();
        assert_eq!(json!([variant["price"]["amount"], variant["list_price"]["amount"]]), json!([1500, 2000]));
    }
}
