//! Decides who is to be told what, and stores that with the change itself.

use std::time::Duration;

use aisle_api::{
    access::{Area, Level},
    inbox::{Alerts, TakeOver},
    mail::MailServer,
};
use aisle_common::token;
use aisle_store::LockedTakeOver;
use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::Inbox;

/// Names in the vault.
pub const WEBHOOK_URL: &str = "alerts:url";
pub const WEBHOOK_KEY: &str = "alerts:key";

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Waiting,
    LeftEmail,
    Test,
}

/// A delivery's body. None holds the shopper's address, which is read when it is needed.
#[derive(Serialize, Deserialize)]
pub enum Errand {
    Webhook(Occasion),
    EmailTeam(Occasion, String),
    /// All the replies that the shopper has neither seen nor been sent.
    EmailShopper,
}

pub struct Recipients {
    emails: Vec<String>,
    has_webhook: bool,
}

impl Recipients {
    pub async fn alert(&self, locked: &mut LockedTakeOver, occasion: Occasion) -> Result<()> {
        let emails = self.emails.iter().map(|address| Errand::EmailTeam(occasion, address.clone()));
        for errand in self.has_webhook.then_some(Errand::Webhook(occasion)).into_iter().chain(emails) {
            locked.queue_delivery(&token::id(), &errand, Duration::ZERO).await?;
        }
        Ok(())
    }
}

impl Inbox {
    pub(crate) async fn recipients(&self) -> Result<Recipients> {
        let store = &self.store;
        let (mail, secrets) = tokio::try_join!(store.setting::<MailServer>(), store.secrets())?;
        let has_webhook = secrets.iter().any(|secret| secret.name == WEBHOOK_URL);
        if mail.host.is_empty() {
            return Ok(Recipients { emails: Vec::new(), has_webhook });
        }
        let (Alerts { emails_members, mut emails, .. }, members, roles) =
            tokio::try_join!(store.setting(), store.members(), store.roles())?;
        let may_reply =
            |id: &str| roles.iter().any(|role| role.id == id && role.level(Area::Conversations) == Level::Edit);
        let people = members.into_iter().filter(|member| !member.email.is_empty() && may_reply(&member.role_id));
        emails.extend(people.filter(|_| emails_members).map(|member| member.email));
        emails.iter_mut().for_each(|address| address.make_ascii_lowercase());
        emails.sort();
        emails.dedup();
        Ok(Recipients { emails, has_webhook })
    }

    /// A conversation has one such delivery at most, so two replicas never send the same replies.
    pub(crate) async fn queue_unseen_replies(&self, locked: &mut LockedTakeOver) -> Result<()> {
        let TakeOver { conversation_id, email, sent, read, emailed, .. } = &locked.take_over;
        if !email.is_empty() && sent > read.max(emailed) {
            let id = format!("replies {conversation_id}");
            locked.queue_delivery(&id, &Errand::EmailShopper, self.timing.unseen).await?;
        }
        Ok(())
    }
}
