//! Counts each order once: its newest state replaces what it had added to the totals.

mod amounts;
pub mod reported;
pub mod shopify;

use std::collections::BTreeMap;

use aisle_api::insights::Figure;
use aisle_catalog::Catalog;
use aisle_common::clock::{DAY, millis, now};
use aisle_protocol::{Message, cart::split_id};
use aisle_store::{ConversationToCount, Count, Counting};
use amounts::share;
use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{Insights, events};

const WINDOW_DAYS: u32 = 7;
/// Allows for the difference between the shop's clock and this server's.
const CLOCK_TOLERANCE_MS: i64 = 5 * 60 * 1000;
/// How long a refund waits for its order. Shopify retries a webhook for four hours.
const REFUND_WAIT_DAYS: u32 = 2;

/// An order's whole state at one time. Amounts are in the currency's minor unit.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// The shop's own. Only its hash is stored.
    #[serde(skip)]
    pub id: String,
    #[serde(skip)]
    pub conversation_id: String,
    pub created_at: i64,
    pub updated_at: i64,
    pub is_cancelled: bool,
    pub is_test: bool,
    /// In capitals.
    pub currency: String,
    /// Before refunds.
    pub total: i64,
    pub refunded: i64,
    pub lines: Vec<OrderLine>,
    /// The total in the shopper's currency, if that is another. Shopify gives refunds in it.
    pub presented_total: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OrderLine {
    pub variant_id: String,
    pub quantity: i64,
    /// For the whole quantity, after discounts and before refunds.
    pub total: i64,
    pub refunded_quantity: i64,
    pub refunded: i64,
    /// The id by which a separate refund names this line.
    pub id: String,
}

/// A refund that is reported apart from its order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Refund {
    /// In the minor unit of `currency`.
    amount: i64,
    currency: String,
    /// By the id of a line.
    quantities: BTreeMap<String, i64>,
}

/// Refunds by the hash of their id.
type Refunds = BTreeMap<String, Refund>;

/// The conversation that an order followed.
#[derive(Serialize, Deserialize)]
pub(crate) struct Source {
    conversation_id: String,
    version_id: String,
    /// What the chat added before the order: by variant, its product and the quantity.
    added: BTreeMap<String, (String, i64)>,
}

