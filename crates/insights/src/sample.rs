//! Made-up conversations for the demo: a week, and the week before to compare it with.

use aisle_api::insights::{Figure, SAMPLE_VERSION};
use aisle_catalog::{Catalog, Product};
use aisle_common::{clock::now, days, token};
use aisle_protocol::{Message, tools};
use aisle_store::{ConversationToCount, Count, Counting};
use anyhow::Result;
use serde_json::{Value, json};

use crate::{Insights, Order, OrderLine, events, orders::Source};

const CONVERSATIONS_BY_DAY: [i64; 14] = [9, 11, 8, 12, 14, 16, 10, 12, 15, 11, 17, 19, 23, 14];
const PRODUCTS: usize = 12;

/// The same choices each time, so that pictures of the sample can be retaken.
struct Choices(u64);

impl Choices {
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) % limit
    }

    fn percent(&mut self, chance: u64) -> bool {
        self.below(100) < chance
    }
}

fn message(role: &str, text: &str, call: Option<Value>) -> Result<Message> {
    let parts = Vec::from_iter([json!({ "type": "text", "text": text })].into_iter().chain(call));
    let metadata = if role == "user" { json!({ "locale": "en" }) } else { json!({}) };
    let message = json!({ "id": token::id(), "role": role, "parts": parts, "metadata": metadata });
    Ok(serde_json::from_str(&message.to_string())?)
}

fn call(tool: &str, input: Value, output: Value) -> Option<Value> {
    let (kind, id) = (format!("tool-{tool}"), token::id());
    Some(json!({ "type": kind, "toolCallId": id, "state": "output-available", "input": input, "output": output }))
}

struct Sample<'a> {
    counting: Counting,
    catalog: &'a Catalog,
    origin: &'a str,
    choices: Choices,
}

impl Sample<'_> {
    async fn add(&mut self, time: i64, product: &Product) -> Result<()> {
        let conversation = ConversationToCount {
            id: format!("sample-{}", token::id()),
            created_at: time,
            updated_at: time,
            version_id: SAMPLE_VERSION.to_owned(),
            tokens: 2500 + self.choices.below(6000) as i64,
            was_handed_over: self.choices.percent(7),
            ..ConversationToCount::default()
        };
        let mut counts = Vec::new();
        let messages = if conversation.was_handed_over {
            let amount = 60_000 + self.choices.below(600_000) as i64;
            counts.push(conversation.count(Figure::PersonReplies, ""));
            counts.push(Count { amount, ..conversation.count(Figure::WaitedMs, "") });
            let asked = message("user", "[Sample] Can I talk to someone about a damaged parcel?", None)?;
            vec![asked, message("assistant", "I have asked a person from the shop to help.", None)?]
        } else if self.choices.percent(16) {
            let asked = message("user", "[Sample] Where can I read about returns?", None)?;
            vec![asked, message("assistant", "The returns page has the details.", None)?]
        } else {
            self.shop(&conversation, product, &mut counts)?
        };
        if self.choices.percent(25) {
            let rating = if self.choices.percent(85) { Figure::GoodRatings } else { Figure::BadRatings };
            counts.push(conversation.count(rating, ""));
        }
        self.counting.add_sample_conversation(&conversation, &messages).await?;
        events::count(&mut self.counting, self.catalog, &conversation, &messages).await?;
        for count in &counts {
            self.counting.add(&conversation.id, count).await?;
        }
        Ok(())
    }

    /// A shopper is shown a product, and may open it, add it and order it.
    fn shop(
        &mut self,
        conversation: &ConversationToCount,
        product: &Product,
        counts: &mut Vec<Count>,
    ) -> Result<Vec<Message>> {
        let variant = product.default_variant();
        let offer = json!({ "product": product.for_card(self.origin), "variant_id": variant.id, "pitch": "" });
        let card = call(tools::PRODUCT_CAROUSEL, json!({}), json!({ "items": [offer] }));
        let mut messages = vec![
            message("user", &format!("[Sample] Do you have the {}?", product.title), None)?,
            message("assistant", "Yes, here it is.", card)?,
        ];
        if self.choices.percent(60) {
            counts.push(Count { product_id: product.id.clone(), ..conversation.count(Figure::Clicks, "") });
        }
        if !self.choices.percent(40) {
            return Ok(messages);
        }
        let line = json!({ "variant_id": variant.id, "title": product.title, "quantity": 1, "price": variant.price });
        let input = json!({ "lines": [{ "variant_id": variant.id, "quantity": 1 }] });
        let cart = call(tools::UPDATE_CART, input, json!({ "lines": [line], "total": variant.price }));
        messages.extend([message("user", "Add it to my cart", None)?, message("assistant", "Added.", cart)?]);
        if self.choices.percent(55) {
            let price = variant.price.amount;
            let line = OrderLine { variant_id: variant.id.clone(), quantity: 1, total: price, ..OrderLine::default() };
            let order = Order {
                created_at: conversation.created_at,
                currency: variant.price.currency.to_ascii_uppercase(),
                total: price + price / 2 * self.choices.below(3) as i64,
                lines: vec![line],
                ..Order::default()
            };
            let source = Source::new(self.catalog, conversation, events::confirmed_adds(&messages));
            counts.extend(order.counts(&conversation.id, &source));
        }
        Ok(messages)
    }
}

impl Insights<'_> {
    /// Replaces any earlier sample with one that ends now. `origin` is this server's.
    pub async fn add_sample(self, catalog: &Catalog, origin: &str) -> Result<()> {
        let products = catalog.products().iter().filter(|product| product.is_available() && product.can_add_to_cart);
        let products = Vec::from_iter(products.take(PRODUCTS));
        let ((_, zone), now) = (self.zone().await?, now());
        let mut sample = Sample { counting: self.store.begin_counting().await?, catalog, origin, choices: Choices(7) };
        sample.counting.reset_sample(!products.is_empty()).await?;
        let first_day = days::of(now, &zone) + 1 - CONVERSATIONS_BY_DAY.len() as i64;
        for (day, conversations) in (first_day..).zip(CONVERSATIONS_BY_DAY).filter(|_| !products.is_empty()) {
            let (start, end) = (days::start(day, &zone), days::start(day + 1, &zone).min(now));
            for index in 0..conversations {
                // The lesser of two choices makes the first products the most popular.
                let [one, other] = [(); 2].map(|()| sample.choices.below(products.len() as u64) as usize);
                sample.add(start + (end - start) * index / conversations, products[one.min(other)]).await?;
            }
        }
        sample.counting.commit().await
    }

    pub async fn remove_sample(self) -> Result<()> {
        let mut counting = self.store.begin_counting().await?;
        counting.reset_sample(false).await?;
        counting.commit().await
    }
}
