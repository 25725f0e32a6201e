//! What a reply notes in its `metadata` of how well it answered. Misses are read from there, once it is stored.

use aisle_api::misses::MissKind;
use aisle_protocol::{Json, Message};
use serde::{Deserialize, Serialize};

use crate::Responder;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ReplyOutcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<Shortfall>,
    /// The id of the merchant's answer that it gave or was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shop_answer: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Shortfall {
    pub kind: MissKind,
    /// Empty unless it concerns one product.
    pub product_id: String,
}

impl ReplyOutcome {
    pub fn of(reply: &Message) -> Self {
        reply.metadata.as_ref().and_then(|json| serde_json::from_str(json.as_str()).ok()).unwrap_or_default()
    }
}

impl Responder<'_> {
    pub(crate) fn note_shortfall(&self, kind: MissKind, product_id: &str) {
        let shortfall = Some(Shortfall { kind, product_id: product_id.to_owned() });
        self.describe(Json::of(&ReplyOutcome { shortfall, shop_answer: None }));
    }

    pub(crate) fn note_shop_answer(&self, id: &str) {
        self.describe(Json::of(&ReplyOutcome { shortfall: None, shop_answer: Some(id.to_owned()) }));
    }
}
