//! The column mapper: a merchant's own table, other platforms' exports, tax and stray commas.

use std::io::Write;

use aisle_api::catalog::Format;
use aisle_catalog::{
    Product, import,
    import::{FileReader, Import, Place},
    links,
};
use serde_json::{Value, json};

use crate::{
    live_catalogs::settled,
    support::{Database, TestApp, assert_contains, options, shared_file},
};

fn try_read(file: impl AsRef<[u8]>, choices: Value) -> Result<Import, String> {
    let mut reader = FileReader::in_currency(Some("EUR"));
    reader.given = serde_json::from_value::<aisle_api::catalog_files::FileChoices>(choices).unwrap().or(&reader.given);
    reader.shop_url = "https://shop.example".to_owned();
    reader.read(file.as_ref()).map(|read| read.import).map_err(|error| format!("{error:#}"))
}

fn read(file: impl AsRef<[u8]>) -> Import {
    try_read(file, json!({})).unwrap()
}

/// Each variant as "Product / variant price (former price) sold out".
fn offers(import: &Import) -> Vec<String> {
    let of_product = |product: &Product| {
        Vec::from_iter(product.variants.iter().map(|variant| {
            let name = if variant.title == product.title { String::new() } else { format!(" / {}", variant.title) };
            let former = variant.list_price.as_ref().map(|list| format!(" ({})", list.amount)).unwrap_or_default();
            let stock = if variant.is_available() { "" } else { " sold out" };
            format!("{}{name} {}{former}{stock}", product.title, variant.price.amount)
        }))
    };
    import.contents.products.iter().flat_map(of_product).collect()
}

fn bad_lines(import: &Import) -> Vec<Place> {
    import.skipped.iter().filter(|row| !row.is_unpublished()).map(|row| row.place).collect()
}

#[test]
fn the_files_that_merchants_reported_give_their_right_answers() {
    for (name, choices, expected) in [
        ("woo-variation-comma.csv", json!({}), &["Cable / 1,5 m 450", "Cable / 1,8 m 550"][..]),
        ("woo-backslash-quote.csv", json!({}), &["Pizza Stone 2000", "Pizza Peel 1500"]),
        ("woo-french.csv", json!({}), &["Tasse bleue 1250"]),
        ("woo-german.csv", json!({}), &["Blaue Tasse 1250"]),
        ("woo-spanish.csv", json!({}), &["Taza azul 1250"]),
        ("woo-turkish.csv", json!({}), &["Mavi Kupa 12050"]),
        ("woo-russian.csv", json!({}), &["Синяя кружка 45000"]),
        ("magento-export.csv", json!({}), &["Blue Mug 1250"]),
        ("wix-export.csv", json!({}), &["Blue Mug 1250"]),
        ("plain-sheet.csv", json!({}), &["Blue Mug 1250"]),
        ("prestashop.csv", json!({ "tax_rate": "20" }), &["Blue Mug 1500"]),
        ("windows-1252.csv", json!({ "encoding": "windows-1252" }), &["Tasse à café 1250"]),
        ("feed-title-html.tsv", json!({ "currency": "USD" }), &["Blue Mug 1250"]),
    ] {
        let Some(path) = shared_file(&format!("../cases/{name}")) else { return };
        let import = try_read(std::fs::read(path).unwrap(), choices).unwrap();
        assert_eq!((offers(&import), &import.skipped), (expected.iter().map(|it| it.to_string()).collect(), &vec![]));
        assert_eq!(import.source().format == Format::WooCsv, name.starts_with("woo"), "{name}");
    }
}

#[test]
fn obvious_columns_need_no_help_in_any_order_or_language() {
    for headings in [
        "Stock;Product name;Photo;Price (EUR);URL",
        "Bestand;Bezeichnung;Bild 1;Preis inkl. MwSt.;Link",
        "在庫;商品名;画像;価格;URL",
    ] {
        let import = read(format!(
            "Spring list\n\n{headings}\n3;Teapot;/img/pot.jpg;24,50;/p/teapot\nsold out;Jug;https://cdn.example/w_1,h_2/j.png;9;\nsoon;Cup;;2;"
        ));
        assert_eq!(offers(&import), ["Teapot 2450", "Jug 900 sold out"], "{headings}");
        let [teapot, jug] = &import.contents.products[..] else { panic!() };
        assert_eq!(
            [&teapot.url, &teapot.media[0].url],
            ["https://shop.example/p/teapot", "https://shop.example/img/pot.jpg"]
        );
        assert_eq!(
            (&*jug.media[0].url, bad_lines(&import)),
            ("https://cdn.example/w_1,h_2/j.png", vec![Place::Line(6)])
        );
    }
}

