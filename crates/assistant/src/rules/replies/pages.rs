//! Answers about the shop's terms, by quoting its pages as they are written.

use aisle_api::pages::{Page, PageKind};
use aisle_catalog::Search;
use aisle_pages::{
    Group, Wanted,
    words::{Asked, mentions, plain},
};
use aisle_protocol::tools;
use aisle_tools::{ToolResult, built_in::pages::search};
use anyhow::Result;

use super::BuiltInTurn;
use crate::rules::{
    parsing::{Intent, Policy, Remark, StreamPiece, Words},
    prose,
    prose::escape,
};

const TERMS: [PageKind; 2] = [PageKind::Policy, PageKind::Faq];
const OTHERS: [PageKind; 1] = [PageKind::Other];
const PAGES_READ: usize = 5;
const QUOTE_CHARS: usize = 600;
const MAX_DETAILS: usize = 8;

/// A section, or a question and its answer.
#[derive(Clone, Copy)]
struct Passage<'a> {
    page: &'a Page,
    title: &'a str,
    text: &'a str,
}

impl BuiltInTurn<'_, '_> {
    pub async fn answer_message(&mut self, words: Words) -> Result<()> {
        match StreamPiece::of(words.clone(), self.catalog) {
            // "Are you a human?" is not a request to speak to a person.
            StreamPiece::Policy(_) if Intent::of(words) == Intent::Remark(Remark::Identity) => {
                self.act(Intent::Remark(Remark::Identity)).await
            }
            StreamPiece::Policy(policy) => self.quote_pages(&policy).await,
            StreamPiece::Other(words) => match self.frequently_asked(&words).await? {
                Some(policy) => self.quote_pages(&policy).await,
                None => self.act(Intent::of(words)).await,
            },
        }
    }

    /// Recognises a question about the shop that names no product and matches the words of an FAQ entry.
    async fn frequently_asked(&self, words: &Words) -> Result<Option<Policy>> {
        let content: Vec<_> = words.content().into_iter().take(MAX_DETAILS).collect();
        let is_to_shop = words.has("do you|can i|can you|are you") && !words.has("it|this|that|them|sell|cart|compare");
        if !is_to_shop || content.is_empty() || !self.offers(tools::SITE_PAGE_SEARCH) {
            return Ok(None);
        }
        let (pages, query) = (self.turn.pages(), content.join(" "));
        let asked = Asked::new(&query);
        let hits = pages.search(&Wanted { asked: &asked, language: "", kinds: &TERMS, limit: PAGES_READ })?;
        let entries: Vec<_> = hits.into_iter().filter(|hit| hit.0 == Group::EveryWord).map(|hit| hit.1).collect();
        if entries.is_empty()
            || self
                .catalog
                .search(&Search::of(&query))
                .is_ok_and(|found| !found.hits.is_empty() && found.missing.is_empty() && !found.only_mentioned)
        {
            return Ok(None);
        }
        let mut faq = pages.read(&entries).await?.into_iter().flatten().flat_map(|page| page.faq);
        let is_asked = faq.any(|entry| asked.found_in(&entry.question) & asked.words == asked.words);
        Ok(is_asked.then(|| Policy { details: content.into_iter().map(str::to_owned).collect(), ..Policy::default() }))
    }

    async fn quote_pages(&mut self, policy: &Policy) -> Result<()> {
        if !self.offers(tools::SITE_PAGE_SEARCH) {
            self.remark(&Remark::Policy);
            return Ok(());
        }
        for kinds in [&TERMS[..], &OTHERS] {
            let pages = self.search_pages(policy, kinds).await?;
            if let Some(passage) = best(&pages, policy) {
                self.quote(passage, policy);
                return Ok(());
            }
        }
        self.say("I found nothing about that on the shop's pages, so it's best to ask the shop itself.");
        Ok(())
    }

    async fn search_pages(&mut self, policy: &Policy, kinds: &[PageKind]) -> Result<Vec<Page>> {
        let query = format!("{} {} {}", policy.said, policy.topic, details(policy));
        let query = aisle_common::text::clip(query.trim(), 400).to_owned();
        let input = search::Input { query, types: kinds.to_vec(), ..search::Input::default() };
        let ToolResult::Output(output) = self.call(tools::SITE_PAGE_SEARCH, &input).await? else {
            return Ok(Vec::new());
        };
        let (found, pages) = (serde_json::from_str::<search::Output>(output.as_str())?.pages, self.turn.pages());
        let entries = found.iter().filter_map(|found| pages.locate(&found.url, &self.turn.setup.origin));
        Ok(pages.read(&entries.take(PAGES_READ).collect::<Vec<_>>()).await?.into_iter().flatten().collect())
    }

