//! Prices as the server writes them in English.

use aisle_protocol::Money;

/// For a page: "$1,190.00".
pub fn format(money: &Money) -> String {
    write(money.amount, &money.currency, Money::decimals(&money.currency) > 0)
}

/// For a sentence: "$1,190", "€24.50", "1.250 KWD".
pub fn brief(amount: i64, currency: &str) -> String {
    write(amount, currency, amount % unit(currency) != 0)
}

/// How many minor units make one of the currency.
pub fn unit(currency: &str) -> i64 {
    10_i64.pow(Money::decimals(currency))
}

fn write(amount: i64, currency: &str, has_fraction: bool) -> String {
    let (whole, fraction) = (amount / unit(currency), amount % unit(currency));
    let mut number = whole.to_string();
    for at in (1..number.len()).rev().skip(2).step_by(3) {
        number.insert(at, ',');
    }
    if has_fraction {
        number += &format!(".{fraction:0width$}", width = Money::decimals(currency) as usize);
    }
    match currency {
        "USD" => format!("${number}"),
        "EUR" => format!("€{number}"),
        "GBP" => format!("£{number}"),
        "JPY" => format!("¥{number}"),
        _ => format!("{number} {currency}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_currency_has_its_own_decimals() {
        for (amount, currency, on_a_page, in_a_sentence) in [
            (5, "USD", "$0.05", "$0.05"),
            (119_000, "USD", "$1,190.00", "$1,190"),
            (2405, "EUR", "€24.05", "€24.05"),
            (1_234_567, "JPY", "¥1,234,567", "¥1,234,567"),
            (1000, "KWD", "1.000 KWD", "1 KWD"),
        ] {
            assert_eq!(format(&Money { amount, currency: currency.into() }), on_a_page);
            assert_eq!(brief(amount, currency), in_a_sentence);
        }
    }
}
