//! Adding to the cart. A size or a colour that the shopper has not named is asked for, never guessed.

use aisle_catalog::{Filter, OptionFilter, Product, option_key, text};
use aisle_protocol::{
    AddToCartRequest, Variant,
    cart::{CartUpdate, MAX_QUANTITY, VariantQuantity},
    questions::{Answer, MAX_QUESTIONS, Question, Questions, Status},
    tools,
};
use anyhow::Result;

use super::BuiltInTurn;
use crate::rules::{
    facts,
    parsing::{ProductRequest, Referent, UNITS, Words, number},
    prose,
    prose::{bold, conditions, link},
};

impl<'a> BuiltInTurn<'a, '_> {
    /// Handles a card's add button. The message's text may be in any language, so only its data part is read.
    pub async fn add_requested(&mut self, request: &AddToCartRequest) -> Result<()> {
        match self.catalog.by_variant_id(&request.variant_id) {
            None => self.say("Sorry, that product is no longer in the catalog, so I haven't added it."),
            Some((_, variant)) if !variant.is_available() => {
                self.say(&format!("Sorry, {} is sold out, so I haven't added it.", self.variant_name(&variant.id)));
            }
            Some((product, variant)) if self.check_addable(product) => self.update_cart(&[variant], 1).await?,
            Some(_) => {}
        }
        Ok(())
    }

    pub(super) async fn add(&mut self, mut words: Words) -> Result<()> {
        let Some(quantity) = take_quantity(&mut words) else {
            self.say(&format!("I can add from 1 to {MAX_QUANTITY} of a product at a time."));
            return Ok(());
        };
        let wish = ProductRequest::read(words.clone(), self.catalog).search;
        let products: Vec<_> = match self.reference().all(&words)? {
            // "Two of them" may be two products, or two of one.
            Referent::Products(hits) if quantity == 1 || hits.len() == 1 => {
                hits.iter().map(|hit| hit.product).collect()
            }
            Referent::Unknown(_) => {
                self.present(wish, 0).await?;
                self.say("I haven't added anything yet.");
                return Ok(());
            }
            Referent::Products(_) | Referent::Unclear => {
                self.ask_which();
                return Ok(());
            }
        };
        let answers = self.outcome.as_ref().map(|outcome| outcome.answers.clone()).unwrap_or_default();
        let (mut chosen, mut questions) = (Vec::new(), Vec::new());
        for product in products {
            if !self.check_addable(product) {
                continue;
            }
            let mut candidates = self.candidates(product, &wish.filter.options);
            candidates.retain(|variant| answers.iter().all(|answer| agrees(answer, product, variant)));
            match candidates[..] {
                [variant] => chosen.push(variant),
                [] => {
                    let named = conditions(&wish.filter, self.catalog.currency());
                    let wanted = if answers.is_empty() { &named } else { " in that combination" };
                    self.say(&format!("Sorry, {} isn't in stock{wanted}.", bold(&product.title)));
                    self.say_choices(product);
                }
                _ => questions.extend(open_questions(product, &candidates)),
            }
        }
        match self.outcome.as_ref().map(|outcome| outcome.status) {
            _ if questions.is_empty() && chosen.is_empty() => {}
            _ if questions.is_empty() => self.update_cart(&chosen, quantity).await?,
            None if !self.offers(tools::CLARIFYING_QUESTIONS) => {
                for question in &questions {
                    let options = prose::list(question.options.iter().map(|option| prose::escape(option)), "or");
                    self.say(&format!("{} There is {options}.", prose::escape(&question.text)));
                }
                self.say("Ask me again with your choice, and I'll add it.");
            }
            None if questions.len() <= MAX_QUESTIONS => {
                self.say("I just need to know which one you'd like.");
                self.call(tools::CLARIFYING_QUESTIONS, &Questions { questions }).await?;
            }
            None => self.say("Those each come in several versions. Let's add them one at a time."),
            Some(Status::Answered) => self.say("I need every choice to add it, so I haven't added anything."),
            Some(_) => self.say("No problem, I haven't added anything."),
        }
        Ok(())
    }

    /// Whether a product can be added to the cart. If not, tells the shopper why.
    fn check_addable(&mut self, product: &Product) -> bool {
        let page = link(&product.title, &self.turn.absolute(&product.url));
        let obstacle = if !product.is_available() {
            format!("Sorry, {} is sold out.", bold(&product.title))
        } else if product.url.is_empty() && !(self.turn.has_cart() && product.can_add_to_cart) {
            format!("I can't add {page} to the cart here. Look for it in the shop by that name.")
        } else if !self.turn.has_cart() {
            format!("I can't add to the cart on this page, but you can buy it here: {page}.")
        } else if !product.can_add_to_cart {
            format!("This one can only be ordered on its own page: {page}.")
        } else {
            return true;
        };
        self.say(&obstacle);
        false
    }

    /// The in-stock variants that match the options in this message, narrowed by options from earlier messages if any
    /// still match.
    fn candidates(&self, product: &'a Product, named: &[OptionFilter]) -> Vec<&'a Variant> {
        let keep = |variants: &[&'a Variant], option: &OptionFilter| -> Vec<_> {
            let filter = Filter { options: vec![option.clone()], ..Filter::default() };
            let mut sieve = filter.sieve();
            variants.iter().copied().filter(|variant| sieve.passes(product, variant)).collect()
        };
        let mut variants: Vec<_> = product.in_stock().collect();
        for option in named.iter().filter(|option| !option.any_of.iter().any(|of| text::holds(&product.title, of))) {
            variants = keep(&variants, option);
        }
        for option in self.memory.options.iter().filter(|old| named.iter().all(|new| new.name != old.name)) {
            variants = Some(keep(&variants, option)).filter(|kept| !kept.is_empty()).unwrap_or(variants);
        }
        variants
    }

    async fn update_cart(&mut self, variants: &[&Variant], quantity: u32) -> Result<()> {
        let names = prose::list(variants.iter().map(|variant| self.variant_name(&variant.id)), "and");
        let count = if quantity > 1 { format!("{quantity} × ") } else { String::new() };
        self.say(&format!("I'll add {count}{names} to your cart."));
        let lines =
            variants.iter().map(|variant| VariantQuantity { variant_id: variant.id.clone(), quantity }).collect();
        self.call(tools::UPDATE_CART, &CartUpdate { lines }).await.map(drop)
    }
}

