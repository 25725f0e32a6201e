//! Answers about the shop, by quoting its pages as they are written, and calls for a person where one is needed.

use aisle_api::pages::{Page, PageKind};
use aisle_common::text::clip;
use aisle_protocol::tools;
use aisle_tools::{ToolResult, built_in::pages::search, contact_link};
use anyhow::Result;

use super::Turn;
use crate::built_in::{
    evidence::{Asked, Passage, passages},
    language::Language,
    markdown::{block_quote, link},
    memory::Awaited,
    reading::{Intent, Request, Wish},
};

const KINDS: [PageKind; 3] = [PageKind::Policy, PageKind::Faq, PageKind::Other];
const PAGES_READ: usize = 5;
/// Each title that is compared by meaning takes some milliseconds.
const TITLES_COMPARED: usize = 10;
const NEAR_IN_MEANING: f32 = 0.75;

impl<'a> Turn<'a, '_> {
    pub(super) async fn about_shop(&mut self, topics: &[&'static str], request: &Request<'a>) -> Result<()> {
        let names = request.mentions.iter().filter(|mention| mention.hits.len() == 1 && mention.words.len() > 1);
        let asked = Asked::new(&request.sentence.without(names.map(|name| name.words.clone())), topics);
        if self.quote_pages(&asked).await? {
            return Ok(());
        }
        let search = Wish::read(&request.sentence, self.catalog).search;
        if asked.subjects().is_empty() && self.has_match(&search)? {
            return self.present(search, 0).await;
        }
        self.say("no-page");
        self.offer_person();
        Ok(())
    }

    /// Quotes the passage that answers, and one for each other subject that it leaves out. Returns false if none does.
    pub(super) async fn quote_pages(&mut self, asked: &Asked) -> Result<bool> {
        let pages = self.search_pages(asked).await?;
        let mut first = asked.in_pages(&pages);
        if first.is_none() {
            let titles = passages(&pages).take(TITLES_COMPARED).map(|passage| passage.title.to_owned());
            let title = self.nearest_in_meaning(&asked.text, titles.collect(), NEAR_IN_MEANING).await?;
            first = passages(&pages).find(|passage| Some(passage.title) == title.as_deref());
        }
        let Some(first) = first else { return Ok(false) };
        self.quote(&first, asked);
        let left_out = asked.subjects().into_iter().filter(|topic| !first.has_topic(topic));
        for other in left_out.take(1).map(Asked::about) {
            other.in_pages(&pages).inspect(|passage| self.quote(passage, &other));
        }
        Ok(true)
    }

    async fn search_pages(&mut self, asked: &Asked) -> Result<Vec<Page>> {
        if !self.offers(tools::SITE_PAGE_SEARCH) || asked.is_empty() {
            return Ok(Vec::new());
        }
        // A page may have other words for the topic, or be in English when the question is not.
        let languages = [Language::english(), self.language];
        let words = asked.subjects().into_iter().flat_map(|topic| languages.map(|language| language.words_for(topic)));
        let mut words = Vec::from_iter(words.flatten());
        words.sort_unstable();
        words.dedup();
        let query = clip(format!("{} {}", words.join(" "), asked.text).trim(), 400).to_owned();
        let input = search::Input { query, types: KINDS.into(), language: self.language.code.to_owned() };
        let ToolResult::Output(output) = self.call(tools::SITE_PAGE_SEARCH, &input).await? else {
            return Ok(Vec::new());
        };
        let (found, pages) = (serde_json::from_str::<search::Output>(output.as_str())?.pages, self.context.pages());
        let entries = found.iter().filter_map(|found| pages.locate(&found.url, &self.context.setup.origin));
        Ok(pages.read(&Vec::from_iter(entries.take(PAGES_READ))).await?.into_iter().flatten().collect())
    }

    fn quote(&mut self, passage: &Passage, asked: &Asked) {
        let Passage { page, title, .. } = *passage;
        let key = format!("{} {title}", page.url);
        if self.quoted.contains(&key) {
            return;
        }
        self.quoted.push(key);
        self.say_with("page-says", &[("page", link(&page.title, &self.context.absolute(&page.url)).into())]);
        self.write_block(&block_quote(Some(title).filter(|title| *title != page.title), &asked.excerpt(passage)));
        let date = jiff::Timestamp::from_millisecond(page.read_at).unwrap_or_default();
        let date = date.strftime(if self.language.code == "en" { "%-d %B %Y" } else { "%F" });
        self.say_with("read-on", &[("date", date.to_string().into())]);
        self.gap = "\n\n";
    }

    pub(super) fn offer_person(&mut self) {
        self.say("offer-person");
        self.note.awaits = Some(Awaited::Person);
        self.suggestions = vec!["yes", "no"];
    }

    /// Marks the conversation for the shop's team, after quoting what the shop's pages say of such a case.
    pub(super) async fn hand_over(
        &mut self,
        intent: Intent,
        topics: &[&'static str],
        request: &Request<'a>,
    ) -> Result<()> {
        let (reason, opening) = match intent {
            Intent::Order => {
                let opening = if self.offers(tools::FIND_SHOP_ORDERS) { "order-needs-person" } else { "no-orders" };
                ("The shopper asked for help with an order.", Some(opening))
            }
            Intent::Complaint => ("The shopper has a complaint.", Some("apology")),
            _ => ("The shopper asked for a person.", None),
        };
        self.context.ask_for_person(self.out.store(), reason).await?;
        opening.inspect(|id| self.say(id));
        self.say("marked");
        let contact = contact_link(self.out.store()).await?;
        if !contact.is_empty() {
            self.write(&link(&self.text("contact"), &contact));
        }
        self.gap = "\n\n";
        let stated =
            request.sentence.topics().into_iter().filter(|topic| ["damaged", "refund", "cancel"].contains(topic));
        let fallback = (intent == Intent::Complaint && !topics.is_empty()).then_some("warranty");
        let mut helpful = Vec::from_iter(stated.chain(topics.iter().copied()).chain(fallback));
        helpful.dedup();
        // Without a link, the pages may say how to reach the shop.
        let groups = [helpful, Vec::from_iter(contact.is_empty().then_some("contact"))];
        for group in groups {
            for asked in group.into_iter().map(Asked::about) {
                if let Some(passage) = asked.in_pages(&self.search_pages(&asked).await?) {
                    self.quote(&passage, &asked);
                    break;
                }
            }
        }
        Ok(())
    }
}
