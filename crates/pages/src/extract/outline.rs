//! Walks a page once, and lists what a visitor reads, in order.

use dom_query::{Document, NodeRef};

use super::{
    clutter::{ClutterDetector, Part},
    tidy,
};

/// Bounds the recursion, whatever tree the parser made.
const MAX_DEPTH: usize = 400;
/// The heading level of a collapsible element's label, below `<h6>`.
pub const FOLD_LEVEL: u8 = 7;
const REVIEW_BODIES: &str = ".spr-review-content-body, .jdgm-rev__body, .content-review, .review-body, .review-text, \
                             .review-content, .comment-text .description, [itemprop=reviewBody]";

/// Review apps whose review elements are in `REVIEW_BODIES`. If one has no such element, it has no reviews.
const REVIEW_WIDGETS: &str = "[class*=spr-], [class*=jdgm-], .woocommerce-noreviews";

pub enum Block {
    Heading(u8, String),
    /// The end of a `<details>`, which also ends the section under its label.
    FoldEnd,
    Line(String),
    /// A table row of two cells, or a term and its description.
    Pair(String, String),
    Review(String),
}

impl Block {
    pub fn main_heading(&self) -> Option<&str> {
        if let Self::Heading(1, text) = self { Some(text) } else { None }
    }

    fn into_line(self) -> Option<String> {
        match self {
            Self::Heading(_, text) | Self::Line(text) | Self::Review(text) => Some(text),
            Self::Pair(name, value) => Some(pair(&name, &value)),
            Self::FoldEnd => None,
        }
    }
}

pub fn pair(name: &str, value: &str) -> String {
    format!("{}: {value}", name.trim_end_matches([':', ' ']))
}

pub fn of_page(document: &Document) -> Vec<Block> {
    let main = document.select_single("main:not([hidden]), [role=main]").nodes().first().copied();
    let of_root = |root: NodeRef| Walk::new(&ClutterDetector::new(document, &root), 0).inside(&root);
    let blocks = main.map(of_root).filter(|blocks| !blocks.is_empty());
    blocks.or_else(|| document.body().map(of_root)).unwrap_or_default()
}

/// The lines of an element.
pub fn text_of(node: &NodeRef) -> String {
    Walk::new(&ClutterDetector::default(), 0).plain().lines(node).join("\n")
}

pub fn is_block(tag: &str) -> bool {
    matches!(
        tag,
        "address"
            | "article"
            | "aside"
            | "blockquote"
            | "br"
            | "caption"
            | "dd"
            | "details"
            | "div"
            | "dl"
            | "dt"
            | "fieldset"
            | "figcaption"
            | "figure"
            | "footer"
            | "form"
            | "h1"
            | "h2"
            | "h3"
            | "h4"
            | "h5"
            | "h6"
            | "header"
            | "hr"
            | "li"
            | "main"
            | "nav"
            | "ol"
            | "p"
            | "pre"
            | "section"
            | "summary"
            | "table"
            | "tbody"
            | "td"
            | "th"
            | "thead"
            | "tr"
            | "ul"
    )
}

struct Walk<'a> {
    detector: &'a ClutterDetector,
    depth: usize,
    /// Whether the walk is inside a heading, a cell or a review, where structure is ignored and only text is kept.
    is_plain: bool,
    line: String,
    blocks: Vec<Block>,
}

impl<'a> Walk<'a> {
    fn new(detector: &'a ClutterDetector, depth: usize) -> Self {
        Self { detector, depth, is_plain: false, line: String::new(), blocks: Vec::new() }
    }

    fn plain(&self) -> Self {
        Self { is_plain: true, ..Self::new(self.detector, self.depth) }
    }

    fn inside(mut self, node: &NodeRef) -> Vec<Block> {
        self.children(node);
        self.end_line();
        self.blocks
    }

    fn lines(self, node: &NodeRef) -> Vec<String> {
        self.inside(node).into_iter().filter_map(Block::into_line).collect()
    }

    fn phrase(&self, node: &NodeRef) -> String {
        self.plain().lines(node).join(" ")
    }

    fn children(&mut self, node: &NodeRef) {
        if self.depth == MAX_DEPTH {
            return;
        }
        self.depth += 1;
        for child in node.children() {
            if child.is_text() {
                self.line += &child.text();
            } else if let Some(tag) = child.node_name() {
                match self.detector.part(&child, &tag) {
                    Part::Clutter => {}
                    Part::Reviews if !self.is_plain => self.reviews(&child),
                    _ => self.element(&child, &tag),
                }
            }
        }
        self.depth -= 1;
    }