impl Source {
    pub fn new(catalog: &Catalog, conversation: &ConversationToCount, adds: Vec<events::ConfirmedAdd>) -> Self {
        let mut added = BTreeMap::new();
        for add in adds {
            let new = (events::product_of(catalog, &add.variant_id), 0);
            added.entry(split_id(&add.variant_id).0.to_owned()).or_insert(new).1 += add.quantity;
        }
        Self { conversation_id: conversation.id.clone(), version_id: conversation.version_id.clone(), added }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct StoredOrder {
    /// `None` while only refunds have arrived.
    known: Option<(Order, Source)>,
    refunds: Refunds,
    /// What it has added to the totals.
    counts: Vec<Count>,
}

impl Order {
    /// Shops give times in whole seconds. Of two states in one second, the one that leaves less is taken as the later.
    fn is_after(&self, other: &Self) -> bool {
        let rank = |order: &Self| (order.updated_at, order.is_test, order.is_cancelled, order.refunded, -order.total);
        rank(self) >= rank(other)
    }

    /// Takes in separate refunds, which the order's own state may or may not include already.
    fn with_refunds(mut self, refunds: &Refunds) -> Self {
        let in_own_currency = |refund: &Refund| match self.presented_total {
            Some(presented) if refund.currency != self.currency => share(self.total, refund.amount, presented),
            _ => refund.amount,
        };
        self.refunded = self.refunded.max(refunds.values().map(in_own_currency).sum());
        for line in &mut self.lines {
            let returned = refunds.values().filter_map(|refund| refund.quantities.get(&line.id)).sum();
            line.refunded_quantity = line.refunded_quantity.max(returned);
        }
        self
    }

    /// What the order adds to the figures.
    pub(crate) fn counts(&self, id: &str, source: &Source) -> Vec<Count> {
        let kept = self.total - self.refunded;
        if self.is_cancelled || self.is_test || (self.refunded > 0 && kept <= 0) {
            return Vec::new();
        }
        let count = |figure, part: &str, product_id: &str, amount| Count {
            figure,
            cause: Count::cause_from(&format!("{id} {part}")),
            happened_at: self.created_at,
            version_id: source.version_id.clone(),
            product_id: product_id.to_owned(),
            currency: if matches!(figure, Figure::Revenue | Figure::ChatRevenue) { &self.currency } else { "" }.into(),
            amount,
        };
        let mut counts = vec![count(Figure::Orders, "", "", 1), count(Figure::Revenue, "", "", kept)];
        let (mut added, mut room) = (source.added.clone(), kept);
        for (position, line) in self.lines.iter().enumerate() {
            let Some((product_id, unmatched)) = added.get_mut(split_id(&line.variant_id).0) else { continue };
            let quantity = (line.quantity - line.refunded_quantity).max(0);
            let refunded = line.refunded.max(share(line.total, line.refunded_quantity, line.quantity));
            let items = quantity.min(*unmatched);
            // A refund of an amount names no line, so the lines may come to more than the order has left.
            let revenue = share((line.total - refunded).max(0), items, quantity).min(room);
            (*unmatched, room) = (*unmatched - items, room - revenue);
            counts.push(count(Figure::ChatItems, &position.to_string(), product_id, items));
            counts.push(count(Figure::ChatRevenue, &position.to_string(), product_id, revenue));
        }
        counts.retain(|count| count.amount > 0);
        counts
    }
}

impl Insights<'_> {
    /// Returns whether the order now counts. Nothing is kept of one that followed no conversation.
    pub async fn record_order(self, catalog: &Catalog, order: Order) -> Result<bool> {
        self.record_with_refunds(catalog, order, Refunds::new()).await
    }

    async fn record_with_refunds(self, catalog: &Catalog, order: Order, refunds: Refunds) -> Result<bool> {
        let followed = self.conversation_before(&order).await?;
        let (id, mut counting) = (order.id.clone(), self.store.begin_counting().await?);
        let mut stored: StoredOrder = counting.order(&id).await?.unwrap_or_default();
        stored.known = Some(match (stored.known, followed) {
            (Some((earlier, source)), _) => (if order.is_after(&earlier) { order } else { earlier }, source),
            (None, None) => return Ok(false),
            (None, Some((conversation, messages))) => {
                events::count(&mut counting, catalog, &conversation, &messages).await?;
                let mut counts = counting.counts(&conversation.id).await?;
                counts.retain(|count| count.happened_at <= order.created_at + CLOCK_TOLERANCE_MS);
                let mut adds = events::confirmed_adds(&messages);
                adds.retain(|add| counts.iter().any(|count| count.cause == add.cause));
                (order, Source::new(catalog, &conversation, adds))
            }
        });
        stored.refunds.extend(refunds);
        save(counting, &id, stored).await
    }

    async fn record_refunds(self, order_id: &str, refunds: Refunds) -> Result<bool> {
        let mut counting = self.store.begin_counting().await?;
        let mut stored: StoredOrder = counting.order(order_id).await?.unwrap_or_default();
        stored.refunds.extend(refunds);
        save(counting, order_id, stored).await
    }

    /// The conversation that the order names, if the order was placed during it or in the 7 days after.
    async fn conversation_before(self, order: &Order) -> Result<Option<(ConversationToCount, Vec<Message>)>> {
        if order.conversation_id.contains(char::is_control) {
            return Ok(None);
        }
        let Some(conversation) = self.store.conversation_to_count(&order.conversation_id).await? else {
            return Ok(None);
        };
        let window = conversation.created_at - CLOCK_TOLERANCE_MS..=conversation.updated_at + millis(DAY * WINDOW_DAYS);
        if !window.contains(&order.created_at) {
            return Ok(None);
        }
        let messages = self.messages(&conversation.id).await?;
        Ok(Some((conversation, messages)))
    }
}

async fn save(mut counting: Counting, id: &str, mut stored: StoredOrder) -> Result<bool> {
    if let Some((order, source)) = &stored.known {
        let counts = order.clone().with_refunds(&stored.refunds).counts(id, source);
        if counts != stored.counts {
            for count in &stored.counts {
                counting.remove(&source.conversation_id, count).await?;
            }
            for count in &counts {
                counting.add_lasting(&source.conversation_id, count).await?;
            }
            stored.counts = counts;
        }
    }
    let expires_at = stored.known.is_none().then(|| now() + millis(DAY * REFUND_WAIT_DAYS));
    counting.put_order(id, &stored, expires_at).await?;
    counting.commit().await?;
    Ok(!stored.counts.is_empty())
}
