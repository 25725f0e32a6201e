//! Passes a step's text on, without the reasoning that some servers leave at its start.

use crate::Responder;

const THOUGHT_START: &str = "<think>";
const THOUGHT_END: &str = "</think>";

#[derive(Default)]
pub struct VisibleText {
    said: String,
    /// Text buffered until it is known not to be reasoning.
    held: String,
}

impl VisibleText {
    pub fn on_piece(&mut self, delta: &str, out: &mut Responder) {
        if !self.said.is_empty() {
            return self.say(delta, out);
        }
        self.held += delta;
        let mut text = self.held.trim_start();
        if text.starts_with(THOUGHT_START) {
            text = text.split_once(THOUGHT_END).map_or("", |(_, after)| after.trim_start());
        }
        if !THOUGHT_START.starts_with(text) {
            let text = text.to_owned();
            self.held = String::new();
            self.say(&text, out);
        }
    }

    /// Flushes the buffer, and returns all the text that was sent to the shopper.
    pub fn finish(mut self, out: &mut Responder) -> String {
        let held = std::mem::take(&mut self.held);
        if !held.trim_start().starts_with(THOUGHT_START) {
            self.say(held.trim(), out);
        }
        self.said
    }

    fn say(&mut self, text: &str, out: &mut Responder) {
        if !text.is_empty() {
            self.said += text;
            out.write(text);
        }
    }
}
