//! A text, with what its language's `words.txt` says of its words.

use std::ops::Range;

use aisle_language::{lexicon::colours, text::lower, tokens::Shape};

use crate::built_in::{
    language::Language,
    words::{self, Word},
};

/// What stands for any product's name and for any colour or size, so that intents do not depend on a catalog.
pub const ANY_PRODUCT: &str = "zeno";
pub const ANY_OPTION: &str = "blue";

#[derive(Clone)]
pub struct Sentence {
    /// In lower case.
    pub text: String,
    pub words: Vec<Word>,
    pub language: &'static Language,
    /// Ranges of words, each with a meaning such as "not" or "topic delivery".
    pub marks: Vec<(Range<usize>, &'static str)>,
}

impl Sentence {
    pub fn new(text: &str, language: &'static Language) -> Self {
        let text = lower(text);
        let words = words::cut(&text);
        let mut marks = Vec::<(Range<usize>, _)>::new();
        for prefix in [""].iter().chain(&language.prefixes) {
            let bare = |word: &Word| {
                word.text.strip_prefix(prefix).filter(|rest| rest.len() > 2).unwrap_or(&word.text).to_owned()
            };
            let mut found = language.lexicon.spans(&Vec::from_iter(words.iter().map(bare)));
            found.retain(|(span, _)| marks.iter().all(|(known, _)| !overlap(known, span)));
            marks.extend(found);
        }
        marks.sort_by_key(|(span, _)| span.start);
        Self { text, words, language, marks }
    }

    pub fn find(&self, meaning: &str) -> impl Iterator<Item = Range<usize>> {
        self.marks.iter().filter(move |(_, marked)| *marked == meaning).map(|(span, _)| span.clone())
    }

    pub fn has(&self, meaning: &str) -> bool {
        self.find(meaning).next().is_some()
    }

    /// The marks of a kind, each with its value: "delivery" for the kind "topic".
    pub fn values(&self, kind: &str) -> impl Iterator<Item = (Range<usize>, &'static str)> {
        let value = move |meaning: &'static str| meaning.strip_prefix(kind)?.strip_prefix(' ');
        self.marks.iter().filter_map(move |(span, meaning)| Some((span.clone(), value(meaning)?)))
    }

    pub fn topics(&self) -> Vec<&'static str> {
        self.values("topic").map(|(_, topic)| topic).collect()
    }

    /// The plain colours that it names, in English.
    pub fn colours(&self) -> Vec<(Range<usize>, &'static str)> {
        let plain = |word: &Word| colours().filter_map(|family| family.split(' ').next()).find(|it| *it == word.text);
        let english = self.words.iter().enumerate().filter_map(|(at, word)| Some((at..at + 1, plain(word)?)));
        self.values("colour").chain(english).collect()
    }

    /// Whether a phrase with the meaning ends right before the word.
    pub fn follows(&self, at: usize, meaning: &str) -> bool {
        self.find(meaning).any(|span| span.end == at)
    }

    pub fn is_at(&self, at: usize, meaning: &str) -> bool {
        self.find(meaning).any(|span| span.start == at)
    }

    /// Numbers in digits or in words, without those that are part of a phrase such as "2nd".
    pub fn numbers(&self) -> Vec<(Range<usize>, f64)> {
        let in_digits =
            self.words.iter().enumerate().filter(|(at, word)| {
                word.shape == Shape::Number && self.marks.iter().all(|(span, _)| !span.contains(at))
            });
        let all = in_digits
            .map(|(at, word)| (at..at + 1, word.text.as_str()))
            .chain(self.values("number").map(|(span, value)| (span, value as &str)));
        let mut numbers = Vec::from_iter(all.filter_map(|(span, digits)| Some((span, digits.parse().ok()?))));
        numbers.sort_by_key(|(span, _)| span.start);
        numbers
    }

    /// Whether a word is about something, rather than a way to phrase a request.
    pub fn is_content(&self, at: usize) -> bool {
        let is_detail = |(span, meaning): &(Range<usize>, &str)| {
            span.contains(&at)
                && !matches!(meaning.split(' ').next(), Some("topic" | "condition" | "exception" | "gift" | "sale"))
        };
        self.words.get(at).is_some_and(|word| {
            word.is_letters() && word.text != ANY_PRODUCT && !self.language.phrases_with(&word.text)
        }) && !self.marks.iter().any(is_detail)
    }

    pub fn content(&self) -> Vec<&str> {
        (0..self.words.len()).filter(|at| self.is_content(*at)).map(|at| &*self.words[at].text).collect()
    }

    /// Whether one of its unknown words may name a thing. Outside English the examples lack many verbs, so in a language
    /// with articles only the words after an article or a number do.
    pub fn may_name_a_thing(&self) -> bool {
        let is_strict = self.language.code == "en" || !self.language.has_articles();
        let starts = Vec::from_iter(self.find("article").chain(self.numbers().into_iter().map(|(words, _)| words)));
        (0..self.words.len()).any(|at| self.is_content(at) && (is_strict || starts.iter().any(|start| start.end == at)))
    }

    /// Where a range of words is in the text.
    pub fn bytes(&self, words: &Range<usize>) -> Range<usize> {
        self.words[words.start].span.start..self.words[words.end - 1].span.end
    }

    pub fn part(&self, words: Range<usize>) -> Self {
        Self::new(if words.is_empty() { "" } else { &self.text[self.bytes(&words)] }, self.language)
    }

    /// With ranges of words replaced. Of two that overlap, the first counts.
    pub fn with(&self, mut changes: Vec<(Range<usize>, &str)>) -> Self {
        changes.sort_by_key(|(words, _)| words.start);
        let (mut text, mut done) = (String::new(), 0);
        for (words, new) in changes {
            let bytes = self.bytes(&words);
            if bytes.start >= done {
                text.extend([&self.text[done..bytes.start], " ", new, " "]);
                done = bytes.end;
            }
        }
        text += &self.text[done..];
        Self::new(&Vec::from_iter(text.split_whitespace()).join(" "), self.language)
    }

    pub fn without(&self, words: impl IntoIterator<Item = Range<usize>>) -> Self {
        self.with(words.into_iter().map(|words| (words, "")).collect())
    }

    /// Its clauses, cut at each "and" and pause that is outside the `whole` ranges.
    pub fn clauses(&self, whole: &[Range<usize>]) -> Vec<Range<usize>> {
        let is_free = |at: usize| whole.iter().all(|range| !(range.start + 1..range.end).contains(&at));
        let is_cut = |at: usize| (self.words[at].follows_pause || self.is_at(at, "and")) && is_free(at);
        let places = Vec::from_iter(0..self.words.len());
        places.chunk_by(|_, next| !is_cut(*next)).map(|clause| clause[0]..clause[0] + clause.len()).collect()
    }
}

pub fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}
