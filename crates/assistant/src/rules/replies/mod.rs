//! The built-in assistant's replies: one file for each thing that it can do.

mod add;
mod cart;
mod compare;
mod describe;
mod find;
mod listing;
mod pages;
mod questions;
mod refine;
mod remarks;

use aisle_api::agents::Capability;
use aisle_catalog::{Catalog, Product, Sort};
use aisle_protocol::{Json, questions::Outcome};
use aisle_tools::{ToolResult, TurnContext};
use anyhow::{Result, anyhow};
use serde::Serialize;

use super::{
    memory::Memory,
    parsing::{Intent, Reference},
    prose,
};
use crate::Responder;

/// Each delta is a separate event, so several words are sent in one.
const WORDS_PER_DELTA: usize = 6;

pub struct BuiltInTurn<'a, 'r> {
    turn: &'a TurnContext,
    catalog: &'a Catalog,
    out: &'r mut Responder<'a>,
    memory: Memory<'a>,
    /// The outcome of the clarifying questions already asked for this message, if any.
    outcome: Option<Outcome>,
}

impl<'a, 'r> BuiltInTurn<'a, 'r> {
    pub fn new(out: &'r mut Responder<'a>, memory: Memory<'a>, outcome: Option<Outcome>) -> Self {
        Self { turn: out.turn(), catalog: out.turn().catalog(), out, memory, outcome }
    }

    pub async fn act(&mut self, intent: Intent) -> Result<()> {
        match intent {
            Intent::Remark(remark) => self.remark(&remark),
            Intent::ShowCart => self.show_cart().await?,
            Intent::RemoveFromCart => self.say("I can only add to your cart. You can remove things on the cart page."),
            Intent::Add(words) => self.add(words).await?,
            Intent::Compare(words) => self.compare(&words).await?,
            Intent::Choose(words) => self.help_choose(words).await?,
            Intent::Cheaper(words) => self.step_price(words, Sort::PriceAscending).await?,
            Intent::Dearer(words) => self.step_price(words, Sort::PriceDescending).await?,
            Intent::More => self.more().await?,
            Intent::Describe(words) => self.describe(words).await?,
            Intent::Ask(words) => self.answer(words).await?,
            Intent::Find(words) => self.pick_or_find(words).await?,
        }
        Ok(())
    }

    /// Adds sentences of Markdown to the paragraph being written.
    pub fn say(&mut self, markdown: &str) {
        let text = if self.out.is_writing() { format!(" {markdown}") } else { markdown.to_owned() };
        let words: Vec<_> = text.split_inclusive(' ').collect();
        words.chunks(WORDS_PER_DELTA).for_each(|delta| self.out.write(&delta.concat()));
    }

    /// The rules only make calls that the tools accept, so a refusal is a bug and fails the turn.
    async fn call(&mut self, name: &str, input: &impl Serialize) -> Result<ToolResult> {
        self.out.call(name, Json::of(input)).await.map_err(|error| anyhow!("{name} refused its input: {error}"))
    }

    fn offers(&self, tool: &str) -> bool {
        self.out.tools().has(tool)
    }

    /// A sold-out product is shown only if the version allows sold-out products.
    fn can_show(&self, product: &Product) -> bool {
        product.is_available() || self.turn.can(Capability::OutOfStockProducts)
    }

    async fn show(&mut self, card: &str, input: &impl Serialize) -> Result<()> {
        self.note_currency();
        self.call(card, input).await.map(drop)
    }

    /// Tells the shopper if the page shows another currency than the catalog. Call it whenever prices are shown.
    fn note_currency(&mut self) {
        if let Some(other) = self.turn.other_currency() {
            let (ours, other) = (self.catalog.currency(), prose::escape(&other.to_uppercase()));
            self.say(&format!("My prices are in {ours}, while this page shows {other}."));
        }
    }

    fn reference(&self) -> Reference<'a, '_> {
        Reference { catalog: self.catalog, memory: &self.memory }
    }

    fn money(&self, amount: i64) -> String {
        prose::money(amount, self.catalog.currency())
    }

    fn ask_which(&mut self) {
        self.say(match self.memory.shown().len() {
            0 => "Which product do you mean? Give me its name, or tell me what you're looking for.",
            _ => "Which one do you mean? You can give its name, or say “the first one”.",
        });
    }
}
