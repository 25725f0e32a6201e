//! Finds the colours, sizes and exclusions in a message.

use aisle_catalog::{
    Catalog, Field, OptionFilter,
    text::{holds, is_listed},
};

use super::{
    Words,
    words::{is_filler, number},
};

pub const UNITS: &str = "cm mm ml l oz";
const COLOUR: &str = "colour";
const SIZE: &str = "size";

/// A plain colour, then the names that shops give its shades.
const COLOURS: [&str; 15] = [
    "blue navy sky cobalt indigo teal turquoise",
    "green olive moss pine sage forest mint lime celeste",
    "red burgundy maroon crimson berry rust",
    "yellow ochre mustard",
    "orange rust coral",
    "pink rose salmon",
    "purple violet lavender plum",
    "brown tan chestnut honey khaki",
    "grey gray charcoal slate graphite",
    "gray grey charcoal slate graphite",
    "white cream ivory",
    "beige oat sand cream",
    "black",
    "silver chrome",
    "gold",
];

const SIZES: [&str; 6] =
    ["xs|extra small|x small", "xxl|2xl|xx large", "xl|extra large|x large", "s|small", "m|medium", "l|large"];

pub fn take(words: &mut Words, catalog: &Catalog) -> Vec<OptionFilter> {
    let mut filters = take_exclusions(words, catalog);
    filters.extend(take_colours(words, catalog));
    filters.extend(take_measure(words).or_else(|| take_size(words)));
    filters
}

/// A newly named colour or size replaces the old one.
pub fn merge_options(options: &mut Vec<OptionFilter>, newer: Vec<OptionFilter>) {
    options.retain(|old| newer.iter().all(|new| new.name != old.name));
    options.extend(newer);
}

fn take_exclusions(words: &mut Words, catalog: &Catalog) -> Vec<OptionFilter> {
    let mut filters = Vec::new();
    while let Some(cue) = words.find("anything but|other than|not in|not a|without a|without|except|not") {
        let word = words.at(cue.end).to_owned();
        let has_object = word.contains(char::is_alphanumeric) && !is_filler(&word);
        words.remove(cue.start..cue.end + usize::from(has_object));
        if has_object {
            let (name, any_of) = shades(&word, true, catalog).map_or(("", vec![word]), |shades| (COLOUR, shades));
            filters.push(OptionFilter { name: name.to_owned(), any_of, exclude: true });
        }
    }
    filters
}

fn take_colours(words: &mut Words, catalog: &Catalog) -> Option<OptionFilter> {
    let mut any_of = Vec::new();
    for position in (0..words.len()).rev() {
        let is_expected = words.phrase_before(position, "in").is_some();
        if let Some(shades) = shades(words.at(position), is_expected, catalog) {
            any_of.splice(..0, shades);
            let start = words.phrase_before(position, "dark|bright").unwrap_or(position);
            words.remove(start..position + 1);
        }
    }
    (!any_of.is_empty()).then(|| OptionFilter { name: COLOUR.to_owned(), any_of, exclude: false })
}

/// What a colour word stands for. A word such as "honey" is a colour only in a shop that has it as one.
fn shades(word: &str, is_expected: bool, catalog: &Catalog) -> Option<Vec<String>> {
    if let Some(family) = COLOURS.iter().find(|family| family.split(' ').next() == Some(word)) {
        return Some(family.split(' ').map(str::to_owned).collect());
    }
    let may_be_one = word.len() > 2 && (is_expected || COLOURS.iter().any(|family| is_listed(family, word)));
    let is_sold = || catalog.values(&Field::Option(COLOUR.to_owned())).iter().any(|known| holds(&known.value, word));
    (may_be_one && !is_filler(word) && !is_listed("small medium large", word) && is_sold())
        .then(|| vec![word.to_owned()])
}

/// "54cm" or "750 ml", in whichever option or title it is.
fn take_measure(words: &mut Words) -> Option<OptionFilter> {
    let (used, measure) = (0..words.len()).find_map(|position| {
        let word = words.at(position);
        let (digits, attached) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
        let (unit, length) = if attached.is_empty() { (words.at(position + 1), 2) } else { (attached, 1) };
        let unit = if is_listed("litre litres liter liters", unit) { "l" } else { unit };
        let is_measure = digits.parse::<f32>().is_ok() && is_listed(UNITS, unit);
        is_measure.then(|| (position..position + length, format!("{digits} {}", if unit == "l" { "L" } else { unit })))
    })?;
    words.remove(used);
    Some(OptionFilter { name: String::new(), any_of: vec![measure], exclude: false })
}

/// "Small" is a size in "in small" and on its own, but not in "a small tent".
fn take_size(words: &mut Words) -> Option<OptionFilter> {
    let (used, any_of) = (0..words.len()).find_map(|position| {
        let is_announced = words.phrase_before(position, "size|in a|in an|in|in ,").is_some();
        let named = SIZES.iter().find_map(|names| Some((names, words.phrase_at(position, names)?)));
        let Some((names, length)) = named else {
            let word = words.at(position);
            let is_numeric = word.parse::<f32>().is_ok() || number(word).is_some_and(|size| size > 1);
            let size = number(word).map_or(word.to_owned(), |size| size.to_string());
            return (is_announced && is_numeric).then(|| (position..position + 1, vec![size]));
        };
        let is_plain = is_announced || names.starts_with('x') || words.content().len() == length;
        is_plain.then(|| (position..position + length, names.split('|').map(str::to_owned).collect()))
    })?;
    words.remove(used);
    Some(OptionFilter { name: SIZE.to_owned(), any_of, exclude: false })
}
