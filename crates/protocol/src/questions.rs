//! The `clarifying_questions` client tool.

use serde::{Deserialize, Serialize};

use crate::Json;

pub const MAX_QUESTIONS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Questions {
    /// 1 to 4.
    #[cfg_attr(feature = "schema", schemars(length(min = 1, max = MAX_QUESTIONS)))]
    pub questions: Vec<Question>,
}

impl Questions {
    /// The questions of a call's input, if it holds any that can be asked.
    pub fn read(input: Option<&Json>) -> Option<Vec<Question>> {
        let mut questions = input?.read::<Self>().ok()?.questions;
        questions.retain(|question| !question.text.trim().is_empty());
        (!questions.is_empty()).then_some(questions)
    }
}

/// An input that asks for consent to an action. A client that does not know it shows the question.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Confirmation {
    /// One, whose first option is consent and whose second is refusal.
    pub questions: Vec<Question>,
    pub action: String,
    /// A line each.
    pub details: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Question {
    pub text: String,
    /// The shopper can always write another answer.
    #[serde(default)]
    pub options: Vec<String>,
    /// Whether several options can be chosen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub multiple: bool,
    /// Whether a written answer must be an email address.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub email: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Outcome {
    pub status: Status,
    /// Only the questions that were answered.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<Answer>,
}

impl From<Status> for Outcome {
    fn from(status: Status) -> Self {
        Self { status, answers: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Answered,
    Skipped,
    Closed,
    SetAside,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Answer {
    pub question: String,
    #[serde(default)]
    pub choices: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<String>,
}
