//! Each conversation's tokens wait in memory until the next count, so that a reply makes no further write for them.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use sqlx::query;

use crate::Store;

type ByConversation = BTreeMap<String, i64>;

/// By site.
#[derive(Clone, Default)]
pub(crate) struct UnsavedTokens(Arc<Mutex<HashMap<String, ByConversation>>>);

impl UnsavedTokens {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, ByConversation>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store {
    pub fn note_tokens(&self, conversation_id: &str, tokens: i64) {
        let mut sites = self.unsaved_tokens.lock();
        *sites.entry(self.site.clone()).or_default().entry(conversation_id.to_owned()).or_default() += tokens;
    }

    /// Adds what was noted to the site's conversations, which are then counted again.
    pub async fn save_tokens(&self) -> Result<()> {
        let Some(noted) = self.unsaved_tokens.lock().remove(&self.site) else { return Ok(()) };
        let store = self.clone();
        // A separate task, so that a request which is dropped loses nothing.
        let saving = tokio::spawn(async move {
            let outcome = store.add_tokens(&noted).await;
            if outcome.is_err() {
                noted.iter().for_each(|(id, tokens)| store.note_tokens(id, *tokens));
            }
            outcome
        });
        saving.await?
    }

    pub(crate) async fn save_tokens_of_all_sites(&self) -> Result<()> {
        let sites = Vec::from_iter(self.unsaved_tokens.lock().keys().cloned());
        for site in sites {
            self.for_site(&site).save_tokens().await?;
        }
        Ok(())
    }

    async fn add_tokens(&self, noted: &ByConversation) -> Result<()> {
        let mut counting = self.begin_counting().await?;
        for (id, tokens) in noted {
            let add = query(
                "UPDATE conversations SET tokens = tokens + $3, counted_revision = 0 WHERE site_id = $1 AND id = $2",
            );
            add.bind(&self.site).bind(id).bind(*tokens).execute(&mut *counting.transaction).await?;
        }
        counting.commit().await
    }
}
