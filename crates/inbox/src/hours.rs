//! Whether the team is at work, by the shop's own clock.

use aisle_api::inbox::{Period, time_of_day};
use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};

#[derive(Debug, PartialEq)]
pub enum Hours {
    Open,
    /// With the time at which they next open.
    Closed(Option<i64>),
}

/// With no periods, the hours are always open.
pub fn at(now: i64, periods: &[Period], zone: &TimeZone) -> Hours {
    let today = zone.to_datetime(Timestamp::from_millisecond(now).unwrap_or_default()).date();
    // Yesterday's period may run past midnight.
    let days = (-1..=7).filter_map(|offset: i32| today.checked_add(offset.days()).ok());
    let spans = Vec::from_iter(days.flat_map(|day| periods.iter().filter_map(move |period| span(period, day, zone))));
    if periods.is_empty() || spans.iter().any(|(start, end)| (*start..*end).contains(&now)) {
        return Hours::Open;
    }
    Hours::Closed(spans.iter().map(|(start, _)| *start).filter(|start| *start > now).min())
}

/// The start and the end of the period, if it starts on that day.
fn span(period: &Period, day: Date, zone: &TimeZone) -> Option<(i64, i64)> {
    period.days.contains(&day.weekday().to_monday_one_offset().unsigned_abs()).then_some(())?;
    let (from, until) = (time_of_day(&period.from)?, time_of_day(&period.until)?);
    let last_day = if until <= from { day.tomorrow().ok()? } else { day };
    let time = |day: Date, (hour, minute)| Some(zone.to_timestamp(day.at(hour, minute, 0, 0)).ok()?.as_millisecond());
    Some((time(day, from)?, time(last_day, until)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(now: &str, (days, from, until): (&[u8], &str, &str), opens: Option<&str>) {
        let time = |text: &str| text.parse::<Timestamp>().unwrap().as_millisecond();
        let period = Period { days: days.to_vec(), from: from.to_owned(), until: until.to_owned() };
        let expected = opens.map_or(Hours::Open, |opens| Hours::Closed(Some(time(opens))));
        assert_eq!(at(time(now), &[period], &TimeZone::get("Europe/Paris").unwrap()), expected);
    }

    #[test]
    fn hours_follow_the_shops_clock_across_a_weekend_and_a_change_to_summer_time() {
        let weekdays = (&[1, 2, 3, 4, 5][..], "09:00", "17:00");
        check("2027-03-26T07:59:00Z", weekdays, Some("2027-03-26T08:00:00Z"));
        check("2027-03-26T08:00:00Z", weekdays, None);
        check("2027-03-26T16:00:00Z", weekdays, Some("2027-03-29T07:00:00Z"));
    }

    #[test]
    fn a_period_can_run_past_midnight_or_for_a_whole_day() {
        check("2027-01-09T00:30:00Z", (&[5], "22:00", "02:00"), None);
        check("2027-01-09T01:00:00Z", (&[5], "22:00", "02:00"), Some("2027-01-15T21:00:00Z"));
        check("2027-01-08T22:59:00Z", (&[5], "00:00", "00:00"), None);
    }
}
