//! One product: which one is meant, and answers to questions about it.

use aisle_api::pages::Page;
use aisle_catalog::{Catalog, Hit, Product};
use aisle_pages::PageLibrary;
use aisle_protocol::Variant;
use anyhow::Result;

use super::Turn;
use crate::built_in::{
    evidence::{Asked, Listing},
    facts,
    markdown::{block_quote, bold, escape, shorten},
    memory::Awaited,
    reading::{Intent, Kind, Mention, Request, Sentence, Target, Wish, options},
    words::texts,
};

const REVIEWS_QUOTED: usize = 3;
const REVIEW_CHARS: usize = 240;
/// Each statement that is compared by meaning takes some milliseconds.
const STATEMENTS_COMPARED: usize = 6;
const NEAR_IN_MEANING: f32 = 0.35;

impl<'a> Turn<'a, '_> {
    /// What a request that mentions no product is about: "it", "them", "the cheapest" or "the blue one".
    pub(super) fn implied_target(&self, request: &Request<'a>) -> Target<'a> {
        let (words, shown) = (request.sentence.clone(), self.memory.shown_hits());
        let labels = options::named(&words, &facts::choices_of(&shown));
        let has_labels = |hit: &&Hit| {
            let own = options::named(&words, &facts::choices_of(&[**hit]));
            labels.iter().all(|label| own.iter().any(|own| own.words == label.words))
        };
        let hits = match (self.memory.focus, self.memory.on_page) {
            _ if words.has("cheapest") => shown.iter().copied().min_by_key(Hit::price).into_iter().collect(),
            _ if words.has("dearest") => shown.iter().copied().max_by_key(Hit::price).into_iter().collect(),
            (Some(hit), _) => vec![hit],
            (_, Some(hit)) if shown.is_empty() || self.note.intent != Some(Intent::Add) => vec![hit],
            _ => shown.iter().filter(has_labels).copied().collect(),
        };
        Target { hits, words, is_doubtful: false }
    }

    /// Whether a message says which product is meant, and nothing else.
    pub(super) fn picks_a_product(&self, request: &Request<'a>) -> bool {
        let is_one = |target: &Target| target.hits.len() == 1 && target.content().is_empty();
        request.targets().first().map_or(self.is_only_options(request), is_one)
    }

    pub(super) fn is_only_options(&self, request: &Request<'a>) -> bool {
        let hits = self.memory.at_hand(self.catalog).concat();
        let has_any = !options::named(&request.sentence, &facts::choices_of(&hits)).is_empty();
        let target = Target { hits, words: request.sentence.clone(), is_doubtful: false };
        (has_any || !options::usual(&target.words).is_empty()) && target.content().is_empty()
    }

    /// Asks which product is meant, and shows the `candidates` unless they are on show.
    pub(super) async fn ask_which(&mut self, candidates: &[Hit<'a>]) -> Result<()> {
        self.note.awaits = Some(Awaited::Product);
        self.say("which-product");
        let shown = self.memory.shown_hits();
        let mut hits = Vec::from_iter(candidates.iter().copied().filter(|hit| hit.product.is_available()).take(6));
        hits.retain(|_| !candidates.iter().all(|hit| shown.iter().any(|it| it.product.id == hit.product.id)));
        if hits.len() > 1 { self.show_list(&hits, 0).await } else { Ok(()) }
    }

    /// The product that a question is about. In "can I use it on a stove?" that is not the stove.
    pub(super) fn subject_of(&self, request: &Request<'a>) -> Target<'a> {
        let (sentence, subject) = (&request.sentence, self.memory.subject());
        let pronoun = sentence.find("it").next().filter(|_| subject.is_some());
        let at_hand = self.memory.at_hand(self.catalog).concat();
        let counts = |mention: &&Mention| {
            let (first, last) = (&mention.words.start, &sentence.words[mention.words.end - 1].text);
            let is_at_hand = |hit: &Hit| at_hand.iter().any(|it| it.product.id == hit.product.id);
            let is_part = subject.is_some_and(|hit| texts(&hit.product.description).contains(last));
            match mention.kind {
                Kind::Place => true,
                _ if pronoun.as_ref().is_some_and(|pronoun| pronoun.end < *first) => false,
                Kind::Name => true,
                Kind::Description => {
                    subject.is_none() || mention.hits.iter().any(is_at_hand) || (mention.is_noun(sentence) && !is_part)
                }
            }
        };
        let exact_first =
            request.mentions.iter().filter(counts).min_by_key(|mention| mention.kind == Kind::Description);
        exact_first.map_or_else(|| self.implied_target(request), |mention| request.target(mention))
    }

    pub(super) async fn about_product(
        &mut self,
        intent: Intent,
        topics: &[&'static str],
        request: &Request<'a>,
    ) -> Result<()> {
        let target = self.subject_of(request);
        let is_unknown = request.mentions.is_empty() && !target.content().is_empty() && !request.sentence.has("it");
        let hit = match target.hits[..] {
            _ if intent == Intent::Describe && request.targets().len() > 1 => return self.compare(request).await,
            [hit]
                if !(is_unknown
                    && intent != Intent::Question
                    && self.has_match(&Wish::read(&target.words, self.catalog).search)?) =>
            {
                hit
            }
            [_, _, ..] if intent == Intent::Question && !self.memory.shown().is_empty() => {
                return self.quote_each(&target.hits, topics, &target.words).await;
            }
            _ if is_unknown
                && intent == Intent::Question
                && self.quote_pages(&Asked::new(&target.words, &[])).await? =>
            {
                return Ok(());
            }
            [_, _, ..] if self.memory.shown().is_empty() => return self.find_kind(request).await,
            [_, _, ..] if !is_unknown => return self.ask_which(&target.hits).await,
            _ if is_unknown => return self.present(Wish::read(&request.sentence, self.catalog).search, 0).await,
            _ => return self.ask_which(&[]).await,
        };
        // A second question in the same message is about the same product.
        self.memory.focus = Some(hit);
        let hit = self.memory.chosen_of(hit.product).unwrap_or(hit);
        let mut asked = Asked::new(&target.words, topics);
        if asked.is_empty()
            && intent == Intent::Question
            && asked.by_all_words().in_listing(&self.listing(hit.product).await?).is_some()
        {
            asked = asked.by_all_words();
        }
        match intent {
            Intent::Reviews => self.quote_reviews(hit).await?,
            Intent::Question if !asked.is_empty() => self.quote_listing(hit, &asked).await?,
            Intent::Advice => self.show_detail("advice", hit).await?,
            _ => self.show_in_options(intent, hit, &target).await?,
        }
        Ok(())
    }

    /// Searches for the kind of product that a request mentions, in the colours and sizes that it names.
    pub(super) async fn find_kind(&mut self, request: &Request<'a>) -> Result<()> {
        let sentence = &request.sentence;
        let parts = options::usual(sentence).into_iter().chain(request.mentions.iter().map(|it| it.words.clone()));
        let words = Vec::from_iter(parts.map(|words| &sentence.text[sentence.bytes(&words)])).join(" ");
        self.present(Wish::read(&Sentence::new(&words, self.language), self.catalog).search, 0).await
    }

    /// Shows a product in the colour or size asked for, or says what it does come in.
    async fn show_in_options(&mut self, intent: Intent, hit: Hit<'a>, target: &Target<'a>) -> Result<()> {
        let named = options::named(&target.words, &facts::choices_of(&[hit]));
        let mut variants = Vec::from_iter(hit.product.in_stock());
        options::keep(&mut variants, &named);
        let shared = |variant: &&&Variant| variant.options.iter().filter(|it| hit.variant.options.contains(it)).count();
        let is_other = options::has_other(&target.words, &named) && !facts::choices_of(&[hit]).is_empty();
        match (intent, variants.iter().rev().max_by_key(shared).filter(|_| !is_other)) {
            (_, None) if hit.product.is_available() => self.say_choices("unavailable", hit),
            (Intent::Stock, Some(_)) if named.is_empty() => self.say_choices("in-stock", hit),
            (_, variant) => {
                let id = if intent == Intent::Price { "price-on-card" } else { "closer-look" };
                self.show_detail(id, Hit { variant: variant.unwrap_or(&hit.variant), ..hit }).await?;
            }
        }
        Ok(())
    }

    pub(super) fn say_choices(&mut self, id: &str, hit: Hit) {
        self.say_of(id, hit);
        let choices =
            facts::choices(hit.product.in_stock()).into_iter().filter(|it| !it.key.is_empty() || it.labels.len() > 1);
        let lines = choices.map(|choice| {
            let name = if choice.name.is_empty() { self.text("label-in-stock") } else { choice.name.clone() };
            format!("- {}: {}", bold(&name), escape(&choice.listed()))
        });
        let lines = Vec::from_iter(lines).join("\n");
        if !lines.is_empty() {
            self.write_block(&lines);
        }
        self.suggest_for(hit);
    }

    pub(super) async fn page_of(&self, product: &Product) -> Result<Option<Page>> {
        page_of(product, self.catalog, self.context.pages(), &self.context.setup.origin).await
    }

    pub(super) async fn listing(&self, product: &Product) -> Result<Listing> {
        Ok(Listing::of(product, self.page_of(product).await?.as_ref(), &self.text("label-tags")))
    }

    async fn quote_listing(&mut self, hit: Hit<'a>, asked: &Asked) -> Result<()> {
        let listing = self.listing(hit.product).await?;
        let others = asked.subjects().into_iter().skip(1).filter_map(|topic| Asked::about(topic).in_listing(&listing));
        let mut answers = Vec::from_iter(asked.in_listing(&listing).into_iter().chain(others));
        answers.dedup();
        let id = if answers.is_empty() { "listing-closest" } else { "listing-says" };
        if answers.is_empty() {
            let statements = listing.statements.into_iter().take(STATEMENTS_COMPARED).collect();
            answers.extend(self.nearest_in_meaning(&asked.text, statements, NEAR_IN_MEANING).await?);
        }
        if answers.is_empty() {
            self.say_of("listing-silent", hit);
            self.offer_person();
        } else {
            self.say_of(id, hit);
            self.write_block(&block_quote(None, &answers));
            self.suggest_for(hit);
        }
        Ok(())
    }

    /// The text that is nearest to the question, if there is an embedding model and the text is near enough.
    pub(super) async fn nearest_in_meaning(
        &self,
        question: &str,
        texts: Vec<String>,
        least: f32,
    ) -> Result<Option<String>> {
        let Some(model) = self.context.embedding_model().cloned() else { return Ok(None) };
        let all = Vec::from_iter(texts.iter().map(|text| text.to_lowercase()).chain([question.to_owned()]));
        let mut vectors = tokio::task::spawn_blocking(move || model.embed(&all)).await??;
        let question = vectors.pop();
        let scored =
            vectors.iter().zip(texts).filter_map(|(vector, text)| Some((question.as_ref()?.similarity(vector), text)));
        Ok(scored
            .filter(|(score, _)| *score >= least)
            .max_by(|one, other| one.0.total_cmp(&other.0))
            .map(|(_, text)| text))
    }

    async fn quote_reviews(&mut self, hit: Hit<'a>) -> Result<()> {
        let reviews = self.page_of(hit.product).await?.map(|page| page.reviews).unwrap_or_default();
        if let Some(stars) = hit.product.details.rating.and_then(|rating| rating.stars()) {
            let product = bold(&hit.product.title);
            self.say_with("rated", &[("product", product.into()), ("rating", stars.into()), ("scale", 5.into())]);
            self.note.focus = Some(hit.variant.id.clone());
        } else if reviews.is_empty() {
            self.say_of("no-reviews", hit);
            return self.show_detail("advice", hit).await;
        }
        if !reviews.is_empty() {
            let lines = reviews
                .iter()
                .take(REVIEWS_QUOTED)
                .map(|it| format!("{} {}", shorten(&it.text, REVIEW_CHARS), it.rating));
            self.say_of("reviews", hit);
            self.write_block(&block_quote(None, &Vec::from_iter(lines)));
        }
        self.suggestions = vec!["advice", "cheaper"];
        Ok(())
    }
}

/// The product's own page, if it has been crawled.
pub async fn page_of(product: &Product, catalog: &Catalog, pages: &PageLibrary, origin: &str) -> Result<Option<Page>> {
    let Some(entry) = pages.of_product(product, catalog.ids(), origin) else { return Ok(None) };
    Ok(pages.read(&[entry]).await?.pop().flatten())
}