#[test]
fn a_table_that_shares_headings_with_a_platform_keeps_its_own_columns() {
    for headings in
        ["id,title,price,stock", "ID,Name,Regular price,Quantity", "ID,Nazwa,Cena,Ilość", "Handle,Title,Price,Stock"]
    {
        let import = read(format!("{headings}\n1,Jug,9.50,0"));
        assert_eq!((import.source().format, offers(&import)), (Format::Table, vec!["Jug 950 sold out".to_owned()]));
    }
}

#[test]
fn rows_with_one_name_and_different_options_are_one_product() {
    let import = read(
        "SKU,Name,Colour,Size,Price,Sale price,Was,Active\nT1,Tee,Red,S,20.00,,25.00,yes\nT2,,Red,M,22.00,18.00,,\n\
         H,Hose,,\"1,5 m, 3 m\",5.00,,,\nC,Cap,,,7.00,0,,no\nT3,Tee,Red,S,21.00,,,",
    );
    assert_eq!(
        offers(&import),
        ["Tee / Red / S 2000 (2500)", "Tee / Red / M 1800 (2200)", "Hose / 1,5 m 500", "Hose / 3 m 500"]
    );
    let tee = &import.contents.products[0];
    assert_eq!((&*tee.id, &*tee.variants[1].id, bad_lines(&import)), ("tee", "T2", vec![Place::Line(6)]));
}

#[test]
fn vague_headings_are_told_by_their_cells_and_a_total_is_no_product() {
    let import = read("Item,Description,Price,Status\nJ-100,Green jug,9.50,Sold out\nJ-200,Red jug,8.00,In stock");
    assert_eq!(offers(&import), ["Green jug 950 sold out", "Red jug 800"]);
    let import = read("Item,Price,Status,Qty\nJug,9.50,active,3-\nCup,2.00,draft,1\nTotal,11.50,,");
    assert_eq!((offers(&import), bad_lines(&import)), (vec!["Jug 950 sold out".into()], vec![Place::Line(4)]));
}

#[test]
fn a_sales_last_day_is_the_same_however_a_spreadsheet_writes_it() {
    let end = |date| {
        read(format!("Name;Regular price;Sale price;Date sale price ends\nJug;9;5;{date}")).contents.products[0].sales
            [0]
        .until
    };
    for date in ["24.12.2099", "12/24/99", "24/12/2099", "2099/12/24", "24-Dec-99", "December 24, 2099", "73043"] {
        assert_eq!(end(date), end("2099-12-24"), "{date}");
    }
}

#[test]
fn columns_that_are_not_obvious_are_asked_for_and_never_guessed() {
    let file = "Ware;EK;Laden\nGreen jug;4,00;9,50";
    assert_contains(&try_read(file, json!({})).err().unwrap(), "--column name=HEADING --column price=HEADING");
    assert_contains(
        &try_read("Name,Price,Retail price\nJug,4,9", json!({})).err().unwrap(),
        "which column has the price",
    );
    let columns = |price| json!({ "columns": { "name": "ware", "price": price } });
    assert_eq!(offers(&try_read(file, columns("Laden")).unwrap()), ["Green jug 950"]);
    assert_contains(&try_read(file, columns("VK")).err().unwrap(), "no column \"VK\", only \"Ware\", \"EK\"");
    assert_contains(&try_read("Ware;9,50\nJug;3", columns("9,50")).err().unwrap(), "first row is a product");
}

