//! Picks the custom tools to offer for a reply, since a model chooses better among few.

use std::{cmp::Reverse, collections::HashSet, sync::LazyLock};

use aisle_api::custom_tools::QuestionKind;
use aisle_catalog::text::stems;
use aisle_protocol::{Message, Role};
use serde_json::json;

use super::ActiveTool;
use crate::lexicon::Lexicon;

const MAX_OFFERED: usize = 8;
/// How many recent messages to consider, since "It's 1042" continues an earlier question about an order.
const RECENT_MESSAGES: usize = 3;

static KINDS: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::read(include_str!("../words/questions.txt")));

/// The chosen tools keep their order, so that the provider's prompt cache stays valid.
pub fn choose(mut tools: Vec<ActiveTool>, history: &[Message]) -> Vec<ActiveTool> {
    let recent = &history[history.len().saturating_sub(RECENT_MESSAGES * 2)..];
    let asked: Vec<_> = recent.iter().filter(|message| message.role == Role::User).map(Message::text).collect();
    let last_call =
        |tool: &ActiveTool| recent.iter().rposition(|it| it.calls().any(|call| call.name == tool.spec.slug));
    if tools.iter().any(|tool| !tool.spec.question_kinds.is_empty()) {
        let found = KINDS.find(&Lexicon::words(&asked.join("\n")));
        let is_asked = |kind: &QuestionKind| found.iter().any(|(_, name)| json!(kind) == *name);
        let fits = |kinds: &[QuestionKind]| kinds.is_empty() || kinds.iter().any(is_asked);
        tools.retain(|tool| fits(&tool.spec.question_kinds) || last_call(tool).is_some());
    }
    if tools.len() <= MAX_OFFERED {
        return tools;
    }
    let relevance = relevance(&tools, &asked);
    let mut ranks: Vec<_> = (0..tools.len()).collect();
    ranks.sort_by_cached_key(|&index| {
        let (tool, is_limited) = (&tools[index], !tools[index].spec.question_kinds.is_empty());
        Reverse((
            last_call(tool) == Some(recent.len().saturating_sub(1)),
            relevance[index],
            last_call(tool),
            is_limited,
        ))
    });
    let chosen = tools.into_iter().enumerate().filter(|(index, _)| ranks[..MAX_OFFERED].contains(index));
    chosen.map(|(_, tool)| tool).collect()
}

/// Scores each tool by the shopper's words. Rarer and more recent words count for more.
fn relevance(tools: &[ActiveTool], asked: &[String]) -> Vec<usize> {
    let words_of = |ActiveTool { spec, .. }: &ActiveTool| -> HashSet<_> {
        stems(&[&spec.name, &spec.slug, &spec.tags.join(" "), &spec.description].map(String::as_str).join(" "))
            .into_iter()
            .collect()
    };
    let described: Vec<_> = tools.iter().map(words_of).collect();
    let mut scores = vec![0; tools.len()];
    for (age, text) in asked.iter().rev().enumerate() {
        for word in stems(text).into_iter().collect::<HashSet<_>>() {
            let holders: Vec<_> = (0..tools.len()).filter(|index| described[*index].contains(&word)).collect();
            holders.iter().for_each(|index| scores[*index] += (10_000 >> (2 * age)) / holders.len());
        }
    }
    scores
}
