//! Follows which elements the parser has open, roughly.

use crate::extract::outline::is_block;

const MAX_DEPTH: usize = 200;
const MAX_OPEN_FORMATTING: usize = 8;
const MAX_REOPENED: usize = 4;

#[derive(Default)]
pub struct OpenElements {
    names: Vec<String>,
}

impl OpenElements {
    /// False if there is no room for it.
    pub fn start(&mut self, name: String, closes_itself: bool) -> bool {
        if is_void(&name) || (closes_itself && (name == "svg" || self.names.iter().any(|open| open == "svg"))) {
            return true;
        }
        // Old pages never close these, which must not use up the depth.
        if is_formatting(&name) && self.names.iter().filter(|open| is_formatting(open)).count() >= MAX_OPEN_FORMATTING {
            return false;
        }
        while self.names.pop_if(|open| is_closed_by(open, &name)).is_some() {}
        let has_room = self.names.len() < MAX_DEPTH;
        self.names.extend(has_room.then_some(name));
        has_room
    }

    /// Returns the markup that ends it.
    pub fn end(&mut self, name: &str) -> String {
        let is_scope_boundary = |open: &str| matches!(open, "table" | "object" | "marquee" | "applet" | "template");
        let nearest = self.names.iter().rposition(|open| open == name || is_scope_boundary(open));
        let end_tag = |name: &str| format!("</{}{name}>", prefix(name));
        match nearest.filter(|&at| self.names[at] == name) {
            Some(at) if is_block(name) || matches!(name, "svg" | "select") => self.names.truncate(at),
            Some(at) if at + 1 == self.names.len() => self.names.truncate(at),
            // `<s><p>Was $9</s></p>`. The parser mends that only under the element's own name.
            Some(at) if !prefix(name).is_empty() && self.names.len() - at <= 1 + MAX_REOPENED => {
                let ends = String::from_iter(self.names[at..].iter().rev().map(|open| end_tag(open)));
                self.names.remove(at);
                return self.names[at..].iter().fold(ends, |markup, open| format!("{markup}<{}{open}>", prefix(open)));
            }
            _ => {}
        }
        end_tag(name)
    }
}

/// What makes a link or a formatting element one that the parser does not know.
pub fn prefix(name: &str) -> &'static str {
    if name == "a" || is_formatting(name) { "x-" } else { "" }
}

fn is_closed_by(open: &str, next: &str) -> bool {
    matches!(
        (open, next),
        ("p", "p" | "li" | "div" | "td" | "tr" | "dt" | "dd")
            | ("li", "li")
            | ("option", "option")
            | ("dt" | "dd", "dt" | "dd")
            | ("td" | "th", "td" | "th" | "tr")
            | ("tr", "tr")
    )
}

fn is_void(name: &str) -> bool {
    matches!(
        name,
        "area"
            | "base"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "source"
            | "track"
            | "wbr"
    )
}

fn is_formatting(name: &str) -> bool {
    matches!(
        name,
        "b" | "big" | "code" | "em" | "font" | "i" | "nobr" | "s" | "small" | "strike" | "strong" | "tt" | "u"
    )
}
