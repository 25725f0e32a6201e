//! Fills in Fluent messages. Fluent's own bundle would bring every language's plural rules and float
//! formatting into the download, where the browser has both.

use fluent::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Message, Pattern, PatternElement, VariantKey};

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Text(&'a str),
    Number(f64),
}

pub trait Numbers {
    fn write(&self, number: f64) -> String;
    fn plural(&self, number: f64) -> String;
}

pub struct Messages {
    resources: Vec<FluentResource>,
    has_syntax_errors: bool,
}

impl Messages {
    /// A message that is broken or unsupported costs only itself.
    pub fn parse(sources: Vec<String>) -> Self {
        let mut messages = Self { resources: Vec::new(), has_syntax_errors: false };
        for text in sources {
            let resource = FluentResource::try_new(text);
            messages.has_syntax_errors |= resource.is_err();
            messages.resources.push(resource.unwrap_or_else(|(rest, _)| rest));
        }
        messages
    }

    /// What was left out, for the integrator.
    pub fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        if self.has_syntax_errors {
            problems.push("strings: a message was left out because it is not valid Fluent.".to_owned());
        }
        for message in self.messages().filter(|message| supported_pattern(message).is_none()) {
            let id = message.id.name;
            problems.push(format!("strings: {id} was left out. Only text, variables and selectors are supported."));
        }
        problems
    }

    fn messages(&self) -> impl Iterator<Item = &Message<&str>> {
        self.resources.iter().flat_map(FluentResource::entries).filter_map(|entry| match entry {
            Entry::Message(message) => Some(message),
            _ => None,
        })
    }

    /// Adds no direction marks, so the text can be sent as the shopper's own.
    pub fn format(&self, id: &str, variables: &[(&str, Value)], numbers: &dyn Numbers) -> String {
        let pattern = self.messages().filter(|message| message.id.name == id).find_map(supported_pattern);
        let mut writer = Writer { text: String::new(), variables, numbers };
        match pattern {
            Some(pattern) => writer.pattern(pattern),
            None => writer.text += id,
        }
        writer.text
    }
}

fn supported_pattern<'a>(message: &'a Message<&'a str>) -> Option<&'a Pattern<&'a str>> {
    message.value.as_ref().filter(|pattern| message.attributes.is_empty() && is_supported(pattern))
}

/// [`Writer`] has no terms, functions, references to messages, escapes or fractional keys.
fn is_supported(pattern: &Pattern<&str>) -> bool {
    let is_plain = |inline: &InlineExpression<&str>| match inline {
        InlineExpression::StringLiteral { value } => !value.contains('\\'),
        other => matches!(other, InlineExpression::VariableReference { .. }),
    };
    let is_whole = |key: &VariantKey<&str>| match key {
        VariantKey::NumberLiteral { value } => value.parse::<u32>().is_ok(),
        VariantKey::Identifier { .. } => true,
    };
    pattern.elements.iter().all(|element| match element {
        PatternElement::TextElement { .. } => true,
        PatternElement::Placeable { expression: Expression::Inline(inline) } => is_plain(inline),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
            is_plain(selector) && variants.iter().all(|variant| is_whole(&variant.key) && is_supported(&variant.value))
        }
    })
}

struct Writer<'a> {
    text: String,
    variables: &'a [(&'a str, Value<'a>)],
    numbers: &'a dyn Numbers,
}

impl<'a> Writer<'a> {
    fn pattern(&mut self, pattern: &'a Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.text += value,
                PatternElement::Placeable { expression } => self.expression(expression),
            }
        }
    }

    fn expression(&mut self, expression: &'a Expression<&str>) {
        match expression {
            Expression::Inline(inline) => match self.value(inline) {
                Value::Text(text) => self.text += text,
                Value::Number(number) => self.text += &self.numbers.write(number),
            },
            Expression::Select { selector, variants } => {
                let selector = self.value(selector);
                let selected = variants.iter().find(|variant| self.selects(selector, &variant.key));
                if let Some(variant) = selected.or_else(|| variants.iter().find(|variant| variant.default)) {
                    self.pattern(&variant.value);
                }
            }
        }
    }

    fn value(&self, expression: &'a InlineExpression<&str>) -> Value<'a> {
        match expression {
            InlineExpression::StringLiteral { value } => Value::Text(value),
            InlineExpression::VariableReference { id } => {
                self.variables.iter().find(|(name, _)| *name == id.name).map_or(Value::Text(id.name), |found| found.1)
            }
            _ => Value::Text(""),
        }
    }

    fn selects(&self, selector: Value, key: &VariantKey<&str>) -> bool {
        match (selector, key) {
            (Value::Number(number), VariantKey::NumberLiteral { value }) => {
                value.parse::<u32>().map(f64::from) == Ok(number)
            }
            (Value::Number(number), VariantKey::Identifier { name }) => self.numbers.plural(number) == *name,
            (Value::Text(text), VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name }) => {
                text == *name
            }
        }
    }
}

#[cfg(test)]
#[path = "tests.rs"]
mod tests;
