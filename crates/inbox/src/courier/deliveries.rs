//! Sends the stored deliveries, and tries again after a failure.

use std::time::Duration;

use aisle_api::{inbox::TakeOver, notices::NoticeKind};
use aisle_common::{clock::HOUR, token};
use aisle_store::Delivery;
use anyhow::Result;

use super::Courier;
use crate::{
    Inbox,
    alerts::Errand,
    letters,
    shopper::{latest_question, metadata_of},
};

/// Longer than an attempt takes. After it, another replica assumes that this one died.
const LEASE: Duration = Duration::from_secs(3 * 60);
/// With waits that double up to an hour, this is about a day.
const MAX_ATTEMPTS: i64 = 32;
/// The owner is told from this attempt on.
const ATTEMPTS_BEFORE_NOTICE: i64 = 3;

impl Inbox {
    /// Sends all that is due, unless this process is doing so already.
    pub async fn deliver(&self, courier: &Courier) -> Result<()> {
        let Ok(_delivering) = self.delivering.try_lock() else { return Ok(()) };
        while let Some(delivery) = self.store.claim_delivery::<Errand>(LEASE).await? {
            let Some(take_over) = self.store.take_over(&delivery.conversation_id).await? else { continue };
            let channel = if matches!(delivery.body, Errand::Webhook(_)) { "Webhook" } else { "SMTP" };
            match self.attempt(courier, &delivery, &take_over).await {
                Ok(()) => self.store.withdraw_notice(NoticeKind::DeliveryFailed, channel).await?,
                Err(error) => {
                    self.postpone(&delivery, channel, &without(&format!("{error:#}"), &take_over.email)).await?
                }
            }
        }
        Ok(())
    }

    async fn attempt(&self, courier: &Courier, delivery: &Delivery<Errand>, take_over: &TakeOver) -> Result<()> {
        let (site, id) = (courier.site().await?, &delivery.id);
        match &delivery.body {
            Errand::Webhook(occasion) => courier.post(&courier.alert(id, *occasion, &site, take_over).await?).await?,
            Errand::EmailTeam(occasion, to) => {
                courier.send(&site, courier.alert(id, *occasion, &site, take_over).await?.letter(to.clone())).await?
            }
            Errand::EmailShopper => return self.email_unseen_replies(courier, id, take_over).await,
        };
        self.store.delete_delivery(id).await
    }

    async fn email_unseen_replies(&self, courier: &Courier, delivery_id: &str, take_over: &TakeOver) -> Result<()> {
        let (site, id) = (courier.site().await?, &take_over.conversation_id);
        let unseen = self.store.team_messages(id, take_over.read.max(take_over.emailed)).await?;
        let mut emailed = take_over.emailed;
        if let Some(last) = unseen.last() {
            let latest = Vec::from_iter(self.store.messages(id, 2).await?.into_iter().map(|stored| stored.message));
            let locale = latest_question(&latest).map(metadata_of).unwrap_or_default().locale;
            let replies = Vec::from_iter(unseen.iter().map(|stored| stored.message.clone()));
            let letter_id = token::hash(&format!("{} {id} {}", site.id, last.number))[..32].to_owned();
            let letter = letters::to_shopper(letter_id, take_over.email.clone(), &site, &locale, &replies);
            if !courier.send(&site, letter).await? {
                return self.store.delete_delivery(delivery_id).await;
            }
            emailed = last.number;
        }
        let Some(mut locked) = self.store.lock_take_over(id).await? else { return Ok(()) };
        locked.take_over.emailed = emailed;
        locked.delete_delivery(delivery_id).await?;
        // A reply that came meanwhile found this delivery waiting, and so queued none.
        self.queue_unseen_replies(&mut locked).await?;
        self.commit(locked).await.map(drop)
    }

    async fn postpone(&self, delivery: &Delivery<Errand>, channel: &str, error: &str) -> Result<()> {
        tracing::warn!(site = self.store.site_id(), channel, attempts = delivery.attempts, "cannot deliver: {error}");
        if delivery.attempts >= ATTEMPTS_BEFORE_NOTICE {
            self.store.notify(NoticeKind::DeliveryFailed, channel, error).await?;
        }
        if delivery.attempts >= MAX_ATTEMPTS {
            return self.store.delete_delivery(&delivery.id).await;
        }
        let wait = self.timing.retry * (1 << (delivery.attempts - 1).min(16));
        self.store.postpone_delivery(&delivery.id, wait.min(HOUR)).await
    }
}

/// A mail server's refusal quotes the address, which must not outlive its conversation in a log or a notice.
fn without(error: &str, address: &str) -> String {
    if address.is_empty() { error.to_owned() } else { error.replace(address, "the shopper's address") }
}
