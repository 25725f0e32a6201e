//! Templates: text with `{{ expression }}` and `{{secret:name}}` in it.
//!
//! Only the merchant's text is ever parsed, so a value is never expanded again. minijinja evaluates the expressions,
//! and never sees a secret: no filter can turn one into something that the scrubber would miss.

use std::sync::LazyLock;

use aisle_api::identifier;
use anyhow::{Context, Result, anyhow, bail};
use minijinja::{Environment, UndefinedBehavior, filters};
use serde_json::Value;

use super::{CallError, call::Call};

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::empty();
    environment.set_undefined_behavior(UndefinedBehavior::Chainable);
    environment.add_filter("default", filters::default);
    environment.add_filter("join", filters::join);
    environment.add_filter("lower", filters::lower);
    environment.add_filter("trim", filters::trim);
    environment.add_filter("upper", filters::upper);
    environment
});

enum Piece {
    Text(String),
    Expression(String),
    Secret(String),
}

pub enum Filled<'a> {
    Text(&'a str),
    /// A value and the expression that gave it. The value is `null` if the name is undefined.
    Value(Value, &'a str),
}

pub struct Template(Vec<Piece>);

impl Template {
    pub fn parse(source: &str) -> Result<Self> {
        let (mut pieces, mut rest) = (Vec::new(), source);
        while let Some((text, opened)) = rest.split_once("{{") {
            let (inside, after) = opened.split_once("}}").context("A {{ has no }}")?;
            pieces.push(Piece::Text(text.to_owned()));
            pieces.push(match inside.trim().strip_prefix("secret:").map(str::trim) {
                Some(name) if identifier("", name).is_ok() => Piece::Secret(name.to_owned()),
                Some(name) => bail!("\"{name}\" is not the name of a secret"),
                None => Piece::Expression(inside.trim().to_owned()),
            });
            rest = after;
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self(pieces))
    }

    /// In a path, `{name}` is a parameter.
    pub fn parse_path(source: &str) -> Result<Self> {
        let mut pieces = Vec::new();
        for piece in Self::parse(source)?.0 {
            let Piece::Text(text) = piece else {
                pieces.push(piece);
                continue;
            };
            if text.contains(['?', '#', '\\']) || text.contains("://") {
                bail!("A path has no host and no ?, # or \\. The query has its own list");
            }
            let mut rest = text.as_str();
            while let Some((before, opened)) = rest.split_once('{') {
                let (name, after) = opened.split_once('}').context("A { has no }")?;
                pieces.extend([Piece::Text(before.to_owned()), Piece::Expression(format!("input.{}", name.trim()))]);
                rest = after;
            }
            pieces.push(Piece::Text(rest.to_owned()));
        }
        Ok(Self(pieces))
    }

    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|piece| if let Piece::Secret(name) = piece { Some(name.as_str()) } else { None })
    }

    /// What its expressions read, as `input.order` or `userInput`.
    pub fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for piece in &self.0 {
            if let Piece::Expression(source) = piece {
                let expression = ENVIRONMENT.compile_expression(source).map_err(|error| invalid(source, &error))?;
                let read = expression.undeclared_variables(true);
                // minijinja reports `input["x"]` as `input`, which would count as using every parameter, including the
                // customer's.
                if read.contains("input") && source != "input" {
                    bail!("{{{{{source}}}}} is invalid: name a parameter as input.name");
                }
                names.extend(read);
            }
        }
        Ok(names)
    }

    pub(super) fn fill<'a>(&'a self, call: &Call) -> Result<Vec<Filled<'a>>, CallError> {
        let fill = |piece: &'a Piece| match piece {
            Piece::Text(text) => Ok(Filled::Text(text)),
            Piece::Secret(name) => Ok(Filled::Value(call.vault.value(name)?.into(), name)),
            Piece::Expression(source) => {
                let value = ENVIRONMENT.compile_expression(source).and_then(|it| it.eval(call.names().clone()));
                let value = serde_json::to_value(value.map_err(|error| invalid(source, &error))?)?;
                if value.is_null() && source.starts_with("consts.") {
                    bail!("The site has no constant for {{{{{source}}}}}");
                }
                Ok(Filled::Value(value, source))
            }
        };
        Ok(self.0.iter().map(fill).collect::<Result<_>>()?)
    }

    /// Fills a query or header value. `None` if the template has expressions and all of them are null.
    pub(super) fn text(&self, call: &Call) -> Result<Option<String>, CallError> {
        let (mut text, mut is_there) = (String::new(), None);
        for piece in self.fill(call)? {
            match piece {
                Filled::Text(own) => text += own,
                Filled::Value(value, _) => {
                    is_there = is_there.max(Some(!value.is_null()));
                    text += &plain(&value);
                }
            }
        }
        Ok(is_there.unwrap_or(true).then_some(text))
    }

    pub(super) fn json(&self, call: &Call) -> Result<Value, CallError> {
        Ok(json(self.fill(call)?)?)
    }

    /// Checks that the template gives valid JSON, whatever its values are.
    pub fn check_json(&self) -> Result<()> {
        let sample = self.0.iter().map(|piece| match piece {
            Piece::Text(text) => Filled::Text(text),
            _ => Filled::Value("x".into(), ""),
        });
        json(sample.collect()).map(drop)
    }
}

/// Between quotes a value is part of that string. Anywhere else it is a whole JSON value.
fn json(pieces: Vec<Filled>) -> Result<Value> {
    let (mut json, mut is_in_string, mut is_escaped) = (String::new(), false, false);
    for piece in pieces {
        match piece {
            Filled::Text(text) => {
                for c in text.chars() {
                    is_in_string ^= c == '"' && !is_escaped;
                    is_escaped = c == '\\' && !is_escaped;
                }
                json += text;
            }
            Filled::Value(..) if is_escaped => bail!("A value cannot follow a backslash"),
            Filled::Value(value, _) if is_in_string => {
                let quoted = Value::from(plain(&value)).to_string();
                json += &quoted[1..quoted.len() - 1];
            }
            Filled::Value(value, _) => json += &value.to_string(),
        }
    }
    serde_json::from_str(&json).context("The body is not JSON")
}

/// A string without its quotes, nothing for `null`, and anything else as JSON.
pub fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// Whether an expression is just a constant's name, so that its value comes from the merchant.
pub fn is_constant(source: &str) -> bool {
    source.strip_prefix("consts.").is_some_and(|name| identifier("", name).is_ok())
}

fn invalid(source: &str, error: &minijinja::Error) -> anyhow::Error {
    anyhow!("{{{{{source}}}}} is invalid: {}", error.detail().map_or_else(|| error.kind().to_string(), str::to_owned))
}

/// Whether any of a template's `names` is that parameter, a part of it, or the whole input.
pub fn reads_parameter(names: &[String], parameter: &str) -> bool {
    names.iter().any(|name| {
        let mut steps = name.split('.');
        steps.next() == Some("input") && steps.next().is_none_or(|step| step == parameter)
    })
}
