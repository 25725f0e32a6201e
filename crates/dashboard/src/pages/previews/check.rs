//! Names what is wrong with a card's JSON, and where. The widget, to stay small, only says that something is.

use aisle_protocol::{
    Offer, Variant,
    cards::{Carousel, Comparison, Pitch, Story, Verdict},
    cart::{Cart, CartUpdate},
    questions::Questions,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::cards::{Card, State};
use crate::t;

const MAX_NAMED: usize = 5;

pub fn faults(card: Card, state: State, payload: &Value) -> Vec<String> {
    let mut faults = match card {
        Card::Carousel => [read::<Carousel<Value>>(payload, ""), items::<Pitch>(payload)].concat(),
        Card::Comparison => [read::<Comparison<Value>>(payload, ""), items::<Verdict>(payload)].concat(),
        Card::Detail => item::<Story>(payload, ""),
        Card::Questions => read::<Questions>(payload, ""),
        Card::Cart if state.is_cart_request() => read::<CartUpdate>(payload, ""),
        Card::Cart => read::<Cart>(payload, ""),
    };
    faults.dedup();
    faults.truncate(MAX_NAMED);
    faults
}

fn items<Words: DeserializeOwned>(payload: &Value) -> Vec<String> {
    entries(&payload["items"]).flat_map(|(at, entry)| item::<Words>(entry, &format!("items[{at}]"))).collect()
}

/// Reading a product passes over a bad variant, so each is read by itself.
fn item<Words: DeserializeOwned>(item: &Value, path: &str) -> Vec<String> {
    let variants = entries(&item["product"]["variants"])
        .flat_map(|(at, variant)| read::<Variant>(variant, &format!("{path}.product.variants[{at}]")));
    read::<Offer>(item, path).into_iter().chain(variants).chain(read::<Words>(item, path)).collect()
}

fn entries(list: &Value) -> impl Iterator<Item = (usize, &Value)> {
    list.as_array().into_iter().flatten().enumerate()
}

fn read<T: DeserializeOwned>(value: &Value, path: &str) -> Vec<String> {
    let text = format!("{value:#}");
    let Err(error) = serde_json::from_str::<T>(&text) else { return Vec::new() };
    let (place, fault) = (format!("{path}{}", keys_above(&text, error.line())), error.to_string());
    let fault = plain(fault.rsplit_once(" at line ").map_or(&*fault, |(fault, _)| fault));
    vec![if place.is_empty() { fault } else { t!("labelled", label = place.trim_start_matches('.'), text = fault) }]
}

/// serde's sentences name Rust's types.
fn plain(fault: &str) -> String {
    if let Some(name) = fault.strip_prefix("missing field ") {
        return t!("preview-missing", name = name.trim_matches('`'));
    }
    t!(match fault.rsplit_once(", expected ").unwrap_or_default().1 {
        "i32" | "i64" | "u32" | "u64" | "usize" => "preview-needs-whole-number",
        "f32" | "f64" => "preview-needs-number",
        "a string" => "preview-needs-text",
        "a boolean" => "preview-needs-boolean",
        "a sequence" => "preview-needs-list",
        other if other.starts_with("struct") || other == "a map" => "json-of-another-kind",
        _ => "preview-needs-another-value",
    })
}

/// The keys that lead to a line of pretty JSON, as `.price.amount`. serde_path_to_error would turn on a feature of
/// serde, and so end the sharing of compiled dependencies with the widget.
fn keys_above(text: &str, line: usize) -> String {
    let (lines, mut keys, mut limit) = (text.lines().take(line).collect::<Vec<_>>(), String::new(), usize::MAX);
    for line in lines.into_iter().rev() {
        let content = line.trim_start();
        let depth = line.len() - content.len();
        if depth < limit {
            // A closing bracket stands for the line that opened it.
            limit = depth + usize::from(content.starts_with(['}', ']']));
            if let Some((key, _)) = content.strip_prefix('"').and_then(|rest| rest.split_once("\": ")) {
                keys = format!(".{key}{keys}");
            }
        }
    }
    keys
}
