//! Keeps the text still for a reader who has scrolled up.
//!
//! The log is measured from its end, so whatever is added there would push the text up. This takes that
//! back before each paint, since not every browser has scroll anchoring.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::JsValue;

use crate::browser::{Subscription, edge, get, get_number, invoke, items, set};

/// From the log down to a block of a reply: thread, history, page, message, part, block.
const DEPTH: usize = 6;

pub struct ScrollAnchor {
    _subscriptions: [Subscription; 2],
}

struct Anchor {
    log: JsValue,
    /// The elements at the top of the view, outermost first, and where each was.
    landmarks: RefCell<Vec<(JsValue, f64)>>,
}

impl ScrollAnchor {
    pub fn start(log: JsValue) -> Self {
        let anchor = Rc::new(Anchor { log: log.clone(), landmarks: RefCell::default() });
        anchor.restore();
        let scrolled = anchor.clone();
        let resizes = Subscription::observe("ResizeObserver", &log, JsValue::UNDEFINED, move || anchor.restore());
        invoke(resizes.target(), "observe", &[get(&log, "firstElementChild")]);
        Self { _subscriptions: [resizes, Subscription::listen(&log, "scroll", move |_| scrolled.restore())] }
    }
}

impl Anchor {
    /// Where an element would be at scroll position 0: it changes with the layout, not with scrolling.
    fn place(&self, element: &JsValue) -> f64 {
        edge(element, "top") - edge(&self.log, "top") + get_number(&self.log, "scrollTop")
    }

    fn restore(&self) {
        let mut landmarks = self.landmarks.borrow_mut();
        let landmark = landmarks.iter().rfind(|(element, _)| get(element, "isConnected").is_truthy());
        let shift = landmark.map_or(0.0, |(element, place)| self.place(element) - place);
        let wanted = get_number(&self.log, "scrollTop") + shift;
        if shift.abs() >= 0.5 {
            set(&self.log, "scrollTop", &wanted.into());
        }
        // Scroll positions are rounded, and the remainders would add up to a drift.
        let remainder = (get_number(&self.log, "scrollTop") - wanted).clamp(-1.0, 1.0);
        let (top, mut parent) = (edge(&self.log, "top"), self.log.clone());
        landmarks.clear();
        while landmarks.len() < DEPTH {
            let children = items(&get(&parent, "children"));
            let above = children.partition_point(|child| edge(child, "bottom") <= top && edge(child, "height") > 0.0);
            let Some(child) = children.into_iter().skip(above).find(|child| edge(child, "bottom") > top) else { break };
            landmarks.push((child.clone(), self.place(&child) + remainder));
            parent = child;
        }
    }
}
