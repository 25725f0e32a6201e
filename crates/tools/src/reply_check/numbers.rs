//! Finds the numbers in a text, however they are written: 1,234.50 and 1 234,5 and ١٢٣٤٫٥ are one number.

use std::collections::HashSet;

use aisle_catalog::text::{is_listed, words};
use iso_currency::Currency;

/// Number words from two up, in English, French, German and Spanish. "One" is left out because it is also an article,
/// as is any word with another meaning in one of these languages.
const WORDS: [(u8, &str); 26] = [
    (2, "two deux zwei"),
    (3, "three trois drei"),
    (4, "four quatre vier cuatro"),
    (5, "five cinq funf cinco"),
    (6, "six sechs seis"),
    (7, "seven sieben siete"),
    (8, "eight huit ocho"),
    (9, "nine neun nueve"),
    (10, "ten dix zehn diez"),
    (11, "eleven onze"),
    (12, "twelve douze zwolf"),
    (13, "thirteen treize dreizehn trece"),
    (14, "fourteen quatorze vierzehn catorce"),
    (15, "fifteen quinze funfzehn"),
    (16, "sixteen sechzehn dieciseis"),
    (17, "seventeen siebzehn diecisiete"),
    (18, "eighteen achtzehn dieciocho"),
    (19, "nineteen neunzehn diecinueve"),
    (20, "twenty vingt zwanzig veinte"),
    (30, "thirty trente dreissig treinta"),
    (40, "forty quarante vierzig cuarenta"),
    (50, "fifty cinquante funfzig cincuenta"),
    (60, "sixty soixante sechzig sesenta"),
    (70, "seventy siebzig setenta"),
    (80, "eighty achtzig ochenta"),
    (90, "ninety neunzig noventa"),
];

pub const CURRENCY_SIGNS: [char; 7] = ['€', '$', '£', '¥', '₹', '₽', '₴'];

/// Every number that a source's text supports, under any reading.
pub fn stated(text: &str) -> Vec<String> {
    let text = plain_digits(text);
    let mut numbers = spelt(&text);
    for (token, after) in tokens(&text) {
        numbers.extend(values(token, after));
    }
    numbers.extend(days(&text));
    // A reply may write 14:30 as 2:30 pm.
    let hours =
        text.split(':').rev().skip(1).filter_map(|before| before.get(before.len().checked_sub(2)?..)?.parse().ok());
    numbers.extend(hours.filter(|hour| (13..24).contains(hour)).map(|hour: u8| (hour - 12).to_string()));
    numbers
}

/// Every value that a token can have, whole or in parts.
pub fn values(token: &str, after: &str) -> Vec<String> {
    parts(token, after).into_iter().chain([token]).flat_map(readings).collect()
}

pub fn starts_with_currency(text: &str) -> bool {
    let unit = text.trim_start_matches([' ', '\'']).split([' ', '.', ',']).next().unwrap_or_default();
    unit.starts_with(CURRENCY_SIGNS)
        || is_listed("kr zł kč ft euro euros dollars", &unit.to_lowercase())
        || Currency::from_code(unit).is_some()
}

pub fn first_unknown(text: &str, known: &HashSet<String>) -> Option<String> {
    let text = without_list_numbers(&plain_digits(text));
    let is_known = |token: &str| readings(token).iter().any(|reading| known.contains(reading));
    let is_day = |token: &str| {
        token.split_once('.').and_then(|(of, month)| day(of, month)).is_some_and(|it| known.contains(&it))
    };
    let is_founded = |(token, after): &(&str, &str)| {
        is_known(token) || parts(token, after).into_iter().all(is_known) || (after.starts_with('.') && is_day(token))
    };
    let unknown = tokens(&text).find(|token| !is_founded(token)).map(|(token, _)| token.to_owned());
    unknown.or_else(|| spelt(&text).into_iter().find(|number| !known.contains(number)))
}

/// The day and month of each ISO date as a decimal, since a reply may write 2027-01-05 as "5.1.".
fn days(text: &str) -> impl Iterator<Item = String> {
    let dates = text.split(|c: char| !c.is_ascii_digit() && c != '-').filter_map(|date| date.split_once('-'));
    dates
        .filter(|(year, _)| year.len() == 4)
        .filter_map(|(_, rest)| rest.split_once('-').and_then(|(month, of)| day(of, month)))
}

fn day(day: &str, month: &str) -> Option<String> {
    Some(format!("{}.{}.", day.parse::<u8>().ok()?, month.parse::<u8>().ok()?))
}

