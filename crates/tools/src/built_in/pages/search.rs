//! `site_page_search`: the pages that best match a question, each with a passage.

use aisle_api::pages::{Page, PageKind};
use aisle_common::text::clip;
use aisle_pages::{Group, Wanted, language_of, words::Asked};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{About, failure};
use crate::{Outcome, ToolResult, TurnContext};

const RESULTS: usize = 8;
const RESULTS_FOR_A_REFERENCE: usize = 20;
const PASSAGE_CHARS: usize = 400;
/// A longer line is scored in pieces of this size.
const PIECE_BYTES: usize = 200;

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Input {
    #[schemars(length(min = 1, max = 500))]
    pub query: String,
    /// Only pages of these types.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(schema_with = "kinds")]
    pub types: Vec<PageKind>,
    /// The conversation's language, such as "fr".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub language: String,
}

fn kinds(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "type": "array", "items": { "type": "string", "enum": PageKind::ALL } })
}

#[derive(Serialize, Deserialize)]
pub struct Output {
    pub pages: Vec<Found>,
}

/// One search result. Those after the eighth have only a title and an address.
#[derive(Serialize, Deserialize)]
pub struct Found {
    pub title: String,
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passage: Option<String>,
    #[serde(flatten)]
    pub about: Option<About>,
}

pub async fn run(input: Input, turn: &TurnContext) -> Outcome {
    let asked = Asked::new(&input.query);
    let locale = turn.page.as_ref().map_or("", |page| &page.locale);
    let language = language_of(if input.language.is_empty() { locale } else { &input.language });
    let limit = if asked.references == 0 { RESULTS } else { RESULTS_FOR_A_REFERENCE };
    let hits = turn.pages().search(&Wanted { asked: &asked, language: &language, kinds: &input.types, limit });
    let hits = hits.map_err(failure)?.into_iter().enumerate();
    let hits = hits.filter(|(at, (group, _))| *at < RESULTS || *group <= Group::EveryReference);
    let (groups, entries): (Vec<_>, Vec<_>) = hits.map(|(_, hit)| hit).unzip();
    let pages = turn.pages().read(&entries).await.map_err(failure)?.into_iter().enumerate();
    let shown = |at: usize, page: &Page| {
        // Where the page has only some of the words, or none, their meaning is the better guide.
        let nearest =
            (groups[at] >= Group::SomeWord).then(|| turn.pages().nearest_passage(&entries[at].path, page, &asked));
        match nearest.flatten() {
            Some((heading, text)) => excerpt("", &format!("{heading}\n{text}")),
            None => passage(page, &asked),
        }
    };
    let found = pages.filter_map(|(at, page)| Some((at, page?))).map(|(at, page)| Found {
        url: turn.absolute(&page.url),
        passage: (at < RESULTS).then(|| shown(at, &page)),
        about: (at < RESULTS).then(|| About::of(&page, turn)),
        title: page.title,
    });
    Ok(ToolResult::with(&Output { pages: found.collect() }))
}

/// A passage that starts where the page best matches the question. Matching part numbers rank above matching words.
fn passage(page: &Page, asked: &Asked) -> String {
    let sections = page.sections.iter().map(|section| format!("{}\n{}", section.title, section.text));
    let faq = page.faq.iter().map(|entry| format!("{}\n{}", entry.question, entry.answer));
    let facts = page.facts.iter().map(|fact| format!("{}: {}", fact.name, fact.value));
    let text = sections.chain(faq).chain(facts).collect::<Vec<_>>().join("\n");
    // The result has the title already.
    let text = text.strip_prefix(&format!("{}\n", page.title)).unwrap_or(&text);
    let all = asked.words | asked.references;
    let (mut best, mut best_rank, mut start) = (0, (0, 0), 0);
    while start < text.len() {
        let piece = piece(&text[start..]);
        let found = asked.found_in(piece);
        let rank = ((found & asked.references).count_ones(), found.count_ones());
        if rank > best_rank {
            (best, best_rank) = (start, rank);
        }
        start = if found == all { text.len() } else { start + piece.len() };
    }
    // If the passage starts with an answer, include the question before it.
    if let Some(earlier) = text[..best].strip_suffix("?\n") {
        let question = earlier.rfind('\n').map_or(0, |end| end + 1);
        best = if best - question < PIECE_BYTES { question } else { best };
    }
    let (before, rest) = text.split_at(best);
    excerpt(before, rest)
}

fn excerpt(before: &str, rest: &str) -> String {
    let shown = clip(rest, PASSAGE_CHARS);
    let is_cut = shown.len() < rest.len();
    let shown = shown.rsplit_once(char::is_whitespace).filter(|_| is_cut).map_or(shown, |(words, _)| words);
    let dots = |is_wanted| if is_wanted { "…" } else { "" };
    format!("{}{shown}{}", dots(before.ends_with(' ')), dots(is_cut))
}

/// The first line, or else the first sentences or words.
fn piece(text: &str) -> &str {
    let start = &text[..text.floor_char_boundary(PIECE_BYTES)];
    let inside =
        || start.rfind(". ").map(|dot| dot + 1).or_else(|| start.rfind(' ')).filter(|_| start.len() < text.len());
    start.find('\n').or_else(inside).map_or(start, |end| &start[..=end])
}
