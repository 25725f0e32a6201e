//! A sample's JSON, laid out for editing.

use serde_json::{Value, json};

/// A value as short as this stays on one line, so that a product with many variants is not thousands of lines.
const MAX_LINE_LENGTH: usize = 80;

/// An object's own words come before what is nested in it, since those are what one edits first.
pub fn indented(value: &Value, indent: &str) -> String {
    let (line, deeper) = (on_one_line(value), format!("{indent}  "));
    let is_nested = |value: &Value| value.is_object() || value.is_array();
    let (open, entries, close) = match value {
        _ if line.len() <= MAX_LINE_LENGTH => return line,
        Value::Array(items) => ('[', Vec::from_iter(items.iter().map(|item| indented(item, &deeper))), ']'),
        Value::Object(fields) => {
            let mut fields = Vec::from_iter(fields);
            fields.sort_by_key(|(_, value)| is_nested(value));
            let field = |(name, value)| format!("{}: {}", json!(name), indented(value, &deeper));
            ('{', fields.into_iter().map(field).collect(), '}')
        }
        _ => return line,
    };
    format!("{open}\n{deeper}{}\n{indent}{close}", entries.join(&format!(",\n{deeper}")))
}

fn on_one_line(value: &Value) -> String {
    Vec::from_iter(format!("{value:#}").lines().map(str::trim)).join(" ")
}
