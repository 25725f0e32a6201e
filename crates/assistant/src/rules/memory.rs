//! What "the second one", "it" and "cheaper" refer to, recalled from the tool calls made so far.

use aisle_catalog::{Catalog, Hit, OptionFilter};
use aisle_protocol::{
    Message, Role, ToolCall, ToolState, cards::Comparison, cart::requested_lines, tools, tools::ProductCard,
};
use aisle_tools::{TurnContext, built_in::search};
use serde::Deserialize;

use super::parsing::{ProductRequest, Words, merge_options};

/// The products of a list. One that an import has removed is `None`, so that the others keep their positions.
pub type Shown<'a> = Vec<Option<Hit<'a>>>;

#[derive(Default)]
pub struct Memory<'a> {
    pub search: Option<search::Input>,
    pub carousel: Shown<'a>,
    /// The last comparison. Empty unless it came after the carousel.
    pub comparison: Shown<'a>,
    pub pick: Option<Hit<'a>>,
    /// The one product being talked about.
    pub focus: Option<Hit<'a>>,
    /// Whether the last card was the detail card of the product in `focus`.
    pub is_on_detail: bool,
    /// The colour and size that the shopper has named since the last search began.
    pub options: Vec<OptionFilter>,
    /// Whether the last reply ended on questions.
    pub has_just_asked: bool,
}

#[derive(Deserialize)]
struct Named {
    product_id: String,
    variant_id: Option<String>,
}

impl<'a> Memory<'a> {
    pub fn recall(history: &[Message], turn: &'a TurnContext) -> Self {
        let (mut memory, catalog) = (Self::default(), turn.catalog());
        for message in history {
            if message.role == Role::User && message.add_to_cart_request().is_none() {
                let named = ProductRequest::read(Words::new(&message.text()), catalog).search.filter.options;
                merge_options(&mut memory.options, named);
            }
            for call in message.calls().filter(|call| call.state == ToolState::OutputAvailable) {
                memory.note(call, catalog);
            }
            let last_call = message.calls().next_back();
            memory.has_just_asked = last_call.is_some_and(|call| call.name == tools::CLARIFYING_QUESTIONS);
        }
        memory.focus = memory.focus.or_else(|| turn.product_on_page().map(|product| Hit::new(product, None)));
        memory
    }

    /// The list that the shopper saw last.
    pub fn shown(&self) -> &Shown<'a> {
        if self.comparison.is_empty() { &self.carousel } else { &self.comparison }
    }

    fn note(&mut self, call: &ToolCall, catalog: &'a Catalog) -> Option<()> {
        let input = call.input.as_ref()?.as_str();
        let find = |named: &Named| Some(Hit::new(catalog.by_id(&named.product_id)?, named.variant_id.as_deref()));
        match ProductCard::named(&call.name) {
            None if call.name == tools::SEARCH_PRODUCTS => {
                self.search = Some(search::Input::of(call, catalog.currency())?);
                self.options = self.search.as_ref()?.search.filter.options.clone();
            }
            Some(ProductCard::Carousel) => {
                self.carousel = serde_json::from_str::<Comparison<Named>>(input).ok()?.items.iter().map(find).collect();
                self.focus = if let [only] = self.carousel[..] { only } else { None };
                (self.comparison, self.pick, self.is_on_detail) = (Vec::new(), None, false);
            }
            Some(ProductCard::Comparison) => {
                let Comparison { items, pick, .. } = serde_json::from_str::<Comparison<Named>>(input).ok()?;
                self.comparison = items.iter().map(find).collect();
                self.pick = items.iter().find(|item| Some(&item.product_id) == pick.as_ref()).and_then(find);
                (self.focus, self.is_on_detail) = (None, false);
            }
            Some(ProductCard::Detail) => {
                (self.focus, self.is_on_detail) = (find(&serde_json::from_str(input).ok()?), true)
            }
            None if call.name == tools::UPDATE_CART => {
                let added = requested_lines(&call.name, call.input.as_ref())?.pop()?;
                let (product, variant) = catalog.by_variant_id(&added.variant_id)?;
                (self.focus, self.is_on_detail) = (Some(Hit { product, variant }), false);
            }
            None => {}
        }
        Some(())
    }
}
