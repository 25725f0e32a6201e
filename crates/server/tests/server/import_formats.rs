//! WooCommerce's, Adobe Commerce's and Google's files, and Shopify's JSON.

use std::io::Write;

use aisle_catalog::{
    CartIds, Product, import,
    import::{Import, Place},
};
use serde_json::{Value, json};

use crate::support::{assert_contains, shared_file};

fn read(text: impl ToString) -> Import {
    import::read(text.to_string().as_bytes(), Some("USD")).unwrap()
}

fn error(text: impl ToString) -> String {
    format!("{:#}", import::read(text.to_string().as_bytes(), Some("USD")).err().unwrap())
}

fn prices(product: &Product) -> Vec<(&str, i64, Option<i64>)> {
    product
        .variants
        .iter()
        .map(|of| (&*of.title, of.price.amount, of.list_price.as_ref().map(|list| list.amount)))
        .collect()
}

fn feed(items: &[&str]) -> String {
    let items: String = items.iter().map(|item| format!("\n<item>{item}</item>")).collect();
    format!("<rss xmlns:g=\"http://base.google.com/ns/1.0\"><channel><title>Shop</title>{items}\n</channel></rss>")
}

pub fn woo(id: u32, price: &str) -> Value {
    let prices = json!({ "price": price, "regular_price": "30", "currency_code": "USD", "currency_minor_unit": 0 });
    json!({ "id": id, "name": "Tea &amp; cup\0", "permalink": format!("https://shop.example/p/{id}"), "prices": prices })
}

pub fn woo_variable(id: u32) -> Value {
    let mut product = woo(id, "20");
    let variation = |id, size| json!({ "id": id, "attributes": [{ "name": "Size", "value": size }] });
    product["variations"] = json!([variation(id + 1000, "s"), variation(id + 2000, "l")]);
    product["attributes"] =
        json!([{ "name": "Size", "has_variations": true, "terms": [{ "name": "Small", "slug": "s" }] }]);
    product
}

pub fn adobe(kind: &str, sku: &str, price: f64) -> Value {
    let prices = json!({ "minimum_price": { "final_price": { "value": price, "currency": "USD" } } });
    json!({ "__typename": kind, "sku": sku, "name": sku, "url_key": sku, "url_suffix": ".html", "price_range": prices })
}

#[test]
fn real_files_give_their_known_counts() {
    for (name, currency, counts) in [
        ("shopify-products.json", Some("INR"), (2, 6)),
        ("shopify-products-arabic.json", Some("EGP"), (4, 9)),
        // One product's six variations differ in price, and the file does not say how.
        ("woocommerce-store-api.json", None, (18, 103)),
        // Three variations are for any of three sizes.
        ("woocommerce.csv", Some("USD"), (14, 29)),
        ("adobe-graphql.json", Some("SAR"), (5, 8)),
        ("adobe-graphql-shapes.json", Some("SAR"), (4, 10)),
        ("google-feed.xml", None, (73, 317)),
        ("google-feed.tsv", None, (3, 3)),
    ] {
        let Some(path) = shared_file(&format!("catalogs/{name}")) else { return };
        let report = import::read_file(&path, currency).unwrap().report();
        assert_eq!((report.products, report.variants), counts, "{name}");
    }
    let malformed = import::read_file(&shared_file("catalogs/google-feed-bare-ampersand.xml").unwrap(), None);
    assert_contains(&format!("{:#}", malformed.err().unwrap()), "line 321 has a bare \"&\"");
}

