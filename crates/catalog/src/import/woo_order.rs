//! Reads a WooCommerce export's columns by their order, which is the same in every language.
//!
//! Versions add columns, so places are counted from those that can be told by their values or their units.

use csv::StringRecord;

use super::{columns::Column, platforms::WOO};
use crate::text::is_listed;

/// Each column with its number in a series and its place. `None` unless the table is a whole export.
pub fn columns(headings: &StringRecord, rows: &[StringRecord]) -> Option<Vec<(Column, usize, usize)>> {
    use Column::*;
    let rows = Vec::from_iter(rows.iter().filter(|row| row.len() >= headings.len() && !row[0].trim().is_empty()));
    let all = |place: usize, fits: &dyn Fn(&str) -> bool| {
        let fitting = rows.iter().filter(|row| row.get(place).is_some_and(|cell| fits(cell.trim())));
        // A few rows may be damaged.
        fitting.count() * 4 > rows.len() * 3
    };
    let is_kind = |cell: &str| is_listed(WOO.kinds, cell.split(',').next().unwrap_or_default());
    let kind = (0..3).find(|place| all(*place, &is_kind)).filter(|place| *place > 0)?;
    let shown =
        (kind + 5..kind + 7).find(|place| all(*place, &|cell| is_listed("visible catalog search hidden", cell)))?;
    // The weight and the three dimensions.
    let has_unit = |place: usize| headings.get(place).is_some_and(|heading| heading.trim().ends_with([')', '）']));
    let height = (shown + 14..shown + 17).rfind(|last| (last - 3..=*last).all(has_unit))?;
    let is_in_order = all(shown + 5, &|cell| is_listed("taxable shipping none", cell))
        && all(height + 1, &|cell| is_listed("0 1", cell))
        && all(height + 17, &|cell| cell.trim_start_matches(['\'', '-']).parse::<u32>().is_ok());
    let singles = [
        (Id, kind - 1),
        (Type, kind),
        (Sku, kind + 1),
        (Title, shown - 3),
        (Published, shown - 2),
        (Status, shown),
        (Summary, shown + 1),
        (Description, shown + 2),
        (SaleStart, shown + 3),
        (SaleEnd, shown + 4),
        (TaxStatus, shown + 5),
        (TaxClass, shown + 6),
        (Availability, shown + 7),
        (SalePrice, height + 3),
        (Price, height + 4),
        (Category, height + 5),
        (Tags, height + 6),
        (Image, height + 8),
        (Parent, height + 11),
        (Members, height + 12),
        (Position, height + 17),
    ];
    let singles = singles.into_iter().chain((shown == kind + 6).then_some((Barcode, kind + 2)));
    let mut found = Vec::from_iter(singles.map(|(column, place)| (column, 0, place)));
    let agrees = |&(column, _, place): &(Column, usize, usize)| {
        headings.get(place).is_some_and(|heading| WOO.column(heading).is_none_or(|named| named == column))
    };
    if !is_in_order || !found.iter().all(agrees) {
        return None;
    }
    // An attribute has four columns in a row with its number: name, values, visible and global. A download has three.
    let number = |place: usize| -> Option<usize> {
        let heading = headings.get(place).filter(|heading| !heading.contains('_'))?;
        heading.chars().filter(char::is_ascii_digit).collect::<String>().parse().ok()
    };
    let (mut place, mut next) = (height + 18, 1);
    while place < headings.len() {
        let is_flag = |at: usize| all(at, &|cell| cell.is_empty() || is_listed("0 1", cell));
        if (place..place + 4).all(|at| number(at) == Some(next)) && is_flag(place + 2) && is_flag(place + 3) {
            found.extend([(OptionName, next, place), (OptionValue, next, place + 1), (OptionGlobal, next, place + 3)]);
            (place, next) = (place + 3, next + 1);
        }
        place += 1;
    }
    Some(found)
}
