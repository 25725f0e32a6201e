//! A sale's dates.

use aisle_common::clock::{DAY, millis, now};
use aisle_protocol::{Money, Variant};
use jiff::{
    civil::Time,
    fmt::temporal::Pieces,
    tz::{Offset, TimeZone},
};

use crate::{Sale, sales::SaleTime};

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
