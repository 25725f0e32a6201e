//! A turn that runs in this process. Responses read its chunks from memory, before they are stored.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use aisle_store::TurnState;
use tokio::sync::{mpsc, watch};

pub struct Feed {
    /// A chunk on each line, from the turn's start.
    pub lines: String,
    pub has_ended: bool,
}

pub struct RunningTurn {
    feed: watch::Sender<Feed>,
    /// How many bytes of the feed have been handed to the store.
    taken: AtomicUsize,
    ending: mpsc::Sender<TurnState>,
}

impl RunningTurn {
    /// The receiver gets the state in which the runner is asked to end the turn.
    pub fn new(stored_lines: String) -> (Self, mpsc::Receiver<TurnState>) {
        let (taken, (ending, asked_to_end)) = (stored_lines.len().into(), mpsc::channel(1));
        (Self { feed: watch::Sender::new(Feed { lines: stored_lines, has_ended: false }), taken, ending }, asked_to_end)
    }

    pub fn follow(&self) -> watch::Receiver<Feed> {
        self.feed.subscribe()
    }

    pub fn publish(&self, lines: &str, are_last: bool) {
        self.feed.send_modify(|feed| {
            feed.lines += lines;
            feed.has_ended = are_last;
        });
    }

    pub fn published(&self) -> String {
        self.feed.borrow().lines.clone()
    }

    /// The lines since the last call.
    pub fn take_unsaved(&self) -> String {
        let feed = self.feed.borrow();
        feed.lines[self.taken.swap(feed.lines.len(), Relaxed)..].to_owned()
    }

    /// Asks the turn to end in this state. Only the first request has any effect.
    pub fn ask_to_end(&self, state: TurnState) {
        self.ending.try_send(state).ok();
    }

    pub async fn end(&self, state: TurnState) {
        self.ask_to_end(state);
        self.follow().wait_for(|feed| feed.has_ended).await.ok();
    }
}
