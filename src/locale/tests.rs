use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fluent::{FluentArgs, FluentBundle};

use super::*;

const LANGUAGES: [&str; 12] = ["en", "fr", "de", "es", "it", "pt", "nl", "pl", "ja", "zh", "ar", "he"];

fn resource(source: String) -> FluentResource {
    FluentResource::try_new(source).map_err(|(_, errors)| errors).unwrap()
}

fn source(language: &str) -> String {
    fs::read_to_string(format!("{}/locales/{language}/widget.ftl", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[derive(Default)]
struct Shape {
    variables: BTreeSet<String>,
    selectors: Vec<BTreeSet<String>>,
}

fn collect(pattern: &Pattern<&str>, shape: &mut Shape) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
        let InlineExpression::VariableReference { id } = inline else { panic!("not a variable: {inline:?}") };
        shape.variables.insert(id.name.into());
        if let Expression::Select { variants, .. } = expression {
            let key = |key: &VariantKey<&str>| match key {
                VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name } => name.to_string(),
            };
            shape.selectors.push(variants.iter().map(|variant| key(&variant.key)).collect());
            variants.iter().for_each(|variant| collect(&variant.value, shape));
        }
    }
}

fn shapes(language: &str) -> BTreeMap<String, Shape> {
    let mut shapes = BTreeMap::<String, Shape>::new();
    for entry in resource(source(language)).entries() {
        if let Entry::Message(message) = entry {
            collect(message.value.as_ref().unwrap(), shapes.entry(message.id.name.into()).or_default());
        }
    }
    shapes
}

/// Fluent's own bundle, with its CLDR plural rules.
struct Reference(FluentBundle<FluentResource>);

impl Reference {
    fn new(language: &str) -> Self {
        let categories = ["zero", "one", "two", "few", "many"].map(|name| format!(" [{name}] {name}\n")).concat();
        let mut bundle = FluentBundle::new(vec![language.parse().unwrap()]);
        bundle.set_use_isolating(false);
        let plural = format!("\nplural = {{ $n ->\n{categories} *[other] other\n}}\n");
        bundle.add_resource(resource(source(language) + &plural)).unwrap();
        Self(bundle)
    }

    fn format(&self, id: &str, names: &[&str], number: f64) -> String {
        let arguments = FluentArgs::from_iter(names.iter().map(|name| (*name, number)));
        self.0.format_pattern(self.0.get_message(id).unwrap().value().unwrap(), Some(&arguments), &mut vec![]).into()
    }
}

impl Numbers for Reference {
    fn write(&self, number: f64) -> String {
        number.to_string()
    }

    fn plural(&self, number: f64) -> String {
        self.format("plural", &["n"], number)
    }
}

#[test]
fn every_language_has_the_same_messages_and_variables() {
    let variables = |language| Vec::from_iter(shapes(language).into_iter().map(|(id, shape)| (id, shape.variables)));
    for language in LANGUAGES {
        assert_eq!(variables(language), variables("en"), "{language}");
        assert!(!source(language).contains(['\u{200e}', '\u{200f}', '\u{61c}', '\u{2066}', '\u{2068}']), "{language}");
    }
}

#[test]
fn counts_have_every_plural_form_of_their_language() {
    for language in LANGUAGES {
        let reference = Reference::new(language);
        let mut needed = BTreeSet::from_iter((1..200).map(|count| reference.plural(count.into())));
        // Current CLDR has dropped this form, and the browser's rules are the ones in use.
        needed.retain(|form| !(language == "he" && form == "many"));
        for (id, shape) in shapes(language) {
            let is_count = ["product-count", "comparison", "question-count"].contains(&id.as_str());
            let has_forms = shape.selectors.iter().any(|keys| keys.is_superset(&needed));
            assert!(!is_count || needed.len() == 1 || has_forms, "{language} {id} needs {needed:?}");
        }
    }
}

#[test]
fn every_message_reads_as_fluents_own_bundle_writes_it() {
    for language in LANGUAGES {
        let (reference, messages) = (Reference::new(language), Messages::parse(vec![source(language)]));
        assert_eq!(messages.problems(), [""; 0], "{language}");
        for (id, shape) in shapes(language) {
            let names = Vec::from_iter(shape.variables.iter().map(String::as_str));
            for number in [0.0, 1.0, 2.0, 3.0, 4.5, 5.0, 11.0, 22.0, 100.0] {
                let variables = Vec::from_iter(names.iter().map(|name| (*name, Value::Number(number))));
                assert_eq!(messages.format(&id, &variables, &reference), reference.format(&id, &names, number));
            }
        }
    }
}

#[test]
fn overrides_win_and_a_broken_one_costs_only_itself() {
    let messages = Messages::parse(vec!["send = Go\nstop = { oops\n".into(), source("en")]);
    assert_eq!(["send", "stop"].map(|id| messages.format(id, &[], &Reference::new("en"))), ["Go", "Stop"]);
    assert_eq!(messages.problems().len(), 1);
}

#[test]
fn an_override_that_needs_more_of_fluent_is_reported_and_left_out() {
    for value in [
        "{ -brand }",
        "{ stop }",
        "{ NUMBER($count) }",
        "{ 3 }",
        "{{ $count }}",
        r#"{ "\u00e9" }"#,
        "Go\n .title = Go",
        "{ $count ->\n [0.5] Half\n *[other] Go\n}",
        "{ $count ->\n *[other] { -brand }\n}",
    ] {
        let messages = Messages::parse(vec![format!("send = {value}\n"), source("en")]);
        assert_eq!(messages.format("send", &[], &Reference::new("en")), "Send", "{value}");
        assert!(matches!(&messages.problems()[..], [problem] if problem.contains("send was left out")), "{value}");
    }
}