#[test]
fn a_whole_woocommerce_export_is_read_by_its_order_in_a_language_that_has_no_list() {
    let export = |gap: &str| {
        let heading = |(at, letter)| format!("Fält {letter}{}", if (18..22).contains(&at) { " (cm)" } else { "" });
        let mut headings = Vec::from_iter(('ぁ'..).take(39).enumerate().map(heading));
        headings.extend(["namn", "värden", "synlig", "global"].map(|part| format!("Egenskap 1 {part}")));
        let row = |id, kind, prices, parent, sizes| {
            format!(
                "{id},{kind},,Tröja,1,0,visible,,,,,taxable,,1,,,0,0,,,,,1,{gap}{prices},Kläder,,,,,,{parent},,,,,,0,Storlek,{sizes},1,1"
            )
        };
        [headings.join(","), row(1, "variable", ",", "", "\"S, M\""), row(2, "variation", "80,100", "id:1", "S")]
            .join("\n")
    };
    let import = read(export(","));
    assert_eq!((import.source().format, offers(&import)), (Format::WooCsv, vec!["Tröja / S 8000 (10000)".to_owned()]));
    assert!(try_read(export(""), json!({})).is_err(), "with a column gone, the order says nothing");
}

#[test]
fn woocommerces_translated_attributes_and_resaved_dates_are_read() {
    let import = read(
        "ID;Type;Nom;Tarif promo;Tarif régulier;Date de fin de promo;Parent;Nom de l'attribut 1;Valeur(s) de l’attribut 1 \n\
         1;variable;Câble;;;;;Longueur;1,5 m, 2 m\n2;variation;Câble;3;4,50;31/12/2099 23:59;id:1;Longueur;1,5 m\n\
         3;variation;Câble;3;5,50;01/02/2001;id:1;Longueur;2 m",
    );
    assert_eq!(offers(&import), ["Câble / 1,5 m 300 (450)", "Câble / 2 m 550"]);
    assert_eq!(import.contents.products[0].variants[0].url.as_deref(), Some("?attribute_longueur=1%2C5+m"));
    let doubtful = "Name,Regular price,Sale price,Date sale price ends\nJug,9.00,5.00,01/02/2099";
    assert_contains(&try_read(doubtful, json!({})).err().unwrap(), "day or its month first");
}

