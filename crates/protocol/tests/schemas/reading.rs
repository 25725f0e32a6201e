//! Holds the widget's reader to serde_json. It reads a struct as a list of its fields, which a serde attribute such
//! as `alias` would shift.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;
use std::path::Path;

use aisle_protocol::{AddToCartRequest, ChatRequest, Json, Message, Metadata, Offer, cards, cart, questions};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// These have no schema, since the AI SDK defines them.
const MESSAGE_TYPES: [&str; 4] = ["Message", "Role", "Part", "ToolState"];

fn message() -> Value {
    json!({ "id": "m", "role": "assistant", "metadata": { "locale": "fr" }, "parts": [
        { "type": "text", "text": "Hello", "state": "done" },
        { "type": "data-suggestions", "data": { "replies": [] } },
        { "type": "tool-search", "toolCallId": "c", "state": "output-available", "input": {}, "output": [1] },
    ] })
}

/// Makes a value from a schema, with another number or text in each field so that a shift shows.
struct Sampler {
    has_optional_fields: bool,
    count: u32,
}

impl Sampler {
    fn sample(&mut self, schema: &Value) -> Value {
        self.count += 1;
        if let Some(first) = ["anyOf", "oneOf"].iter().find_map(|name| schema[name].get(0)) {
            return self.sample(first);
        }
        if let Some(fixed) = schema.get("const").or_else(|| schema["enum"].get(0)) {
            return fixed.clone();
        }
        match schema["type"].get(0).unwrap_or(&schema["type"]).as_str() {
            Some("object") => {
                let required = schema["required"].as_array().cloned().unwrap_or_default();
                let mut fields = schema["properties"].as_object().cloned().unwrap_or_default();
                fields.retain(|name, _| self.has_optional_fields || required.contains(&json!(name)));
                fields.into_iter().map(|(name, field)| (name, self.sample(&field))).collect()
            }
            Some("array") => json!([self.sample(&schema["items"]), self.sample(&schema["items"])]),
            Some("string") => json!(format!("text {}", self.count)),
            Some("integer" | "number") => json!(self.count),
            Some("boolean") => json!(self.count.is_multiple_of(2)),
            _ => message(),
        }
    }
}

fn assert_reads_alike<T: DeserializeOwned + PartialEq + Debug>(value: &Value) {
    let text = value.to_string();
    assert_eq!(Json::parse(&text).unwrap().read::<T>(), Ok(serde_json::from_str(&text).unwrap()), "{text}");
}

/// Also notes in `checked` each type that `T` contains.
fn check<T: DeserializeOwned + JsonSchema + PartialEq + Debug>(checked: &mut SchemaGenerator) {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    for (has_optional_fields, count) in [(true, 0), (true, 1), (false, 0)] {
        assert_reads_alike::<T>(&Sampler { has_optional_fields, count }.sample(&schema));
    }
    checked.subschema_for::<T>();
}

fn types_that_derive_deserialize() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let Ok(source) = fs::read_to_string(file.unwrap().path()) else { continue };
        for item in source.split("#[derive(").skip(1) {
            let (derives, rest) = item.split_once(")]").unwrap();
            let words = rest
                .lines()
                .filter(|line| !line.starts_with(['#', '/', ' ']))
                .flat_map(|line| line.split([' ', '<', '(']));
            let name = words.skip_while(|word| !["struct", "enum"].contains(word)).nth(1).unwrap();
            names.extend(derives.contains("Deserialize").then(|| name.to_owned()));
        }
    }
    names
}

#[test]
fn every_wire_type_reads_as_serde_json_reads_it() {
    let checked = &mut SchemaGenerator::default();
    assert_reads_alike::<Message>(&message());
    check::<ChatRequest>(checked);
    check::<Metadata>(checked);
    check::<AddToCartRequest>(checked);
    check::<cards::Carousel<Offer>>(checked);
    check::<cards::Comparison<cards::Verdict>>(checked);
    check::<cards::Pitch>(checked);
    check::<cards::Story>(checked);
    check::<cards::Suggestions>(checked);
    check::<questions::Questions>(checked);
    check::<questions::Outcome>(checked);
    check::<cart::CartUpdate>(checked);
    check::<cart::CartChange>(checked);
    check::<cart::Cart>(checked);
    check::<cards::CartProducts>(checked);

    let mut unchecked = types_that_derive_deserialize();
    assert!(unchecked.contains("Money"), "the source was not read");
    // Its schema keeps the name that the published TypeScript types have.
    assert!(unchecked.remove("VariantQuantity") && checked.definitions().contains_key("Addition"));
    unchecked.retain(|name| !checked.definitions().contains_key(name) && !MESSAGE_TYPES.contains(&name.as_str()));
    assert!(unchecked.is_empty(), "add a check of {unchecked:?} above");
}

#[test]
#[should_panic(expected = "alias")]
fn a_field_with_an_alias_is_refused_before_it_shifts_the_others() {
    #[derive(serde::Deserialize)]
    struct Aliased {
        #[serde(alias = "label")]
        _name: Option<String>,
        _price: Option<String>,
    }
    _ = Json::parse(r#"{"label":"Mug","_price":"9"}"#).unwrap().read::<Aliased>();
}
