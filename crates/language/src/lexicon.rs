//! The word lists in `lists/`, which hold for any shop. They are model-written.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

use crate::{
    Languages,
    text::{fold, is_listed},
};

/// What a word does in a request or a title, other than name something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// "The", "my", "is".
    Grammar,
    /// "For", "with". The thing wanted comes before it.
    Link,
    /// "Looking", "please", "something".
    Request,
    /// "Without", "no". It denies the word after it.
    Denial,
    /// "Free", "なし". It denies the word before it.
    DenialAfter,
    /// A colour, a size, or whom it is for. It never names the thing.
    Quality,
    /// What some people must not have. A listing has to say that it is absent.
    Allergen,
}

static ROLES: LazyLock<HashMap<String, Vec<(&str, Role)>>> = LazyLock::new(|| {
    let (mut roles, mut role) = (HashMap::<_, Vec<_>>::default(), Role::Grammar);
    for line in lines(include_str!("lists/roles.txt")) {
        let Some((language, words)) = line.split_once(": ") else {
            role = match line {
                "[link]" => Role::Link,
                "[request]" => Role::Request,
                "[denial]" => Role::Denial,
                "[denial after]" => Role::DenialAfter,
                "[quality]" => Role::Quality,
                "[allergen]" => Role::Allergen,
                _ => Role::Grammar,
            };
            continue;
        };
        words.split(' ').for_each(|word| roles.entry(fold(word)).or_default().push((language, role)));
    }
    roles
});

/// Of a folded word, in the shop's languages. Those of another script cannot be mistaken, and always count.
pub(crate) fn role(word: &str, languages: &Languages) -> Option<Role> {
    let roles = ROLES.get(word)?.iter().filter(|(language, _)| languages.has(language) || *language == "any");
    // English comes first in each list, and yields: "no" is "in the" in Portuguese.
    roles.min_by_key(|(language, _)| *language == "en").map(|(_, role)| *role)
}

/// In whatever language, for a shopper who does not write in the shop's.
pub(crate) fn foreign_role(word: &str) -> Option<Role> {
    Some(ROLES.get(word)?[0].1)
}

/// In any language, since a mistake here could harm someone.
pub(crate) fn is_allergen(word: &str) -> bool {
    ROLES.get(&fold(word)).is_some_and(|roles| roles.iter().any(|(_, role)| *role == Role::Allergen))
}

pub(crate) fn request_words() -> impl Iterator<Item = &'static str> {
    ROLES.iter().filter(|(_, roles)| roles[0].1 == Role::Request).map(|(word, _)| word.as_str())
}

/// The listed words of scripts that have no spaces, the longest first.
pub(crate) fn unspaced() -> impl Iterator<Item = &'static str> {
    static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let mut words = Vec::from_iter(ROLES.keys().map(String::as_str).filter(|word| *word >= "\u{e00}"));
        words.sort_by_key(|word| usize::MAX - word.len());
        words
    });
    WORDS.iter().copied()
}

/// Kinds of thing that shops sell, in English. A request that is nearer to one of them than to anything in the
/// catalog is for something that the shop lacks.
pub(crate) fn goods() -> impl Iterator<Item = &'static str> {
    lines(include_str!("lists/goods.txt")).flat_map(|line| line.split(", "))
}

/// Whether a folded word is the noun of one of [`goods`].
pub(crate) fn is_good(word: &str) -> bool {
    static NOUNS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| goods().filter_map(|name| name.rsplit(' ').next()).collect());
    [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten().any(|one| NOUNS.contains(one))
}

/// Groups of words for the same thing.
pub(crate) fn synonyms() -> impl Iterator<Item = Vec<&'static str>> {
    lines(include_str!("lists/synonyms.txt")).map(|line| line.split(", ").collect())
}

/// The codes of the languages, then a row of names for each good.
pub(crate) fn translations() -> impl Iterator<Item = Vec<&'static str>> {
    lines(include_str!("lists/translations.txt")).map(|line| line.split('|').collect())
}

/// Whether a folded word stands for a thing that is not named, as in "something for my phone".
pub fn is_indefinite(word: &str) -> bool {
    is_listed("something anything etwas algo chose qualcosa iets cos", word)
}

/// Each plain colour in English, followed by the names that shops give its shades.
pub fn colours() -> impl Iterator<Item = &'static str> {
    lines(include_str!("lists/colours.txt"))
}

/// A plain colour and its shades.
pub fn shades(colour: &str) -> Option<impl Iterator<Item = &'static str> + use<>> {
    Some(colours().find(|family| family.split(' ').next() == Some(colour))?.split(' '))
}

/// The names of each size of clothing, the longer sizes first: "x large" is not "large".
pub const SIZES: [&str; 6] =
    ["xs|extra small|x small", "xxl|2xl|xx large", "xl|extra large|x large", "s|small", "m|medium", "l|large"];

fn lines(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}
