use aisle_api::pages::{Page, PageKind};
use aisle_pages::extract;
use serde_json::{Value, json};

use super::read;
use crate::support::{assert_contains, shared_file};

fn real(name: &str, url: &str) -> Option<Page> {
    let html = std::fs::read_to_string(shared_file(&format!("pages/{name}.html"))?).unwrap();
    Some(extract(&html, &url.parse().unwrap()))
}

fn titles(page: &Page) -> Vec<&str> {
    page.sections.iter().map(|section| section.title.as_str()).collect()
}

fn price(page: &Page) -> Option<(i64, &str)> {
    page.product.as_ref().unwrap().price.as_ref().map(|price| (price.amount, price.currency.as_str()))
}

fn declaring(data: Value) -> Page {
    read("/p", &format!(r#"<script type="application/ld+json">{data}</script><h1>Kettle</h1><p>It boils."#))
}

#[test]
fn real_product_pages_give_their_products() {
    for (name, title, expected) in [
        ("product_faq_hardlife", "OG Logo Tee", Some((4800, "USD"))),
        ("product_invalid_jsonld", "Umstandskleid in Wickeloptik", Some((2999, "EUR"))),
        ("product_salla_ar_price0", "خزان ماء الزامل عمودي", None),
        ("product_shopify_jsonld", "Microondas Panasonic NN-K35HWMEBG 800W 23L", Some((10_900, "EUR"))),
        ("product_shopify_microdata", "Aspirador Robot Roborock S6 Pure Preto", Some((49_900, "EUR"))),
    ] {
        let Some(page) = real(name, "https://shop.example/p") else { return };
        let product = page.product.as_ref().unwrap();
        assert_eq!((page.kind, product.name.as_str(), price(&page)), (PageKind::Product, title, expected));
        assert!(product.image.as_ref().unwrap().starts_with("https://") && !product.is_out_of_stock, "{name}");
        assert!(!page.sections.is_empty(), "{name}");
    }
}

#[test]
fn a_real_product_page_loses_its_banner_and_neighbours_and_keeps_reviews_apart() {
    let Some(mut page) = real("product_shopify_jsonld", "https://shop.example/p") else { return };
    assert_eq!(std::mem::take(&mut page.reviews)[0].text, "Fácil de usar e apresenta boa qualidade");
    assert_eq!(titles(&page), [page.title.as_str(), "Descrição"]);
    assert_eq!(
        json!(page.facts[..2]),
        json!([{ "name": "Brand", "value": "Panasonic" }, { "name": "Função Grill", "value": "Sim" }])
    );
    assert_eq!(real("product_shopify_microdata", "https://shop.example/p").unwrap().reviews, []);
    for clutter in ["privacidade", "Teka", "Configurar Produto", "Fácil de usar e apresenta", "A nossa empresa"] {
        assert!(!page.text().contains(clutter), "{clutter}");
    }
}

#[test]
fn real_help_pages_give_their_type_language_and_sections() {
    let Some(terms) = real("shipping_returns_rawhide", "https://shop.example/shipping") else { return };
    let arabic = real("returns_ar", "https://shop.example/p").unwrap();
    let faq = real("faq_tapgiving", "https://shop.example/nfc-faq.html").unwrap();
    assert_eq!((terms.kind, &*terms.language, &*terms.title), (PageKind::Policy, "en", "Shipping & Returns"));
    assert!(titles(&terms).contains(&"Warranty & Returns") && !terms.text().contains("Get on the List"));
    assert_eq!((arabic.kind, &*arabic.language), (PageKind::Policy, "ar"));
    assert!(titles(&arabic).contains(&"شروط الاسترجاع العامة"));
    assert_eq!(faq.kind, PageKind::Faq);
    assert_eq!(faq.faq[0].question, "What is the difference between locked and unlocked NFC plates?");
    assert_eq!(real("product_faq_hardlife", "https://shop.example/p").unwrap().faq.len(), 6);
}

#[test]
fn furniture_and_hidden_text_are_left_out_but_folded_panels_stay() {
    let page = read(
        "/care",
        r#"<html lang="fr-CA"><header>No</header><nav>No</nav><div class="cookie-banner">No</div>
        <div class="has-drawer"><h1>Care</h1><p>Wash <b>cold</b>.<span hidden>No</span><i style="display: none">No</i>
        <p class="sr-only">No<p class="hidden md:block">Dry flat.<script>No</script><!-- No -->
        <button aria-expanded="false" aria-controls="a">Ironing</button><div id="a" hidden>Never.</div></div>
        <footer>No</footer>"#,
    );
    assert_eq!((&*page.language, &*page.text()), ("fr", "Care\nWash cold.\nDry flat.\n\nIroning\nNever."));
}

#[test]
fn a_product_page_gives_facts_lists_questions_and_reviews() {
    let page = read(
        "/products/bowl",
        r#"<script>var meta = {"product":{"id":77,"x":1}}</script>
        <main itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Bowl</h1><p>Ceramic.</p>
        <div itemprop="offers" itemscope><meta itemprop="priceCurrency" content="EUR"><b itemprop="price">12,50 €</b>
        <link itemprop="availability" href="https://schema.org/OutOfStock"></div>
        <table><tr><th>Volume:<td>5 l</table><dl><dt>Weight<dd>1 kg</dl>
        <details><summary>Is it dishwasher safe?</summary>Yes.</details>
        <h2>Compatible models</h2><h3>Acme</h3><ul><li>KX204100<li>KX204200</ul>
        <div itemprop="review" itemscope><p itemprop="reviewBody">Safe for babies.</p></div></main>"#,
    );
    assert_eq!(json!(page.facts), json!([{ "name": "Volume", "value": "5 l" }, { "name": "Weight", "value": "1 kg" }]));
    assert_eq!(json!(page.faq), json!([{ "question": "Is it dishwasher safe?", "answer": "Yes." }]));
    assert_eq!(json!(page.reviews), json!([{ "text": "Safe for babies." }]));
    let list =
        json!({ "title": "Compatible models › Acme", "text": "KX204100\nKX204200", "is_compatibility_list": true });
    assert_eq!((page.sections.len(), json!(page.sections[1])), (2, list));
    assert_eq!((price(&page), &*page.product_number), (Some((1250, "EUR")), "77"));
    assert!(page.product.unwrap().is_out_of_stock);
}

#[test]
fn the_price_is_the_lowest_that_can_be_paid_and_never_a_guess() {
    let offer = |price: Value, stock: &str| json!({ "price": price, "priceCurrency": "USD", "availability": stock });
    let list_price = json!({ "price": 50, "priceCurrency": "USD", "priceType": "https://schema.org/ListPrice" });
    for (offers, expected) in [
        (offer(json!(19.9), "InStock"), Some(1990)),
        (offer(json!("0.00"), "InStock"), None),
        (offer(json!("1,299"), "InStock"), None),
        (json!({ "price": 5 }), None),
        (json!([offer(json!(5), "OutOfStock"), offer(json!(9), "InStock"), offer(json!(7), "InStock")]), Some(700)),
        (json!({ "priceSpecification": [list_price, { "price": "40", "priceCurrency": "USD" }] }), Some(4000)),
    ] {
        let page = declaring(json!({ "@graph": [{ "@type": ["Product"], "name": "Kettle", "offers": offers }] }));
        assert_eq!(price(&page).map(|price| price.0), expected, "{offers}");
    }
}

#[test]
fn a_neighbours_product_is_not_the_pages() {
    let product =
        |name, price| json!({ "@type": "Product", "name": name, "offers": { "price": price, "priceCurrency": "USD" } });
    assert_eq!(price(&declaring(json!([product("Mug", 5), product("Kettle", 30)]))), Some((3000, "USD")));
    assert_eq!(declaring(json!([product("Mug", 5), product("Pot", 9)])).product, None);
    assert_eq!(declaring(product("Mug", 5)).product, None);
}

#[test]
fn tags_that_close_in_the_wrong_order_hide_no_more_than_they_hold() {
    let html = r#"<h1>Sale</h1><s><p>Was $9</s></p><p>Now $5</p><div><a hidden><div>No</a></div>Free post</div>"#;
    assert_eq!(read("/", html).text(), "Sale\nNow $5\nFree post");
}

#[test]
fn a_title_is_one_line_wherever_it_comes_from() {
    let product = json!({ "@type": "Product", "name": "Mug<br>Blue<p>Large" });
    let page = read("/products/mug", &format!(r#"<script type="application/ld+json">{product}</script>"#));
    assert_eq!((&*page.title, &*page.product.unwrap().name), ("Mug Blue Large", "Mug Blue Large"));
    assert_eq!(read("/", "<!DOCTYPE html><title>A <b> tag</title>").title, "A <b> tag");
}

#[test]
fn deep_and_endless_markup_still_gives_its_text() {
    let attributes: String = (0..20_000).map(|number| format!(" a{number}")).collect();
    let formatting: String = (0..2000).map(|number| format!("<b id={number}>")).collect();
    for markup in [
        "<div>".repeat(20_000),
        "<span><div></span>".repeat(5000),
        "<table><tr><td>".repeat(3000),
        "<div><!</div>".repeat(20_000),
        "<div><xmp></div></xmp><div><title></div></title>".repeat(10_000),
        "<svg><title/><style/></svg>".to_owned(),
        "<div itemscope itemprop=a>".repeat(3000),
        format!("<p{attributes}>"),
        format!("<p>{formatting}{}", "<p>x".repeat(2000)),
        format!(r#"<script type="application/ld+json">{}</script>"#, "[".repeat(50_000)),
    ] {
        assert_contains(&read("/", &format!("<h1>Top</h1>{markup}The end")).text(), "The end");
    }
}

#[test]
fn microdata_that_multiplies_itself_is_read_only_so_far() {
    let has_sku_after = |markup: &str| {
        let start = r#"<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Bowl</h1>"#;
        let page = read("/p", &format!(r#"{start}<section>{markup}</section><meta itemprop="sku" content="B1">"#));
        assert_eq!(page.product.unwrap().name, "Bowl");
        !page.facts.is_empty()
    };
    let (scopes, letters) = (r#"<div itemscope itemprop="a b">"#.repeat(5), "x".repeat(20_000));
    assert!(has_sku_after(&format!(r#"{scopes}<div itemprop="a b">{letters}"#)));
    assert!(!has_sku_after(&format!("{scopes}{}{letters}", r#"<div itemprop="a b">"#.repeat(190))));
}

#[test]
fn a_long_address_is_not_copied_into_every_link() {
    let (url, long) = (super::SHOP.parse().unwrap(), "x".repeat(100_000));
    let last = r#"<a href="https://shop.example/last">Last</a>"#;
    for start in [format!(r#"<base href="/{long}/">{}"#, "<a href=a></a>".repeat(2000)), {
        // A parser opens an unclosed link again in each paragraph.
        format!(r#"<p><a href="/{long}">{}"#, "<p>x".repeat(2000))
    }] {
        let links = aisle_pages::read(&format!("{start}{last}"), &url).links;
        assert!(links.iter().map(|link| link.as_str().len()).sum::<usize>() < 11_000_000);
        assert_eq!(links.last().unwrap().path(), "/last");
    }
}

#[test]
fn text_in_nested_reviews_is_read_once() {
    let bodies = format!("<div class=review-content>Ann{}Splendid.", "<div class=review-body>".repeat(40));
    let page = read("/p", &format!("<h1>Bowl</h1><div class=reviews>{bodies}"));
    assert_eq!(json!(page.reviews), json!([{ "text": "Splendid." }]));
}

#[test]
fn markup_in_declared_text_and_struck_prices_are_still_understood() {
    let answer =
        json!({ "@type": "Question", "name": "Hot?", "acceptedAnswer": { "text": "<p>Under <b>90</b> °C</p>" } });
    let script = format!("<script type=application/ld+json>//<![CDATA[\n{answer}\n//]]></script>");
    let page = read("/p", &format!(r#"{script}<p title="a < b">Now <s>$9</s> <STRONG>$5</STRONG>"#));
    assert_eq!((&*page.faq[0].answer, &*page.sections[0].text), ("Under 90 °C", "Now $5"));
}

#[test]
fn a_form_for_choosing_a_variation_gives_no_facts() {
    for (form, link) in [("variations_form cart", "reset_variations"), ("buy", "undo")] {
        let page = read(
            "/p",
            &format!(
                r##"<h1>Tee</h1><form class="{form}"><table><tr><th>Size</th><td><select><option>Large</select>
                <a class="{link}" href="#">Clear</a></td></tr></table></form><table><tr><th>Weight</th><td>200 g</table>"##
            ),
        );
        let extracted = serde_json::to_string(&page).unwrap();
        assert!(extracted.contains("200 g") && !extracted.contains("Clear"), "{extracted}");
    }
}
