//! Reads a conversation's events from its messages, once its reply has ended.

use std::time::Duration;

use aisle_api::insights::Figure;
use aisle_catalog::Catalog;
use aisle_protocol::{
    Message, Role,
    cart::{Cart, requested_lines},
    tools,
};
use aisle_store::{ConversationToCount, Count, Counting, InsightEvent};
use anyhow::Result;
use tokio::time::sleep;

use crate::Insights;

/// Kept small, so that a shopper's message does not wait long for the database.
const WRITE_BATCH: i64 = 20;
const PAUSE_BETWEEN_WRITES: Duration = Duration::from_millis(2);
/// A report counts this many batches first. More wait only after an upgrade or a pause, and follow in the background.
pub(crate) const BATCHES_BEFORE_A_REPORT: usize = 10;

/// A line that the chat asked for, and that the cart then held.
pub(crate) struct ConfirmedAdd {
    pub cause: String,
    pub variant_id: String,
    pub quantity: i64,
}

pub(crate) fn confirmed_adds(messages: &[Message]) -> Vec<ConfirmedAdd> {
    let mut adds = Vec::new();
    for reply in messages.iter().filter(|message| message.role != Role::User) {
        for call in reply.calls().filter(|call| call.name == tools::UPDATE_CART) {
            let Some(cart) = call.output.as_ref().and_then(|output| output.read::<Cart>().ok()) else { continue };
            for asked in requested_lines(&call.name, call.input.as_ref()).unwrap_or_default() {
                let held = cart.line(&asked.variant_id).map_or(0, |line| line.quantity);
                if held > 0 && !cart.refused(&asked.variant_id) {
                    let cause = Count::cause_from(&format!("{} {} {}", reply.id, call.id, asked.variant_id));
                    let quantity = asked.quantity.min(held).into();
                    adds.push(ConfirmedAdd { cause, variant_id: asked.variant_id, quantity });
                }
            }
        }
    }
    adds
}

/// Empty for a variant that is not in the catalog, so that no text from a browser reaches the totals.
pub(crate) fn product_of(catalog: &Catalog, variant_id: &str) -> String {
    let found = catalog.by_variant_id(variant_id).or_else(|| catalog.by_variant_id(variant_id.split_once('?')?.0));
    found.map(|(product, _)| product.id.clone()).unwrap_or_default()
}

fn shows_a_product(message: &Message) -> bool {
    let mut cards = message.parts.iter().filter_map(|part| part.named());
    message.role != Role::User && cards.any(|(name, card)| tools::PRODUCT_CARDS.contains(&name) && card.is_some())
}

/// Adds what the conversation holds that has not been counted.
pub(crate) async fn count(
    counting: &mut Counting,
    catalog: &Catalog,
    conversation: &ConversationToCount,
    messages: &[Message],
) -> Result<()> {
    let known = counting.counts(&conversation.id).await?;
    let begun = Count { happened_at: conversation.created_at, ..conversation.count(Figure::Conversations, "") };
    let mut counts = vec![begun];
    counts.extend(messages.iter().any(shows_a_product).then(|| conversation.count(Figure::Shown, "")));
    counts.extend(conversation.was_handed_over.then(|| conversation.count(Figure::HandOvers, "")));
    for add in confirmed_adds(messages) {
        let product_id = product_of(catalog, &add.variant_id);
        counts.push(Count { product_id, ..conversation.count(Figure::Adds, &add.cause) });
    }
    let spent: i64 = known.iter().filter(|count| count.figure == Figure::Tokens).map(|count| count.amount).sum();
    if conversation.tokens > spent {
        let amount = conversation.tokens - spent;
        counts.push(Count { amount, ..conversation.count(Figure::Tokens, &conversation.tokens.to_string()) });
    }
    for count in &counts {
        if !known.iter().any(|known| known.figure == count.figure && known.cause == count.cause) {
            counting.add(&conversation.id, count).await?;
        }
    }
    Ok(())
}

impl Insights<'_> {
    /// Counts the conversations that have changed, in at most this many transactions.
    pub async fn catch_up(self, catalog: &Catalog, batches: usize) -> Result<()> {
        self.store.save_tokens().await?;
        for _ in 0..batches {
            let mut changed = Vec::new();
            for conversation in self.store.uncounted_conversations(WRITE_BATCH).await? {
                changed.push((self.messages(&conversation.id).await?, conversation));
            }
            if changed.is_empty() {
                break;
            }
            let mut counting = self.store.begin_counting().await?;
            for (messages, conversation) in &changed {
                count(&mut counting, catalog, conversation, messages).await?;
                counting.mark_counted(conversation).await?;
            }
            counting.commit().await?;
            if changed.len() < WRITE_BATCH as usize {
                break;
            }
            sleep(PAUSE_BETWEEN_WRITES).await;
        }
        Ok(())
    }

    /// Counts a conversation at once, as before it is deleted.
    pub async fn count_now(self, catalog: &Catalog, conversation_id: &str) -> Result<()> {
        self.store.save_tokens().await?;
        let Some(conversation) = self.store.conversation_to_count(conversation_id).await? else { return Ok(()) };
        let messages = self.messages(conversation_id).await?;
        let mut counting = self.store.begin_counting().await?;
        count(&mut counting, catalog, &conversation, &messages).await?;
        counting.commit().await
    }

    /// Counts a click on a product of the catalog, or on one that the conversation was shown from a page.
    pub async fn record_click(self, catalog: &Catalog, conversation_id: &str, product_id: &str) -> Result<()> {
        let messages = self.messages(conversation_id).await?;
        let listed_id = catalog.by_id(product_id).map_or("", |product| &product.id);
        if listed_id.is_empty() && !messages.iter().flat_map(shown_products).any(|(id, _)| id == product_id) {
            return Ok(());
        }
        self.store.record_event(conversation_id, InsightEvent::Click { product_id, listed_id }).await
    }

    pub(crate) async fn messages(self, conversation_id: &str) -> Result<Vec<Message>> {
        Ok(self.store.messages(conversation_id, i64::MAX).await?.into_iter().map(|stored| stored.message).collect())
    }
}

/// The id and title of each product on a reply's cards.
pub(crate) fn shown_products(message: &Message) -> Vec<(String, String)> {
    let mut products = Vec::new();
    for (name, card) in message.parts.iter().filter_map(|part| part.named()) {
        let Some(card) = card.filter(|_| message.role != Role::User && tools::PRODUCT_CARDS.contains(&name)) else {
            continue;
        };
        let card: serde_json::Value = serde_json::from_str(card.as_str()).unwrap_or_default();
        for offer in card["items"].as_array().map_or(std::slice::from_ref(&card), Vec::as_slice) {
            if let (Some(id), Some(title)) = (offer["product"]["id"].as_str(), offer["product"]["title"].as_str()) {
                products.push((id.to_owned(), title.to_owned()));
            }
        }
    }
    products
}
