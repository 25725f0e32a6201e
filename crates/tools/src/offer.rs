//! Puts a turn's toolbox together, and hands each tool what it needs.

use std::sync::Arc;

use aisle_catalog::Catalog;
use aisle_language::model::Model;
use aisle_models::Models;
use aisle_outbound::Outbound;
use aisle_pages::PageLibrary;
use aisle_protocol::Message;
use aisle_store::Store;
use anyhow::Result;
use serde_json::{Map, Value};

use crate::{
    answers::AnswerIndex,
    built_in::{self, web::WebTools},
    context::{TurnContext, TurnSetup},
    custom::{self, ActiveTool, CustomToolServices, secrets::SecretKey},
    orders::{DemoOrders, OrderTool},
    site_model::SiteModel,
    toolbox::Toolbox,
    web::Web,
};

/// All that a site's tools need between them. No tool gets the whole of it.
pub struct ToolResources {
    pub store: Store,
    pub catalog: Arc<Catalog>,
    pub pages: Arc<PageLibrary>,
    pub answers: Arc<AnswerIndex>,
    pub outbound: Outbound,
    pub web: Web,
    pub secret_key: SecretKey,
    /// The operator's.
    pub models: Models,
    /// `None` while search goes by words alone.
    pub embedding_model: Option<Arc<Model>>,
    pub demo_orders: DemoOrders,
}

impl ToolResources {
    pub fn for_custom_tools(self) -> CustomToolServices {
        let Self { store, catalog, outbound, web, secret_key, models, .. } = self;
        CustomToolServices { store, catalog, outbound, secret_key, models, tavily: web.tavily }
    }

    /// Adds the site's own model, and counts what is spent against the visitor's share.
    async fn for_turn(self, setup: &TurnSetup, conversation_id: &str) -> Result<Self> {
        let Self { store, secret_key, outbound, models, .. } = &self;
        let models = SiteModel { store, secret_key, outbound, models }.models().await?.for_visitor(setup.visitor);
        Ok(Self { models: models.for_conversation(conversation_id), ..self })
    }

    fn turn(&self, setup: TurnSetup, conversation_id: String, history: Vec<Message>) -> TurnContext {
        TurnContext::new(
            setup,
            conversation_id,
            history,
            self.catalog.clone(),
            self.pages.clone(),
            self.embedding_model.clone(),
        )
    }
}

/// The tools that the version leaves on and that can work in this turn.
pub async fn offer(
    resources: ToolResources,
    setup: TurnSetup,
    conversation_id: String,
    history: Vec<Message>,
) -> Result<Toolbox> {
    let resources = resources.for_turn(&setup, &conversation_id).await?;
    let mut turn = resources.turn(setup, conversation_id, history);
    turn.answers = resources.answers.clone();
    let ToolResources { store, outbound, web, .. } = &resources;
    let mut tools = built_in::search::tools(&turn);
    tools.extend(built_in::cards::tools(&turn));
    tools.extend(built_in::client::tools(&turn));
    tools.extend(built_in::web::tools(
        &turn,
        WebTools { store: store.clone(), outbound: outbound.clone(), web: web.clone() },
    ));
    let orders =
        OrderTool { store: store.clone(), outbound: outbound.clone(), secret_key: resources.secret_key.clone() };
    tools.extend(orders.offer(&turn, resources.demo_orders).await?);
    tools.extend(built_in::pages::tools(&turn));
    // A version with no tools may be for a model that takes none.
    if !tools.is_empty() {
        tools.push(built_in::person::tool(store.clone()));
    }
    let notes = built_in::pages::notes(&turn);
    Ok(custom::offer(resources.for_custom_tools(), turn, tools).await?.with_notes(notes))
}

/// For a call that no model makes: from the test panel, or a page's button.
pub async fn offer_one(
    resources: ToolResources,
    setup: TurnSetup,
    conversation_id: String,
    history: Vec<Message>,
    tool: ActiveTool,
    variables: Map<String, Value>,
) -> Result<Toolbox> {
    let resources = resources.for_turn(&setup, &conversation_id).await?;
    let turn = resources.turn(setup, conversation_id, history);
    custom::offer_one(resources.for_custom_tools(), turn, tool, variables).await
}
