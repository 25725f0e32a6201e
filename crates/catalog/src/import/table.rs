//! Reads the rows of a CSV file as people save it: under a title, among empty rows, with stray delimiters.

use std::{borrow::Cow, cmp::Reverse, collections::HashMap, hash::Hash, io::Read};

use anyhow::{Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};

use super::{Place, Skipped, header::Header, limits::check_rows, stray_commas};

const MAX_ROW_BYTES: u64 = 16 << 20;

pub struct Table {
    pub header: Header,
    pub rows: Vec<Row>,
    pub skipped: Vec<Skipped>,
    /// The file's size.
    pub bytes: usize,
    pub is_workbook: bool,
    /// A workbook's dates are days since 1900, or since 1904 in some from a Mac.
    pub counts_from_1904: bool,
}

pub struct Row {
    /// The line of the file that the row starts on, or its number in a workbook.
    pub line: usize,
    /// The cells, joined. A `StringRecord` takes several times the memory.
    text: Box<str>,
    cell_ends: Box<[u32]>,
}

impl Row {
    fn new(line: usize, cells: &StringRecord) -> Self {
        let cell_ends = (0..cells.len()).map(|place| cells.range(place).map_or(0, |range| range.end as u32)).collect();
        Self { line, text: cells.as_slice().into(), cell_ends }
    }

    pub fn place(&self) -> Place {
        Place::Line(self.line)
    }

    pub fn width(&self) -> usize {
        self.cell_ends.len()
    }

    fn too_wide(&self, header: &Header) -> Skipped {
        let why = format!("the row has {} cells, and the header {}", self.width(), header.width());
        Skipped { place: self.place(), why }
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn cell(&self, place: usize) -> &str {
        let Some(&end) = self.cell_ends.get(place) else { return "" };
        let start = place.checked_sub(1).map_or(0, |before| self.cell_ends[before]);
        self.text[start as usize..end as usize].trim()
    }
}

/// Groups members by key, in order of first appearance. A product's rows need not be adjacent, since someone may have
/// sorted the sheet.
pub fn grouped<T, Key: Eq + Hash>(members: impl IntoIterator<Item = T>, key: impl Fn(&T) -> Key) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::<Vec<T>>::new(), HashMap::new());
    for member in members {
        let place = *places.entry(key(&member)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(member);
    }
    groups
}

/// `is_workbook` is for a sheet that was turned into text, whose cells no stray delimiter can have shifted.
pub fn read(text: &str, header: Header, is_workbook: bool) -> Result<Table> {
    let delimiter = header.delimiter;
    let text = &*if delimiter == b'\t' { text.into() } else { with_doubled_quotes(text, delimiter) };
    let records = records(text, delimiter).enumerate().skip(header.rows_above + 1);
    let mut table = Table {
        header,
        rows: Vec::new(),
        skipped: Vec::new(),
        bytes: text.len(),
        is_workbook,
        counts_from_1904: false,
    };
    let mut lines = Lines::of(text);
    for (index, cells) in records {
        let cells = cells?;
        let line = lines.at(cells.position().map_or(0, |position| position.byte() as usize));
        check_rows(table.rows.len() + table.skipped.len(), lines.offset)?;
        let (is_blank, width) = (|cell: &str| cell.trim().is_empty(), table.header.width());
        if !is_workbook && !cells.iter().skip(width).all(is_blank) {
            table.skipped.push(Row::new(line, &cells).too_wide(&table.header));
        } else if !cells.iter().take(width).all(is_blank) && cells != table.header.headings {
            table.rows.push(Row::new(if is_workbook { index + 1 } else { line }, &cells));
        }
    }
    if is_workbook {
        return Ok(table);
    }
    check_ending(&table, &text[lines.offset..], lines.line, delimiter)?;
    // Skip rows that are too wide, even if the extra cell is empty: a stray delimiter has shifted all their later
    // cells.
    if table.rows.iter().any(|row| row.width() > table.header.width()) {
        let width = usual_width(&table).max(table.header.width());
        let shifted = table.rows.extract_if(.., |row| row.width() > width);
        table.skipped.extend(shifted.map(|row| row.too_wide(&table.header)));
    }
    if delimiter == b',' {
        table.skipped.extend(stray_commas::remove(&table.header, &mut table.rows));
    }
    Ok(table)
}

/// PHP leaves a quote single after a backslash. A file is read that way if it has one where standard CSV cannot.
fn with_doubled_quotes(text: &str, delimiter: u8) -> Cow<'_, str> {
    let is_nonstandard = |(at, _): (usize, &str)| match text.as_bytes()[at + 2..] {
        [] | [b'"' | b'\r' | b'\n', ..] => false,
        [next, b' ', ..] if next == delimiter => true,
        [next, ..] => next != delimiter,
    };
    if text.match_indices("\\\"").any(is_nonstandard) { text.replace("\\\"", "\"\"").into() } else { text.into() }
}

/// The commonest row width, since some programs end every row with a delimiter. Rows that a comma in a price may have
/// widened are not counted.
fn usual_width(Table { header, rows, .. }: &Table) -> usize {
    let mut counts = HashMap::<_, usize>::new();
    for row in rows.iter().filter(|row| header.delimiter != b',' || !stray_commas::may_split_a_price(header, row)) {
        *counts.entry(row.width()).or_default() += 1;
    }
    counts.into_iter().max_by_key(|&(width, count)| (count, Reverse(width))).map_or(0, |(width, _)| width)
}

fn check_ending(table: &Table, last_record: &str, line: usize, delimiter: u8) -> Result<()> {
    // An open quote takes the rest of the file into one cell, and with it every later product.
    if records(&format!("{last_record}\nmore"), delimiter).count() == 1 {
        bail!("a quote in the row on line {line} never closes. Is the file cut short?");
    }
    // A short, unterminated last row may end in half a price. Allow it only if other rows are short too, which shows
    // that the writer omits empty cells.
    let is_short = |row: &Row| row.cell_ends.len() < table.header.width();
    if table.rows.len() > 1
        && !last_record.ends_with(['\n', '\r'])
        && table.rows.iter().find(|row| is_short(row)).is_some_and(|row| row.line == line)
    {
        bail!("the file ends in the middle of the row on line {line}. Is it cut short?");
    }
    Ok(())
}

pub fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Result<StringRecord>> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes().take(0));
    // The csv crate's own iterator allocates every record as large as the widest so far.
    std::iter::from_fn(move || {
        let mut record = StringRecord::new();
        reader.get_mut().set_limit(MAX_ROW_BYTES);
        let read = reader.read_record(&mut record).map_err(anyhow::Error::from).and_then(|is_read| {
            ensure!(
                reader.get_ref().limit() > 0,
                "a row is longer than {} MiB. Is a quote left open?",
                MAX_ROW_BYTES >> 20
            );
            Ok(is_read.then_some(record))
        });
        read.transpose()
    })
}

/// Counts lines as an editor does. The csv crate's own count is off after an empty line or a carriage return.
pub struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    /// The line of the first character at or after `offset`. Offsets must not go back.
    pub fn at(&mut self, offset: usize) -> usize {
        while let Some(&byte) = self.text.get(self.offset) {
            match byte {
                b'\r' if self.text.get(self.offset + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => self.line += 1,
                _ if self.offset >= offset => break,
                _ => {}
            }
            self.offset += 1;
        }
        self.line
    }
}
