//! Amounts and times as shops write them.

use aisle_api::Problem;
use aisle_protocol::Money;
use jiff::Timestamp;

/// In whole units. It keeps sums far from overflowing.
const MAX_DIGITS: usize = 11;
pub const MAX_QUANTITY: i64 = 1_000_000;

/// Reads "49.90" as the currency's minor unit, rounding any further decimals.
pub fn amount(field: &str, text: &str, currency: &str) -> Result<i64, Problem> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if !(1..=MAX_DIGITS).contains(&whole.len()) || !whole.bytes().chain(fraction.bytes()).all(|it| it.is_ascii_digit())
    {
        let why =
            format!("{field} must be an amount such as \"49.90\": not negative, with {MAX_DIGITS} digits at most.");
        return Err(Problem::new("body", why).at(field));
    }
    let decimals = fraction.bytes().chain(std::iter::repeat(b'0')).take(Money::decimals(currency) as usize + 1);
    let tenths = whole.bytes().chain(decimals).fold(0, |number, digit| number * 10 + i64::from(digit - b'0'));
    Ok((tenths + 5) / 10)
}

pub fn time(field: &str, text: &str) -> Result<i64, Problem> {
    let why = |_| Problem::new("body", format!("{field} must be a time such as 2027-01-31T09:30:00Z.")).at(field);
    text.parse().map(Timestamp::as_millisecond).map_err(why)
}

/// `part` out of `whole` of an amount, rounded, and never more than all of it.
pub fn share(amount: i64, part: i64, whole: i64) -> i64 {
    let (amount, part, whole) = (i128::from(amount), i128::from(part.min(whole)), i128::from(whole));
    (amount * part + whole / 2).checked_div(whole).unwrap_or(0) as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_read_in_its_currencys_minor_unit() {
        for (text, currency, expected) in [
            ("49.9", "EUR", Some(4990)),
            ("19.995", "USD", Some(2000)),
            ("1200.00", "JPY", Some(1200)),
            ("1.25", "KWD", Some(1250)),
            ("-5", "EUR", None),
            ("1e3", "EUR", None),
            ("4,90", "EUR", None),
            ("", "EUR", None),
            ("999999999999", "EUR", None),
        ] {
            assert_eq!(amount("total", text, currency).ok(), expected, "{text}");
        }
    }
}
