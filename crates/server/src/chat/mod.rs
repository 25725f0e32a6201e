//! Runs conversations: each request starts one turn, which runs independently of the connection.
//!
//! A turn publishes chunks in memory, and a background task stores them in batches. Every response streams a turn from
//! its start, so the first response, a repeat and a resume all work the same way, on any replica.

mod admission;
mod claim;
mod files;
mod limits;
mod reader;
mod request;
mod runner;
mod running_turn;
mod saver;
mod speaker;
mod text_beat;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError, atomic::AtomicBool},
    time::Duration,
};

use admission::Admission;
pub use admission::HISTORY_LENGTH;
use aisle_assistant::Assistant;
use aisle_inbox::Inbox;
use aisle_protocol::Chunk;
use aisle_store::{ConversationOwner, Store, TurnState};
use aisle_tools::{ToolResources, TurnSetup};
use anyhow::Result;
pub use claim::holder;
use futures_util::future::join_all;
pub use limits::{Limiter, VisitorQuota};
pub use reader::{Progress, TurnReader};
pub use request::Request;
use running_turn::RunningTurn;
use speaker::Question;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{Instant, sleep, timeout},
};

/// How many requests may start a turn at once. Others wait here, not in the database's queue, where they would delay
/// the replies already running.
const ADMISSIONS_AT_ONCE: usize = 8;

#[derive(Clone, Copy)]
pub struct Timing {
    /// How long a turn may go without a write before its server is assumed to have died.
    pub lease: Duration,
    /// How often to poll the database for changes by other replicas.
    pub poll: Duration,
    /// How long a stream may be idle before a heartbeat is sent.
    pub heartbeat: Duration,
    /// How long a request's body may take: enough for the widget's largest on a slow phone.
    pub body: Duration,
    /// How long a request may wait to be admitted.
    pub queue: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            lease: Duration::from_secs(10),
            poll: Duration::from_millis(500),
            heartbeat: Duration::from_secs(15),
            body: Duration::from_secs(5 * 60),
            queue: Duration::from_secs(30),
        }
    }
}

#[derive(Debug)]
pub enum Refusal {
    Invalid(String),
    TooLarge(String),
    WrongKey,
    /// The conversation belongs to a signed-in customer, and the request has no customer token.
    SignedOut,
    OtherCustomer,
    /// Rate limited. Holds how long to wait.
    TooMany(Duration),
    Overloaded,
    Internal(anyhow::Error),
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self::Internal(error)
    }
}

pub enum Accepted {
    Turn(Box<TurnReader>),
    /// A follow-up whose outputs no call was waiting for.
    NothingNew,
    /// A follow-up in a conversation that the server does not have.
    UnknownConversation,
}

#[derive(Clone)]
pub struct Chat {
    store: Store,
    assistant: Arc<dyn Assistant>,
    inbox: Arc<Inbox>,
    timing: Arc<Timing>,
    limiter: Arc<Limiter>,
    admissions: Arc<Semaphore>,
    /// The turns that run in this process.
    running: Arc<Mutex<HashMap<String, Arc<RunningTurn>>>>,
    /// Changed only while `running` is locked.
    has_saver: Arc<AtomicBool>,
}

impl Chat {
    pub fn new(store: Store, assistant: Arc<dyn Assistant>, inbox: Inbox, timing: Timing) -> Self {
        let (limiter, running, has_saver) = Default::default();
        let admissions = Arc::new(Semaphore::new(ADMISSIONS_AT_ONCE));
        Self {
            store,
            assistant,
            inbox: Arc::new(inbox),
            timing: Arc::new(timing),
            limiter,
            admissions,
            running,
            has_saver,
        }
    }

    pub fn limiter(&self) -> &Limiter {
        &self.limiter
    }

    /// Returns once the request is committed.
    pub async fn accept(
        &self,
        request: Request,
        mut setup: TurnSetup,
        resources: ToolResources,
        mut quota: Option<VisitorQuota>,
    ) -> Result<Accepted, Refusal> {
        let (chat, conversation_id) = (self.clone(), request.conversation_id.clone());
        let mut place = self.queue().await?;
        if !setup.is_playground {
            setup.version = self.store.lock_version(setup.version).await?;
        }
        // Use a separate task, or a connection that dropped after the commit would leave a turn that never runs.
        let accepting = tokio::spawn(async move {
            loop {
                return Ok(match admission::admit(&chat, &setup, &request, quota.take()).await? {
                    Admission::Run { turn_id, history } => {
                        let start = history.last().map(|message| Chunk::start(&message.id));
                        runner::spawn(&chat, &turn_id, start, Question { resources, setup, conversation_id, history });
                        Accepted::Turn(TurnReader::new(chat, turn_id).into())
                    }
                    Admission::Busy { turn_id } => {
                        drop(place);
                        chat.stop_turn(&turn_id).await?;
                        place = chat.queue().await?;
                        continue;
                    }
                    Admission::Replay { turn_id } => Accepted::Turn(TurnReader::new(chat, turn_id).into()),
                    Admission::NothingNew => Accepted::NothingNew,
                    Admission::UnknownConversation => Accepted::UnknownConversation,
                });
            }
        });
        accepting.await.map_err(anyhow::Error::from)?
    }

