//! Import errors that the dashboard handles specially, and the choice of currency, which is never guessed.

use std::fmt;

use aisle_api::{Problem, catalog::MAX_FILE_BYTES, catalog_files::ColumnRole, holds::Hold};
use anyhow::ensure;
use iso_currency::Currency;

use super::{Place, Throttled, bytes::MAX_PACKING_RATIO};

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
    PackedTooTightly,
    EncodingNeeded {
        line: usize,
        tried: &'static str,
    },
    NoEncoding(String),
    /// `labels` are the table's headings.
    ColumnsNeeded {
        roles: Vec<ColumnRole>,
        labels: Vec<String>,
    },
    NoColumn {
        wanted: String,
        labels: Vec<String>,
    },
    /// The file says that its prices have no tax.
    TaxNeeded,
    /// The file does not say.
    TaxInDoubt,
    ClassTaxNeeded(String),
    NoTaxRate(String),
    ShopPassword,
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
            Self::PackedTooTightly => {
                write!(out, "it unpacks to over {MAX_PACKING_RATIO} times its size, which no real catalog does")
            }
            Self::EncodingNeeded { line, tried } => write!(
                out,
                "line {line} is not {tried} text. Name its encoding (on the command line, as in --encoding \
                 windows-1252), or save it as \"CSV UTF-8\""
            ),
            Self::NoEncoding(label) => write!(out, "\"{label}\" is not an encoding, such as windows-1252 or shift_jis"),
            Self::ColumnsNeeded { roles, labels } => {
                let roles = Vec::from_iter(roles.iter().map(|role| format!("{role:?}").to_lowercase()));
                let flags = Vec::from_iter(roles.iter().map(|role| format!("--column {role}=HEADING"))).join(" ");
                let (roles, labels) = (roles.join(" and the "), quoted(labels));
                write!(
                    out,
                    "its headings do not show which column has the {roles}: choose among {labels} (on the command line, with {flags})"
                )
            }
            Self::NoColumn { wanted, labels } => write!(out, "it has no column \"{wanted}\", only {}", quoted(labels)),
            Self::TaxNeeded => write!(
                out,
                "its prices are without tax: give the tax rate to add, or 0 to show them as they are (on the command \
                 line, as in --tax-rate 20)"
            ),
            Self::TaxInDoubt => {
                write!(out, "it does not say whether its prices include tax: give the tax rate to add, or 0 if they do")
            }
            Self::ClassTaxNeeded(class) => write!(
                out,
                "some of its products have the tax class \"{class}\": give that tax rate too (on the command line, as \
                 in --tax-rate \"{class}=5\")"
            ),
            Self::NoTaxRate(typed) => write!(out, "\"{typed}\" is not a tax rate from 0 to 100, such as 20 or 5.5"),
            Self::ShopPassword => write!(
                out,
                "the shop is behind a password, so its products cannot be read. Remove the password (on Shopify, under \
                 Online Store > Preferences), or import the shop's CSV export until it opens"
            ),
        }
    }
}

fn quoted(labels: &[String]) -> String {
    const SHOWN: usize = 30;
    let listed = Vec::from_iter(labels.iter().take(SHOWN).map(|label| format!("\"{label}\""))).join(", ");
    if labels.len() > SHOWN { listed + " and more" } else { listed }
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
        Some(Refusal::EncodingNeeded { line, .. }) => problem("encoding-needed").at("encoding").quoting(line),
        Some(Refusal::NoEncoding(label)) => problem("encoding").at("encoding").quoting(label),
        Some(Refusal::ColumnsNeeded { .. }) => problem("columns-needed").at("columns"),
        Some(Refusal::NoColumn { wanted, .. }) => problem("no-column").at("columns").quoting(wanted),
        Some(Refusal::TaxNeeded) => problem("tax-needed").at("tax_rate"),
        Some(Refusal::TaxInDoubt) => problem("tax-in-doubt").at("tax_rate"),
        Some(Refusal::ClassTaxNeeded(class)) => problem("class-tax-needed").at("tax_classes").quoting(class),
        Some(Refusal::NoTaxRate(typed)) => problem("tax-rate").at("tax_rate").quoting(typed),
        Some(Refusal::ShopPassword) => problem("shop-password").at("address"),
        None if error.is::<Hold>() => problem("held"),
        None if error.is::<Throttled>() => problem("throttled")
            .quoting(error.downcast_ref().map_or(0, |throttled: &Throttled| throttled.read.products)),
        Some(Refusal::PackedTooTightly) | None => problem("import").quoting(format!("{error:#}")),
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
