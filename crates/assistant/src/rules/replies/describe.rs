//! One product: its detail card, and answers to questions about it.

use aisle_catalog::{Filter, Hit, Product, text};
use aisle_protocol::tools;
use aisle_tools::built_in::cards::Mention;
use anyhow::Result;

use super::BuiltInTurn;
use crate::rules::{
    facts,
    parsing::{ProductRequest, Referent, Words},
    prose,
    prose::{bold, conditions, escape, quote},
};

const MAX_QUOTE_CHARS: usize = 280;

/// Words in a question, paired with the stems that mark a sentence of the description as its answer.
const ANSWERED_BY: [(&str, &str); 3] = [
    ("heavy weight weigh", "weigh weight g kg lb lbs oz"),
    ("material materials made", "made steel alloy aluminum leather cotton wool nylon polyest canva rubber fabric"),
    ("big dimensions capacity", "cm mm inch litr liter hold sleep measur"),
];

impl<'a> BuiltInTurn<'a, '_> {
    /// Treats "the second one" or "in blue" as being about the products shown, and anything else as a search.
    pub(super) async fn pick_or_find(&mut self, words: Words) -> Result<()> {
        let mut rest = words.clone();
        let place = self.reference().by_position(&mut rest);
        let wish = ProductRequest::read(rest, self.catalog).search;
        let is_only_options = wish.filter == Filter { options: wish.filter.options.clone(), ..Filter::default() };
        let focus = self.memory.focus.filter(|_| self.memory.is_on_detail || words.has("it|this"));
        match (place, focus) {
            _ if !wish.query.is_empty() => self.find(words).await,
            (Some(_), _) => self.describe(words).await,
            (None, Some(hit)) if is_only_options && !wish.filter.options.is_empty() => {
                self.show_in(hit, &wish.filter).await
            }
            _ => self.find(words).await,
        }
    }

    pub(super) async fn describe(&mut self, words: Words) -> Result<()> {
        match self.reference().all(&words)? {
            Referent::Products(hits) => match hits[..] {
                [hit] => self.show_in(hit, &ProductRequest::read(words, self.catalog).search.filter).await,
                _ => self.compare(&words).await,
            },
            Referent::Unknown(_) => self.present(ProductRequest::read(words, self.catalog).search, 0).await,
            Referent::Unclear => {
                self.ask_which();
                Ok(())
            }
        }
    }

    /// Shows a product in the colour or size asked for, or says what it does come in.
    async fn show_in(&mut self, hit: Hit<'a>, wanted: &Filter) -> Result<()> {
        let title = &hit.product.title;
        let is_own_name = |values: &[String]| values.iter().any(|value| text::holds(title, value));
        let options = wanted.options.iter().filter(|option| !is_own_name(&option.any_of)).cloned().collect();
        let filter = Filter { options, in_stock: true, ..Filter::default() };
        if filter.options.is_empty() || !hit.product.is_available() {
            return self.show_detail(hit).await;
        }
        let wanted = conditions(&filter, self.catalog.currency());
        let Some(hit) = filter.sieve().best(hit.product) else {
            self.say(&format!("{} isn't in stock{wanted}.", bold(title)));
            self.say_choices(hit.product);
            return Ok(());
        };
        // Name the shop's own shade, since matching its "Berry" to "red" was only a guess.
        let is_wanted = |label: &&str| filter.options.iter().flat_map(|of| &of.any_of).any(|of| text::holds(label, of));
        let labels: Vec<_> =
            hit.variant.options.iter().map(|option| &*option.label).filter(is_wanted).map(escape).collect();
        let shown = if labels.is_empty() { wanted } else { format!(" in {}", labels.join(", ")) };
        self.say(&format!("Here is {}{shown}.", bold(title)));
        self.show_one(hit).await
    }

    pub(super) async fn show_detail(&mut self, hit: Hit<'a>) -> Result<()> {
        let title = bold(&hit.product.title);
        self.say(&match hit.product.is_available() {
            true => format!("Here is a closer look at {title}."),
            false => format!("Sorry, {title} is sold out."),
        });
        if self.can_show(hit.product) { self.show_one(hit).await } else { Ok(()) }
    }

    async fn show_one(&mut self, hit: Hit<'a>) -> Result<()> {
        if !self.offers(tools::PRODUCT_DETAIL) {
            return self.show_list(&[hit], false).await;
        }
        self.show(tools::PRODUCT_DETAIL, &Mention::of(hit, facts::story(self.catalog, hit))).await
    }

    pub(super) async fn answer(&mut self, words: Words) -> Result<()> {
        let Some((hit, topic)) = self.reference().subject(&words)? else {
            if words.has("it|this|that one") && !words.has("is it possible") {
                self.ask_which();
                return Ok(());
            }
            return self.find(words).await;
        };
        let (product, title) = (hit.product, bold(&hit.product.title));
        let filter = ProductRequest::read(words.clone(), self.catalog).search.filter;
        let asks_price = words.has("price|cost|costs|sale") || (words.has("how much") && topic.is_empty());
        if !product.is_available() || (!filter.options.is_empty() && topic.is_empty()) {
            return self.show_in(hit, &filter).await;
        } else if asks_price {
            self.say_price(hit);
        } else if words.has("size|sizes|colour|colours|color|colors|options|stock|available") {
            self.say(&format!("{title} is available."));
            self.say_choices(product);
        } else if topic.is_empty() && !words.has("made") {
            return self.show_detail(hit).await;
        } else {
            self.quote_listing(product, if topic.is_empty() { vec!["made".to_owned()] } else { topic });
        }
        Ok(())
    }

    fn say_price(&mut self, hit: Hit) {
        let prices = hit.product.in_stock().map(|variant| variant.price.amount);
        let (lowest, highest) = (prices.clone().min().unwrap_or_default(), prices.max().unwrap_or_default());
        let price = match hit.variant.higher_list_price() {
            _ if lowest < highest => format!("from {} to {}", self.money(lowest), self.money(highest)),
            Some(list) => format!("{}, down from {}", self.money(lowest), prose::price(list)),
            None => self.money(lowest),
        };
        self.say(&format!("{} costs {price}.", bold(&hit.product.title)));
        self.note_currency();
    }

    pub(super) fn say_choices(&mut self, product: &Product) {
        for choice in facts::choices(product.in_stock()) {
            let labels = escape(&facts::some_labels(&choice.labels));
            let name = escape(&prose::capitalize(choice.name.trim_end_matches('s')));
            self.say(&format!("{name}{} in stock: {labels}.", if choice.labels.len() > 1 { "s" } else { "" }));
        }
    }

    /// Quotes the description and never answers yes or no, since "not waterproof" also contains "waterproof".
    fn quote_listing(&mut self, product: &Product, topic: Vec<String>) {
        let mut stems = text::stems(&topic.join(" "));
        for (_, signs) in ANSWERED_BY.iter().filter(|(asked, _)| topic.iter().any(|word| text::is_listed(asked, word)))
        {
            stems.extend(signs.split(' ').map(str::to_owned));
        }
        let relevance = |statement: &str| text::stems(statement).iter().filter(|stem| stems.contains(stem)).count();
        let statements = facts::statements(product.description.lines()).filter(|statement| relevance(statement) > 0);
        let best = statements.min_by_key(|statement| usize::MAX - relevance(statement));
        let title = bold(&product.title);
        self.say(&match (best, product.tags.iter().find(|tag| relevance(tag) > 0)) {
            (Some(best), _) => {
                format!("The listing for {title} says: {}", quote(&prose::shorten(best, MAX_QUOTE_CHARS)))
            }
            (None, Some(tag)) => format!("The shop lists {title} under {}.", quote(tag)),
            (None, None) => format!("The listing for {title} doesn't say, and I'd rather not guess."),
        });
    }
}
