//! Several products at once: side by side, or each with what its listing says on one point.

use aisle_catalog::{Hit, Product};
use aisle_protocol::{
    cards::{AttributeRow, Comparison, Verdict},
    tools,
};
use aisle_tools::built_in::cards::{COMPARISON_SIZE, Mention};
use anyhow::Result;

use super::Turn;
use crate::built_in::{
    evidence::{Asked, figure},
    facts,
    markdown::{bold, escape, quoted, shorten},
    reading::{self, Intent, Kind, Request, Sentence, Wish},
};

const MAX_QUOTED: usize = 6;
const MAX_CELL_CHARS: usize = 140;
const COMPARED_TOPICS: [&str; 4] = ["weight", "water", "capacity", "power"];

impl<'a> Turn<'a, '_> {
    pub(super) async fn compare(&mut self, request: &Request<'a>) -> Result<()> {
        let is_one = |mention: &&reading::Mention| mention.hits.len() == 1 || mention.kind == Kind::Place;
        let mut hits = Vec::from_iter(request.mentions.iter().filter(is_one).flat_map(|mention| mention.hits.clone()));
        let rest =
            request.sentence.without(request.mentions.iter().filter(is_one).map(|mention| mention.words.clone()));
        let names_others = !rest.content().is_empty();
        match hits.len() {
            0 if request.mentions.is_empty() && !(names_others && self.memory.shown().is_empty()) => {
                hits = self.memory.shown_hits()
            }
            0 if names_others && self.offers(tools::SEARCH_PRODUCTS) => {
                let words = rest.content().join(" ");
                let (found, all) =
                    self.search(&Wish::read(&Sentence::new(&words, self.language), self.catalog).search, 0).await?;
                hits = all.into_iter().take(found.total - found.near_misses).collect();
            }
            1 if !names_others || request.sentence.has("it") => hits.splice(..0, self.memory.subject()).for_each(drop),
            _ => {}
        }
        let mut compared = Vec::<Hit>::new();
        for hit in hits {
            if !hit.product.is_available() {
                self.say_of("sold-out", hit);
            } else if compared.len() < *COMPARISON_SIZE.end()
                && compared.iter().all(|it| it.product.id != hit.product.id)
            {
                compared.push(hit);
            }
        }
        if compared.len() < *COMPARISON_SIZE.start() {
            self.say("compare-which");
            return Ok(());
        }
        self.say("compared");
        if !self.offers(tools::PRODUCT_COMPARISON) {
            return self.show_list(&compared, 0).await;
        }
        let verdict = |hit: &Hit| Verdict { rating: None, take: facts::pitch(self.catalog, hit.product) };
        let items = compared.iter().map(|hit| Mention::of(*hit, verdict(hit))).collect();
        let comparison = Comparison { items, pick: None, rows: self.rows(&compared).await? };
        (self.note.focus, self.suggestions) = (None, vec!["describe"]);
        self.show(tools::PRODUCT_COMPARISON, &comparison).await
    }

    /// What the products differ in: their types and brands, what their listings say on a few points, and their options.
    async fn rows(&self, hits: &[Hit<'a>]) -> Result<Vec<AttributeRow>> {
        let row = |label: String, value: &dyn Fn(&Product) -> Option<String>| AttributeRow {
            label,
            values: hits.iter().map(|hit| value(hit.product).filter(|value| !value.is_empty())).collect(),
        };
        let mut rows = vec![
            row(self.text("label-type"), &|product| Some(product.product_type.clone())),
            row(self.text("label-brand"), &|product| Some(product.vendor.clone())),
        ];
        let mut listings = Vec::new();
        for hit in hits {
            listings.push(self.listing(hit.product).await?);
        }
        for topic in COMPARED_TOPICS {
            let said =
                listings.iter().map(|listing| Some(shorten(&Asked::about(topic).in_listing(listing)?, MAX_CELL_CHARS)));
            let values = Vec::from_iter(said);
            if values.iter().flatten().count() > 1 {
                rows.push(AttributeRow { label: self.text(&format!("label-{topic}")), values });
            }
        }
        for choice in facts::choices_of(hits).into_iter().filter(|choice| !choice.key.is_empty()) {
            rows.push(row(choice.name, &|product| {
                facts::choices(product.in_stock()).iter().find(|own| own.key == choice.key).map(facts::Choice::listed)
            }));
        }
        rows.retain(|row| row.values.iter().any(|value| *value != row.values[0]));
        Ok(rows)
    }

    /// "Which is the lightest?", of the products named or shown.
    pub(super) async fn rank(&mut self, request: &Request<'a>) -> Result<()> {
        let exact = Vec::from_iter(request.mentions.iter().filter(|mention| mention.kind != Kind::Description));
        let sentence = request.sentence.without(exact.iter().map(|mention| mention.words.clone()));
        let named = Vec::from_iter(exact.iter().flat_map(|mention| mention.hits.clone()));
        let hits = if named.len() > 1 { named } else { self.memory.shown_hits() };
        let by_price = match (sentence.has("cheapest"), sentence.has("dearest")) {
            (true, _) => hits.iter().min_by_key(|hit| hit.price()),
            (_, true) => hits.iter().max_by_key(|hit| hit.price()),
            _ => None,
        };
        match by_price {
            _ if hits.is_empty() => self.find(Intent::Find, request).await,
            Some(hit) => self.show_detail("price-on-card", *hit).await,
            None if Asked::new(&sentence, &[]).is_empty() => self.compare(request).await,
            None => self.quote_each(&hits, &[], &sentence).await,
        }
    }

    /// Quotes each product's listing, and names the one with the lowest or highest figure if that is asked for.
    pub(super) async fn quote_each(
        &mut self,
        hits: &[Hit<'a>],
        topics: &[&'static str],
        question: &Sentence,
    ) -> Result<()> {
        let (asked, mut answers) = (Asked::new(question, topics), Vec::new());
        for hit in hits.iter().take(MAX_QUOTED) {
            answers.push((*hit, asked.in_listing(&self.listing(hit.product).await?)));
        }
        let topic = asked.subjects().first().copied().filter(|_| self.note.intent == Some(Intent::Rank));
        let figures = answers.iter().filter_map(|(hit, answer)| Some((*hit, figure(answer.as_ref()?, topic?)?)));
        let mut figures = Vec::from_iter(figures);
        figures.sort_by(|(_, one), (_, other)| one.0.total_cmp(&other.0));
        let is_comparable = figures.len() > 1 && figures.iter().all(|(_, (_, unit))| *unit == figures[0].1.1);
        if let Some((hit, _)) =
            if question.has("least") { figures.first() } else { figures.last() }.filter(|_| is_comparable)
        {
            self.say_of("listings-leader", *hit);
            self.suggest_for(*hit);
        }
        self.say("listings-say");
        let lines = answers.iter().map(|(hit, answer)| {
            format!(
                "- {}: {}",
                bold(&hit.product.title),
                answer.as_deref().map_or(escape(&self.text("not-stated")), quoted)
            )
        });
        self.write_block(&Vec::from_iter(lines).join("\n"));
        Ok(())
    }
}
