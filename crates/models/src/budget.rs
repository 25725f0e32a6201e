//! A site's daily token budget, shared by every replica.

use aisle_api::{models::Budget, notices::NoticeKind};
use aisle_common::clock::{DAY, day, now};
use aisle_store::Store;
use anyhow::Result;
use genai::chat::{ChatRequest, ContentPart, Tool, Usage};
use tokio::{runtime::Handle, task::JoinHandle};

const TOKENS: &str = "model tokens";
const BYTES_PER_TOKEN: usize = 4;
/// About what the providers charge for a photo or a page.
const TOKENS_PER_FILE: usize = 1500;

pub struct Spending {
    pub tokens: i64,
    pub budget: i64,
}

impl Spending {
    pub async fn today(store: &Store) -> Result<Self> {
        let (tokens, budget) = tokio::try_join!(store.counted(TOKENS, DAY), store.setting::<Budget>())?;
        Ok(Self { tokens, budget: budget.daily_tokens })
    }

    pub fn is_over(&self) -> bool {
        self.tokens >= self.budget
    }

    /// Whether any of today's budget is left. If not, the owner is notified: once a day, and again if a raised budget
    /// is spent too.
    pub async fn allows_more(store: &Store) -> Result<bool> {
        let spending = Self::today(store).await?;
        if spending.is_over() && store.claim(&format!("budget of {} spent", spending.budget), DAY).await? {
            store.notify(NoticeKind::BudgetSpent, &day(now()), &spending.budget.to_string()).await?;
        }
        Ok(!spending.is_over())
    }
}

/// Counts one request's tokens against the budget. If it is dropped before usage is reported, as when a reply is
/// stopped or a stream breaks, it counts an estimate.
pub(crate) struct TokenCounter {
    store: Option<Store>,
    bytes: usize,
}

impl TokenCounter {
    pub fn start(store: &Store, request: &ChatRequest) -> Self {
        let size = |part: &ContentPart| if part.is_binary() { TOKENS_PER_FILE * BYTES_PER_TOKEN } else { part.size() };
        let messages = request.messages.iter().flat_map(|message| &message.content).map(size);
        let tools = request.tools.iter().flatten().map(Tool::size);
        Self { store: Some(store.clone()), bytes: messages.chain(tools).sum() }
    }

    pub fn add(&mut self, bytes: usize) {
        self.bytes += bytes;
    }

    /// Counts nothing, for a request that the provider rejected.
    pub fn discard(mut self) {
        self.store = None;
    }

    pub async fn record_usage(mut self, usage: Option<&Usage>) {
        let reported = usage.map(|usage| {
            let [read, written, total] = [usage.prompt_tokens, usage.completion_tokens, usage.total_tokens]
                .map(|tokens| i64::from(tokens.unwrap_or(0)));
            total.max(read + written)
        });
        if let Some(counting) = self.count(reported.filter(|tokens| *tokens > 0)) {
            counting.await.ok();
        }
    }

    /// Writes the count in a separate task, so that stopping the reply does not cancel it.
    fn count(&mut self, reported: Option<i64>) -> Option<JoinHandle<()>> {
        let (store, tokens) = (self.store.take()?, reported.unwrap_or(self.bytes.div_ceil(BYTES_PER_TOKEN) as i64));
        aisle_common::metrics::tokens(store.site_id(), tokens);
        Some(Handle::try_current().ok()?.spawn(async move {
            if let Err(error) = store.count_up(TOKENS, tokens, DAY).await {
                tracing::error!("cannot count {tokens} tokens: {error:#}");
            }
        }))
    }
}

impl Drop for TokenCounter {
    fn drop(&mut self) {
        self.count(None);
    }
}
