//! Searching, and showing what was found or what comes closest.

use std::ops::Range;

use aisle_api::agents::Capability;
use aisle_catalog::{Field, Filter, Hit, Search, Sort};
use aisle_protocol::{questions::Status, tools};
use aisle_tools::{
    ToolResult,
    built_in::search::{DEFAULT_LIMIT, Output, SearchRequest},
};
use anyhow::{Result, bail};

use super::Turn;
use crate::built_in::{
    markdown::{bold, escape, quoted, shorten},
    memory::in_catalog,
    reading::{Intent, Kind, Request, Sentence, Wish},
};

const KINDS_NAMED: usize = 8;

impl<'a> Turn<'a, '_> {
    pub(super) async fn find(&mut self, intent: Intent, request: &Request<'a>) -> Result<()> {
        let wish = Wish::read(&request.sentence, self.catalog);
        if !self.context.has_catalog() {
            return self.about_shop(&[], request).await;
        }
        if intent == Intent::Other && !self.has_match(&wish.search)? {
            self.remark(&["off-topic", "abilities"]);
            return Ok(());
        }
        let targets = request.targets();
        let is_only_options = wish.search.filter == Filter::default() && self.is_only_options(request);
        let is_one_product = self.memory.focus.is_some() && self.memory.note.intent != Some(Intent::Refine);
        if is_only_options && is_one_product && targets.is_empty() {
            return self.about_product(Intent::Stock, &[], request).await;
        }
        if wish.has_foreign_budget {
            self.say_with("foreign-budget", &[("currency", self.catalog.currency().into())]);
        }
        let is_only_conditions = wish.search.query.is_empty() && !wish.search.filter.on_sale;
        let narrows =
            intent == Intent::Refine || is_only_options || (is_only_conditions && wish.search != Search::default());
        let names_a_thing = request.mentions.iter().any(|it| it.kind == Kind::Name || it.is_noun(&request.sentence));
        let earlier = self.memory.search.as_ref().filter(|_| narrows && !names_a_thing);
        let mut search = earlier.map_or(wish.search.clone(), |earlier| wish.narrow(&earlier.search, self.catalog));
        // A bare word in another language than the catalog's may mean less to the search than its sentence does.
        if self.language.code != "en"
            && search == wish.search
            && self.catalog.search_page(&Search::of(&search.query), 0, 0)?.total == 0
        {
            search.query.clone_from(&request.sentence.text);
        }
        let sentence = &request.sentence;
        let is_alone = |words: &Range<usize>| {
            !sentence.is_content(words.end) && (words.start == 0 || !sentence.is_content(words.start - 1))
        };
        let thing = request.mentions.first().filter(|it| it.is_noun(sentence) && is_alone(&it.words));
        if let Some(thing) = thing
            && self.catalog.search_page(&Search::of(&search.query), 0, 0)?.total == 0
        {
            // The shop has the thing, though none that fits the rest of the words.
            let search = Search { query: sentence.part(thing.words.clone()).text, ..search.clone() };
            if !self.matches(&search, 1)?.is_empty() {
                let (_, hits) = self.search(&search, 0).await?;
                self.say("found-near");
                return self.show_list(&hits, 0).await;
            }
        }
        let is_gift = wish.words.has("gift") && wish.words.content().len() <= 2;
        if is_gift && !self.has_match(&Search::of(&search.query))? && targets.is_empty() {
            search.query.clear();
        }
        let is_bare = request.sentence.words.len() == 1 || request.sentence.has("help") || is_gift;
        let is_vague = is_bare && search.filter == Filter::default() && search.sort == Sort::Relevance;
        match self.answers.take() {
            Some(outcome) if matches!(outcome.status, Status::Closed | Status::SetAside) => self.remark(&["unchanged"]),
            Some(outcome) => self.present(self.narrowed_by(&outcome.answers, search)?, 0).await?,
            None if is_vague && self.ask_to_narrow(&search).await? => {}
            None => self.present(search, 0).await?,
        }
        Ok(())
    }

    /// The first matches that can be shown, read from the catalog. The search tool gives the same, and shows in the chat.
    pub(super) fn matches(&self, search: &Search, limit: usize) -> Result<Vec<Hit<'a>>> {
        let mut search = search.clone();
        search.filter.in_stock |= !self.context.can(Capability::OutOfStockProducts);
        let mut found = self.catalog.search_page(&search, 0, limit)?;
        found.hits.truncate(found.matches);
        Ok(found.hits)
    }

    pub(super) fn has_match(&self, search: &Search) -> Result<bool> {
        let found = self.catalog.search_page(search, 0, 1)?;
        Ok(!search.query.is_empty() && found.matches > 0 && !found.by_meaning)
    }

    pub(super) async fn search(&mut self, search: &Search, offset: usize) -> Result<(Output, Vec<Hit<'a>>)> {
        let request = SearchRequest::new(search, offset, self.catalog.currency());
        let ToolResult::Output(output) = self.call(tools::SEARCH_PRODUCTS, &request).await? else {
            bail!("a search has no output")
        };
        let found: Output = serde_json::from_str(output.as_str())?;
        for correction in &found.corrections {
            let values = [("typed", quoted(&correction.typed).into()), ("meant", quoted(&correction.read_as).into())];
            self.say_with("read-as", &values);
        }
        let hits = found.products.iter().filter_map(|it| in_catalog(&it.variant.variant_id, self.catalog)).collect();
        Ok((found, hits))
    }

    pub(super) async fn present(&mut self, search: Search, offset: usize) -> Result<()> {
        if !self.offers(tools::SEARCH_PRODUCTS) {
            self.remark(&["off-topic"]);
            return Ok(());
        }
        let (found, hits) = self.search(&search, offset).await?;
        let is_content = |word: &&String| !Sentence::new(word, self.language).content().is_empty();
        let missing = Vec::from_iter(found.missing.iter().filter(is_content).take(3).map(|word| quoted(word)));
        let matches = found.total - found.near_misses;
        match matches {
            _ if hits.is_empty() => return self.present_nearest(search).await,
            _ if offset > 0 => self.say("found-more"),
            _ if found.by_meaning => self.say("found-by-meaning"),
            0 if !missing.is_empty() => self.say_with("found-lacking", &[("words", missing.join(", ").into())]),
            count if count > 0 && !found.only_mentioned => self.say_with("found", &[("count", count.into())]),
            _ => self.say("found-near"),
        }
        self.show_list(&hits, if matches > 0 { near_misses(&found) } else { 0 }).await
    }

    /// Shows what there is without the conditions that nothing meets.
    async fn present_nearest(&mut self, search: Search) -> Result<()> {
        let Search { query, filter, sort } = search;
        let by_price = if filter.max_price.is_some() { Sort::PriceAscending } else { Sort::PriceDescending };
        let any_price = Filter { min_price: None, max_price: None, ..filter.clone() };
        let looser = [("found-beyond-budget", any_price, by_price), ("found-near", Filter::default(), sort)];
        for (id, filter, sort) in looser.into_iter().filter(|(_, looser, _)| *looser != filter) {
            let nearest = Search { query: query.clone(), filter, sort };
            if !self.matches(&nearest, 1)?.is_empty() {
                let (found, hits) = self.search(&nearest, 0).await?;
                self.say(id);
                return self.show_list(&hits, near_misses(&found)).await;
            }
        }
        let sold_out = self.catalog.search_page(&Search::of(&query), 0, 1)?;
        match sold_out.hits.first().filter(|hit| sold_out.matches > 0 && !hit.product.is_available()) {
            Some(hit) => self.say_of("sold-out", *hit),
            None => self.say_with("found-nothing", &[("words", quoted(&shorten(&query, 60)).into())]),
        }
        self.offer_kinds();
        Ok(())
    }

    pub(super) async fn more(&mut self) -> Result<()> {
        let Some(earlier) = self.memory.search.clone() else {
            self.offer_kinds();
            return Ok(());
        };
        let is_unseen = self.memory.carousel.is_empty();
        let offset = if is_unseen { 0 } else { earlier.offset + DEFAULT_LIMIT };
        if self.matches(&earlier.search, offset + 1)?.len() <= offset {
            self.say("no-more");
            return Ok(());
        }
        self.present(earlier.search, offset).await
    }

    /// Other products of the kind of the one spoken of, or of those shown: any, cheaper or dearer.
    pub(super) async fn alternatives(&mut self, intent: Intent, request: &Request<'a>) -> Result<()> {
        let wish = Wish::read(&request.sentence, self.catalog);
        let named = request.targets().into_iter().find(|target| target.hits.len() == 1).map(|target| target.hits[0]);
        let (shown, is_down) = (self.memory.shown_hits().into_iter(), intent != Intent::Dearer);
        let extreme = if is_down { shown.min_by_key(Hit::price) } else { shown.max_by_key(Hit::price) };
        let sort = if is_down { Sort::PriceAscending } else { Sort::PriceDescending };
        let is_at_hand =
            |hit: &Hit| self.memory.at_hand(self.catalog).concat().iter().any(|it| it.product.id == hit.product.id);
        let is_other_kind = named.is_none() && request.mentions.iter().any(|it| !it.hits.iter().any(is_at_hand));
        let one = named.or(self.memory.focus).or(self.memory.on_page.filter(|_| extreme.is_none()));
        let Some(anchor) = one.or(extreme).filter(|_| !is_other_kind) else {
            return match wish.search.query.is_empty() || request.mentions.is_empty() && wish.words.content().is_empty()
            {
                true => self.ask_which(&[]).await,
                false => self.present(Search { sort, ..wish.search }, 0).await,
            };
        };
        let product = anchor.product;
        let mut search = match self.memory.search.clone().filter(|_| one.is_none()) {
            Some(earlier) => earlier.search,
            None if product.product_type.is_empty() => Search::of(product.title.rsplit(' ').next().unwrap_or_default()),
            None => Search {
                filter: Filter { product_types: vec![product.product_type.clone()], ..wish.search.filter },
                ..Search::default()
            },
        };
        match intent {
            Intent::Cheaper => (search.filter.min_price, search.filter.max_price) = (None, Some(anchor.price() - 1)),
            Intent::Dearer => (search.filter.min_price, search.filter.max_price) = (Some(anchor.price() + 1), None),
            _ => {}
        }
        let mut hits = self.matches(&search, 200)?;
        hits.retain(|hit| hit.product.id != product.id);
        if hits.is_empty() {
            self.say_of(
                match intent {
                    Intent::Cheaper => "none-cheaper",
                    Intent::Dearer => "none-dearer",
                    _ => "none-similar",
                },
                anchor,
            );
            self.remark(&[]);
            return Ok(());
        }
        if one.is_none() {
            return self.present(Search { sort, ..search }, 0).await;
        }
        let shared_tags = |hit: &Hit| hit.product.tags.iter().filter(|tag| product.tags.contains(tag)).count();
        hits.sort_by_key(|hit| (usize::MAX - shared_tags(hit), hit.price().abs_diff(anchor.price())));
        hits.truncate(DEFAULT_LIMIT);
        self.search(&search, 0).await?;
        self.say_with("found-similar", &[("product", bold(&product.title).into())]);
        self.show_list(&hits, 0).await
    }

    pub(super) fn offer_kinds(&mut self) {
        let kinds = self.catalog.values(&Field::ProductType).iter().take(KINDS_NAMED);
        let kinds = Vec::from_iter(kinds.map(|kind| escape(&kind.value))).join(", ");
        if !kinds.is_empty() {
            self.say_with("kinds", &[("kinds", kinds.into())]);
        }
        self.say("next");
    }
}

fn near_misses(found: &Output) -> usize {
    found.products.iter().filter(|product| product.near_miss).count()
}
