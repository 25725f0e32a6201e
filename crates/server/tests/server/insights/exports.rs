//! Figures and conversations as CSV, and through `/mcp`.

use std::collections::HashMap;

use aisle_common::clock::day;

use super::*;

async fn rows(owner: &Member, path: &str) -> Vec<HashMap<String, String>> {
    let answer = owner.get(path).await;
    assert_eq!(answer.headers["content-type"], "text/csv; charset=utf-8");
    let text = answer.ok().as_str().unwrap().to_owned();
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[tokio::test]
async fn exports_keep_currencies_apart_and_a_shoppers_text_is_no_formula() {
    let app = TestApp::new().await;
    let (shop, time) = (Shop::of(&app).await, now() - DAY);
    let shopper = Shopper { id: "@id".to_owned(), ..app.shopper() };
    shopper.say("=SUM(1,2) \"é\";+3").await;
    shopper.say("storm jacket").await;
    backdate(&shopper, time).await;
    shop.report(&order("1", &shopper, time, "12.05", &[])).await;
    shop.report(&changed(&order("2", &shopper, time, "1500", &[]), json!({ "currency": "JPY" }))).await;
    let range = format!("from={}&to={}", day(time - DAY), day(time));

    let figures = rows(&shop.owner, &format!("insights/figures.csv?{range}")).await;
    let cells = |row: usize| ["day", "orders", "revenue_USD", "revenue_JPY"].map(|name| figures[row][name].as_str());
    assert_eq!([cells(0), cells(1)], [[&day(time - DAY), "0", "0.00", "0"], [&day(time), "2", "12.05", "1500"]]);

    let messages = rows(&shop.owner, &format!("insights/conversations.csv?{range}&figure=orders")).await;
    assert_eq!(messages.len(), 4);
    let first = ["conversation_id", "role", "text"].map(|name| messages[0][name].as_str());
    assert_eq!(first, ["'@id", "user", "'=SUM(1,2) \"é\";'+3"]);
    assert!(messages[3]["products"].contains("Storm Jacket"));
}

#[tokio::test]
async fn mcp_gives_the_same_figures_and_their_conversations() {
    let app = TestApp::new().await;
    let (owner, shopper, time) = (app.owner().await, app.shopper(), now() - DAY);
    shopper.say("cheapest jackets").await;
    backdate(&shopper, time).await;
    let key = owner.post("keys", json!({ "name": "Reports", "role_id": "viewer" })).await.ok();
    let client = app.stranger().with("authorization", &format!("Bearer {}", key["secret"].as_str().unwrap()));
    let client = client.with("content-type", "application/json").with("accept", "application/json, text/event-stream");
    let call = async |name: &str, arguments: Value| {
        let params = json!({ "name": name, "arguments": arguments });
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params });
        client.post("/mcp", request).await.ok()["result"]["structuredContent"].take()
    };
    assert_eq!(call("get_insights", json!({ "to": day(time) })).await["totals"]["shown"], 1);
    assert_eq!(
        call("list_figure_conversations", json!({ "figure": "shown" })).await["conversations"][0]["id"],
        shopper.id
    );
}
