//! Reads and changes the cart. A change is reported only if the cart confirms it.

use aisle_catalog::Hit;
use aisle_language::text::holds;
use aisle_protocol::{
    Json, ToolCall,
    cart::{CartLine, CartUpdate, DECLINED, MAX_QUANTITY, VariantQuantity, requested_lines},
    tools,
};
use anyhow::Result;

use super::Turn;
use crate::built_in::{
    facts,
    markdown::{bold, escape, quoted, shorten},
    memory::{Awaited, in_catalog},
    reading::{Intent, Kind, Request, Sentence, options},
};

const MAX_PROBLEM_CHARS: usize = 200;

fn set(line: &CartLine, quantity: u32) -> VariantQuantity {
    VariantQuantity { variant_id: line.variant_id.clone(), quantity }
}

impl<'a> Turn<'a, '_> {
    /// Reads the cart first, since the shopper can change it without a word to the assistant.
    pub(super) async fn use_cart(&mut self, intent: Intent, request: &Request<'a>) -> Result<()> {
        if self.amends_unconfirmed_add(intent, request).await? {
            return Ok(());
        }
        if !self.offers(if intent == Intent::Cart { tools::UPDATE_CART } else { tools::CHANGE_CART }) {
            self.say("no-cart");
            return Ok(());
        }
        let Some(cart) = self.cart.as_ref().map(|cart| cart.lines.clone()) else {
            return self.call(tools::UPDATE_CART, &CartUpdate::default()).await.map(drop);
        };
        let mut lines = Vec::new();
        match intent {
            Intent::Undo | Intent::Regret if !self.memory.last_change.is_empty() && request.mentions.is_empty() => {
                for (id, added) in &self.memory.last_change {
                    let held = cart.iter().find(|line| line.is_of(id)).map_or(0, |line| line.quantity);
                    let quantity = (i64::from(held) - added).clamp(0, MAX_QUANTITY.into()) as u32;
                    lines.push(VariantQuantity { variant_id: id.clone(), quantity });
                }
            }
            _ if intent == Intent::Cart || cart.is_empty() => self.say_count(),
            Intent::Clear => lines.extend(cart.iter().map(|line| set(line, 0))),
            Intent::Swap => return self.swap(request, &cart).await,
            _ => {
                let mut targets = Vec::from_iter(request.targets().into_iter().map(|it| (Some(it.hits), it.words)));
                targets.extend(targets.is_empty().then(|| (None, request.sentence.clone())));
                for (hits, words) in targets {
                    let Some(line) = self.line_meant(hits.as_deref(), &words, &cart, intent) else { return Ok(()) };
                    let labels = options::named(&words, &facts::choices_of(&self.products_in(&cart)));
                    // After "quantity", a number is one even if it is also a size.
                    let labels = if options::quantity(&words, &labels).is_some() { &labels[..] } else { &[] };
                    let quantity = match intent {
                        Intent::Quantity | Intent::Fewer => self.quantity_in(&words, labels, 0),
                        _ => Some(Some(0)),
                    };
                    match (intent, quantity) {
                        (_, None) => return Ok(()),
                        (Intent::Fewer, Some(fewer)) => {
                            lines.push(set(line, line.quantity.saturating_sub(fewer.unwrap_or(1))))
                        }
                        (_, Some(Some(quantity))) => lines.push(set(line, quantity)),
                        (_, Some(None)) => {
                            self.say_with("quantity-limit", &[("most", MAX_QUANTITY.into())]);
                            return Ok(());
                        }
                    }
                }
            }
        }
        match intent {
            _ if lines.is_empty() => {}
            Intent::Regret => self.offer_change(lines),
            _ => self.send_to_cart(tools::CHANGE_CART, lines).await?,
        }
        Ok(())
    }

    /// "Make it two" or "in L instead", typed while an add waits to be confirmed, is about that add.
    async fn amends_unconfirmed_add(&mut self, intent: Intent, request: &Request<'a>) -> Result<bool> {
        let Some(Awaited::Consent { tool, lines }) = &self.memory.note.awaits else { return Ok(false) };
        let hit = lines.first().and_then(|line| in_catalog(&line.variant_id, self.catalog));
        let Some(hit) = hit.filter(|_| tool == tools::UPDATE_CART && lines.len() == 1 && request.mentions.is_empty())
        else {
            return Ok(false);
        };
        match intent {
            Intent::Quantity | Intent::Swap => {
                self.memory.chosen.push(hit);
                if let Some(addition) = self.addition(hit, &request.sentence, None) {
                    self.complete(vec![addition]).await?;
                }
            }
            Intent::Remove | Intent::Undo | Intent::Regret => self.remark(&["unchanged"]),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn products_in(&self, cart: &[CartLine]) -> Vec<Hit<'a>> {
        cart.iter().filter_map(|line| in_catalog(&line.variant_id, self.catalog)).collect()
    }

    /// The line of one of the `named` products, or else of "it". If there is no one such line, asks or says so.
    fn line_meant<'c>(
        &mut self,
        named: Option<&[Hit]>,
        words: &Sentence,
        cart: &'c [CartLine],
        intent: Intent,
    ) -> Option<&'c CartLine> {
        let hit_of = |line: &CartLine| in_catalog(&line.variant_id, self.catalog);
        let is_of = |line: &CartLine, hits: &[Hit]| {
            hit_of(line).is_some_and(|own| hits.iter().any(|hit| hit.product.id == own.product.id))
        };
        let mut lines = Vec::from_iter(cart.iter().filter(|line| named.is_none_or(|hits| is_of(line, hits))));
        let labels = options::named(words, &facts::choices_of(&self.products_in(cart)));
        let is_described = matches!(intent, Intent::Remove | Intent::Regret)
            && (!labels.is_empty() || options::has_other(words, &labels));
        let has_labels = |line: &&CartLine| {
            let own = Vec::from_iter(hit_of(line).into_iter().flat_map(|hit| facts::labels(hit.variant)));
            !labels.is_empty()
                && labels
                    .iter()
                    .all(|it| own.iter().any(|(.., label)| it.labels.iter().any(|it| it == label)) != it.is_denied)
        };
        if is_described || lines.iter().any(has_labels) {
            lines.retain(has_labels);
        } else if named.is_none() && !words.has("it") && words.may_name_a_thing() && intent == Intent::Remove {
            // Lines that the catalog lacks are known by their titles.
            lines.retain(|line| words.content().iter().any(|word| holds(&line.title, word)));
        } else if let Some(focus) = self.memory.focus.filter(|_| named.is_none()) {
            let is_spoken_of = |line: &&CartLine| line.is_of(&focus.variant.id);
            if lines.iter().any(is_spoken_of) {
                lines.retain(is_spoken_of);
            } else if lines.iter().any(|line| is_of(line, &[focus])) {
                lines.retain(|line| is_of(line, &[focus]));
            } else if let ([only], Intent::Remove) = (&lines[..], intent) {
                self.offer_change(vec![set(only, 0)]);
                return None;
            } else {
                lines.clear();
            }
        }
        if let [line] = lines[..] {
            return Some(line);
        }
        if lines.is_empty() {
            self.say("not-in-cart");
            lines.extend(cart);
        }
        let names = Vec::from_iter(lines.iter().map(|line| self.name_of(&line.variant_id)));
        self.say_with("which-line", &[("items", names.join(", ").into())]);
        self.note.awaits = Some(Awaited::Product);
        None
    }

    /// For another colour or size, or for another product.
    async fn swap(&mut self, request: &Request<'a>, cart: &[CartLine]) -> Result<()> {
        let held = self.products_in(cart);
        let is_held = |hits: &[Hit]| hits.iter().any(|hit| held.iter().any(|it| it.product.id == hit.product.id));
        let old = request.mentions.iter().find(|mention| is_held(&mention.hits));
        let new = request
            .mentions
            .iter()
            .rfind(|it| !is_held(&it.hits) && (it.kind != Kind::Description || it.hits.len() == 1));
        let words = request.sentence.without(request.mentions.iter().map(|mention| mention.words.clone()));
        if new.is_some() && old.is_none() {
            self.memory.focus = self.memory.chosen.iter().rfind(|hit| is_held(&[**hit])).copied();
        }
        // The labels in "change it to navy" say what the line is to be, so they must not pick it.
        let picking = if old.is_some() || cart.len() > 1 && self.memory.focus.is_none() {
            words.clone()
        } else {
            words.part(0..0)
        };
        let Some(line) = self.line_meant(old.map(|old| &old.hits[..]), &picking, cart, Intent::Swap) else {
            return Ok(());
        };
        let Some(own) = in_catalog(&line.variant_id, self.catalog) else {
            self.say("no-cart");
            return Ok(());
        };
        let Some(hit) = new.map_or(Some(own), |new| new.hits.first().copied()) else {
            return self.ask_which(&[]).await;
        };
        match self.addition(hit, &words, Some((own, &line.variant_id, line.quantity))) {
            Some(mut addition) if addition.variant_ids == [own.variant.id.clone()] => {
                addition.variant_ids = hit.product.in_stock().map(|variant| variant.id.clone()).collect();
                if addition.variant_ids.len() > 1 {
                    self.complete(vec![addition]).await?
                } else {
                    self.say_choices("unavailable", hit)
                }
            }
            Some(addition) => self.complete(vec![addition]).await?,
            None => {}
        }
        Ok(())
    }

    fn offer_change(&mut self, lines: Vec<VariantQuantity>) {
        let names = Vec::from_iter(lines.iter().map(|line| self.name_of(&line.variant_id)));
        let id = if lines.iter().all(|line| line.quantity == 0) { "offer-remove" } else { "offer-undo" };
        self.say_with(id, &[("items", names.join(", ").into())]);
        self.note.awaits = Some(Awaited::Consent { tool: tools::CHANGE_CART.to_owned(), lines });
        self.suggestions = vec!["yes", "no"];
    }

    pub(super) async fn send_to_cart(&mut self, tool: &str, lines: Vec<VariantQuantity>) -> Result<()> {
        let update = CartUpdate { lines };
        if !self.offers(tool) || requested_lines(tool, Some(&Json::of(&update))).is_none() {
            self.say("no-cart");
            return Ok(());
        }
        let item = |line: &VariantQuantity| match line.quantity {
            1 => self.name_of(&line.variant_id),
            count => format!("{count} × {}", self.name_of(&line.variant_id)),
        };
        let items = Vec::from_iter(update.lines.iter().map(item)).join(", ");
        self.say_with(if tool == tools::UPDATE_CART { "adding" } else { "changing" }, &[("items", items.into())]);
        self.note.focus = update.lines.last().map(|line| line.variant_id.clone());
        // The tool refuses what has sold out since it was offered.
        if self.out.call(tool, Json::of(&update)).await.is_err() {
            self.say("no-cart");
        }
        Ok(())
    }

    pub(super) fn report_change(&mut self, call: &ToolCall, lines: &[VariantQuantity]) {
        let Some(cart) = self.cart.clone() else {
            // A request that timed out may still have changed the cart.
            return if call.error.as_deref() == Some(DECLINED) {
                self.remark(&["unchanged"])
            } else {
                self.say("unconfirmed")
            };
        };
        for VariantQuantity { variant_id, quantity } in lines {
            let held = cart.line(variant_id).map_or(0, |line| line.quantity);
            let problem =
                cart.problems.iter().find(|problem| problem.variant_id.as_ref().is_none_or(|id| id == variant_id));
            let id = match held {
                _ if problem.is_some() => "refused",
                0 if *quantity == 0 => "removed",
                0 => "unconfirmed",
                _ if call.name == tools::UPDATE_CART && held >= *quantity => "added",
                _ => "holds",
            };
            let reason =
                problem.map(|problem| quoted(&shorten(&problem.message, MAX_PROBLEM_CHARS))).unwrap_or_default();
            self.say_with(
                id,
                &[("item", self.name_of(variant_id).into()), ("count", held.into()), ("reason", reason.into())],
            );
        }
        self.say_count();
    }

    fn say_count(&mut self) {
        let lines = self.cart.iter().flat_map(|cart| &cart.lines);
        match lines.map(|line| u64::from(line.quantity)).sum::<u64>() {
            0 => self.remark(&["cart-empty"]),
            count => self.say_with("cart-count", &[("count", count.into())]),
        }
    }

    /// In Markdown, with the variant's title if the product has several.
    fn name_of(&self, variant_id: &str) -> String {
        let mut lines = self.cart.iter().flat_map(|cart| &cart.lines).chain(&self.memory.cart);
        match in_catalog(variant_id, self.catalog) {
            Some(Hit { product, .. }) if product.variants.len() == 1 => bold(&product.title),
            Some(Hit { product, variant }) => format!("{} ({})", bold(&product.title), escape(&variant.title)),
            None => bold(lines.find(|line| line.is_of(variant_id)).map_or(variant_id, |line| &line.title)),
        }
    }
}
