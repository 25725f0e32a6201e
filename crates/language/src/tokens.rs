//! Cuts lower-case text into words, numbers and units, and into runs where a script has no spaces.

use std::borrow::Cow;

use unicode_normalization::char::is_combining_mark;

use crate::{lexicon, text::MAX_WORD_BYTES, units};

#[derive(Clone, Debug, PartialEq)]
pub struct Token<'a> {
    pub text: Cow<'a, str>,
    pub shape: Shape,
    /// What parts it from the token before.
    pub gap: Gap,
    /// Where it is in the text.
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Word,
    Number,
    /// It follows a number.
    Unit,
    /// Chinese, Japanese, Korean or Thai letters, which may be several words. They are found by their [`pairs`].
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Gap {
    None,
    /// One mark and no space, as in "t-shirt".
    Mark,
    Space,
    /// The end of a clause.
    Pause,
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Spaced,
    Digit,
    Han,
    Hiragana,
    Katakana,
    Hangul,
    Thai,
}

fn script(c: char) -> Option<Script> {
    Some(match c {
        'a'..='z' => Script::Spaced,
        '0'..='9' => Script::Digit,
        '\0'..='\x7f' | '・' => return None,
        '\u{3041}'..='\u{309f}' => Script::Hiragana,
        '\u{30a1}'..='\u{30ff}' => Script::Katakana,
        '々' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{2ffff}' => Script::Han,
        '\u{ac00}'..='\u{d7af}' => Script::Hangul,
        // With Lao, Burmese and Khmer.
        '\u{e01}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17d3}' => Script::Thai,
        _ if c.is_alphanumeric() || is_combining_mark(c) => Script::Spaced,
        _ => return None,
    })
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::<Token>::with_capacity(text.len() / 5), 0);
    while let Some(first) = text[start..].chars().next() {
        let follows_number =
            |within: usize| tokens.last().is_some_and(|last| last.shape == Shape::Number && start - last.end <= within);
        let is_sign = matches!(first, '"' | '”' | '%') && follows_number(0);
        let Some(script) = script(first).or(is_sign.then_some(Script::Spaced)) else {
            start += first.len_utf8();
            continue;
        };
        let rest = &text[start..];
        let written = &rest[..if is_sign { first.len_utf8() } else { length(rest, script) }];
        let (end, gap) = (start + written.len(), tokens.last().map_or(Gap::Pause, |last| gap(&text[last.end..start])));
        let after = &text[end..];
        let (text, shape) = match script {
            Script::Digit if written.contains(['.', ',']) => (units::number(written).into(), Shape::Number),
            Script::Digit => (written.into(), Shape::Number),
            // "10 in black" has no inches.
            Script::Spaced if written == "in" && gap != Gap::None && after.starts_with([' ', '-']) => {
                (written.into(), Shape::Word)
            }
            Script::Spaced if follows_number(1) && units::is_unit(written) => (written.into(), Shape::Unit),
            Script::Spaced if written.contains(['\'', '’']) => (written.replace(['\'', '’'], "").into(), Shape::Word),
            Script::Spaced => (written.into(), Shape::Word),
            _ if lexicon::unspaced().any(|word| word == written) => (written.into(), Shape::Word),
            _ => (written.into(), Shape::Run),
        };
        let mut token = Token { text, shape, gap, start, end };
        // "120 x 60" and "120x60" are the same two numbers.
        if let [.., before, times] = &tokens[..]
            && shape == Shape::Number
            && times.text == "x"
            && matches!(before.shape, Shape::Number | Shape::Unit)
        {
            tokens.pop();
            token.gap = Gap::Mark;
        }
        if shape == Shape::Run || written.len() < MAX_WORD_BYTES {
            tokens.push(token);
        }
        start = end;
    }
    tokens
}

