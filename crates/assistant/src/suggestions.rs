//! Replies that the shopper can tap after an answer.

use aisle_api::agents::Capability;

use crate::Responder;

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
