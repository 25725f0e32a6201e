//! Fills in Fluent messages. Fluent's own bundle would bring every language's plural rules and float
//! formatting into the download, where the browser has both.

use fluent::FluentResource;
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Text(&'a str),
    Number(f64),
}

pub trait Numbers {
    fn write(&self, number: f64) -> String;
    fn plural(&self, number: f64) -> String;
}

pub struct Messages(Vec<FluentResource>);

impl Messages {
    /// A broken message costs only itself.
    pub fn parse(sources: Vec<String>) -> Self {
        Self(sources.into_iter().map(|text| FluentResource::try_new(text).unwrap_or_else(|(rest, _)| rest)).collect())
    }

    /// Adds no direction marks, so the text can be sent as the shopper's own.
    pub fn format(&self, id: &str, variables: &[(&str, Value)], numbers: &dyn Numbers) -> String {
        let pattern = self.0.iter().flat_map(FluentResource::entries).find_map(|entry| match entry {
            Entry::Message(message) if message.id.name == id => message.value.as_ref(),
            _ => None,
        });
        let mut writer = Writer { text: String::new(), variables, numbers };
        match pattern {
            Some(pattern) => writer.pattern(pattern),
            None => writer.text += id,
        }
        writer.text
    }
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
