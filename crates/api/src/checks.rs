//! Checks: messages to send to the assistant, and what its reply must show or say.

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, answers::check_questions, line, misses::NamedProduct, paragraphs};

pub const MAX_CHECKS: usize = 100;

/// A made-up visit. It is no shopper's, and counts in no figure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Visit {
    /// Each is sent once the one before has its reply.
    pub messages: Vec<String>,
    /// The widget's language, such as "fr". English if empty.
    pub language: String,
    /// The page that the visitor is on, or empty.
    pub page_url: String,
    /// The product that "it" means at the start, or empty.
    pub product_id: String,
}

impl Check for Visit {
    fn check(&mut self) -> Result<(), Problem> {
        check_questions("messages", &mut self.messages)?;
        paragraphs("language", &mut self.language, 35)?;
        paragraphs("page_url", &mut self.page_url, 2000)?;
        paragraphs("product_id", &mut self.product_id, 1000)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ReplyCheck {
    /// Ignored in a request.
    pub id: String,
    pub visit: Visit,
    /// A product that the last reply must show.
    pub shows: Option<NamedProduct>,
    /// Words that the last reply must say, in this order. Case, accents and punctuation do not matter.
    pub says: String,
}

impl Check for ReplyCheck {
    fn check(&mut self) -> Result<(), Problem> {
        self.visit.check()?;
        paragraphs("says", &mut self.says, 300)?;
        if !self.says.contains(char::is_alphanumeric) && (self.shows.is_none() || !self.says.is_empty()) {
            return Err(Problem::new("expectation", "Give words to say, a product to show, or both.").at("says"));
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct NewCheckRun {
    /// A version or a draft.
    pub version_id: String,
}

impl Check for NewCheckRun {
    fn check(&mut self) -> Result<(), Problem> {
        line("version_id", &mut self.version_id, 64)
    }
}

/// A version's latest run of all the checks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CheckRun {
    pub version_id: String,
    pub started_at: i64,
    pub is_running: bool,
    /// How many checks it has to run.
    pub total: usize,
    pub results: Vec<CheckResult>,
}

impl CheckRun {
    pub fn count(&self, outcome: CheckOutcome) -> usize {
        self.results.iter().filter(|result| result.outcome == outcome).count()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CheckResult {
    pub check_id: String,
    pub outcome: CheckOutcome,
    /// The start of the last reply's text.
    pub said: String,
    /// The titles of the products that it showed.
    pub shown: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum CheckOutcome {
    Passed,
    Failed,
    /// Checks had spent their share of the day's tokens.
    Skipped,
}
