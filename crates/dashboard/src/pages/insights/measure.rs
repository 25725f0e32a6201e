//! One number that the page shows: its name, its value, how it is written, and the link to its conversations.

use std::collections::BTreeSet;

use aisle_api::insights::{Figure, Figures, Insights};
use aisle_protocol::Money;
use js_sys::{Date, Intl::NumberFormat};
use serde_json::{Value, json};

use crate::prelude::*;

const DAY_MS: f64 = 86_400_000.0;

#[derive(Clone, PartialEq)]
pub struct Measure {
    pub figure: Figure,
    /// Empty unless it is money.
    pub currency: String,
    /// The cost of the tokens, and not their number.
    pub is_cost: bool,
}

impl Measure {
    pub fn of(figure: Figure) -> Self {
        Self { figure, currency: String::new(), is_cost: false }
    }

    pub fn cost(report: &Insights) -> Self {
        Self { figure: Figure::Tokens, currency: report.token_price.currency.clone(), is_cost: true }
    }

    /// One for each currency that has orders, since two are never added.
    pub fn in_each_currency(figure: Figure, report: &Insights) -> Vec<Self> {
        let all = report.versions.iter().map(|version| &version.figures).chain([&report.previous]);
        let mut codes = BTreeSet::from_iter(all.flat_map(|figures| figures.revenue.keys().map(String::as_str)));
        if codes.is_empty() {
            codes.insert(if report.currency.is_empty() { "USD" } else { &report.currency });
        }
        codes.into_iter().map(|code| Self { currency: code.to_owned(), ..Self::of(figure) }).collect()
    }

    pub fn headline(report: &Insights) -> Vec<Self> {
        let counts = [Figure::Conversations, Figure::Orders].map(Self::of);
        let money = [Figure::Revenue, Figure::ChatRevenue].map(|figure| Self::in_each_currency(figure, report));
        counts.into_iter().chain(money.into_iter().flatten()).collect()
    }

    pub fn id(&self) -> String {
        api::word(self.figure) + &self.currency
    }

    pub fn label(&self, report: &Insights) -> String {
        if self.is_cost {
            return t!("figure-cost");
        }
        let name = locale::variant("figure", self.figure);
        let is_one_of_several = !self.currency.is_empty() && Self::in_each_currency(self.figure, report).len() > 1;
        if is_one_of_several { format!("{name} ({})", self.currency) } else { name }
    }

    /// `None` for a mean of nothing, and for a cost without a price.
    pub fn value(&self, figures: &Figures) -> Option<f64> {
        let count = match self.figure {
            _ if self.is_cost => return figures.cost,
            Figure::Conversations => figures.conversations,
            Figure::Shown => figures.shown,
            Figure::Clicks => figures.clicks,
            Figure::Adds => figures.adds,
            Figure::Orders => figures.orders,
            Figure::Revenue => figures.revenue.get(&self.currency).copied().unwrap_or(0),
            Figure::ChatItems => figures.chat_items,
            Figure::ChatRevenue => figures.chat_revenue.get(&self.currency).copied().unwrap_or(0),
            Figure::HandOvers => figures.hand_overs,
            Figure::PersonReplies => figures.person_replies,
            Figure::WaitedMs => figures.mean_wait_ms()?,
            Figure::GoodRatings => figures.good_ratings,
            Figure::BadRatings => figures.bad_ratings,
            Figure::Tokens => figures.tokens,
        };
        Some(count as f64)
    }

    pub fn show(&self, value: Option<f64>) -> String {
        let Some(value) = value else { return "–".to_owned() };
        let currency = self.currency.clone();
        match self.figure {
            _ if self.is_cost && value > 0.0 && value < 0.01 => {
                intl(value, json!({ "style": "currency", "currency": currency, "maximumSignificantDigits": 2 }))
            }
            _ if self.is_cost => intl(value, json!({ "style": "currency", "currency": currency })),
            Figure::Revenue | Figure::ChatRevenue => locale::money(&Money { amount: value as i64, currency }),
            Figure::WaitedMs => {
                let (length, unit, decimals) = match value {
                    ..90e3 => (1e3, "second", 0),
                    90e3..5400e3 => (60e3, "minute", 0),
                    _ => (3600e3, "hour", 1),
                };
                intl(value / length, json!({ "style": "unit", "unit": unit, "maximumFractionDigits": decimals }))
            }
            _ => locale::number(value),
        }
    }

    /// For a chart's axis: "$1.2K".
    pub fn show_briefly(&self, value: f64) -> String {
        let mut options = json!({ "notation": "compact", "maximumSignificantDigits": 3 });
        if self.currency.is_empty() {
            return intl(value, options);
        }
        (options["style"], options["currency"]) = (json!("currency"), json!(self.currency));
        intl(value / 10_f64.powi(Money::decimals(&self.currency) as i32), options)
    }

    /// `None` if a change is neither good nor bad by itself.
    pub fn is_more_better(&self) -> Option<bool> {
        match self.figure {
            Figure::HandOvers | Figure::PersonReplies | Figure::Tokens => None,
            Figure::WaitedMs | Figure::BadRatings => Some(false),
            _ => Some(true),
        }
    }

    /// The page of the conversations behind it, for the version in the address unless `more` names one.
    pub fn link(&self, from: &str, to: &str, more: &[(&str, &str)]) -> String {
        let (figure, version) = (api::word(self.figure), untrack(|| address::query("version")));
        let currency = if self.is_cost { "" } else { &self.currency };
        let mut pairs = vec![("figure", figure.as_str()), ("from", from), ("to", to), ("currency", currency)];
        pairs.extend(more.iter().all(|(name, _)| *name != "version").then_some(("version", version.as_str())));
        pairs.extend(more);
        href(&format!("insights/conversations{}", address::query_string(&pairs)))
    }
}

fn language() -> String {
    browser::get(&browser::find("html"), "lang").as_string().unwrap_or_else(|| "en".to_owned())
}

/// A number, by the options of `Intl.NumberFormat`.
pub fn intl(number: f64, options: Value) -> String {
    let format = NumberFormat::new(&browser::to_js(&[language()]).into(), &browser::to_js(&options).into());
    browser::call(&format, "format", &[number.into()]).as_string().unwrap_or_default()
}

/// "2027-01-02", that many days later.
pub fn day_after(day: &str, days: i32) -> String {
    let date = Date::new(&(Date::parse(day) + f64::from(days) * DAY_MS).into());
    browser::call(&date, "toJSON", &[]).as_string().unwrap_or_default().chars().take(day.len()).collect()
}

/// "Jan 2 – 8", or one day if they are the same.
pub fn days_text(from: &str, to: &str, has_year: bool) -> String {
    let mut options = json!({ "month": "short", "day": "numeric", "timeZone": "UTC" });
    if has_year {
        options["year"] = json!("numeric");
    }
    let format =
        js_sys::Intl::DateTimeFormat::new(&browser::to_js(&[language()]).into(), &browser::to_js(&options).into());
    browser::call(&format, "formatRange", &[from, to].map(|day| Date::parse(day).into()))
        .as_string()
        .unwrap_or_default()
}