#[test]
fn a_quote_after_a_backslash_is_read_as_php_and_as_spreadsheets_write_it() {
    for (cell, text) in [
        (r#""A 9\" tin, or 7\", tins""#, r#"A 9\" tin"#.replace('\\', "")),
        (r#""A 9\"" tin""#, r#"A 9\" tin"#.to_owned()),
    ] {
        let import = read(format!("Name,Description,Regular price\nTin,{cell},9.00"));
        assert!(import.contents.products[0].description.starts_with(&text), "{cell}");
    }
}

#[test]
fn magentos_variants_join_their_parent_and_its_translations_are_left_out() {
    let mut import = read(
        "sku,store_view_code,product_type,categories,name,product_online,visibility,price,special_price,\
         special_price_to_date,created_at,url_key,base_image,is_in_stock,configurable_variations\n\
         R-S,,simple,,Rope S,1,Not Visible Individually,10.000000,8.000000,1/2/99,\"6/23/16, 4:30 PM\",,,1,\n\
         R-L,,simple,,Rope L,1,Not Visible Individually,12.000000,,,,,,0,\n\
         R,,configurable,\"Default Category/Gear,Default Category/Gear/Ropes\",Rope,1,\"Catalog, Search\",,,,,rope-2,\
         /r/o/rope.jpg,1,\"sku=R-S,rope_length=1,5 m|sku=R-L,rope_length=3 m\"\n\
         R,de,configurable,,Seil,,,,,,,,,,\nOLD,,simple,,Old,2,Catalog,5.000000,,,,,,1,",
    );
    assert_eq!(
        (offers(&import), bad_lines(&import)),
        (vec!["Rope / 1,5 m 800 (1000)".into(), "Rope / 3 m 1200 sold out".into()], vec![])
    );
    links::assign(&mut import.contents, &[0], "https://shop.example", false);
    let rope = &import.contents.products[0];
    assert_eq!([&rope.id, &rope.product_type, &rope.variants[0].options[0].name], ["R", "Ropes", "Rope length"]);
    assert_eq!(rope.media[0].url, "https://shop.example/media/catalog/product/r/o/rope.jpg");
    assert_eq!(rope.url, "https://shop.example/rope-2.html");
}

#[test]
fn wixs_variants_take_their_surcharge_and_their_products_discount() {
    let earlier = read(
        "handleId,fieldType,name,productImageUrl,price,surcharge,visible,discountMode,discountValue,inventory,\
         productOptionName1,productOptionDescription1\n\
         a,Product,Vase,v1.jpg;v2.jpg,40.0,,true,PERCENT,10.0,InStock,Color,#f00:Red;#00f:Blue;#0f0:Green\n\
         a,Variant,,,,,true,,,4,,#f00:Red\na,Variant,,,,-5.0,true,,,0,,#00f:Blue\na,Variant,,,,,false,,,4,,#0f0:Green\n\
         b,Product,Bowl,,12.0,,true,AMOUNT,2.0,InStock,Size,S;L",
    );
    let expected =
        ["Vase / Red 3600 (4000)", "Vase / Blue 3150 (3500) sold out", "Bowl / S 1000 (1200)", "Bowl / L 1000 (1200)"];
    assert_eq!(offers(&earlier), expected);
    assert_eq!(earlier.contents.products[0].media[1].url, "https://static.wixstatic.com/media/v2.jpg");
    let current = read(
        "handle,fieldType,name,media,price,strikethroughPrice,inventory,productOptionName1,productOptionChoices1\n\
         a,PRODUCT,Vase,,40,,,Size,S;L\na,VARIANT,,,45,50,OUT_OF_STOCK,Size,L\na,MEDIA,,v.jpg,,,,,",
    );
    assert_eq!(
        (offers(&current), current.contents.products[0].media.len()),
        (vec!["Vase / L 4500 (5000) sold out".into()], 1)
    );
}

#[test]
fn a_price_that_is_said_to_lack_tax_is_never_shown_until_a_rate_is_given() {
    let prestashop = "Product ID;Active (0/1);Name *;Price tax excluded;Tax rules ID;Discount percent;Quantity\n\
                      1;1;Jug;10.416667;1;20;5\n2;1;Book;8;0;;0\n3;0;Old;8;1;;1";
    for file in [prestashop, "Name,Price ex VAT\nJug,10", "Nom;Prix HT\nJug;10"] {
        assert_contains(&try_read(file, json!({})).err().unwrap(), "--tax-rate 20");
    }
    let taxed = try_read(prestashop, json!({ "tax_rate": "20 %" })).unwrap();
    assert_eq!(offers(&taxed), ["Jug 1000 (1250)", "Book 800 sold out"]);
    assert_eq!(offers(&read("Name,Price excl. VAT,Price incl. VAT\nJug,10.00,12.00")), ["Jug 1200"]);
    assert_contains(&try_read(prestashop, json!({ "tax_rate": "120" })).err().unwrap(), "from 0 to 100");
}

#[test]
fn tax_follows_each_products_status_and_class() {
    let file = "ID,Type,Name,Tax status,Tax class,Sale price,Regular price,Parent\n1,simple,Belt,taxable,,55.00,65.00,\n\
                2,simple,Gift card,none,,,10.00,\n3,variable,Seat,taxable,reduced-rate,,,\n4,variation,Seat,taxable,parent,,100.00,id:3";
    assert_contains(&try_read(file, json!({ "tax_rate": "20" })).err().unwrap(), "tax class \"reduced-rate\"");
    let taxed = try_read(file, json!({ "tax_rate": "20", "tax_classes": { "reduced-rate": "5,5" } })).unwrap();
    assert_eq!(offers(&taxed), ["Belt 6600 (7800)", "Gift card 1000", "Seat 10550"]);
    assert_eq!(offers(&try_read(file, json!({ "tax_rate": "0" })).unwrap())[0], "Belt 5500 (6500)");
}

#[test]
fn a_stray_comma_is_reported_in_a_row_no_wider_than_the_header() {
    for (headings, stray, clean) in [
        ("Handle,Title,Variant Price,Variant Compare At Price", "tv,TV,1,299.00", "mug,Mug,9"),
        ("Handle,Title,Variant Price,Variant Compare At Price", "tv,TV,49,99", "mug,Mug,9.50"),
        ("Handle,Title,Variant Price,Variant Compare At Price", "tv,TV, 55,299.00", "mug,Mug,9.00,"),
        ("Name,Price,Image", "TV,12,50", "Mug,9"),
        ("Name,Price,Stock", "TV,1,000", "Mug,9,3"),
        ("Name,Price,Stock,Notes", "TV,1,299.00,4", "Mug,9.00,3,"),
        ("Name,Price,Colour", "TV,12,50", "Mug,9.99,Red"),
        ("Name,Sale price,Regular price,Categories", "TV,12,50,20.00", "Mug,,9.00,Cups"),
    ] {
        let import = read(format!("{headings}\n{stray}\n{clean}\n"));
        assert_eq!((import.contents.products.len(), bad_lines(&import)), (1, vec![Place::Line(2)]), "{stray}");
    }
}

#[test]
fn two_numbers_side_by_side_are_no_stray_comma() {
    for file in [
        "Name,Price,Stock\nMug,12.50,5\nCap,20,15\nTV,300,100",
        "Name,Price,Was\nMug,9.99,\nCap,20,25\nTV,99,129.99",
        "Name,Price,Size\nShoe,80,42\nCap,9.50,M\nBoot,95,44",
        "Name,Price,Weight\nMug,12.50,300\nCap,20,150",
    ] {
        assert_eq!(read(file).skipped, [], "{file}");
    }
}

#[test]
fn a_feeds_structured_title_stands_in_for_its_title() {
    let xml = "<rss><item><g:id>1</g:id><g:structured_title><g:content>Jug: 2 l</g:content><g:digital_source_type>\
               trained_algorithmic_media</g:digital_source_type></g:structured_title><g:price>9 EUR</g:price></item></rss>";
    for file in [
        xml,
        "id\tstructured_title\tprice\n1\ttrained_algorithmic_media:\"Jug: 2 l\"\t9 EUR",
        "id\ttitle\tprice\n1\t<i>Jug</i>: 2 l\t9 EUR",
    ] {
        assert_eq!(offers(&read(file)), ["Jug: 2 l 900"]);
    }
}

/// An Excel workbook with the `sheetData` of each sheet.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    let numbered = |part: &dyn Fn(usize) -> String| (0..sheets.len()).map(part).collect::<String>();
    let listed = numbered(&|n| format!(r#"<sheet name="Sheet {n}" sheetId="{n}" r:id="r{n}"/>"#));
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let related =
        numbered(&|n| format!(r#"<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>"#));
    let parts = [
        ("xl/workbook.xml", format!(r#"<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>"#)),
        (
            "xl/sharedStrings.xml",
            "<sst><si><r><t>Cu</t></r><r><t>p</t></r><rPh><t>kappu</t></rPh></si></sst>".to_owned(),
        ),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{related}</Relationships>")),
    ];
    let data = sheets.iter().enumerate().map(|(n, rows)| {
        (format!("xl/worksheets/{n}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"))
    });
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, xml) in parts.map(|(name, xml)| (name.to_owned(), xml)).into_iter().chain(data) {
        let (mut entry, config) = archive.new_file(&*name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(xml.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn sheet_row(number: u32, cells: &[&str]) -> String {
    let cell = |(column, value): (char, &&str)| match value.parse::<f64>() {
        _ if *value == "Cup" => format!(r#"<c r="{column}{number}" t="s"><v>0</v></c>"#),
        Ok(_) => format!(r#"<c r="{column}{number}"><f>A1*2</f><v>{value}</v></c>"#),
        Err(_) => format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{value}</t></is></c>"#),
    };
    format!(r#"<row r="{number}">{}</row>"#, ('B'..).zip(cells).map(cell).collect::<String>())
}

#[test]
fn a_workbook_is_read_from_the_sheet_with_products_and_its_rows_keep_their_numbers() {
    let rows =
        [(3, ["Name", "Price"]), (4, ["Tall\njug", "12.499999999999998"]), (6, ["Cup", "1.234"]), (9, ["Pot", "ask"])];
    let rows = rows.map(|(number, cells)| sheet_row(number, &cells)).concat();
    let import = read(workbook(&[&sheet_row(1, &["Read me", "first"]), &rows]));
    assert_eq!(
        (offers(&import), bad_lines(&import)),
        (vec!["Tall jug 1250".into(), "Cup 123".into()], vec![Place::Line(9)])
    );
    assert_contains(&read(workbook(&[&rows, &rows])).skipped[0].why, "\"Sheet 1\" is not read");
    assert_contains(&try_read(&workbook(&[&rows])[..200], json!({})).err().unwrap(), "not an Excel workbook");
}

#[tokio::test]
async fn a_preview_proposes_columns_and_an_import_remembers_them_with_the_currency() {
    for database in Database::each().await {
        let app = TestApp::start(&database, None, options()).await;
        let owner = app.owner().await;
        let file = |price| format!("Nr;Ware;Laden;Wo\n17;Green jug;{price};https://cdn.example/jug.jpg");
        assert_eq!(
            owner.send("POST", "catalog/upload", file("9,50")).await.refused(400, "choose among")["code"],
            "columns-needed"
        );
        let preview = owner.send("POST", "catalog/preview?currency=chf", file("9,50")).await.ok();
        let columns = &preview["choices"]["columns"];
        assert_eq!(
            [&columns["name"], &columns["price"], &columns["image"], &columns["id"]],
            ["Ware", "Laden", "Wo", ""]
        );
        assert_eq!(
            (&preview["rows"][0][1], &preview["product"]["variants"][0]["price"]["amount"]),
            (&json!("Green jug"), &json!(950))
        );
        let query: String = url::form_urlencoded::byte_serialize(columns.to_string().as_bytes()).collect();
        owner.send("POST", &format!("catalog/upload?currency=chf&columns={query}"), file("9,50")).await.ok();
        settled(&owner).await;
        owner.send("POST", "catalog/upload", file("11,00")).await.ok();
        settled(&owner).await;
        let price = owner.get("catalog/products/green-jug").await.ok()["product"]["variants"][0]["price"].take();
        assert_eq!(price, json!({ "amount": 1100, "currency": "CHF" }));
    }
}

#[tokio::test]
async fn a_woocommerce_file_is_asked_about_tax_once() {
    let owner = TestApp::new().await.owner().await;
    let upload = async |query: &str| {
        owner
            .send("POST", &format!("catalog/upload?currency=GBP{query}"), "Name,Regular price\nBelt,55".to_owned())
            .await
    };
    upload("&ask_tax=true").await.refused(400, "whether its prices include tax");
    for (query, rate) in [("", json!(null)), ("&ask_tax=true&tax_rate=20", json!(20.0)), ("&ask_tax=true", json!(20.0))]
    {
        upload(query).await.ok();
        assert_eq!(settled(&owner).await["source"]["tax_rate"], rate, "{query}");
    }
    assert_eq!(owner.get("catalog/products/Belt").await.ok()["product"]["variants"][0]["price"]["amount"], 6600);
}

#[test]
fn an_encoding_is_remembered_only_for_its_own_headings_and_never_for_utf8() {
    let file = b"D\xe9signation;Prix\nTh\xe9i\xe8re;9,50";
    let mut reader = FileReader::in_currency(Some("EUR"));
    assert_eq!(import::problem(&reader.read(file).err().unwrap()).code, "encoding-needed");
    reader.given.encoding = "latin1".to_owned();
    let later = FileReader { saved: Vec::from_iter(reader.read(file).unwrap().choices), ..FileReader::default() };
    for bytes in [&file[..], "Désignation;Prix\nThéière;9,50".as_bytes()] {
        assert_eq!(offers(&later.read(bytes).unwrap().import), ["Théière 950"]);
    }
    assert_eq!(later.preview("Désignation;Prix\nThéière;9,50".as_bytes()).choices.encoding, "");
    assert_eq!(import::problem(&later.read(b"Name;Price\n\xd7\xe0\xe9;9").err().unwrap()).code, "encoding-needed");
}
