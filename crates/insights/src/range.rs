//! A range of days in the shop's time zone.

use std::ops::Range;

use aisle_api::{Problem, sites::ShopTimeZone};
use aisle_common::{
    clock::{now, time_zone},
    days::{self, TimeZone},
};
use anyhow::Result;

use crate::Insights;

const DEFAULT_DAYS: i64 = 7;
const MAX_DAYS: i64 = 3660;
/// The years 2000 to 2199.
const KNOWN_DAYS: Range<i64> = 10_957..84_006;

#[derive(Clone)]
pub struct DayRange {
    pub(crate) days: Range<i64>,
    pub(crate) zone: TimeZone,
    pub(crate) zone_name: String,
}

impl DayRange {
    pub fn first_day(&self) -> String {
        days::name(self.days.start)
    }

    pub fn last_day(&self) -> String {
        days::name(self.days.end - 1)
    }

    pub(crate) fn times(&self) -> Range<i64> {
        days::start(self.days.start, &self.zone)..days::start(self.days.end, &self.zone)
    }

    /// As many days, up to the day before.
    pub(crate) fn previous_days(&self) -> Range<i64> {
        2 * self.days.start - self.days.end..self.days.start
    }
}

impl Insights<'_> {
    /// Reads a first and a last day, either of which may be empty.
    pub async fn range(self, from: &str, to: &str) -> Result<Result<DayRange, Problem>> {
        let (zone_name, zone) = self.zone().await?;
        Ok(read_days(from, to, days::of(now(), &zone)).map(|days| DayRange { days, zone, zone_name }))
    }

    pub(crate) async fn zone(self) -> Result<(String, TimeZone)> {
        let ShopTimeZone { name } = self.store.setting().await?;
        Ok(time_zone(&name).map_or((String::new(), TimeZone::UTC), |zone| (name, zone)))
    }
}

fn read_days(from: &str, to: &str, today: i64) -> Result<Range<i64>, Problem> {
    let read = |field, text: &str, default| match text {
        "" => Ok(default),
        _ => days::parse(text).filter(|day| KNOWN_DAYS.contains(day)).ok_or_else(|| {
            Problem::new("insight-day", "A day is written as 2027-01-31, in the year 2000 or later.").at(field)
        }),
    };
    let last = read("to", to, today)?;
    let first = read("from", from, last + 1 - DEFAULT_DAYS)?;
    if !(0..MAX_DAYS).contains(&(last - first)) {
        let why = format!("A range runs forwards, for {MAX_DAYS} days at most.");
        return Err(Problem::new("day-range", why).at("from").quoting(MAX_DAYS));
    }
    Ok(first..last + 1)
}
