//! What a tool knows of the turn that calls it.

use std::{
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError},
};

use aisle_api::{
    agents::{Capability, ChatTool, Version},
    conversations::HandOver,
};
use aisle_catalog::{Catalog, Product};
use aisle_common::clock::now;
use aisle_language::model::Model;
use aisle_pages::PageLibrary;
use aisle_protocol::{Json, Message, Metadata, Role};

use crate::{
    answers::AnswerIndex,
    halt::HaltState,
    queued::QueuedOutput,
    reply_check::{self, ReplyCheck},
};

/// Who is asking, and which version of an agent answers.
#[derive(Clone)]
pub struct TurnSetup {
    pub version: Version,
    /// This server's scheme and host, for addresses that must work on a page of another origin.
    pub origin: String,
    /// A member is trying the version out.
    pub is_playground: bool,
    pub customer: Option<Customer>,
    /// Whose share of the token budget the turn spends. `None` for a member, or if the limits are lifted.
    pub visitor: Option<IpAddr>,
}

/// A signed-in customer, verified by a token that the shop signed.
#[derive(Clone, Debug, PartialEq)]
pub struct Customer {
    /// Never empty, and free of control characters.
    pub id: String,
    pub claims: serde_json::Map<String, serde_json::Value>,
}

pub struct TurnContext {
    pub setup: TurnSetup,
    /// Empty outside a conversation, as in a tool's test panel.
    pub conversation_id: String,
    /// The conversation at the start of the turn. It ends with the assistant message being written.
    pub history: Vec<Message>,
    /// Absent when the client is not the widget and says nothing of its page.
    pub page: Option<Metadata>,
    pub halt: HaltState,
    pub queued: QueuedOutput,
    pub reply_check: ReplyCheck,
    /// The merchant's own.
    pub answers: Arc<AnswerIndex>,
    catalog: Arc<Catalog>,
    /// This turn's tool outputs, each with its tool's name.
    outputs: Mutex<Vec<(String, Json)>>,
    pages: Arc<PageLibrary>,
    embedding_model: Option<Arc<Model>>,
}

impl TurnContext {
    pub(crate) fn new(
        setup: TurnSetup,
        conversation_id: String,
        history: Vec<Message>,
        catalog: Arc<Catalog>,
        pages: Arc<PageLibrary>,
        embedding_model: Option<Arc<Model>>,
    ) -> Self {
        let asked = history.iter().rfind(|message| message.role == Role::User);
        let page = asked.and_then(|message| message.metadata.as_ref()?.read().ok());
        let catalog = if setup.version.spec.uses_catalog { catalog } else { Catalog::empty() };
        let (halt, queued, reply_check, outputs) = Default::default();
        Self {
            setup,
            conversation_id,
            history,
            page,
            halt,
            queued,
            reply_check,
            answers: Arc::default(),
            catalog,
            outputs,
            pages,
            embedding_model,
        }
    }

    /// `None` while it is being fetched, and where the operator has turned it off.
    pub fn embedding_model(&self) -> Option<&Arc<Model>> {
        self.embedding_model.as_ref()
    }

    /// The catalog, which stays the same for the whole turn. Empty for a version that uses no catalog.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// The shop's stored pages, which may be none.
    pub fn pages(&self) -> &PageLibrary {
        &self.pages
    }

    pub fn has_catalog(&self) -> bool {
        !self.catalog.products().is_empty()
    }

    /// Whether the version leaves a tool on. `Toolbox::has` says whether it is offered in this turn.
    pub fn uses(&self, tool: ChatTool) -> bool {
        self.setup.version.spec.tools.contains(&tool)
    }

    pub fn can(&self, capability: Capability) -> bool {
        self.setup.version.spec.capabilities.contains(&capability)
    }

    /// Whether products can go to the cart: the page must have one that takes this catalog's ids.
    pub fn has_cart(&self) -> bool {
        let fits = |page: &Metadata| page.cart.as_deref().is_some_and(|cart| self.catalog().ids().fit(cart));
        self.uses(ChatTool::UpdateCart) && self.has_catalog() && self.page.as_ref().is_none_or(fits)
    }

    pub fn can_change_cart(&self) -> bool {
        self.has_cart() && self.page.as_ref().is_some_and(|page| page.can_change_cart == Some(true))
    }

    /// The page's currency, if it is not the catalog's.
    pub fn other_currency(&self) -> Option<&str> {
        let currency = self.page.as_ref()?.currency.as_deref().filter(|_| self.has_catalog())?;
        (currency.len() == 3 && !currency.eq_ignore_ascii_case(self.catalog().currency())).then_some(currency)
    }

    /// The product whose page the shopper is on, if the widget sends the page.
    pub fn product_on_page(&self) -> Option<&Product> {
        self.catalog().at_address(&self.page.as_ref()?.page.as_ref()?.url)
    }

    /// What tools have returned in the conversation so far, oldest first, each with its tool's name.
    pub fn outputs(&self) -> Vec<(String, Json)> {
        let calls = self.history.iter().flat_map(Message::calls);
        let earlier = calls.filter_map(|call| Some((call.name.clone(), call.output.clone()?)));
        earlier.chain(self.outputs.lock().unwrap_or_else(PoisonError::into_inner).clone()).collect()
    }

    pub(crate) fn note_output(&self, tool: &str, output: &Json) {
        self.outputs.lock().unwrap_or_else(PoisonError::into_inner).push((tool.to_owned(), output.clone()));
    }

    /// Marks the conversation for the shop's team. It joins their queue when the turn ends, and the reply can go on.
    pub async fn ask_for_person(&self, store: &aisle_store::Store, reason: &str) -> anyhow::Result<()> {
        self.halt.note_person_wanted(reason);
        store.mark_for_person(&self.conversation_id, reason).await
    }

    /// A record of this reply asking for a person.
    pub(crate) fn hand_over(&self, reason: String, withheld: String) -> HandOver {
        let message_id = self.history.last().map(|message| message.id.clone()).unwrap_or_default();
        HandOver { message_id, reason, withheld, created_at: now() }
    }

    /// Passes any text while the check on replies is off.
    pub fn check_reply(&self, text: &str) -> Result<(), String> {
        self.reply_check.check(text, &self.history, &self.outputs.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Checks the words that a call would put on a card or in a form.
    pub fn check_call(&self, tool: &str, input: &Json) -> Result<(), String> {
        if !self.reply_check.is_on() {
            return Ok(());
        }
        reply_check::shown_texts(tool, input).iter().try_for_each(|text| self.check_reply(text))
    }

    pub fn absolute(&self, address: &str) -> String {
        let is_ours = address.starts_with('/') && !address.starts_with("//");
        if is_ours { format!("{}{address}", self.setup.origin) } else { address.to_owned() }
    }
}
