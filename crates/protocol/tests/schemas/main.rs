//! Generates `docs/schemas/` from the wire types, and checks that what is there is current.

mod reading;
mod typescript;

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use aisle_protocol::{AddToCartRequest, ChatRequest, Metadata, cards, cart, questions};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

const REGENERATE: &str = "UPDATE_SCHEMAS=1 cargo test -p aisle-protocol --test schemas";

/// The schemas say what to write. The widget reads more: `null` for an absent field, or a number for an id.
fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().for_serialize().with_transform(RecursiveTransform(simplify))
}

/// Takes out what models' tool schemas or strict validators refuse: nullable types, Rust's number formats, defaults.
fn simplify(schema: &mut Schema) {
    schema.remove("format");
    schema.remove("default");
    if let Some(Value::Array(choices)) = schema.get("anyOf")
        && let [Value::Object(present), null] = choices.clone().as_slice()
        && null["type"] == "null"
    {
        schema.remove("anyOf");
        schema.ensure_object().extend(present.clone());
    }
}

struct Files {
    texts: BTreeMap<String, String>,
    /// Collects every named type, for TypeScript.
    definitions: SchemaGenerator,
}

impl Files {
    /// Each schema stands alone, with no references, so that it can be given to a model as it is.
    fn add<T: JsonSchema>(&mut self, name: &str) {
        let generator = settings().with(|settings| settings.inline_subschemas = true).into_generator();
        let mut schema = generator.into_root_schema_for::<T>().to_value();
        schema["title"] = name.into();
        drop_null_from_optional_fields(&mut schema);
        schema.sort_all_objects();
        self.texts.insert(format!("{name}.json"), format!("{schema:#}\n"));
        self.definitions.subschema_for::<T>();
    }
}

fn drop_null_from_optional_fields(schema: &mut Value) {
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        for property in properties.values_mut() {
            if let Some([kind, null]) = property["type"].as_array().map(Vec::as_slice)
                && null == "null"
            {
                property["type"] = kind.clone();
            }
            drop_null_from_optional_fields(property);
        }
    }
    schema.get_mut("items").into_iter().for_each(drop_null_from_optional_fields);
}

fn generate() -> BTreeMap<String, String> {
    let mut files = Files { texts: BTreeMap::new(), definitions: settings().into_generator() };
    files.add::<ChatRequest>("request");
    files.add::<Metadata>("metadata");
    files.add::<AddToCartRequest>("add_to_cart_request");
    files.add::<cards::Carousel>("product_carousel");
    files.add::<cards::Comparison>("product_comparison");
    files.add::<cards::Detail>("product_detail");
    files.add::<cards::Suggestions>("suggestions");
    files.add::<questions::Questions>("clarifying_questions.input");
    files.add::<questions::Outcome>("clarifying_questions.output");
    files.add::<cart::CartUpdate>("update_cart.input");
    files.add::<cart::CartChange>("change_cart.input");
    files.add::<cards::CartProducts>("cart_products");
    files.add::<cart::Cart>("update_cart.output");

    let mut definitions: BTreeMap<_, _> = files.definitions.take_definitions(true).into_iter().collect();
    definitions.values_mut().for_each(drop_null_from_optional_fields);
    let header = format!("// Generated from the wire types in crates/protocol by:\n// {REGENERATE}\n");
    files.texts.insert("aisle.d.ts".into(), header + &typescript::declarations(&definitions));
    files.texts
}

#[test]
fn the_published_schemas_match_the_wire_types() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/schemas");
    let generated = generate();
    if env::var_os("UPDATE_SCHEMAS").is_some() {
        fs::remove_dir_all(&folder).unwrap();
        fs::create_dir(&folder).unwrap();
        generated.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    }
    for (name, text) in &generated {
        let published = fs::read_to_string(folder.join(name)).unwrap_or_default().replace("\r\n", "\n");
        assert!(published == *text, "docs/schemas/{name} is stale. Regenerate it with:\n{REGENERATE}");
    }
}
