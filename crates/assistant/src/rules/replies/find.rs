//! Searching, and showing what was found or saying why nothing was.

use aisle_api::agents::Capability;
use aisle_catalog::{Filter, Hit, Search, Sort};
use aisle_protocol::{questions::Status, tools};
use aisle_tools::{
    ToolResult,
    built_in::search::{Output, SearchRequest},
};
use anyhow::{Result, bail};

use super::{BuiltInTurn, questions};
use crate::rules::{
    parsing::{ProductRequest, Words},
    prose,
    prose::{bold, conditions, quote},
};

/// Fewer matches than this are quicker to look at than to answer questions about.
const ENOUGH_TO_ASK: usize = 4;

impl<'a> BuiltInTurn<'a, '_> {
    pub(super) async fn find(&mut self, words: Words) -> Result<()> {
        let is_request = words.has("need|want|looking|recommend|suggest|something|anything|ideas|show|help|find");
        let wish = ProductRequest::read(words, self.catalog);
        let has_words = !wish.search.query.is_empty();
        if !(has_words || wish.has_conditions() || wish.is_gift || is_request) {
            self.say("Tell me what you're looking for, with a budget, colour or size if you have one in mind.");
            return Ok(());
        }
        let narrows = !wish.is_gift && if has_words { wish.is_narrowing } else { wish.has_conditions() };
        let earlier = self.memory.search.as_ref().map(|earlier| &earlier.search);
        let mut search = match earlier.filter(|_| narrows && !wish.is_about_whole_shop) {
            Some(earlier) => self.narrowed(&wish, earlier)?,
            None => wish.search.clone(),
        };
        if wish.is_gift && !has_words && self.matches(&Search::of("gift"))?.len() >= ENOUGH_TO_ASK {
            search.query = "gift".to_owned();
        }
        if wish.has_foreign_budget {
            self.say(&format!("I can't convert currencies, so I've read your budget as {}.", self.catalog.currency()));
        }

        match self.outcome.take() {
            Some(outcome) if matches!(outcome.status, Status::Closed | Status::SetAside) => {
                self.say("No problem. Tell me more whenever you like, or say “show me” to see the matches.");
                Ok(())
            }
            Some(outcome) => self.present(questions::apply(search, &outcome.answers, self.catalog), 0).await,
            None if wish.is_browsing && !has_words && !wish.has_conditions() && !wish.is_gift => {
                self.present(self.memory.search.clone().map_or(search, |earlier| earlier.search), 0).await
            }
            None if self.is_vague(&wish, &search) && self.ask_about(&search).await? => Ok(()),
            None => self.present(search, 0).await,
        }
    }

    /// Combines the request with the earlier search, unless that leaves more words unmatched. "Do you have a tent, a
    /// light one?" looks like a refinement but is a new request.
    fn narrowed(&self, wish: &ProductRequest, earlier: &Search) -> Result<Search> {
        let narrowed = wish.narrow(earlier);
        let lacks_words = |search: &Search| {
            self.catalog.search_page(&Search::of(&search.query), 0, 0).map(|found| found.missing.len())
        };
        let is_own_request = wish.search.query.contains(' ') && lacks_words(&narrowed)? > lacks_words(&wish.search)?;
        Ok(if is_own_request { wish.search.clone() } else { narrowed })
    }

    fn is_vague(&self, wish: &ProductRequest, search: &Search) -> bool {
        let is_bare =
            !search.query.contains(' ') && search.filter == Filter::default() && search.sort == Sort::Relevance;
        is_bare && !wish.is_browsing && !self.memory.has_just_asked && self.offers(tools::CLARIFYING_QUESTIONS)
    }

    /// Asks clarifying questions. Returns false, without asking, if the matches are few or alike.
    async fn ask_about(&mut self, search: &Search) -> Result<bool> {
        let matches = self.matches(search)?;
        let questions = questions::about(&matches, self.catalog.currency());
        if matches.len() < ENOUGH_TO_ASK || questions.questions.is_empty() {
            return Ok(false);
        }
        let found = self.search(search, 0).await?;
        self.say_corrections(&found);
        let ask = if questions.questions.len() == 1 { "One question" } else { "A few quick questions" };
        self.say(&format!("There are {} to choose from. {ask} will narrow it down.", found.total));
        if questions.questions.iter().any(|question| question.text == questions::BUDGET) {
            self.note_currency();
        }
        self.call(tools::CLARIFYING_QUESTIONS, &questions).await?;
        Ok(true)
    }

    /// Every match that can be shown, read directly from the catalog. The search tool returns one page of the same
    /// matches, and shows in the chat.
    pub(super) fn matches(&self, search: &Search) -> Result<Vec<Hit<'a>>> {
        let mut search = search.clone();
        search.filter.in_stock |= !self.turn.can(Capability::OutOfStockProducts);
        Ok(self.catalog.search(&search)?.hits)
    }

    pub(super) async fn search(&mut self, search: &Search, offset: usize) -> Result<Output> {
        match self.call(tools::SEARCH_PRODUCTS, &SearchRequest::new(search, offset, self.catalog.currency())).await? {
            ToolResult::Output(output) => Ok(serde_json::from_str(output.as_str())?),
            ToolResult::AwaitsClient => bail!("a search has no output"),
        }
    }

    pub(super) async fn present(&mut self, search: Search, offset: usize) -> Result<()> {
        if !self.turn.has_catalog() {
            self.say("Sorry, I have no catalog to search.");
            return Ok(());
        }
        let found = self.search(&search, offset).await?;
        if found.total == 0 {
            return self.present_nearest(&search).await;
        }
        self.say_corrections(&found);
        self.say(&self.introduction(&search, &found, offset));
        self.show_list(&self.hits(&found), search.sort == Sort::PriceAscending && offset == 0).await?;
        if found.products.len() > 1
            && self.memory.carousel.is_empty()
            && tools::PRODUCT_CARDS.iter().all(|card| self.offers(card))
        {
            self.say("I can compare any of these, or tell you more about one.");
        }
        Ok(())
    }

    fn introduction(&self, search: &Search, found: &Output, offset: usize) -> String {
        let (total, shown) = (found.total, found.products.len());
        let conditions = conditions(&search.filter, self.catalog.currency());
        let here = if shown == 1 { "Here is the closest" } else { "Here are the closest" };
        if offset > 0 {
            return format!("Here {} {shown} more of the {total}.", if shown == 1 { "is" } else { "are" });
        }
        if !found.missing.is_empty() {
            let missing = prose::list(found.missing.iter().take(3).map(|word| quote(word)), "or");
            return format!("I found nothing that also matches {missing}. {here}{conditions}.");
        }
        if found.only_mentioned {
            return format!("Nothing is listed as exactly that, but some descriptions mention it. {here}{conditions}.");
        }
        if let [only] = self.hits(found)[..] {
            return format!(
                "I found one match{conditions}: {}, at {}.",
                bold(&only.product.title),
                prose::price(&only.variant.price)
            );
        }
        let order = match (search.sort, total > shown) {
            (Sort::PriceAscending, _) => " The lowest prices come first.".to_owned(),
            (Sort::PriceDescending, _) => " The highest prices come first.".to_owned(),
            (_, true) => format!(" Here are the first {shown}."),
            (_, false) => String::new(),
        };
        format!("I found **{total} matches**{conditions}.{order}")
    }

    fn say_corrections(&mut self, found: &Output) {
        for correction in &found.corrections {
            self.say(&format!("I read {} as {}.", quote(&correction.typed), quote(&correction.read_as)));
        }
    }

    /// Says which condition nothing meets, and shows what there is without it.
    async fn present_nearest(&mut self, search: &Search) -> Result<()> {
        let Filter { min_price, max_price, product_types, .. } = search.filter.clone();
        let by_price = if max_price.is_some() { Sort::PriceAscending } else { Sort::PriceDescending };
        let sort = if min_price.or(max_price).is_some() { by_price } else { search.sort };
        let looser = [
            (Filter { min_price: None, max_price: None, ..search.filter.clone() }, sort),
            (Filter { min_price, max_price, product_types: product_types.clone(), ..Filter::default() }, search.sort),
            (Filter { product_types, ..Filter::default() }, sort),
        ];
        let currency = self.catalog.currency();
        for (filter, sort) in looser {
            let nearest = Search { query: search.query.clone(), filter, sort };
            let Some(&first) = self.matches(&nearest)?.first() else { continue };
            let found = self.search(&nearest, 0).await?;
            self.say_corrections(&found);
            self.say(&format!("Sorry, I found no match{}.", conditions(&search.filter, currency)));
            let kept = conditions(&nearest.filter, currency);
            let hits = self.hits(&found);
            self.say(&match sort {
                Sort::PriceAscending => format!("Prices start at {}.", self.money(first.price())),
                _ if hits.iter().all(|hit| hit.variant.is_available()) => format!("Here is what is in stock{kept}."),
                _ => format!("Here is what the shop lists{kept}."),
            });
            return self.show_list(&hits, false).await;
        }

        let sold_out = self.catalog.search_page(&Search::of(&search.query), 0, 2)?;
        match &sold_out.hits[..] {
            [only] if sold_out.missing.is_empty() => {
                self.say(&format!("Sorry, {} is sold out.", bold(&only.product.title)))
            }
            [_, ..] if sold_out.missing.is_empty() => self.say("Sorry, everything that matches is sold out."),
            _ => self.say(&format!("Sorry, I found nothing for {}.", quote(&prose::shorten(&search.query, 60)))),
        }
        self.suggest_kinds();
        Ok(())
    }

    pub(super) fn hits(&self, found: &Output) -> Vec<Hit<'a>> {
        let named = found.products.iter().filter_map(|summary| self.catalog.by_variant_id(&summary.variant.variant_id));
        named.map(|(product, variant)| Hit { product, variant }).collect()
    }
}
