//! Finds rows where an unquoted comma has cut a price in two, or pushed another cell into its place, without making
//! the row wider than the header. Two numbers side by side are common, so it takes evidence from the rest of the file.

use super::{
    Skipped,
    columns::Column::{self, *},
    header::Header,
    table::Row,
};

/// Columns that never hold a bare number.
const WORDED: [Column; 7] = [Summary, Description, Link, Image, Tracker, Status, CurrencyCode];

pub fn remove(header: &Header, rows: &mut Vec<Row>) -> Vec<Skipped> {
    let mut skipped = Vec::new();
    for place in Column::PRICES.into_iter().filter_map(|column| header.place(column)) {
        let habits = Habits::of(rows.iter().filter(|row| !has_two_numbers(row, place)), place);
        let strays = rows.extract_if(.., |row| has_two_numbers(row, place) && habits.are_broken_by(header, row, place));
        skipped.extend(strays.map(|row| {
            let (price, next) = (row.cell(place), row.cell(place + 1));
            let why = format!(
                "a comma may have cut \"{price},{next}\" into two cells. Put a cell that holds a comma in quotes, or \
                 write the price {price}.00 if that is what it is"
            );
            Skipped { place: row.place(), why }
        }));
    }
    skipped
}

/// Whether a price and the cell after it read as one number: `1,299.00` or `12,50`.
pub fn may_split_a_price(header: &Header, row: &Row) -> bool {
    let mut places = Column::PRICES.into_iter().filter_map(|column| header.place(column));
    places.any(|place| has_two_numbers(row, place) && matches!(leading_digits(row.cell(place + 1)), 2 | 3))
}

/// A price with no decimals, and a number after it.
fn has_two_numbers(row: &Row, place: usize) -> bool {
    let price = row.cell(place);
    price.ends_with(|c: char| c.is_ascii_digit()) && !price.contains(['.', ',']) && is_amount(row.cell(place + 1))
}

/// Such as `50`, `299.00 USD` or `50 €`.
fn is_amount(cell: &str) -> bool {
    let unit = cell.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').trim_start();
    let is_currency = iso_currency::Currency::from_code(unit).is_some() || !unit.contains(char::is_alphanumeric);
    leading_digits(cell) > 0 && is_currency
}

fn leading_digits(cell: &str) -> usize {
    cell.bytes().take_while(u8::is_ascii_digit).count()
}

/// What the rows that are beyond doubt have in a price's column and the next.
#[derive(Default)]
struct Habits {
    /// A price such as `9.50` or `9.00`, which a program that drops needless decimals never writes.
    pads_prices: bool,
    has_whole_price: bool,
    next_has_words: bool,
    next_has_numbers: bool,
    widest_row: usize,
}

impl Habits {
    fn of<'a>(rows: impl Iterator<Item = &'a Row>, place: usize) -> Self {
        let mut habits = Self::default();
        for row in rows {
            let (price, next) = (row.cell(place), row.cell(place + 1));
            let price = price.trim_end_matches(|c: char| !c.is_ascii_digit());
            habits.pads_prices |= price.contains(['.', ',']) && price.ends_with('0');
            habits.has_whole_price |= !price.is_empty() && !price.contains(['.', ',']);
            habits.next_has_numbers |= is_amount(next);
            habits.next_has_words |= !next.is_empty() && !is_amount(next);
            habits.widest_row = habits.widest_row.max(row.width());
        }
        habits
    }

    fn are_broken_by(&self, header: &Header, row: &Row, place: usize) -> bool {
        let (price, next) = (row.cell(place), row.cell(place + 1));
        let next_is = |columns: &[Column]| columns.iter().any(|column| header.place(*column) == Some(place + 1));
        let (digits, has_decimals) = (leading_digits(next), next.contains('.'));
        let is_joinable = digits == 3 || (digits == 2 && !has_decimals);
        let is_unusual_price = self.pads_prices && !self.has_whole_price;
        let shifts_a_link = [Link, Image].into_iter().filter_map(|column| header.place(column)).any(|at| {
            at > place
                && !row.cell(at).contains('/')
                && row.cell(at + 1).starts_with("http")
                && !row.cell(at).is_empty()
        });
        if next_is(&WORDED) || shifts_a_link {
            return true;
        }
        if next_is(&[Title, Id, Sku, Barcode, Size, Choice]) {
            return false;
        }
        if is_joinable && next.starts_with('0') {
            return true;
        }
        if next_is(&[Availability, Quantity]) {
            let has_fraction = has_decimals && !next.trim_end_matches('0').ends_with('.');
            let is_odd = (digits == 3 && has_decimals) || has_fraction || row.width() > self.widest_row;
            return is_unusual_price && is_odd;
        }
        let value = |cell: &str| cell.trim_matches(|c: char| !c.is_ascii_digit()).parse::<f64>().unwrap_or_default();
        if next_is(&[CompareAtPrice, SalePrice]) {
            let is_absurd =
                if next_is(&[SalePrice]) { value(next) > value(price) } else { value(next) > 10.0 * value(price) };
            return (is_joinable && is_absurd && value(price) > 0.0)
                || (is_unusual_price && (is_joinable || has_decimals));
        }
        let is_out_of_place = self.next_has_words || next_is(&[Category, Tags, Vendor]);
        !self.next_has_numbers && ((is_out_of_place && has_decimals) || (is_unusual_price && is_joinable))
            || (is_joinable && self.next_has_words && !self.next_has_numbers && !self.has_whole_price)
    }
}
