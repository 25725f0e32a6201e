//! Controls for values that are typed as text: numbers, lists and JSON.

use std::str::FromStr;

use serde::{Serialize, de::DeserializeOwned};

use crate::prelude::*;

fn number<V: FromStr>(text: &str) -> Result<V, String> {
    text.parse().map_err(|_| t!("not-a-number"))
}

/// Shorter numbers are often not amounts, such as a port.
fn with_separators(digits: String) -> String {
    digits.parse::<u64>().ok().filter(|number| (10_000..1 << 53).contains(number)).map_or(digits, locale::number)
}

/// Takes out spaces, and the language's own separator where it stands between thousands.
fn without_separators(text: &str) -> String {
    let text: String = text.split_whitespace().collect();
    let separator = locale::number(1_000_000_u32).chars().find(|c| !c.is_ascii_digit()).unwrap_or(' ');
    if text.split(separator).skip(1).all(|group| group.len() == 3) { text.replace(separator, "") } else { text }
}

impl<V: Data + FromStr + ToString> Control<V> {
    pub fn number(self) -> AnyView {
        let parse = |text: &str| number(&without_separators(text));
        self.typed(|value| with_separators(value.to_string()), parse, |control| control.input("numeric", "off"))
    }
}

impl<V: Data + FromStr + ToString> Control<Option<V>> {
    pub fn optional_number(self) -> AnyView {
        let show = |value: &Option<V>| value.as_ref().map(V::to_string).unwrap_or_default();
        let parse = |text: &str| (!text.is_empty()).then(|| number(&text.replace(',', "."))).transpose();
        self.typed(show, parse, Control::text)
    }
}

impl<V: Data + FromStr + ToString> Control<Vec<V>> {
    /// With commas between the items.
    pub fn commas(self) -> AnyView {
        self.typed(|list| joined(list, ", "), items, Control::text)
    }

    /// With an item on each line, which may hold commas.
    pub fn lines(self, rows: usize) -> AnyView {
        let read = |text: &str| text.lines().map(str::trim).filter(|line| !line.is_empty()).map(number).collect();
        self.typed(|list| joined(list, "\n"), read, move |control| control.textarea(rows))
    }

    /// With an item on each line.
    pub fn one_per_line(self, rows: usize) -> AnyView {
        self.typed(|list| joined(list, "\n"), items, |control| control.code(rows))
    }
}

fn joined<V: ToString>(list: &[V], separator: &str) -> String {
    list.iter().map(V::to_string).collect::<Vec<_>>().join(separator)
}

fn items<V: FromStr>(text: &str) -> Result<Vec<V>, String> {
    text.split([',', '\n']).map(str::trim).filter(|item| !item.is_empty()).map(number).collect()
}

impl<V: Data + Default + Serialize + DeserializeOwned> Control<V> {
    /// An empty text is the default value.
    pub fn json(self, rows: usize) -> AnyView {
        let show = |value: &V| match *value == V::default() {
            true => String::new(),
            false => serde_json::to_string_pretty(value).unwrap_or_default(),
        };
        let parse = |text: &str| match text {
            "" => Ok(V::default()),
            _ => serde_json::from_str(text).map_err(|error| match error.is_data() {
                true => t!("json-of-another-kind"),
                false => t!("not-json", line = error.line(), column = error.column()),
            }),
        };
        self.typed(show, parse, |control| control.code(rows))
    }
}