#[test]
fn a_feeds_item_group_is_one_product_and_shipping_is_not_its_price() {
    let item = |id, size, stock| {
        format!(
            "<g:shipping><g:price>4.99 USD</g:price></g:shipping><g:id>{id}</g:id><title>Tee &amp; cap - {size}</title>\
             <g:item_group_id>tee</g:item_group_id><g:size><![CDATA[{size}]]></g:size><g:price>20.00 USD</g:price>\
             <g:availability>{stock}</g:availability><link>javascript:alert(1)</link>"
        )
    };
    let Import { contents, skipped } =
        read(feed(&[&item(1, "S", "in stock"), &item(2, "M", "out_of_stock"), &item(3, "L", "soon")]));
    let [tee] = &contents.products[..] else { panic!() };
    assert_eq!((&*tee.title, &*tee.url, contents.ids), ("Tee & cap", "", CartIds::Custom));
    assert_eq!(prices(tee), [("S", 2000, None), ("M", 2000, None)]);
    assert_eq!((tee.in_stock().count(), skipped[0].place), (1, Place::Line(4)));
}

#[test]
fn a_sale_price_holds_only_between_its_dates() {
    let rows = "id\ttitle\tprice\tsale price\tsale_price_effective_date\n\
                a\tA\t20 USD\t15 USD\t2100-01-01T00:00-0100/2100-01-01\nb\tB\t20 USD\t0.00 USD\t";
    let mut contents = read(rows).contents;
    let (start, end) = (4_102_448_400_000, 4_102_531_200_000);
    for (time, price, next) in [
        (start - 1, ("A", 2000, None), Some(start)),
        (start, ("A", 1500, Some(2000)), Some(end)),
        (end, ("A", 2000, None), None),
    ] {
        assert_eq!((contents.price_at(time, &utc()), prices(&contents.products[0])[0]), (next, price));
    }
    assert_eq!(prices(&contents.products[1]), [("B", 2000, None)]);
}

#[test]
fn a_feed_may_be_gzipped_or_in_another_encoding() {
    let text = feed(&["<g:id>1</g:id><title>Café</title><g:price>2,50 USD</g:price>"]);
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    let latin = format!("<?xml version='1.0' encoding='ISO-8859-1'?>{text}").chars().map(|c| c as u8).collect();
    let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [packer.finish().unwrap(), latin, wide] {
        assert_eq!(prices(&import::read(&bytes, None).unwrap().contents.products[0]), [("Café", 250, None)]);
    }
}

#[test]
fn a_broken_feed_or_a_second_currency_is_refused_by_its_line() {
    let (dollars, euros) =
        ("<id>1</id><title>A</title><price>2 USD</price>", "<id>2</id><title>B</title><price>2 EUR</price>");
    assert_contains(&error(feed(&[dollars, "<title>A & B; C</title>"])), "line 3 has a bare \"&\"");
    assert_contains(&error(feed(&[dollars]).replace("</channel></rss>", "")), "cut short");
    assert_contains(&error(feed(&[dollars, euros])), "at line 3 in EUR");
    assert_contains(&error(feed(&[euros])), "prices are in EUR, not USD");
}

#[test]
fn a_woocommerce_export_joins_variations_and_keeps_from_the_cart_what_it_cannot_take() {
    let Import { contents, skipped } = read(
        "ID,Type,SKU,Name,Published,Visibility in catalog,In stock?,Sale price,Date sale price ends,Regular price,\
         Parent,Grouped products,Attribute 1 name,Attribute 1 value(s)\n\
         2.0,variation,,Tee - S,1,visible,0,15,2001-01-01 9:00:00,20,id:1,,Size,S\n\
         1,variable,tee,Tee,1,visible,1,,,,,,Size,\"S, M\"\n\
         3,variation,,Tee - M,1,visible,backorder,15,,20,tee,,Size,M\n\
         4,simple,mug,Mug,1,hidden,1,,,9,,,,\n5,grouped,,Set,1,visible,1,,,,,mug,,\n\
         6,variable,cap,Cap,1,visible,1,,,,,,Size,S\n7,variation,,Cap,1,visible,1,,,5,cap,,Size,\n\
         8,simple,,Draft,'-1,visible,1,,,9,,,,\n9,variation,,Lost,1,visible,1,,,9,gone,,,",
    );
    assert_eq!((contents.ids, &*contents.products[0].variants[0].id), (CartIds::WooCommerce, "2"));
    assert_eq!(prices(&contents.products[0]), [("S", 2000, None), ("M", 1500, Some(2000))]);
    assert_eq!(
        contents.products.iter().map(|product| product.can_add_to_cart).collect::<Vec<_>>(),
        [true, false, true]
    );
    assert_eq!(skipped.iter().map(|row| row.place).collect::<Vec<_>>(), [5, 9, 10].map(Place::Line));
}

