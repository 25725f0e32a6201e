//! Sorts a page's outline into sections, facts, questions and reviews.

use std::collections::HashSet;

use aisle_api::pages::{Fact, Page, Question, Review, Section};
use aisle_common::text::clip;

use super::outline::{Block, FOLD_LEVEL, pair};
use crate::words::mentions;

pub const MAX_REVIEWS: usize = 50;
const MAX_FACTS: usize = 200;
const MAX_FACT_BYTES: usize = 400;
const MAX_QUESTIONS: usize = 500;
/// Later headings stay in the last section's text.
const MAX_SECTIONS: usize = 100;
const MAX_TITLE_CHARS: usize = 120;
const MAX_TEXT_BYTES: usize = 300_000;

const COMPATIBILITY: &str = "compatib*|kompatib*|fitment|fits these|fits the following|fits models|works with|\
                             passend fur|passt zu|convient aux|geschikt voor";
const REVIEWS: &str = "reviews|testimonials|what our customers say|avis|bewertungen|kundenbewertungen|avaliacoes|\
                       opiniones|resenas|recensioni|beoordelingen|التقييمات";
const SUGGESTIONS: &str = "you might also like|you may also like|related products|recently viewed|customers also|\
                           vous aimerez aussi|produits similaires|ahnliche produkte";
pub const FAQ: &str = "faq|faqs|frequently asked|common questions|questions frequentes|foire aux questions|\
                       haufige fragen|haufig gestellte|preguntas frecuentes|perguntas frequentes|الاسئلة الشائعة";

pub fn is_question(text: &str) -> bool {
    text.ends_with(['?', '؟', '？'])
}

