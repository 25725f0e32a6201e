//! Wakes those who wait for a change. One query for each poll serves all of a site's listeners on this replica.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use aisle_store::Store;
use anyhow::Result;
use tokio::{sync::watch, time::sleep};

/// Stands for every conversation. None has an empty id.
pub const ANY: &str = "";
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Changes {
    store: Store,
    poll: Duration,
    listeners: Arc<Mutex<Listeners>>,
}

#[derive(Default)]
struct Listeners {
    by_conversation: HashMap<String, watch::Sender<()>>,
    is_polling: bool,
    is_closed: bool,
}

impl Changes {
    pub fn new(store: Store, poll: Duration) -> Self {
        Self { store, poll, listeners: Arc::default() }
    }

    /// Listen first and read afterwards, or a change in between is missed. The receiver fails once the server stops.
    pub fn listen(&self, conversation_id: &str) -> watch::Receiver<()> {
        let mut listeners = self.listeners();
        if listeners.is_closed {
            return watch::channel(()).1;
        }
        if !std::mem::replace(&mut listeners.is_polling, true) {
            tokio::spawn(self.clone().poll_while_heard());
        }
        listeners.by_conversation.entry(conversation_id.to_owned()).or_default().subscribe()
    }

    pub fn listener_count(&self, conversation_id: &str) -> usize {
        self.listeners().by_conversation.get(conversation_id).map_or(0, watch::Sender::receiver_count)
    }

    pub fn wake(&self, conversation_id: &str) {
        let listeners = self.listeners();
        for sender in [conversation_id, ANY].into_iter().filter_map(|id| listeners.by_conversation.get(id)) {
            sender.send_replace(());
        }
    }

    pub fn close(&self) {
        let mut listeners = self.listeners();
        listeners.is_closed = true;
        listeners.by_conversation.clear();
    }

    async fn poll_while_heard(self) {
        let mut seen = None;
        while self.is_heard() {
            match self.wake_changed(seen).await {
                Ok(change) => seen = Some(change),
                Err(error) => {
                    tracing::error!(site = self.store.site_id(), "cannot follow the inbox: {error:#}");
                    sleep(PAUSE_AFTER_FAILURE).await;
                }
            }
            sleep(self.poll).await;
        }
    }

    fn is_heard(&self) -> bool {
        let mut listeners = self.listeners();
        listeners.by_conversation.retain(|_, sender| sender.receiver_count() > 0);
        listeners.is_polling = !listeners.by_conversation.is_empty();
        listeners.is_polling
    }

    async fn wake_changed(&self, seen: Option<i64>) -> Result<i64> {
        let change = self.store.last_inbox_change().await?;
        match seen {
            // The first listeners may have read before this number was given.
            None => self.listeners().by_conversation.values().for_each(|sender| sender.send_replace(())),
            Some(seen) if seen < change => {
                self.store.changed_take_overs(seen).await?.iter().for_each(|id| self.wake(id));
                self.wake(ANY);
            }
            Some(_) => {}
        }
        Ok(change)
    }

    fn listeners(&self) -> MutexGuard<'_, Listeners> {
        self.listeners.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