/// The number in "two mugs" or "3 of the first", else 1. `None` if it is out of range.
fn take_quantity(words: &mut Words) -> Option<u32> {
    let is_count = !text::is_listed(UNITS, words.at(1)) && !text::is_listed("and , person", words.at(1));
    let Some(quantity) = number(words.at(0)).filter(|_| is_count) else { return Some(1) };
    words.remove(0..1);
    u32::try_from(quantity).ok().filter(|quantity| (1..=MAX_QUANTITY).contains(quantity))
}

fn question_text(option: &str, product: &Product) -> String {
    format!("Which {option} for {}?", product.title)
}

/// The option name used in a question when variants have no options and are chosen by title.
const VERSION: &str = "version";

fn open_questions(product: &Product, candidates: &[&Variant]) -> Vec<Question> {
    let ask = |name: &str, options| Question { text: question_text(name, product), options, multiple: false };
    let open = facts::choices(candidates.iter().copied()).into_iter().filter(|choice| choice.labels.len() > 1);
    let questions: Vec<_> = open.map(|choice| ask(&choice.name, choice.labels)).collect();
    if questions.is_empty() {
        return vec![ask(VERSION, candidates.iter().map(|variant| variant.title.clone()).collect())];
    }
    questions
}

/// Whether a variant matches an answer. An answer about another product or option matches every variant.
fn agrees(answer: &Answer, product: &Product, variant: &Variant) -> bool {
    let options = variant.options.iter().map(|option| (option_key(&option.name), &option.label));
    let mut labels = options.chain([(VERSION.to_owned(), &variant.title)]);
    labels.find(|(name, _)| answer.question == question_text(name, product)).is_none_or(|(_, label)| {
        answer.choices.contains(label) || answer.other.as_ref().is_some_and(|other| text::holds(label, other))
    })
}
