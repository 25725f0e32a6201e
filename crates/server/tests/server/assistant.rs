//! The built-in assistant: finding, comparing, describing and asking.

use aisle_api::agents::Capability;
use aisle_server::demo;
use serde_json::{Value, json};

use crate::support::{Database, ORIGIN, Reply, Shopper, TestApp, assert_contains, call, options, outfitters, text_of};

async fn shopper() -> Shopper {
    TestApp::new().await.shopper()
}

/// The reply to the last of some messages.
async fn after(messages: &[&str]) -> Reply {
    let (shopper, (last, earlier)) = (shopper().await, messages.split_last().unwrap());
    for message in earlier {
        shopper.say(message).await;
    }
    shopper.say(last).await
}

/// Shows breeze, town, storm and summit, in that order.
const JACKETS: &str = "cheapest jackets";

#[tokio::test]
async fn a_search_shows_a_carousel_with_the_variants_that_are_within_budget() {
    let reply = after(&["fixed gear bike under $400"]).await;
    assert_eq!(reply.says("**2 matches**").tools(), ["search_products", "product_carousel"]);
    assert!(reply.variants().iter().all(|variant| variant["price"]["amount"].as_i64().unwrap() < 40_000));
    assert!(!reply.input("product_carousel").to_string().contains("amount"));
}

#[tokio::test]
async fn pitches_come_from_the_catalog() {
    let offers = after(&["jackets on sale"]).await.offers();
    assert_eq!(offers[0]["pitch"], "A thin shell that folds into its own pocket.");
    assert_eq!(offers.len(), 1);
}

#[tokio::test]
async fn our_own_addresses_work_from_another_origin() {
    let offer = TestApp::selling(demo::catalog()).await.shopper().say("show me tents").await.offers().remove(0);
    for address in [&offer["product"]["url"], &offer["product"]["media"][0]["url"]] {
        assert!(address.as_str().unwrap().starts_with(&format!("{ORIGIN}/demo/")), "{address}");
    }
}

#[tokio::test]
async fn catalog_text_stays_text_in_markdown() {
    after(&["mug", "how much is it?"]).await.says(r"**Café \*Crème\* \[Mug\] \<b\>**");
}

#[tokio::test]
async fn no_match_says_so() {
    assert_eq!(after(&["do you sell kayaks?"]).await.says("nothing for “kayaks”").tools(), ["search_products"]);
    assert_eq!(after(&["bike under $50"]).await.says("nothing in that price range").product_ids()[0], "dash");
    after(&["purple jacket"]).await.says("comes closest");
    after(&["velvet jacket"]).await.says("nothing that also matches “velvet”");
}

#[tokio::test]
async fn sold_out_and_unpublished_products_never_show() {
    assert_eq!(after(&[JACKETS]).await.product_ids(), ["breeze", "town", "storm", "summit"]);
    assert!(after(&["tell me about the Relic"]).await.says("sold out").tools().is_empty());
}

#[tokio::test]
async fn a_colour_narrows_the_last_search_and_names_its_variant() {
    let reply = after(&[JACKETS, "in blue"]).await;
    assert_eq!(reply.product_ids(), ["town", "storm"]);
    assert_eq!(reply.variants()[1]["title"], "Navy / M");
    assert_eq!(after(&[JACKETS, "waterproof ones", "size L"]).await.product_ids(), ["summit"]);
}

#[tokio::test]
async fn cheaper_goes_below_what_is_on_show_or_admits_that_nothing_does() {
    assert_eq!(after(&["jackets over $100", "cheaper"]).await.product_ids(), ["breeze", "town"]);
    assert_eq!(after(&[JACKETS, "the second one", "anything cheaper?"]).await.product_ids(), ["breeze"]);
    after(&[JACKETS, "cheaper"]).await.says("nothing similar that costs less than **Breeze Jacket**");
}

#[tokio::test]
async fn more_pages_through_the_matches() {
    let shopper = shopper().await;
    let (first, second) = (shopper.say("anything under $1,000").await, shopper.say("show me more").await);
    assert_eq!((first.offers().len(), second.offers().len()), (6, 2));
    shopper.say("more").await.says("every match");
}

#[tokio::test]
async fn products_are_compared_by_place_or_by_name() {
    for (request, expected) in [
        ("compare the first two", vec!["breeze", "town"]),
        ("compare all four", vec!["breeze", "town", "storm", "summit"]),
        ("compare 1 and 3", vec!["breeze", "storm"]),
        ("compare the Storm Jacket and the last one", vec!["storm", "summit"]),
        ("Dash vs Comet", vec!["dash", "comet"]),
        ("which is better, summit or breeze?", vec!["summit", "breeze"]),
    ] {
        let reply = after(&[JACKETS, request]).await;
        assert_eq!(reply.tools(), ["product_comparison"], "{request}");
        assert_eq!(reply.product_ids(), expected, "{request}");
    }
    after(&["compare the first two"]).await.says("Which products");
    after(&["compare Dash and Zeppelin"]).await.says("Which products");
}

