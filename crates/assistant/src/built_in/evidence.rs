//! Finds the words of a listing or a page that answer a question. They are quoted, and never turned into a yes or a no,
//! since "not waterproof" also holds "waterproof".

use std::collections::HashSet;

use aisle_api::pages::Page;
use aisle_catalog::Product;
use aisle_language::{
    text::{is_listed, stems},
    tokens::{self, Shape},
};

use super::{
    facts,
    language::Language,
    markdown::{CELL_BREAK, shorten},
    reading::Sentence,
};

/// Topics that say what is asked of another topic, as "how long" does of delivery.
const FACETS: &str = "time cost countries uk usa eu";
/// Topics, each with the units that its figures are in.
const UNITS: [(&str, &str); 3] = [("weight", "mg oz"), ("capacity", "ml gal qt"), ("dimensions", "mm in ft")];
const MAX_STATEMENTS: usize = 120;
const MAX_PASSAGES_OF_A_PAGE: usize = 40;
const MAX_PASSAGE_BYTES: usize = 4000;
const QUOTE_CHARS: usize = 700;

pub struct Asked {
    pub text: String,
    pub topics: Vec<&'static str>,
    /// The stems of what it is about, besides its topics.
    details: HashSet<String>,
    /// The stems of all its words.
    stems: HashSet<String>,
}

/// A section of a page, or a question and its answer.
pub struct Passage<'a> {
    pub page: &'a Page,
    pub title: &'a str,
    pub text: &'a str,
}

impl Asked {
    /// `implied` are the topics that its meaning suggests.
    pub fn new(sentence: &Sentence, implied: &[&'static str]) -> Self {
        let mut topics = implied.to_vec();
        for topic in sentence.topics() {
            topics.extend((!topics.contains(&topic)).then_some(topic));
        }
        let details = terms(sentence, |at| sentence.is_content(at));
        Self {
            text: sentence.text.clone(),
            topics,
            details,
            stems: terms(sentence, |at| sentence.words[at].text.len() > 3),
        }
    }

    pub fn subjects(&self) -> Vec<&'static str> {
        self.topics.iter().copied().filter(|topic| !is_listed(FACETS, topic)).collect()
    }

    /// A question about a topic as a whole.
    pub fn about(subject: &'static str) -> Self {
        Self { text: subject.to_owned(), topics: vec![subject], details: HashSet::new(), stems: HashSet::new() }
    }

    /// With every longer word as a detail, for a question that has only words that requests are phrased with.
    pub fn by_all_words(&self) -> Self {
        Self { text: self.text.clone(), topics: Vec::new(), details: self.stems.clone(), stems: HashSet::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.topics.is_empty() && self.details.is_empty()
    }

    /// How many of its details a text has, and how many of all its words.
    fn words_in(&self, text: &Sentence) -> (usize, usize) {
        let own = terms(text, |_| true);
        (self.details.intersection(&own).count(), self.stems.intersection(&own).count())
    }

    /// The statement of a listing that answers best. The first wins a tie.
    pub fn in_listing(&self, listing: &Listing) -> Option<String> {
        let score = |statement: &String| {
            let text = Sentence::new(statement, listing.language);
            let ((details, words), topics) = (self.words_in(&text), text.topics());
            let of_topics = self.subjects().into_iter().map(|topic| {
                2 * usize::from(topics.contains(&topic)) + 2 * usize::from(figure(statement, topic).is_some())
            });
            Some(3 * details + of_topics.sum::<usize>()).filter(|score| *score > 0).map(|score| 2 * score + words)
        };
        let scored = listing.statements.iter().rev().filter_map(|statement| Some((score(statement)?, statement)));
        scored.max_by_key(|(score, _)| *score).map(|(_, statement)| shorten(statement, QUOTE_CHARS))
    }

    /// The passage that answers best. It has one of the subjects or, if there is none, most of the details.
    pub fn in_pages<'a>(&self, pages: &'a [Page]) -> Option<Passage<'a>> {
        let subjects = self.subjects();
        let score = |passage: &Passage| {
            let [page, title, text] =
                [&passage.page.title, passage.title, passage.text].map(|text| read(text, passage.page));
            let places = [(page.topics(), 2), (title.topics(), 3), (text.topics(), 2)];
            let of =
                |topic: &&str| places.iter().filter(|(topics, _)| topics.contains(topic)).map(|it| it.1).sum::<i32>();
            let (of_subjects, of_all) = (subjects.iter().map(of).sum::<i32>(), self.topics.iter().map(of).sum::<i32>());
            let ((in_title, title_words), (in_text, text_words)) = (self.words_in(&title), self.words_in(&text));
            let details = in_title.max(in_text);
            let unasked = places[1].0.iter().filter(|topic| !self.topics.contains(topic)).count() as i32;
            let is_aside = title.has("exception") && details == 0;
            let is_about_it = if subjects.is_empty() { details * 2 > self.details.len() } else { of_subjects > 0 };
            let of_words = 6 * details + 2 * in_title + title_words + text_words.min(2);
            is_about_it.then_some(2 * of_all - of_subjects + of_words as i32 - unasked - 8 * i32::from(is_aside))
        };
        let scored = passages(pages).filter_map(|passage| Some((score(&passage)?, passage)));
        scored.min_by_key(|(score, _)| -score).map(|(_, passage)| passage)
    }

    /// Whole lines to quote, from the one that fits best if there are too many. A rule on returns is followed by the
    /// conditions that its page sets elsewhere.
    pub fn excerpt(&self, Passage { page, text, .. }: &Passage) -> Vec<String> {
        let lines = Vec::from_iter(text.lines().take(200));
        let fit = |at: &usize| {
            let line = read(lines[*at], page);
            (self.words_in(&line).0, self.topics.iter().filter(|topic| line.topics().contains(topic)).count())
        };
        let best = (0..lines.len()).rev().max_by_key(fit).filter(|_| text.chars().count() > QUOTE_CHARS).unwrap_or(0);
        // A row is read with its table's header.
        let table = (0..best)
            .rev()
            .take_while(|at| lines[at + 1].contains(CELL_BREAK) && lines[*at].contains(CELL_BREAK))
            .last();
        let (mut kept, mut length) = (Vec::from_iter(table.map(|header| lines[header].to_owned())), 0);
        for line in &lines[best..] {
            if length > 0 && length + line.chars().count() > QUOTE_CHARS {
                kept.push("…".to_owned());
                break;
            }
            length += line.chars().count();
            kept.push(shorten(line, 2 * QUOTE_CHARS));
        }
        let has_condition = |text: &str| read(text, page).has("condition");
        if self.topics.contains(&"returns") && !kept.iter().any(|line| has_condition(line)) {
            let all = passages(std::slice::from_ref(page)).flat_map(|passage| facts::statements(passage.text.lines()));
            kept.extend(
                all.take(MAX_STATEMENTS).filter(|it| has_condition(it)).take(2).map(|it| shorten(it, QUOTE_CHARS)),
            );
        }
        kept
    }
}

