//! The column mapper: finds a table's header row, tells its kind, and says which column holds what.

use std::collections::{BTreeMap, HashSet};

use aisle_api::catalog_files::ColumnRole;
use anyhow::{Result, bail, ensure};
use csv::StringRecord;
use sha2::{Digest, Sha256};

use super::{
    Refusal,
    cells::one_line,
    columns::{Column, Layout, is_without_tax, letters},
    platforms::{LAYOUTS, PLAIN, WOO},
    sheet::values,
    table::{Row, records},
    woo_order,
};
use crate::text::is_listed;

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header is among these, and the others show what its columns hold.
const ROWS_LOOKED_AT: usize = 40;
const MAX_COLUMNS: usize = 2000;
const MAX_HEADING_BYTES: usize = 200;
const MAX_SERIES: usize = 500;

pub struct Header {
    pub layout: &'static Layout,
    pub delimiter: u8,
    /// How many records stand above it.
    pub rows_above: usize,
    pub headings: StringRecord,
    places: [Option<usize>; Column::COUNT],
    /// Each column of a series, with its number and its place.
    series: Vec<(Column, usize, usize)>,
    /// A column that two headings could be.
    doubled: Option<Column>,
}

/// An option's or an attribute's columns.
pub struct OptionColumns {
    pub name: usize,
    pub value: usize,
    pub global: Option<usize>,
    pub default: Option<usize>,
}

impl Header {
    pub fn find(text: &str) -> Result<Self> {
        let samples = DELIMITERS.map(|delimiter| {
            (delimiter, Vec::from_iter(records(text, delimiter).take(ROWS_LOOKED_AT).map_while(Result::ok)))
        });
        let (mut best, mut best_fit) = (None, (0, 1));
        for (delimiter, rows) in &samples {
            for (above, cells) in rows.iter().enumerate().filter(|(_, cells)| cells.len() > 1) {
                if woo_order::columns(cells, &rows[above + 1..]).is_some() {
                    return Ok(Self::read(&WOO, *delimiter, above, rows));
                }
                for layout in LAYOUTS {
                    let fit = fit(layout, cells, &rows[above + 1..]);
                    if fit > best_fit {
                        (best, best_fit) = (Some((layout, *delimiter, above, rows)), fit);
                    }
                }
                if best_fit.0 == CERTAIN {
                    break;
                }
            }
        }
        let by_shape = || {
            let shapes = samples.iter().rev().filter_map(|(delimiter, rows)| Some((shape(rows)?, *delimiter, rows)));
            let ((_, above), delimiter, rows) = shapes.max_by_key(|((regularity, _), ..)| *regularity)?;
            Some((&PLAIN, delimiter, above, rows))
        };
        let Some((layout, delimiter, above, rows)) = best.or_else(by_shape) else {
            bail!("it is not a table of products: no row has several columns");
        };
        Ok(Self::read(layout, delimiter, above, rows))
    }

    fn read(layout: &'static Layout, delimiter: u8, rows_above: usize, rows: &[StringRecord]) -> Self {
        let mut header = Self::of(layout, delimiter, rows_above, rows[rows_above].clone());
        let by_order = (layout.name == WOO.name).then(|| woo_order::columns(&header.headings, &rows[rows_above + 1..]));
        for (column, number, place) in by_order.flatten().unwrap_or_default() {
            if !column.is_series() {
                header.places[column as usize] = Some(place);
            } else if !header.series.contains(&(column, number, place)) {
                header.series.push((column, number, place));
            }
        }
        if layout.is_plain() {
            header.check_vague_headings(&rows[rows_above + 1..]);
        }
        header
    }

    /// "Status" may be about stock, and "Item" may be a code, with the name under "Description".
    fn check_vague_headings(&mut self, rows: &[StringRecord]) {
        let cells = |place: usize| {
            rows.iter().filter_map(move |row| row.get(place)).map(str::trim).filter(|cell| !cell.is_empty())
        };
        if let Some(place) = self.place(Column::Published).filter(|at| letters(&self.headings[*at]) == "status")
            && !cells(place).any(values::is_about_publishing)
        {
            self.places[Column::Published as usize] = None;
            if cells(place).any(|cell| values::is_in_stock(cell).is_ok()) {
                self.places[Column::Availability as usize].get_or_insert(place);
            }
        }
        let is_code =
            |cell: &str| cell.contains(|c: char| c.is_ascii_digit()) && cell.is_ascii() && !cell.contains(' ');
        let is_vague = is_listed("item product article artikel", &letters(self.heading(Column::Title)));
        if let Some(place) = self.place(Column::Title).filter(|place| is_vague && cells(*place).all(is_code)) {
            self.places[Column::Sku as usize].get_or_insert(place);
            self.places[Column::Title as usize] = self.places[Column::Description as usize].take();
        }
    }

