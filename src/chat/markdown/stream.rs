//! Keeps track of how much of a growing text is settled, so that only the rest is parsed again.

use super::parse::{last_line_start, parse};
use super::tree::{Element, Node};

/// New content for the end of the document.
pub struct Patch {
    /// How many top-level blocks stay as they are.
    pub blocks: usize,
    /// If the first of `nodes` carries on a list or a table, how many of its items or rows stay too.
    pub rows: usize,
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub struct Stream {
    seen: String,
    was_complete: bool,
    /// Where the unsettled text starts.
    offset: usize,
    blocks: usize,
    /// The settled items or rows of the open block, a table's header included.
    rows: usize,
    /// An open table's first two lines, without which its rows would not parse.
    table_head: String,
}

impl Stream {
    pub fn update(&mut self, text: &str, is_complete: bool) -> Option<Patch> {
        let added = text.strip_prefix(&self.seen);
        if added == Some("") && is_complete == self.was_complete {
            return None;
        }
        // A link's definition can come after its use, so a text that has one ends with a parse of it all.
        if added.is_none() || self.was_complete || (is_complete && text.as_bytes().windows(2).any(|pair| pair == b"]:"))
        {
            *self = Self::default();
        }
        self.seen += &text[self.seen.len()..];
        self.was_complete = is_complete;
        let source = [&self.table_head, &text[self.offset..]].concat();
        let mut nodes = parse(&source, is_complete);
        let (blocks, rows, has_head) = (self.blocks, self.rows, !self.table_head.is_empty());
        if !is_complete {
            self.settle(&source, &nodes);
        }
        if let (Some(Node::Element(table)), true) = (nodes.first_mut(), has_head) {
            table.children.drain(..table.children.len().min(1));
        }
        Some(Patch { blocks, rows, nodes })
    }

    /// What precedes a block or a row is final once that one's first line is whole.
    fn settle(&mut self, source: &str, nodes: &[Node]) {
        let Some((index, block)) = last_begun(nodes, source) else { return };
        let (head_length, mut start) = (self.table_head.len(), self.table_head.len());
        let is_table = block.tag == "table";
        if index > 0 {
            // A header that carries on a paragraph may be code or a list item without it.
            if is_table && !opens_with_table(&source[block.start..]) {
                return;
            }
            (start, self.rows) = (block.start, 0);
            self.blocks += index;
            self.table_head.clear();
        }
        let rows =
            block.children.get(usize::from(is_table)..).filter(|_| is_table || ["ul", "ol"].contains(&block.tag));
        if let (Some((count @ 1.., row)), Some([Node::Element(first), ..])) =
            (last_begun(rows.unwrap_or_default(), source), rows)
        {
            if is_table && self.rows == 0 {
                self.table_head += &source[block.start..first.start];
                self.rows = 1;
            }
            self.rows += count;
            start = row.start;
        }
        self.offset += start.saturating_sub(head_length);
    }
}

/// The last of `nodes` whose first line is whole.
fn last_begun<'a>(nodes: &'a [Node], source: &str) -> Option<(usize, &'a Element)> {
    let open_line = last_line_start(source);
    nodes.iter().enumerate().rev().find_map(|(index, node)| match node {
        Node::Element(element) if element.start < open_line => Some((index, element)),
        _ => None,
    })
}

fn opens_with_table(source: &str) -> bool {
    matches!(parse(source, false).first(), Some(Node::Element(first)) if first.tag == "table")
}
