//! The parts of a page that each get a vector, since the model reads only a few sentences at a time.

use aisle_api::pages::{Page, PageKind};
use aisle_language::text::lower;

const PASSAGE_BYTES: usize = 260;
const MAX_PASSAGES: usize = 100;
/// A shop has thousands of product pages and articles, and their start says what they are about.
const MAX_PASSAGES_OF_MANY: usize = 3;

/// At least one. Each is a heading, and the text under it from where the passage starts.
pub fn passages(page: &Page) -> Vec<(&str, &str)> {
    let faq = page.faq.iter().map(|entry| (&*entry.question, &*entry.answer));
    let sections = page.sections.iter().flat_map(|section| {
        let heading = if section.title.is_empty() { &page.title } else { &section.title };
        let next = |text: &&str| text.bytes().skip(PASSAGE_BYTES / 2).position(|byte| matches!(byte, b'\n' | b'.'));
        let rest = std::iter::successors(Some(&*section.text), move |text| {
            Some(text[PASSAGE_BYTES / 2 + next(text)? + 1..].trim_start()).filter(|rest| !rest.is_empty())
        });
        rest.map(move |text| (&**heading, text))
    });
    let is_one_of_many = matches!(page.kind, PageKind::Product | PageKind::Article | PageKind::Collection);
    let all = [(&*page.title, "")].into_iter().chain(faq).chain(sections);
    all.take(if is_one_of_many { MAX_PASSAGES_OF_MANY } else { MAX_PASSAGES }).collect()
}

/// What the model reads of a passage.
pub fn summary((heading, text): (&str, &str)) -> String {
    let [heading, text] = [heading, text].map(|text| &text[..text.floor_char_boundary(PASSAGE_BYTES)]);
    lower(format!("{heading}\n{text}").trim())
}
