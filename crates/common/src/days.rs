//! Calendar days in a time zone, numbered from 1 January 1970.

pub use jiff::tz::TimeZone;
use jiff::{Timestamp, civil::Date};

use crate::clock;

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// The day on which a time falls.
pub fn of(time: i64, zone: &TimeZone) -> i64 {
    let offset = zone.to_offset(Timestamp::from_millisecond(time).unwrap_or_default());
    (time + i64::from(offset.seconds()) * 1000).div_euclid(DAY_MS)
}

/// The time at which a day begins.
pub fn start(day: i64, zone: &TimeZone) -> i64 {
    let midnight = TimeZone::UTC.to_datetime(Timestamp::from_millisecond(day * DAY_MS).unwrap_or_default());
    zone.to_timestamp(midnight).map_or(day * DAY_MS, Timestamp::as_millisecond)
}

/// Reads "2027-01-02".
pub fn parse(text: &str) -> Option<i64> {
    let date: Date = text.parse().ok().filter(|_| text.len() == "2027-01-02".len())?;
    Some(TimeZone::UTC.to_timestamp(date.into()).ok()?.as_millisecond().div_euclid(DAY_MS))
}

/// Writes "2027-01-02".
pub fn name(day: i64) -> String {
    clock::day(day * DAY_MS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_runs_from_its_zones_midnight_to_the_next() {
        for (zone, day, hours) in [
            ("Europe/Paris", "2026-03-29", 23),
            ("America/Santiago", "2026-09-06", 23),
            ("America/New_York", "2026-11-01", 25),
            ("Asia/Kathmandu", "2026-06-01", 24),
        ] {
            let (zone, number) = (clock::time_zone(zone).unwrap(), parse(day).unwrap());
            let begins = start(number, &zone);
            assert_eq!(name(number), day);
            assert_eq!((of(begins - 1, &zone), of(begins, &zone)), (number - 1, number));
            assert_eq!(start(number + 1, &zone) - begins, hours * 3_600_000);
        }
    }
}
