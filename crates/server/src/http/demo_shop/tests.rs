//! A visitor with a cookie jar, driving the server's real router.

use std::collections::HashSet;

use aisle_catalog::{Contents, import};
use aisle_store::Store;
use axum::{
    Router,
    body::{Body, to_bytes},
    http::{HeaderMap, Request, StatusCode},
};
use serde_json::{Value, json};
use tempfile::TempDir;
use tower::ServiceExt;

use super::POLICY;
use crate::{
    app::App,
    demo::{catalog, catalog::DEMO_CATALOG},
    http,
    options::Options,
};

const JACKET: &str = "squall-rain-jacket-pine-m";
const MUG: &str = "kiln-stoneware-mug-teal";
const FORM: &str = "application/x-www-form-urlencoded";

struct Visitor {
    router: Router,
    cookie: String,
    _data: TempDir,
}

struct Answer {
    status: StatusCode,
    headers: HeaderMap,
    text: String,
}

impl Answer {
    #[track_caller]
    fn shows(&self, expected: &str) -> &Self {
        assert!(self.text.contains(expected), "no {expected:?} in {}", self.text);
        self
    }

    #[track_caller]
    fn lacks(&self, unexpected: &str) -> &Self {
        assert!(!self.text.contains(unexpected), "{unexpected:?} in {}", self.text);
        self
    }
}

impl Visitor {
    async fn new() -> Self {
        Self::of(catalog()).await
    }

    async fn of_csv(csv: &str, currency: &str) -> Self {
        Self::of(import::read(csv.as_bytes(), Some(currency)).unwrap().contents).await
    }

    async fn of(contents: Contents) -> Self {
        let data = TempDir::new().unwrap();
        let store = Store::sqlite(data.path()).await.unwrap();
        let app = App::start(store, Some(contents), Options::default()).await.unwrap();
        Self { router: http::router(app), cookie: String::new(), _data: data }
    }

    async fn get(&mut self, path: &str) -> Answer {
        self.send(Request::get(path).body(Body::empty()).unwrap()).await
    }

    async fn post(&mut self, path: &str, content_type: &str, body: &str) -> Answer {
        self.send(Request::post(path).header("content-type", content_type).body(body.to_owned().into()).unwrap()).await
    }

    async fn update_cart(&mut self, lines: &[(&str, u32)]) -> Value {
        let lines: Vec<_> = lines.iter().map(|(id, count)| json!({ "variant_id": id, "quantity": count })).collect();
        let answer = self.post("/demo/cart.json", "application/json", &json!({ "lines": lines }).to_string()).await;
        serde_json::from_str(&answer.text).unwrap()
    }

    async fn send(&mut self, mut request: Request<Body>) -> Answer {
        request.headers_mut().insert("cookie", self.cookie.parse().unwrap());
        let (head, body) = self.router.clone().oneshot(request).await.unwrap().into_parts();
        if let Some(cookie) = head.headers.get("set-cookie") {
            assert!(cookie.len() <= 4096);
            self.cookie = cookie.to_str().unwrap().split(';').next().unwrap().into();
        }
        let text = String::from_utf8(to_bytes(body, usize::MAX).await.unwrap().into()).unwrap();
        Answer { status: head.status, headers: head.headers, text: text.replace("&#x2f;", "/") }
    }
}

