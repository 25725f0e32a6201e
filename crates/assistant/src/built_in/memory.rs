//! What "it", "the second one" and "yes" refer to, recalled from the calls and the notes of earlier replies.

use aisle_catalog::{Catalog, Hit, Product};
use aisle_protocol::{
    Message, Metadata, Part, Role, ToolCall, ToolState,
    cards::Comparison,
    cart::{Cart, CartLine, VariantQuantity, requested_lines, split_id},
    tools::{self, ProductCard},
};
use aisle_tools::{TurnContext, built_in::search};
use serde::{Deserialize, Serialize};

use super::{language::Language, reading::Intent};

/// How many of the shopper's messages are looked through for a colour or a size.
const REMEMBERED_MESSAGES: usize = 4;

/// A reply's `metadata`. A language model's replies have no note, so all that calls can tell is recalled from calls.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ReplyMetadata {
    pub language: String,
    pub built_in: Note,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub intent: Option<Intent>,
    /// The request, if it was put together from several messages.
    pub request: Option<String>,
    /// The variant spoken of, and those listed without a card.
    pub focus: Option<String>,
    pub listed: Vec<String>,
    pub awaits: Option<Awaited>,
}

/// What the reply asked the shopper.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Awaited {
    Intent,
    Product,
    Options {
        additions: Vec<Addition>,
    },
    /// Yes or no to a call to the cart.
    Consent {
        tool: String,
        lines: Vec<VariantQuantity>,
    },
    /// The rest of an order's details. Either may be empty.
    OrderDetails {
        number: String,
        email: String,
    },
    /// Yes or no to a person.
    Person,
}

/// A product on its way to the cart.
#[derive(Clone, Serialize, Deserialize)]
pub struct Addition {
    /// The variants that it may still be.
    pub variant_ids: Vec<String>,
    pub quantity: u32,
    /// The line that it takes the place of.
    pub replaces: Option<String>,
}

/// The products of a list. One that an import has removed is `None`, so that the others keep their places.
pub type Shown<'a> = Vec<Option<Hit<'a>>>;

#[derive(Default)]
pub struct Memory<'a> {
    pub language: Option<&'static Language>,
    pub search: Option<search::Input>,
    pub carousel: Shown<'a>,
    /// Empty unless it came after the carousel.
    pub comparison: Shown<'a>,
    /// The one product last spoken of.
    pub focus: Option<Hit<'a>>,
    pub on_page: Option<Hit<'a>>,
    /// Variants that the shopper picked on a card or put in the cart, the latest last.
    pub chosen: Vec<Hit<'a>>,
    /// The shopper's latest messages, since the last search began.
    pub said: Vec<String>,
    /// As it was last seen.
    pub cart: Vec<CartLine>,
    /// The lines of the last change, each with how many it added.
    pub last_change: Vec<(String, i64)>,
    /// The last reply's note, and the request that it answered.
    pub note: Note,
    pub request: String,
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Named {
    product_id: String,
    variant_id: Option<String>,
}

impl ReplyMetadata {
    pub fn of(message: &Message) -> Self {
        message.metadata.as_ref().and_then(|json| serde_json::from_str(json.as_str()).ok()).unwrap_or_default()
    }
}

impl<'a> Memory<'a> {
    pub fn recall(earlier: &[Message], asked: &Message, turn: &'a TurnContext) -> Self {
        let (mut memory, catalog) = (Self::default(), turn.catalog());
        for message in earlier {
            if message.role == Role::User {
                memory.note_metadata(message, catalog);
                memory.request = message.text();
                memory.said.push(message.text());
                memory.said.drain(..memory.said.len().saturating_sub(REMEMBERED_MESSAGES));
            } else {
                memory.note_reply(message, catalog);
            }
        }
        memory.on_page = turn.product_on_page().map(|product| Hit::new(product, None));
        let address = |metadata: &Metadata| metadata.page.as_ref().map(|page| page.url.clone());
        if turn.page.as_ref().and_then(address) != address(&memory.metadata) {
            memory.focus = memory.on_page.or(memory.focus);
        }
        memory.note_metadata(asked, catalog);
        memory
    }