#[test]
fn an_any_attribute_gives_a_variant_for_each_term_with_its_own_id_and_link() {
    let export = "ID,Type,Name,Regular price,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 1 global,\
                  Attribute 1 default,Attribute 2 name,Attribute 2 value(s),Attribute 2 default\n\
                  1,variable,Tee,,,Size,\"S, Extra Large\",1,Extra Large,Trim,\"Red, A & B\",A & B\n\
                  2,variation,Tee,20,id:1,Size,,1,,Trim,Red,\n3,variation,Tee,25,id:1,Size,,1,,Trim,,";
    let mut saved = woo(1, "20");
    let variation =
        |id, trim| json!({ "id": id, "attributes": [{ "name": "Size" }, { "name": "Trim", "value": trim }] });
    saved["variations"] = json!([variation(2, Some("Red")), variation(3, None)]);
    let term = |name, slug, is_default| json!({ "name": name, "slug": slug, "default": is_default });
    saved["attributes"] = json!([
        { "name": "Size", "taxonomy": "pa_size", "terms": [term("S", "s", false), term("Extra Large", "extra-large", true)] },
        { "name": "Trim", "terms": [term("Red", "Red", false), term("A &amp; B", "A & B", true)] },
    ]);
    for file in [export.to_owned(), json!([saved]).to_string()] {
        let mut product = read(file).contents.products.remove(0);
        let ids: Vec<_> = product.variants.iter().map(|variant| variant.id.as_str()).collect();
        assert_eq!(ids, ["2?Size=S", "2?Size=Extra+Large", "3?Size=S&Trim=A+%26+B", "3?Size=Extra+Large&Trim=A+%26+B"]);
        assert_eq!((product.can_add_to_cart, &*product.default_variant().title), (true, "Extra Large / A & B"));
        product.url = "https://shop.example/?p=1".to_owned();
        let link = product.for_card("").variants.remove(3).url.unwrap();
        assert_eq!(link, "https://shop.example/?p=1&attribute_pa_size=extra-large&attribute_trim=A+%26+B");
    }
}

#[test]
fn any_attributes_with_too_many_combinations_leave_the_product_to_its_own_page() {
    let terms = (0..40).map(|term| term.to_string()).collect::<Vec<_>>().join(",");
    let Import { contents, .. } = read(format!(
        "ID,Type,Name,Regular price,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)\n\
         1,variable,Blind,,,Width,\"{terms}\",Drop,\"{terms}\"\n2,variation,Blind,20,id:1,Width,,Drop,"
    ));
    assert_eq!((contents.products[0].variants.len(), contents.products[0].can_add_to_cart), (1, false));
}

#[test]
fn a_shopify_variant_links_to_itself() {
    let variants = [11, 12].map(|id| json!({ "id": id, "price": "9" }));
    let mut mug =
        read(json!([{ "id": 1, "title": "Mug", "handle": "mug", "variants": variants }])).contents.products.remove(0);
    mug.url = "https://shop.example/products/mug".to_owned();
    assert_eq!(mug.for_card("").variants[1].url.as_deref(), Some("https://shop.example/products/mug?variant=12"));
}

#[test]
fn a_saved_store_api_reply_gives_no_variation_a_price_that_may_not_be_its_own() {
    let mut ranged = woo_variable(2);
    ranged["prices"]["price_range"] = json!({ "min_amount": "20", "max_amount": "25" });
    let Import { contents, skipped } = read(json!([woo_variable(1), ranged]));
    assert_eq!(prices(&contents.products[0]), [("Small", 2000, None), ("l", 2000, None)]);
    assert_eq!((contents.products[1].variants.len(), contents.products[1].can_add_to_cart), (1, false));
    assert_eq!(contents.products[1].title, "Tea & cup");
    assert_contains(&skipped[0].why, "differ in price");
}

