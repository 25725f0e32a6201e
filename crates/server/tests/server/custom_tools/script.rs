//! Scripts: what they see, what they can do, and their limits.

use super::*;
use crate::support::model::{calls, says};

#[tokio::test]
async fn a_script_that_loops_allocates_or_recurses_without_end_fails_clearly() {
    let shop = Workshop::new().await;
    for (slug, code) in
        [("loops", "for (;;) try { for (;;); } catch {}"), ("backtracks", "/(a+)+$/.test('a'.repeat(60) + '!')")]
    {
        let id = shop.add(merged(script(slug, code), json!({ "timeout_ms": 300 }))).await;
        // On a busy machine the call's own timeout comes first.
        let error = shop.fails(&id, json!({}), "").await["error"].to_string();
        assert!(error.contains("ran out of time") || error.contains("within 300 ms"), "{error}");
    }
    for (slug, code, saying) in [
        ("allocates", "const all = []; for (;;) all.push(new Uint8Array(1e6))", "32 MB of memory"),
        ("doubles", "let all = [1]; for (;;) all = all.concat(all)", "32 MB of memory"),
        ("recurses", "const f = () => f() + 1; f()", "stack"),
        ("pads", "return Array(4e9).join('*')", "array is too long"),
        ("appends", "return [].concat(Array(4e9))", "array is too long"),
        ("reverses", "[].reverse.call({ length: 2 ** 53 - 1 })", "array is too long"),
        ("floods", "return 'x'.repeat(2e6)", "result is over"),
        ("throws", "throw new Error('no such size')", "no such size"),
        ("fetches", "fetch('/')", "fetch is not defined"),
        ("hoards", "vars.all = 'x'.repeat(20000)", "variables can take"),
    ] {
        let id = shop.add(merged(script(slug, code), json!({ "timeout_ms": 60_000 }))).await;
        shop.fails(&id, json!({}), saying).await;
    }
    assert_eq!(
        shop.owner.post("custom-tools", script("typo", "return (")).await.refused(400, "script")["field"],
        "config.code"
    );
}

#[tokio::test]
async fn a_script_that_loops_stalls_no_other_conversation_or_script() {
    let shop = Arc::new(Workshop::new().await);
    // It ends by itself soon after the test, since a runtime waits for its threads.
    let code = "const end = Date.now() + 4000; while (Date.now() < end);";
    let looping = shop.add(merged(script("looping", code), json!({ "timeout_ms": 60_000 }))).await;
    let quick = shop.add(merged(script("quick", "return 2 + 2"), json!({ "timeout_ms": 60_000 }))).await;
    let spawn = |_| {
        let (shop, id) = (shop.clone(), looping.clone());
        tokio::spawn(async move { shop.test(&id, json!({})).await })
    };
    let crowd: Vec<_> = (0..40).map(spawn).collect();
    shop.app.shopper().say("jacket").await.output("search_products");
    assert_eq!(shop.test(&quick, json!({})).await["visible"], json!({ "result": 4 }));
    assert!(crowd.iter().filter(|call| !call.is_finished()).count() > 30);
}

#[tokio::test]
async fn a_script_reads_the_conversation_and_its_variables_outlive_the_turn() {
    let script_of_model =
        [calls("order", json!({})), calls("note", json!({})), says("Noted."), calls("echo", json!({})), says("Sent.")];
    let model = ScriptedModel::start(Provider::Compatible, [script_of_model.clone(), script_of_model].concat()).await;
    for database in crate::support::Database::each().await {
        let shop = Workshop::on(TestApp::start(&database, None, model.options()).await).await;
        shop.launch(merged(shop.http("order", json!({ "path": "order" })), json!({ "visible_fields": ["number"] })))
            .await;
        shop.launch(script(
            "note",
            "vars.last = results.order.number; return { results, history, profile, userInput }",
        ))
        .await;
        shop.launch(shop.http("echo", json!({ "path": "{{vars.last}}/{{results.order.number}}" }))).await;
        let shopper = shop.app.shopper();
        let seen = json!({
            "results": { "order": { "number": "1042" } }, "history": [{ "role": "user", "text": "hello" }],
            "profile": null, "userInput": "hello",
        });
        assert_eq!(shopper.say("hello").await.output("note"), seen);
        assert_eq!(shopper.say("again").await.output("echo")["path"], "/api/1042/1042");
        let store = shop.app.app.store();
        store.set_variables(&shopper.id, json!({ "last": null }).as_object().unwrap()).await.unwrap();
        assert!(store.variables(&shopper.id).await.unwrap().is_empty());
    }
}

#[tokio::test]
async fn scripts_of_one_step_keep_each_others_variables() {
    let (shop, _model) = Workshop::with_model([calls("slow", json!({})).and("quick", json!({})), says("Done.")]).await;
    let slow = "const end = Date.now() + 300; while (Date.now() < end); vars.b = [2, 1].sort().join()";
    for (slug, code) in [("slow", slow), ("quick", "vars.a = 1")] {
        shop.launch(merged(script(slug, code), json!({ "timeout_ms": 60_000 }))).await;
    }
    let shopper = shop.app.shopper();
    shopper.say("hello").await.says("Done.");
    assert_eq!(json!(shop.app.app.store().variables(&shopper.id).await.unwrap()), json!({ "a": 1, "b": "1,2" }));
}

#[tokio::test]
async fn a_script_can_suppress_the_reply_and_end_the_conversation() {
    let (shop, model) =
        Workshop::with_model([calls("hush", json!({})), calls("bye", json!({})), says("Goodbye.")]).await;
    shop.launch(script("hush", "suppressReply()")).await;
    shop.launch(script("bye", "endConversation()")).await;
    let shopper = shop.app.shopper();
    let silent = shopper.say("hush").await;
    assert_eq!((silent.text().as_str(), silent.ending()), ("", "finish"));
    shopper.say("bye").await.says("Goodbye.");
    shopper.say("hello?").await.says("This conversation has ended.");
    assert_eq!(model.requests().len(), 3);
    assert_eq!(shop.reason_for_person(&shopper).await, "");
}
