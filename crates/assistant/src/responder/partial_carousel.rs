//! Shows a carousel's first products while a model is still writing the rest.

use aisle_protocol::{Chunk, Json, tools};
use aisle_tools::built_in::cards;

use super::{Call, Responder};

/// A dozen products take far less. The input is parsed again for each, so a longer one waits for its end.
const MAX_INPUT_BYTES: usize = 8000;

impl Responder<'_> {
    /// `written` is the call's input so far. Text that must be checked is never shown early.
    pub(crate) fn preview(&self, call: &mut Call, written: &str) {
        let is_carousel = call.name == tools::PRODUCT_CAROUSEL && self.tools.has(&call.name);
        if !is_carousel || written.len() > MAX_INPUT_BYTES || self.turn().reply_check.is_on() {
            return;
        }
        let Some(end) = written.rfind('}').filter(|end| *end > call.previewed) else { return };
        call.previewed = end;
        // If that brace ends an item, this closes the list and the input.
        if let Some(output) = cards::partial_carousel(&format!("{}]}}", &written[..=end]), self.turn()) {
            self.send(Chunk::tool_output(&call.id, output).with("preliminary", Json::of(&true)));
        }
    }
}
