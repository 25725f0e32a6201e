//! Reads the items of a Google Merchant feed in RSS or Atom.

use anyhow::{Result, bail, ensure};
use quick_xml::{
    Reader,
    errors::{Error, IllFormedError},
    events::{BytesStart, Event},
};

use super::{Place, columns::Column, feed::Item, limits::check_rows, platforms::FEED, table::Lines};

pub fn read(text: &str) -> Result<Vec<Item>> {
    let (mut reader, mut lines, mut feed) = (Reader::from_str(text), Lines::of(text), Feed::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                let is_page = feed.depth == 0 && tag.local_name().into_inner().eq_ignore_ascii_case("html");
                ensure!(!is_page, "it is a web page, not an XML feed");
                feed.open(&tag, || Place::Line(lines.at(offset)));
                check_rows(feed.items.len(), offset)?;
            }
            Ok(Event::End(_)) => feed.close(),
            Ok(Event::Text(text)) => feed.write(&text),
            Ok(Event::CData(text)) => feed.write(&text),
            Ok(Event::GeneralRef(name)) if !name.contains(|c: char| c != '#' && !c.is_alphanumeric()) => {
                feed.write(&html_escape::decode_html_entities(&format!("&{};", &*name)));
            }
            Ok(Event::GeneralRef(_)) | Err(Error::IllFormed(IllFormedError::UnclosedReference)) => {
                let line = lines.at(offset.max(reader.error_position() as usize));
                bail!("it is not well-formed XML: line {line} has a bare \"&\", which must be written \"&amp;\"");
            }
            Ok(Event::Eof) => break,
            Ok(_) => {}
            Err(error) => {
                bail!("it is not well-formed XML: on line {}, {error}", lines.at(reader.error_position() as usize))
            }
        }
    }
    ensure!(
        feed.depth == 0,
        "the XML ends on line {} with elements still open. Is it cut short?",
        lines.at(text.len())
    );
    ensure!(!feed.items.is_empty(), "it is XML, but no Google Merchant feed: it has no <item> or <entry>");
    Ok(feed.items)
}

#[derive(Default)]
struct Feed {
    items: Vec<Item>,
    depth: usize,
    /// The depth of the item being read.
    item_depth: Option<usize>,
    is_in_field: bool,
}

impl Feed {
    fn open(&mut self, tag: &BytesStart, place: impl FnOnce() -> Place) {
        self.depth += 1;
        let name = tag.local_name().into_inner();
        match (self.item_depth, self.items.last_mut()) {
            (None, _) if matches!(name, "item" | "entry") => {
                self.item_depth = Some(self.depth);
                self.items.push(Item { place: place(), fields: Vec::new() });
            }
            // Only an item's own children count: <g:shipping> holds a <g:price> too.
            (Some(depth), Some(item)) if self.depth == depth + 1 => {
                let Some(column) = FEED.column(name) else { return };
                let href = tag.try_get_attribute("href").ok().flatten().filter(|_| column == Column::Link);
                let text = href.map(|href| html_escape::decode_html_entities(&href.value).into_owned());
                // Atom has an <id> of its own, which <g:id> overrides.
                if tag.name().prefix().is_some() && column == Column::Id {
                    item.fields.retain(|(known, _)| *known != column);
                }
                item.fields.push((column, text.unwrap_or_default()));
                self.is_in_field = true;
            }
            // A structured title or description holds its source and its text, in either order.
            (Some(_), Some(item)) if matches!(name, "content" | "digital_source_type") => {
                let is_structured = |column| matches!(column, Column::StructuredTitle | Column::StructuredDescription);
                if item.fields.last().is_some_and(|(column, _)| is_structured(*column)) {
                    self.is_in_field = name == "content";
                }
            }
            _ => {}
        }
    }

    fn close(&mut self) {
        self.item_depth.take_if(|depth| *depth == self.depth);
        self.depth -= 1;
        self.is_in_field &= self.item_depth.is_some_and(|depth| self.depth > depth);
    }

    fn write(&mut self, text: &str) {
        if let Some((_, field)) =
            self.items.last_mut().and_then(|item| item.fields.last_mut()).filter(|_| self.is_in_field)
        {
            field.push_str(text);
        }
    }
}