/// The normal form of a JSON number: no sign, and no leading or trailing zeros.
pub fn exact(number: &str) -> String {
    let (whole, fraction) =
        number.trim_start_matches('-').split_once('.').unwrap_or((number.trim_start_matches('-'), ""));
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    format!("{whole:0>1}{}{fraction}", if fraction.is_empty() { "" } else { "." })
}

/// Converts an amount in minor units to ordinary units: 1990 with 2 decimals is 19.9.
pub fn from_minor_units(amount: i64, decimals: usize) -> String {
    let digits = format!("{:0>decimals$}", amount.unsigned_abs());
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    exact(&format!("{whole}.{fraction}"))
}

pub fn spelt(text: &str) -> Vec<String> {
    let number = |word: &String| WORDS.iter().find(|(_, names)| is_listed(names, word)).map(|(number, _)| *number);
    let words = words(text);
    let (mut numbers, mut rest) = (Vec::new(), &words[..]);
    while let [word, after @ ..] = rest {
        rest = after;
        let Some(first) = number(word) else { continue };
        // "twenty-one" is one number.
        let units = after.first().and_then(|next| if next == "one" { Some(1) } else { number(next) });
        let units = units.filter(|units| first >= 20 && *units < 10);
        rest = &rest[usize::from(units.is_some())..];
        numbers.push((first + units.unwrap_or(0)).to_string());
    }
    numbers
}

pub fn plain_digits(text: &str) -> String {
    const ZEROS: [u32; 4] = [0x660, 0x6f0, 0x966, 0xff10];
    let plain = |c: char| match c {
        '٫' | '．' => '.',
        '٬' => ',',
        '\u{a0}' | '\u{202f}' | '\u{2009}' | '’' => '\'',
        _ => ZEROS.iter().find_map(|zero| char::from_digit(u32::from(c).checked_sub(*zero)?, 10)).unwrap_or(c),
    };
    text.chars().map(plain).collect()
}

/// Removes the numbers of a numbered list, but only those that count up from 1.
fn without_list_numbers(text: &str) -> String {
    let mut next = 1;
    let lines = text.lines().map(|line| {
        let after = |at: usize| {
            line.trim_start_matches([' ', '\t', '#', '*']).strip_prefix(&at.to_string())?.strip_prefix(['.', ')'])
        };
        let item =
            [1, next].into_iter().find_map(|at| Some((at, after(at)?.trim_start_matches('*').strip_prefix(' ')?)));
        item.inspect(|(at, _)| next = at + 1).map_or(line, |(_, rest)| rest)
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Runs of digits and the separators between them, each with the text after it. A space or an apostrophe (to which
/// other grouping marks are normalised) joins only a group of three digits.
pub fn tokens(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    std::iter::from_fn(move || {
        text = &text[text.find(|c: char| c.is_ascii_digit())?..];
        let mut end = digits(text);
        while let Some(mark @ (b'.' | b',' | b' ' | b'\'')) = text.as_bytes().get(end) {
            match digits(&text[end + 1..]) {
                run if run == 3 || (run > 0 && b".,".contains(mark)) => end += 1 + run,
                _ => break,
            }
        }
        let (token, rest) = text.split_at(end);
        text = rest;
        Some((token, rest))
    })
}

/// The token's possible values: one for each decimal mark with which it is well formed.
fn readings(token: &str) -> Vec<String> {
    let reading = |mark: char| {
        let (whole, fraction) = token.split_once(mark).unwrap_or((token, ""));
        let groups: Vec<_> = whole.split(|c: char| !c.is_ascii_digit()).collect();
        let is_grouped = match &groups[..] {
            // India groups by twos, up to the last three.
            [first, middle @ .., last] => {
                first.len() <= 3 && middle.iter().all(|group| (2..=3).contains(&group.len())) && last.len() == 3
            }
            _ => true,
        };
        let is_whole = is_grouped && fraction.bytes().all(|byte| byte.is_ascii_digit());
        is_whole.then(|| exact(&format!("{}.{fraction}", groups.concat())))
    };
    ['.', ','].into_iter().filter_map(reading).collect()
}

/// Splits a token that may be several numbers: adjacent ones, or the parts of a date such as 05.01.2027.
fn parts<'a>(token: &'a str, after: &str) -> Vec<&'a str> {
    // "15 128 GB" may be two numbers. A price such as "1 299 €" is one, and must never be matched with 299.
    if (starts_with_currency(after) || after.is_empty() || token.contains(['.', ','])) && !readings(token).is_empty() {
        return vec![token];
    }
    let split = |word| if readings(word).is_empty() { str::split(word, ['.', ',']).collect() } else { vec![word] };
    token.split(' ').flat_map(split).collect()
}
