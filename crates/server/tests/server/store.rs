//! Catalogs in the database, and which of them a server shows.

use aisle_catalog::Contents;
use aisle_server::demo;

use crate::support::{Database, TestApp, outfitters, replace_catalog};

fn first_products(count: usize) -> Contents {
    let mut contents = outfitters();
    contents.products.truncate(count);
    contents
}

async fn serve(database: &Database, preview: Option<Contents>) -> TestApp {
    TestApp::start(database, preview, crate::support::options()).await
}

#[tokio::test]
async fn an_import_replaces_the_catalog_and_comes_back_unchanged() {
    for database in Database::each().await {
        let store = database.open().await;
        assert_eq!(store.load_catalog().await.unwrap(), None);
        replace_catalog(&store, &outfitters()).await.unwrap();
        assert_eq!(database.open().await.load_catalog().await.unwrap(), Some((1, outfitters())));
        replace_catalog(&store, &first_products(2)).await.unwrap();
        assert_eq!(store.load_catalog().await.unwrap(), Some((2, first_products(2))));
    }
}

#[tokio::test]
async fn an_import_cut_off_at_any_point_leaves_a_whole_catalog() {
    let large = Contents { products: vec![outfitters().products.remove(1); 1200], ..outfitters() };
    for database in Database::each().await {
        let store = database.open().await;
        replace_catalog(&store, &outfitters()).await.unwrap();
        for milliseconds in [1, 20, 100, 300] {
            let limit = std::time::Duration::from_millis(milliseconds);
            tokio::time::timeout(limit, replace_catalog(&database.open().await, &large)).await.ok();
            let (_, kept) = store.load_catalog().await.unwrap().unwrap();
            assert!(kept == outfitters() || kept == large);
        }
        replace_catalog(&store, &first_products(1)).await.unwrap();
        assert_eq!(store.load_catalog().await.unwrap().unwrap().1, first_products(1));
        store.delete_discarded_catalogs().await.unwrap();
        assert_eq!(database.count("catalogs").await, 2, "only the served and the previous one are left");
    }
}

#[tokio::test]
async fn two_imports_at_once_leave_one_of_them_whole() {
    for database in Database::each().await {
        let (one, other, catalogs) = (database.open().await, database.open().await, [2, 5].map(first_products));
        let outcomes = tokio::join!(replace_catalog(&one, &catalogs[0]), replace_catalog(&other, &catalogs[1]));
        outcomes.0.or(outcomes.1).unwrap();
        assert!(catalogs.contains(&one.load_catalog().await.unwrap().unwrap().1));
    }
}

#[tokio::test]
async fn a_previewed_file_is_forgotten_and_an_imported_one_is_kept() {
    let database = Database::sqlite();
    let served = async |preview| serve(&database, preview).await.app.first_site().catalog().products().len();
    assert_eq!(served(Some(first_products(1))).await, 1);
    assert_eq!(served(None).await, demo::catalog().products.len());
    replace_catalog(&database.open().await, &first_products(2)).await.unwrap();
    assert_eq!(served(Some(first_products(1))).await, 1);
    assert_eq!(served(None).await, 2);
}

#[tokio::test]
async fn a_running_server_takes_up_a_later_import_only() {
    for database in Database::each().await {
        replace_catalog(&database.open().await, &first_products(3)).await.unwrap();
        let TestApp { app, .. } = &serve(&database, Some(first_products(1))).await;
        app.first_site().refresh().await.unwrap();
        assert_eq!(app.first_site().catalog().products().len(), 1);
        replace_catalog(&database.open().await, &first_products(2)).await.unwrap();
        app.first_site().refresh().await.unwrap();
        assert_eq!(app.first_site().catalog().products().len(), 2);
    }
}

#[tokio::test]
async fn a_catalog_stored_by_the_first_release_links_to_the_shops_pages() {
    let Database::Sqlite(folder) = &Database::sqlite() else { unreachable!() };
    let store = aisle_store::Store::sqlite(folder.path()).await.unwrap();
    let file = sqlx::sqlite::SqliteConnectOptions::new().filename(folder.path().join("aisle.db"));
    let rows = r#"UPDATE sites SET catalog_generation = 1, claimed_generation = 1;
        INSERT INTO catalogs (site_id, generation, currency, cart_ids, imported_at) VALUES ('default', 1, 'USD', '"custom"', 1);
        INSERT INTO products VALUES ('default', 1, 0, '{"id":"a","handle":"a","title":"A","description":"","product_type":"",
        "vendor":"","tags":[],"url":"/demo/products/a","media":[],"can_add_to_cart":true,
        "variants":[{"id":"a-1","title":"A","price":{"amount":5,"currency":"USD"}}]}')"#;
    sqlx::raw_sql(rows).execute(&sqlx::SqlitePool::connect_with(file).await.unwrap()).await.unwrap();
    store.suggest_address("https://shop.example/").await.unwrap();
    let app = serve(&Database::Sqlite(folder.clone()), None).await;
    assert_eq!(app.app.first_site().catalog().products()[0].url, "https://shop.example/products/a");
}
