//! Parses small values that all sources have: booleans, text, categories, links and images.

use std::collections::HashSet;

use aisle_protocol::{Availability, Media, Money, OptionValue, Variant};

use super::html;
use crate::text::{fold, is_listed};

/// Spreadsheets write booleans in their own language.
const YES: &str = "true yes y 1 1.0 wahr vrai verdadero vero waar verdadeiro ja oui si sim tak evet да истина";
const NO: &str = "false no n 0 0.0 falsch faux falso onwaar nein non nao nee nie hayir нет ложь";

pub fn flag(cell: &str) -> Option<bool> {
    let word = fold(cell);
    if is_listed(YES, &word) { Some(true) } else { is_listed(NO, &word).then_some(false) }
}

/// Accounts write -5 as "(5)" or "5-".
pub fn is_negative(number: &str) -> bool {
    number.contains(['-', '−', '–', '('])
}

pub fn one_line(cell: &str) -> String {
    let words = cell.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// WordPress and feed tools leave entities in plain text.
pub fn unescaped(cell: &str) -> String {
    one_line(&html_escape::decode_html_entities(cell))
}

/// Some tools leave markup in a title. Text such as "Mug <large>" is no markup, since nothing closes it.
pub fn title(cell: &str) -> String {
    let has_markup = |text: &str| text.contains("</") || text.contains("<br");
    let text = unescaped(cell);
    if has_markup(&text) { one_line(&html::to_text(&text)) } else { text }
}

/// Replaces the decimal commas in a list with NUL, so that "1,5 m, 1,8 m" splits in two and "36,38,40" in three.
pub fn with_decimal_commas_kept(list: &str) -> String {
    let is_number = |c: char| c.is_ascii_digit();
    let is_spaced = list.contains(", ") || list.contains([';', '|']);
    let is_one_measure = || list.matches(',').count() == 1 && !list.ends_with(is_number);
    if !is_spaced && !is_one_measure() {
        return list.to_owned();
    }
    let is_decimal = |at: usize| list[..at].ends_with(is_number) && list[at + 1..].starts_with(is_number);
    list.char_indices().map(|(at, c)| if c == ',' && is_decimal(at) { '\0' } else { c }).collect()
}

/// "Hats" in "Apparel > Hats".
pub fn last_category(path: &str) -> String {
    Some(one_line(path.rsplit('>').next().unwrap_or_default()))
        .filter(|name| name != "Uncategorized")
        .unwrap_or_default()
}

/// The cell as an http or https address. Anything else is unsafe in a link, and gives `None`.
pub fn web_address(cell: &str) -> Option<String> {
    let url = if cell.starts_with("//") { format!("https:{cell}") } else { cell.trim().to_owned() };
    (url.starts_with("https://") || url.starts_with("http://")).then_some(url)
}

pub fn image(address: &str, alt: &str) -> Option<Media> {
    Some(Media { kind: None, url: web_address(address)?, alt_text: (!alt.is_empty()).then(|| one_line(alt)) })
}

/// The images without duplicates.
pub fn gallery(images: impl IntoIterator<Item = Media>) -> Vec<Media> {
    let mut seen = HashSet::new();
    images.into_iter().filter(|image| seen.insert(image.url.clone())).collect()
}

pub fn labels(options: &[OptionValue]) -> String {
    options.iter().map(|option| &*option.label).collect::<Vec<_>>().join(" / ")
}

/// A variant's price and availability, as the source gives them.
pub struct Priced {
    pub price: Money,
    pub list_price: Option<Money>,
    pub is_available: bool,
}

impl Priced {
    /// Builds a variant. Its title is its option labels, or `title` if it has no options.
    pub fn variant(self, id: String, title: &str, options: Vec<OptionValue>, photo: Option<Media>) -> Variant {
        Variant {
            id,
            title: if options.is_empty() { title.to_owned() } else { labels(&options) },
            list_price: self.list_price.filter(|list| list.amount > self.price.amount),
            price: self.price,
            url: None,
            media: Vec::from_iter(photo),
            options,
            availability: (!self.is_available).then_some(Availability { available: false }),
        }
    }
}
