//! Why a request was refused.

use std::{fmt::Display, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

/// The body of every 4xx and 5xx.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Problem {
    /// A sentence in English.
    pub error: String,
    /// The kind of problem, by which a client can word it in another language.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
    /// The field at fault.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub field: String,
    /// Where in that field, if it is a list: `2.name` is the third item's name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub part: String,
    /// The value or the limit that the sentence quotes.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub value: String,
}

impl Problem {
    pub fn new(code: &str, error: impl Into<String>) -> Self {
        Self { error: error.into(), code: code.to_owned(), ..Self::default() }
    }

    #[must_use]
    pub fn at(self, field: &str) -> Self {
        Self { field: field.to_owned(), ..self }
    }

    /// Moves a problem with an item's own field to the list that holds the item.
    #[must_use]
    pub fn in_list(self, list: &str, index: usize) -> Self {
        Self { part: format!("{index}.{}", self.field), ..self.at(list) }
    }

    #[must_use]
    pub fn quoting(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }
}

/// A request body with rules of its own.
pub trait Check {
    /// Tidies the fields, or names the first that breaks a rule.
    fn check(&mut self) -> Result<(), Problem> {
        Ok(())
    }
}

/// Trims a required line of text.
pub fn line(field: &str, text: &mut String, max_length: usize) -> Result<(), Problem> {
    paragraphs(field, text, max_length)?;
    if text.is_empty() {
        return Err(Problem::new("required", "This cannot be empty.").at(field));
    }
    if text.contains(char::is_control) {
        return Err(Problem::new("one-line", "This must be one line of text.").at(field));
    }
    Ok(())
}

/// Trims a text that may be empty or have several lines.
pub fn paragraphs(field: &str, text: &mut String, max_length: usize) -> Result<(), Problem> {
    *text = text.trim().to_owned();
    if text.chars().count() > max_length {
        let problem = Problem::new("too-long", format!("This can have {max_length} characters at most."));
        return Err(problem.at(field).quoting(max_length));
    }
    Ok(())
}

pub fn at_most(field: &str, count: usize, max: usize) -> Result<(), Problem> {
    if count > max {
        return Err(Problem::new("too-many", format!("There can be {max} at most.")).at(field).quoting(max));
    }
    Ok(())
}

/// A name that a template can use.
pub fn identifier(field: &str, name: &str) -> Result<(), Problem> {
    let is_plain = name.len() <= 64 && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_plain || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let why = format!("\"{name}\" is not a name: use up to 64 letters, digits and underscores, a letter first.");
        return Err(Problem::new("identifier", why).at(field).quoting(name));
    }
    Ok(())
}

pub fn within<T: PartialOrd + Display>(field: &str, value: T, range: RangeInclusive<T>) -> Result<(), Problem> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    let problem = Problem::new("out-of-range", format!("This must be from {low} to {high}."));
    Err(problem.at(field).quoting(format!("{low}–{high}")))
}
