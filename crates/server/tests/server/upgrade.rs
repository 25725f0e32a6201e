//! Opening a database: an older release's, and an empty one that two processes reach at once.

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
