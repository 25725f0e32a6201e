//! What the list shows of a conversation, and what its search sees.

use std::collections::HashSet;

use aisle_api::conversations::Summary;
use aisle_protocol::{
    Message, Metadata, Part, Role,
    cart::CartUpdate,
    questions::{Outcome, Questions},
    tools,
};
use serde_json::Value;

use super::search::fold;

const FIRST_MESSAGE_LENGTH: usize = 200;
const MAX_LANGUAGE_LENGTH: usize = 35;
/// These bound the memory that one conversation can take in the index. A novel has far fewer different words.
const MAX_WORDS: usize = 100_000;
const MAX_BYTES: usize = 2_000_000;
const MAX_WORD_BYTES: usize = 50_000;

pub fn of(messages: &[Message]) -> Summary {
    let asked = || messages.iter().filter(|message| message.role == Role::User);
    let opening = asked().flat_map(said).next().unwrap_or_default();
    let opening = opening.split_whitespace().collect::<Vec<_>>().join(" ");
    let page = asked().rev().find_map(|message| message.metadata.as_ref()?.read::<Metadata>().ok());
    // Count per exchange, so that a tap on an add button and the call that carries it out count as one request.
    let exchanges = messages.chunk_by(|_, next| next.role != Role::User);
    Summary {
        first_message: opening.chars().take(FIRST_MESSAGE_LENGTH).collect(),
        message_count: messages.len() as i64,
        cart_requests: exchanges.filter(|exchange| exchange.iter().any(asks_for_cart)).count() as i64,
        language: page.map(|page| page.locale).filter(|tag| tag.len() <= MAX_LANGUAGE_LENGTH).unwrap_or_default(),
    }
}

/// Each word once, with spaces between them.
pub fn words(messages: &[Message]) -> String {
    let texts = messages.iter().flat_map(|message| said(message).into_iter().chain(products_shown(message)));
    let (mut seen, mut room) = (HashSet::new(), MAX_BYTES);
    let different =
        texts.flat_map(|text| fold(&text)).filter(|word| word.len() <= MAX_WORD_BYTES && seen.insert(word.clone()));
    let fits = |word: &String| room.checked_sub(word.len()).map(|left| room = left).is_some();
    Vec::from_iter(different.filter(fits).take(MAX_WORDS)).join(" ")
}

/// The names on its cards, which the reply's words often leave out.
fn products_shown(message: &Message) -> Vec<String> {
    let cards = message.parts.iter().filter_map(|part| part.named());
    let cards = cards.filter(|(name, _)| tools::PRODUCT_CARDS.contains(name) || tools::is_cart(name));
    let mut titles = Vec::new();
    for card in cards.filter_map(|(_, payload)| serde_json::from_str::<Value>(payload?.as_str()).ok()) {
        let entries = ["items", "lines"].into_iter().filter_map(|list| card[list].as_array()).flatten().chain([&card]);
        let names = entries.filter_map(|entry| entry["product"]["title"].as_str().or(entry["title"].as_str()));
        titles.extend(names.map(str::to_owned));
    }
    titles
}

fn asks_for_cart(message: &Message) -> bool {
    let calls = message.calls().filter(|call| call.name == tools::UPDATE_CART);
    let mut inputs = calls.filter_map(|call| call.input.as_ref()?.read::<CartUpdate>().ok());
    message.add_to_cart_request().is_some() || inputs.any(|input| !input.lines.is_empty())
}

/// Texts, questions and their answers, and the names of files.
fn said(message: &Message) -> Vec<String> {
    let mut texts = Vec::new();
    for part in &message.parts {
        match part {
            Part::Text(prose) => texts.push(prose.text.clone()),
            Part::Tool(call) if call.name == tools::CLARIFYING_QUESTIONS => {
                texts.extend(Questions::read(call.input.as_ref()).into_iter().flatten().map(|question| question.text));
                let outcome = call.output.as_ref().and_then(|output| output.read::<Outcome>().ok());
                let answers = outcome.into_iter().flat_map(|outcome| outcome.answers);
                texts.extend(answers.flat_map(|answer| answer.choices.into_iter().chain(answer.other)));
            }
            _ => texts.extend(part.other("file").and_then(|file| file.text("filename"))),
        }
    }
    texts
}
