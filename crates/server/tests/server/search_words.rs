//! Search by words: languages, numbers, codes, exclusions, and the merchant's say.

use aisle_catalog::{Catalog, Search, Sort, import};
use serde_json::json;

use crate::support::{TestApp, call};

/// Each row is a title, then as many as it needs of: type, description, size, SKU. Rows of one title are variants.
fn shop(rows: &[&str]) -> Catalog {
    let mut csv = "Handle,Title,Type,Body (HTML),Option1 Value,Variant SKU,Option1 Name,Variant Price\n".to_owned();
    for row in rows {
        let mut cells: Vec<_> = row.split('|').collect();
        cells.resize(5, "");
        csv += &format!("\"{}\",\"{}\",Size,10.00\n", cells[0], cells.join("\",\""));
    }
    Catalog::new(import::read(csv.as_bytes(), Some("USD")).unwrap().contents).unwrap()
}

/// Expects each hit's title, with " / " and its size if it has one, and "~" before a near miss.
#[track_caller]
fn check(catalog: &Catalog, query: &str, expected: &[&str]) {
    let found = catalog.search(&Search::of(query)).unwrap();
    let names = found.hits.iter().enumerate().map(|(at, hit)| {
        let size = hit.variant.options.first().map(|option| format!(" / {}", option.label)).unwrap_or_default();
        format!("{}{}{size}", if at < found.matches { "" } else { "~" }, hit.product.title)
    });
    assert_eq!(Vec::from_iter(names), expected, "{query}");
}

#[test]
fn a_code_is_found_whole_or_in_part_and_selects_its_variant() {
    let parts =
        shop(&["Brake Disc|Discs||280 mm|BD.7731-A", "Brake Disc|||300 mm|BD.7731-B", "Plug|Plugs|||QX-PL908-Z"]);
    check(&parts, "bd7731b", &["Brake Disc / 300 mm"]);
    check(&parts, "BD 7731 A", &["Brake Disc / 280 mm"]);
    check(&parts, "do you have qx-pl908?", &["Plug"]);
    check(&parts, "QX-PL909", &[]);
}

#[test]
fn compounds_are_joined_and_split() {
    let goods =
        shop(&["Bird Seed|Feed", "Steel Wheelbarrow|Tools", "Vega 7 Tablet|Tablets", "Waxed Raincoat|Wear|For rain."]);
    check(&goods, "birdseed", &["Bird Seed"]);
    check(&goods, "wheel barrow", &["Steel Wheelbarrow"]);
    check(&goods, "vega7", &["Vega 7 Tablet"]);
    check(&goods, "coat", &["Waxed Raincoat"]);
}

#[test]
fn a_measure_is_found_in_any_spelling_and_rules_out_the_others() {
    let goods =
        shop(&["Cable 2.5 m|Cables", "Cable 5.2 m|Cables", "Cable 25 m|Cables", "Mat 90x40|Mats", "Mat 40 x 70|Mats"]);
    for query in ["cable 2.5m", "cable 2,5 metres", "250 cm cable"] {
        check(&goods, query, &["Cable 2.5 m"]);
    }
    check(&goods, "mat 90 × 40", &["Mat 90x40"]);
}

#[test]
fn a_named_size_selects_its_variant() {
    let sizes =
        ["Clog|Shoes||8", "Clog|||8.5", "Cords|Trousers||34x30", "Cords|||30x34", "Vest|Tops||X-Large", "Vest|||Large"];
    let goods = shop(&sizes);
    check(&goods, "shoes size 8.5", &["Clog / 8.5"]);
    check(&goods, "cords 30 x 34", &["Cords / 30x34"]);
    check(&goods, "large vest", &["Vest / Large"]);
}

#[test]
fn what_is_denied_is_left_out() {
    let goods = shop(&["Wool Hat|Hats", "Linen Hat|Hats", "Cap|Caps||Mustard", "Cap|||Navy", "Beret|Caps||Yellow"]);
    for query in ["hat with no wool", "non-wool hat", "hat without wool", "wool-free hat", "hat that isn't wool"] {
        check(&goods, query, &["Linen Hat"]);
    }
    check(&goods, "a cap that is not yellow", &["Cap / Navy"]);
}

#[test]
fn an_allergen_is_absent_only_where_the_listing_says_so() {
    let bars = shop(&[
        "Date Bar|Bars|Free from nuts.",
        "Oat Bar|Bars",
        "Fig Bar|Bars|Not nut-free.",
        "Seed Bar|Bars|A nut-free recipe. May contain nuts.",
        "Tea|Drinks",
    ]);
    check(&bars, "bar without nuts", &["Date Bar"]);
    check(&bars, "nut free bars", &["Date Bar"]);
    check(&bars, "glutenfree bar", &[]);
}

#[test]
fn scripts_without_spaces_are_searched_by_their_parts() {
    let goods = shop(&["手工陶瓷花瓶", "レディース防寒ブーツ", "블루투스스피커 거치대", "กระเป๋าหนังสีดำ"]);
    check(&goods, "我想买花瓶", &["手工陶瓷花瓶"]);
    check(&goods, "ﾌﾞｰﾂ", &["レディース防寒ブーツ"]);
    check(&goods, "스피커", &["블루투스스피커 거치대"]);
    check(&goods, "กระเป๋า", &["กระเป๋าหนังสีดำ"]);
}

