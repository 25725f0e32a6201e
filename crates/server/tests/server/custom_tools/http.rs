//! What an HTTP tool sends, and what it makes of the answer.

use super::*;

#[tokio::test]
async fn with_no_template_parameters_go_in_the_query_for_get_and_else_in_a_json_body() {
    let shop = Workshop::new().await;
    for method in ["GET", "POST", "PUT", "PATCH", "DELETE"] {
        let tool = shop.http(&method.to_lowercase(), json!({ "method": method, "path": "/stock/{id}" }));
        let parameters = json!([
            { "name": "id" },
            { "name": "count", "type": "number" },
            { "name": "depot", "source": { "from": "constant", "value": "north" } },
        ]);
        let id = shop.add(merged(tool, json!({ "parameters": parameters, "writes": method != "GET" }))).await;
        let result = shop.test(&id, json!({ "id": "A1", "count": 2 })).await;
        assert_eq!(result["http_status"], 200);
        assert!(result["microseconds"].as_i64() > Some(0));
        let sent = shop.received().pop().unwrap();
        assert_eq!((&sent["method"], &sent["path"]), (&json!(method), &json!("/api/stock/A1")));
        assert_eq!(sent["headers"]["authorization"], format!("Bearer {TOKEN}"));
        match method {
            "GET" => assert_eq!(sent["query"], json!({ "count": "2", "depot": "north" })),
            _ => assert_eq!(sent["body"], json!({ "count": 2, "depot": "north" })),
        }
        shop.fails(&id, json!({ "id": "A1", "depot": "south" }), "depot").await;
        shop.fails(&id, json!({ "id": "A1", "count": "two" }), "input/count").await;
    }
    assert_eq!(shop.received().len(), 5);
}

#[tokio::test]
async fn each_value_is_escaped_for_where_it_lands_and_never_expanded_again() {
    let shop = Workshop::new().await;
    shop.owner.put("secrets/x", json!({ "value": "top-secret-value" })).await.ok();
    shop.owner.put("settings/constants", json!({ "values": { "region": "eu west" } })).await.ok();
    let config = json!({
        "method": "POST", "path": "{{consts.region}}/{id}",
        "query": [{ "name": "q", "value": "{{input.id}}" }, { "name": "absent", "value": "{{vars.nothing}}" }],
        "headers": [{ "name": "x-key", "value": "Key {{secret:x}}" }],
        "body": r#"{"in": "\"<{{input.id}}>", "said": {{userInput}}, "deep": {"n": {{vars.n}}}}"#,
    });
    let id = shop.add(shop.http("echo", config)).await;
    for value in [
        "{{secret:x}}",
        "{{ 7 * 7 }}",
        "a\", \"admin\": true, \"b\": \"",
        "a\r\nb",
        "a/b?c=d&e#f",
        "\\",
        "%2e%2e",
        "é😀",
    ] {
        let trial = json!({ "input": { "id": value }, "vars": { "n": [1] }, "user_input": value });
        assert_eq!(shop.owner.post(&format!("custom-tools/{id}/test"), trial).await.ok()["error"], Value::Null);
        let sent = shop.received().pop().unwrap();
        let segment = sent["path"].as_str().unwrap().strip_prefix("/api/eu%20west/").unwrap();
        assert!(!segment.contains('/'));
        assert_eq!(percent_encoding::percent_decode_str(segment).decode_utf8_lossy(), value);
        assert_eq!(sent["query"], json!({ "q": value }));
        assert_eq!(sent["body"], json!({ "in": format!("\"<{value}>"), "said": value, "deep": { "n": [1] } }));
        assert_eq!(sent["headers"]["x-key"], "Key top-secret-value");
    }
}

#[tokio::test]
async fn a_value_cannot_climb_the_path_empty_it_or_add_a_header() {
    let shop = Workshop::new().await;
    let id = shop.add(shop.http("order", json!({ "path": "orders/{id}/status" }))).await;
    for value in ["..", ".", "../admin", "a/../../b", "..\\admin", "..;"] {
        shop.fails(&id, json!({ "id": value }), "as a step").await;
    }
    shop.fails(&id, json!({ "id": " " }), "needs a value").await;
    shop.fails(&id, json!({}), "needs a value").await;
    let id = shop.add(shop.http("header", json!({ "headers": [{ "name": "x-id", "value": "{{input.id}}" }] }))).await;
    shop.fails(&id, json!({ "id": "a\r\nx-admin: 1" }), "line break").await;
    assert!(shop.received().is_empty());
    assert_eq!(shop.test(&id, json!({ "id": "Zoë" })).await["visible"]["headers"]["x-id"], "Zoë");
}

#[tokio::test]
async fn an_answer_that_is_slow_huge_not_json_a_redirect_or_an_error_fails_clearly() {
    let shop = Workshop::new().await;
    for (path, saying) in [
        ("huge", "larger than the limit"),
        ("page", "not JSON"),
        ("moved", "redirect is never followed"),
        ("broken", "answered 500"),
        ("missing", "answered 404"),
        ("slow", "no answer within 200 ms"),
    ] {
        let timeout = json!({ "timeout_ms": if path == "slow" { 200 } else { 60_000 } });
        let id = shop.add(merged(shop.http(path, json!({ "path": path })), timeout)).await;
        shop.fails(&id, json!({}), saying).await;
        assert!(!shop.calls(&id).await.to_string().contains("hidden"));
    }
    assert!(shop.received().iter().all(|request| request["path"] != "/api/order"));
    let id = shop.add(shop.http("lenient", json!({ "path": "missing", "answer_statuses": [404] }))).await;
    assert_eq!(shop.test(&id, json!({})).await["visible"], json!({ "found": false }));
}

