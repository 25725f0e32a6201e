//! A person takes over a chat.
//!
//! Each change is one transaction on the conversation's `TakeOver`, which also stores the alerts that it calls for.
//! Feeds read only what is committed, so any replica can serve any shopper or member.

mod alerts;
mod cards;
mod changes;
mod courier;
mod feed;
mod history;
mod hours;
mod letters;
mod mail;
mod presence;
mod shopper;
mod team;

use std::{sync::Arc, time::Duration};

use aisle_api::{Problem, inbox::TakeOver};
use aisle_store::{LockedTakeOver, Store};
pub use cards::search_products;
use changes::Changes;
pub use courier::Courier;
pub use feed::Feed;
pub use history::transcript;
use presence::Presence;
pub use shopper::{Signal, Speaker, TurnStart};

/// How long one sign of typing shows. Senders repeat it every 3 seconds.
const TYPING: Duration = Duration::from_secs(6);

#[derive(Clone, Copy)]
pub struct Timing {
    /// How often a replica asks what the others have changed, while anyone is listening.
    pub poll: Duration,
    pub heartbeat: Duration,
    /// How long a shopper goes without an answer before being offered email.
    pub unanswered: Duration,
    /// How long a person may be idle before the shopper's next message puts the conversation back in the queue.
    pub abandoned: Duration,
    /// How long a reply stays unseen before it is emailed.
    pub unseen: Duration,
    /// The wait after a delivery's first failure. It doubles each time.
    pub retry: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            poll: Duration::from_millis(100),
            heartbeat: Duration::from_secs(15),
            unanswered: Duration::from_secs(2 * 60),
            abandoned: Duration::from_secs(10 * 60),
            unseen: Duration::from_secs(60),
            retry: Duration::from_secs(5),
        }
    }
}

#[derive(Debug)]
pub enum Refusal {
    NoConversation,
    Invalid(Box<Problem>),
    /// Holds the name of the person who has the conversation.
    Taken(String),
    TooManyFeeds,
    Failed(anyhow::Error),
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Invalid(Box::new(problem))
    }
}

/// One site's take-overs, as this process serves them.
#[derive(Clone)]
pub struct Inbox {
    store: Store,
    timing: Timing,
    changes: Changes,
    presence: Arc<Presence>,
    /// Held while this process sends the site's deliveries.
    delivering: Arc<tokio::sync::Mutex<()>>,
}

impl Inbox {
    pub fn new(store: Store, timing: Timing) -> Self {
        let changes = Changes::new(store.clone(), timing.poll);
        Self { store, timing, changes, presence: Arc::default(), delivering: Arc::default() }
    }

    /// Ends every feed and every wait, so that a server which is stopping sends its listeners to another.
    pub fn close(&self) {
        self.changes.close();
    }

    /// Tells those who are listening that a conversation is gone.
    pub async fn note_deletion(&self, conversation_id: &str) -> anyhow::Result<()> {
        self.store.note_inbox_change().await?;
        self.changes.wake(conversation_id);
        Ok(())
    }

    async fn lock(&self, conversation_id: &str) -> Result<LockedTakeOver, Refusal> {
        self.store.lock_take_over(conversation_id).await?.ok_or(Refusal::NoConversation)
    }

    async fn commit(&self, locked: LockedTakeOver) -> anyhow::Result<TakeOver> {
        let take_over = locked.commit().await?;
        self.changes.wake(&take_over.conversation_id);
        Ok(take_over)
    }
}
