//! Turns a description's HTML into plain text, with a line for each block.

use crate::text::is_listed;

const BLOCKS: &str = "p div br hr li ul ol dl dt dd tr table h1 h2 h3 h4 h5 h6 blockquote section article pre";
const CELLS: &str = "td th";
const UNREAD: &str = "script style iframe noscript svg template";

pub fn to_text(html: &str) -> String {
    let mut text = String::with_capacity(html.len());
    let mut rest = html;
    while let Some((before, markup)) = rest.split_once('<') {
        push_text(&mut text, before);
        if let Some(comment) = markup.strip_prefix("!--") {
            rest = comment.split_once("-->").map_or("", |(_, after)| after);
        } else if markup.starts_with(|c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '!' | '?')) {
            let name = tag_name(markup);
            rest = after_tag(markup);
            if is_listed(UNREAD, &name) && !markup.starts_with('/') {
                rest = after_element(rest, &name);
            } else if is_listed(BLOCKS, &name) {
                text.push('\n');
            } else if is_listed(CELLS, &name) {
                text.push(' ');
            }
        } else {
            text.push('<');
            rest = markup;
        }
    }
    push_text(&mut text, rest);
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Shops often repeat a product's summary at the start of its description.
pub fn summary_and_text(summary: &str, html: &str) -> String {
    let (summary, text) = (to_text(summary), to_text(html));
    if text.contains(&summary) { text } else { format!("{summary}\n{text}").trim_end().to_owned() }
}

/// A line break in HTML is only a space.
fn push_text(text: &mut String, html: &str) {
    text.push_str(&html_escape::decode_html_entities(html).replace(char::is_control, " "));
}

fn tag_name(markup: &str) -> String {
    let name = markup.trim_start_matches('/').chars().take_while(char::is_ascii_alphanumeric);
    name.map(|c| c.to_ascii_lowercase()).collect()
}

/// A `>` inside an attribute's quotes does not end the tag.
fn after_tag(markup: &str) -> &str {
    let (mut quote, mut previous) = (None, b' ');
    for (at, byte) in markup.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return &markup[at + 1..],
            (None, b'"' | b'\'') if previous == b'=' => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        previous = byte;
    }
    ""
}

fn after_element<'a>(content: &'a str, name: &str) -> &'a str {
    let closing = content.match_indices("</").map(|(at, _)| &content[at + 1..]).find(|tag| tag_name(tag) == name);
    closing.map_or("", after_tag)
}

#[cfg(test)]
mod tests {
    use super::to_text;

    #[test]
    fn blocks_become_lines_and_inline_markup_vanishes() {
        let html = "<p>Warm &amp;\n<b>dry</b>.</p><ul><li>One</li><LI>Two&nbsp;</LI></ul><a title='a > b'>Link</a>";
        assert_eq!(to_text(html), "Warm & dry.\nOne\nTwo\nLink");
    }

    #[test]
    fn scripts_frames_and_comments_leave_nothing() {
        assert_eq!(to_text("a<script>if (x</y) z()</SCRIPT>b<iframe src=x>no</iframe><!-- <p>c</p> -->d"), "abd");
    }

    #[test]
    fn a_bare_less_than_sign_is_text() {
        assert_eq!(to_text("Weighs < 2 kg, <3"), "Weighs < 2 kg, <3");
    }
}