    fn of(layout: &'static Layout, delimiter: u8, rows_above: usize, headings: StringRecord) -> Self {
        let (mut ranked, mut series, mut doubled) = ([None; Column::COUNT], Vec::new(), None);
        let usable = headings.iter().enumerate().filter(|(_, heading)| (1..MAX_HEADING_BYTES).contains(&heading.len()));
        for (place, heading, meaning) in usable.filter_map(|(at, name)| Some((at, name, layout.meaning(name)?))) {
            let column = meaning.column;
            if column.is_series() {
                series.extend((series.len() < 4 * MAX_SERIES).then_some((column, meaning.number, place)));
                continue;
            }
            // A price with tax is preferred to one without.
            let is_net = Column::PRICES.contains(&column) && is_without_tax(heading);
            let best = ranked[column as usize].get_or_insert((is_net, meaning.rank, place));
            let is_rival = best.2 != place && best.0 == is_net && (best.1 == meaning.rank || column == Column::Price);
            if is_rival && (column == Column::Price || !layout.is_plain()) {
                doubled = Some(column);
            }
            *best = (*best).min((is_net, meaning.rank, place));
        }
        let mut places = ranked.map(|best| best.map(|(.., place)| place));
        if layout.is_plain() && doubled.take().is_some() {
            places[Column::Price as usize] = None;
        }
        // "Image 1" is the photo where no column is plain "Image".
        let first_image = series.iter().position(|(column, ..)| *column == Column::MoreImages);
        if let Some(at) = first_image.filter(|_| layout.is_plain() && places[Column::Image as usize].is_none()) {
            places[Column::Image as usize] = Some(series.remove(at).2);
        }
        Self { layout, delimiter, rows_above, headings, places, series, doubled }
    }

    /// Reads it as the merchant's own table, with these columns in place of those that its headings suggest.
    pub fn with_columns(self, chosen: &BTreeMap<ColumnRole, String>) -> Result<Self> {
        if chosen.is_empty() {
            return Ok(self);
        }
        let labels = self.labels();
        let mut header = if self.layout.is_plain() {
            self
        } else {
            Self::of(&PLAIN, self.delimiter, self.rows_above, self.headings)
        };
        let mut places = Vec::new();
        for (role, wanted) in chosen {
            let key = letters(wanted);
            let exact = labels.iter().position(|label| label == wanted.trim());
            let place = exact.or_else(|| labels.iter().position(|label| !key.is_empty() && letters(label) == key));
            ensure!(place.is_some() || wanted.trim().is_empty(), Refusal::NoColumn { wanted: wanted.clone(), labels });
            places.push((Column::of(*role), place));
        }
        // A chosen column loses the meaning that its heading gave it.
        let is_chosen = |place: usize| places.iter().any(|(_, chosen)| *chosen == Some(place));
        header.places.iter_mut().for_each(|place| _ = place.take_if(|place| is_chosen(*place)));
        header.series.retain(|(.., place)| !is_chosen(*place));
        places.into_iter().for_each(|(column, place)| header.places[column as usize] = place);
        Ok(header)
    }

    /// Fails unless it has the columns that its kind needs, each once.
    pub fn check(&self) -> Result<()> {
        let layout = self.layout;
        if let Some(column) = self.doubled {
            bail!("it has two columns for {}: remove one", layout.names_of(column));
        }
        let missing = missing(layout, |column| self.has(column));
        if layout.is_plain() {
            let roles = [ColumnRole::Name, ColumnRole::Price].into_iter();
            let roles = Vec::from_iter(roles.filter(|role| missing.contains(&Column::of(*role))));
            ensure!(roles.is_empty(), Refusal::ColumnsNeeded { roles, labels: self.labels() });
            let is_number = self.heading(Column::Price).replace(',', ".").parse::<f64>().is_ok();
            ensure!(!is_number, "its first row is a product. Add a row of headings above it");
        }
        let names = Vec::from_iter(missing.into_iter().map(|column| layout.names_of(column)));
        ensure!(names.is_empty(), "it looks like {}, but has no column {}", layout.name, names.join(", and none "));
        Ok(())
    }

    /// The same for every file with these headings, in any order.
    pub fn fingerprint(&self) -> String {
        let mut keys = Vec::from_iter(self.headings.iter().filter(|heading| !heading.trim().is_empty()).map(letters));
        keys.sort();
        Sha256::digest(keys.join(" ")).iter().take(16).map(|byte| format!("{byte:02x}")).collect()
    }

