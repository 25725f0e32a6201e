//! Conversations as the team reads them: the list, its search, and transcripts.

mod search;
mod summary;
mod transcript;

use std::{sync::Arc, time::Duration};

use aisle_api::conversations::{ConversationPage, ConversationQuery, DEFAULT_PAGE_LENGTH, Retention};
use aisle_common::clock::{DAY, millis, now};
use aisle_store::{NewSummary, Places, Store, first_place_at};
use anyhow::Result;
use search::Index;
use tokio::{sync::Mutex, time::sleep};
pub use transcript::{messages, transcript};

/// Kept small, so that a shopper's message does not wait long for the database.
const WRITE_BATCH: i64 = 40;
const PAUSE_BETWEEN_WRITES: Duration = Duration::from_millis(2);
const PLACES_AT_ONCE: usize = 400;
/// The widget forgets a conversation after 7 days, so nothing can resume or repeat an older reply.
const REPLAY_DAYS: u32 = 8;

/// One site's list of conversations.
#[derive(Clone)]
pub struct Conversations {
    store: Store,
    index: Arc<Mutex<Index>>,
}

impl Conversations {
    pub fn new(store: Store) -> Self {
        Self { store, index: Arc::new(Mutex::new(Index::new())) }
    }

    /// `query` has passed its `Check`.
    pub async fn list(&self, query: &ConversationQuery) -> Result<ConversationPage> {
        self.summarize_some().await?;
        let before = query.cursor.parse().unwrap_or(i64::MAX).min(query.began_before.map_or(i64::MAX, first_place_at));
        let from = query.began_from.map_or(0, first_place_at);
        let length = query.limit.unwrap_or(DEFAULT_PAGE_LENGTH) as usize;
        let mut rows = Vec::new();
        if let Some(mut places) = self.candidates(query).await? {
            places.retain(|place| (from..before).contains(place));
            for some in places.rchunks(PLACES_AT_ONCE) {
                rows.extend(self.store.listed(Places::Among(some), query.asked_for_cart, length + 1).await?);
                if rows.len() > length {
                    break;
                }
            }
        } else {
            rows = self.store.listed(Places::Before(before), query.asked_for_cart, length + 1).await?;
        }
        rows.retain(|(place, _)| *place >= from);
        let next = (rows.len() > length).then(|| rows[length - 1].0.to_string());
        Ok(ConversationPage { conversations: rows.into_iter().take(length).map(|(_, row)| row).collect(), next })
    }

    /// The list positions of the conversations that can match, oldest first. `None` if the query excludes none.
    async fn candidates(&self, query: &ConversationQuery) -> Result<Option<Vec<i64>>> {
        let mut found = None;
        if !query.search.is_empty() {
            let mut index = self.index.lock().await;
            index.catch_up(&self.store).await?;
            found = Some(index.find(&query.search));
        }
        if !query.needs_person {
            return Ok(found);
        }
        let mut marked = self.store.places_needing_a_person().await?;
        marked.retain(|place| found.as_ref().is_none_or(|found| found.binary_search(place).is_ok()));
        marked.sort_unstable();
        Ok(Some(marked))
    }

    /// Brings the list and its search up to date.
    pub async fn catch_up(&self) -> Result<()> {
        let is_old = self.index.lock().await.is_old();
        if is_old {
            let mut fresh = Index::new();
            fresh.catch_up(&self.store).await?;
            *self.index.lock().await = fresh;
        }
        loop {
            let has_more = self.summarize_some().await?;
            self.index.lock().await.catch_up(&self.store).await?;
            if !has_more {
                return Ok(());
            }
            sleep(PAUSE_BETWEEN_WRITES).await;
        }
    }

    /// Summarises one batch of changed conversations. Returns true if there may be more.
    pub async fn summarize_some(&self) -> Result<bool> {
        let mut summaries = Vec::new();
        for of in self.store.changed_conversations(WRITE_BATCH).await? {
            let messages = messages(&self.store, &of.id).await?;
            aisle_misses::record(&self.store, &of.id, &messages).await?;
            summaries.push(NewSummary { of, summary: summary::of(&messages), words: summary::words(&messages) });
        }
        if !summaries.is_empty() {
            self.store.save_summaries(&summaries).await?;
        }
        Ok(summaries.len() as i64 == WRITE_BATCH)
    }

    /// Deletes conversations past the retention period, and stored chunks too old to be replayed.
    pub async fn delete_old(&self) -> Result<()> {
        let ago = |days| now() - millis(DAY * days);
        loop {
            // Read each time, so that correcting a mistaken setting stops the deleting.
            let Retention { days } = self.store.setting().await?;
            let has_more = (days > 0 && self.store.delete_idle_conversations(ago(days), WRITE_BATCH).await?)
                || self.store.delete_idle_turns(ago(REPLAY_DAYS), WRITE_BATCH).await?;
            if !has_more {
                return Ok(());
            }
            sleep(PAUSE_BETWEEN_WRITES).await;
        }
    }
}
