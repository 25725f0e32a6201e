//! What can truthfully be said of a product. All of it is plain text, for cards.

use aisle_catalog::{Catalog, Hit, Product, option_key, text};
use aisle_protocol::{
    Variant,
    cards::{Benefit, Story},
};
use aisle_tools::built_in::cards::BENEFITS;

use super::{
    prose,
    prose::{capitalize, list, shorten},
};

const MAX_PITCH_CHARS: usize = 150;
const MAX_DETAIL_CHARS: usize = 220;
const MAX_LISTED_LABELS: usize = 8;
const LETTER_SIZES: &str = "xxs xs x-small s small s/m m medium l large l/xl xl x-large xxl xx-large";

/// A benefit's label, and the stems that show a sentence to be about it.
const TOPICS: [(&str, &str); 8] = [
    ("Weight", "weigh weight lightest gram"),
    ("Power", "batteri charg recharg usb lumen"),
    ("Care", "wash washabl dishwash"),
    ("Storage", "pocket compart"),
    ("Materials", "steel alloy aluminum leather cotton wool nylon polyest canva rubber carbon fabric sterl"),
    ("Comfort", "comfort comfi pad cushion soft"),
    ("Fit", "fit compat adjust"),
    ("Included", "includ"),
];

/// An option, and its labels.
pub struct Choice {
    /// The option's name, normalised by [`option_key`].
    pub name: String,
    pub labels: Vec<String>,
}

pub fn choices<'a>(variants: impl Iterator<Item = &'a Variant>) -> Vec<Choice> {
    let mut all = Vec::<Choice>::new();
    for option in variants.flat_map(|variant| &variant.options) {
        let name = option_key(&option.name);
        match all.iter_mut().find(|choice| choice.name == name) {
            Some(choice) if choice.labels.contains(&option.label) => {}
            Some(choice) => choice.labels.push(option.label.clone()),
            None => all.push(Choice { name, labels: vec![option.label.clone()] }),
        }
    }
    all.iter_mut().for_each(|choice| order_sizes(&mut choice.labels));
    all
}

/// Puts sizes from small to large, and leaves other labels as they are.
pub fn order_sizes(labels: &mut [String]) {
    let letter = |label: &String| LETTER_SIZES.split(' ').position(|size| size.eq_ignore_ascii_case(label));
    let split = |label: &String| {
        let end = label.find(|c: char| !c.is_ascii_digit()).unwrap_or(label.len());
        Some((label[end..].trim_matches([' ', '*']).to_owned(), label[..end].parse::<u32>().ok()?))
    };
    let first_unit = labels.first().and_then(split).map(|(unit, _)| unit);
    if labels.iter().all(|label| letter(label).is_some()) {
        labels.sort_by_key(letter);
    } else if labels.iter().all(|label| split(label).is_some_and(|(unit, _)| Some(unit) == first_unit)) {
        labels.sort_by_key(split);
    }
}

/// "Ochre, Pine and Navy", or the first few "and 5 more".
pub fn some_labels(labels: &[String]) -> String {
    let more = labels.len().checked_sub(MAX_LISTED_LABELS).filter(|&more| more > 1);
    let listed = &labels[..labels.len() - more.unwrap_or(0)];
    list(listed.iter().cloned().chain(more.map(|more| format!("{more} more"))), "and")
}

/// A description's sentences and list items, without headings and footnotes.
pub fn statements<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let all = lines.filter(|line| !line.starts_with('*')).flat_map(sentences);
    all.filter(|statement| statement.contains(char::is_lowercase) && !statement.ends_with([':', '?']))
}

fn sentences(line: &str) -> Vec<&str> {
    let (mut all, mut start) = (Vec::new(), 0);
    for (at, _) in line.match_indices(' ') {
        if line[..at].ends_with(['.', '!', '?']) && line[at + 1..].starts_with(char::is_uppercase) {
            all.push(&line[start..at]);
            start = at + 1;
        }
    }
    all.push(&line[start..]);
    all
}

fn is_full_sentence(statement: &str) -> bool {
    statement.split(' ').count() >= 5 && statement.ends_with(['.', '!'])
}

/// The shop's own first sentence about the product, or else what and whose it is.
pub fn pitch(catalog: &Catalog, product: &Product) -> String {
    let opening = statements(catalog.own_description(product)).find(|statement| is_full_sentence(statement));
    opening.map(|sentence| shorten(sentence, MAX_PITCH_CHARS)).unwrap_or_else(|| {
        match (product.product_type.as_str(), product.vendor.as_str()) {
            ("", "") if product.is_available() => "In stock now.".to_owned(),
            ("", "") => "Sold out.".to_owned(),
            (kind, "") => format!("From our {kind} range."),
            ("", vendor) => format!("By {vendor}."),
            (kind, vendor) => format!("From the {kind} range, by {vendor}."),
        }
    })
}

/// The reduction in whole percent, rounded down so that it is never overstated.
pub fn saving(variant: &Variant) -> Option<i64> {
    let list = variant.higher_list_price()?.amount;
    Some((list - variant.price.amount) * 100 / list).filter(|&percent| percent > 0)
}

pub fn story(catalog: &Catalog, hit: Hit) -> Story {
    let Hit { product, variant } = hit;
    let mut benefits = Vec::<Benefit>::new();
    let mut add = |label: &str, detail: String| {
        if benefits.iter().all(|benefit| benefit.label != label) {
            benefits.push(Benefit { label: label.to_owned(), detail });
        }
    };
    if let Some(list) = variant.higher_list_price() {
        add("On sale", format!("{}, down from {}.", prose::price(&variant.price), prose::price(list)));
    }
    // Skip the first sentence, which the card already shows as its opening line.
    for sentence in statements(catalog.own_description(product)).filter(|statement| is_full_sentence(statement)).skip(1)
    {
        add(&topic(sentence, product), shorten(sentence, MAX_DETAIL_CHARS));
    }
    for choice in choices(product.in_stock()).iter().filter(|choice| choice.labels.len() > 1) {
        add(&format!("Choice of {}", choice.name), format!("In stock in {}.", some_labels(&choice.labels)));
    }
    if !product.vendor.is_empty() {
        add("Brand", format!("By {}.", product.vendor.trim_end_matches('.')));
    }
    match variant.is_available() {
        true => add("In stock", "Available to order now.".to_owned()),
        false => add("Sold out", "It can't be ordered just now.".to_owned()),
    }
    add("Price", format!("{}.", prose::price(&variant.price)));
    add("More to see", "The product page has the full listing.".to_owned());
    benefits.truncate(BENEFITS);
    Story { hook: pitch(catalog, product), benefits }
}

/// A label for a sentence: a product tag that it mentions, or else its topic.
fn topic(sentence: &str, product: &Product) -> String {
    let name = text::stems(&format!("{} {} {}", product.title, product.product_type, product.vendor));
    let is_news = |tag: &&String| text::stems(tag).iter().any(|stem| !name.contains(stem));
    if let Some(tag) = product.tags.iter().filter(is_news).find(|tag| text::holds(sentence, tag)) {
        return capitalize(tag);
    }
    let stems = text::stems(sentence);
    let topic = TOPICS.iter().find(|(_, signs)| stems.iter().any(|stem| text::is_listed(signs, stem)));
    topic.map_or("Good to know", |(label, _)| label).to_owned()
}