    /// The headings, with a number for any that is empty or repeated, so that each names one column.
    pub fn labels(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let label = |(place, heading): (usize, &str)| match format!("{:.100}", one_line(heading)).trim() {
            "" => format!("Column {}", place + 1),
            name if seen.insert(name.to_owned()) => name.to_owned(),
            name => format!("{name} ({})", place + 1),
        };
        self.headings.iter().take(MAX_COLUMNS).enumerate().map(label).collect()
    }

    pub fn has(&self, column: Column) -> bool {
        self.place(column).is_some()
    }

    pub fn place(&self, column: Column) -> Option<usize> {
        self.places[column as usize]
    }

    pub fn heading(&self, column: Column) -> &str {
        self.place(column).map_or("", |place| self.headings[place].trim())
    }

    /// The trimmed cell, which is empty when the file lacks the column.
    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.place(column).map_or("", |place| row.cell(place))
    }

    pub fn width(&self) -> usize {
        self.headings.len()
    }

    /// The places of a series' columns.
    pub fn series(&self, column: Column) -> impl Iterator<Item = usize> {
        self.series.iter().filter(move |(of, ..)| *of == column).map(|(.., place)| *place)
    }

    /// The columns of two series that have the same number, in the numbers' order.
    pub fn pairs(&self, names: Column, values: Column) -> Vec<OptionColumns> {
        let mut named = Vec::from_iter(self.series.iter().filter(|(column, ..)| *column == names));
        named.sort_by_key(|(_, number, _)| *number);
        named.dedup_by_key(|(_, number, _)| *number);
        let pair = |&(_, number, name): &(Column, usize, usize)| {
            let find =
                |column| self.series.iter().find(|(of, n, _)| (*of, *n) == (column, number)).map(|found| found.2);
            let (global, default) = (find(Column::OptionGlobal), find(Column::OptionDefault));
            Some(OptionColumns { name, value: find(values)?, global, default })
        };
        named.into_iter().take(MAX_SERIES).filter_map(pair).collect()
    }
}

fn missing(layout: &Layout, has: impl Fn(Column) -> bool) -> Vec<Column> {
    let is_there = |column| has(column) || (column == Column::Title && has(Column::StructuredTitle));
    layout.required.iter().copied().filter(|column| !is_there(*column)).collect()
}

const CERTAIN: u8 = 3;

/// How surely a row is this layout's header, and then how many of its headings the layout knows.
fn fit(layout: &Layout, cells: &StringRecord, below: &[StringRecord]) -> (u8, usize) {
    let headings = || {
        let cells = cells.iter().enumerate().filter(|(_, cell)| (1..MAX_HEADING_BYTES).contains(&cell.len()));
        cells.take(MAX_COLUMNS)
    };
    let known = Vec::from_iter(headings().filter_map(|(place, cell)| Some((layout.column(cell)?, place))));
    if known.len() < 2 {
        return (0, 0);
    }
    let keys: HashSet<_> = headings().map(|(_, cell)| letters(cell)).collect();
    let has_any = |names: &str| !names.is_empty() && names.split('|').any(|name| keys.contains(&letters(name)));
    let place = |column| known.iter().find(|(of, _)| *of == column).map(|(_, place)| *place);
    let mut kinds = below.iter().filter_map(|row| row.get(place(Column::Type)?)?.split(',').next());
    let is_marked = has_any(layout.marks) || kinds.any(|kind| is_listed(layout.kinds, &kind.trim().to_lowercase()));
    let sureness = match (missing(layout, |column| place(column).is_some()).is_empty(), is_marked) {
        (true, true) => CERTAIN,
        (true, false) if layout.is_plain() || has_any(layout.hints) => 2,
        // A platform's file with a column missing must not be taken for the merchant's own table.
        (false, true) if has_any(layout.marks) && known.len() > 3 => 1,
        _ if layout.is_plain() => 0,
        _ => return (0, 0),
    };
    (sureness, known.len())
}

/// For a table with unknown headings: how regular its rows are, and which is the first that is mostly filled.
fn shape(rows: &[StringRecord]) -> Option<((usize, usize), usize)> {
    let filled = |row: &StringRecord| row.iter().filter(|cell| !cell.trim().is_empty()).count();
    let most = rows.iter().map(filled).max().filter(|most| *most > 1)?;
    let above = rows.iter().position(|row| filled(row) > 1 && filled(row) * 3 > most * 2)?;
    let width = rows[above].len();
    Some(((rows[above..].iter().filter(|row| row.len() == width).count(), width), above))
}
