//! Parses small values that all sources have: booleans, text, categories, links and images.

use std::collections::HashSet;

use aisle_protocol::{Availability, Media, Money, OptionValue, Variant};

use crate::text::is_listed;

/// Spreadsheets write booleans in their own language.
const YES: &str = "true yes y 1 1.0 wahr vrai verdadero vero waar verdadeiro";
const NO: &str = "false no n 0 0.0 falsch faux falso onwaar";

pub fn flag(cell: &str) -> Option<bool> {
    let word = cell.to_lowercase();
    if is_listed(YES, &word) { Some(true) } else { is_listed(NO, &word).then_some(false) }
}

pub fn one_line(cell: &str) -> String {
    let words = cell.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// WordPress and feed tools leave entities in plain text.
pub fn unescaped(cell: &str) -> String {
    one_line(&html_escape::decode_html_entities(cell))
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
