//! What a page declares in schema.org's terms. Microdata is read into the same shape as JSON-LD.

use std::iter;

use aisle_api::pages::Question;
use aisle_common::text::clip;
use dom_query::{Document, NodeRef};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{MAX_HTML_BYTES, attribute, outline, tidy};

/// The properties that lead to the page's main subject. Lists and related products are not followed.
const LEADS: [&str; 3] = ["@graph", "mainEntity", "itemReviewed"];
const MAX_ITEM_DEPTH: usize = 6;
const MAX_TEXT_CHARS: usize = 20_000;
/// The most memory for a page's microdata. Nested properties and properties with several names copy the same text.
const MICRODATA_BYTES: usize = 2 * MAX_HTML_BYTES;
/// The approximate memory that a value uses besides its text.
const VALUE_BYTES: usize = 200;

pub struct Declared(Vec<Value>);

impl Declared {
    pub fn read(document: &Document) -> Self {
        let scripts = document.select(r#"script[type^="application/ld+json" i]"#);
        let mut roots: Vec<_> = scripts.nodes().iter().filter_map(|script| json_ld(&script.text())).collect();
        let mut scopes = document.select("[itemscope]").nodes().to_vec();
        scopes.retain(|scope| !scope.has_attr("itemprop"));
        let mut spent = 0;
        roots.extend(scopes.iter().map_while(|scope| (spent < MICRODATA_BYTES).then(|| item(scope, 0, &mut spent))));
        Self(roots)
    }

    /// Things of any of these types, in the page's order.
    pub fn all(&self, types: &[&str]) -> Vec<&Value> {
        let (mut found, mut pending): (Vec<_>, Vec<_>) = (Vec::new(), self.0.iter().rev().collect());
        while let Some(value) = pending.pop() {
            match value {
                Value::Array(items) => pending.extend(items.iter().rev()),
                Value::Object(fields) => {
                    found.extend(each(&value["@type"]).any(|kind| types.contains(&term(kind))).then_some(value));
                    pending.extend(LEADS.iter().filter_map(|lead| fields.get(*lead)));
                }
                _ => {}
            }
        }
        found
    }

    pub fn faq(&self) -> Vec<Question> {
        let entry = |asked: &Value| {
            let (question, answer) = (text(&asked["name"]), text(&first(&asked["acceptedAnswer"])["text"]));
            (!question.is_empty() && !answer.is_empty()).then_some(Question { question, answer })
        };
        self.all(&["Question"]).into_iter().filter_map(entry).collect()
    }
}

/// Shops wrap it in CDATA or comments, and leave line breaks in its strings. `tame` has escaped each `<`.
fn json_ld(script: &str) -> Option<Value> {
    let script = script.replace(r"\u003c![CDATA[", "").replace(char::is_control, " ");
    Value::deserialize(&mut serde_json::Deserializer::from_str(&script[script.find(['{', '['])?..])).ok()
}

fn item(scope: &NodeRef, depth: usize, spent: &mut usize) -> Value {
    let kind = attribute(scope, "itemtype");
    *spent += VALUE_BYTES + kind.len();
    let mut fields = Map::from_iter([("@type".to_owned(), json!(kind))]);
    let mut pending: Vec<_> = scope.children_it(true).collect();
    while let Some(node) = pending.pop().filter(|_| *spent < MICRODATA_BYTES) {
        let (names, is_scope) = (attribute(&node, "itemprop"), node.has_attr("itemscope"));
        if !names.is_empty() && depth < MAX_ITEM_DEPTH {
            let before = *spent;
            *spent += VALUE_BYTES + names.len();
            let value = if is_scope { item(&node, depth + 1, spent) } else { json!(property(&node, spent)) };
            let has_room_for_copy = *spent < MICRODATA_BYTES;
            let names: Vec<_> = names.split_whitespace().take(1 + usize::from(has_room_for_copy)).collect();
            *spent += if names.len() > 1 { *spent - before } else { 0 };
            for (name, value) in names.iter().zip(iter::repeat_n(value, names.len())) {
                if let Value::Array(values) = fields.entry(*name).or_insert(json!([])) {
                    values.push(value);
                }
            }
        }
        if !is_scope {
            pending.extend(node.children_it(true));
        }
    }
    Value::Object(fields)
}

fn property(node: &NodeRef, spent: &mut usize) -> String {
    *spent += node.html().len();
    let is_named_link = node.has_name("x-a") && !matches!(&*attribute(node, "itemprop"), "url" | "image");
    let sources = if is_named_link { &["content"][..] } else { &["content", "src", "href"] };
    let given = sources.iter().find_map(|name| node.attr(name));
    given.map_or_else(|| clip(&outline::text_of(node), MAX_TEXT_CHARS).to_owned(), |value| value.to_string())
}

/// A property may hold one value or a list.
pub fn each(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter(|value| !value.is_null())
}

pub fn first(value: &Value) -> &Value {
    each(value).next().unwrap_or(&Value::Null)
}

/// "InStock" in "https://schema.org/InStock".
pub fn term(value: &Value) -> &str {
    first(value).as_str().unwrap_or_default().trim().rsplit(['/', ':']).next().unwrap_or_default()
}

/// A value as plain text, or the name of a thing. Shops put HTML and entities in both.
pub fn text(value: &Value) -> String {
    match first(value) {
        Value::String(html) if html.contains("</") || html.contains("<br") => {
            super::parse(clip(html, MAX_TEXT_CHARS)).body().as_ref().map(outline::text_of).unwrap_or_default()
        }
        Value::String(text) => tidy(&html_escape::decode_html_entities(clip(text, MAX_TEXT_CHARS))),
        Value::Number(number) => number.to_string(),
        Value::Object(thing) => thing.get("name").or(thing.get("@value")).map(text).unwrap_or_default(),
        _ => String::new(),
    }
}
