//! Keeps what the log shows still while its content changes.
//!
//! The log is measured from its end, so whatever is added there would push the text up. This takes that
//! back before each paint, since not every browser has scroll anchoring.

use wasm_bindgen::JsValue;

use crate::browser::{edge, get, get_number, items, set};

/// From the log down to a block of a reply: thread, history, page, message, part, block.
const DEPTH: usize = 6;

pub struct ScrollAnchor {
    log: JsValue,
    /// The elements at the top of the view, outermost first, and where each was.
    landmarks: Vec<(JsValue, f64)>,
    /// The scroll position after the last correction. Any other is the reader's doing.
    pub scroll_top: f64,
}

impl ScrollAnchor {
    pub fn start(log: JsValue) -> Self {
        let mut anchor = Self { log, landmarks: Vec::new(), scroll_top: 0.0 };
        anchor.restore();
        anchor
    }

    /// Where an element would be at scroll position 0: it changes with the layout, not with scrolling.
    fn place(&self, element: &JsValue) -> f64 {
        edge(element, "top") - edge(&self.log, "top") + get_number(&self.log, "scrollTop")
    }

    pub fn restore(&mut self) {
        let landmark = self.landmarks.iter().rfind(|(element, _)| get(element, "isConnected").is_truthy());
        let shift = landmark.map_or(0.0, |(element, place)| self.place(element) - place);
        let wanted = get_number(&self.log, "scrollTop") + shift;
        if shift.abs() >= 0.5 {
            set(&self.log, "scrollTop", &wanted.into());
        }
        self.scroll_top = get_number(&self.log, "scrollTop");
        // Scroll positions are rounded, and the remainders would add up to a drift.
        let remainder = (self.scroll_top - wanted).clamp(-1.0, 1.0);
        let (top, mut parent) = (edge(&self.log, "top"), self.log.clone());
        self.landmarks.clear();
        while self.landmarks.len() < DEPTH {
            let children = items(&get(&parent, "children"));
            let above = children.partition_point(|child| edge(child, "bottom") <= top && edge(child, "height") > 0.0);
            let Some(child) = children.into_iter().skip(above).find(|child| edge(child, "bottom") > top) else { break };
            self.landmarks.push((child.clone(), self.place(&child) + remainder));
            parent = child;
        }
    }
}
