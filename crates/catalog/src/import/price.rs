//! Reads prices as spreadsheets write them: "1,234.50", "1.234,50", "12,5 €".

use std::borrow::Cow;

use aisle_protocol::Money;
use anyhow::bail;
use iso_currency::Currency;

use super::{Place, tax::Percentage};

/// How many decimals beyond a currency's own count towards rounding.
const SPARE_DECIMALS: u32 = 6;

#[derive(Debug, PartialEq)]
pub enum BadPrice {
    /// "1,234" could be 1234 or 1.234, and no other price in the file shows which.
    Ambiguous,
    /// Completes "the price ...".
    Invalid(String),
}

pub struct PriceReader {
    currency: Currency,
    /// The decimal mark of the file's unambiguous prices, if they agree.
    file_mark: Option<char>,
    /// Whether a price with more decimals than the currency has is rounded, and not refused.
    rounds: bool,
}

impl PriceReader {
    pub fn new<'a>(currency: Currency, prices: impl Iterator<Item = &'a str>) -> Self {
        let mut marks = prices.filter_map(|price| evident_mark(split(&in_plain_digits(price)).1));
        let file_mark = marks.next().filter(|&first| marks.all(|mark| mark == first));
        Self { currency, file_mark, rounds: false }
    }

    /// A reader for machine-written prices, whose decimal mark is always a dot.
    pub fn with_decimal_point(currency: Currency) -> Self {
        Self { currency, file_mark: Some('.'), rounds: false }
    }

    #[must_use]
    pub fn rounding(self, rounds: bool) -> Self {
        Self { rounds, ..self }
    }

    /// Fails if any price could be read in two ways.
    pub fn settled<'a>(
        currency: Currency,
        cells: impl Iterator<Item = (Place, &'a str)> + Clone,
    ) -> anyhow::Result<Self> {
        let reader = Self::new(currency, cells.clone().map(|(_, cell)| cell));
        let mut doubtful = cells.filter(|_| reader.file_mark.is_none());
        if let Some((place, cell)) = doubtful.find(|(_, cell)| reader.read(cell) == Err(BadPrice::Ambiguous)) {
            bail!("on {place}, the price \"{cell}\" may have thousands or decimals. Write prices like 1234.00");
        }
        Ok(reader)
    }

    /// Reads a price. The error is a complete reason, which calls the value `subject`.
    pub fn price(&self, cell: &str, subject: &str) -> Result<Money, String> {
        self.taxed(cell, subject, Percentage(0))
    }

    /// The same, with tax added before it is rounded.
    pub(super) fn taxed(&self, cell: &str, subject: &str, tax: Percentage) -> Result<Money, String> {
        self.read_with(cell, tax).map_err(|fault| match fault {
            _ if cell.is_empty() => format!("the variant has no {subject}"),
            BadPrice::Invalid(why) => format!("the {subject} \"{cell}\" {why}"),
            BadPrice::Ambiguous => format!("the {subject} \"{cell}\" may have thousands or decimals"),
        })
    }

    pub fn read(&self, cell: &str) -> Result<Money, BadPrice> {
        self.read_with(cell, Percentage(0))
    }

    fn read_with(&self, cell: &str, tax: Percentage) -> Result<Money, BadPrice> {
        let code = self.currency.code();
        let invalid = |why: &str| BadPrice::Invalid(why.to_owned());
        let cell = in_plain_digits(cell);
        let (before, number, after) = split(&cell);
        if number.is_empty()
            || number.contains(char::is_alphabetic)
            || !self.is_own_sign(before)
            || !self.is_own_sign(after)
        {
            return Err(invalid(&format!("is not an amount in {code}")));
        }
        let decimals = Money::decimals(code) as usize;
        let mark = match evident_mark(number).or(self.file_mark) {
            Some(mark) => mark,
            None if !number.contains(['.', ',']) => '.',
            None if decimals == 0 => other_mark(if number.contains('.') { '.' } else { ',' }),
            None if decimals >= 3 && number.contains('.') => '.',
            None => return Err(BadPrice::Ambiguous),
        };
        let (whole, fraction) = number.rsplit_once(mark).unwrap_or((number, ""));
        let groups: Vec<_> = whole.split(|c: char| c == other_mark(mark) || c.is_whitespace() || is_tick(c)).collect();
        // Indian grouping has pairs before its last three digits.
        let is_grouped = groups.len() == 1 || groups.last().is_some_and(|last| last.len() == 3);
        let fraction = fraction.trim_end_matches('0');
        if fraction.len() > decimals && !self.rounds && tax.0 == 0 {
            return Err(invalid(&format!("has more decimals than {code} has")));
        }
        let digits = decimals + SPARE_DECIMALS as usize;
        let exact: Option<i128> = format!("0{}{fraction:0<digits$.digits$}", groups.concat()).parse().ok();
        let scale = 10_i128.pow(SPARE_DECIMALS) * Percentage::WHOLE;
        let taxed = exact.and_then(|exact| exact.checked_mul(Percentage::WHOLE + i128::from(tax.0)));
        let amount = taxed.and_then(|taxed| i64::try_from(taxed.checked_add(scale / 2)? / scale).ok());
        // Browsers read JSON numbers as doubles.
        let amount = amount.filter(|&amount: &i64| is_grouped && amount < 1 << 53);
        Ok(Money { amount: amount.ok_or_else(|| invalid("is not a number"))?, currency: code.to_owned() })
    }

    fn is_own_sign(&self, sign: &str) -> bool {
        let sign = sign.trim_matches(|c: char| c.is_whitespace() || is_tick(c));
        // The dot of "kr." ends an abbreviation, but the dot of "R.99" may be a decimal mark.
        let symbol = sign.strip_suffix('.').filter(|short| short.chars().count() > 1).unwrap_or(sign);
        sign.eq_ignore_ascii_case(self.currency.code()) || self.currency.symbol().to_string().ends_with(symbol)
    }
}

