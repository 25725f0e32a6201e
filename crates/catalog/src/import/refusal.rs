//! Import errors that the dashboard handles specially, and the choice of currency, which is never guessed.

use std::fmt;

use aisle_api::{Problem, catalog::MAX_FILE_BYTES, holds::Hold};
use anyhow::ensure;
use iso_currency::Currency;

use super::Place;

#[derive(Debug)]
pub enum Refusal {
    /// Holds a name for the kind of source, for the message.
    CurrencyNeeded(&'static str),
    CurrencyConflict {
        named: Currency,
        given: Currency,
    },
    NoCurrency(String),
    TooLarge,
}

impl std::error::Error for Refusal {}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CurrencyNeeded(source) => {
                write!(out, "{source} does not name its currency: give it (on the command line, as in --currency USD)")
            }
            Self::CurrencyConflict { named, given } => {
                write!(out, "its prices are in {}, not {}, and are never converted", named.code(), given.code())
            }
            Self::NoCurrency(code) => write!(out, "\"{code}\" is not an ISO 4217 currency code, such as USD or EUR"),
            Self::TooLarge => write!(out, "it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
        }
    }
}

/// A failed import, as the admin API tells it.
pub fn problem(error: &anyhow::Error) -> Problem {
    let problem = |code| Problem::new(code, format!("Cannot import: {error:#}."));
    match error.downcast_ref() {
        Some(Refusal::CurrencyNeeded(_)) => problem("currency-needed").at("currency"),
        Some(Refusal::CurrencyConflict { named, .. }) => {
            problem("currency-conflict").at("currency").quoting(named.code())
        }
        Some(Refusal::NoCurrency(code)) => problem("currency").at("currency").quoting(code),
        Some(Refusal::TooLarge) => problem("too-large").quoting(MAX_FILE_BYTES >> 20),
        None if error.is::<Hold>() => problem("held"),
        None => problem("import").quoting(format!("{error:#}")),
    }
}

pub fn parse_currency(code: &str) -> Result<Currency, Refusal> {
    Currency::from_code(&code.trim().to_uppercase()).ok_or_else(|| Refusal::NoCurrency(code.to_owned()))
}

/// The currency that all of a source's products share. Products may leave it empty.
pub fn common_currency<'a>(
    codes: impl Iterator<Item = (Place, &'a str)>,
    given: Option<Currency>,
    source: &'static str,
) -> anyhow::Result<Currency> {
    let mut named = None;
    for (place, code) in codes.filter(|(_, code)| !code.is_empty()) {
        let first = *named.get_or_insert(code);
        ensure!(
            code.eq_ignore_ascii_case(first),
            "it has prices in {first}, and at {place} in {code}. A catalog has one currency"
        );
    }
    Ok(settle_currency(named.map(parse_currency).transpose()?, given, source)?)
}

pub fn settle_currency(
    named: Option<Currency>,
    given: Option<Currency>,
    source: &'static str,
) -> Result<Currency, Refusal> {
    match (named, given) {
        (Some(named), Some(given)) if named != given => Err(Refusal::CurrencyConflict { named, given }),
        _ => named.or(given).ok_or(Refusal::CurrencyNeeded(source)),
    }
}
