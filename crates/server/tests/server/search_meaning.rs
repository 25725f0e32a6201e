//! Search by meaning, with the real model.

use aisle_catalog::Search;
use aisle_server::{
    Options, demo,
    search_model::{Hub, SearchModel},
};
use serde_json::json;

use crate::support::{Database, TestApp, call, options, outfitters, search_model};

#[tokio::test]
async fn the_demo_shop_is_searched_by_need_and_in_other_languages_and_admits_what_it_lacks() {
    let app = TestApp::with_meaning(demo::catalog()).await;
    let catalog = app.app.first_site().catalog();
    let kinds = |query: &str| {
        let hits = catalog.search_page(&Search::of(query), 0, 6).unwrap().hits;
        Vec::from_iter(hits.iter().map(|hit| hit.product.product_type.as_str()))
    };
    for (query, kind) in [
        ("veste de pluie", "Rain jackets"),
        ("Regenjacke", "Rain jackets"),
        ("fahrrad", "Bikes"),
        ("чашка", "Mugs"),
        ("خيمة", "Tents"),
        ("хочу палатку", "Tents"),
        ("a coat for cycling", "Rain jackets"),
        ("lights for my tent", "Lanterns"),
    ] {
        let found = kinds(query);
        assert!(found.starts_with(&[kind; 2]), "{query}: {found:?}");
    }
    assert_eq!(kinds("we are going camping with the children")[0], "Tents");
    assert!(!kinds("a coat for cycling").contains(&"Bikes") && !kinds("lights for my tent").contains(&"Tents"));
    let warm = kinds("What do you have for cold weather?");
    assert!(warm.contains(&"Fleeces") && warm.contains(&"Hats") && !warm.contains(&"Bottles"), "{warm:?}");
    for query in ["laptop", "dishwasher", "coffee table", "Waschmaschine", "ノートパソコン", "qwzx"] {
        assert_eq!(kinds(query), [""; 0], "{query}");
    }

    let pages = call(&app.toolbox(Vec::new()).await, "site_page_search", json!({ "query": "Rückerstattung" })).await;
    let first = pages.unwrap()["pages"][0].take();
    assert!(first["url"].as_str().unwrap().ends_with("/returns"), "{first}");
}

#[tokio::test]
async fn vectors_are_stored_by_content_and_words_work_meanwhile() {
    for database in Database::each().await {
        let model = search_model().await;
        let start = async |contents| {
            let options = Options { search_model: SearchModel::ready(model.clone()), ..options() };
            TestApp::start(&database, Some(contents), options).await
        };
        let stored = async || -> i64 {
            let count = sqlx::query_scalar("SELECT count(*) FROM vectors");
            count.fetch_one(&mut database.connect().await).await.unwrap()
        };
        let app = start(outfitters()).await;
        let (owner, site) = (app.owner().await, app.app.first_site());
        assert_eq!(owner.get("/api/sites/default/catalog").await.ok()["is_indexing"], true);
        assert_eq!(site.catalog().search(&Search::of("mug")).unwrap().total, 1);
        site.index_meaning(model.clone()).await.unwrap();
        assert_eq!(owner.get("/api/sites/default/catalog").await.ok()["is_indexing"], false);

        let before = stored().await;
        let mut changed = outfitters();
        changed.products[0].description += " Now with a zip.";
        changed.products[1].variants[0].price.amount += 100;
        start(changed).await.app.first_site().index_meaning(model.clone()).await.unwrap();
        assert_eq!(stored().await, before + 1);
    }
}

#[tokio::test]
async fn without_the_network_search_goes_by_words_and_says_so() {
    let cache = tempfile::tempdir().unwrap();
    let search_model = SearchModel::from_hub(Hub { endpoint: None, cache: Some(cache.path().to_owned()) });
    let app = TestApp::start(&Database::usual().await, Some(outfitters()), Options { search_model, ..options() }).await;
    let owner = app.owner().await;
    while owner.get("/api/sites/default/catalog").await.ok()["is_indexing"] == true {
        tokio::task::yield_now().await;
    }
    assert_eq!(owner.get("/api/sites/default/catalog").await.ok()["meaning"], "unavailable");
    assert_eq!(app.shopper().say("mug").await.product_ids(), ["mug"]);
}

#[tokio::test]
async fn a_download_that_is_not_the_pinned_file_is_not_kept() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (endpoint, cache) = (format!("http://{}", listener.local_addr().unwrap()), tempfile::tempdir().unwrap());
    tokio::spawn(async { axum::serve(listener, axum::Router::new().fallback(async || "something else")).await });
    let hub = Hub { endpoint: Some(endpoint), cache: Some(cache.path().to_owned()) };
    for _ in 0..2 {
        assert_eq!(hub.fetch().await.unwrap_err().to_string(), "tokenizer.json is not the pinned file");
    }
}
