//! The schema of what the model fills in.

use aisle_api::custom_tools::{FilledBy, Parameter, ParameterKind, ToolConfig, ToolSpec};
use serde_json::{Map, Value, json};

use super::kinds::{data_source, web_search};

/// The schema leaves out parameters filled by a constant or the customer, and allows no others.
pub fn input_schema(spec: &ToolSpec) -> Value {
    let own = match &spec.config {
        ToolConfig::DataSource(source) => return data_source::input_schema(source.operation),
        ToolConfig::WebSearch(_) => return web_search::input_schema(),
        ToolConfig::Mcp(mcp) => Some(&mcp.definition.input_schema),
        _ => None,
    };
    let asked = || spec.parameters.iter().filter(|parameter| parameter.source == FilledBy::Model);
    let describe = |parameter: &Parameter| match own {
        Some(own) => own["properties"][&parameter.name].clone(),
        None => property(parameter),
    };
    let properties: Map<_, _> = asked().map(|parameter| (parameter.name.clone(), describe(parameter))).collect();
    let required: Vec<_> = asked().filter(|parameter| parameter.is_required).map(|parameter| &parameter.name).collect();
    let mut schema =
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
    for keyword in ["$defs", "definitions"] {
        if let Some(definitions) = own.and_then(|own| own.get(keyword)) {
            schema[keyword] = definitions.clone();
        }
    }
    schema
}

pub fn property(parameter: &Parameter) -> Value {
    let (kind, note) = match parameter.kind {
        ParameterKind::Image | ParameterKind::Audio => {
            (json!("string"), "Give the place of a file attached to the shopper's latest message: \"1\" for the first.")
        }
        plain => (json!(plain), ""),
    };
    let mut property = json!({ "type": kind });
    let description = format!("{} {note}", parameter.description);
    if !description.trim().is_empty() {
        property["description"] = description.trim().into();
    }
    // Some providers refuse an array that does not say what it holds.
    if parameter.kind == ParameterKind::Array {
        property["items"] = json!({});
    }
    for (keyword, value) in parameter.schema.iter().filter_map(Value::as_object).flatten() {
        property[keyword] = value.clone();
    }
    property
}
