//! Paths into a result, such as `eta.date` and `items[].name`.

use aisle_api::custom_tools::EVERY_FIELD;
use serde_json::{Map, Value};

const EACH: &str = "[]";

fn steps(path: &str) -> Vec<&str> {
    let mut steps = Vec::new();
    for step in path.split('.') {
        let name = step.trim_end_matches(EACH);
        steps.extend((!name.is_empty()).then_some(name));
        steps.extend(std::iter::repeat_n(EACH, (step.len() - name.len()) / EACH.len()));
    }
    steps
}

/// Only the named fields, each with all that it holds.
pub fn visible(result: &Value, fields: &[String]) -> Value {
    let paths: Vec<_> = fields.iter().map(|path| if path == EVERY_FIELD { Vec::new() } else { steps(path) }).collect();
    keep(result, &paths.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap_or_else(|| Map::new().into())
}

fn keep(value: &Value, paths: &[&[&str]]) -> Option<Value> {
    if paths.is_empty() {
        return None;
    }
    if paths.iter().any(|path| path.is_empty()) {
        return Some(value.clone());
    }
    let under = |step: &str| paths.iter().filter(|path| path[0] == step).map(|path| &path[1..]).collect::<Vec<_>>();
    match value {
        Value::Object(fields) => {
            let kept = fields.iter().filter_map(|(name, field)| Some((name.clone(), keep(field, &under(name))?)));
            Some(Value::Object(kept.collect()))
        }
        Value::Array(items) => {
            let inner = under(EACH);
            (!inner.is_empty()).then(|| items.iter().filter_map(|item| keep(item, &inner)).collect())
        }
        _ => None,
    }
}

/// Every value at a path. The empty path is the value itself.
pub fn select<'a>(value: &'a Value, path: &str) -> Vec<&'a Value> {
    steps(path).into_iter().fold(vec![value], |values, step| match step {
        EACH => values.into_iter().filter_map(Value::as_array).flatten().collect(),
        name => values.into_iter().filter_map(|value| value.get(name)).collect(),
    })
}

/// Like `select`, with mutable references.
pub fn select_mut<'a>(value: &'a mut Value, path: &str) -> Vec<&'a mut Value> {
    steps(path).into_iter().fold(vec![value], |values, step| match step {
        EACH => values.into_iter().filter_map(Value::as_array_mut).flatten().collect(),
        name => values.into_iter().filter_map(|value| value.get_mut(name)).collect(),
    })
}