impl Passage<'_> {
    pub fn has_topic(&self, topic: &str) -> bool {
        [&self.page.title, self.title, self.text].iter().any(|text| read(text, self.page).topics().contains(&topic))
    }
}

pub fn passages(pages: &[Page]) -> impl Iterator<Item = Passage<'_>> {
    pages.iter().flat_map(|page| {
        let sections = page.sections.iter().map(move |it| Passage { page, title: &it.title, text: &it.text });
        let faq = page.faq.iter().map(move |it| Passage { page, title: &it.question, text: &it.answer });
        sections.chain(faq).take(MAX_PASSAGES_OF_A_PAGE)
    })
}

fn read(text: &str, page: &Page) -> Sentence {
    let language = Language::named(&page.language).unwrap_or(Language::english());
    Sentence::new(&text[..text.floor_char_boundary(MAX_PASSAGE_BYTES)], language)
}

/// All that the shop says of a product, a statement at a time.
pub struct Listing {
    pub statements: Vec<String>,
    language: &'static Language,
}

impl Listing {
    /// `tags` is what to call the product's tags.
    pub fn of(product: &Product, page: Option<&Page>, tags: &str) -> Self {
        let mut statements = Vec::from_iter(facts::statements(product.description.lines()).map(str::to_owned));
        statements.truncate(MAX_STATEMENTS);
        statements.extend(product.details.attributes.iter().cloned());
        if let Some(page) = page {
            statements.extend(page.facts.iter().map(|fact| format!("{}: {}", fact.name, fact.value)));
            statements.extend(page.faq.iter().map(|entry| format!("{} {}", entry.question, entry.answer)));
            let lines = page.sections.iter().flat_map(|section| section.text.lines());
            statements.extend(facts::statements(lines).take(MAX_STATEMENTS).map(str::to_owned));
        }
        statements.extend((!product.tags.is_empty()).then(|| format!("{tags}: {}", product.tags.join(", "))));
        Self { statements, language: facts::language_of(product) }
    }
}

/// The first figure of a topic in a statement, in a unit that it shares with others of its kind.
pub fn figure(statement: &str, topic: &str) -> Option<(f64, String)> {
    let (_, units) = UNITS.iter().find(|(own, _)| *own == topic)?;
    let text = statement.to_lowercase();
    tokens::tokens(&text).windows(2).filter(|pair| pair[1].shape == Shape::Unit).find_map(|pair| {
        let measure = tokens::joined(&pair[0], &pair[1])?;
        let (value, unit) = measure.split_once(' ').filter(|(_, unit)| is_listed(units, unit))?;
        Some((value.parse().ok()?, unit.to_owned()))
    })
}

/// The stems of some of its words. Where letters count as words, each pair of them is a term.
fn terms(sentence: &Sentence, counts: impl Fn(usize) -> bool) -> HashSet<String> {
    let words = sentence.words.iter().enumerate().filter(|(at, _)| counts(*at));
    let term = |(at, word): (usize, &super::words::Word)| match word.shape {
        Shape::Run => {
            Some(format!("{}{}", word.text, sentence.words.get(at + 1).filter(|it| it.shape == Shape::Run)?.text))
        }
        _ => stems(&word.text).pop(),
    };
    words.filter_map(term).collect()
}
