//! Replies that the shopper can tap after an answer.

use aisle_api::agents::Capability;
use aisle_protocol::tools;
use serde_json::Value;

use crate::{Responder, dialogue::short_card};

const MAX_REPLIES: usize = 3;
const MAX_REPLY_LENGTH: usize = 80;

/// Adds the usable suggestions to the reply, if the version wants them and the reply is complete.
pub fn offer(made: &[String], out: &mut Responder<'_>) {
    out.end_text();
    if !out.turn().can(Capability::SuggestedReplies) || out.awaits_client() || out.is_halted() {
        return;
    }
    let mut replies = Vec::<String>::new();
    for reply in made.iter().map(|reply| reply.trim().to_owned()) {
        let fits = (1..=MAX_REPLY_LENGTH).contains(&reply.chars().count()) && replies.len() < MAX_REPLIES;
        if fits && !replies.contains(&reply) && out.turn().check_reply(&reply).is_ok() {
            replies.push(reply);
        }
    }
    if !replies.is_empty() {
        out.suggest(replies);
    }
}

pub fn offer_from_cards(out: &mut Responder<'_>) {
    if out.turn().can(Capability::SuggestedReplies) {
        offer(&from_cards(out).unwrap_or_default(), out);
    }
}

/// Suggestions based on the last card, worded so that the built-in assistant understands them.
fn from_cards(out: &Responder) -> Option<Vec<String>> {
    let (card, shown) = last_card(out)?;
    let (first, has) = (shown.first()?, |tool| out.tools().has(tool));
    let (is_detail, is_row) = (card == tools::PRODUCT_DETAIL, card == tools::PRODUCT_CAROUSEL);
    let can_add = first["can_add_to_cart"] == true && first["variants"][0]["in_stock"] == true;
    let replies = [
        (!is_detail && has(tools::PRODUCT_DETAIL), format!("Tell me about the {}", first["title"].as_str()?)),
        (is_row && shown.len() > 1 && has(tools::PRODUCT_COMPARISON), "Compare the first two".to_owned()),
        (can_add, if shown.len() == 1 { "Add it to my cart" } else { "Add the first one to my cart" }.to_owned()),
    ];
    Some(replies.into_iter().filter(|(applies, _)| *applies).map(|(_, reply)| reply).collect())
}

fn last_card<'a>(out: &'a Responder) -> Option<(&'a str, Vec<Value>)> {
    out.calls().iter().rev().find_map(|call| {
        let card = short_card(&call.name, call.output.as_ref()?)?;
        Some((call.name.as_str(), card["shown"].as_array()?.clone()))
    })
}