#[tokio::test]
async fn every_page_has_the_policy_and_one_widget_tag() {
    let mut visitor = Visitor::new().await;
    let found = ["", "?page=4", "?category=bikes", "/cart", "/checkout", "/delivery", "/returns"];
    let missing = ["/nowhere", "/products/nothing", "?page=0", "?page=5", "?page=x", "?category=boats"];
    let products = catalog().products.into_iter().map(|product| (product.url, 200));
    let pages = found.map(|path| (path, 200)).into_iter().chain(missing.map(|path| (path, 404)));
    for (path, status) in pages.map(|(path, status)| (format!("/demo{path}"), status)).chain(products) {
        let page = visitor.get(&path).await;
        assert_eq!(page.status, status, "{path}");
        assert_eq!(page.headers["content-security-policy"], POLICY);
        assert_eq!(page.text.matches(r#"<script async src="/aisle.js" data-endpoint="/api/chat""#).count(), 1);
    }
}

#[tokio::test]
async fn every_picture_is_drawn_with_all_that_it_refers_to() {
    let mut visitor = Visitor::new().await;
    let pictures = catalog().products.into_iter().flat_map(|product| product.media).map(|media| media.url);
    for url in pictures.chain(["camp", "lake"].map(|banner| format!("/demo/pictures/{banner}.svg"))) {
        let picture = visitor.get(&url).await;
        assert_eq!(picture.status, 200, "{url}");
        assert_eq!(picture.headers["access-control-allow-origin"], "*");
        let names = |before| picture.text.split(before).skip(1).filter_map(|rest| rest.split(['"', ')']).next());
        let mut ids = HashSet::new();
        names(" id=\"").for_each(|id| assert!(ids.insert(id), "{url} has two {id}"));
        names("url(#").chain(names("href=\"#")).for_each(|id| assert!(ids.contains(id), "{url} has no {id}"));
    }
    for path in ["squall-rain-jacket/teal.svg", "parts/kit.svg", "banner.svg.j2"] {
        assert_eq!(visitor.get(&format!("/demo/pictures/{path}")).await.status, 404, "{path}");
    }
}

#[test]
fn the_catalog_marks_only_variants_that_it_has() {
    for (entry, product) in DEMO_CATALOG.products.iter().zip(catalog().products) {
        assert_eq!(product.variants.len() - product.in_stock().count(), entry.sold_out.len(), "{}", entry.id);
    }
}

#[tokio::test]
async fn a_product_page_follows_the_choice() {
    let mut visitor = Visitor::new().await;
    let jacket = |query| format!("/demo/products/squall-rain-jacket?{query}");
    let pine = visitor.get(&jacket("option1=Pine&option2=M")).await;
    let photo = |name| format!("src=\"/demo/pictures/squall-rain-jacket/{name}.svg");
    pine.shows("Add to cart").shows(&photo("pine")).shows(&photo("scene")).lacks(&photo("ochre"));
    visitor.get(&jacket("variant=squall-rain-jacket-navy-l")).await.shows("Sold out").lacks("Add to cart");
    visitor.get(&jacket("option1=Rust&option2=XL")).await.shows("Not made").shows("jacket/rust.svg");
    visitor.get("/demo/products/wellspring-insulated-bottle?option2=1+L").await.shows("$42.00");
    visitor.get("/demo/products/first-light-gift-bundle").await.shows("$132.00").lacks("Add to cart");
}

#[tokio::test]
async fn an_imported_catalog_is_shown_as_text_in_its_own_currency() {
    let csv = "Handle,Title,Vendor,Type,Body (HTML),Option1 Name,Option1 Value,Variant Price\n\
               thé,<xmp>Tea,<xmp>,\"\"\"><xmp>|x\",&lt;xmp&gt;,<xmp>,<xmp>a,1200\n\
               thé,,,,,,<xmp>b,1500\n";
    let mut visitor = Visitor::of_csv(csv, "JPY").await;
    visitor.post("/demo/products/th%C3%A9", FORM, "option1=%3Cxmp%3Ea").await;
    for path in ["/demo", "/demo/products/th%C3%A9", "/demo/cart"] {
        let page = visitor.get(path).await;
        page.shows("&lt;xmp&gt;Tea").shows("¥1,200<").lacks("<xmp").lacks("Larch");
        page.shows("&lt;xmp&gt; x under ¥2,000|Show me &quot;&gt;&lt;xmp&gt; x|Help me find something\"");
    }
}

#[tokio::test]
async fn update_cart_adds_and_reads() {
    let mut visitor = Visitor::new().await;
    visitor.update_cart(&[(JACKET, 1)]).await;
    let added = visitor.update_cart(&[(JACKET, 2)]).await;
    let line = json!({
        "variant_id": JACKET,
        "title": "Squall Rain Jacket – Pine / M",
        "quantity": 3,
        "price": { "amount": 14900, "currency": "USD" },
        "image": "/demo/pictures/squall-rain-jacket/pine.svg",
    });
    let total = json!({ "amount": 44700, "currency": "USD" });
    assert_eq!(added, json!({ "lines": [line], "total": total, "checkout_url": "/demo/cart" }));
    assert_eq!(visitor.update_cart(&[]).await, added);
    visitor.get("/demo").await.shows("data-cart-count>3<");
}

#[tokio::test]
async fn what_cannot_be_added_is_a_problem_and_spares_the_rest() {
    for (id, quantity, why) in [
        ("nothing", 1, "don’t sell"),
        ("squall-rain-jacket-navy-l", 1, "sold out"),
        ("first-light-gift-bundle-pine", 1, "to order"),
        (JACKET, 0, "1 to 99"),
        (MUG, 99, "1 to 99"),
        (MUG, u32::MAX, "1 to 99"),
    ] {
        let cart = Visitor::new().await.update_cart(&[(MUG, 1), (id, quantity)]).await;
        assert_eq!(cart["total"]["amount"], 2200);
        assert_eq!(cart["problems"][0]["variant_id"], id);
        assert!(cart["problems"][0]["message"].as_str().unwrap().contains(why), "{cart}");
    }
}

#[tokio::test]
async fn a_cart_too_big_for_its_cookie_says_so() {
    let products = catalog().products;
    let everything: Vec<_> = products.iter().flat_map(|product| product.in_stock()).map(|it| (&*it.id, 1)).collect();
    let mut visitor = Visitor::new().await;
    let cart = visitor.update_cart(&everything).await;
    assert_eq!(cart["problems"][0]["message"], "The cart is full.");
    assert_eq!(visitor.update_cart(&[]).await["lines"], cart["lines"]);
}

#[tokio::test]
async fn an_edited_cookie_keeps_only_what_can_be_bought() {
    let mut visitor = Visitor::new().await;
    visitor.cookie = format!("a=b; demo_cart=gone:1|{JACKET}:-1|%ff|squall-rain-jacket-navy-l:1|{MUG}:2|{MUG}:500");
    assert_eq!(visitor.update_cart(&[]).await["total"]["amount"], 4400);
}

#[tokio::test]
async fn the_forms_add_change_and_remove() {
    let mut visitor = Visitor::new().await;
    let added = visitor.post("/demo/products/squall-rain-jacket", FORM, "option1=Pine&option2=M").await;
    assert_eq!(added.headers["location"], "/demo/cart");
    let refused = visitor.post("/demo/products/squall-rain-jacket", FORM, "option1=Rust&option2=XL").await;
    assert_eq!(refused.shows("not made in that combination").status, 422);

    visitor.post("/demo/cart", FORM, &format!("variant_id={JACKET}&quantity=2")).await;
    visitor.get("/demo/cart").await.shows("Pine / M").shows("data-cart-total>$298.00");
    visitor.post("/demo/cart", FORM, &format!("variant_id={JACKET}&quantity=0")).await;
    visitor.get("/demo/cart").await.shows("Your cart is empty");
}
