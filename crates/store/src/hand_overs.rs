//! The times that a conversation was handed to a person. Only the shop's team reads them.

use aisle_api::conversations::HandOver;
use anyhow::Result;
use sqlx::{query, query_scalar};

use crate::Store;

impl Store {
    /// Keeps the hand-over, and marks the conversation with its reason. Does nothing if the conversation is gone.
    pub async fn hand_over(&self, conversation_id: &str, hand_over: &HandOver) -> Result<()> {
        let add = query(
            "INSERT INTO hand_overs (site_id, conversation_id, position, body)
             SELECT site_id, id, (SELECT COUNT(*) FROM hand_overs WHERE site_id = $1 AND conversation_id = $2), $3
             FROM conversations WHERE site_id = $1 AND id = $2",
        );
        add.bind(&self.site)
            .bind(conversation_id)
            .bind(serde_json::to_string(hand_over)?)
            .execute(&self.writers)
            .await?;
        self.mark_for_person(conversation_id, &hand_over.reason).await
    }

    /// Oldest first.
    pub async fn hand_overs(&self, conversation_id: &str) -> Result<Vec<HandOver>> {
        let bodies =
            query_scalar("SELECT body FROM hand_overs WHERE site_id = $1 AND conversation_id = $2 ORDER BY position");
        let bodies: Vec<String> = bodies.bind(&self.site).bind(conversation_id).fetch_all(&self.readers).await?;
        bodies.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
    }
}
