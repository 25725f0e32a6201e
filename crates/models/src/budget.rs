//! A site's daily token budget, shared by every replica, and each visitor's share of it.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError},
};

use aisle_api::{models::Budget, notices::NoticeKind};
use aisle_common::clock::{DAY, day, now};
use aisle_store::Store;
use anyhow::Result;
use genai::chat::{ChatRequest, ContentPart, Tool, Usage};
use tokio::{runtime::Handle, task::JoinHandle};

const TOKENS: &str = "model tokens";
const CACHED_TOKENS: &str = "cached model tokens";
const BYTES_PER_TOKEN: usize = 4;
/// No real text averages more, so a report of fewer tokens than this allows is wrong.
const MOST_BYTES_PER_TOKEN: usize = 16;
/// About what the providers charge for a photo or a page.
const TOKENS_PER_FILE: usize = 1500;
/// OpenAI, Anthropic and Gemini charge a tenth for a token read from their cache.
const CACHED_PER_TOKEN: i64 = 10;

pub struct Spending {
    /// What counts against the budget.
    pub tokens: i64,
    pub budget: i64,
    visitor_percent: i64,
}

impl Spending {
    pub async fn today(store: &Store) -> Result<Self> {
        let (tokens, budget) = tokio::try_join!(store.counted(TOKENS, DAY), store.setting::<Budget>())?;
        Ok(Self { tokens, budget: budget.daily_tokens, visitor_percent: budget.visitor_percent })
    }

    /// How many tokens the providers have read from their caches today.
    pub async fn cached_today(store: &Store) -> Result<i64> {
        store.counted(CACHED_TOKENS, DAY).await
    }

    pub fn is_over(&self) -> bool {
        self.tokens >= self.budget
    }

    /// Whether any of today's budget is left, and any of the visitor's share. If the budget is spent, the owner is
    /// notified: once a day, and again if a raised budget is spent too.
    pub(crate) async fn allows_more(store: &Store, visitor: Option<&Visitor>) -> Result<bool> {
        let spending = Self::today(store).await?;
        if spending.is_over() && store.claim(&format!("budget of {} spent", spending.budget), DAY).await? {
            store.notify(NoticeKind::BudgetSpent, &day(now()), &spending.budget.to_string()).await?;
        }
        let has_share = |visitor: &Visitor| visitor.add(store, 0) * 100 < spending.budget * spending.visitor_percent;
        Ok(!spending.is_over() && visitor.is_none_or(has_share))
    }
}

/// What each visitor has spent today, by site. Like the rate limits it is kept in each replica's memory, so that no
/// visitor's address is stored.
#[derive(Default)]
pub(crate) struct VisitorTotals(Mutex<DayTotals>);

#[derive(Default)]
struct DayTotals {
    day: String,
    tokens: HashMap<(String, IpAddr), i64>,
}

#[derive(Clone)]
pub(crate) struct Visitor {
    pub address: IpAddr,
    pub totals: Arc<VisitorTotals>,
}

impl Visitor {
    /// Returns the new total. A visitor who has spent nothing takes no memory.
    fn add(&self, store: &Store, tokens: i64) -> i64 {
        let (mut totals, today) = (self.totals.0.lock().unwrap_or_else(PoisonError::into_inner), day(now()));
        if totals.day != today {
            *totals = DayTotals { day: today, tokens: HashMap::new() };
        }
        let key = (store.site_id().to_owned(), self.address);
        let total = totals.tokens.get(&key).unwrap_or(&0) + tokens;
        if tokens > 0 {
            totals.tokens.insert(key, total);
        }
        total
    }
}

/// Whom a model's tokens are counted against, besides the site.
#[derive(Clone)]
pub(crate) struct Spender {
    pub visitor: Option<Visitor>,
    /// Empty outside a conversation.
    pub conversation_id: String,
}

/// Counts one request's tokens against the budget. If it is dropped before usage is reported, as when a reply is
/// stopped or a stream breaks, it counts an estimate.
pub(crate) struct TokenCounter {
    store: Option<Store>,
    spender: Spender,
    read_bytes: usize,
    written_bytes: usize,
    most_written_bytes: usize,
}

impl TokenCounter {
    pub fn start(store: &Store, spender: Spender, request: &ChatRequest, max_tokens: u32) -> Self {
        let size = |part: &ContentPart| if part.is_binary() { TOKENS_PER_FILE * BYTES_PER_TOKEN } else { part.size() };
        let messages = request.messages.iter().flat_map(|message| &message.content).map(size);
        let read_bytes = messages.chain(request.tools.iter().flatten().map(Tool::size)).sum();
        let most_written_bytes = max_tokens as usize * MOST_BYTES_PER_TOKEN;
        Self { store: Some(store.clone()), spender, read_bytes, written_bytes: 0, most_written_bytes }
    }

    /// Returns false once the model has written more than its limit of tokens can hold.
    pub fn add_written(&mut self, bytes: usize) -> bool {
        self.written_bytes += bytes;
        self.written_bytes <= self.most_written_bytes
    }

    /// Counts nothing, for a request that the provider rejected.
    pub fn discard(mut self) {
        self.store = None;
    }

    pub async fn record_usage(mut self, usage: Option<&Usage>) {
        if let Some(counting) = self.count(usage) {
            counting.await.ok();
        }
    }

    /// The tokens to count, and how many were read from a cache.
    fn tokens(&self, usage: Option<&Usage>) -> (i64, i64) {
        let reported = |field: fn(&Usage) -> Option<i32>| i64::from(usage.and_then(field).unwrap_or(0).max(0));
        let read = reported(|usage| usage.prompt_tokens);
        let total = reported(|usage| usage.total_tokens).max(read + reported(|usage| usage.completion_tokens));
        if total == 0 {
            return ((self.read_bytes + self.written_bytes).div_ceil(BYTES_PER_TOKEN) as i64, 0);
        }
        let cached = reported(|usage| usage.prompt_tokens_details.as_ref()?.cached_tokens).min(read);
        let least = (self.written_bytes / MOST_BYTES_PER_TOKEN) as i64;
        ((total - cached + cached / CACHED_PER_TOKEN).max(least), cached)
    }

    /// Writes the count in a separate task, so that stopping the reply does not cancel it.
    fn count(&mut self, usage: Option<&Usage>) -> Option<JoinHandle<()>> {
        let (store, (tokens, cached)) = (self.store.take()?, self.tokens(usage));
        aisle_common::metrics::tokens(store.site_id(), tokens);
        if let Some(visitor) = &self.spender.visitor {
            visitor.add(&store, tokens);
        }
        store.note_tokens(&self.spender.conversation_id, tokens);
        Some(Handle::try_current().ok()?.spawn(async move {
            for (name, amount) in [(TOKENS, tokens), (CACHED_TOKENS, cached)].into_iter().filter(|(_, it)| *it > 0) {
                if let Err(error) = store.count_up(name, amount, DAY).await {
                    tracing::error!("cannot count {amount} {name}: {error:#}");
                }
            }
        }))
    }
}

impl Drop for TokenCounter {
    fn drop(&mut self) {
        self.count(None);
    }
}
