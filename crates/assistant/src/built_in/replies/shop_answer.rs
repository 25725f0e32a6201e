//! Gives the merchant's own answer, and notes the replies that had none to give.

use aisle_api::{agents::Capability, misses::MissKind};
use aisle_catalog::Hit;
use aisle_language::gist::{CERTAIN, LIKELY};
use anyhow::Result;

use super::Turn;
use crate::built_in::{
    markdown::bold,
    reading::{Intent, Request, Wish},
    shop_answers,
};

impl<'a> Turn<'a, '_> {
    /// Returns false if the merchant has no answer that fits. `intent` is what the message would otherwise be taken for.
    pub(super) async fn give_shop_answer(&mut self, intent: Intent, request: &Request<'a>) -> Result<bool> {
        use Intent::*;
        // An answer never stands between a shopper and a person, or takes the place of an answer to a question of ours.
        let is_follow_up = self.answers.is_some() || self.cart.is_some();
        if self.context.answers.entries.is_empty() || is_follow_up || matches!(intent, Person | Yes | No) {
            return Ok(false);
        }
        let subject = if let [only] = self.subject_of(request).hits[..] { Some(only) } else { None };
        let (text, product) = (&request.sentence.text, subject.map(|hit| hit.product));
        let found = shop_answers::find(self.context, text, self.language.code, product, LIKELY).await?;
        let Some(found) = found.first() else { return Ok(false) };
        let is_welcome = match intent {
            _ if intent.changes_cart() => found.likeness >= 1.0,
            _ if found.likeness >= CERTAIN => true,
            Shop | Question | Other => true,
            Find | Describe | Price | Stock | Advice if found.answer.about.is_none() => {
                (intent == Find || request.mentions.is_empty())
                    && !self.has_match(&Wish::read(&request.sentence, self.catalog).search)?
            }
            _ => false,
        };
        let products = found.answer.shows.iter().filter_map(|shown| self.catalog.by_id(&shown.id));
        let shown = products.filter(|it| it.is_available() || self.context.can(Capability::OutOfStockProducts));
        let hits = Vec::from_iter(shown.map(|product| Hit::new(product, None)));
        if !is_welcome || (hits.is_empty() && found.answer.text.is_empty()) {
            return Ok(false);
        }
        self.out.note_shop_answer(&found.answer.id);
        self.note.focus = subject.map(|hit| hit.variant.id.clone());
        if found.answer.text.is_empty() {
            self.say("found-by-meaning");
        } else {
            // The shopper can then tell if it answers another question than theirs.
            if found.likeness < CERTAIN {
                self.write_block(&bold(found.question));
            }
            self.write_block(&found.answer.text);
        }
        if !hits.is_empty() {
            self.show_list(&hits, 0).await?;
        }
        Ok(true)
    }

    /// Call it with each message that is said. A search that found nothing needs no note, since its call shows that.
    pub(super) fn note_shortfall(&self, message_id: &str, product_id: &str) {
        let kind = match (message_id, product_id.is_empty()) {
            ("no-page" | "off-topic", true) | ("listing-silent" | "listing-closest", false) => MissKind::Unanswered,
            ("sold-out" | "unavailable", false) => MissKind::SoldOut,
            _ => return,
        };
        self.out.note_shortfall(kind, product_id);
    }
}
