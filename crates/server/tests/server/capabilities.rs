//! Attached files and suggested replies.

use aisle_api::agents::Capability;
use aisle_models::Provider;
use serde_json::{Value, json};

use crate::support::{
    Database, Reply, Shopper, TestApp, assert_contains,
    model::{End, ScriptedModel, calls, says},
    outfitters, text_of,
};

const PHOTO: &str = "YSBwaG90bw==";
const PDF: &str = "JVBERi0xLjc=";

async fn shopper_with(app: TestApp, capability: Capability) -> Shopper {
    app.configure(|spec| spec.capabilities = vec![capability]).await;
    app.shopper()
}

fn with_files(text: &str, urls: &[&str]) -> Value {
    let files =
        urls.iter().map(|url| json!({ "type": "file", "mediaType": "image/png", "filename": "mine", "url": url }));
    let parts = Vec::from_iter(files.chain([json!({ "type": "text", "text": text })]));
    json!([{ "id": "m", "role": "user", "parts": parts }])
}

fn suggestions(reply: &Reply) -> Value {
    json!(reply.message.data("suggestions"))["replies"].clone()
}

#[tokio::test]
async fn files_reach_the_model_in_a_retry_and_a_follow_up_and_in_no_later_turn() {
    let cut = says("I see ").then(End::Cut);
    let question = calls("clarifying_questions", json!({ "questions": [{ "text": "Which?" }] }));
    let urls = [format!("data:image/png;base64,{PHOTO}"), format!("data:application/pdf;base64,{PDF}")];
    for database in Database::each().await {
        for model in ScriptedModel::each(&[cut.clone(), question.clone(), says("A mug."), says("Bye.")]).await {
            let app = TestApp::start(&database, Some(outfitters()), model.options()).await;
            let shopper = shopper_with(app, Capability::FileUpload).await;
            assert_eq!(shopper.send(with_files("", &[&urls[0], &urls[1]])).await.ending(), "error");
            let asked = shopper.send(with_files("", &["data:,", "data:,"])).await;
            shopper.answer(&asked, json!({ "status": "skipped" })).await.says("A mug.");
            shopper.say("thanks").await.says("Bye.");

            let has_files = |request: &Value| [PHOTO, PDF].iter().all(|file| request.to_string().contains(file));
            assert_eq!(Vec::from_iter(model.requests().iter().map(has_files)), [true, true, true, false]);
            assert!(!json!(shopper.stored().await).to_string().contains(PHOTO));
            assert!(shopper.app.app.store().turn_data::<aisle_store::Files>(&shopper.id).await.unwrap().is_none());
        }
    }
}

#[tokio::test]
async fn only_small_images_and_pdfs_in_data_urls_are_taken() {
    let shopper = shopper_with(TestApp::new().await, Capability::FileUpload).await;
    let (photo, large) =
        (format!("data:image/png;base64,{PHOTO}"), format!("data:image/png;base64,{}", "A".repeat(5_333_336)));
    for (urls, status, why) in [
        (vec!["https://shop.example/a.png"], 400, "data: URL"),
        (vec!["data:image/png;base64,???"], 400, "base64"),
        (vec!["data:image/svg+xml;base64,AAAA"], 400, "JPEG"),
        (vec![&large], 413, "4 MB"),
        (vec![&photo; 4], 413, "3 files"),
    ] {
        let response = shopper.app.post(&shopper.body(with_files("What is this?", &urls))).await;
        assert_eq!(response.status(), status);
        assert_contains(&text_of(response).await, why);
    }
    assert_eq!(shopper.stored().await, []);
    shopper.send(with_files("", &[&photo])).await.says("can't open files");
}

#[tokio::test]
async fn with_uploads_off_files_alone_are_refused_and_text_beside_them_is_answered() {
    let model = ScriptedModel::start(Provider::Compatible, [says("I cannot see it.")]).await;
    let (shopper, photo) = (model.app().await.shopper(), format!("data:image/png;base64,{PHOTO}"));
    let response = shopper.app.post(&shopper.body(with_files("", &[&photo]))).await;
    assert_eq!(response.status(), 400);
    assert_contains(&text_of(response).await, "takes no files");

    shopper.send(with_files("What is this?", &[&photo])).await.says("I cannot see it.");
    let request = model.requests()[0].to_string();
    assert!(request.contains("which you cannot open") && !request.contains(PHOTO));
}

#[tokio::test]
async fn a_model_suggests_replies_after_an_answer_and_never_while_questions_are_open() {
    let list = "<replies>In blue? | In blue? | | Cheaper | More | A fourth</replies>";
    let question = says(list).and("clarifying_questions", json!({ "questions": [{ "text": "Which?" }] }));
    let card =
        says(&format!("Try the mug. {list}")).and("product_carousel", json!({ "items": [{ "product_id": "mug" }] }));
    for model in ScriptedModel::each(&[question, card, says("Bye.")]).await {
        let shopper = shopper_with(model.app().await, Capability::SuggestedReplies).await;
        let asked = shopper.say("a gift").await;
        assert_eq!((suggestions(&asked), asked.text()), (Value::Null, String::new()));
        let reply = shopper.answer(&asked, json!({ "status": "skipped" })).await;
        assert_eq!(
            (suggestions(&reply), reply.text().as_str()),
            (json!(["In blue?", "Cheaper", "More"]), "Try the mug.")
        );
        assert_eq!((suggestions(&shopper.say("thanks").await), model.requests().len()), (Value::Null, 3));
    }
}

#[tokio::test]
async fn the_built_in_assistant_suggests_only_what_it_understands() {
    let app = TestApp::new().await;
    assert_eq!(suggestions(&app.shopper().say("cheapest jackets").await), Value::Null);
    shopper_with(app.clone(), Capability::SuggestedReplies).await;
    let expected = [&["product_detail"][..], &["product_comparison"]];
    for (index, tools) in expected.into_iter().enumerate() {
        let shopper = app.shopper();
        let suggested = suggestions(&shopper.say("cheapest jackets").await);
        let reply = shopper.say(suggested[index].as_str().unwrap()).await;
        assert!(tools.contains(reply.tools().last().unwrap()), "{suggested}: {}", reply.text());
    }
    let shopper = app.shopper();
    assert_eq!(suggestions(&shopper.say("tell me about the mug").await)[0], "Add it to my cart");
    assert_eq!(shopper.say("Add it to my cart").await.tools(), ["update_cart"]);
}
