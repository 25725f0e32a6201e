//! Finds the table in a CSV file as people save it: with any usual delimiter, under a title, among empty rows.

use std::{cmp::Reverse, collections::HashMap, hash::Hash, io::Read};

use aisle_api::catalog::Format;
use anyhow::{Context, Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord};

use super::{
    Place, Skipped,
    columns::{Column, LAYOUTS, Layout, letters},
    limits::check_rows,
};

const DELIMITERS: [u8; 4] = *b",;\t|";
const MAX_ROWS_ABOVE_HEADER: usize = 30;
const MAX_COLUMNS: usize = 2000;
const MAX_ROW_BYTES: u64 = 16 << 20;
const MAX_HEADING_BYTES: usize = 200;

pub struct Table {
    pub format: Format,
    pub header: Header,
    pub rows: Vec<Row>,
    pub skipped: Vec<Skipped>,
    /// The file's size.
    pub bytes: usize,
}

pub struct Header {
    places: [Option<usize>; Column::COUNT],
    headings: StringRecord,
}

pub struct Row {
    /// The line of the file that the row starts on.
    pub line: usize,
    /// The cells, joined. A `StringRecord` takes several times the memory.
    text: Box<str>,
    cell_ends: Box<[u32]>,
}

impl Header {
    pub fn has(&self, column: Column) -> bool {
        self.places[column as usize].is_some()
    }

    /// The trimmed cell, which is empty when the file lacks the column.
    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.places[column as usize].map_or("", |place| row.cell(place))
    }

    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.headings.iter()
    }

    fn width(&self) -> usize {
        self.headings.len()
    }

    fn too_wide(&self, row: &Row) -> Skipped {
        Skipped {
            place: row.place(),
            why: format!("the row has {} cells, and the header {}", row.cell_ends.len(), self.width()),
        }
    }

    /// Whether a price and the cell after it read as one number: `1,299.00` or `12,50`.
    fn may_split_a_price(&self, row: &Row) -> bool {
        let places = [Column::Price, Column::CompareAtPrice, Column::SalePrice].map(|of| self.places[of as usize]);
        places.into_iter().flatten().any(|place| {
            let (price, digits) = (row.cell(place), row.cell(place + 1).bytes().take_while(u8::is_ascii_digit).count());
            price.ends_with(|c: char| c.is_ascii_digit()) && !price.contains(['.', ',']) && matches!(digits, 2 | 3)
        })
    }

    /// Returns a function that finds a column by its heading in constant time, for numbered series of columns.
    pub fn finder(&self) -> impl Fn(&str) -> Option<usize> {
        let mut places = HashMap::<String, _>::new();
        for (place, heading) in self.headings.iter().enumerate() {
            places.entry(letters(heading).collect()).or_insert(place);
        }
        move |name| places.get(&letters(name).collect::<String>()).copied()
    }

    fn read(headings: &StringRecord, layout: &Layout) -> Result<Self> {
        let mut places = [None; Column::COUNT];
        for (place, heading) in headings.iter().enumerate() {
            let Some(column) = layout.column(heading) else { continue };
            // A feed may repeat its column of further images.
            if *places[column as usize].get_or_insert(place) != place && column != Column::MoreImages {
                bail!("it has two columns for {}: remove one", layout.names_of(column));
            }
        }
        let header = Self { places, headings: headings.clone() };
        let missing = layout.required.iter().filter(|&&column| !header.has(column));
        let missing: Vec<_> = missing.map(|&column| layout.names_of(column)).collect();
        if !missing.is_empty() {
            bail!("it is not {}: it has no column {}", layout.name, missing.join(", and none "));
        }
        Ok(header)
    }
}

impl Row {
    fn new(line: usize, cells: &StringRecord) -> Self {
        let cell_ends = (0..cells.len()).map(|place| cells.range(place).map_or(0, |range| range.end as u32)).collect();
        Self { line, text: cells.as_slice().into(), cell_ends }
    }

    pub fn place(&self) -> Place {
        Place::Line(self.line)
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

pub fn read(text: &str) -> Result<Table> {
    let (delimiter, above, layout) = find_header(text)?;
    let mut records = records(text, delimiter).skip(above);
    let headings = records.next().transpose()?.unwrap_or_default();
    let mut table = Table {
        format: layout.format,
        header: Header::read(&headings, layout)?,
        rows: Vec::new(),
        skipped: Vec::new(),
        bytes: text.len(),
    };

    let mut lines = Lines::of(text);
    for cells in records {
        let cells = cells?;
        let line = lines.at(cells.position().map_or(0, |position| position.byte() as usize));
        check_rows(table.rows.len() + table.skipped.len(), lines.offset)?;
        let is_blank = |cell: &str| cell.trim().is_empty();
        if !cells.iter().skip(table.header.width()).all(is_blank) {
            table.skipped.push(table.header.too_wide(&Row::new(line, &cells)));
        } else if !cells.iter().all(is_blank) && cells != headings {
            table.rows.push(Row::new(line, &cells));
        }
    }
    check_ending(&table, &text[lines.offset..], lines.line, delimiter)?;
    // Skip rows that are too wide, even if the extra cell is empty: a stray delimiter has shifted all their later
    // cells.
    if table.rows.iter().any(|row| row.cell_ends.len() > table.header.width()) {
        let width = usual_width(&table, delimiter).max(table.header.width());
        let shifted = table.rows.extract_if(.., |row| row.cell_ends.len() > width);
        table.skipped.extend(shifted.map(|row| table.header.too_wide(&row)));
    }
    Ok(table)
}

/// The commonest row width, since some programs end every row with a delimiter. Rows that a comma in a price may have
/// widened are not counted.
fn usual_width(Table { header, rows, .. }: &Table, delimiter: u8) -> usize {
    let mut counts = HashMap::<_, usize>::new();
    for row in rows.iter().filter(|row| delimiter != b',' || !header.may_split_a_price(row)) {
        *counts.entry(row.cell_ends.len()).or_default() += 1;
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

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Result<StringRecord>> {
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

/// Finds the delimiter, header row and layout. Prefers those with all required headings, then those with the most known
/// headings.
fn find_header(text: &str) -> Result<(u8, usize, &'static Layout)> {
    let (mut best, mut best_fit) = (None, (false, 1));
    for delimiter in DELIMITERS {
        for (row, cells) in records(text, delimiter).take(MAX_ROWS_ABOVE_HEADER).flatten().enumerate() {
            for layout in LAYOUTS {
                let headings = cells.iter().take(MAX_COLUMNS).filter(|cell| cell.len() < MAX_HEADING_BYTES);
                let known: Vec<_> = headings.filter_map(|cell| layout.column(cell)).collect();
                let fit = (layout.required.iter().all(|column| known.contains(column)), known.len());
                if fit > best_fit {
                    (best, best_fit) = (Some((delimiter, row, layout)), fit);
                }
            }
        }
    }
    best.context(
        "it is not a Shopify product CSV, a WooCommerce CSV or a Google Merchant feed: no row has their headings",
    )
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