    fn element(&mut self, node: &NodeRef, tag: &str) {
        match tag {
            _ if self.is_plain || matches!(&*super::attribute(node, "itemprop"), "brand" | "price") => {
                self.flow(node, tag)
            }
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => self.heading(tag.as_bytes()[1] - b'0', node),
            "summary" => self.heading(FOLD_LEVEL, node),
            "button" | "label" => {
                let text = self.phrase(node);
                if super::sections::is_question(&text) || (node.has_attr("aria-expanded") && text.len() > 3) {
                    self.push(Block::Heading(FOLD_LEVEL, text));
                }
            }
            "details" => {
                self.flow(node, tag);
                self.push(Block::FoldEnd);
            }
            "tr" if !is_layout(node) => self.row(node),
            "dd" => self.description(node),
            _ => self.flow(node, tag),
        }
    }

    fn flow(&mut self, node: &NodeRef, tag: &str) {
        let is_block = is_block(tag);
        if is_block {
            self.end_line();
        }
        self.children(node);
        if is_block {
            self.end_line();
        }
    }

    fn heading(&mut self, level: u8, node: &NodeRef) {
        let text = self.phrase(node);
        if text.contains(char::is_alphanumeric) {
            self.push(Block::Heading(level, text.trim_end_matches([' ', '+']).to_owned()));
        }
    }

    fn row(&mut self, row: &NodeRef) {
        let cells = row.element_children();
        let is_header = cells.iter().all(|cell| cell.has_name("th"));
        let texts: Vec<_> = cells.iter().map(|cell| self.phrase(cell)).collect();
        match &texts[..] {
            _ if texts.iter().all(String::is_empty) => {}
            [name, value] if !is_header && !name.is_empty() && !value.is_empty() => {
                self.push(Block::Pair(name.clone(), value.clone()));
            }
            _ => self.push(Block::Line(texts.join(" | "))),
        }
    }

    fn description(&mut self, node: &NodeRef) {
        self.end_line();
        let follows_term = node.prev_element_sibling().is_some_and(|before| before.has_name("dt"));
        let value = self.phrase(node);
        match self.blocks.pop_if(|last| follows_term && matches!(last, Block::Line(_))) {
            _ if value.is_empty() => {}
            Some(Block::Line(term)) if super::sections::is_question(&term) => {
                self.blocks.extend([Block::Heading(FOLD_LEVEL, term), Block::Line(value), Block::FoldEnd]);
            }
            Some(Block::Line(term)) => self.push(Block::Pair(term, value)),
            _ => self.push(Block::Line(value)),
        }
    }

    fn reviews(&mut self, area: &NodeRef) {
        let within = |selector| dom_query::Selection::from(*area).select(selector);
        let bodies = within(REVIEW_BODIES);
        let is_unknown = bodies.is_empty() && within(REVIEW_WIDGETS).is_empty();
        let parts = if is_unknown { std::slice::from_ref(area) } else { bodies.nodes() };
        // If review elements are nested, read only the innermost, so that no text is read twice.
        let holds_next = |at: usize| {
            parts.get(at + 1).is_some_and(|next| next.ancestors_it(None).any(|above| above.id == parts[at].id))
        };
        for (_, part) in parts.iter().enumerate().filter(|(at, _)| !holds_next(*at)).take(super::sections::MAX_REVIEWS)
        {
            let text = self.plain().lines(part).join("\n");
            // A review area with no known review elements may hold only stars and "Write a review", so require a full
            // sentence.
            if !bodies.is_empty() || text.lines().any(|line| line.split(' ').count() > 7) {
                self.push(Block::Review(text));
            }
        }
    }

    fn push(&mut self, block: Block) {
        self.end_line();
        self.blocks.push(block);
    }

    fn end_line(&mut self) {
        let line = tidy(&std::mem::take(&mut self.line));
        if line.contains(char::is_alphanumeric) {
            self.blocks.push(Block::Line(line));
        }
    }
}

/// Whether a table row is used for layout rather than data.
fn is_layout(row: &NodeRef) -> bool {
    row.descendants_it().any(|node| ["table", "h1", "h2", "h3"].iter().any(|tag| node.has_name(tag)))
}
