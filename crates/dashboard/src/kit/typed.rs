//! Controls for values that are typed as text: numbers, lists and JSON.

use std::str::FromStr;

use serde::{Serialize, de::DeserializeOwned};

use crate::prelude::*;

fn number<V: FromStr>(text: &str) -> Result<V, String> {
    text.parse().map_err(|_| t!("not-a-number"))
}

impl<V: Data + FromStr + ToString> Control<V> {
    pub fn number(self) -> AnyView {
        self.typed(V::to_string, number, |control| control.input("number", "off"))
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
            _ => serde_json::from_str(text).map_err(|error| t!("not-json", detail = error.to_string())),
        };
        self.typed(show, parse, |control| control.code(rows))
    }
}
