//! Finds the merchant's own answers to a message, for either assistant.

use aisle_catalog::Product;
use aisle_common::text::clip;
use aisle_language::{gist::Gist, model::Model, text::words};
use aisle_tools::{TurnContext, answers::FoundAnswer};
use anyhow::Result;
use tokio::task::spawn_blocking;

use super::reading::gist_of;

const MAX_CHARS: usize = 300;

/// The best first. `subject` is the product that the message is about, if any.
pub async fn find<'a>(
    turn: &'a TurnContext,
    text: &str,
    language: &str,
    subject: Option<&Product>,
    least: f32,
) -> Result<Vec<FoundAnswer<'a>>> {
    let entries = &turn.answers.entries;
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let has_answers = |product: &&Product| entries.iter().any(|(it, _)| it.about.iter().any(|it| it.id == product.id));
    let (subject, text) = (subject.filter(has_answers), clip(text, MAX_CHARS));
    let titles = Vec::from_iter([""].into_iter().chain(subject.map(|it| it.title.as_str())).map(str::to_owned));
    let (text, language, model) = (text.to_owned(), language.to_owned(), turn.embedding_model().cloned());
    let read = move || titles.iter().map(|title| read_question(&text, &language, title, model.as_deref())).collect();
    let gists: Result<Vec<Gist>> = spawn_blocking(read).await?;
    let gists = gists?;
    Ok(turn.answers.nearest(least, |answer| match &answer.about {
        Some(about) => gists.get(1).filter(|_| subject.is_some_and(|product| product.id == about.id)),
        None => gists.first(),
    }))
}

/// It blocks while the model runs. The words of a product's `title` are left out: two questions that name one product
/// would otherwise seem alike, whatever they ask.
pub fn read_question(text: &str, language: &str, title: &str, model: Option<&Model>) -> Result<Gist> {
    let (named, text) = (words(title), text.to_lowercase());
    let is_named = |piece: &&str| words(piece).first().is_some_and(|word| named.contains(word));
    let text = Vec::from_iter(text.split_whitespace().filter(|piece| !is_named(piece))).join(" ");
    let vector = model.map(|model| model.embed(&[&text])).transpose()?.and_then(|mut vectors| vectors.pop());
    Ok(Gist { vector, ..gist_of(&text, language) })
}
