//! What can truthfully be said of a product. All of it is plain text, for cards.

use aisle_catalog::{Catalog, Hit, Product, option_key};
use aisle_language::text::holds;
use aisle_protocol::{
    Variant,
    cards::{Benefit, Story},
};
use aisle_tools::built_in::cards::BENEFITS;

use super::{language::Language, markdown::shorten, reading::Sentence};

const MAX_PITCH_CHARS: usize = 150;
const MAX_DETAIL_CHARS: usize = 220;
const MAX_LISTED_LABELS: usize = 12;
const LETTER_SIZES: &str = "xxs xs x-small s small s/m m medium l large l/xl xl x-large xxl xx-large";

/// An option, and its labels.
pub struct Choice {
    /// The option's name, normalised by [`option_key`]. Empty for variants that are chosen by title.
    pub key: String,
    pub name: String,
    pub labels: Vec<String>,
}

/// The key, name and label of each of a variant's options.
pub fn labels(variant: &Variant) -> impl Iterator<Item = (String, &str, &str)> {
    let options = variant.options.iter().map(|option| (option_key(&option.name), &*option.name, &*option.label));
    options.chain(variant.options.is_empty().then(|| (String::new(), "", &*variant.title)))
}

pub fn choices<'a>(variants: impl IntoIterator<Item = &'a Variant>) -> Vec<Choice> {
    let mut all = Vec::<Choice>::new();
    for (key, name, label) in variants.into_iter().flat_map(labels) {
        match all.iter_mut().find(|choice| choice.key == key) {
            Some(choice) if choice.labels.iter().any(|known| known == label) => {}
            Some(choice) => choice.labels.push(label.to_owned()),
            None => all.push(Choice { key, name: name.to_owned(), labels: vec![label.to_owned()] }),
        }
    }
    all.iter_mut().for_each(|choice| order_sizes(&mut choice.labels));
    all
}

/// The choices of those products that have any. A product's only variant has a title that is no label.
pub fn choices_of(hits: &[Hit]) -> Vec<Choice> {
    let has_any = |product: &&Product| product.variants.len() > 1 || !product.variants[0].options.is_empty();
    choices(hits.iter().map(|hit| hit.product).filter(has_any).flat_map(|product| &product.variants))
}

/// Puts sizes from small to large, and leaves other labels as they are.
fn order_sizes(labels: &mut [String]) {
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

impl Choice {
    /// "Ochre, Pine, Navy", or the first few.
    pub fn listed(&self) -> String {
        let more = if self.labels.len() > MAX_LISTED_LABELS { ", …" } else { "" };
        self.labels[..self.labels.len().min(MAX_LISTED_LABELS)].join(", ") + more
    }
}

/// A text's sentences and list items, without headings and footnotes.
pub fn statements<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let all = lines.filter(|line| !line.starts_with('*')).flat_map(sentences);
    let is_shouted =
        |text: &str| text.contains(char::is_uppercase) && !text.contains(char::is_lowercase) && text.is_ascii();
    all.filter(move |statement| !statement.is_empty() && !is_shouted(statement) && !statement.ends_with([':', '?']))
}

fn sentences(line: &str) -> Vec<&str> {
    let (mut all, mut start) = (Vec::new(), 0);
    for (at, mark) in line.match_indices(['.', '!', '?', '。']) {
        let end = at + mark.len();
        let is_new = |next: char| next.is_alphabetic() && !next.is_lowercase();
        if mark == "。" || line[end..].strip_prefix(' ').is_some_and(|rest| rest.starts_with(is_new)) {
            all.push(line[start..end].trim());
            start = end;
        }
    }
    all.push(line[start..].trim());
    all
}

fn full_sentences<'a>(catalog: &'a Catalog, product: &'a Product) -> impl Iterator<Item = &'a str> {
    let is_full = |text: &&str| text.ends_with('。') || (text.split(' ').count() >= 5 && text.ends_with(['.', '!']));
    statements(catalog.own_description(product)).filter(is_full)
}

/// The shop's own first sentence about the product, or else what and whose it is.
pub fn pitch(catalog: &Catalog, product: &Product) -> String {
    let opening = full_sentences(catalog, product).next().map(|sentence| shorten(sentence, MAX_PITCH_CHARS));
    let names = [&*product.product_type, &*product.vendor].into_iter().filter(|name| !name.is_empty());
    opening.unwrap_or_else(|| Vec::from_iter(names).join(" · "))
}

/// The language that a product is described in.
pub fn language_of(product: &Product) -> &'static Language {
    let start = &product.description[..product.description.floor_char_boundary(300)];
    Language::english().or_that_of(&start.to_lowercase())
}

/// It says nothing of price or stock, since the card may show the shop's newer ones.
pub fn story(catalog: &Catalog, Hit { product, variant }: Hit, language: &Language) -> Story {
    let label = |name: &str| language.text(&format!("label-{name}"), &[]);
    let written_in = language_of(product);
    let label_of = |sentence: &str| {
        let is_news = |tag: &&String| holds(sentence, tag) && !holds(&product.title, tag);
        let tag = product.tags.iter().find(is_news).map(|tag| capitalize(tag));
        let topics = Sentence::new(sentence, written_in).topics();
        let topic = topics.iter().find_map(|topic| language.message(&format!("label-{topic}"), &[]));
        topic.or(tag).unwrap_or_else(|| label("other"))
    };
    // The card shows the first sentence as its hook.
    let sentences = full_sentences(catalog, product).skip(1).take(8);
    let mut all = Vec::from_iter(sentences.map(|sentence| (label_of(sentence), shorten(sentence, MAX_DETAIL_CHARS))));
    let attributes = product.details.attributes.iter().filter_map(|attribute| attribute.split_once(": "));
    all.extend(attributes.map(|(name, value)| (name.to_owned(), shorten(value, MAX_DETAIL_CHARS))));
    let choices = choices(&product.variants).into_iter().filter(|choice| choice.labels.len() > 1);
    all.extend(choices.map(|choice| (choice.name.clone(), choice.listed())));
    all.extend([
        (label("brand"), product.vendor.clone()),
        (label("type"), if product.product_type.is_empty() { &product.title } else { &product.product_type }.clone()),
        (label("tags"), product.tags.join(", ")),
        (label("other"), language.text("price-on-card", &[("product", product.title.as_str().into())])),
        (product.title.clone(), variant.title.clone()),
    ]);
    let mut benefits = Vec::<Benefit>::new();
    for (label, detail) in all.into_iter().filter(|(label, detail)| !label.is_empty() && !detail.is_empty()) {
        if benefits.len() < BENEFITS && benefits.iter().all(|benefit| benefit.label != label) {
            benefits.push(Benefit { label, detail });
        }
    }
    Story { hook: pitch(catalog, product), benefits }
}

fn capitalize(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
