//! What the catalog has for a message, found before the model is asked. That saves the model a request to search.
//!
//! It is not stored in the conversation. A follow-up finds it again, and a later message has its own.

use aisle_common::text::clip;
use aisle_models::untrusted;
use aisle_protocol::{Json, Message, tools::SEARCH_PRODUCTS};
use aisle_tools::{ToolResult, Toolbox};
use serde_json::{Value, json};

const MAX_QUERY_CHARS: usize = 200;
const MAX_TEXT_CHARS: usize = 500;
const MAX_LIST_LENGTH: usize = 8;

/// Lines to add to the shopper's message.
pub async fn notes(toolbox: &Toolbox, asked: &Message) -> Vec<String> {
    if !toolbox.has(SEARCH_PRODUCTS) || asked.add_to_cart_request().is_some() {
        return Vec::new();
    }
    let (text, on_page) = (asked.text(), toolbox.turn().product_on_page());
    let query = Some(clip(text.trim(), MAX_QUERY_CHARS)).filter(|query| !query.is_empty());
    let searches = [
        ("The product on this page, shortened", on_page.map(|product| json!({ "ids": [product.id] }))),
        ("A search for the message's words, with no filter", query.map(|query| json!({ "query": query }))),
    ];
    let mut notes = Vec::new();
    for (what, input) in searches {
        let Some(input) = input else { continue };
        let Ok(ToolResult::Output(output)) = toolbox.call(SEARCH_PRODUCTS, &Json::of(&input)).await else { continue };
        let mut found = json!(output);
        if found["products"].as_array().is_some_and(|products| !products.is_empty()) {
            shorten(&mut found);
            notes.push(format!("[{what}] {}", untrusted(SEARCH_PRODUCTS, &found)));
        }
    }
    notes
}

/// Marks each cut, and cuts a text between words so that no number is truncated.
fn shorten(value: &mut Value) {
    match value {
        Value::String(text) if text.chars().count() > MAX_TEXT_CHARS => {
            let start = clip(text, MAX_TEXT_CHARS);
            *text = format!("{}…", start.rsplit_once(char::is_whitespace).map_or(start, |(words, _)| words));
        }
        Value::Array(items) => {
            if items.len() > MAX_LIST_LENGTH {
                let left_out = items.split_off(MAX_LIST_LENGTH).len();
                items.push(format!("and {left_out} more").into());
            }
            items.iter_mut().for_each(shorten);
        }
        Value::Object(fields) => fields.values_mut().for_each(shorten),
        _ => {}
    }
}
