//! `site_page_content`: as much of one page as fits.

use aisle_api::pages::{Fact, Page, Question, Review, Section};
use aisle_common::text::clip;
use aisle_pages::{IndexedPage, words};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{About, current_page, failure, seller};
use crate::{Outcome, ToolResult, TurnContext};

const LIMIT: usize = 6000;
const LIMIT_WITH_LIST: usize = 10_000;
const FACTS_BESIDE_TEXT: usize = 3000;
const REVIEWS_LIMIT: usize = 3000;
const NAMED_LIMIT: usize = 12_000;
const NAMED_LIMIT_WITH_FAQ: usize = 20_000;
const FAQ: &str = "FAQ";
const NOTHING: &str = "No such page of this shop is stored. Search the pages, or say that you have no information.";

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// A product from an earlier result.
    #[serde(default)]
    product_id: String,
    /// A search result's url, or a path or an address on this site.
    #[serde(default)]
    url: String,
    /// Names from an earlier result's section_names, to read those sections whole.
    #[serde(default)]
    #[schemars(length(max = 30))]
    sections: Vec<String>,
    /// Also read shoppers' reviews.
    #[serde(default)]
    reviews: bool,
}

#[derive(Serialize)]
struct Output {
    found: bool,
    title: String,
    url: String,
    #[serde(flatten)]
    about: About,
    section_names: Vec<String>,
    #[serde(flatten)]
    excerpt: Excerpt,
}

#[derive(Default, Serialize)]
struct Excerpt {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    facts: Vec<Fact>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sections: Vec<Section>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faq: Vec<Question>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reviews: Option<Vec<Review>>,
    /// Whether the limit left something out.
    is_cut: bool,
}

pub async fn run(input: Input, turn: &TurnContext) -> Outcome {
    let entries = Vec::from_iter(locate(&input, turn));
    let Some(page) = turn.pages().read(&entries).await.map_err(failure)?.pop().flatten() else {
        return Ok(ToolResult::with(&json!({ "found": false, "note": NOTHING })));
    };
    let titles = page.sections.iter().map(|section| section.title.as_str());
    let has_faq = !page.faq.is_empty() && !page.sections.iter().any(|section| is_named(&section.title, FAQ));
    let section_names: Vec<_> = titles.chain(has_faq.then_some(FAQ)).map(str::to_owned).collect();
    if let Some(unknown) = input.sections.iter().find(|name| !section_names.iter().any(|known| is_named(known, name))) {
        return Err(format!("The page has no section {:?}. Call without sections to list them.", clip(unknown, 120)));
    }
    let excerpt = if input.sections.is_empty() { overview(&page, &input) } else { named(&page, &input) };
    let (url, about) = (turn.absolute(&page.url), About::of(&page, turn));
    Ok(ToolResult::with(&Output { found: true, title: page.title, url, about, section_names, excerpt }))
}

fn locate<'a>(input: &Input, turn: &'a TurnContext) -> Option<&'a IndexedPage> {
    let (pages, origin) = (turn.pages(), &turn.setup.origin);
    if input.product_id.is_empty() && input.url.is_empty() {
        return current_page(turn);
    }
    let product = turn.catalog().by_id(&input.product_id);
    let of_product = product.and_then(|product| pages.of_product(product, turn.catalog().ids(), origin));
    let at_url = || pages.locate(&input.url, origin);
    of_product.or_else(|| seller(turn, &input.product_id)).or_else(at_url)
}

fn is_named(title: &str, name: &str) -> bool {
    words::plain(title) == words::plain(name)
}

