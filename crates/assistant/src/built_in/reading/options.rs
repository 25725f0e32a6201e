//! Finds the colours, sizes and quantity in a message.

use std::ops::Range;

use aisle_language::{
    lexicon::{SIZES, shades},
    text::{Phrase, fold},
    tokens::Shape,
};
use aisle_protocol::Variant;

use super::sentence::{ANY_PRODUCT, Sentence, overlap};
use crate::built_in::{
    facts::{self, Choice},
    language::LANGUAGES,
    words::texts,
};

const MAX_LABEL_WORDS: usize = 3;

/// Words that name labels of one option.
pub struct Named {
    pub words: Range<usize>,
    /// As [`Choice::key`].
    pub key: String,
    pub labels: Vec<String>,
    /// As in "not the red".
    pub is_denied: bool,
}

pub fn named(sentence: &Sentence, choices: &[Choice]) -> Vec<Named> {
    let (mut named, mut start) = (Vec::<Named>::new(), 0);
    while start < sentence.words.len() {
        let ends = (start + 1..=sentence.words.len().min(start + MAX_LABEL_WORDS)).rev();
        let found = ends.map(|end| start..end).find_map(|words| {
            let readings = readings(sentence, &words);
            let fits = readings.iter().find_map(|names| {
                let fits = Vec::from_iter(choices.iter().filter_map(|choice| Some((choice, labels(choice, names)?))));
                // In "32x34", the second number is another option's.
                fits.into_iter().min_by_key(|(choice, _)| named.iter().any(|earlier| earlier.key == choice.key))
            });
            let colour = sentence.colours().into_iter().find(|(span, _)| *span == words);
            let fits = fits.or_else(|| {
                choices.iter().find_map(|choice| Some((choice, translations(choice, colour.as_ref()?.1)?)))
            });
            let is_denied = sentence.find("not").any(|not| (not.end..not.end + 2).contains(&start));
            fits.map(|(choice, labels)| Named { words, key: choice.key.clone(), labels, is_denied })
        });
        start = found.as_ref().map_or(start + 1, |found| found.words.end);
        named.extend(found);
    }
    named
}

/// What a label may call these words, the closest reading first. Empty if they cannot be a label.
fn readings(sentence: &Sentence, words: &Range<usize>) -> Vec<Vec<String>> {
    let bytes = sentence.bytes(words);
    let typed = &sentence.text[bytes.clone()];
    let is_announced = sentence.follows(words.start, "size");
    let colour = sentence.colours().into_iter().find(|(span, _)| span == words).map(|(_, colour)| colour);
    let size = SIZES.iter().map(|names| names.split('|')).find(|names| names.clone().any(|name| name == typed));
    let is_label = match &sentence.words[words.clone()] {
        // French "l'ajouter" has no size.
        _ if sentence.text[bytes.end..].starts_with(['\'', '’']) => false,
        _ if colour.is_some() || size.is_some() => true,
        [only] if only.shape == Shape::Number => {
            let is_counting = sentence.is_at(words.end, "times")
                || sentence.words[words.end..].iter().take(2).any(|word| word.text == ANY_PRODUCT);
            is_announced || !(is_counting || sentence.marks.iter().any(|(span, _)| overlap(span, words)))
        }
        [_] => sentence.is_content(words.start) || (is_announced && typed.len() > 3),
        several => several.iter().skip(1).all(|word| !word.follows_pause),
    };
    let others = size.into_iter().flatten().chain(colour).map(str::to_owned).collect();
    let shades = colour.and_then(shades).into_iter().flatten().map(str::to_owned).collect();
    if is_label { vec![vec![typed.to_owned()], others, shades] } else { Vec::new() }
}

/// The labels that are one of the names, or else those that hold one.
fn labels(choice: &Choice, names: &[String]) -> Option<Vec<String>> {
    let phrases = Vec::from_iter(names.iter().map(|name| Phrase::new(name)));
    let holding = choice.labels.iter().filter(|label| phrases.iter().any(|phrase| phrase.is_in(label)));
    let holding = Vec::from_iter(holding.cloned());
    let exact = holding.iter().filter(|label| names.iter().any(|name| fold(name) == fold(label)));
    [Vec::from_iter(exact.cloned()), holding].into_iter().find(|labels| !labels.is_empty())
}

/// The labels that are a colour's name in another language.
fn translations(choice: &Choice, colour: &str) -> Option<Vec<String>> {
    let is_it = |label: &&String| {
        let words = texts(label);
        let mut meanings = LANGUAGES.iter().flat_map(|language| language.lexicon.spans(&words));
        meanings.any(|(_, meaning)| meaning.strip_prefix("colour ") == Some(colour))
    };
    Some(Vec::from_iter(choice.labels.iter().filter(is_it).cloned())).filter(|labels| !labels.is_empty())
}

/// The words that are a colour or a size in any shop.
pub fn usual(sentence: &Sentence) -> Vec<Range<usize>> {
    let is_size = |at: &usize| {
        let word = &sentence.words[*at];
        let is_letters = SIZES.iter().flat_map(|names| names.split('|')).any(|name| name == word.text);
        (is_letters && word.text.starts_with('x'))
            || (sentence.follows(*at, "size") && (is_letters || word.shape == Shape::Number))
    };
    let sizes = (0..sentence.words.len()).filter(is_size).map(|at| at..at + 1);
    sizes.chain(sentence.colours().into_iter().map(|(words, _)| words)).collect()
}

/// Whether it asks for a colour or a size that is not among those found.
pub fn has_other(sentence: &Sentence, named: &[Named]) -> bool {
    let announced = sentence
        .find("size")
        .map(|cue| cue.end)
        .filter(|at| named.is_empty() && sentence.is_content(*at) && sentence.words[*at].shape == Shape::Word);
    let mut asked = usual(sentence).into_iter().chain(announced.map(|at| at..at + 1));
    asked.any(|words| named.iter().all(|named| !overlap(&named.words, &words)))
}

/// Keeps the variants that have one of the labels named for each option, and none that is denied.
pub fn keep(variants: &mut Vec<&Variant>, named: &[Named]) {
    variants.retain(|variant| {
        facts::labels(variant).all(|(key, _, label)| {
            let of_option = named.iter().filter(|named| named.key == key);
            let (denied, wanted): (Vec<_>, Vec<_>) = of_option.partition(|named| named.is_denied);
            let has = |named: &&Named| named.labels.iter().any(|it| it == label);
            !denied.iter().any(has) && (wanted.is_empty() || wanted.iter().any(has))
        })
    });
}

/// The last number that is no size. Any other comes before 1, since "one" is often no number.
pub fn quantity(sentence: &Sentence, named: &[Named]) -> Option<f64> {
    let taken = Vec::from_iter(named.iter().map(|named| named.words.clone()).chain(usual(sentence)));
    let is_denied = |words: &Range<usize>| sentence.follows(words.start, "not");
    let mut numbers = sentence.numbers();
    numbers.retain(|(words, _)| !is_denied(words) && taken.iter().all(|taken| !overlap(taken, words)));
    numbers.iter().map(|(_, number)| *number).rfind(|number| *number != 1.0).or(numbers.first().map(|_| 1.0))
}
