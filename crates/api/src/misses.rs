//! What shoppers asked for and did not get, and their ratings of replies.

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, answers::check_questions, line, search::Synonyms, within};

pub const PAGE_LENGTH: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum MissKind {
    /// A search of the catalog found nothing, or only near misses.
    NoMatch,
    /// No page or listing answered a question.
    Unanswered,
    /// The product is sold out, or is not to be had in the size or colour asked for.
    SoldOut,
    /// The shopper rated the reply as not helpful.
    BadRating,
}

impl MissKind {
    pub const ALL: [Self; 4] = [Self::NoMatch, Self::Unanswered, Self::SoldOut, Self::BadRating];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum MissState {
    #[default]
    Open,
    /// If it is missed again, it is listed as open again.
    Mended,
    /// It stays dismissed, however often it comes.
    Dismissed,
}

/// Misses of one kind that mean the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MissGroup {
    pub id: String,
    pub kind: MissKind,
    /// The commonest wording of what was searched for or asked.
    pub subject: String,
    /// The product that it is about, if the catalog still has it.
    pub product: Option<NamedProduct>,
    /// How many conversations it came up in.
    pub conversations: i64,
    pub last_at: i64,
    /// Up to 5 different wordings, the latest first.
    pub examples: Vec<MissExample>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NamedProduct {
    pub id: String,
    /// Ignored in a request.
    #[serde(default)]
    pub title: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MissExample {
    pub conversation_id: String,
    /// The start of the shopper's message.
    pub question: String,
    /// Such as "fr", or empty.
    pub language: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct MissQuery {
    /// Every kind unless given.
    #[cfg_attr(feature = "openapi", schema(inline), param(inline))]
    pub kind: Option<MissKind>,
    /// `open` unless given.
    #[cfg_attr(feature = "openapi", schema(inline), param(inline))]
    pub state: MissState,
    /// Only the last so many days. 0, the default, is all that is kept.
    pub days: u32,
    /// How many groups to skip. A page has 20.
    pub offset: u32,
}

impl Check for MissQuery {
    fn check(&mut self) -> Result<(), Problem> {
        within("days", self.days, 0..=3650)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MissPage {
    /// How many groups there are on all pages.
    pub total: usize,
    /// Those that came up in the most conversations are first.
    pub groups: Vec<MissGroup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct MissEdit {
    pub state: MissState,
}

impl Check for MissEdit {}

/// Makes two words or phrases mean the same in search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewSynonym {
    /// What shoppers write. Commas separate several.
    pub asked: String,
    /// What the catalog calls it.
    pub listed: String,
}

impl Check for NewSynonym {
    fn check(&mut self) -> Result<(), Problem> {
        for (field, text) in [("asked", &mut self.asked), ("listed", &mut self.listed)] {
            line(field, text, 140)?;
            if Synonyms::phrases(text).next().is_none() {
                return Err(Problem::new("required", "This cannot be empty.").at(field));
            }
        }
        Ok(())
    }
}

/// Makes a product come up for some questions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Promotion {
    pub questions: Vec<String>,
    pub product_id: String,
}

impl Check for Promotion {
    fn check(&mut self) -> Result<(), Problem> {
        check_questions("questions", &mut self.questions)?;
        line("product_id", &mut self.product_id, 1000)
    }
}

/// What the widget posts to `{endpoint}/{id}/rating`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplyRating {
    pub message_id: String,
    pub rating: Rating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rating {
    Good,
    Bad,
    /// Takes an earlier rating back.
    None,
}

impl Check for ReplyRating {
    fn check(&mut self) -> Result<(), Problem> {
        line("message_id", &mut self.message_id, 200)
    }
}
