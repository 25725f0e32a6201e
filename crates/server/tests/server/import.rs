//! Shopify's product CSV, clean and as people save it.

use aisle_catalog::{Contents, Product, import, import::Import};

use crate::support::{OUTFITTERS, assert_contains, outfitters};

const HEADER: &str = "Handle,Title,Variant Price";

fn read(text: &str) -> Import {
    import::read(text.as_bytes(), Some("USD")).unwrap()
}

fn product(handle: &str) -> Product {
    outfitters().products.into_iter().find(|product| product.handle == handle).unwrap()
}

/// The sample with each cell changed, and another delimiter.
fn resaved(delimiter: u8, change: impl Fn(usize, &str) -> String) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(OUTFITTERS.as_bytes()).into_records();
    for (number, row) in rows.enumerate() {
        writer.write_record(row.unwrap().iter().map(|cell| change(number, cell))).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn rows_with_one_handle_make_one_product() {
    let storm = product("storm");
    assert_eq!(storm.tags, ["waterproof", "hiking"]);
    assert_eq!(storm.description.lines().next(), Some("Taped seams keep out a whole day of rain."));
    assert_eq!(storm.media.len(), 2);
    let variants: Vec<_> = storm.variants.iter().map(|variant| (&*variant.title, variant.price.amount)).collect();
    assert_eq!(variants, [("Red / S", 12_000), ("Red / M", 12_000), ("Navy / S", 15_000), ("Navy / M", 15_000)]);
    assert_eq!(storm.variants[3].media[0].url, "https://photos.example/storm-navy.jpg");
    assert!(product("dash").variants[0].options.is_empty());
}

#[test]
fn stock_counts_only_where_it_is_tracked_and_enforced() {
    let availability = ["relic", "dash", "comet"].map(|handle| product(handle).variants[0].is_available());
    assert_eq!(availability, [false, true, true]);
}

#[test]
fn only_a_higher_compare_at_price_is_kept() {
    assert_eq!(product("breeze").variants[0].list_price.as_ref().unwrap().amount, 8000);
    assert_eq!(product("summit").variants[0].list_price, None);
}

#[test]
fn the_new_headers_are_read_and_drafts_are_left_out() {
    let Import { contents, skipped } = read(
        "Title,URL handle,Description,Product category,Published on online store,Status,Option1 name,Option1 value,\
         Price,Price / Canada,Compare-at price,Inventory tracker,Inventory quantity,\
         Continue selling when out of stock,Product image URL\n\
         Cap,cap,Shady,Apparel > Hats,TRUE,Active,Size,S,10.00,99.00,12.00,shopify,0,DENY,//photos.example/c\n\
         ,cap,,,,,,M,11.00,99.00,,shopify,0,CONTINUE,\n\
         Plan,plan,,,TRUE,draft,,,1.00,,,,,,",
    );
    let [cap] = &contents.products[..] else { panic!("{contents:?}") };
    let variants: Vec<_> = cap.variants.iter().map(|variant| (variant.price.amount, variant.is_available())).collect();
    assert_eq!(variants, [(1000, false), (1100, true)]);
    assert_eq!((&*cap.description, &*cap.product_type, cap.media.len()), ("Shady", "Hats", 1));
    assert!(skipped[0].is_unpublished());
}

#[test]
fn a_file_as_people_save_it_gives_the_same_catalog() {
    let is_price = |cell: &str| cell.contains('.') && cell.parse::<f64>().is_ok();
    let files = [
        format!("\u{feff}{OUTFITTERS}"),
        OUTFITTERS.replace('\n', "\r\n"),
        format!("Products, spring\n\n,,,\n{}\n,,,,\n", OUTFITTERS.replace("\nbreeze", "\n\n,,,\nbreeze")),
        resaved(b'\t', |row, cell| if row == 0 { format!(" {} ", cell.to_uppercase()) } else { cell.to_owned() }),
        resaved(b';', |_, cell| if is_price(cell) { cell.replace('.', ",") } else { cell.replace("true", "WAHR") }),
    ];
    for file in files {
        assert_eq!(read(&file).contents, outfitters(), "{file}");
    }
}

#[test]
fn ids_survive_new_prices_and_a_new_order() {
    let ids = |contents: Contents| {
        let variants = contents.products.into_iter().flat_map(|product| product.variants);
        let mut ids: Vec<_> = variants.map(|variant| (variant.title, variant.id)).collect();
        ids.sort();
        ids
    };
    let header = "Handle,Title,Option1 Name,Option1 Value,Variant Price";
    let before = read(&format!("{header}\ncap,Cap,Size,S,1\ncap,,,M,2\nmug,Mug,,,3"));
    let after = read(&format!("{header}\ncap,,,M,7\nmug,Mug,,,8\ncap,Cap,Size,S,9"));
    assert_eq!(ids(before.contents), ids(after.contents));
}

#[test]
fn a_bad_row_is_reported_by_its_line_and_costs_only_itself() {
    let rows = "a,\"Two\r\nlines\",1\r\n\r\nb,B,free\r\n,C,1\r\nd,,1\r\na,,2\r\ne,E,1,50\r\nf,F,";
    let Import { contents, skipped } = read(&format!("{HEADER}\r\n{rows}"));
    assert_eq!(contents.variant_count(), 1);
    let expected =
        [(5, "\"free\""), (6, "no handle"), (7, "no title"), (8, "already has"), (9, "4 cells"), (10, "no price")];
    assert_eq!(skipped.len(), expected.len());
    for (skipped, (line, why)) in skipped.iter().zip(expected) {
        assert_eq!(skipped.place, import::Place::Line(line));
        assert_contains(&skipped.why, why);
    }
}

#[test]
fn what_is_no_catalog_gets_a_message_that_names_the_cause() {
    let check =
        |file: &[u8], cause| assert_contains(&import::read(file, Some("USD")).err().unwrap().to_string(), cause);
    check(b" \n", "empty");
    check(b"{\"products\": []}", "JSON");
    check(b"<?xml version=\"1.0\"?>", "XML");
    check(b"Handle,Title\ncaf\xe9,x", "line 2 is not UTF-8");
    check(b"Handle,Title,Body (HTML),Option1 Value\na,A,,", "no column \"Variant Price\" or \"Price\"");
    check(b"Handle,Title\na,A", "which column has the price");
    check(b"Handle,Title,Price,Variant Price\na,A,1,2", "two columns");
    check(HEADER.as_bytes(), "no products");
    check(format!("{HEADER}\na,A,€5").as_bytes(), "line 2, the price \"€5\" is not an amount in USD");
    check(format!("{HEADER}\na,A,\"1,200\"").as_bytes(), "thousands or decimals");
    check(format!("{HEADER}\na,A,1\nb,\"B,2\nc,C,3").as_bytes(), "line 3 never closes");
    check(format!("{HEADER},Tags\na,A,1,x\nb,B,2,\"y\nc,C,3,z\n").as_bytes(), "line 3 never closes");
    check(format!("{HEADER},Status\na,A,199.00,active\nb,B,19").as_bytes(), "middle of the row on line 3");
}

#[test]
fn a_whole_file_is_not_taken_for_one_cut_short() {
    for rows in ["a,A,1\nb,B,2", "a,A,1,x\nb,B,2\n", "a,A,1\nb,26\" wheel,2"] {
        assert_eq!(read(&format!("{HEADER},Tags\n{rows}")).contents.products.len(), 2, "{rows}");
    }
}

#[test]
fn the_dot_of_an_abbreviated_sign_is_no_decimal_mark() {
    for (currency, price, amount) in [
        ("DKK", "kr.99", Some(9900)),
        ("DKK", "kr. 1.299,50", Some(129_950)),
        ("DKK", "99 kr.", Some(9900)),
        ("PEN", "S/.25", Some(2500)),
        ("USD", "$.99", Some(99)),
        ("ZAR", "R.99", None),
        ("USD", "USD.99", None),
    ] {
        let import = import::read(format!("{HEADER}\na,A,\"{price}\"").as_bytes(), Some(currency)).ok();
        assert_eq!(import.map(|import| import.contents.products[0].variants[0].price.amount), amount, "{price}");
    }
}

#[test]
fn the_currency_is_never_guessed() {
    let error = |currency| import::read(OUTFITTERS.as_bytes(), currency).err().unwrap().to_string();
    assert_contains(&error(None), "--currency");
    assert_contains(&error(Some("USB")), "ISO 4217");
}

#[test]
fn one_very_wide_row_does_not_widen_the_others() {
    let rows: String = (0..5_000).map(|number| format!("\nmug{number},Mug,9")).collect();
    let Import { contents, skipped } = read(&format!("{HEADER}\ncap,Cap,5{}{rows}", ",".repeat(1_000_000)));
    assert_eq!((contents.products.len(), skipped.len()), (5_000, 1));
}

#[test]
fn a_stray_comma_is_reported_even_where_it_pushes_out_only_an_empty_cell() {
    let file = |rows: &str| format!("{HEADER},Variant Compare At Price\n{rows}");
    for (rows, bad_lines) in [
        ("tv,TV,1,299.00,\nmug,Mug,9.00,", &[2][..]),
        ("tv,TV, 55,299.00,\nmug,Mug,9.00,", &[2]),
        ("tv,TV,1,299.00,\npc,PC,12,50,\nmug,Mug,9.00,", &[2, 3]),
        ("tv,TV,1,299.00,,\nmug,Mug,9.00,,", &[2]),
    ] {
        let Import { contents, skipped } = read(&file(rows));
        assert_eq!(Vec::from_iter(contents.products.iter().map(|product| &product.id)), ["mug"], "{rows}");
        let places = Vec::from_iter(skipped.iter().map(|row| row.place));
        assert_eq!(places, Vec::from_iter(bad_lines.iter().copied().map(import::Place::Line)), "{rows}");
    }
    let alone = import::read(file("tv,TV,1,299.00,").as_bytes(), Some("USD"));
    assert_contains(&alone.err().unwrap().to_string(), "line 2, the row has 5 cells, and the header 4");
}

#[test]
fn a_delimiter_at_the_end_of_every_row_changes_nothing() {
    let header = format!("{HEADER},Variant Compare At Price");
    let clean = read(&format!("{header}\ntv,TV,199,249\nmug,Mug,9,")).contents;
    for end in ["", ","] {
        let Import { contents, skipped } = read(&format!("{header}{end}\ntv,TV,199,249,\nmug,Mug,9,,"));
        assert_eq!((&contents, skipped), (&clean, vec![]));
    }
}
