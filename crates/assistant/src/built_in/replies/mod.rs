//! The built-in assistant's replies: a file for each kind of thing that it does.

mod add;
mod cart;
mod compare;
mod find;
mod listing;
mod narrowing;
mod orders;
mod product;
mod route;
mod shop;
mod shop_answer;
mod starters;

use aisle_catalog::{Catalog, Hit};
use aisle_protocol::{Json, Message, cart::Cart, questions::Outcome};
use aisle_tools::{ToolResult, TurnContext};
use anyhow::{Result, anyhow};
use fluent_bundle::FluentValue;
pub use orders::order_form;
use serde::Serialize;
pub use starters::starters;

use super::{
    language::Language,
    markdown::{bold, escape},
    memory::{Memory, Note, ReplyMetadata},
};
use crate::{Responder, suggestions};

pub struct Turn<'a, 'r> {
    context: &'a TurnContext,
    catalog: &'a Catalog,
    out: &'r mut Responder<'a>,
    language: &'static Language,
    memory: Memory<'a>,
    /// What the next turn needs to know of this one.
    note: Note,
    /// The answers to a form, and the cart, if this turn follows a call that asked for them.
    answers: Option<Outcome>,
    cart: Option<Cart>,
    /// Ids of `say-` messages, without that prefix.
    suggestions: Vec<&'static str>,
    /// What goes before the next sentence, if text is being written.
    gap: &'static str,
    /// The titles of the passages quoted so far.
    quoted: Vec<String>,
}

impl<'a, 'r> Turn<'a, 'r> {
    pub fn new(out: &'r mut Responder<'a>, earlier: &[Message], asked: &Message, current: &Message) -> Self {
        let context = out.turn();
        let memory = Memory::recall(earlier, asked, context);
        let of_widget = context.page.as_ref().and_then(|page| Language::named(&page.locale));
        let so_far = memory.language.or(of_widget).unwrap_or(Language::english());
        // A button's words are the widget's, not the shopper's.
        let typed = if asked.add_to_cart_request().is_some() { String::new() } else { asked.text() };
        let language = so_far.or_that_of(&typed[..typed.floor_char_boundary(600)].to_lowercase());
        out.describe(Json::of(&serde_json::json!({ "language": language.code })));
        let (note, catalog) = (ReplyMetadata::of(current).built_in, context.catalog());
        let (answers, cart, suggestions, quoted) = Default::default();
        Self { context, catalog, out, language, memory, note, answers, cart, suggestions, gap: " ", quoted }
    }

    pub fn finish(self) {
        let texts = Vec::from_iter(self.suggestions.iter().map(|id| self.text(&format!("say-{id}"))));
        suggestions::offer(&texts, self.out);
        self.out.describe(Json::of(&ReplyMetadata { language: self.language.code.to_owned(), built_in: self.note }));
    }

    fn text(&self, id: &str) -> String {
        self.language.text(id, &[])
    }

    fn say(&mut self, id: &str) {
        self.note_shortfall(id, "");
        self.say_with(id, &[]);
    }

    /// `values` are Markdown.
    fn say_with(&mut self, id: &str, values: &[(&str, FluentValue)]) {
        self.write(&self.language.text(id, values));
    }

    /// Says a message about a product, which "it" then means.
    fn say_of(&mut self, id: &str, hit: Hit) {
        self.note_shortfall(id, &hit.product.id);
        self.note.focus = Some(hit.variant.id.clone());
        self.say_with(id, &[("product", bold(&hit.product.title).into())]);
    }

    fn write(&mut self, markdown: &str) {
        let gap = std::mem::replace(&mut self.gap, " ");
        self.out.write(&format!("{}{markdown}", if self.out.is_writing() { gap } else { "" }));
    }

    /// Writes a list or a quote, apart from the text around it.
    fn write_block(&mut self, markdown: &str) {
        self.gap = "\n\n";
        self.write(markdown);
        self.gap = "\n\n";
    }

    /// It only makes calls that the tools accept, so a refusal is a bug and fails the turn.
    async fn call(&mut self, name: &str, input: &impl Serialize) -> Result<ToolResult> {
        self.out.call(name, Json::of(input)).await.map_err(|error| anyhow!("{name} refused its input: {error}"))
    }

    fn offers(&self, tool: &str) -> bool {
        self.out.tools().has(tool)
    }

    async fn show(&mut self, card: &str, input: &impl Serialize) -> Result<()> {
        self.note_currency();
        self.call(card, input).await.map(drop)
    }

    /// Tells the shopper if the page shows another currency than the catalog. Call it whenever amounts are shown.
    fn note_currency(&mut self) {
        if let Some(theirs) = self.context.other_currency() {
            let values = [("ours", self.catalog.currency().into()), ("theirs", escape(&theirs.to_uppercase()).into())];
            self.say_with("other-currency", &values);
        }
    }
}
