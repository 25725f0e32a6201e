//! Reads stock, visibility and lists as platforms and people write them.

use aisle_api::catalog::Format;

use crate::{
    import::{
        cells::{flag, unescaped},
        columns::{Column, letters},
        header::Header,
        table::Row,
    },
    text::is_listed,
};

/// As `letters` gives them.
const IN_STOCK: &str = "instock available lowstock limited limitedavailability preorder backorder onbackorder unlimited \
                        madetoorder x auflager vorratig verfugbar lieferbar enstock disponible disponibile disponivel \
                        emestoque opvoorraad dostepny вналичии есть stokta 在庫あり 有货 متوفر במלאי";
const SOLD_OUT: &str = "outofstock soldout unavailable notavailable notinstock nostock none out oos discontinued \
                        ausverkauft nichtverfugbar nichtauflager nichtvorratig nichtlieferbar epuise rupture \
                        rupturedestock enrupture indisponible agotado sinstock esaurito esgotado uitverkocht \
                        niedostepny brak нетвналичии tukendi 在庫なし 売り切れ 缺货 غيرمتوفر אזל";
const SHOWN: &str = "active published enabled visible live online x";
const HIDDEN: &str = "inactive draft disabled hidden archived unpublished offline private";

/// A word or a count. An empty cell is in stock.
pub fn is_in_stock(cell: &str) -> Result<bool, String> {
    if let Ok(count) = cell.parse::<i64>() {
        return Ok(count > 0);
    }
    let (word, count) = (letters(cell), cell.trim_start_matches(['\'', '>', '<', ' ']));
    match flag(cell) {
        Some(is_in_stock) => Ok(is_in_stock),
        None if cell.is_empty() || is_listed(IN_STOCK, &word) || cell.contains(['✓', '✔', '∞']) => Ok(true),
        None if is_listed(SOLD_OUT, &word) => Ok(false),
        None if word.parse::<u64>().is_ok() && (count.ends_with('-') || count.starts_with(['-', '−', '–', '('])) => {
            Ok(false)
        }
        None if count.starts_with(|c: char| c.is_ascii_digit()) => {
            Ok(count.chars().take_while(|c| !c.is_alphabetic()).any(|c| ('1'..='9').contains(&c)))
        }
        None => Err(format!("the stock \"{cell}\" is not a number, yes, no, \"in stock\" or \"out of stock\"")),
    }
}

/// Whether a cell says yes or no to being on show.
pub fn is_about_publishing(cell: &str) -> bool {
    flag(cell).is_some() || [SHOWN, HIDDEN].iter().any(|words| is_listed(words, &letters(cell)))
}

/// An empty cell is published.
pub fn is_published(header: &Header, row: &Row) -> Result<bool, String> {
    let cell = header.cell(row, Column::Published);
    if cell.is_empty() {
        return Ok(true);
    }
    match (flag(cell), letters(cell)) {
        (Some(is_published), _) => Ok(is_published),
        (_, word) if is_listed(SHOWN, &word) => Ok(true),
        (_, word) if is_listed(HIDDEN, &word) => Ok(false),
        // Magento's number for "disabled".
        _ if header.layout.format == Format::MagentoCsv && cell.trim_end_matches(".0") == "2" => Ok(false),
        _ => Err(format!("\"{}\" is \"{cell}\", and must be yes or no", header.heading(Column::Published))),
    }
}

/// Whether a visibility keeps the product out of both the shop's lists and its search.
pub fn is_unlisted(visibility: &str) -> bool {
    !visibility.is_empty() && is_listed("notvisibleindividually none nowhere", &letters(visibility))
}

/// A lone comma between digits is a decimal mark, as in "1,5 m".
pub fn list(cell: &str, separators: &[char]) -> Vec<String> {
    let cell =
        if separators.contains(&',') { crate::import::cells::with_decimal_commas_kept(cell) } else { cell.into() };
    let values = cell.split(separators).map(|value| unescaped(&value.replace('\0', ",")));
    values.filter(|value| !value.is_empty()).collect()
}

/// A whole address may hold a separator itself, so among those a new one starts only at "http".
pub fn addresses<'a>(cell: &'a str, separators: &[char]) -> Vec<&'a str> {
    let is_gap = |c: char| c.is_whitespace() || separators.contains(&c);
    if cell.bytes().all(|byte| byte.is_ascii_graphic() && !matches!(byte, b',' | b';' | b'|')) {
        return vec![cell];
    }
    let mut found = Vec::new();
    let mut start = 0;
    for (at, gap) in cell.match_indices(is_gap) {
        let is_in_address = cell[start..].trim_start().starts_with("http");
        let is_separator = gap.starts_with(separators) && (!is_in_address || gap != ",");
        if is_separator || cell[at + gap.len()..].starts_with("http") {
            found.push(cell[start..at].trim_matches(is_gap));
            start = at + gap.len();
        }
    }
    found.push(cell[start..].trim_matches(is_gap));
    found
}

/// Wix writes a colour's choice as `#ff0000:Red` or `rgb(255,0,0):Red`.
pub fn label(cell: &str) -> String {
    let swatch =
        cell.split_once(':').filter(|(code, _)| code.starts_with('#') || code.to_lowercase().starts_with("rgb"));
    unescaped(swatch.map_or(cell, |(_, label)| label))
}
