//! The events of conversations, and the totals that outlive them.

mod conversations;
mod counting;
mod sample;
mod tokens;
mod totals;

use aisle_api::insights::Figure;
use aisle_common::{clock::now, token};
use anyhow::Result;
pub use conversations::{ConversationToCount, EventFilter};
pub use counting::Counting;
use serde::{Deserialize, Serialize};
pub(crate) use tokens::UnsavedTokens;
pub use totals::{TopProduct, Total, TotalsBy};

use crate::Store;

const QUARTER_HOUR_MS: i64 = 15 * 60 * 1000;
/// A long range reads products in blocks of this many days.
const BLOCK_DAYS: i64 = 16;

/// The values of `insight_totals.span`.
const QUARTER_HOUR: i64 = 0;
const DAY: i64 = 1;
const PRODUCT_DAY: i64 = 2;
const PRODUCT_BLOCK: i64 = 3;

/// What one event adds to one figure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub figure: Figure,
    /// Tells apart a conversation's counts of one figure.
    pub cause: String,
    pub happened_at: i64,
    pub version_id: String,
    /// A product of the catalog, or empty.
    pub product_id: String,
    pub currency: String,
    pub amount: i64,
}

impl Count {
    /// A short cause from text of any length.
    pub fn cause_from(text: &str) -> String {
        token::hash(text)[..20].to_owned()
    }
}

/// An event that cannot be read from a conversation's messages.
#[derive(Clone, Copy, Debug)]
pub enum InsightEvent<'a> {
    /// `listed_id` is empty for a product that is not in the catalog.
    Click {
        product_id: &'a str,
        listed_id: &'a str,
    },
    /// It replaces the message's earlier rating. `None` withdraws that.
    Rating {
        message_id: &'a str,
        is_good: Option<bool>,
    },
    HandOver,
    /// Only a conversation's first counts.
    PersonReply {
        waited_ms: i64,
    },
}

impl Store {
    /// Counts an event once, however often it is recorded. Does nothing unless the conversation is a shopper's.
    pub async fn record_event(&self, conversation_id: &str, event: InsightEvent<'_>) -> Result<()> {
        let Some(conversation) = self.conversation_to_count(conversation_id).await? else { return Ok(()) };
        let one = |figure, cause: &str| Count { happened_at: now(), ..conversation.count(figure, cause) };
        let mut counting = self.begin_counting().await?;
        let counts = match event {
            InsightEvent::Click { product_id, listed_id } => {
                vec![Count { product_id: listed_id.to_owned(), ..one(Figure::Clicks, &Count::cause_from(product_id)) }]
            }
            InsightEvent::Rating { message_id, is_good } => {
                let cause = Count::cause_from(message_id);
                let given = is_good.map(|is_good| if is_good { Figure::GoodRatings } else { Figure::BadRatings });
                for earlier in counting.counts(conversation_id).await? {
                    let is_rating = matches!(earlier.figure, Figure::GoodRatings | Figure::BadRatings);
                    if is_rating && earlier.cause == cause && Some(earlier.figure) != given {
                        counting.remove(conversation_id, &earlier).await?;
                    }
                }
                Vec::from_iter(given.map(|figure| one(figure, &cause)))
            }
            InsightEvent::HandOver => vec![one(Figure::HandOvers, "")],
            InsightEvent::PersonReply { waited_ms } => {
                vec![one(Figure::PersonReplies, ""), Count { amount: waited_ms.max(0), ..one(Figure::WaitedMs, "") }]
            }
        };
        for count in &counts {
            counting.add(conversation_id, count).await?;
        }
        counting.commit().await
    }
}
