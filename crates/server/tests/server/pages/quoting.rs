use super::{read, shop_with, stock};
use crate::support::{Database, TestApp, options, outfitters, shared_file};

async fn demo() -> TestApp {
    TestApp::start(&Database::sqlite(), None, options()).await
}

#[tokio::test]
async fn the_demo_shop_quotes_its_terms_before_any_crawl() {
    let (app, mut wrong) = (demo().await, Vec::new());
    for (question, expected) in [
        (
            "what is your returns policy?",
            "[Returns](<http://aisle.test:4600/demo/returns>) says:\n\n> You have 60 days",
        ),
        ("returns", "You have 60 days"),
        ("can I return a jacket?", "You have 60 days"),
        ("can I return sale items?", "sale items included"),
        ("how long do I have to return something?", "You have 60 days"),
        ("when will I get my refund?", "within 5 working days"),
        ("the boots I bought leak, I want a refund", "We refund your original payment"),
        ("how long does delivery take?", "> | Standard | 3 to 5 working days |"),
        ("how much is shipping?", "free on every order"),
        ("do you have free shipping?", "free on every order"),
        ("do you ship to Norway?", "says:\n\n> **Where we ship**"),
        ("do you deliver to Brazil?", "Where we ship"),
        ("do you ship internationally?", "Where we ship"),
        ("is there a warranty?", "guaranteed for two years"),
        ("can I pay with PayPal?", "Visa, Mastercard"),
        ("can I cancel my order?", "until it is packed"),
        ("how do I contact you?", "Write to help@"),
        ("do you offer gift wrapping?", "recycled paper"),
        ("do you have a discount code?", "I found nothing about that"),
        ("are you a human?", "automated assistant"),
    ] {
        let text = app.shopper().say(question).await.text();
        wrong.extend((!text.contains(expected)).then_some((question, text)));
    }
    assert_eq!(wrong, []);
}

#[tokio::test]
async fn a_request_for_a_product_is_never_taken_for_a_question_about_terms() {
    let mut contents = outfitters();
    contents.products[0].title = "Ship in a Bottle".to_owned();
    let (curios, app) = (TestApp::selling(contents).await, demo().await);
    stock(&curios, [read("/shipping", "<h1>Shipping</h1><p>We ship every bottle in straw.")]).await;
    assert_eq!(curios.shopper().say("a ship in a bottle").await.tools()[0], "search_products");
    curios.shopper().say("do you ship bottles?").await.says("in straw");
    for request in [
        "rain jacket with free shipping",
        "show me tents that ship to Norway",
        "I need a tent for my son with fast delivery",
        "looking for a bike with a warranty under $400",
        "do you sell contact lenses?",
        "delivery bike",
        "a tent for a person",
        "do you have tents?",
        "do you have a gift bundle?",
    ] {
        let reply = app.shopper().say(request).await;
        assert!(reply.tools().contains(&"search_products"), "{request}: {}", reply.text());
        assert!(!reply.text().contains("shipping"), "{request}: {}", reply.text());
    }
}

#[tokio::test]
async fn a_quote_is_dated_and_stays_text() {
    let app = shop_with([read("/returns", "<h1>Returns [x]</h1><p># 30 *days* &lt;b&gt;<p>1. ![a](b)")]).await;
    assert_eq!(
        app.shopper().say("what is your returns policy?").await.text(),
        "The shop's page [Returns \\[x\\]](<https://shop.example/returns>) says:\n\n> \\# 30 \\*days\\* \\<b\\>\n>\n\
         > 1\\. !\\[a\\](b)\n\nThat is as I read it on 15 January 2026."
    );
}

#[tokio::test]
async fn a_real_page_of_several_policies_is_quoted_at_the_right_one() {
    let Some(file) = shared_file("pages/shipping_returns_rawhide.html") else { return };
    let app = shop_with([read("/shipping", &std::fs::read_to_string(file).unwrap())]).await;
    app.shopper().say("what is your returns policy?").await.says("**Warranty \\& Returns**");
    app.shopper().say("how much is shipping?").await.says("**Shipping**");
}

#[tokio::test]
async fn a_version_without_a_catalog_still_quotes() {
    let app = shop_with([read("/returns", "<h1>Returns</h1><p>Within 30 days.")]).await;
    app.configure(|spec| spec.uses_catalog = false).await;
    app.shopper().say("can I return it?").await.says("Within 30 days.");
}
