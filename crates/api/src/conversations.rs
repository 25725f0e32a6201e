//! Shoppers' conversations as the team reads them, and how long they are kept.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Check, Problem, Setting, paragraphs, within};

pub const DEFAULT_PAGE_LENGTH: u32 = 25;
pub const MAX_PAGE_LENGTH: u32 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Conversation {
    pub id: String,
    pub created_at: i64,
    /// When the shopper last sent something.
    pub updated_at: i64,
    /// Why a person should look at it, or empty.
    pub needs_person: String,
    /// The verified customer, or empty.
    pub customer_id: String,
    /// The version that answered last. Absent if its agent was deleted, or it is older than agents.
    pub answered_by: Option<AnsweredBy>,
    #[serde(flatten)]
    pub summary: Summary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AnsweredBy {
    pub agent_id: String,
    pub agent_name: String,
    pub version_id: String,
    pub version_number: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Summary {
    /// The start of it, on one line.
    pub first_message: String,
    /// The shopper's and the assistant's.
    pub message_count: i64,
    /// Taps on "Add to cart", and the assistant's requests to add. Neither proves that the cart changed.
    pub cart_requests: i64,
    /// The widget's language, such as "fr-CA", or empty.
    pub language: String,
}

/// Which conversations to list. All that is given must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct ConversationQuery {
    /// Words, or parts of words, that were all said or are in the name of a product shown. Case and accents do not matter.
    pub search: String,
    /// Only those marked for a person.
    pub needs_person: bool,
    /// Only those with a request to add to the cart.
    pub asked_for_cart: bool,
    /// Only those that began at this time or later.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub began_from: Option<i64>,
    /// Only those that began before this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub began_before: Option<i64>,
    /// The `next` of the page before.
    pub cursor: String,
    /// 25 unless given, and 100 at most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
}

impl Check for ConversationQuery {
    fn check(&mut self) -> Result<(), Problem> {
        paragraphs("search", &mut self.search, 200)?;
        if !self.cursor.is_empty() && self.cursor.parse::<i64>().is_err() {
            return Err(Problem::new("cursor", "The cursor must be the `next` of an earlier page.").at("cursor"));
        }
        within("limit", self.limit.unwrap_or(1), 1..=MAX_PAGE_LENGTH)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ConversationPage {
    /// Newest first, by when they began.
    pub conversations: Vec<Conversation>,
    /// The next page's cursor. Absent on the last page.
    pub next: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct ConversationEdit {
    /// Empty marks it as handled.
    pub needs_person: String,
}

impl Check for ConversationEdit {
    fn check(&mut self) -> Result<(), Problem> {
        if self.needs_person.is_empty() { Ok(()) } else { crate::line("needs_person", &mut self.needs_person, 200) }
    }
}

/// A conversation for programs to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Transcript {
    #[serde(flatten)]
    pub conversation: Conversation,
    pub messages: Vec<TranscriptMessage>,
    /// Oldest first. They stay when the conversation is marked as handled.
    pub hand_overs: Vec<HandOver>,
}

/// One reason why a reply asked for a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct HandOver {
    /// The reply, which holds its tool calls.
    pub message_id: String,
    pub reason: String,
    /// The model's text and calls that the shopper was not shown, if any.
    pub withheld: String,
    pub created_at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct TranscriptMessage {
    pub id: String,
    /// "user" or "assistant".
    pub role: String,
    /// The name of the member of the team who wrote it, unless the assistant did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub person: Option<String>,
    pub blocks: Vec<TranscriptBlock>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TranscriptBlock {
    Text {
        text: String,
    },
    /// It proves a request, never a cart change.
    AddToCartRequest {
        product_id: String,
        variant_id: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        variant_label: Option<String>,
    },
    /// A card is the output of the tool of its name.
    ToolCall {
        name: String,
        input: Value,
        #[serde(skip_serializing_if = "Option::is_none")]
        output: Option<Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
    },
    File {
        filename: String,
        media_type: String,
    },
    Data {
        name: String,
        data: Value,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Retention {
    /// A conversation is deleted this long after its last message. 0 keeps it for ever.
    pub days: u32,
}

impl Default for Retention {
    fn default() -> Self {
        Self { days: 90 }
    }
}

impl Check for Retention {
    fn check(&mut self) -> Result<(), Problem> {
        within("days", self.days, 0..=3650)
    }
}

impl Setting for Retention {
    const NAME: &str = "retention";
}