#[test]
fn a_bundle_stays_out_of_the_cart_and_a_groups_members_have_their_own_prices() {
    let mut group = adobe("GroupedProduct", "rods", 4.35);
    group["items"] = json!([{ "product": adobe("", "thin", 4.35) }, { "product": adobe("", "thick", 9.5) }]);
    let products = read(json!({ "data": { "products": { "items": [adobe("BundleProduct", "kit", 30.0), group] } } }))
        .contents
        .products;
    assert_eq!((products[0].can_add_to_cart, products[1].can_add_to_cart), (false, true));
    assert_eq!(prices(&products[1]), [("thin", 435, None), ("thick", 950, None)]);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 34).unwrap();
    assert_eq!(import::problem(&import::read_file(file.path(), None).err().unwrap()).code, "too-large");
}

#[test]
fn a_repeated_variation_does_not_make_its_sale_last_for_ever() {
    let row = "2,variation,Tee,15,2100-01-01,20,id:1";
    let Import { mut contents, skipped } = read(format!(
        "ID,Type,Name,Sale price,Date sale price ends,Regular price,Parent\n1,variable,Tee,,,,\n{row}\n{row}"
    ));
    contents.price_at(i64::MAX, &utc());
    assert_eq!((prices(&contents.products[0]), skipped[0].place), (vec![("Tee", 2000, None)], Place::Line(4)));
}

#[test]
fn what_real_woocommerce_files_hold_beyond_their_counts_is_reported() {
    let Some(saved) = shared_file("catalogs/woocommerce-store-api.json") else { return };
    let report = import::read_file(&saved, None).unwrap().report();
    assert_eq!((report.problems, report.view_only), (1, 1));
    assert_contains(&report.skipped[0].why, "the 6 variations of");
    let report = import::read_file(&shared_file("catalogs/woocommerce.csv").unwrap(), Some("USD")).unwrap().report();
    assert_eq!((report.unpublished, report.problems), (1, 0));
}

#[test]
fn a_product_or_a_variant_with_no_id_is_left_out() {
    let (mut nameless, mut variable) = (woo(1, "20"), woo_variable(2));
    (nameless["id"], variable["variations"][0]["id"]) = (Value::Null, Value::Null);
    assert_eq!(read(json!([nameless, woo(2, "20")])).skipped[0].why, "\"Tea & cup\" has no id");
    let Import { contents, skipped } = read(json!([variable]));
    assert_eq!(skipped[0].why, "a variant of \"Tea & cup\" has no id");
    assert_eq!(contents.products[0].variants[0].id, "2002");
}

#[test]
fn an_id_of_only_dashes_makes_a_handle() {
    let products = read("id,title,price\n-,Mug,9.00 USD\n--,Cap,5.00 USD").contents.products;
    assert_eq!([&products[0].handle, &products[1].handle], ["-", "--"]);
}

#[test]
fn a_name_that_every_variant_would_copy_has_a_limit() {
    let long = "x".repeat(1_001);
    let shopify =
        |id, title| json!({ "id": id, "title": title, "handle": id, "variants": [{ "id": id, "price": "9" }] });
    let mut variable = woo_variable(2);
    variable["name"] = json!(long);
    for file in [
        format!("Handle,Title,Variant Price\nmug,Mug,9\n{long},Cap,5"),
        format!("Name,Regular price\nMug,9\n{long},5"),
        json!([shopify(1, "Mug"), shopify(2, &long)]).to_string(),
        json!([woo(1, "20"), variable]).to_string(),
        json!([adobe("SimpleProduct", "mug", 9.0), adobe("SimpleProduct", &long, 5.0)]).to_string(),
    ] {
        let Import { contents, skipped } = read(file);
        assert_eq!(contents.products.len(), 1);
        assert!(skipped[0].why.ends_with("x…\" has more than 1000 characters"), "{skipped:?}");
    }
}

