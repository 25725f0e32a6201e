//! Marks text that strangers wrote, so that a model reads it as data.

use serde_json::Value;

/// Wraps content in an `<untrusted>` tag. It is JSON with `<` escaped, so it cannot close the tag or open another.
pub fn untrusted(source: &str, content: &Value) -> String {
    format!("<untrusted source=\"{source}\">{}</untrusted>", escaped(content))
}

/// JSON with every `<` escaped.
pub fn escaped(content: &Value) -> String {
    content.to_string().replace('<', "\\u003c")
}