/// Of the token that `text` starts with.
fn length(text: &str, of: Script) -> usize {
    let is_unspaced = !matches!(of, Script::Spaced | Script::Digit);
    let listed_at = |at: usize| lexicon::unspaced().find(|word| text[at..].starts_with(word));
    if is_unspaced && let Some(word) = listed_at(0) {
        return word.len();
    }
    let goes_on = |&(at, c): &(usize, char)| {
        let after = || text[at + c.len_utf8()..].chars().map(script);
        match (of, c) {
            (Script::Digit, '.' | ',') => after().next() == Some(Some(Script::Digit)),
            // "Men's" and "isn't" are one word, and "l'étoile" is two.
            (Script::Spaced, '\'' | '’') => after().take_while(|script| *script == Some(of)).take(3).count() == 1,
            (Script::Hiragana, 'ー') => true,
            _ => script(c) == Some(of) && !(is_unspaced && listed_at(at).is_some()),
        }
    };
    text.char_indices().find(|next| !goes_on(next)).map_or(text.len(), |(at, _)| at)
}

fn gap(between: &str) -> Gap {
    match between {
        "" => Gap::None,
        " " => Gap::Space,
        "-" | "." | "/" | "_" | "'" | "’" | "×" | " × " | "*" | "・" => Gap::Mark,
        _ if between.contains([',', '.', ';', ':', '!', '?', '(', ')', '|', '-', '–', '—', '\n', '、', '。']) => {
            Gap::Pause
        }
        _ => Gap::Space,
    }
}

/// A run's letters, with Japanese in one of its two alphabets.
pub fn letters(run: &str) -> Vec<char> {
    let katakana = |c| if ('ぁ'..='ゖ').contains(&c) { char::from_u32(c as u32 + 0x60).unwrap_or(c) } else { c };
    run.chars().map(katakana).collect()
}

/// Each two neighbouring letters of a run, or its only one.
pub fn pairs(letters: &[char]) -> impl Iterator<Item = String> {
    letters.windows(letters.len().clamp(1, 2)).map(String::from_iter)
}

/// Whether one letter can be a word.
pub fn stands_alone(letter: char) -> bool {
    matches!(script(letter), Some(Script::Han | Script::Hangul))
}

/// One or two hiragana between other letters are grammar.
pub fn is_particle(token: &Token) -> bool {
    token.text.len() <= 6 && token.text.chars().all(|c| script(c) == Some(Script::Hiragana))
}

/// Two neighbours that say more together: a measure, two dimensions, or a model such as "Nova 13" or "8108S".
pub fn joined(first: &Token, second: &Token) -> Option<String> {
    match (first.shape, second.shape, second.gap) {
        (Shape::Number, Shape::Unit, _) => units::measure(&first.text, &second.text),
        (Shape::Number, Shape::Number, Gap::Mark)
        | (Shape::Number, Shape::Word, Gap::None)
        | (Shape::Word, Shape::Number, Gap::None | Gap::Mark | Gap::Space) => {
            Some(format!("{} {}", first.text, second.text))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, expected: &str) {
        assert_eq!(Vec::from_iter(tokens(text).into_iter().map(|token| token.text)).join("|"), expected);
    }

    #[test]
    fn numbers_are_parted_from_letters_and_have_one_spelling() {
        check("nova13 128gb", "nova|13|128|gb");
        check("1,50 m or 15,000 mm, 28.0", "1.5|m|or|15000|mm|28");
        check("120 x 60, 120x60, 120×60", "120|60|120|60|120|60");
    }

    #[test]
    fn an_apostrophe_joins_an_ending_and_parts_an_article() {
        check("men's l'étoile isn't", "mens|l|étoile|isnt");
    }

    #[test]
    fn unspaced_text_is_cut_where_its_script_changes_and_at_listed_words() {
        check("メンズ防水ジャケット", "メンズ|防水|ジャケット");
        check("我想买绿茶", "我想买|绿茶");
    }

    #[test]
    fn a_measure_is_the_same_in_any_unit_of_its_kind() {
        let measure = |text| joined(&tokens(text)[0], &tokens(text)[1]);
        for (one, other) in [("1.5 m", "150cm"), ("1 litre", "1000 ml"), ("14\"", "14 pulgadas"), ("2-inch", "2in")] {
            assert!(measure(one).is_some() && measure(one) == measure(other), "{one} is {other}");
        }
        assert_eq!(measure("10 in black"), None);
    }
}
