//! Reads a turn's chunks from the start and as they come: from memory if it runs here, and else from the store.

use aisle_store::{Batch, TurnState};
use anyhow::{Context, Result};
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout_at},
};

use super::{Chat, running_turn::Feed};

pub enum Progress {
    Batches(Vec<Batch>),
    /// Nothing arrived within the heartbeat interval.
    Silence,
}

pub struct TurnReader {
    chat: Chat,
    turn_id: String,
    feed: Option<watch::Receiver<Feed>>,
    /// How much has been read: bytes when reading from memory, batches when reading from the database.
    seen: usize,
    has_ended: bool,
}

impl TurnReader {
    pub(super) fn new(chat: Chat, turn_id: String) -> Self {
        Self { feed: chat.live(&turn_id).map(|live| live.follow()), chat, turn_id, seen: 0, has_ended: false }
    }

    /// `None` after the last batch.
    pub async fn next(&mut self) -> Result<Option<Progress>> {
        if self.has_ended {
            return Ok(None);
        }
        let heartbeat_due = Instant::now() + self.chat.timing.heartbeat;
        let batches = match &mut self.feed {
            Some(feed) => from_memory(feed, &mut self.seen, heartbeat_due).await?,
            None => Box::pin(self.poll_store(heartbeat_due)).await?,
        };
        self.has_ended = batches.last().is_some_and(|last| last.is_last);
        Ok(Some(if batches.is_empty() { Progress::Silence } else { Progress::Batches(batches) }))
    }

    async fn poll_store(&mut self, deadline: Instant) -> Result<Vec<Batch>> {
        let store = &self.chat.store;
        loop {
            let batches = store.batches(&self.turn_id, self.seen).await?;
            if !batches.is_empty() || Instant::now() >= deadline {
                self.seen += batches.len();
                return Ok(batches);
            }
            let turn = store.turn(&self.turn_id).await?.context("the conversation was deleted")?;
            if turn.is_abandoned {
                store.end_turn(&turn.id, TurnState::Failed, "").await?;
            } else if turn.state == TurnState::Running {
                sleep(self.chat.timing.poll).await;
            }
        }
    }
}

async fn from_memory(feed: &mut watch::Receiver<Feed>, seen: &mut usize, deadline: Instant) -> Result<Vec<Batch>> {
    let from = *seen;
    let Ok(feed) = timeout_at(deadline, feed.wait_for(|feed| feed.lines.len() > from)).await else {
        return Ok(Vec::new());
    };
    let feed = feed?;
    *seen = feed.lines.len();
    Ok(vec![Batch { chunks: feed.lines[from..].to_owned(), is_last: feed.has_ended }])
}
