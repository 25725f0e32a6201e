//! Adding to the cart. A product, a size or a colour that the shopper has not chosen is asked for, never guessed.

use aisle_catalog::Hit;
use aisle_protocol::{
    Variant,
    cart::{MAX_QUANTITY, VariantQuantity},
    questions::{MAX_QUESTIONS, Question, Questions, Status},
    tools,
};
use anyhow::Result;

use super::Turn;
use crate::built_in::{
    facts::{self, Choice},
    markdown::escape,
    memory::{Addition, Awaited, in_catalog},
    reading::{Request, Sentence, Target, Wish, options},
};

impl<'a> Turn<'a, '_> {
    /// Handles a card's add button.
    pub(super) async fn add_tapped(&mut self, variant_id: &str) -> Result<()> {
        // On these platforms a card shows the shop's own stock, which may be newer than the catalog's.
        let cart = self.context.page.as_ref().and_then(|page| page.cart.as_deref());
        let is_live = matches!(cart, Some("shopify" | "woocommerce")) && self.context.has_cart();
        match self.catalog.by_variant_id(variant_id).map(|(product, variant)| Hit { product, variant }) {
            None => self.remark(&["gone"]),
            Some(hit) if !(is_live && hit.product.can_add_to_cart || self.check_addable(hit)) => {}
            Some(hit) if !is_live && !hit.variant.is_available() => self.say_choices("unavailable", hit),
            Some(_) => {
                let lines = vec![VariantQuantity { variant_id: variant_id.to_owned(), quantity: 1 }];
                self.send_to_cart(tools::UPDATE_CART, lines).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn add(&mut self, request: &Request<'a>) -> Result<()> {
        let mut targets = request.targets();
        if targets.is_empty() {
            let target = self.implied_target(request);
            let is_doubtful =
                !target.content().is_empty() && !request.sentence.has("it") && target.words.may_name_a_thing();
            // "Add both" is clear of two or three, but not of a whole row.
            let is_each = request.sentence.has("all")
                && target.hits.len() <= 3
                && options::quantity(&target.words, &[]).is_none();
            let groups = if is_each && !target.hits.is_empty() {
                target.hits.chunks(1).map(Vec::from).collect()
            } else {
                vec![target.hits]
            };
            targets.extend(groups.into_iter().map(|hits| Target { hits, words: target.words.clone(), is_doubtful }));
        }
        let mut additions = Vec::new();
        for target in &targets {
            let hit = match target.hits[..] {
                _ if target.is_doubtful => return self.present_unknown(target, request).await,
                [hit] => hit,
                _ => return self.ask_which(&target.hits).await,
            };
            let Some(addition) = self.addition(hit, &target.words, None) else { return Ok(()) };
            additions.push(addition);
        }
        self.complete(additions).await
    }

    /// Searches for what is asked to be added, since no product is known by those words.
    async fn present_unknown(&mut self, target: &Target<'a>, request: &Request<'a>) -> Result<()> {
        let words =
            if request.mentions.is_empty() { target.content().join(" ") } else { request.sentence.content().join(" ") };
        self.present(Wish::read(&Sentence::new(&words, self.language), self.catalog).search, 0).await
    }

    /// Narrows a product to the options in `words`, and then to those that the shopper chose or named before. If it cannot
    /// be added, says why.
    pub(super) fn addition(
        &mut self,
        hit: Hit<'a>,
        words: &Sentence,
        replaces: Option<(Hit<'a>, &str, u32)>,
    ) -> Option<Addition> {
        if !self.check_addable(hit) {
            return None;
        }
        let choices = facts::choices_of(&[hit]);
        let mut named = options::named(words, &choices);
        let quantity = match replaces {
            Some((.., quantity)) => quantity,
            None => self.quantity_in(words, &named, 1)?.unwrap_or(1),
        };
        let is_other = options::has_other(words, &named) && !choices.is_empty();
        let old = replaces.map(|(old, ..)| old).filter(|old| old.product.id == hit.product.id);
        // In "change the M to L", the label that the line has is not the one wanted.
        let is_held = |it: &options::Named| {
            old.is_some_and(|old| facts::labels(old.variant).any(|(.., label)| it.labels == [label]))
        };
        named.retain(|it| !is_held(it));

        let mut variants = Vec::from_iter(&hit.product.variants);
        options::keep(&mut variants, &named);
        if let Some(chosen) = old.or(self.memory.chosen_of(hit.product)) {
            let is_kept = |(key, ..): &(String, &str, &str)| named.iter().all(|named| named.key != *key);
            let kept = Vec::from_iter(facts::labels(chosen.variant).filter(is_kept));
            variants.retain(|variant| facts::labels(variant).filter(is_kept).all(|label| kept.contains(&label)));
        }
        variants.retain(|variant| variant.is_available());
        for said in self.memory.said.iter().rev() {
            let said = Sentence::new(&said[..said.floor_char_boundary(300)], self.language);
            let mut earlier = options::named(&said, &choices);
            // A bare number in an earlier message may have been a price or a place.
            earlier.retain(|it| {
                said.words[it.words.clone()].iter().any(|word| word.is_letters())
                    || it.words.len() > 1
                    || said.follows(it.words.start, "size")
            });
            variants = narrowed(variants, &earlier);
        }
        if variants.is_empty() || is_other {
            self.say_choices("unavailable", hit);
            return None;
        }
        Some(Addition { variant_ids: ids(&variants), quantity, replaces: replaces.map(|(_, id, _)| id.to_owned()) })
    }

    /// The quantity that the words give, if any. `None`, after asking for another, if it is out of range.
    pub(super) fn quantity_in(
        &mut self,
        words: &Sentence,
        named: &[options::Named],
        least: u32,
    ) -> Option<Option<u32>> {
        let quantity = options::quantity(words, named);
        if quantity.is_some_and(|it| it.fract() != 0.0 || !(f64::from(least)..=f64::from(MAX_QUANTITY)).contains(&it)) {
            self.say_with("quantity-limit", &[("most", MAX_QUANTITY.into())]);
            return None;
        }
        Some(quantity.map(|quantity| quantity as u32))
    }

    /// Whether a product can go to the cart. If not, tells the shopper why.
    fn check_addable(&mut self, hit: Hit<'a>) -> bool {
        if !hit.product.is_available() {
            self.say_of("sold-out", hit);
            self.remark(&[]);
        } else if !(self.context.has_cart() && hit.product.can_add_to_cart) {
            self.say_with("buy-on-page", &[("product", self.link_to(hit).into())]);
        } else {
            return true;
        }
        false
    }

    fn hits_of(&self, addition: &Addition) -> Vec<Hit<'a>> {
        addition.variant_ids.iter().filter_map(|id| in_catalog(id, self.catalog)).collect()
    }

    /// The options that the shopper has yet to choose, each with its question.
    fn open_choices(&self, addition: &Addition) -> Vec<(String, Choice)> {
        let hits = self.hits_of(addition);
        let ask = |choice: Choice| {
            let values =
                [("option", self.option_name(&choice).into()), ("product", hits[0].product.title.as_str().into())];
            let text = if choice.key.is_empty() {
                hits[0].product.title.clone()
            } else {
                self.language.text("ask-option-for", &values)
            };
            (text, choice)
        };
        facts::choices(hits.iter().map(|hit| hit.variant))
            .into_iter()
            .filter(|it| it.labels.len() > 1)
            .map(ask)
            .collect()
    }

    /// Keeps the variants that have the labels in `words`. Returns whether there were any labels.
    fn choose(&self, addition: &mut Addition, words: &Sentence, choices: &[Choice]) -> bool {
        let (named, mut variants) =
            (options::named(words, choices), Vec::from_iter(self.hits_of(addition).iter().map(|it| it.variant)));
        options::keep(&mut variants, &named);
        addition.variant_ids = ids(&variants);
        !named.is_empty()
    }

    pub(super) async fn add_answered(&mut self, mut additions: Vec<Addition>) -> Result<()> {
        let Some(outcome) = self.answers.take().filter(|outcome| outcome.status == Status::Answered) else {
            self.remark(&["unchanged"]);
            return Ok(());
        };
        for addition in &mut additions {
            let (first, open) = (self.hits_of(addition).first().copied(), self.open_choices(addition));
            for (question, choice) in open {
                let Some(answer) = outcome.answers.iter().find(|answer| answer.question == question) else { continue };
                let is_chosen = |hit: &Hit| {
                    facts::labels(hit.variant)
                        .any(|(key, _, label)| key == choice.key && answer.choices.iter().any(|it| it == label))
                };
                if !answer.choices.is_empty() {
                    addition.variant_ids.retain(|id| in_catalog(id, self.catalog).as_ref().is_some_and(is_chosen));
                } else if !self.choose(
                    addition,
                    &Sentence::new(answer.other.as_deref().unwrap_or_default(), self.language),
                    &[choice],
                ) {
                    addition.variant_ids.clear();
                }
            }
            if let Some(hit) = first.filter(|_| addition.variant_ids.is_empty()) {
                self.say_choices("unavailable", hit);
                return Ok(());
            }
        }
        self.complete(additions).await
    }

    /// Takes a message such as "medium" as the answer to the open questions. Returns false if it is none.
    pub(super) async fn add_typed(&mut self, mut additions: Vec<Addition>, words: &Sentence) -> Result<bool> {
        let Some(open) = additions.iter_mut().find(|addition| addition.variant_ids.len() > 1) else { return Ok(false) };
        let Some(hit) = self.hits_of(open).first().copied() else { return Ok(false) };
        let is_all_said = Target { hits: vec![hit], words: words.clone(), is_doubtful: false }.content().is_empty();
        if !is_all_said || !self.choose(open, words, &facts::choices_of(&[hit])) {
            return Ok(false);
        }
        if open.variant_ids.is_empty() {
            self.say_choices("unavailable", hit);
            self.note.awaits = self.memory.note.awaits.clone();
            return Ok(true);
        }
        self.complete(additions).await.map(|()| true)
    }

    /// Asks for the options that are still open, or else goes to the cart.
    pub(super) async fn complete(&mut self, additions: Vec<Addition>) -> Result<()> {
        let open = additions.iter().flat_map(|addition| self.open_choices(addition)).take(MAX_QUESTIONS);
        let questions = Vec::from_iter(open.map(|(text, choice)| Question {
            text,
            options: choice.labels,
            multiple: false,
            email: false,
        }));
        if !questions.is_empty() {
            self.note.focus = additions.last().and_then(|addition| addition.variant_ids.first().cloned());
            self.note.awaits = Some(Awaited::Options { additions });
            self.say("choose");
            if self.offers(tools::CLARIFYING_QUESTIONS) {
                return self.call(tools::CLARIFYING_QUESTIONS, &Questions { questions }).await.map(drop);
            }
            let lines = questions.iter().map(|it| format!("- {} {}", escape(&it.text), escape(&it.options.join(", "))));
            self.write_block(&Vec::from_iter(lines).join("\n"));
            return Ok(());
        }
        let (mut lines, mut tool) = (Vec::new(), tools::UPDATE_CART);
        for Addition { variant_ids, quantity, replaces } in additions {
            let Some(variant_id) = variant_ids.into_iter().next() else { continue };
            let mut held = 0;
            if let Some(old) = replaces {
                let cart = self.cart.as_ref().map_or(&self.memory.cart, |cart| &cart.lines);
                held = cart
                    .iter()
                    .find(|line| line.is_of(&variant_id) && line.variant_id != old)
                    .map_or(0, |it| it.quantity);
                tool = tools::CHANGE_CART;
                lines.push(VariantQuantity { variant_id: old, quantity: 0 });
            }
            lines.push(VariantQuantity { variant_id, quantity: (quantity + held).min(MAX_QUANTITY) });
        }
        self.send_to_cart(tool, lines).await
    }
}

fn ids(variants: &[&Variant]) -> Vec<String> {
    variants.iter().map(|variant| variant.id.clone()).collect()
}

/// Those that have the labels, or all of them if none has.
fn narrowed<'v>(variants: Vec<&'v Variant>, named: &[options::Named]) -> Vec<&'v Variant> {
    let mut kept = variants.clone();
    options::keep(&mut kept, named);
    if kept.is_empty() { variants } else { kept }
}
