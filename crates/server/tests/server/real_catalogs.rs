//! Real shops' exports. They are not ours to publish, so these tests skip where the files are absent.

use aisle_catalog::{Contents, import};

use crate::support::{TestApp, shared_file};

fn read(name: &str) -> Option<Contents> {
    let import = import::read_file(&shared_file(&format!("catalogs/shopify-{name}.csv"))?, Some("USD")).unwrap();
    assert!(import.skipped.iter().all(import::Skipped::is_unpublished), "{:?}", import.skipped);
    Some(import.contents)
}

#[test]
fn real_exports_give_their_known_counts() {
    for (name, counts) in [("bicycles", (226, 950)), ("apparel", (25, 96)), ("jewelry", (20, 23))] {
        let Some(contents) = read(name) else { return };
        assert_eq!((contents.products.len(), contents.variant_count()), counts, "{name}");
    }
}

#[tokio::test]
async fn a_bike_shop_answers_with_bikes_and_not_their_parts() {
    let Some(contents) = read("bicycles") else { return };
    let app = TestApp::selling(contents).await;
    let reply = app.shopper().say("fixed gear bike under $400").await;
    let catalog = app.app.first_site().catalog();
    assert_eq!(reply.offers().len(), 6);
    for (offer, variant) in reply.offers().iter().zip(reply.variants()) {
        let (product, listed) = catalog.by_variant_id(variant["id"].as_str().unwrap()).unwrap();
        assert_eq!(product.product_type, "Fixed Gear Bicycle");
        assert!(listed.is_available() && listed.price.amount == 32_900 && variant["price"]["amount"] == 32_900);
        assert!(!offer["pitch"].as_str().unwrap().contains("demonstration store"));
    }
}

#[tokio::test]
async fn every_real_product_can_be_asked_about_by_its_title() {
    for name in ["bicycles", "apparel", "jewelry"] {
        let Some(contents) = read(name) else { return };
        let app = TestApp::selling(contents.clone()).await;
        for product in contents.products.iter().filter(|product| product.is_available()) {
            let reply = app.shopper().say(&format!("tell me about the {}", product.title)).await;
            assert_eq!(reply.tools(), ["product_detail"], "{}", product.title);
            assert_eq!(reply.output("product_detail")["product"]["title"], product.title);
        }
    }
}

#[tokio::test]
async fn real_queries_for_another_shops_goods_all_get_an_answer() {
    let (Some(contents), Some(queries)) = (read("bicycles"), shared_file("shopper-queries.tsv")) else { return };
    let app = TestApp::selling(contents).await;
    for line in std::fs::read_to_string(queries).unwrap().lines().skip(1) {
        let query = line.split('\t').nth(1).unwrap();
        assert_eq!(app.shopper().say(query).await.ending(), "finish", "{query}");
    }
}