#[tokio::test]
async fn a_comparison_is_drawn_from_the_listings_and_has_no_opinion() {
    let reply = after(&["compare Breeze and Summit"]).await;
    let card = reply.output("product_comparison");
    assert_eq!((card.get("pick"), card["items"][0].get("rating")), (None, None));
    assert_eq!(card["items"][1]["take"], "Three layers stand up to any mountain storm.");
    assert_eq!(card["rows"][0], json!({ "label": "Brand", "values": ["Fell", "Crag"] }));
}

#[tokio::test]
async fn a_place_is_never_mistaken_for_a_title_that_holds_the_same_words() {
    let shopper = TestApp::selling(demo::catalog()).await.shopper();
    let mugs = shopper.say("show me mugs").await.product_ids();
    assert_eq!(shopper.say("compare the first two").await.product_ids(), mugs[..2]);
    assert_eq!(shopper.say("tell me about the first mug").await.product_ids(), mugs[..1]);
}

#[tokio::test]
async fn every_product_has_a_detail_card_with_exactly_three_benefits() {
    for contents in [outfitters(), demo::catalog()] {
        let shopper = TestApp::selling(contents.clone()).await.shopper();
        for product in contents.products.iter().filter(|product| product.is_available()) {
            let reply = shopper.say(&format!("tell me more about {}", product.title)).await;
            let card = reply.output("product_detail");
            assert_eq!((&card["product"]["id"], card["benefits"].as_array().unwrap().len()), (&json!(product.id), 3));
        }
    }
}

#[tokio::test]
async fn a_question_about_a_product_is_answered_from_its_listing() {
    after(&[JACKETS, "the third one", "how heavy is it?"]).await.says("> It weighs 340 g with its hood.");
    after(&["is the Storm waterproof?"]).await.says("Tags: waterproof");
    after(&["is the Town Jacket fireproof?"]).await.says("doesn't say");
    assert_eq!(after(&["how much is the Comet?"]).await.says("The card shows the price").product_ids(), ["comet"]);
    after(&[JACKETS, "the third one", "in green"]).await.says("**Color**: Red, Navy");
}

#[tokio::test]
async fn the_page_that_the_shopper_is_on_is_what_this_means() {
    let mut shopper = shopper().await;
    for (address, product) in
        [("products/dash?ref=1", "dash"), ("?product=comet", "comet"), ("de/produkt/town/", "town")]
    {
        shopper.metadata["page"] = json!({ "url": format!("https://shop.example/{address}"), "title": "" });
        assert_eq!(shopper.say("tell me more about this").await.product_ids(), [product]);
    }
}

#[tokio::test]
async fn a_products_page_has_starters_that_its_listing_answers() {
    let app = TestApp::selling(demo::catalog()).await;
    let starters = async |path: &str, locale: &str| -> Vec<String> {
        let response = app.get(&format!("/api/starters?page=https://shop.example/{path}&locale={locale}")).await;
        serde_json::from_str(&text_of(response).await).unwrap()
    };
    assert_eq!(starters("about", "en").await, [""; 0]);
    assert_eq!(starters("products/squall-rain-jacket", "de-AT").await[0], "Ist es wasserdicht?");
    for product in demo::catalog().products.iter().step_by(4) {
        let (path, mut shopper) = (format!("products/{}", product.handle), app.shopper());
        shopper.metadata["page"] = json!({ "url": format!("https://shop.example/{path}"), "title": "" });
        let starters = starters(&path, "en").await;
        assert_eq!(starters.len(), 3);
        for starter in starters {
            let text = shopper.say(&starter).await.text();
            assert!(text.contains(&product.title) && !text.contains("doesn't say"), "{starter} {text}");
        }
    }
}

#[tokio::test]
async fn it_answers_in_the_shoppers_language_and_marks_the_reply_with_it() {
    let shopper = shopper().await;
    let reply = shopper.say("Hallo, wer sind Sie?").await;
    assert_eq!(json!(reply.says("kein Sprachmodell").message.metadata)["language"], "de");
    shopper.say("Dash").await.says("Treffer");
}

#[tokio::test]
async fn only_the_demo_shops_agent_starts_with_suggested_replies_and_they_are_understood() {
    let suggested = |reply: &Reply| reply.message.data("suggestions").map(|data| json!(data)["replies"].take());
    assert_eq!(suggested(&after(&[JACKETS]).await), None);
    let shopper = TestApp::start(&Database::sqlite(), None, options()).await.shopper();
    let replies = suggested(&shopper.say("show me tents").await).unwrap();
    assert_eq!(shopper.say(replies[1].as_str().unwrap()).await.tools(), ["product_comparison"]);
    assert_eq!(shopper.say(replies[0].as_str().unwrap()).await.tools(), ["product_detail"]);
}

#[tokio::test]
async fn small_talk_needs_no_tool() {
    for (message, expected) in [
        ("Hi there!", "Hello!"),
        ("thanks", "Glad to help"),
        ("are you a robot?", "automated assistant"),
        ("what do you sell?", "Jackets"),
        ("what is your returns policy?", "nothing about that on the shop's pages"),
    ] {
        assert!(after(&[message]).await.says(expected).tools().is_empty(), "{message}");
    }
}