    fn quote(&mut self, Passage { page, title, text }: Passage, policy: &Policy) {
        let link = prose::link(&page.title, &self.turn.absolute(&page.url));
        let place = plain(&policy.destination).join(" ");
        if !place.is_empty() && !mentions(&page.text(), &place) {
            let name = |word: &str| if word.len() <= 2 { word.to_uppercase() } else { prose::capitalize(word) };
            let name: Vec<_> = policy.destination.split(' ').map(name).collect();
            self.say(&format!("I didn't find {} by name, but this may help.", prose::quote(&name.join(" "))));
        }
        let mut lines = Vec::from_iter((title != page.title).then(|| prose::bold(title)));
        lines.extend(excerpt(text, policy).iter().map(|line| escape_line(line)));
        let read_on = jiff::Timestamp::from_millisecond(page.read_at).unwrap_or_default().strftime("%-d %B %Y");
        self.say(&format!(
            "The shop's page {link} says:\n\n> {}\n\nThat is as I read it on {read_on}.",
            lines.join("\n>\n> ")
        ));
    }
}

fn details(policy: &Policy) -> String {
    policy.details[..policy.details.len().min(MAX_DETAILS)].join(" ")
}

/// The best-scoring passage, or the first of a tie. It must mention the topic, or be on a page about it.
fn best<'a>(pages: &'a [Page], policy: &Policy) -> Option<Passage<'a>> {
    let [said, topic, angle, details] = [&policy.said, policy.topic, policy.angle, &details(policy)].map(Asked::new);
    let all =
        |asked: &Asked, text: &str| u32::from(asked.words != 0 && asked.found_in(text) & asked.words == asked.words);
    let any = |asked: &Asked, text: &str| u32::from(asked.found_in(text) != 0);
    let score = |Passage { page, title, text }: Passage| {
        let whole = format!("{title}\n{text}");
        let of_topic = 3 * any(&topic, &page.title)
            + 2 * (any(&topic, title) + all(&said, title) + all(&said, text))
            + any(&topic, text);
        let of_details = 5 * details.found_in(&whole).count_ones() + 3 * details.found_in(title).count_ones();
        // For "how long…", a section titled "How long it takes" scores above one that only mentions a number of days.
        let of_angle = 4 * any(&angle, text)
            + 9 * u32::from(!policy.angle.is_empty() && Policy::angle_of(&Words::new(title)) == policy.angle);
        (of_topic > 0 || policy.topic.is_empty()).then_some(of_topic + of_details + of_angle)
    };
    let passages = pages.iter().flat_map(|page| {
        let sections = page.sections.iter().map(move |each| Passage { page, title: &each.title, text: &each.text });
        sections.chain(page.faq.iter().map(move |each| Passage { page, title: &each.question, text: &each.answer }))
    });
    let scored = passages.filter_map(|passage| Some((score(passage)?, passage)));
    scored.min_by_key(|(score, _)| std::cmp::Reverse(*score)).map(|(_, passage)| passage)
}

/// Whole lines to quote. A text that is too long is quoted from the line that best matches the question, with an
/// ellipsis for what is left out.
fn excerpt(text: &str, policy: &Policy) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let (details, rest) = (Asked::new(&details(policy)), Asked::new(&format!("{} {}", policy.said, policy.angle)));
    let rank = |&at: &usize| {
        std::cmp::Reverse((details.found_in(lines[at]).count_ones(), rest.found_in(lines[at]).count_ones()))
    };
    let start = if text.chars().count() <= QUOTE_CHARS { 0 } else { (0..lines.len()).min_by_key(rank).unwrap_or(0) };
    let mut length = 0;
    let fits = |(at, line): &(usize, &&str)| {
        length += line.chars().count();
        *at == 0 || length <= QUOTE_CHARS
    };
    let kept = lines[start..].iter().enumerate().take_while(fits);
    let mut kept: Vec<_> = kept.map(|(_, line)| prose::shorten(line, 2 * QUOTE_CHARS)).collect();
    if start + kept.len() < lines.len() {
        kept.push("…".to_owned());
    }
    kept
}

/// Also escapes "#", "-" and "1.", which are Markdown syntax at the start of a line.
fn escape_line(line: &str) -> String {
    let mut line = escape(line);
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if line[digits..].starts_with(if digits == 0 { &['#', '-', '+', '='][..] } else { &['.', ')'] }) {
        line.insert(digits, '\\');
    }
    line
}
