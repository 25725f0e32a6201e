//! Ends a halted reply, and asks a person to take over where one must.

use aisle_api::secrets::Contact;
use aisle_store::Store;
use anyhow::Result;

use crate::{context::TurnContext, halt::Halt, phrases::Phrases};

/// The message shown in place of a halted reply. A hand-over also marks the conversation as needing a person.
pub async fn closing_message(halt: &Halt, turn: &TurnContext, store: &Store) -> Result<Option<String>> {
    let phrases = Phrases::of(turn);
    let reason = match halt {
        Halt::Suppressed => return Ok(None),
        Halt::Ended => return Ok(Some(phrases.ended.to_owned())),
        Halt::HandOver(reason) => reason,
    };
    store.mark_for_person(&turn.conversation_id, reason).await?;
    let Contact { mut link } = store.setting().await?;
    if link.is_empty() {
        link = store.site().await?.map(|site| site.address).unwrap_or_default();
    }
    let link = if link.is_empty() { link } else { format!(" [{}](<{link}>)", phrases.contact) };
    Ok(Some(format!("{}{link}", phrases.no_answer)))
}