#[test]
fn woocommerce_attributes_are_found_beyond_any_number_of_empty_columns() {
    let gap = ",".repeat(50_000);
    let file = format!("Name,Regular price{gap}Attribute 1 name,Attribute 1 value(s)\nMug,9{gap}Colour,Blue");
    assert_eq!(read(file).contents.products[0].tags, ["Blue"]);
}

#[test]
fn nothing_in_an_adobe_product_that_is_out_of_stock_can_be_bought() {
    for (kind, parts) in [("ConfigurableProduct", "variants"), ("GroupedProduct", "items")] {
        for (stock, is_available) in [("IN_STOCK", true), ("OUT_OF_STOCK", false)] {
            let (mut parent, mut child) = (adobe(kind, "tee", 5.0), adobe("SimpleProduct", "tee-s", 5.0));
            child["stock_status"] = json!("IN_STOCK");
            (parent["stock_status"], parent[parts]) = (json!(stock), json!([{ "product": child }]));
            assert_eq!(read(json!([parent])).contents.products[0].is_available(), is_available, "{kind}");
        }
    }
}

#[test]
fn a_small_file_whose_variants_would_fill_the_memory_is_refused() {
    let long = format!("https://photos.example/{}", "x".repeat(100_000));
    let (mut member, mut group) = (woo(1, "20"), woo(2, "20"));
    (member["images"], group["grouped_products"]) = (json!([{ "src": long }]), json!(vec![1; 2000]));
    let mut unpriced = woo(3, &long);
    unpriced["variations"] = (4..2000).map(|id| json!({ "id": id })).collect();
    let groups: String = (0..2000).map(|number| format!("\ngrouped,g{number},Set,,,mug")).collect();
    let variants = vec![json!({}); 30_000];
    for file in [
        json!([member, group]).to_string(),
        json!([woo(1, "20"), unpriced]).to_string(),
        format!("Type,SKU,Name,Regular price,Images,Grouped products\nsimple,mug,Mug,9,{long},{groups}"),
        json!([{ "id": 1, "handle": "a", "title": "x".repeat(1000), "variants": variants }]).to_string(),
    ] {
        assert_contains(&error(file), "over 20 times its size");
    }
}

fn utc() -> jiff::tz::TimeZone {
    jiff::tz::TimeZone::UTC
}

#[test]
fn a_sale_with_no_zone_runs_by_the_shops_clock_and_one_with_a_zone_by_its_own() {
    let los_angeles = aisle_common::clock::time_zone("America/Los_Angeles").unwrap();
    let start_of = |from: &str| {
        let file = format!("ID,Type,Name,Sale price,Date sale price starts,Regular price\n1,simple,Tee,15,{from},20");
        let start = read(file).contents.price_at(0, &los_angeles).unwrap();
        jiff::Timestamp::from_millisecond(start).unwrap().to_string()
    };
    assert_eq!(start_of("2040-01-10 9:00:00"), "2040-01-10T17:00:00Z");
    assert_eq!(start_of("2040-07-10"), "2040-07-10T07:00:00Z");
    assert_eq!(start_of("2040-07-10T00:00+02:00"), "2040-07-09T22:00:00Z");
    let released = r#"{"variant_id":"1","regular":20,"reduced":15,"from":1000,"until":null}"#;
    let released: aisle_catalog::Sale = serde_json::from_str(released).unwrap();
    assert_eq!(released.from.unwrap().in_zone(&los_angeles), 1000);
}

#[test]
fn a_flood_of_tiny_rows_is_refused_in_every_format_and_packed() {
    let floods = [
        format!("id\ttitle\tprice\n{}", "1\ta\t1\n".repeat(150_000)),
        format!("<rss>{}</rss>", "<item/>".repeat(150_000)),
        format!("[{}{{}}]", "{},".repeat(150_000)),
    ];
    floods.into_iter().for_each(|flood| assert_contains(&error(flood), "too short to be products"));
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&[b','; 1 << 20]).unwrap();
    let refusal = import::read(&packer.finish().unwrap().repeat(500), None).err().unwrap();
    assert_contains(&refusal.to_string(), "100 times its size");
}
