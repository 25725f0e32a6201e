//! The numbers and statuses that a reply may give.

use std::collections::HashSet;

use aisle_catalog::text::{is_listed, words};
use aisle_protocol::Money;
use serde_json::Value;

use super::{
    Source, numbers, statuses,
    statuses::{IN_STOCK, OUT_OF_STOCK, Stance},
};

/// Catalog fields that are not evidence: prices in minor units, ids and photo addresses with arbitrary digits, and
/// words of the model's own query.
const NO_EVIDENCE: &str = "amount id product_id variant_id media missing corrections";

#[derive(Default)]
pub struct Evidence {
    numbers: HashSet<String>,
    statuses: HashSet<&'static str>,
    /// Stock statuses from the catalog. They are not evidence for an order's status.
    stock: HashSet<&'static str>,
}

impl Evidence {
    pub(crate) fn add(&mut self, source: Source, value: &Value) {
        self.read(source, "", value);
    }

    fn read(&mut self, source: Source, key: &str, value: &Value) {
        let mut found = Vec::new();
        match value {
            Value::Object(fields) => {
                let is_catalog = matches!(source, Source::Catalog);
                if is_catalog {
                    self.read_catalog(value);
                }
                for (key, field) in fields.iter().filter(|(key, _)| !is_catalog || !is_listed(NO_EVIDENCE, key)) {
                    self.numbers.extend(numbers::stated(key));
                    self.read(source, key, price_in_minor_units(key, value).as_ref().unwrap_or(field));
                }
            }
            Value::Array(items) => items.iter().for_each(|item| self.read(source, key, item)),
            Value::String(text) => {
                self.numbers.extend(numbers::stated(text));
                if matches!(source, Source::Result) {
                    found = statuses::mentions(text);
                }
            }
            Value::Number(number) => _ = self.numbers.insert(numbers::exact(&number.to_string())),
            _ => {}
        }
        if matches!(source, Source::Result) {
            let asserted = found.into_iter().filter(|(_, stance)| *stance == Stance::Asserted);
            self.statuses.extend(asserted.map(|(status, _)| status).chain(statuses::of_field(key, value)));
        }
    }

    fn read_catalog(&mut self, object: &Value) {
        if let (Some(amount), Some(currency)) = (object["amount"].as_i64(), object["currency"].as_str()) {
            self.numbers.insert(numbers::from_minor_units(amount, Money::decimals(currency) as usize));
        }
        if object.get("price").is_some() || object["sold_out"] == true {
            let is_sold_out = object["sold_out"] == true || object["availability"]["available"] == false;
            self.stock.insert(if is_sold_out { OUT_OF_STOCK } else { IN_STOCK });
        }
    }

    /// Fails, with the reason, if the text gives a number or a status that no source supports.
    pub fn check(&self, text: &str) -> Result<(), String> {
        if let Some(number) = numbers::first_unknown(text, &self.numbers) {
            return Err(format!("The reply gave the number {number}, which no result holds."));
        }
        for (status, stance) in statuses::mentions(text) {
            let is_reported =
                self.statuses.contains(status) || (status == "shipped" && self.statuses.contains("out for delivery"));
            // What a custom tool says of stock is newer than the catalog.
            let knows_stock = self.statuses.contains(IN_STOCK) || self.statuses.contains(OUT_OF_STOCK);
            match stance {
                Stance::Asserted if !is_reported && (knows_stock || !self.stock.contains(status)) => {
                    return Err(format!("The reply gave the status \"{status}\", which no result holds."));
                }
                // With several statuses in the results, the denial may be about another order.
                Stance::Denied if is_reported && self.statuses.len() == 1 => {
                    return Err(format!("The reply denied the status \"{status}\", which the result holds."));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// A field's price in ordinary units, if its name says cents or it is one of WooCommerce's amounts in minor units.
fn price_in_minor_units(key: &str, object: &Value) -> Option<Value> {
    let field = &object[key];
    let amount = field.as_i64().or_else(|| field.as_str()?.parse().ok())?;
    let decimals = if words(&statuses::spaced(key)).iter().any(|word| word == "cents") {
        object["currency"].as_str().map_or(2, |code| Money::decimals(&code.to_uppercase())) as u64
    } else {
        object["currency_minor_unit"].as_u64().filter(|decimals| *decimals <= 8 && field.is_string())?
    };
    serde_json::from_str(&numbers::from_minor_units(amount, decimals as usize)).ok()
}
