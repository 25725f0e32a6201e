//! How long a server asks its client to wait.

use std::time::Duration;

use aisle_common::clock::now;
use jiff::fmt::rfc2822::DateTimeParser;
use reqwest::header::{HeaderMap, RETRY_AFTER};

/// The wait in a `Retry-After` header.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    parse_wait(headers.get(RETRY_AFTER)?.to_str().ok()?)
}

/// Reads a date, or seconds. Shopify writes seconds with a fraction.
pub fn parse_wait(text: &str) -> Option<Duration> {
    if let Ok(seconds) = text.parse() {
        return Duration::try_from_secs_f64(seconds).ok();
    }
    let time = DateTimeParser::new().parse_timestamp(text).ok()?;
    Some(Duration::from_millis((time.as_millisecond() - now()).max(0) as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_is_seconds_or_a_date() {
        assert_eq!(parse_wait("120"), Some(Duration::from_secs(120)));
        assert_eq!(parse_wait("2.5"), Some(Duration::from_millis(2500)));
        assert_eq!(parse_wait("Sun, 06 Nov 1994 08:49:37 GMT"), Some(Duration::ZERO));
        assert!(parse_wait("Fri, 01 Jan 2100 00:00:00 GMT") > Some(Duration::from_secs(1_000_000)));
        assert_eq!(parse_wait("-1"), None);
        assert_eq!(parse_wait("soon"), None);
    }
}
