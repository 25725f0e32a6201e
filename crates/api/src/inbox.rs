//! Conversations that a person takes over, the hours in which one can, and who is alerted.

use aisle_protocol::{MAX_MESSAGE_LENGTH, Message, Page, cart::Cart};
use serde::{Deserialize, Serialize};

use crate::{Check, Problem, Setting, at_most, line, mail::mailbox, paragraphs, within};

pub const MAX_REPLY_PRODUCTS: usize = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum TakeOverState {
    /// The shopper waits for a person, and the assistant goes on helping.
    Waiting,
    /// A person has it, and the assistant is silent.
    Taken,
    HandedBack,
    #[default]
    Closed,
}

impl TakeOverState {
    /// Whether the conversation is in the inbox.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Waiting | Self::Taken)
    }
}

/// A member, or an API key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Person {
    pub id: String,
    pub name: String,
}

/// How a conversation stands with the team. A time of 0 means never.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct TakeOver {
    pub conversation_id: String,
    pub state: TakeOverState,
    /// Rises with every change to any of the site's take-overs.
    pub change: i64,
    pub reason: String,
    /// When the shopper last began to wait.
    pub asked_at: i64,
    /// Who has it, or had it last.
    pub person: Person,
    pub person_active_at: i64,
    /// Since when the shopper has had no answer from a person.
    pub unanswered_since: i64,
    /// The start of what the shopper last wrote.
    pub latest_text: String,
    pub latest_text_at: i64,
    /// Where the shopper asked to be written to, or empty.
    pub email: String,
    /// The shopper has begun another conversation or signed out, so only email reaches them.
    pub has_left: bool,
    /// How many messages the team has sent, and how many of them were seen and emailed.
    pub sent: u32,
    pub read: u32,
    pub emailed: u32,
    pub person_typing_until: i64,
    pub shopper_typing_until: i64,
    /// What the shopper's browser last said. Nothing proves it.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub page: Option<Page>,
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub cart: Option<Cart>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Inbox {
    /// Pass it as `after` to wait for the next change.
    pub change: i64,
    pub waiting_count: i64,
    /// Those that are taken, then those that have waited longest: 200 at most.
    pub conversations: Vec<TakeOver>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct ChangeQuery {
    /// The `change` of an earlier answer. The answer then waits for a later one, for 25 seconds at most.
    pub after: Option<i64>,
}

/// A conversation with all that a person needs to answer it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LiveConversation {
    pub take_over: TakeOver,
    /// AI SDK UI messages. A person's has their name in `metadata.person`.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Object>))]
    pub messages: Vec<Message>,
    pub notes: Vec<Note>,
    /// The verified customer, or empty.
    pub customer_id: String,
    pub is_shopper_typing: bool,
    /// Whether the site has a mail server, which sends the replies that the shopper does not see.
    pub sends_email: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TakeOverEdit {
    /// `taken`, `handed_back` or `closed`.
    pub state: Option<TakeOverState>,
    /// Goes ahead though another person has the conversation.
    pub overrides: bool,
}

impl Check for TakeOverEdit {
    fn check(&mut self) -> Result<(), Problem> {
        match self.state {
            None | Some(TakeOverState::Waiting) => {
                Err(Problem::new("body", "The state must be taken, handed_back or closed.").at("state"))
            }
            Some(_) => Ok(()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct NewReply {
    /// Any id of your own. A second reply with the same one is not sent, so a request can be repeated.
    pub id: String,
    /// Markdown. It may be empty if there are products.
    pub text: String,
    /// Shown as cards.
    pub product_ids: Vec<String>,
}

impl Check for NewReply {
    fn check(&mut self) -> Result<(), Problem> {
        if !self.id.is_empty() {
            line("id", &mut self.id, 100)?;
        }
        at_most("product_ids", self.product_ids.len(), MAX_REPLY_PRODUCTS)?;
        message_text(&mut self.text, self.product_ids.is_empty())
    }
}

/// Only the team reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Note {
    pub author: String,
    pub text: String,
    pub created_at: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewNote {
    pub text: String,
}

impl Check for NewNote {
    fn check(&mut self) -> Result<(), Problem> {
        message_text(&mut self.text, true)
    }
}

fn message_text(text: &mut String, is_required: bool) -> Result<(), Problem> {
    paragraphs("text", text, MAX_MESSAGE_LENGTH)?;
    if is_required && text.is_empty() {
        return Err(Problem::new("required", "This cannot be empty.").at("text"));
    }
    Ok(())
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default)]
pub struct ProductSearch {
    pub search: String,
}

/// A product that a reply can show.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FoundProduct {
    pub id: String,
    pub title: String,
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub price: aisle_protocol::Money,
    pub is_available: bool,
}

/// Whether shoppers are offered a person, and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TeamHours {
    /// While it is off, a hand-over only marks the conversation.
    pub offers_person: bool,
    /// In the shop's time zone. With none, someone is there whenever a dashboard is open.
    pub periods: Vec<Period>,
}

/// One that ends before it starts runs past midnight, and one that ends when it starts lasts a whole day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Period {
    /// The days on which it starts, from 1 for Monday to 7.
    pub days: Vec<u8>,
    /// Such as "09:00".
    pub from: String,
    pub until: String,
}

/// The hour and the minute of "09:30".
pub fn time_of_day(text: &str) -> Option<(i8, i8)> {
    let (hour, minute) = text.split_once(':')?;
    Some((hour.parse().ok()?, minute.parse().ok()?))
        .filter(|(hour, minute)| (0..24).contains(hour) && (0..60).contains(minute))
}

impl Default for TeamHours {
    fn default() -> Self {
        Self { offers_person: true, periods: Vec::new() }
    }
}

impl Check for TeamHours {
    fn check(&mut self) -> Result<(), Problem> {
        at_most("periods", self.periods.len(), 21)?;
        for Period { days, from, until } in &mut self.periods {
            days.sort_unstable();
            days.dedup();
            days.iter().try_for_each(|day| within("periods", *day, 1..=7))?;
            if days.is_empty() || time_of_day(from).is_none() || time_of_day(until).is_none() {
                let why = "Each period needs a day, and two times such as 09:00.";
                return Err(Problem::new("period", why).at("periods"));
            }
        }
        Ok(())
    }
}

impl Setting for TeamHours {
    const NAME: &str = "team-hours";
}

/// Who hears that a shopper is waiting, beside those with the dashboard open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Alerts {
    /// Emails each member who may reply.
    pub emails_members: bool,
    /// More addresses.
    pub emails: Vec<String>,
    /// Stored encrypted, since Slack's is a secret.
    pub webhook_url: String,
    /// What the webhook's requests are signed with. The server makes it, and ignores what is sent.
    pub webhook_key: String,
}

impl Default for Alerts {
    fn default() -> Self {
        Self { emails_members: true, emails: Vec::new(), webhook_url: String::new(), webhook_key: String::new() }
    }
}

impl Check for Alerts {
    fn check(&mut self) -> Result<(), Problem> {
        at_most("emails", self.emails.len(), 20)?;
        self.emails.iter_mut().try_for_each(|address| mailbox("emails", address))?;
        paragraphs("webhook_url", &mut self.webhook_url, 2000)
    }
}

impl Setting for Alerts {
    const NAME: &str = "alerts";
}
