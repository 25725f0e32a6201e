//! Sends a reply's text at most once a beat after its first word. The widget paints no more often, and each event costs
//! both sides.

use std::time::Duration;

use aisle_protocol::Chunk;
use aisle_store::lines_of;
use tokio::time::Instant;

const BEAT: Duration = Duration::from_millis(39);
const TEXT_DELTA: &str = "text-delta";

pub struct TextBeat {
    unsent: Vec<Chunk>,
    pub next_beat: Instant,
}

impl TextBeat {
    pub fn new() -> Self {
        Self { unsent: Vec::new(), next_beat: Instant::now() }
    }

    pub fn add(&mut self, chunks: impl Iterator<Item = Chunk>) {
        self.unsent.extend(chunks);
    }

    pub fn is_empty(&self) -> bool {
        self.unsent.is_empty()
    }

    /// Only text waits for the beat.
    pub fn is_due(&self) -> bool {
        self.unsent.iter().any(|chunk| chunk.kind != TEXT_DELTA)
            || (!self.is_empty() && Instant::now() >= self.next_beat)
    }

    /// The unsent chunks as lines, with each run of text in one.
    pub fn take(&mut self) -> String {
        let unsent = std::mem::take(&mut self.unsent);
        if unsent.iter().any(|chunk| chunk.kind == TEXT_DELTA) {
            self.next_beat = Instant::now() + BEAT;
        }
        lines_of(unsent.chunk_by(|a, b| a.kind == TEXT_DELTA && b.kind == TEXT_DELTA).map(|run| match run {
            [only] => only.clone(),
            _ => {
                let text: String = run.iter().filter_map(|chunk| chunk.fields.text("delta")).collect();
                run[0].clone().with_text("delta", &text)
            }
        }))
    }
}