fn overview(page: &Page, input: &Input) -> Excerpt {
    let (lists, texts): (Vec<_>, Vec<_>) = page.sections.iter().partition(|section| section.is_compatibility_list);
    let mut budget = LengthBudget { left: if lists.is_empty() { LIMIT } else { LIMIT_WITH_LIST }, is_cut: false };
    let reviews = input.reviews.then(|| budget.reviews(page));
    let for_facts = if page.sections.is_empty() { LIMIT } else { FACTS_BESIDE_TEXT.min(budget.left / 2) };
    let facts = budget.within(for_facts, |budget| {
        page.facts.iter().filter(|fact| budget.take(length(&fact.name) + length(&fact.value))).cloned().collect()
    });
    // Allocate space to the compatibility lists first, so that the text cannot crowd them out, but reserve a share for
    // the text.
    let text_length: usize = texts.iter().map(|section| length(&section.title) + length(&section.text)).sum();
    let for_lists = budget.left.saturating_sub(text_length.min(LIMIT - FACTS_BESIDE_TEXT));
    let mut sections = budget.within(for_lists, |budget| budget.sections(lists));
    sections.splice(..0, budget.sections(texts));
    let faq = budget.faq(page);
    Excerpt { facts, sections, faq, reviews, is_cut: budget.is_cut }
}

fn named(page: &Page, input: &Input) -> Excerpt {
    let is_wanted = |title: &str| input.sections.iter().any(|name| is_named(title, name));
    let mut budget =
        LengthBudget { left: if is_wanted(FAQ) { NAMED_LIMIT_WITH_FAQ } else { NAMED_LIMIT }, is_cut: false };
    let reviews = input.reviews.then(|| budget.reviews(page));
    let wanted = page.sections.iter().filter(|section| is_wanted(&section.title)).collect();
    let sections = budget.within(NAMED_LIMIT, |budget| budget.sections(wanted));
    let faq = if is_wanted(FAQ) { budget.faq(page) } else { Vec::new() };
    Excerpt { sections, faq, reviews, is_cut: budget.is_cut, ..Excerpt::default() }
}

fn length(text: &str) -> usize {
    text.chars().count()
}

/// The characters that a result may still hold.
struct LengthBudget {
    left: usize,
    is_cut: bool,
}

impl LengthBudget {
    fn take(&mut self, length: usize) -> bool {
        let fits = length <= self.left;
        self.left -= if fits { length } else { 0 };
        self.is_cut |= !fits;
        fits
    }

    fn within<T>(&mut self, most: usize, fill: impl FnOnce(&mut Self) -> T) -> T {
        let held_back = self.left.saturating_sub(most);
        self.left -= held_back;
        let filled = fill(self);
        self.left += held_back;
        filled
    }

    /// Fits a labelled text into the remaining space. It is cut only between words, since a truncated part number could
    /// be another part's.
    fn text(&mut self, label: &str, text: &str) -> Option<String> {
        if self.take(length(label) + length(text)) {
            return Some(text.to_owned());
        }
        let budget = std::mem::take(&mut self.left).checked_sub(length(label) + 1)?;
        let start = clip(text, budget);
        let words = start.rsplit_once(char::is_whitespace).map_or(start, |(words, _)| words);
        (!words.is_empty()).then(|| format!("{words}…"))
    }

    fn sections(&mut self, sections: Vec<&Section>) -> Vec<Section> {
        let fit = |section: &Section| {
            let text = self.text(&section.title, &section.text)?;
            Some(Section { title: section.title.clone(), text, is_compatibility_list: section.is_compatibility_list })
        };
        sections.into_iter().map_while(fit).collect()
    }

    fn faq(&mut self, page: &Page) -> Vec<Question> {
        let fit = |entry: &Question| {
            Some(Question { answer: self.text(&entry.question, &entry.answer)?, question: entry.question.clone() })
        };
        page.faq.iter().map_while(fit).collect()
    }

    fn reviews(&mut self, page: &Page) -> Vec<Review> {
        self.within(REVIEWS_LIMIT, |budget| {
            let fit = |review: &Review| {
                Some(Review { text: budget.text(&review.rating, &review.text)?, rating: review.rating.clone() })
            };
            page.reviews.iter().map_while(fit).collect()
        })
    }
}