    /// The list that the shopper saw last.
    pub fn shown(&self) -> &Shown<'a> {
        if self.comparison.is_empty() { &self.carousel } else { &self.comparison }
    }

    pub fn shown_hits(&self) -> Vec<Hit<'a>> {
        self.shown().iter().flatten().copied().collect()
    }

    /// What "it" is.
    pub fn subject(&self) -> Option<Hit<'a>> {
        self.focus.or(self.on_page)
    }

    /// The products at hand, in groups, the likeliest to be meant first.
    pub fn at_hand(&self, catalog: &'a Catalog) -> [Vec<Hit<'a>>; 4] {
        let in_cart = self.cart.iter().filter_map(|line| in_catalog(&line.variant_id, catalog));
        let carousel = self.carousel.iter().flatten().copied();
        [Vec::from_iter(self.subject()), self.shown_hits(), carousel.collect(), in_cart.collect()]
    }

    pub fn chosen_of(&self, product: &Product) -> Option<Hit<'a>> {
        self.chosen.iter().rfind(|hit| hit.product.id == product.id).copied()
    }

    fn note_metadata(&mut self, message: &Message, catalog: &'a Catalog) {
        let metadata: Metadata = message.metadata.as_ref().and_then(|json| json.read().ok()).unwrap_or_default();
        let picked = metadata.chosen_variants.iter().filter(|id| !self.metadata.chosen_variants.contains(id));
        for hit in picked.filter_map(|id| in_catalog(id, catalog)) {
            self.chosen.push(hit);
            self.focus = Some(hit);
        }
        if metadata.locale != self.metadata.locale {
            self.language = None;
        }
        self.metadata = metadata;
    }

    fn note_reply(&mut self, message: &Message, catalog: &'a Catalog) {
        let ReplyMetadata { language, built_in: mut note } = ReplyMetadata::of(message);
        for call in message.calls().filter(|call| call.state == ToolState::OutputAvailable) {
            self.note_call(call, catalog);
        }
        if !note.listed.is_empty() {
            self.note_list(note.listed.iter().map(|id| in_catalog(id, catalog)).collect());
        }
        // A message that is typed at a confirmation turns it down, though the message may say yes.
        let unanswered = match message.parts.iter().rfind(|part| matches!(part, Part::Text(_) | Part::Tool(_))) {
            Some(Part::Tool(call)) if tools::is_cart(&call.name) && call.error.is_some() => Some(call),
            _ => None,
        };
        if let Some((call, lines)) = unanswered.and_then(|it| Some((it, requested_lines(&it.name, it.input.as_ref())?)))
            && !lines.is_empty()
        {
            note.awaits = Some(Awaited::Consent { tool: call.name.clone(), lines });
        }
        self.focus = note.focus.as_ref().and_then(|id| in_catalog(id, catalog)).or(self.focus);
        self.language = Language::named(&language).or(self.language);
        self.request = note.request.clone().unwrap_or(std::mem::take(&mut self.request));
        self.note = note;
    }

    fn note_list(&mut self, list: Shown<'a>) {
        self.focus = if let [only] = list[..] { only } else { None };
        (self.carousel, self.comparison) = (list, Vec::new());
    }

    fn note_call(&mut self, call: &ToolCall, catalog: &'a Catalog) -> Option<()> {
        let input = call.input.as_ref()?.as_str();
        let find = |named: &Named| Some(Hit::new(catalog.by_id(&named.product_id)?, named.variant_id.as_deref()));
        let list = || Some(serde_json::from_str::<Comparison<Named>>(input).ok()?.items.iter().map(find).collect());
        match ProductCard::named(&call.name) {
            Some(ProductCard::Carousel) => self.note_list(list()?),
            Some(ProductCard::Comparison) => (self.comparison, self.focus) = (list()?, None),
            Some(ProductCard::Detail) => self.focus = find(&serde_json::from_str(input).ok()?),
            None if call.name == tools::SEARCH_PRODUCTS => {
                let search = search::Input::of(call, catalog.currency())?;
                if self.search.as_ref().is_none_or(|earlier| earlier.search.query != search.search.query) {
                    self.said.drain(..self.said.len().saturating_sub(1));
                }
                self.search = Some(search);
            }
            None if tools::is_cart(&call.name) => self.note_cart(call, catalog)?,
            None => {}
        }
        Some(())
    }

    fn note_cart(&mut self, call: &ToolCall, catalog: &'a Catalog) -> Option<()> {
        let cart: Cart = call.output.as_ref()?.read().ok()?;
        let mut lines = requested_lines(&call.name, call.input.as_ref())?;
        lines.retain(|line| !cart.refused(&line.variant_id));
        if !lines.is_empty() {
            let before = |id: &str| match call.name.as_str() {
                tools::CHANGE_CART => self.cart.iter().find(|line| line.is_of(id)).map_or(0, |line| line.quantity),
                _ => 0,
            };
            let added = |line: &VariantQuantity| i64::from(line.quantity) - i64::from(before(&line.variant_id));
            self.last_change = lines.iter().map(|line| (line.variant_id.clone(), added(line))).collect();
            self.chosen.extend(lines.iter().filter_map(|line| in_catalog(&line.variant_id, catalog)));
            self.focus = self.chosen.last().copied();
        }
        self.cart = cart.lines;
        Some(())
    }
}

/// By a variant's id, in any of the forms that a cart gives it.
pub fn in_catalog<'a>(variant_id: &str, catalog: &'a Catalog) -> Option<Hit<'a>> {
    let bare = split_id(variant_id).0;
    let forms = [variant_id, bare, &format!("gid://shopify/ProductVariant/{bare}")];
    let (product, variant) = forms.into_iter().find_map(|id| catalog.by_variant_id(id))?;
    Some(Hit { product, variant })
}
