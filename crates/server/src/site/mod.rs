//! One site as this process serves it: its rows, its running turns, and the indexes built from its rows.

mod catalog_loader;
mod meaning;
mod pages_loader;

use std::sync::Arc;

use aisle_api::{agents::Capability, sites::FIRST_SITE};
use aisle_assistant::DefaultAssistant;
use aisle_catalog::{Catalog, Contents};
use aisle_inbox::Inbox;
use aisle_insights::Insights;
use aisle_misses::Answers;
use aisle_pages::PageLibrary;
use aisle_store::Store;
use anyhow::Result;
use catalog_loader::CatalogLoader;
use pages_loader::PagesLoader;

use crate::{chat::Chat, conversations::Conversations, demo::catalog::is_built_in, options::Options};

#[derive(Clone)]
pub struct Site {
    store: Store,
    chat: Chat,
    inbox: Inbox,
    conversations: Conversations,
    catalog_loader: Arc<CatalogLoader>,
    pages: Arc<PagesLoader>,
    answers: Arc<Answers>,
    /// Held while vectors are being made.
    indexing: Arc<tokio::sync::Mutex<()>>,
}

impl Site {
    /// `preview` is served in place of the stored catalog.
    pub(crate) async fn open(store: Store, preview: Option<Contents>, options: &Options) -> Result<Self> {
        let has_demo = options.public_url.is_none() && store.site_id() == FIRST_SITE;
        let catalog_loader = Arc::new(CatalogLoader::open(store.clone(), preview, has_demo).await?);
        let is_demo = has_demo && is_built_in(&catalog_loader.catalog());
        store.ensure_agent(if is_demo { &[Capability::SuggestedReplies] } else { &[] }).await?;
        let inbox = Inbox::new(store.clone(), options.inbox_timing);
        Ok(Self {
            conversations: Conversations::new(store.clone()),
            chat: Chat::new(
                store.clone(),
                options.assistant.clone().unwrap_or_else(|| Arc::new(DefaultAssistant)),
                inbox.clone(),
                options.timing,
            ),
            pages: PagesLoader::open(store.clone(), has_demo).await,
            answers: Answers::open(store.clone()).await?.into(),
            inbox,
            indexing: Arc::default(),
            store,
            catalog_loader,
        })
    }

    pub fn id(&self) -> &str {
        self.store.site_id()
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn chat(&self) -> &Chat {
        &self.chat
    }

    pub fn insights(&self) -> Insights<'_> {
        Insights::new(&self.store)
    }

    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    pub fn conversations(&self) -> &Conversations {
        &self.conversations
    }

    /// The catalog being served, which may be empty. Keep it for a whole request: an import can replace it at any time.
    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog_loader.catalog()
    }

    /// The shop's pages. Keep it for a whole request, like the catalog.
    pub fn pages(&self) -> Arc<PageLibrary> {
        self.pages.library(&self.catalog())
    }

    pub fn answers(&self) -> &Answers {
        &self.answers
    }

    /// Reloads the catalog and the pages if any process has stored newer ones.
    pub async fn refresh(&self) -> Result<()> {
        self.catalog_loader.refresh().await?;
        self.pages.refresh().await
    }

    pub fn catalog_loader(&self) -> &CatalogLoader {
        &self.catalog_loader
    }
}