/// "USD" in "15.00 USD". Empty if the price has no code.
pub fn named_code(cell: &str) -> &str {
    let (before, number, after) = split(cell);
    let is_code = |sign: &&str| !number.is_empty() && Currency::from_code(&sign.to_uppercase()).is_some();
    [after.trim(), before.trim()].into_iter().find(is_code).unwrap_or_default()
}

/// Without full-width digits, and without the exponent of a spreadsheet's scientific format, as in "1.2995E+03".
fn in_plain_digits(cell: &str) -> Cow<'_, str> {
    if cell.contains(|c| ('０'..='９').contains(&c)) {
        let narrow = |c: char| if ('，'..='９').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
        return cell.chars().map(narrow).collect();
    }
    let scientific = (cell.contains("E+") || cell.contains("E-")).then(|| cell.replace(',', ".").parse::<f64>().ok());
    // A larger one is a code that the spreadsheet has rounded.
    scientific.flatten().filter(|number| *number < 1e9).map_or(cell.into(), |number| format!("{number:.6}").into())
}

/// What comes before the number, the number, and what comes after it.
fn split(cell: &str) -> (&str, &str, &str) {
    let Some(last) = cell.rfind(|c: char| c.is_ascii_digit()) else { return (cell, "", "") };
    let digit = cell.find(|c: char| c.is_ascii_digit()).unwrap_or(last);
    // In "$.99" the dot begins the number. In "kr.99" it belongs to the currency sign.
    let before_mark = cell[..digit].strip_suffix(['.', ',']);
    let first =
        before_mark.filter(|sign| !sign.ends_with(|c: char| c.is_alphabetic() || c == '/')).map_or(digit, str::len);
    (&cell[..first], &cell[first..=last], &cell[last + 1..])
}

/// The decimal mark, if the number itself shows it.
fn evident_mark(number: &str) -> Option<char> {
    let at = number.rfind(['.', ','])?;
    let last = char::from(number.as_bytes()[at]);
    let (before, after) = (&number[..at], &number[at + 1..]);
    if before.contains(last) {
        return Some(other_mark(last));
    }
    let may_be_thousands = after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0');
    (!may_be_thousands).then_some(last)
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

fn is_tick(c: char) -> bool {
    c == '\'' || c == '’'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(currency: Currency, file: &[&str]) -> Result<i64, BadPrice> {
        PriceReader::new(currency, file.iter().copied()).read(file[0]).map(|money| money.amount)
    }

    #[test]
    fn every_usual_spelling_gives_the_same_amount() {
        for price in [
            "1234.5",
            "1234,50",
            "1,234.50",
            "1.234,50",
            "1 234,50 €",
            "€1'234.50",
            "EUR 1234.500",
            "１２３４．５",
            "1.2345E+03",
        ] {
            assert_eq!(read(Currency::EUR, &[price]), Ok(123_450), "{price}");
        }
    }

    #[test]
    fn amounts_are_in_the_currencys_own_minor_unit() {
        assert_eq!(read(Currency::JPY, &["1,200"]), Ok(1200));
        assert_eq!(read(Currency::JPY, &["1200.00"]), Ok(1200));
        assert_eq!(read(Currency::KWD, &["1.250"]), Ok(1250));
    }

    #[test]
    fn a_lone_separator_is_settled_by_the_other_prices_or_not_at_all() {
        assert_eq!(read(Currency::USD, &["1,200", "9.99"]), Ok(120_000));
        assert_eq!(read(Currency::EUR, &["1.200", "9,99"]), Ok(120_000));
        assert_eq!(read(Currency::USD, &["1,200", "9"]), Err(BadPrice::Ambiguous));
    }

    #[test]
    fn what_is_no_price_in_this_currency_is_refused() {
        for price in ["free", "-5.00", "€5.00", "5.0001", "1.2.3", "1e9", "10-20", "99999999999999999999"] {
            assert!(matches!(read(Currency::USD, &[price]), Err(BadPrice::Invalid(_))), "{price}");
        }
    }
}