#[test]
fn words_are_stemmed_in_the_catalogs_language() {
    let german = shop(&[
        "Winterjacke|Kleidung|Diese Jacke hält auch an sehr kalten Tagen warm und lässt sich leicht waschen.",
        "Buch über Gärten|Medien|Ein schönes Geschenk für alle, die gerne draußen arbeiten und Pflanzen lieben.",
    ]);
    check(&german, "Bücher", &["Buch über Gärten"]);
    check(&german, "jacken", &["Winterjacke"]);
    check(&shop(&["Bread Loaf|Food", "L'Écume Soap|Care"]), "loaves", &["Bread Loaf"]);
    check(&shop(&["Bread Loaf|Food", "L'Écume Soap|Care"]), "ecume", &["L'Écume Soap"]);
}

#[test]
fn a_real_word_is_not_mended_into_a_name() {
    let goods = shop(&["Galcon Timer|Timers", "Garden Bucket|Buckets", "Hammock Stand|Stands"]);
    assert!(goods.search(&Search::of("gallon bucket")).unwrap().corrections.is_empty());
    assert!(goods.search(&Search::of("galcom bucket")).unwrap().corrections.is_empty());
    check(&goods, "galcom timer", &["Galcon Timer"]);
}

#[test]
fn without_product_types_near_misses_follow_the_matches() {
    check(&shop(&["Oak Stool", "Oak Bar Stool", "Copper Pan"]), "oak bar stool", &["Oak Bar Stool", "~Oak Stool"]);
}

#[test]
fn ratings_are_imported_and_order_the_results() {
    let csv = "Handle,Title,Variant Price,Rating (product.metafields.reviews.rating),\
        Count (product.metafields.reviews.rating_count),Fabric (product.metafields.shopify.fabric)\n\
        a,Few Scarf,5,5.0,1,\nb,Many Scarf,5,4.8,90,cashmere\nc,New Scarf,5,,,\n";
    let scarves = Catalog::new(import::read(csv.as_bytes(), Some("USD")).unwrap().contents).unwrap();
    check(&scarves, "top rated scarves", &["Many Scarf", "Few Scarf", "New Scarf"]);
    check(&scarves, "cashmere", &["Many Scarf"]);
    assert!(scarves.search(&Search { sort: Sort::BestSelling, ..Search::default() }).unwrap().is_unsorted);
}

#[test]
fn each_source_gives_its_codes_and_dates() {
    let read = |text: &str| Catalog::new(import::read(text.as_bytes(), Some("USD")).unwrap().contents).unwrap();
    let feed = read("id\ttitle\tprice\tgtin\tmpn\nk1\tKite\t9 USD\t0012345678905\tMK-4410\nk2\tYo-yo\t3 USD\t\t\n");
    check(&feed, "012345678905", &["Kite"]);
    check(&feed, "mk4410", &["Kite"]);

    let woo = read(
        "ID,Type,SKU,Name,Regular price,Attribute 1 name,Attribute 1 value(s)\n1,simple,WX-77,Easel,9,Wood,Beech\n",
    );
    check(&woo, "wx77", &["Easel"]);
    assert_eq!(woo.products()[0].details.attributes, ["Wood: Beech"]);

    let product = |id, title, year| {
        let variants = [json!({ "id": id, "price": "5.00", "sku": format!("SK-{year}") })];
        json!({ "id": id, "title": title, "handle": title, "created_at": format!("{year}-03-01T09:00:00-05:00"), "variants": variants })
    };
    let shopify = read(&json!({ "products": [product(1, "Jug", 2024), product(2, "Urn", 2026)] }).to_string());
    check(&shopify, "what's new?", &["Urn", "Jug"]);
    check(&shopify, "sk-2024", &["Jug"]);
}

#[tokio::test]
async fn the_merchant_adds_synonyms_promotes_hides_and_sees_why() {
    let app = TestApp::new().await;
    let owner = app.owner().await;
    let site = |path: &str| format!("/api/sites/default/{path}");
    owner.put(&site("settings/search-synonyms"), json!({ "groups": ["cagoule"] })).await.refused(400, "two or more");
    owner.put(&site("settings/search-synonyms"), json!({ "groups": ["cagoule, jacket"] })).await.ok();
    owner
        .put(&site("settings/search-placements"), json!({ "promoted": ["town", "mug"], "hidden": ["storm"] }))
        .await
        .ok();

    let found = call(&app.toolbox(Vec::new()).await, "search_products", json!({ "query": "cagoules" })).await.unwrap();
    assert_eq!((&found["total"], &found["products"][0]["product_id"]), (&json!(3), &json!("town")));

    let listed = owner.get(&site("catalog/products?query=waterproof+jack")).await.ok()["products"].take();
    let words = json!([{ "word": "waterproof", "found_in": ["tags"] }, { "word": "jack", "found_in": ["title", "product_type"] }]);
    assert_eq!(
        listed[0]["reason"],
        json!({ "fit": "match", "placement": "usual", "words": words, "similarity": null })
    );
    assert_eq!(listed.as_array().unwrap().last().unwrap()["reason"]["placement"], "hidden");
}

#[test]
fn no_query_makes_search_fail() {
    let goods = shop(&["Café Mug 1,5 l|Mugs|Not gluten-free.|S|A-1", "防水ジャケット|Coats", "Ёлка 2x3|Trees"]);
    let pieces: Vec<_> = "no|not|free|or|and|-|'|’|x|1|,5|.|\"|%| | | |é|İ|ß|ジャ|なし|的|ไม่มี|ё|mug|for|a-1|\u{301}|🚲"
        .split('|')
        .collect();
    let mut seed = 7_usize;
    let mut next = || {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
        seed >> 8
    };
    for round in 0..3000 {
        let length = next() % if round % 50 == 0 { 400 } else { 9 };
        let query: String = (0..length).map(|_| pieces[next() % pieces.len()]).collect();
        let found = goods.explain_search(&Search::of(&query), 0, 2);
        assert!(found.matches <= found.total && found.hits.len() == found.total.min(2), "{query}");
    }
}
