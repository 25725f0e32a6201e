//! Checks who may access a conversation.

use aisle_common::token;
use aisle_store::ConversationOwner;
use subtle::ConstantTimeEq;

use super::Refusal;

/// The credentials that a request presents for a conversation.
pub fn holder(key: Option<&str>, customer_id: Option<&str>, is_playground: bool) -> ConversationOwner {
    ConversationOwner {
        key_hash: key.filter(|key| !key.is_empty()).map(token::hash).unwrap_or_default(),
        customer_id: customer_id.unwrap_or_default().to_owned(),
        is_playground,
    }
}

/// A conversation begun with a key always needs that key. Once a customer is verified in it, it needs that customer
/// too.
pub fn check(holder: &ConversationOwner, requester: &ConversationOwner) -> Result<(), Refusal> {
    let has_key = holder.key_hash.is_empty() || holder.key_hash.as_bytes().ct_eq(requester.key_hash.as_bytes()).into();
    if !has_key || holder.is_playground != requester.is_playground {
        return Err(Refusal::WrongKey);
    }
    match requester.customer_id.as_str() {
        id if holder.customer_id.is_empty() || holder.customer_id == id => Ok(()),
        "" => Err(Refusal::SignedOut),
        _ => Err(Refusal::OtherCustomer),
    }
}
