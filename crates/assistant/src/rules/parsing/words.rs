//! A message as a list of words, from which each rule takes the ones that it understands.
//!
//! Rules name what they look for as `"one phrase|another"`, longest first.

use std::ops::{Deref, Range};

use aisle_catalog::text::is_listed;

/// Later words are ignored: the request is in the first few sentences, and more would only take time.
const MAX_WORDS: usize = 80;
/// Stands for a comma or the end of a sentence.
pub const PAUSE: &str = ",";
pub const PREPOSITIONS: &str = ", for with to in on at by from that which";

const FILLERS: &str = "a about actually again all also am an and any anything anyone are around as available be best \
    better budget but buy can carry choose color colors colour colours come comes could decent did do does else \
    everything find get give go going good got great had has have help here hey hi how i id idea ideally ideas if ill \
    im instead interested into is it item items its ive just keep kind kinds know let lets like list look looking \
    love made make maybe me might more much my need needs new nice no now of offer ok okay one ones only option \
    options or our please pls prefer preferably price priced prices product products purchase quite rather really \
    recommend recommendation recommendations search searching see sell shop shopping should show size sizes so some \
    someone something sort still stock store stuff suggest suitable sure tell than thanks the their them then there \
    these they thing things this those too type types up us use very want wanted wanna was we what whats when where \
    who will would yes you your";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words(Vec<String>);

impl Deref for Words {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

impl From<&[String]> for Words {
    fn from(words: &[String]) -> Self {
        Self(words.to_vec())
    }
}

impl Words {
    pub fn new(text: &str) -> Self {
        let letters: Vec<_> = text.to_lowercase().chars().filter(|c| !matches!(c, '\'' | '’')).collect();
        let mut spaced = String::new();
        for (at, &c) in letters.iter().enumerate() {
            let follows_digit = at > 0 && letters[at - 1].is_ascii_digit();
            let next = letters.get(at + 1).copied().unwrap_or(' ');
            match c {
                '.' | ',' if follows_digit && next.is_ascii_digit() => spaced.push(c),
                '-' | '–' if follows_digit && (next.is_ascii_digit() || "$€£¥".contains(next)) => {
                    spaced += " to "
                }
                '.' | ',' | ';' | '!' | '?' => spaced += " , ",
                '&' => spaced += " and ",
                '$' | '€' | '£' | '¥' | '<' | '>' | '#' => spaced.extend([' ', c, ' ']),
                _ => spaced.push(if c.is_alphanumeric() { c } else { ' ' }),
            }
        }
        Self(spaced.split_whitespace().take(MAX_WORDS).map(str::to_owned).collect())
    }

    /// The word at a position, or "" past either end.
    pub fn at(&self, position: usize) -> &str {
        self.get(position).map_or("", String::as_str)
    }

    /// The length of the phrase that starts at `position`.
    pub fn phrase_at(&self, position: usize, phrases: &str) -> Option<usize> {
        let is_here = |phrase: &&str| phrase.split(' ').enumerate().all(|(at, word)| self.at(position + at) == word);
        phrases.split('|').find(is_here).map(|phrase| phrase.split(' ').count())
    }

    /// The start of the phrase that ends just before `position`.
    pub fn phrase_before(&self, position: usize, phrases: &str) -> Option<usize> {
        phrases.split('|').find_map(|phrase| {
            let start = position.checked_sub(phrase.split(' ').count())?;
            self.phrase_at(start, phrase).map(|_| start)
        })
    }

    pub fn find(&self, phrases: &str) -> Option<Range<usize>> {
        (0..self.len()).find_map(|start| Some(start..start + self.phrase_at(start, phrases)?))
    }

    pub fn has(&self, phrases: &str) -> bool {
        self.find(phrases).is_some()
    }

    pub fn starts_with(&self, phrases: &str) -> bool {
        self.phrase_at(0, phrases).is_some()
    }

    /// Removes the phrases wherever they are, and says whether there were any.
    pub fn take(&mut self, phrases: &str) -> bool {
        let before = self.len();
        while let Some(found) = self.find(phrases) {
            self.remove(found);
        }
        self.len() < before
    }

    pub fn remove(&mut self, range: Range<usize>) {
        self.0.drain(range);
    }

    /// The words that could name a product or a quality.
    pub fn content(&self) -> Vec<&str> {
        self.iter().map(String::as_str).filter(|word| !is_filler(word) && !is_listed(PREPOSITIONS, word)).collect()
    }
}

pub fn is_filler(word: &str) -> bool {
    is_listed(FILLERS, word) || (word != PAUSE && !word.contains(char::is_alphanumeric))
}

pub fn number(word: &str) -> Option<usize> {
    let names = "one two three four five six seven eight nine ten";
    word.parse().ok().or_else(|| Some(names.split(' ').position(|name| name == word)? + 1))
}
