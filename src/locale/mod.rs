//! Labels from Fluent, and numbers, plurals and prices from the browser's `Intl`.

mod messages;

use std::cell::RefCell;

use aisle_protocol::Money;
pub use messages::Value;
use messages::{Messages, Numbers};
use wasm_bindgen::JsValue;

use crate::browser::{construct, invoke, object};

pub struct Locale {
    /// A language with perhaps a region, such as "fr-ca".
    pub tag: String,
    messages: Messages,
    /// Making an `Intl` object costs far more than using one.
    formatters: RefCell<Vec<(String, JsValue)>>,
}

impl Locale {
    /// `sources` are Fluent texts; the first that has a message wins.
    pub fn new(tag: String, sources: Vec<String>) -> Self {
        Self { tag, messages: Messages::parse(sources), formatters: RefCell::default() }
    }

    /// What could not be used of the sources.
    pub fn problems(&self) -> Vec<String> {
        self.messages.problems()
    }

    pub fn format(&self, id: &str, variables: &[(&str, Value)]) -> String {
        self.messages.format(id, variables, self)
    }

    pub fn count(&self, id: &str, count: usize) -> String {
        self.format(id, &[("count", Value::Number(count as f64))])
    }

    pub fn number(&self, number: f64) -> String {
        self.write(number)
    }

    /// The name of a control that acts on `subject`.
    pub fn action_on(&self, action: &str, subject: &str) -> String {
        self.format("action-on", &[("action", Value::Text(action)), ("subject", Value::Text(subject))])
    }

    pub fn money(&self, money: &Money) -> String {
        let decimals = Money::decimals(&money.currency);
        let options = [
            ("style", "currency".into()),
            ("currency", money.currency.as_str().into()),
            ("minimumFractionDigits", decimals.into()),
            ("maximumFractionDigits", decimals.into()),
        ];
        let amount = money.amount as f64 / f64::from(10_u32.pow(decimals));
        self.intl("Intl.NumberFormat", &money.currency, &options, "format", amount)
    }

    fn intl(&self, class: &str, key: &str, options: &[(&str, JsValue)], method: &str, number: f64) -> String {
        let mut formatters = self.formatters.borrow_mut();
        let index = formatters.iter().position(|(known, _)| known == key).unwrap_or_else(|| {
            let formatter = construct(class, &[self.tag.as_str().into(), object(options)]);
            formatters.push((key.to_owned(), formatter.unwrap_or_default()));
            formatters.len() - 1
        });
        invoke(&formatters[index].1, method, &[number.into()]).as_string().unwrap_or_default()
    }
}

impl Numbers for Locale {
    fn write(&self, number: f64) -> String {
        self.intl("Intl.NumberFormat", "number", &[], "format", number)
    }

    fn plural(&self, number: f64) -> String {
        self.intl("Intl.PluralRules", "plural", &[], "select", number)
    }
}
