//! The merchant's own answers, which both assistants use ahead of the shop's pages.

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, at_most, line, misses::NamedProduct, paragraphs};

pub const MAX_ANSWERS: usize = 500;
pub const MAX_QUESTIONS: usize = 10;
pub const MAX_QUESTION_CHARS: usize = 300;
pub const MAX_PRODUCTS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Answer {
    /// Ignored in a request.
    pub id: String,
    /// Ways to ask for it, in any language.
    pub questions: Vec<String>,
    /// Markdown. It may be empty if there are products to show.
    pub text: String,
    /// The products to show with it.
    pub shows: Vec<NamedProduct>,
    /// With one, it answers only while that product is spoken of.
    pub about: Option<NamedProduct>,
}

impl Answer {
    pub fn products_mut(&mut self) -> impl Iterator<Item = &mut NamedProduct> {
        self.shows.iter_mut().chain(&mut self.about)
    }
}

impl Check for Answer {
    fn check(&mut self) -> Result<(), Problem> {
        check_questions("questions", &mut self.questions)?;
        paragraphs("text", &mut self.text, 2000)?;
        if self.text.is_empty() && self.shows.is_empty() {
            return Err(Problem::new("required", "This cannot be empty.").at("text"));
        }
        at_most("shows", self.shows.len(), MAX_PRODUCTS)
    }
}

pub(crate) fn check_questions(field: &str, questions: &mut [String]) -> Result<(), Problem> {
    if questions.is_empty() {
        return Err(Problem::new("required", "This cannot be empty.").at(field));
    }
    at_most(field, questions.len(), MAX_QUESTIONS)?;
    questions.iter_mut().try_for_each(|question| line(field, question, MAX_QUESTION_CHARS))
}