#[tokio::test]
async fn a_vague_request_asks_about_the_matches_and_uses_the_answers() {
    let shopper = shopper().await;
    let asked = shopper.say("jacket").await;
    let questions = asked.input("clarifying_questions")["questions"].take();
    assert_eq!(questions[0]["options"], json!(["Under $65", "$65 to $95", "$95 or more"]));
    assert_eq!(questions[1], json!({ "text": "Which size?", "options": ["S", "M", "L"] }));

    let answers = json!([
        { "question": questions[0]["text"], "choices": ["$95 or more"] },
        { "question": "Which colour?", "choices": [], "other": "blue" },
    ]);
    let reply = shopper.answer(&asked, json!({ "status": "answered", "answers": answers })).await;
    assert_eq!(reply.message.id, asked.message.id);
    assert_eq!(reply.variants().iter().map(|variant| &variant["title"]).collect::<Vec<_>>(), ["Navy / M"]);
}

#[tokio::test]
async fn a_gift_request_asks_what_kind() {
    let shopper = shopper().await;
    let asked = shopper.say("I need a gift for my dad").await;
    let kind = asked.input("clarifying_questions")["questions"][0].take();
    assert_eq!(kind["options"], json!(["Jackets", "Fixed Gear Bicycles", "Tools", "Mugs"]));
    let answers = json!([{ "question": kind["text"], "choices": ["Mugs"] }]);
    assert_eq!(
        shopper.answer(&asked, json!({ "status": "answered", "answers": answers })).await.product_ids(),
        ["mug"]
    );
}

#[tokio::test]
async fn skipping_shows_the_matches_closing_does_not_and_typing_goes_on_from_them() {
    let outcome = async |output: Value| {
        let shopper = shopper().await;
        shopper.answer(&shopper.say("jacket").await, output).await
    };
    assert_eq!(outcome(json!({ "status": "skipped" })).await.offers().len(), 4);
    for output in [json!({ "status": "closed" }), json!({ "status": "set_aside" }), json!(7)] {
        assert!(outcome(output).await.says("No problem").tools().is_empty());
    }
    assert_eq!(after(&["jacket", "under 70"]).await.product_ids(), ["breeze"]);
}

#[tokio::test]
async fn another_currency_is_named_and_never_put_on_a_price() {
    let mut shopper = shopper().await;
    shopper.metadata["currency"] = json!("EUR");
    let reply = shopper.say("jacket under €70").await;
    reply.says("read your budget as USD").says("My prices are in USD, while this page shows EUR.");
    assert_eq!(reply.variants()[0]["price"], json!({ "amount": 6000, "currency": "USD" }));
}

#[tokio::test]
async fn another_currency_is_named_beside_a_budget_question() {
    let (mut shopper, note) = (shopper().await, "My prices are in USD, while this page shows EUR.");
    shopper.metadata["currency"] = json!("EUR");
    assert!(shopper.say("jacket").await.says(note).tools().contains(&"clarifying_questions"));
}

#[tokio::test]
async fn a_warning_that_many_products_share_is_looked_up_and_quoted() {
    let mut contents = outfitters();
    contents.products[..5].iter_mut().for_each(|product| product.description += "\nContains peanuts.");
    let app = TestApp::selling(contents).await;
    app.shopper().say("does the Storm Jacket contain peanuts?").await.says("> Contains peanuts.");
    let found = call(&app.toolbox(Vec::new()).await, "search_products", json!({ "ids": ["storm"] })).await.unwrap();
    assert_contains(found["products"][0]["description"].as_str().unwrap(), "Contains peanuts.");
}

#[tokio::test]
async fn what_is_sold_out_is_never_said_to_be_in_stock() {
    let mut contents = outfitters();
    let relic = contents.products.iter_mut().find(|product| product.id == "relic").unwrap();
    (relic.vendor, relic.product_type) = Default::default();
    let app = TestApp::selling(contents).await;
    app.configure(|spec| spec.capabilities = vec![Capability::OutOfStockProducts]).await;
    for message in ["tell me about the Relic", "purple relic"] {
        let reply = app.shopper().say(message).await;
        assert_eq!(reply.product_ids(), ["relic"]);
        let said = json!(reply.message).to_string().to_lowercase();
        assert!(!said.contains("in stock"), "{said}");
    }
}

#[tokio::test]
async fn no_mix_of_words_makes_a_turn_fail() {
    let words: Vec<_> =
        "add compare the first two last 0 3 99 1e9 9999999999999999999999 $ € - , # under over between \
        and to than not in size it them cheaper more is tell me about storm jacket blue dark xl 54cm gift ones my cart \
        how much number É 自転車 🚲 '"
            .split_whitespace()
            .collect();
    let (shopper, mut seed) = (shopper().await, 1_usize);
    let mut next = || {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
        seed >> 8
    };
    for _ in 0..300 {
        let message = (0..=next() % 6).map(|_| words[next() % words.len()]).collect::<Vec<_>>().join(" ");
        let reply = shopper.say(&message).await;
        assert!(reply.ending() == "finish" && !(reply.text().is_empty() && reply.tools().is_empty()), "{message}");
    }
}
