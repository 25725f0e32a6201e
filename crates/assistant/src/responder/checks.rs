//! Withholds what fails the check on replies, shows what tools have queued, and ends a halted reply.

use aisle_protocol::{Chunk, tools};
use aisle_tools::{QueuedPart, closing_message};
use anyhow::Result;

use super::{Call, Responder, input_of};

impl Responder<'_> {
    /// Whether the assistant may say no more in this turn.
    pub fn is_halted(&self) -> bool {
        self.turn().halt.reason().is_some()
    }

    /// Sends the held text if the tool results support it. Otherwise hands the conversation over to a person.
    pub(super) fn send_held_text(&mut self) {
        let (held, turn) = (std::mem::take(&mut self.held), self.turn());
        if !held.is_empty() && !self.is_halted() {
            match turn.check_reply(&held) {
                Ok(()) => self.pass_on(&held),
                Err(why) => {
                    turn.halt.hand_over(why);
                    turn.halt.withhold(held);
                }
            }
        }
    }

    /// Checks the text in card and form inputs as reply text is checked. Once the reply is halted, no call runs and no
    /// input is shown.
    pub(super) fn check_calls(&self, calls: &mut [Call]) {
        let turn = self.turn();
        for call in calls.iter() {
            if let Some(Err(why)) = call.input.as_ref().map(|input| turn.check_call(&call.name, input)) {
                turn.halt.hand_over(why);
            }
        }
        if self.is_halted() {
            for call in calls {
                if let Some(input) = call.input.take() {
                    turn.halt.withhold(format!("{} {}", call.name, input.as_str()));
                }
            }
        }
    }

    pub(super) fn show_queued_parts(&mut self) {
        for part in self.turn().queued.take() {
            match part {
                QueuedPart::Cards(cards) => self.send(Chunk::data(tools::PRODUCT_CAROUSEL, cards)),
                QueuedPart::File(url) => {
                    let media_type = url.trim_start_matches("data:").split(';').next().unwrap_or_default();
                    self.send(Chunk::new("file").with_text("mediaType", media_type).with_text("url", &url));
                }
                QueuedPart::Confirmation(form) => {
                    self.send(Chunk::tool_start(&form.id, &form.name));
                    self.calls.push(form);
                }
                QueuedPart::Call(call) => {
                    self.send(Chunk::tool_start(&call.id, &call.name));
                    self.send(input_of(&call));
                    self.send(match call.output {
                        Some(output) => Chunk::tool_output(&call.id, output),
                        None => Chunk::tool_error(&call.id, &call.error.unwrap_or_default()),
                    });
                    self.next_step();
                }
            }
        }
    }

    /// Ends the text. If the assistant was halted, cancels its open calls and adds the server's closing message.
    pub(super) async fn end_reply(&mut self) -> Result<()> {
        self.end_text();
        let Some(halt) = self.turn().halt.reason() else { return Ok(()) };
        let mut open: Vec<_> = self.calls.extract_if(.., |call| call.is_open()).collect();
        for call in &mut open {
            call.settle(Err("The reply ended before this call was made.".to_owned()));
            self.refuse(call);
        }
        if !open.is_empty() {
            self.next_step();
        }
        if let Some(words) = closing_message(&halt, self.turn(), self.store()).await? {
            self.pass_on(&words);
            self.end_text();
        }
        Ok(())
    }
}