    /// The reply to the latest request, from its start.
    pub async fn resume(
        &self,
        conversation_id: &str,
        requester: &ConversationOwner,
    ) -> Result<Option<TurnReader>, Refusal> {
        if !self.reaches(conversation_id, requester).await? {
            return Ok(None);
        }
        Ok(self.store.latest_turn(conversation_id).await?.map(|turn| TurnReader::new(self.clone(), turn.id)))
    }

    pub async fn stop(&self, conversation_id: &str, requester: &ConversationOwner) -> Result<(), Refusal> {
        if self.reaches(conversation_id, requester).await? {
            self.stop_reply(conversation_id).await?;
        }
        Ok(())
    }

    /// Deletes a conversation at its shopper's request.
    pub async fn forget(&self, conversation_id: &str, requester: &ConversationOwner) -> Result<(), Refusal> {
        if self.reaches(conversation_id, requester).await? {
            self.delete(conversation_id).await?;
        }
        Ok(())
    }

    /// Closes a conversation to its shopper for good. The team keeps it.
    pub async fn end(&self, conversation_id: &str, requester: &ConversationOwner) -> Result<(), Refusal> {
        request::check_id("conversation", conversation_id)?;
        let Some(holder) = self.store.holder(conversation_id).await? else { return Ok(()) };
        match claim::check(&holder, requester) {
            // A customer who has signed out has no token, so the key alone must do.
            Err(Refusal::SignedOut | Refusal::OtherCustomer) if !holder.key_hash.is_empty() => {}
            other => other?,
        }
        self.store.revoke_conversation_key(conversation_id).await?;
        self.inbox.note_leaving(conversation_id).await?;
        Ok(self.stop_reply(conversation_id).await?)
    }

    pub async fn delete(&self, conversation_id: &str) -> Result<()> {
        self.stop_reply(conversation_id).await?;
        self.store.delete_conversation(conversation_id).await?;
        self.inbox.note_deletion(conversation_id).await
    }

    /// Stops the reply under way, unless it carries out a tap on "Add to cart".
    pub async fn silence_assistant(&self, conversation_id: &str) -> Result<()> {
        let latest = self.store.messages(conversation_id, 2).await?;
        let is_tap = latest.iter().any(|stored| stored.message.add_to_cart_request().is_some());
        if is_tap { Ok(()) } else { self.stop_reply(conversation_id).await }
    }

    /// How many replies this process is writing.
    pub fn running_count(&self) -> usize {
        self.running().len()
    }

    /// Ends this process's replies as failed, so that a repeat runs at once on another.
    pub async fn fail_running_turns(&self) -> Result<()> {
        let turns: Vec<_> = self.running().values().cloned().collect();
        join_all(turns.iter().map(|live| live.end(TurnState::Failed))).await;
        Ok(())
    }

    /// Checks that `requester` may access the conversation. Returns false if it does not exist.
    pub async fn reaches(&self, conversation_id: &str, requester: &ConversationOwner) -> Result<bool, Refusal> {
        request::check_id("conversation", conversation_id)?;
        let Some(holder) = self.store.holder(conversation_id).await? else { return Ok(false) };
        claim::check(&holder, requester).map(|()| true)
    }

    /// Waits for an admission and makes a write, as a message does.
    pub async fn check_can_accept(&self) -> Result<()> {
        let _admission = self.admissions.acquire().await?;
        self.store.check_writable().await
    }

    async fn queue(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let place = timeout(self.timing.queue, self.admissions.clone().acquire_owned()).await;
        place.ok().and_then(Result::ok).ok_or(Refusal::Overloaded)
    }

    async fn stop_reply(&self, conversation_id: &str) -> Result<()> {
        let turn = self.store.latest_turn(conversation_id).await?;
        let Some(turn) = turn.filter(|turn| turn.state == TurnState::Running) else { return Ok(()) };
        self.stop_turn(&turn.id).await
    }

    /// Stops a turn and waits for it to end. The replica that runs it ends it if possible, since only that one knows
    /// what the shopper has seen.
    async fn stop_turn(&self, turn_id: &str) -> Result<()> {
        if let Some(live) = self.live(turn_id) {
            live.end(TurnState::Stopped).await;
            return Ok(());
        }
        self.store.ask_to_stop(turn_id).await?;
        let deadline = Instant::now() + self.timing.lease / 4;
        while let Some(turn) = self.store.turn(turn_id).await?.filter(|turn| turn.state == TurnState::Running) {
            if turn.is_abandoned || Instant::now() >= deadline {
                return self.store.end_turn(turn_id, TurnState::Stopped, "").await.map(drop);
            }
            sleep(self.timing.poll / 5).await;
        }
        Ok(())
    }

    fn live(&self, turn_id: &str) -> Option<Arc<RunningTurn>> {
        self.running().get(turn_id).cloned()
    }

    fn running(&self) -> MutexGuard<'_, HashMap<String, Arc<RunningTurn>>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
