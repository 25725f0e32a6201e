//! The numbers and statuses that a reply may give.

use std::collections::HashSet;

use aisle_catalog::text::{is_listed, words};
use aisle_protocol::Money;
use serde_json::Value;

use super::{
    Source, measures,
    measures::Measure,
    numbers, statuses,
    statuses::{IN_STOCK, OUT_OF_STOCK, Stance},
};

/// Catalog fields that are not evidence: prices in minor units, ids and photo addresses with arbitrary digits, and
/// words of the model's own query.
const NO_EVIDENCE: &str = "amount id product_id variant_id media missing corrections";

/// The stages of a delivery. An order is at only one of them.
const STAGES: [&str; 7] =
    ["processing", "shipped", "out for delivery", "delivered", "ready for pickup", "cancelled", "lost"];

#[derive(Default)]
pub struct Evidence {
    numbers: HashSet<String>,
    /// The same numbers, each with what it measures, if its source says.
    measures: HashSet<(String, Option<Measure>)>,
    /// Each month with each number of the same text that can be its day.
    dates: HashSet<(usize, u8)>,
    statuses: HashSet<&'static str>,
    /// From earlier messages. They count only while this reply has no result, as when a write was declined.
    earlier_statuses: HashSet<&'static str>,
    has_result: bool,
    /// Stock statuses from the catalog. They are not evidence for an order's status.
    stock: HashSet<&'static str>,
}

impl Evidence {
    pub(crate) fn add(&mut self, source: Source, value: &Value) {
        self.has_result |= matches!(source, Source::Result);
        self.read(source, "", value);
    }

    fn read(&mut self, source: Source, key: &str, value: &Value) {
        let (mut found, is_catalog) = (Vec::new(), matches!(source, Source::Catalog));
        let measure = if is_catalog { Some(Measure::Neither) } else { Measure::of_field(key) };
        match value {
            Value::Object(fields) => {
                if is_catalog {
                    self.read_catalog(value);
                }
                for (key, field) in fields.iter().filter(|(key, _)| !is_catalog || !is_listed(NO_EVIDENCE, key)) {
                    self.read_text(key, None);
                    self.read(source, key, price_in_minor_units(key, value).as_ref().unwrap_or(field));
                }
            }
            Value::Array(items) => items.iter().for_each(|item| self.read(source, key, item)),
            Value::String(text) => {
                self.read_text(text, measure);
                found = statuses::mentions(text);
            }
            Value::Number(number) => self.add_number(numbers::exact(&number.to_string()), measure),
            _ => {}
        }
        let known = match source {
            Source::Result => &mut self.statuses,
            Source::EarlierResult => &mut self.earlier_statuses,
            Source::Catalog | Source::Words => return,
        };
        let asserted = found.into_iter().filter(|(_, stance)| *stance == Stance::Asserted);
        known.extend(asserted.map(|(status, _)| status).chain(statuses::of_field(key, value)));
    }

    /// `measure` is for the numbers that have no unit beside them.
    fn read_text(&mut self, text: &str, measure: Option<Measure>) {
        let (measured, months) = (measures::measured(text), measures::stated_months(text));
        let is_date_or_time = text.starts_with(char::is_numeric) && (!months.is_empty() || text.get(2..3) == Some(":"));
        let stated = numbers::stated(text);
        for day in stated.iter().filter_map(|number| number.parse().ok()) {
            self.dates.extend(months.iter().map(|month| (*month, day)));
        }
        let with_unit: HashSet<_> = measured.iter().flat_map(|(_, values)| values.clone()).collect();
        for number in stated.into_iter().filter(|number| !with_unit.contains(number)) {
            self.add_number(number, if is_date_or_time { Some(Measure::Neither) } else { measure });
        }
        for (measure, values) in measured {
            values.into_iter().for_each(|number| self.add_number(number, Some(measure)));
        }
    }

    fn add_number(&mut self, number: String, measure: Option<Measure>) {
        self.numbers.insert(number.clone());
        self.measures.insert((number, measure));
    }

    fn read_catalog(&mut self, object: &Value) {
        if let (Some(amount), Some(currency)) = (object["amount"].as_i64(), object["currency"].as_str()) {
            self.add_number(
                numbers::from_minor_units(amount, Money::decimals(currency) as usize),
                Some(Measure::Money),
            );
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
        for (measure, values) in measures::measured(text) {
            let is_known =
                |value: &String| [Some(measure), None].iter().any(|it| self.measures.contains(&(value.clone(), *it)));
            if let Some(number) = values.first().filter(|_| !values.iter().any(is_known)) {
                let what = if measure == Measure::Money { "an amount of money" } else { "a length of time" };
                return Err(format!("The reply gave {number} as {what}, which no result does."));
            }
        }
        // With no date in the sources, one may be there in a form that is not read here, such as a timestamp.
        let is_known = |(month, days): &(usize, Vec<u8>)| days.iter().any(|day| self.dates.contains(&(*month, *day)));
        if !self.dates.is_empty() && !measures::named_dates(text).iter().all(is_known) {
            return Err("The reply gave a date that no result holds.".to_owned());
        }
        let known = if self.has_result { &self.statuses } else { &self.earlier_statuses };
        let stages = STAGES.iter().filter(|stage| known.contains(*stage)).count();
        for (status, stance) in statuses::mentions(text) {
            let has_left = known.contains("out for delivery") || known.contains("delivered");
            let is_reported = known.contains(status) || (status == "shipped" && has_left);
            // What a custom tool says of stock is newer than the catalog.
            let knows_stock = known.contains(IN_STOCK) || known.contains(OUT_OF_STOCK);
            match stance {
                Stance::Asserted if !is_reported && (knows_stock || !self.stock.contains(status)) => {
                    return Err(format!("The reply gave the status \"{status}\", which no result holds."));
                }
                // With several statuses in the results, the denial may be about another order.
                Stance::Denied if is_reported && (known.len() == 1 || (stages == 1 && STAGES.contains(&status))) => {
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
