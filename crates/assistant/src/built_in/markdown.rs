//! Puts text from a catalog, a page, a cart or a shopper into Markdown, where it stays text.

/// Do not start a line with the result: more characters are special there.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        if "\\`*_[]<>|~&".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Also escapes "#", "-" and "1.", which are Markdown at the start of a line.
fn escape_line(line: &str) -> String {
    let mut line = escape(line);
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    if line[digits..].starts_with(if digits == 0 { &['#', '-', '+', '='][..] } else { &['.', ')'] }) {
        line.insert(digits, '\\');
    }
    line
}

pub fn bold(text: &str) -> String {
    format!("**{}**", escape(text))
}

pub fn quoted(text: &str) -> String {
    format!("“{}”", escape(text))
}

pub fn link(text: &str, url: &str) -> String {
    if url.is_empty() {
        return bold(text);
    }
    format!("[{}](<{}>)", escape(text), url.replace('<', "%3C").replace('>', "%3E").replace('\\', "%5C"))
}

/// Shortens text at a word boundary, and adds an ellipsis.
pub fn shorten(text: &str, max_chars: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(max_chars) else { return text.to_owned() };
    let kept = text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words);
    format!("{}…", kept.trim_end_matches(|c: char| !c.is_alphanumeric()))
}

/// A page's text has " | " between the cells of a row, and a colon in a row of two that is not a header.
pub const CELL_BREAK: &str = " | ";

/// A block quote of plain lines, in which a table's rows are a table again.
pub fn block_quote(heading: Option<&str>, lines: &[String]) -> String {
    let (mut blocks, mut rest) = (Vec::from_iter(heading.map(bold)), lines);
    while let [first, others @ ..] = rest {
        let header = Vec::from_iter(first.split(CELL_BREAK));
        let rows = others.iter().map(|line| match header.len() {
            2 if !line.contains(CELL_BREAK) => Vec::from_iter(line.splitn(2, ": ")),
            _ => line.split(CELL_BREAK).collect(),
        });
        let rows = Vec::from_iter(rows.take_while(|cells| header.len() > 1 && cells.len() == header.len()));
        let row = |cells: &Vec<&str>| format!("| {} |", Vec::from_iter(cells.iter().map(|it| escape(it))).join(" | "));
        let table = [row(&header), format!("|{}", "---|".repeat(header.len()))].into_iter().chain(rows.iter().map(row));
        blocks.push(if rows.is_empty() { escape_line(first) } else { Vec::from_iter(table).join("\n> ") });
        rest = &others[rows.len()..];
    }
    format!("> {}", blocks.join("\n>\n> "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_a_title_stays_text() {
        assert_eq!(bold("43 cm* [x](y)\n<b>"), r"**43 cm\* \[x\](y) \<b\>**");
    }

    #[test]
    fn rows_become_a_table_and_other_lines_stay_paragraphs() {
        let lines = ["Zone | Days", "Home: 2", "Abroad: 5*", "- No more"].map(str::to_owned);
        let expected = "> | Zone | Days |\n> |---|---|\n> | Home | 2 |\n> | Abroad | 5\\* |\n>\n> \\- No more";
        assert_eq!(block_quote(None, &lines), expected);
    }
}
