//! Ends a halted reply, and asks a person to take over where one must.

use aisle_api::secrets::Contact;
use aisle_store::Store;
use anyhow::Result;

use crate::{context::TurnContext, halt::Halt, phrases::Phrases};

/// The message shown in place of a halted reply. A hand-over also marks the conversation as needing a person.
pub async fn closing_message(halt: &Halt, turn: &TurnContext, store: &Store) -> Result<Option<String>> {
    let phrases = Phrases::of(turn);
    match halt {
        Halt::Suppressed => return Ok(None),
        Halt::Ended => return Ok(Some(phrases.ended.to_owned())),
        Halt::HandOver(_) => {}
    }
    let details = turn.halt.details();
    let mut withheld = details.withheld.join("\n\n");
    for reason in details.reasons {
        store.hand_over(&turn.conversation_id, &turn.hand_over(reason, std::mem::take(&mut withheld))).await?;
    }
    let words = if details.has_unsure_write { phrases.may_have_happened } else { phrases.no_answer };
    let link = contact_link(store).await?;
    let link = if link.is_empty() { link } else { format!(" [{}](<{link}>)", phrases.contact) };
    Ok(Some(format!("{words}{link}")))
}

/// Where shoppers reach the shop: its contact link, or else its address. May be empty.
pub async fn contact_link(store: &Store) -> Result<String> {
    let Contact { link } = store.setting().await?;
    if !link.is_empty() {
        return Ok(link);
    }
    Ok(store.site().await?.map(|site| site.address).unwrap_or_default())
}
