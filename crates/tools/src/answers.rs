//! The merchant's own answers, ready to be compared with a shopper's message.

use aisle_api::answers::Answer;
use aisle_language::gist::Gist;

#[derive(Default)]
pub struct AnswerIndex {
    /// Each answer, oldest first, with the gist of each of its questions.
    pub entries: Vec<(Answer, Vec<Gist>)>,
}

pub struct FoundAnswer<'a> {
    pub answer: &'a Answer,
    /// The one of its questions that is nearest.
    pub question: &'a str,
    pub likeness: f32,
}

impl AnswerIndex {
    /// The answers that are at least so alike, the best first. `gist_for` gives the message as an answer should read
    /// it, or `None` where that answer does not apply.
    pub fn nearest<'g>(&self, least: f32, gist_for: impl Fn(&Answer) -> Option<&'g Gist>) -> Vec<FoundAnswer<'_>> {
        // The sort is stable, so of two that are equally near the newer one wins.
        let found = self.entries.iter().rev().filter_map(|(answer, gists)| {
            let asked = gist_for(answer)?;
            let scored = gists.iter().map(|gist| gist.likeness(asked)).zip(&answer.questions);
            let (likeness, question) = scored.max_by(|one, other| one.0.total_cmp(&other.0))?;
            (likeness >= least).then_some(FoundAnswer { answer, question, likeness })
        });
        let mut found = Vec::from_iter(found);
        found.sort_by(|one, other| other.likeness.total_cmp(&one.likeness));
        found
    }
}