/// The text under one heading.
#[derive(Default)]
struct Run {
    level: u8,
    heading: String,
    /// The heading, prefixed with its parent's if the parent has no text of its own.
    title: String,
    topic: Topic,
    lines: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Topic {
    #[default]
    Text,
    Compatibility,
    Faq,
    Reviews,
    Suggestions,
}

pub fn arrange(blocks: Vec<Block>, declared_faq: Vec<Question>, page: &mut Page) {
    let runs = runs(blocks, page);
    let declared: HashSet<_> = declared_faq.iter().map(|entry| &entry.question).collect();
    let is_declared = |run: &Run| declared.contains(&run.heading);
    let asks = |run: &Run| run.level > 1 && is_question(&run.heading) && !run.lines.is_empty();
    // A single heading with a question mark is probably rhetorical, so an FAQ needs at least two.
    let has_faq = runs.iter().filter(|run| asks(run)).count() > 1;
    for run in runs.iter().filter(|run| !run.lines.is_empty()) {
        let text = run.lines.join("\n");
        match run.topic {
            Topic::Suggestions => {}
            Topic::Reviews if page.reviews.is_empty() => page.reviews.push(Review { text, ..Review::default() }),
            Topic::Reviews => {}
            topic if asks(run) && (has_faq || topic == Topic::Faq || run.level == FOLD_LEVEL || is_declared(run)) => {
                page.faq.push(Question { question: run.heading.clone(), answer: text });
            }
            topic => add_section(page, &run.title, text, topic == Topic::Compatibility),
        }
    }
    page.faq.extend(declared_faq);
    keep_first(&mut page.faq, MAX_QUESTIONS, |entry| entry.question.to_lowercase().replace('’', "'"));
    keep_first(&mut page.facts, MAX_FACTS, |fact| pair(&fact.name, &fact.value).to_lowercase());
    page.reviews.retain(|review| !review.text.is_empty());
    keep_first(&mut page.reviews, MAX_REVIEWS, |review| review.text.clone());
}

fn runs(blocks: Vec<Block>, page: &mut Page) -> Vec<Run> {
    let mut runs = vec![Run { title: page.title.clone(), ..Run::default() }];
    // The indexes of the sections that are still open, outermost first.
    let (mut open, mut bytes) = (vec![0], 0);
    for block in blocks {
        let current = open[open.len() - 1];
        let line = match block {
            Block::Heading(level, heading) => {
                open.retain(|&at| runs[at].level < level);
                let run = under(&runs[open[open.len() - 1]], level, heading);
                open.push(runs.len());
                runs.push(run);
                continue;
            }
            Block::FoldEnd => {
                open.retain(|&at| runs[at].level < FOLD_LEVEL);
                continue;
            }
            Block::Review(text) => {
                page.reviews.push(Review { text: clip(&text, 20_000).to_owned(), ..Review::default() });
                continue;
            }
            Block::Pair(name, value) if page.product.is_some() && runs[current].topic == Topic::Text => {
                if mentions(&name, COMPATIBILITY) && value.contains([',', ';']) {
                    add_section(page, &name, value, true);
                    continue;
                }
                if name.len() + value.len() <= MAX_FACT_BYTES && page.facts.len() < MAX_FACTS {
                    page.facts.push(Fact { name: name.trim_end_matches([':', ' ']).to_owned(), value });
                    continue;
                }
                pair(&name, &value)
            }
            Block::Pair(name, value) => pair(&name, &value),
            Block::Line(line) => line,
        };
        let line = line[..line.floor_char_boundary(MAX_TEXT_BYTES - bytes)].to_owned();
        bytes += line.len();
        if is_compatibility_line(&line) {
            add_section(page, line.split(':').next().unwrap_or_default(), line.clone(), true);
        } else if !line.is_empty() && runs[current].lines.last() != Some(&line) {
            runs[current].lines.push(line);
        }
    }
    runs
}

/// "Compatible with: A, B, C".
fn is_compatibility_line(line: &str) -> bool {
    let is_list = |(name, list): (&str, &str)| name.len() < 60 && list.contains(',') && mentions(name, COMPATIBILITY);
    line.split_once(':').is_some_and(is_list)
}

fn under(parent: &Run, level: u8, heading: String) -> Run {
    let topics = [
        (COMPATIBILITY, Topic::Compatibility),
        (FAQ, Topic::Faq),
        (REVIEWS, Topic::Reviews),
        (SUGGESTIONS, Topic::Suggestions),
    ];
    let is_label = level > 1 && !is_question(&heading) && heading.split(' ').count() < 7;
    let own = topics.into_iter().find(|(phrases, _)| is_label && mentions(&heading, phrases));
    let is_under_label = parent.level > 1 && parent.lines.is_empty();
    let title = if is_under_label { format!("{} › {heading}", clip(&parent.heading, 50)) } else { heading.clone() };
    // A collapsible section inherits only the FAQ topic: one after a list of reviews is seldom part of that list.
    let inherited = if level == FOLD_LEVEL && parent.topic != Topic::Faq { Topic::Text } else { parent.topic };
    Run { level, heading, title, topic: own.map_or(inherited, |(_, topic)| topic), lines: Vec::new() }
}

fn add_section(page: &mut Page, title: &str, text: String, is_compatibility_list: bool) {
    let title = clip(if title.is_empty() { "Text" } else { title }, MAX_TITLE_CHARS).to_owned();
    let count = page.sections.len();
    match page.sections.iter_mut().find(|section| section.title == title) {
        // Skip a duplicate: themes repeat a block for their phone layout.
        Some(same) if same.text == text => {}
        Some(same) => same.text += &format!("\n{text}"),
        None if count < MAX_SECTIONS => page.sections.push(Section { title, text, is_compatibility_list }),
        None => page.sections[count - 1].text += &format!("\n{title}\n{text}"),
    }
}

fn keep_first<T>(items: &mut Vec<T>, max: usize, key: impl Fn(&T) -> String) {
    let mut seen = HashSet::new();
    items.retain(|item| seen.len() < max && seen.insert(key(item)));
}
