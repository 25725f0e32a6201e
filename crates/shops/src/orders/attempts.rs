//! Limits guessing at a guest's order. The counts are in the database, so they hold across replicas.

use std::net::IpAddr;

use aisle_common::{clock::HOUR, token};
use aisle_store::Store;
use anyhow::Result;

use super::plain_number;

/// Mismatches in an hour, for one conversation, one order number or one email address.
const MAX_MISMATCHES: i64 = 5;
/// Many people can share an address.
const MAX_MISMATCHES_OF_VISITOR: i64 = 10;

/// It counts as a mismatch from its start, so that attempts made at once cannot pass the limit together.
pub struct Attempt {
    counters: Vec<String>,
}

impl Attempt {
    /// `None` if a limit has been reached. It never depends on whether the order exists.
    pub async fn begin(
        store: &Store,
        visitor: Option<IpAddr>,
        conversation_id: &str,
        number: &str,
        email: &str,
    ) -> Result<Option<Self>> {
        let visitor = visitor.map(|visitor| (format!("visitor {visitor}"), MAX_MISMATCHES_OF_VISITOR));
        let others = [
            format!("conversation {conversation_id}"),
            format!("number {}", plain_number(number).unwrap_or_default()),
            format!("email {}", email.trim()),
        ];
        let mut attempt = Self { counters: Vec::new() };
        for (subject, limit) in visitor.into_iter().chain(others.map(|subject| (subject, MAX_MISMATCHES))) {
            let counter = format!("order attempts {}", token::hash(&subject.to_lowercase()));
            let count = store.count_up(&counter, 1, HOUR).await?;
            attempt.counters.push(counter);
            if count > limit {
                return attempt.withdraw(store).await.map(|()| None);
            }
        }
        Ok(Some(attempt))
    }

    /// For an attempt that was no mismatch.
    pub async fn withdraw(self, store: &Store) -> Result<()> {
        for counter in &self.counters {
            store.count_up(counter, -1, HOUR).await?;
        }
        Ok(())
    }
}
