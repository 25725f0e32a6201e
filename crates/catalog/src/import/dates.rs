//! A sale's dates.

use aisle_common::clock::{DAY, millis, now};
use aisle_protocol::{Money, Variant};
use jiff::{
    SignedDuration,
    civil::{Date, Time, date},
    fmt::temporal::Pieces,
    tz::{Offset, TimeZone},
};

use crate::{Sale, sales::SaleTime};

/// Reads dates such as `12/31/30`, which Magento and spreadsheets write in the order of their own language.
pub struct DateReader {
    /// `None` unless the file's dates show the order, and agree.
    is_day_first: Option<bool>,
    /// What a spreadsheet counts its days from.
    day_zero: Date,
}

impl DateReader {
    pub fn new<'a>(cells: impl Iterator<Item = &'a str>, counts_from_1904: bool) -> Self {
        let day_zero = if counts_from_1904 { date(1904, 1, 1) } else { date(1899, 12, 30) };
        let mut orders = cells.filter_map(|cell| LocalDate::parse(cell)?.is_day_first());
        Self { is_day_first: orders.next().filter(|&first| orders.all(|order| order == first)), day_zero }
    }

    /// The cell as `put_on_sale` takes it. The error is a complete reason for the import report.
    pub fn iso(&self, cell: &str) -> Result<String, String> {
        // PrestaShop's way to write no date.
        let cell = if cell.starts_with("0000-00-00") { "" } else { cell };
        if cell.is_empty() {
            return Ok(String::new());
        }
        // A spreadsheet keeps a date as a count of days. These are the years from about 1982 to 2173.
        if let Some(days) =
            cell.replace(',', ".").parse::<f64>().ok().filter(|days| (30_000.0..100_000.0).contains(days))
        {
            let time = self.day_zero.at(0, 0, 0, 0) + SignedDuration::from_secs((days * 86_400.0).round() as i64);
            return Ok(if days.fract() == 0.0 { time.date().to_string() } else { time.to_string() });
        }
        let words = cell.replace([',', '-'], " ");
        let formats = ["%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"];
        if let Some(day) = formats.into_iter().find_map(|format| Date::strptime(format, &words).ok()) {
            let year = if day.year() < 100 { day.year() + 2000 } else { day.year() };
            return Ok(format!("{year}-{:02}-{:02}", day.month(), day.day()));
        }
        let Some(date @ LocalDate { numbers: [first, second, year], time, .. }) = LocalDate::parse(cell) else {
            return Ok(cell.replace('/', "-"));
        };
        let (day, month) = match date.is_day_first().or(self.is_day_first) {
            Some(true) => (first, second),
            None if first != second => {
                return Err(format!(
                    "the sale's date \"{cell}\" may have its day or its month first. Write it like 2030-12-31"
                ));
            }
            _ => (second, first),
        };
        let clock = ["%I:%M:%S %p", "%I:%M %p"].into_iter().find_map(|format| Time::strptime(format, time).ok());
        let time = clock.map_or_else(|| time.to_owned(), |clock| clock.to_string());
        Ok(format!("{}-{month:02}-{day:02} {time}", if year < 100 { year + 2000 } else { year }))
    }
}

#[derive(Clone, Copy)]
struct LocalDate<'a> {
    /// The year is the last.
    numbers: [u16; 3],
    has_dots: bool,
    time: &'a str,
}

impl<'a> LocalDate<'a> {
    fn parse(cell: &'a str) -> Option<Self> {
        let (day, time) = cell.split_once(' ').unwrap_or((cell, ""));
        let mut numbers = day.trim_end_matches(',').split(['/', '.', '-']).map(|number| number.parse().ok());
        let numbers = [numbers.next()??, numbers.next()??, numbers.next()??];
        (numbers[0] <= 31).then_some(Self { numbers, has_dots: day.contains('.'), time: time.trim() })
    }

    /// No language puts the month first with dots.
    fn is_day_first(self) -> Option<bool> {
        if self.has_dots || self.numbers[0] > 12 { Some(true) } else { (self.numbers[1] > 12).then_some(false) }
    }
}

/// Applies the sale price if the sale is on now, and returns the sale if it has dates. The error is a complete reason
/// for the import report.
pub fn put_on_sale(variant: &mut Variant, reduced: &Money, from: &str, to: &str) -> Result<Option<Sale>, String> {
    if reduced.amount >= variant.price.amount {
        return Ok(None);
    }
    let (from, until) = (moment(from, 0)?, moment(to, millis(DAY))?);
    let (variant_id, regular) = (variant.id.clone(), variant.price.amount);
    let sale = Sale { variant_id, regular, reduced: reduced.amount, from, until };
    // The price is set again, in the shop's zone, when the catalog is loaded.
    sale.price(variant, now(), &TimeZone::UTC);
    Ok(from.or(until).map(|_| sale))
}

/// Parses a date. One with no time means `into_day` milliseconds after that day's start.
fn moment(cell: &str, into_day: i64) -> Result<Option<SaleTime>, String> {
    let cell = cell.trim();
    if cell.is_empty() {
        return Ok(None);
    }
    // WooCommerce writes hours with no leading zero.
    let padded = match cell.split_once(' ') {
        Some((day, time)) if time.find(':') == Some(1) => format!("{day}T0{time}"),
        _ => cell.to_owned(),
    };
    let read = || {
        let pieces = Pieces::parse(&padded).ok()?;
        let zone = TimeZone::fixed(pieces.to_numeric_offset().unwrap_or(Offset::UTC));
        let time = zone.to_timestamp(pieces.date().to_datetime(pieces.time().unwrap_or(Time::MIN))).ok()?;
        let time = time.as_millisecond() + if pieces.time().is_none() { into_day } else { 0 };
        Some(if pieces.offset().is_some() { SaleTime::Exact(time) } else { SaleTime::Local { local: time } })
    };
    read().map(Some).ok_or_else(|| format!("the sale's date \"{cell}\" is not written like 2030-12-31"))
}
