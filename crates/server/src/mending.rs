//! Hands a site's chat, catalog and search model to the work on its misses and checks.

use aisle_api::{
    agents::Version,
    checks::{CheckRun, ReplyCheck, Visit},
    misses::{MissPage, MissQuery},
    search::MeaningState,
};
use aisle_common::token;
use aisle_misses::checks::{self, Extent, Trial};
use aisle_protocol::{
    Json, Message, Metadata, Page,
    questions::{Outcome, Status},
    tools,
};
use aisle_tools::TurnSetup;
use anyhow::{Result, anyhow};
use serde_json::json;

use crate::{
    app::App,
    chat::{Accepted, Request},
    conversations,
    site::Site,
};

/// Includes the replies that have only just ended.
pub async fn list_misses(app: &App, site: &Site, query: &MissQuery) -> Result<MissPage> {
    site.conversations().summarize_some().await?;
    group_some(app, site).await?;
    aisle_misses::rank(site.store(), &site.catalog(), query).await
}

pub async fn group_misses(app: &App, site: &Site) -> Result<()> {
    while group_some(app, site).await? {}
    Ok(())
}

async fn group_some(app: &App, site: &Site) -> Result<bool> {
    aisle_misses::group_some(site.store(), site.catalog(), app.options().search_model.get().ok()).await
}

pub async fn refresh_answers(app: &App, site: &Site) -> Result<()> {
    site.answers().refresh(app.options().search_model.get().ok()).await
}

/// Checks the live version after an import, a crawl or a change of its own.
pub async fn check_if_due(app: &App, site: &Site) -> Result<()> {
    if site.store().records::<ReplyCheck>().await?.is_empty() {
        return Ok(());
    }
    let Some(agent) = site.store().answering_agent().await? else { return Ok(()) };
    site.refresh().await?;
    // Until then, search finds less than it soon will.
    let is_ready =
        !matches!(site.meaning_state(&app.options().search_model), MeaningState::Loading | MeaningState::Indexing);
    if is_ready && checks::is_due(site.store(), &agent.live).await? {
        // There is no request to take an origin from, and the demo shop's addresses need one.
        let origin = app.options().public_url.as_ref().map(|url| url.origin().ascii_serialization());
        let origin = origin.unwrap_or_else(|| "http://localhost".to_owned());
        VersionTrial { app: app.clone(), site: site.clone(), version: agent.live, origin }
            .start_checks(Extent::Outdated)
            .await?;
    }
    Ok(())
}

/// Makes visits as playground conversations, and deletes them afterwards.
#[derive(Clone)]
pub struct VersionTrial {
    pub app: App,
    pub site: Site,
    pub version: Version,
    pub origin: String,
}

impl VersionTrial {
    pub async fn start_checks(self, extent: Extent) -> Result<CheckRun> {
        let models = self.app.site_model(&self.site).models().await?;
        let uses_model = matches!(models.choose(&self.version.spec.model), Ok(Some(_)));
        checks::start(self.site.store(), &self.version, extent, uses_model, self.clone()).await
    }

    async fn talk(&self, id: &str, visit: &Visit) -> Result<Vec<Message>> {
        let (metadata, mut messages) = (Json::of(&self.metadata(visit)), Vec::new());
        for text in &visit.messages {
            messages = self
                .send(id, Message { metadata: Some(metadata.clone()), ..Message::user(&token::id(), text) })
                .await?;
        }
        // A form that narrows the choice is skipped, to see the products behind it.
        let mut reply = messages.last().cloned().unwrap_or_else(|| Message::assistant(""));
        let Some(form) = reply.calls_mut().find(|call| call.name == tools::CLARIFYING_QUESTIONS && call.is_open())
        else {
            return Ok(messages);
        };
        form.settle(Ok(Json::of(&Outcome::from(Status::Skipped))));
        self.send(id, reply).await
    }

    fn metadata(&self, visit: &Visit) -> Metadata {
        let catalog = self.site.catalog();
        let product = catalog.by_id(&visit.product_id);
        Metadata {
            locale: if visit.language.is_empty() { "en" } else { &visit.language }.to_owned(),
            cart: Some("custom".to_owned()),
            chosen_variants: Vec::from_iter(product.map(|product| product.default_variant().id.clone())),
            page: match product.filter(|_| visit.page_url.is_empty()) {
                Some(product) => Some(Page {
                    url: product.for_card(&self.origin).url.unwrap_or_default(),
                    title: product.title.clone(),
                }),
                None => {
                    Some(Page { url: visit.page_url.clone(), title: String::new() }).filter(|it| !it.url.is_empty())
                }
            },
            ..Metadata::default()
        }
    }

    /// Returns the conversation once the reply has ended.
    async fn send(&self, id: &str, message: Message) -> Result<Vec<Message>> {
        let refused = |refusal| anyhow!("the chat refused a message: {refusal:?}");
        let body = json!({ "id": id, "trigger": "submit-message", "messages": [message] }).to_string();
        let (version, origin) = (self.version.clone(), self.origin.clone());
        let setup = TurnSetup { version, origin, is_playground: true, customer: None, visitor: None };
        let request = Request::parse(body.as_bytes()).map_err(refused)?;
        let accepted = self.site.chat().accept(request, setup, self.app.tool_resources(&self.site), None).await;
        if let Accepted::Turn(mut reader) = accepted.map_err(refused)? {
            while reader.next().await?.is_some() {}
        }
        conversations::messages(self.site.store(), id).await
    }
}

impl Trial for VersionTrial {
    async fn visit(&self, visit: &Visit) -> Result<Vec<Message>> {
        let id = token::id();
        let messages = self.talk(&id, visit).await;
        self.site.chat().delete(&id).await?;
        messages
    }
}
