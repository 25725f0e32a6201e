//! Formats a tool's result for a model: shortened, with prices as text, and tagged if the content is untrusted.

use aisle_common::money;
use aisle_models::{escaped, untrusted};
use aisle_protocol::{
    Json, Money, Offer, ToolCall,
    cards::Carousel,
    tools::{CLARIFYING_QUESTIONS, ProductCard, is_cart},
};
use aisle_tools::{Toolbox, built_in::pages::PRODUCT_PREFIX};
use serde_json::{Value, json};

const MAX_VARIANTS: usize = 40;
const MAX_CLIENT_RESULT_LENGTH: usize = 6000;

/// Escapes tags in the shopper's own text, so that it cannot open or close an `<untrusted>` tag.
pub fn without_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |all, piece| {
        let is_tag = piece.trim_start().starts_with(|c: char| c == '/' || c.is_alphabetic());
        all + if is_tag { "&lt;" } else { "<" } + piece
    })
}

pub fn for_model(call: &ToolCall, toolbox: &Toolbox, max_length: usize) -> String {
    let name = call.name.as_str();
    let is_client = name == CLARIFYING_QUESTIONS || is_cart(name);
    let content = match (&call.output, &call.error) {
        (Some(output), _) => short_card(name, output).unwrap_or_else(|| {
            let mut output = json!(output);
            if is_cart(name) {
                write_prices(&mut output);
            }
            output
        }),
        (None, error) => json!({ "error": error.as_deref().unwrap_or("This call did not run.") }),
    };
    let is_of_page = |shown: &Value| shown["product_id"].as_str().is_some_and(|id| id.starts_with(PRODUCT_PREFIX));
    if content["shown"].as_array().is_some_and(|shown| shown.iter().any(is_of_page)) {
        return untrusted(name, &cut(content, max_length));
    }
    let content = cut(content, if is_client { max_length.min(MAX_CLIENT_RESULT_LENGTH) } else { max_length });
    // The result of a tool that is no longer offered is treated as untrusted.
    let is_trusted = !is_client && toolbox.find(name).is_some_and(|tool| !tool.is_untrusted);
    if is_trusted { escaped(&content) } else { untrusted(if is_client { "browser" } else { name }, &content) }
}

/// Reduces a card's output to its products. The model wrote the rest itself, or does not need it.
fn short_card(name: &str, output: &Json) -> Option<Value> {
    let card = ProductCard::named(name)?;
    let offers = match card {
        ProductCard::Detail => vec![output.read::<Offer>().ok()?],
        ProductCard::Carousel | ProductCard::Comparison => output.read::<Carousel<Offer>>().ok()?.items,
    };
    let shown = offers.iter().map(|Offer { product, variant_id, can_add_to_cart }| {
        let mut variants: Vec<_> = product.variants.iter().collect();
        variants.sort_by_key(|variant| (Some(&variant.id) != variant_id.as_ref(), !variant.is_available()));
        let listed = variants.iter().take(if card == ProductCard::Detail { MAX_VARIANTS } else { 1 }).map(|variant| {
            let (price, in_stock) = (money::format(&variant.price), variant.is_available());
            json!({ "variant_id": variant.id, "title": variant.title, "price": price, "in_stock": in_stock })
        });
        json!({
            "product_id": product.id,
            "title": product.title,
            "variant_count": variants.len(),
            "variants": Vec::from_iter(listed),
            "can_add_to_cart": can_add_to_cart.unwrap_or(true),
        })
    });
    Some(json!({ "shown": Vec::from_iter(shown) }))
}

pub fn cut(content: Value, max_length: usize) -> Value {
    let text = content.to_string();
    match text.char_indices().nth(max_length) {
        Some((end, _)) => json!({ "cut_short": text[..end] }),
        None => content,
    }
}

/// Replaces amounts in minor units with formatted prices, or a model would read 1999 cents as 1,999 dollars.
fn write_prices(value: &mut Value) {
    let price = value.get("amount").and_then(|_| serde_json::from_value::<Money>(value.clone()).ok());
    match (price.filter(Money::is_valid), &mut *value) {
        (Some(price), _) => *value = money::format(&price).into(),
        (None, Value::Object(fields)) => fields.values_mut().for_each(write_prices),
        (None, Value::Array(items)) => items.iter_mut().for_each(write_prices),
        _ => {}
    }
}
