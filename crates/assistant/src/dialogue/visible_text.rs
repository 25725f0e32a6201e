//! Passes a step's text on, without the reasoning that some servers leave at its start, or the suggested
//! replies.

use aisle_api::{agents::Capability, misses::MissKind};
use aisle_tools::TurnContext;

use super::{suggested::SuggestionReader, unanswered::MarkReader};
use crate::Responder;

const THOUGHT_START: &str = "<think>";
const THOUGHT_END: &str = "</think>";

pub struct VisibleText {
    said: String,
    /// Text buffered until it is known not to be reasoning.
    held: String,
    has_begun: bool,
    suggestions: Option<SuggestionReader>,
    mark: MarkReader,
}

impl VisibleText {
    pub fn new(turn: &TurnContext) -> Self {
        let suggestions = turn.can(Capability::SuggestedReplies).then(SuggestionReader::default);
        Self { said: String::new(), held: String::new(), has_begun: false, suggestions, mark: MarkReader::default() }
    }

    pub fn on_piece(&mut self, delta: &str, out: &mut Responder) {
        if self.has_begun {
            return self.say(delta, out);
        }
        self.held += delta;
        let mut text = self.held.trim_start();
        if text.starts_with(THOUGHT_START) {
            text = text.split_once(THOUGHT_END).map_or("", |(_, after)| after.trim_start());
        }
        if !THOUGHT_START.starts_with(text) {
            let text = text.to_owned();
            (self.held, self.has_begun) = (String::new(), true);
            self.say(&text, out);
        }
    }

    /// Flushes the buffer, and returns all the text that was sent to the shopper. Any suggestions replace `replies`.
    pub fn finish(mut self, replies: &mut Vec<String>, out: &mut Responder) -> String {
        let held = std::mem::take(&mut self.held);
        if !held.trim_start().starts_with(THOUGHT_START) {
            self.say(held.trim(), out);
        }
        let rest = self.mark.take_rest();
        self.pass_on(&rest, out);
        if self.mark.is_marked {
            out.note_shortfall(MissKind::Unanswered, "");
        }
        if let Some((rest, suggested)) = self.suggestions.take().map(SuggestionReader::finish) {
            self.pass_on(&rest, out);
            if !suggested.is_empty() {
                *replies = suggested;
            }
        }
        self.said
    }

    fn say(&mut self, text: &str, out: &mut Responder) {
        let text = self.mark.read(text);
        self.pass_on(&text, out);
    }

    fn pass_on(&mut self, text: &str, out: &mut Responder) {
        let text = self.suggestions.as_mut().map_or_else(|| text.to_owned(), |reader| reader.read(text));
        if !text.is_empty() {
            self.said += &text;
            out.write(&text);
        }
    }
}
