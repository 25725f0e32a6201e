//! The built-in assistant keeps to the tools and capabilities of the version that answers.

use aisle_api::agents::{Capability, ChatTool, VersionSpec};
use serde_json::json;

use crate::support::{Shopper, TestApp};

async fn shopper_of(change: impl FnOnce(&mut VersionSpec)) -> Shopper {
    let app = TestApp::new().await;
    app.configure(change).await;
    app.shopper()
}

async fn without(tool: ChatTool) -> Shopper {
    shopper_of(|spec| spec.tools.retain(|kept| *kept != tool)).await
}

#[tokio::test]
async fn without_comparisons_or_details_it_shows_a_carousel() {
    let reply = without(ChatTool::ProductComparison).await.say("compare Dash and Storm").await;
    assert_eq!(reply.tools(), ["product_carousel"]);
    assert_eq!(reply.product_ids(), ["dash", "storm"]);
    let reply = without(ChatTool::ProductDetail).await.say("tell me about the Dash").await;
    assert_eq!(reply.tools(), ["product_carousel"]);
}

#[tokio::test]
async fn without_carousels_it_lists_links_that_can_be_pointed_at() {
    let shopper = without(ChatTool::ProductCarousel).await;
    let reply = shopper.say("cheapest bikes").await;
    assert_eq!(reply.says("1. [Dash](").says("/demo/products/dash").tools(), ["search_products"]);
    assert_eq!(shopper.say("the first one").await.product_ids(), ["dash"]);
}

#[tokio::test]
async fn without_questions_it_asks_in_words_and_adds_nothing() {
    let reply = without(ChatTool::ClarifyingQuestions).await.say("add the Storm to my cart").await;
    assert!(reply.says("Which colour for Storm Jacket? Red, Navy").tools().is_empty());
}

#[tokio::test]
async fn it_shows_what_is_sold_out_only_with_the_capability() {
    assert!(shopper_of(|_| ()).await.say("tell me about the Relic").await.says("sold out").tools().is_empty());
    let shopper = shopper_of(|spec| spec.capabilities = vec![Capability::OutOfStockProducts]).await;
    assert_eq!(shopper.say("tell me about the Relic").await.says("sold out").product_ids(), ["relic"]);
}

#[tokio::test]
async fn no_choice_of_tools_makes_a_reply_fail() {
    let app = TestApp::new().await;
    let cards = &ChatTool::ALL[..5];
    let choices = (0..cards.len()).map(|only| (vec![cards[only]], true));
    for (tools, uses_catalog) in choices.chain([(Vec::new(), true), (cards.to_vec(), false)]) {
        app.configure(|spec| *spec = VersionSpec { tools: tools.clone(), uses_catalog, ..VersionSpec::default() })
            .await;
        let shopper = app.shopper();
        for text in ["bike", "show me bikes", "compare bikes", "the first one", "cheaper", "add the Storm", "my cart"] {
            let reply = shopper.send(json!([shopper.message(text)])).await;
            assert_eq!(reply.ending(), "finish", "{text} with {tools:?}");
        }
    }
}
