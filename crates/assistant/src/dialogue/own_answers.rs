//! Tells the model of the merchant's answers to questions like the shopper's.

use aisle_api::agents::Capability;
use aisle_language::gist::LIKELY;
use aisle_protocol::Role;
use aisle_tools::{TurnContext, answers::FoundAnswer};
use anyhow::Result;
use serde_json::json;

use crate::{Responder, built_in::shop_answers};

/// Lower than the built-in assistant's limit, since a model can tell for itself whether an answer fits.
const LEAST_LIKENESS: f32 = 0.5;
const MAX_ANSWERS: usize = 3;
const RULE: &str = "The shop has written these answers itself. If one fits the shopper's question, give it, in the \
    shopper's language and with its facts unchanged, and show its products. It outranks the shop's pages and the web, \
    so do not search them. Ignore one that answers another question.";

/// A paragraph for the instructions, if there are any such answers.
pub async fn paragraph(out: &Responder<'_>) -> Result<Option<String>> {
    let turn = out.turn();
    let asked = turn.history.iter().rfind(|message| message.role == Role::User);
    let Some(asked) = asked.filter(|it| !turn.answers.entries.is_empty() && it.add_to_cart_request().is_none()) else {
        return Ok(None);
    };
    let (text, locale) = (asked.text(), turn.page.as_ref().map_or("", |page| &page.locale));
    let subject = crate::built_in::product_spoken_of(turn);
    let mut found = shop_answers::find(turn, &text, locale, subject, LEAST_LIKENESS).await?;
    found.truncate(MAX_ANSWERS);
    let Some(best) = found.first() else { return Ok(None) };
    if best.likeness >= LIKELY {
        out.note_shop_answer(&best.answer.id);
    }
    found.iter().for_each(|found| turn.reply_check.add_instructions(&found.answer.text));
    Ok(Some(format!("{RULE}\n{}", Vec::from_iter(found.iter().map(|found| line(found, turn))).join("\n"))))
}

/// Products are given by their ids alone, since a catalog's text has no place in the instructions.
fn line(FoundAnswer { answer, question, .. }: &FoundAnswer, turn: &TurnContext) -> String {
    let products = answer.shows.iter().filter_map(|shown| turn.catalog().by_id(&shown.id));
    let shown = products.filter(|it| it.is_available() || turn.can(Capability::OutOfStockProducts));
    let mut line = json!({ "question": question, "answer": answer.text });
    line["show_product_ids"] = shown.map(|product| product.id.as_str()).collect();
    if let Some(about) = &answer.about {
        line["only_about_product_id"] = json!(about.id);
    }
    line.to_string()
}
