//! The catalog's four operations: search, look-up, fields and values.

use aisle_catalog::{Catalog, Field, Search};
use serde_json::{Value, from_value, json};

use crate::support::outfitters;

fn catalog() -> Catalog {
    Catalog::new(outfitters()).unwrap()
}

/// Expects "handle variant title" for each hit, or only the handle.
#[track_caller]
fn check(search: Value, expected: &[&str]) {
    let catalog = catalog();
    let mut found: Vec<_> = catalog.search(&from_value(search.clone()).unwrap()).unwrap().hits;
    if search.get("sort").is_none() {
        found.sort_by_key(|hit| &hit.product.id);
    }
    let found: Vec<_> = found.iter().map(|hit| format!("{} {}", hit.product.id, hit.variant.title)).collect();
    let agree = found.len() == expected.len() && found.iter().zip(expected).all(|(hit, start)| hit.starts_with(start));
    assert!(agree, "{search} found {found:?}");
}

#[test]
fn accents_and_word_endings_do_not_matter() {
    check(json!({ "query": "CAFE creme" }), &["mug"]);
    check(json!({ "query": "wrenches" }), &["wrench"]);
}

#[test]
fn a_typo_is_mended_and_reported() {
    let catalog = catalog();
    let found = catalog.search(&Search::of("waterprof jakcet")).unwrap();
    let read_as: Vec<_> = found.corrections.iter().map(|correction| &correction.read_as).collect();
    assert_eq!((found.hits.len(), read_as.len(), &**read_as[0]), (2, 2, "waterproof"));
    check(json!({ "query": "packet" }), &[]);
}

#[test]
fn the_thing_itself_is_found_and_not_its_accessories() {
    check(json!({ "query": "fixed gear bike" }), &["comet", "dash"]);
    check(json!({ "query": "wrench for a bike" }), &["wrench"]);
    check(json!({ "query": "bike", "max_price": 5000 }), &[]);
}

#[test]
fn a_word_in_the_title_outranks_one_in_the_description() {
    let catalog = catalog();
    let found = catalog.search(&Search::of("storm jacket")).unwrap();
    assert_eq!(found.hits.iter().map(|hit| &hit.product.id).collect::<Vec<_>>(), ["storm", "summit"]);
}

#[test]
fn a_partial_or_passing_match_says_that_it_is_one() {
    let catalog = catalog();
    assert_eq!(catalog.search(&Search::of("velvet jacket")).unwrap().missing, ["velvet"]);
    assert!(catalog.search(&Search::of("gloves")).unwrap().only_mentioned);
}

#[test]
fn one_variant_must_pass_every_filter() {
    let navy = json!({ "name": "colour", "any_of": ["navy"] });
    let small = json!({ "name": "Size", "any_of": ["s"] });
    check(json!({ "options": [navy], "in_stock": true }), &["storm Navy / M"]);
    check(json!({ "options": [navy], "max_price": 13_000 }), &[]);
    check(json!({ "options": [navy, small] }), &["storm Navy / S"]);
    check(json!({ "options": [navy, small], "in_stock": true }), &[]);
    check(json!({ "query": "bike", "min_price": 40_000 }), &["comet 61 cm"]);
    check(json!({ "on_sale": true, "product_types": ["jackets"] }), &["breeze"]);
}

#[test]
fn a_colour_that_is_no_choice_is_found_in_the_tags() {
    check(json!({ "query": "bike", "options": [{ "name": "color", "any_of": ["blue"] }] }), &["dash"]);
    check(json!({ "query": "bike", "options": [{ "any_of": ["blue"], "exclude": true }] }), &["comet"]);
}

#[test]
fn results_sort_by_price() {
    check(json!({ "query": "jacket", "sort": "price_ascending" }), &["relic", "breeze", "town", "storm", "summit"]);
    check(json!({ "query": "bike", "sort": "price_descending" }), &["comet", "dash"]);
}

#[test]
fn products_and_variants_are_looked_up_by_id() {
    let catalog = catalog();
    let variant = &catalog.by_id("storm").unwrap().variants[1];
    assert_eq!(catalog.by_variant_id(&variant.id).unwrap().1, variant);
    assert!(catalog.by_id("secret").is_none());
}

#[test]
fn fields_and_their_values_are_listed_with_spellings_merged() {
    let catalog = catalog();
    let options = ["colour", "size"].map(|name| Field::Option(name.to_owned()));
    let fields: Vec<_> = catalog.fields().cloned().collect();
    assert_eq!(fields, [&[Field::ProductType, Field::Vendor, Field::Tag], &options[..]].concat());
    assert_eq!(json!(catalog.values(&options[1])[0]), json!({ "value": "M", "products": 3 }));
    assert_eq!(catalog.values(&options[0]).len(), 5);
}

#[test]
fn a_notice_on_every_product_is_neither_searched_nor_pitched() {
    let mut contents = outfitters();
    for product in &mut contents.products {
        product.description.insert_str(0, "Free returns on everything\n");
    }
    let catalog = Catalog::new(contents).unwrap();
    assert!(catalog.search(&Search::of("returns")).unwrap().hits.is_empty());
    assert_eq!(catalog.own_description(catalog.by_id("town").unwrap()).count(), 0);
}

#[test]
fn a_part_number_keeps_its_last_letter() {
    let mut contents = outfitters();
    contents.products[0].title = "Machine EA8108S".to_owned();
    contents.products[1].title = "Machine EA8108E".to_owned();
    let catalog = Catalog::new(contents).unwrap();
    for (query, id) in [("ea8108s", "storm"), ("EA8108E machines", "breeze")] {
        let hits = catalog.search(&Search::of(query)).unwrap().hits;
        assert_eq!(Vec::from_iter(hits.iter().map(|hit| &hit.product.id)), [id]);
    }
}