#[tokio::test]
async fn only_a_get_that_does_not_write_is_retried() {
    let shop = Workshop::new().await;
    let id = shop
        .add(merged(shop.http("flaky", json!({ "path": "flaky", "retries": 3 })), json!({ "timeout_ms": 60_000 })))
        .await;
    assert_eq!(shop.test(&id, json!({})).await["http_status"], 200);
    assert_eq!(shop.received().len(), 3);
    let post = shop.http("post", json!({ "method": "POST", "retries": 1 }));
    let write = merged(shop.http("write", json!({ "retries": 1 })), json!({ "writes": true }));
    for tool in [post, write] {
        shop.owner.post("custom-tools", tool).await.refused(400, "safe to repeat");
    }
}

#[tokio::test]
async fn only_the_visible_fields_pass_and_an_empty_list_shows_nothing() {
    let shop = Workshop::new().await;
    for (slug, fields, visible) in [
        (
            "some",
            json!(["eta.date", "items[].name", "absent.x"]),
            json!({ "eta": { "date": "2027-01-05" }, "items": [{ "name": "Jacket" }] }),
        ),
        ("none", json!([]), json!({})),
        ("misshapen", json!(["items.name", "note.x", "note[]"]), json!({})),
    ] {
        let id =
            shop.add(merged(shop.http(slug, json!({ "path": "order" })), json!({ "visible_fields": fields }))).await;
        let result = shop.test(&id, json!({})).await;
        assert_eq!((&result["raw"], &result["visible"]), (&order(), &visible));
        assert_eq!(shop.calls(&id).await[0]["output"], visible);
    }
}

#[tokio::test]
async fn a_result_that_fails_the_output_schema_is_a_failed_call() {
    let shop = Workshop::new().await;
    let tool = |slug, kind| {
        merged(
            shop.http(slug, json!({ "path": "order" })),
            json!({ "output_schema": { "properties": { "note": { "type": kind } } } }),
        )
    };
    assert_eq!(shop.test(&shop.add(tool("right", "string")).await, json!({})).await["visible"], order());
    let failed = shop.fails(&shop.add(tool("wrong", "number")).await, json!({}), "output schema: result/note").await;
    assert!(!failed["error"].to_string().contains("hidden"));
}

#[tokio::test]
async fn a_connection_needs_https_unless_its_host_is_allowed() {
    use aisle_tools::custom::connections::admit;
    let guard = crate::support::options().guard;
    assert_eq!(admit("api.shop.example/v1", &guard).unwrap().as_str(), "https://api.shop.example/v1");
    assert!(admit("http://127.0.0.1:9/", &guard).is_ok());
    for address in ["http://api.shop.example", "https://10.0.0.1", "https://a:b@shop.example", "file:///x"] {
        assert!(admit(address, &guard).is_err(), "{address}");
    }
    // The tests' guard finds no name, so this shows that the call goes through its resolver.
    let shop = Workshop::new().await;
    let connection = json!({ "name": "Far", "kind": "http", "address": "https://api.shop.example" });
    let connection = shop.owner.post("connections", connection).await.id();
    let id = shop.add(shop.http("far", json!({ "connection_id": connection }))).await;
    shop.fails(&id, json!({}), "cannot find api.shop.example").await;
}

#[tokio::test]
async fn a_template_cannot_read_a_parameter_in_a_way_that_hides_which() {
    let shop = Workshop::new().await;
    let config = json!({ "path": "order", "query": [{ "name": "n", "value": r#"{{input["id"]}}"# }] });
    shop.owner.post("custom-tools", shop.http("order", config)).await.refused(400, "as input.name");
    shop.add(shop.http("whole", json!({ "method": "POST", "path": "order", "body": "{{ input }}" }))).await;
}

#[tokio::test]
async fn every_type_of_parameter_arrives_as_that_type() {
    let shop = Workshop::new().await;
    let kinds = ["string", "number", "boolean", "object", "array"];
    let parameters = json!({ "parameters": kinds.map(|kind| json!({ "name": kind, "type": kind })) });
    let id = shop.add(merged(shop.http("echo", json!({ "method": "POST", "path": "echo" })), parameters)).await;
    let input = json!({ "string": "1", "number": 1.5, "boolean": false, "object": { "a": 1 }, "array": [1, "b"] });
    assert_eq!(shop.test(&id, input.clone()).await["visible"]["body"], input);
    shop.fails(&id, json!({ "boolean": "yes" }), "input is invalid").await;
}

#[tokio::test]
async fn the_log_keeps_little_of_a_huge_input_and_nothing_after_ninety_days() {
    let shop = Workshop::new().await;
    let id = shop.add(shop.http("order", json!({ "path": "order" }))).await;
    shop.test(&id, json!({ "id": ["x".repeat(500_000)], "y".repeat(500_000): 1 })).await;
    assert!((8000..12_000).contains(&shop.calls(&id).await.to_string().len()));
    for (days, count) in [(89, 1), (2, 0)] {
        let age = format!("UPDATE tool_calls SET created_at = created_at - {}", days * 86_400_000_i64);
        shop.app.database.run(&age).await;
        shop.app.app.store().delete_expired().await.unwrap();
        assert_eq!(shop.calls(&id).await.as_array().unwrap().len(), count);
    }
}
